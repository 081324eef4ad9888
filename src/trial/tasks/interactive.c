// An interactive task: the solution and the problem's interactor run at the same time, each
// reading what the other writes, and the interactor rules.
#include "base/translate.h"
#include "trial/checker.h"
#include "trial/tasks/task_type.h"
#include "trial/told_subtask.h"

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

// Runs the two, and leaves the interactor's output file as the evaluation's output.
static bool interact(Worker *worker, const Trial *trial, Slice input, Slice answer,
                     Evaluation *evaluation) {
    Arena *arena = &worker->scratch;
    TrialData data = {.input = input, .answer = answer};
    Trial told = *trial;
    if (!trial_find_subtask(worker, &told, input)) {
        return false;
    }
    RunRequest requests[2] = {
        [ROLE_SOLUTION] = trial_request(trial, (Slice){0}),
        [ROLE_TOOL] = checker_interactor_request(arena, &told, &data),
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

    evaluation->run = results[ROLE_SOLUTION];
    Outcome *outcome = &evaluation->outcome;
    *outcome = trial_assess(worker, trial, &results[ROLE_SOLUTION]);
    CheckerRun interactor = {interactive_task.tool_role, trial->task_tool.protocol, &trial->checker,
                             &requests[ROLE_TOOL],       &results[ROLE_TOOL],       {0}};
    Ruling ruling = ruling_read(arena, &interactor);
    if (ruling.unreported && trial->task_tool_reports) {
        Trial without_report = *trial;
        without_report.task_tool_reports = false;
        return interact(worker, &without_report, input, answer, evaluation);
    }
    if (interactor_was_too_slow(results)) {
        ruling = (Ruling){
            .verdict = VERDICT_JE,
            .message = NC_("stored", "the interactor is too slow: it used up the wall time")};
    } else if (solution_failed_first(results, outcome->verdict, ruling.verdict)) {
        return true;
    }
    if (trial->task_tool.protocol == PROTOCOL_TESTLIB) {
        evaluation->output = results[ROLE_TOOL].collected[COLLECTED_OUTPUT];
    }
    // If the solution crashed or was stopped, that came after the interactor's ruling.
    evaluation->ignores_time = outcome->verdict != VERDICT_AC;
    outcome->stopped = false;
    ruling_apply(ruling, outcome);
    return true;
}

static bool evaluate(Worker *worker, const Trial *trial, Slice input, Slice answer,
                     Evaluation *evaluation) {
    if (!interact(worker, trial, input, answer, evaluation)) {
        return false;
    }
    // With a checker as well, the interactor's output file is what gets checked. It is copied,
    // since the checker runs in the same sandbox and overwrites it.
    bool has_checker = trial->checker_program || trial->compares_interactor_output;
    Verdict verdict = evaluation->outcome.verdict;
    bool passed =
        verdict == VERDICT_AC || (verdict == VERDICT_PC && trial->compares_interactor_output);
    if (passed && has_checker) {
        evaluation->output.data = arena_copy(&worker->scratch, evaluation->output);
        TrialData data = {input, answer, evaluation->output};
        ruling_apply(checker_run(worker, trial, &data), &evaluation->outcome);
    }
    return true;
}

// A checker holds the interactor's output file against the one that the main solution led to.
static bool can_use_answers(const Problem *problem) {
    return problem->interactor.protocol == PROTOCOL_TESTLIB &&
           (problem->checker.program.path || problem->rules.compares_interactor_output);
}

static bool write_answer(Worker *worker, const Trial *trial, Slice input, Evaluation *evaluation) {
    if (!interact(worker, trial, input, (Slice){0}, evaluation)) {
        return false;
    }
    // Partial credit still leaves an answer to judge the others by.
    if (evaluation->outcome.verdict == VERDICT_PC) {
        evaluation->outcome.verdict = VERDICT_AC;
    }
    return true;
}

const TaskType interactive_task = {
    .solution_build = task_build_solution,
    .tool = problem_interactor,
    .tool_role = "interactor",
    .needs_answers = false,
    .can_use_answers = can_use_answers,
    .audits_answers = false,
    .has_output = false,
    .evaluate = evaluate,
    .write_answer = write_answer,
};
