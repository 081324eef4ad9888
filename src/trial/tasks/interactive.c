// An interactive task: the solution and the problem's interactor run at the same time, each
// reading what the other writes, and the interactor rules.
#include "trial/checker.h"
#include "trial/tasks/task_type.h"

#include <signal.h>

// Once one side has failed, the other often does too, from a closed pipe or a wait that never ends.
// The verdict must come from the side that failed first.
static bool solution_failed_first(const RunResult results[2], Verdict by_own_end,
                                  Verdict by_interactor) {
    const RunResult *solution = &results[ROLE_SOLUTION];
    const RunResult *interactor = &results[ROLE_TOOL];
    if (by_own_end == VERDICT_AC || interactor->end == RUN_CPU_LIMIT) {
        return false;
    }
    if (by_interactor == VERDICT_AC || by_interactor == VERDICT_PC ||
        interactor->end == RUN_WALL_LIMIT) {
        return true;
    }
    bool broken_pipe = solution->end == RUN_SIGNALLED && solution->code == SIGPIPE;
    return !broken_pipe && solution->ended_at <= interactor->ended_at;
}

// The solution ran out of wall time, and the interactor was computing for most of it.
static bool interactor_was_too_slow(const RunResult results[2]) {
    const RunResult *solution = &results[ROLE_SOLUTION];
    return solution->end == RUN_WALL_LIMIT && 2 * results[ROLE_TOOL].cpu_us > solution->wall_us;
}

static bool evaluate(Worker *worker, const Trial *trial, Slice input, Slice answer,
                     Evaluation *evaluation) {
    Arena *arena = &worker->scratch;
    TrialData data = {.input = input, .answer = answer};
    RunRequest requests[2] = {
        [ROLE_SOLUTION] = trial_request(trial, (Slice){0}),
        [ROLE_TOOL] = checker_request(arena, trial, &trial->task_tool, trial->task_program, &data,
                                      OUTPUT_PIPED),
    };
    requests[ROLE_SOLUTION].io = IO_STREAMS;
    // The solution gets more wall time, since it waits while the interactor computes.
    requests[ROLE_SOLUTION].wall_us += trial->limits.time_us;
    requests[ROLE_TOOL].wall_us =
        MAX(requests[ROLE_TOOL].wall_us, 2 * requests[ROLE_SOLUTION].wall_us);
    RunResult results[2];
    if (!runner_interact(worker->runner, requests, results, &worker->error)) {
        return false;
    }

    Outcome *outcome = &evaluation->outcome;
    *outcome = trial_assess(worker, trial, &results[ROLE_SOLUTION]);
    CheckerRun interactor = {interactive_task.tool_role, trial->task_tool.protocol,
                             trial->checker.score_scale, &requests[ROLE_TOOL], &results[ROLE_TOOL]};
    Ruling ruling = ruling_read(arena, &interactor);
    if (interactor_was_too_slow(results)) {
        ruling = (Ruling){VERDICT_JE, 0, "the interactor is too slow: it used up the wall time"};
    } else if (solution_failed_first(results, outcome->verdict, ruling.verdict)) {
        return true;
    }
    // With a checker as well, the interactor's output file is what gets checked. It is copied,
    // since the checker runs in the same sandbox and overwrites it.
    if (ruling.verdict == VERDICT_AC &&
        (trial->checker_program || trial->compares_interactor_output)) {
        data.output = slice_of(arena_copy(arena, results[ROLE_TOOL].collected[0]));
        evaluation->output = data.output;
        ruling = checker_run(worker, trial, &data);
    }
    // If the solution crashed or was stopped, that came after the interactor's ruling.
    evaluation->ignores_time = outcome->verdict != VERDICT_AC;
    outcome->stopped = false;
    ruling_apply(ruling, outcome);
    return true;
}

const TaskType interactive_task = {
    .solution_build = task_build_alone,
    .tool = problem_interactor,
    .tool_role = "interactor",
    .needs_answers = false,
    .audits_answers = false,
    .has_output = false,
    .evaluate = evaluate,
};
