#include "search/reference.h"

#include "trial/tasks/task_type.h"

enum {
    LEAST_BUDGET = 10 * MILLISECOND,
    GENEROUS_BUDGET = 10 * SECOND,
    TINY_INPUT = 256,
    SMALL_INPUT = 4 * KIB,
    // Runs that do not finish may take a sixth of the search on tiny inputs, and a twelfth on the
    // others: a quarter in all.
    TINY_WASTE_DIVISOR = 6,
    OTHER_WASTE_DIVISOR = 12,
    // A search without a time limit counts each round as at least this long, so that faster rounds
    // do not leave the trusted solution fewer of them to answer.
    ROUND_TIME = MILLISECOND,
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

// The answering of some inputs.
typedef struct {
    Worker *worker;
    const StressSetup *setup;
    ReferenceBudget *budget;
    const Slice *inputs;
    size_t count;
    Arena *arena;
    Answer *answers;
} Answering;

// How much more it may waste. This is negative when it has wasted more than its share.
static int64_t spare_time(const StressSetup *setup, const ReferenceBudget *budget, int64_t size) {
    int64_t spent_us = clock_now() - budget->started_at;
    if (!setup->has_time_limit) {
        spent_us = MAX(spent_us, budget->asked * ROUND_TIME);
    }
    return size <= TINY_INPUT ? spent_us / TINY_WASTE_DIVISOR - budget->wasted_on_tiny_us
                              : spent_us / OTHER_WASTE_DIVISOR - budget->wasted_on_others_us;
}

// The CPU time that the trusted solution gets on an input of this size; 0 if it is not to be run.
static int64_t trusted_budget(const Answering *job, const ReferencePace *pace, size_t bytes) {
    const StressSetup *setup = job->setup;
    int64_t size = (int64_t)bytes;
    int64_t most_us = trial_stop_time(setup->trial.limits.time_us);
    int64_t base_us =
        pace->fastest_us ? MAX(LEAST_BUDGET, 4 * pace->fastest_us) : pace->first_budget_us;
    if (!setup->fallback && (job->budget->unhurried || setup->trusted_is_fast)) {
        return MAX(most_us, GENEROUS_BUDGET);
    }
    int64_t spare_us = spare_time(setup, job->budget, size);
    if (setup->fallback) {
        if (size > SMALL_INPUT || spare_us < -base_us) {
            return 0;
        }
        return MIN(base_us + base_us * size / BYTES_PER_STEP, most_us);
    }
    if (size > SMALL_INPUT && spare_us < 0) {
        return 0;
    }
    int64_t by_size_us = base_us + base_us * size / BYTES_PER_STEP_ALONE;
    return MIN(MAX(by_size_us, spare_us), most_us);
}

static int64_t generous_budget(const StressSetup *setup) {
    return MAX(2 * setup->trial.limits.time_us, GENEROUS_BUDGET);
}

static void learn(ReferenceBudget *budget, ReferencePace *pace, size_t size,
                  const ReferenceRun *run) {
    if (run->finished) {
        int64_t cpu_us = MAX(run->cpu_us, 1);
        pace->fastest_us = pace->fastest_us ? MIN(pace->fastest_us, cpu_us) : cpu_us;
        return;
    }
    *(size <= TINY_INPUT ? &budget->wasted_on_tiny_us : &budget->wasted_on_others_us) +=
        run->wall_us;
    pace->first_budget_us = MIN(2 * pace->first_budget_us, GENEROUS_BUDGET);
}

// Ordinary runs

// The answer is what the task's tool, such as an interactor, leaves after a run that it accepts.
static bool run_with_tool(Worker *worker, Trial trial, Slice input, int64_t cpu_us,
                          ReferenceRun *run) {
    trial.limits.time_us = cpu_us;
    Evaluation evaluation = {0};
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

// A reference solution gets its own time, and plenty of memory.
static Trial reference_trial(const StressSetup *setup, AnswerSource source) {
    Trial trial = setup->trial;
    trial.solution = source == ANSWER_BY_TRUSTED ? setup->trusted : setup->fallback;
    trial.io = IO_EITHER;
    trial.limits.memory_bytes = MAX(trial.limits.memory_bytes, GIB);
    return trial;
}

static RunRequest reference_request(const Trial *trial, Slice input, int64_t cpu_us) {
    RunRequest request = trial_request(trial, input);
    request.cpu_us = cpu_us;
    request.wall_us = MAX(request.wall_us, 2 * cpu_us);
    return request;
}

static bool run_reference(Worker *worker, const Trial *trial, Slice input, int64_t cpu_us,
                          ReferenceRun *run) {
    if (trial->task_program) {
        return run_with_tool(worker, *trial, input, cpu_us, run);
    }
    RunRequest request = reference_request(trial, input, cpu_us);
    RunResult result;
    if (!runner_run(worker->runner, ROLE_SOLUTION, &request, &result, &worker->error)) {
        return false;
    }
    *run = (ReferenceRun){result.end == RUN_EXITED && result.code == 0, result.output,
                          result.cpu_us, result.wall_us};
    return true;
}

// A copy of an output, which follows PackageRules.adds_final_newline.
static Slice answer_text(Arena *arena, const StressSetup *setup, Slice output) {
    char *text = arena_copy(arena, output);
    bool adds = setup->adds_final_newline && output.size && text[output.size - 1] != '\n';
    if (adds) {
        text[output.size] = '\n';
    }
    return (Slice){text, output.size + adds};
}

static int64_t budget_for(const Answering *job, AnswerSource source, const ReferencePace *pace,
                          size_t size) {
    return source == ANSWER_BY_TRUSTED ? trusted_budget(job, pace, size)
                                       : generous_budget(job->setup);
}

static bool ask_one(const Answering *job, AnswerSource source, size_t index) {
    Slice input = job->inputs[index];
    ReferencePace *pace = &job->budget->ordinary;
    int64_t cpu_us = budget_for(job, source, pace, input.size);
    if (cpu_us == 0 || job->answers[index].source != ANSWER_NONE) {
        return true;
    }
    Trial trial = reference_trial(job->setup, source);
    ReferenceRun run = {0};
    if (!run_reference(job->worker, &trial, input, cpu_us, &run)) {
        return false;
    }
    if (source == ANSWER_BY_TRUSTED) {
        learn(job->budget, pace, input.size, &run);
    }
    if (run.finished) {
        job->answers[index] =
            (Answer){source, .text = answer_text(job->arena, job->setup, run.answer)};
    }
    return true;
}

// Fast runs

static CheckedProgram *program_of(const StressSetup *setup, AnswerSource source) {
    return setup->programs[source == ANSWER_BY_TRUSTED ? STRESS_TRUSTED : STRESS_FALLBACK];
}

// The inputs of one batch, which share a budget.
typedef struct {
    Slice *inputs;
    size_t *indices;
    size_t count;
    int64_t cpu_us;
} Asked;

// Takes the inputs from `first` on that are worth asking about. They get the budget of the first of
// them, or of a tiny one if that is more.
static Asked choose_inputs(const Answering *job, AnswerSource source, size_t first, Arena *arena) {
    const ReferencePace *pace = &job->budget->batched;
    Asked asked = {.inputs = ARENA_NEW(arena, Slice, job->count - first),
                   .indices = ARENA_NEW(arena, size_t, job->count - first)};
    int64_t tiny_us = budget_for(job, source, pace, TINY_INPUT);
    for (size_t i = first; i < job->count; i++) {
        size_t size = job->inputs[i].size;
        int64_t own_us = size <= TINY_INPUT ? tiny_us : budget_for(job, source, pace, size);
        if (own_us > 0 && job->answers[i].source == ANSWER_NONE) {
            asked.cpu_us = asked.count ? asked.cpu_us : MAX(own_us, tiny_us);
            asked.inputs[asked.count] = job->inputs[i];
            asked.indices[asked.count++] = i;
        }
    }
    return asked;
}

// Asks about the inputs from `*next` on, up to the first that it does not finish, and moves `*next`
// past those that are settled.
static bool ask_batch(const Answering *job, AnswerSource source, size_t *next) {
    SCOPED_ARENA Arena arena = {0};
    Asked asked = choose_inputs(job, source, *next, &arena);
    if (asked.count == 0) {
        *next = job->count;
        return true;
    }
    Trial trial = reference_trial(job->setup, source);
    RunRequest run = reference_request(&trial, (Slice){0}, asked.cpu_us);
    BatchRequest request = {
        .run = &run, .inputs = asked.inputs, .count = asked.count, .stop_early = true};
    BatchResult *results = ARENA_NEW(&arena, BatchResult, asked.count);
    size_t usable = 0;
    int64_t start = clock_now();
    if (!checked_run(job->worker, program_of(job->setup, source), &request, &arena, results,
                     &usable)) {
        return false;
    }
    ReferencePace *pace = &job->budget->batched;
    int64_t left_us = clock_now() - start; // what the runs that ended by themselves did not use
    for (size_t i = 0; i < usable; i++) {
        const BatchResult *result = &results[i];
        size_t size = asked.inputs[i].size;
        bool answered = result->finished && result->code == 0;
        if (answered) {
            job->answers[asked.indices[i]] =
                (Answer){source, true, answer_text(job->arena, job->setup, result->output)};
        }
        // A larger input that was stopped short of its own budget starts the next batch.
        bool cut_short = i > 0 && !result->finished && size > TINY_INPUT &&
                         budget_for(job, source, pace, size) > asked.cpu_us;
        *next = asked.indices[i] + !cut_short;
        if (source == ANSWER_BY_TRUSTED) {
            int64_t wall_us = result->finished ? result->cpu_us : MAX(left_us, result->cpu_us);
            learn(job->budget, pace, size,
                  &(ReferenceRun){answered, .cpu_us = result->cpu_us, .wall_us = wall_us});
        }
        left_us -= result->cpu_us;
    }
    return true;
}

static bool ask_all(const Answering *job, AnswerSource source) {
    for (size_t next = 0; next < job->count;) {
        bool batches = job->count > 1 && checked_is_fast(program_of(job->setup, source));
        if (!(batches ? ask_batch(job, source, &next) : ask_one(job, source, next++))) {
            return false;
        }
    }
    return true;
}

bool reference_answer_all(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                          const Slice *inputs, size_t count, Arena *arena, Answer *answers) {
    if (budget->started_at == 0) {
        budget->started_at = clock_now();
        budget->ordinary.first_budget_us = 2 * LEAST_BUDGET;
        budget->batched.first_budget_us = 2 * LEAST_BUDGET;
    }
    budget->asked += (int64_t)count;
    for (size_t i = 0; i < count; i++) {
        answers[i] = (Answer){ANSWER_NONE};
    }
    Answering job = {worker, setup, budget, inputs, count, arena, answers};
    return ask_all(&job, ANSWER_BY_TRUSTED) &&
           (!setup->fallback || ask_all(&job, ANSWER_BY_FALLBACK));
}

bool reference_answer(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                      AnswerSource *source) {
    Slice input = buffer_slice(&worker->input.bytes);
    Answer answer;
    if (!reference_answer_all(worker, setup, budget, &input, 1, &worker->scratch, &answer)) {
        return false;
    }
    *source = answer.source;
    worker->answer.bytes.size = 0;
    buffer_add(&worker->answer.bytes, answer.text);
    return true;
}

bool reference_confirm(Worker *worker, const StressSetup *setup, Slice input, const Answer *answer,
                       bool *same) {
    *same = true;
    if (!answer->unconfirmed) {
        return true;
    }
    Trial trial = reference_trial(setup, answer->source);
    ReferenceRun run = {0};
    if (!run_reference(worker, &trial, input, generous_budget(setup), &run)) {
        return false;
    }
    *same =
        run.finished && slice_equal(answer_text(&worker->scratch, setup, run.answer), answer->text);
    if (!*same) {
        checked_switch_off(program_of(setup, answer->source));
    }
    return true;
}
