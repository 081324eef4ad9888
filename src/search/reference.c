#include "search/reference.h"

#include "trial/tasks/task_type.h"

enum {
    LEAST_BUDGET = 10 * MILLISECOND,
    GENEROUS_BUDGET = 10 * SECOND,
    SMALL_INPUT = 4 * KIB,
    WASTE_DIVISOR = 4, // runs that do not finish may take a quarter of the search
    // The budget grows by its base for each so many bytes of input. With no fallback to take over,
    // it grows faster.
    BYTES_PER_STEP = KIB,
    BYTES_PER_STEP_ALONE = 256,
};

typedef struct {
    bool finished;
    Slice answer; // if it finished; valid until the worker's next run
    int64_t cpu_us;
    int64_t wall_us;
} ReferenceRun;

// The CPU time that the trusted solution gets on an input of this size; 0 if it is not to be run.
static int64_t trusted_budget(const StressSetup *setup, ReferenceBudget *budget, int64_t size) {
    int64_t now = clock_now();
    if (budget->started_at == 0) {
        budget->started_at = now;
        budget->first_budget_us = 2 * LEAST_BUDGET;
    }
    int64_t most_us = trial_stop_time(setup->trial.limits.time_us);
    int64_t base_us =
        budget->fastest_us ? MAX(LEAST_BUDGET, 4 * budget->fastest_us) : budget->first_budget_us;
    // How much more it may waste. This is negative when it has wasted more than its share.
    int64_t spare_us = (now - budget->started_at) / WASTE_DIVISOR - budget->wasted_us;

    if (setup->fallback) {
        if (size > SMALL_INPUT || spare_us < -base_us) {
            return 0;
        }
        return MIN(base_us + base_us * size / BYTES_PER_STEP, most_us);
    }
    if (budget->unhurried || setup->trusted_is_fast) {
        return MAX(most_us, GENEROUS_BUDGET);
    }
    if (size > SMALL_INPUT && spare_us < 0) {
        return 0;
    }
    int64_t by_size_us = base_us + base_us * size / BYTES_PER_STEP_ALONE;
    return MIN(MAX(by_size_us, spare_us), most_us);
}

// The answer is what the task's tool, such as an interactor, leaves after a run that it accepts.
static bool run_with_tool(Worker *worker, Trial trial, int64_t cpu_us, ReferenceRun *run) {
    trial.limits.time_us = cpu_us;
    Evaluation evaluation = {0};
    Slice input = buffer_slice(&worker->input.bytes);
    if (!task_type(trial.task)->write_answer(worker, &trial, input, &evaluation)) {
        return false;
    }
    const Outcome *outcome = &evaluation.outcome;
    if (outcome->verdict == VERDICT_JE) {
        return error_set(&worker->error, FAULT_JUDGE, "%s", outcome->message);
    }
    *run = (ReferenceRun){outcome->verdict == VERDICT_AC, evaluation.output, evaluation.run.cpu_us,
                          evaluation.run.wall_us};
    return true;
}

// Runs a reference solution on the worker's input, with its own time and plenty of memory.
static bool run_reference(Worker *worker, const StressSetup *setup, const Program *program,
                          int64_t cpu_us, ReferenceRun *run) {
    Trial trial = setup->trial;
    trial.solution = program;
    trial.io = IO_EITHER;
    trial.limits.memory_bytes = MAX(trial.limits.memory_bytes, GIB);
    if (trial.task_program) {
        return run_with_tool(worker, trial, cpu_us, run);
    }
    RunRequest request = trial_request(&trial, buffer_slice(&worker->input.bytes));
    request.cpu_us = cpu_us;
    request.wall_us = MAX(request.wall_us, 2 * cpu_us);
    RunResult result;
    if (!runner_run(worker->runner, ROLE_SOLUTION, &request, &result, &worker->error)) {
        return false;
    }
    *run = (ReferenceRun){result.end == RUN_EXITED && result.code == 0, result.output,
                          result.cpu_us, result.wall_us};
    return true;
}

static void learn(ReferenceBudget *budget, const ReferenceRun *result) {
    if (result->finished) {
        int64_t cpu_us = MAX(result->cpu_us, 1);
        budget->fastest_us = budget->fastest_us ? MIN(budget->fastest_us, cpu_us) : cpu_us;
    } else {
        budget->wasted_us += result->wall_us;
        budget->first_budget_us = MIN(2 * budget->first_budget_us, GENEROUS_BUDGET);
    }
}

bool reference_answer(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                      AnswerSource *source) {
    ReferenceRun result = {0};
    *source = ANSWER_NONE;
    worker->answer.bytes.size = 0;
    int64_t trusted_us = trusted_budget(setup, budget, (int64_t)worker->input.bytes.size);
    if (trusted_us > 0) {
        if (!run_reference(worker, setup, setup->trusted, trusted_us, &result)) {
            return false;
        }
        learn(budget, &result);
        if (result.finished) {
            *source = ANSWER_BY_TRUSTED;
            buffer_add(&worker->answer.bytes, result.answer);
            return true;
        }
    }
    if (setup->fallback) {
        int64_t fallback_us = MAX(2 * setup->trial.limits.time_us, GENEROUS_BUDGET);
        if (!run_reference(worker, setup, setup->fallback, fallback_us, &result)) {
            return false;
        }
        if (result.finished) {
            *source = ANSWER_BY_FALLBACK;
            buffer_add(&worker->answer.bytes, result.answer);
        }
    }
    return true;
}
