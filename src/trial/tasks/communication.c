// A communication task, as in CMS: one or more processes of the solution each talk with the
// problem's manager. The manager rules, or else prints an output for the checker to rule on.
#include "base/translate.h"
#include "problem/process_limit.h"
#include "trial/checker.h"
#include "trial/tasks/task_type.h"
#include "trial/told_subtask.h"

_Static_assert((int)PROCESS_LIMIT <= (int)RUN_PROCESS_LIMIT, "a runner can start them all");

enum { LEAST_MANAGER_TIME = 10 * SECOND }; // as in CMS

// The runs of one test: one for each process, and then the manager's.
typedef struct {
    size_t process_count;
    RunRequest requests[PROCESS_LIMIT + 1];
    RunResult results[PROCESS_LIMIT + 1];
} Runs;

static RunRequest process_request(Arena *arena, const Trial *trial, size_t index) {
    RunRequest request = trial_request(trial, (Slice){0});
    request.io = IO_STREAMS;
    // It gets more wall time, since it waits while the others compute.
    request.wall_us += trial->limits.time_us;
    if (trial->process_count > 1) {
        const char **arguments = ARENA_NEW(arena, const char *, 2);
        arguments[0] = arena_format(arena, "%zu", index);
        request.arguments = arguments;
    }
    return request;
}

// Its limits outlast those of the processes, so that no solution can run it out of time.
static RunRequest manager_request(Arena *arena, const Trial *trial, Slice input,
                                  int64_t process_wall_us) {
    int64_t cpu_us = (int64_t)trial->process_count * (trial->limits.time_us + SECOND);
    cpu_us = MAX(cpu_us, process_wall_us + SECOND);
    RunRequest request = checker_manager_request(arena, trial, input);
    request.cpu_us = MAX(trial->task_tool.time_us, MAX(cpu_us, LEAST_MANAGER_TIME));
    request.wall_us = request.cpu_us + process_wall_us;
    return request;
}

static bool run_all(Worker *worker, const Trial *trial, Slice input, Runs *runs) {
    Arena *arena = &worker->scratch;
    size_t count = trial->process_count;
    if (count < 1 || count > PROCESS_LIMIT) {
        error_set(&worker->error, FAULT_INPUT,
                  _("a solution can be run as 1 to %d processes, not %zu"), PROCESS_LIMIT, count);
        return false;
    }
    runs->process_count = count;
    for (size_t i = 0; i < count; i++) {
        runs->requests[i] = process_request(arena, trial, i);
    }
    runs->requests[count] = manager_request(arena, trial, input, runs->requests[0].wall_us);
    Interaction interaction = {.requests = runs->requests,
                               .process_count = count,
                               .tool_uses_fifos = true,
                               .solution_uses_fifos = trial->solution_uses_fifos};
    return runner_run_together(worker->runner, &interaction, runs->results, &worker->error);
}

static bool has_failed(const RunResult *result) {
    return result->end != RUN_EXITED || result->code != 0;
}

// The process that failed first, which the others may only have followed; or else process 0.
static size_t deciding_process(const Runs *runs) {
    size_t first = 0;
    for (size_t i = 1; i < runs->process_count; i++) {
        const RunResult *result = &runs->results[i];
        const RunResult *so_far = &runs->results[first];
        if (has_failed(result) && (!has_failed(so_far) || result->ended_at < so_far->ended_at)) {
            first = i;
        }
    }
    return first;
}

// An exception in a thread does not make its process fail, but explains why the manager refuses it.
// The first process that reports one; or else the deciding one.
static const RunResult *run_to_show(const Runs *runs, const RunResult *deciding) {
    for (size_t i = 0; !has_failed(deciding) && i < runs->process_count; i++) {
        if (trial_thread_crash(&runs->results[i]).size) {
            return &runs->results[i];
        }
    }
    return deciding;
}

// The outcome by how the processes ended. As in CMS, their times are added up and so is their
// memory, although the memory limit holds for each one alone.
static void assess_processes(Worker *worker, const Trial *trial, const Runs *runs,
                             Evaluation *evaluation) {
    size_t deciding = deciding_process(runs);
    Outcome *outcome = &evaluation->outcome;
    evaluation->run = *run_to_show(runs, &runs->results[deciding]);
    *outcome = trial_assess(worker, trial, &runs->results[deciding]);
    if (outcome->message && runs->process_count > 1) {
        outcome->message = arena_format(&worker->scratch, NC_("stored", "process %zu: %s"),
                                        deciding, outcome->message);
    }
    for (size_t i = 0; i < runs->process_count; i++) {
        if (i != deciding) {
            outcome->cpu_us += runs->results[i].cpu_us;
            outcome->memory_kib += runs->results[i].memory_kib;
            outcome->wall_us = MAX(outcome->wall_us, runs->results[i].wall_us);
        }
    }
}

// Once one side has failed, the other often does too, from meeting the end of its input. The
// verdict must come from the side that failed first. But if the manager sleeps on even after the
// solution has been stopped for idling, it is the manager that the solution was waiting for.
static bool process_failed_first(const RunResult *process, const RunResult *manager) {
    bool manager_hangs = process->end == RUN_WALL_LIMIT && manager->end == RUN_WALL_LIMIT;
    return has_failed(process) && process->ended_at <= manager->ended_at && !manager_hangs;
}

// With a checker, the manager's output becomes the evaluation's. `answer` is null if that output
// is to be the answer.
static Ruling rule(Worker *worker, const Trial *trial, const Runs *runs, const Slice *answer,
                   Evaluation *evaluation) {
    Arena *arena = &worker->scratch;
    CheckerRun manager = {.role = communication_task.tool_role,
                          .protocol = trial->task_tool.protocol,
                          .checker = &trial->checker,
                          .request = &runs->requests[runs->process_count],
                          .result = &runs->results[runs->process_count]};
    if (!trial->manager_prints_output) {
        return ruling_read(arena, &manager);
    }
    if (has_failed(manager.result)) {
        return ruling_of_failure(arena, &manager);
    }
    // It is copied, since the checker runs in the same sandbox and overwrites it.
    Slice output = manager.result->output;
    evaluation->output = (Slice){arena_copy(arena, output), output.size};
    // A search takes the checker out of the trial for an input that has no answer.
    if (!answer || !(trial->checker_program || trial->compares_interactor_output)) {
        return (Ruling){.verdict = VERDICT_AC, .credit = 1};
    }
    return checker_run(worker, trial,
                       &(TrialData){manager.request->input, *answer, evaluation->output});
}

static bool communicate(Worker *worker, const Trial *trial, Slice input, const Slice *answer,
                        Evaluation *evaluation) {
    Runs runs;
    Trial told = *trial;
    if (!trial_find_subtask(worker, &told, input) || !run_all(worker, &told, input, &runs)) {
        return false;
    }
    assess_processes(worker, trial, &runs, evaluation);
    if (process_failed_first(&evaluation->run, &runs.results[runs.process_count])) {
        return true;
    }
    Ruling ruling = rule(worker, &told, &runs, answer, evaluation);
    // A process that fails after the manager has given credit still forfeits it.
    if (has_failed(&evaluation->run) && ruling.credit > 0) {
        return true;
    }
    // If a process crashed or was stopped, that came after the manager's ruling.
    evaluation->ignores_time = has_failed(&evaluation->run);
    evaluation->outcome.stopped = false;
    ruling_apply(ruling, &evaluation->outcome);
    return true;
}

static bool evaluate(Worker *worker, const Trial *trial, Slice input, Slice answer,
                     Evaluation *evaluation) {
    return communicate(worker, trial, input, &answer, evaluation);
}

static bool write_answer(Worker *worker, const Trial *trial, Slice input, Evaluation *evaluation) {
    if (!communicate(worker, trial, input, NULL, evaluation)) {
        return false;
    }
    // Partial credit still shows that the test can be solved.
    if (evaluation->outcome.verdict == VERDICT_PC) {
        evaluation->outcome.verdict = VERDICT_AC;
    }
    return true;
}

static Tool manager_of(const Problem *problem, const TestEntry *entry) {
    (void)entry;
    return problem->manager.program;
}

// A checker holds the manager's output against the one that the main solution led to.
static bool can_use_answers(const Problem *problem) {
    return problem->checker.program.path || problem->rules.compares_interactor_output;
}

const TaskType communication_task = {
    .solution_build = task_build_solution,
    .tool = manager_of,
    .tool_role = "manager",
    .needs_answers = false,
    .can_use_answers = can_use_answers,
    .audits_answers = false,
    .has_output = false,
    .evaluate = evaluate,
    .write_answer = write_answer,
};
