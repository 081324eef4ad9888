// What sets one kind of task apart from the others. Judging, stress tests and timing consult this
// table, and never the kind itself.
//
// To add a kind: give it a TaskKind in problem/problem.h, write one file here that defines its
// TaskType, and add its case to task_type(). Its trials reach other machines and key their stored
// outcomes with no more work, as long as all that `evaluate` depends on is in the Trial.
#pragma once

#include "trial/trial.h"

typedef struct {
    Outcome outcome; // as if there were no time limit, unless the run was stopped
    Slice output;    // what was checked; valid until the worker's next run
    // The verdict stands even if the solution went over the time limit. An interactor's refusal
    // does, for example, when the solution then spins while it waits for a reply.
    bool ignores_time;
    RunResult run; // the solution's; its texts are valid until the worker runs another solution
} Evaluation;

typedef struct {
    // How a solution's source becomes a program.
    BuildRequest (*solution_build)(const Problem *problem, const Solution *solution);
    // The problem's own program that runs beside the solution, with its arguments for an entry's
    // tests, and what messages call it. Both are null if there is none.
    Tool (*tool)(const Problem *problem, const TestEntry *entry);
    const char *tool_role;

    // Every test needs an answer, which the main solution writes if no file gives it, and a stress
    // test needs a reference solution. Otherwise a test without an answer file gets an empty one.
    bool needs_answers;
    // But a problem with a checker program and no main solution may have tests without one.
    bool checker_may_do_without;
    // For a kind that does not need answers: whether this problem has a checker that is given them
    // all the same. A checker program then gets empty ones if there is no main solution. May be
    // null.
    bool (*can_use_answers)(const Problem *problem);
    // A solution passes a test by printing its answer, so empty or equal answers are worth a
    // warning.
    bool audits_answers;
    // The solution writes an output that a report can show.
    bool has_output;
    // A solution may be files that are handed in, so the tests are fixed and its time is unknown.
    bool takes_outputs;

    // Runs the solution on a test and rules on it. Fails, through `worker->error`, only if the
    // judge is at fault. The outcome's message is in the worker's scratch arena.
    bool (*evaluate)(Worker *worker, const Trial *trial, Slice input, Slice answer,
                     Evaluation *evaluation);
    // The same for a solution that is trusted, on a test without an answer. If the verdict is AC,
    // the output is the answer.
    bool (*write_answer)(Worker *worker, const Trial *trial, Slice input, Evaluation *evaluation);
} TaskType;

extern const TaskType batch_task;
extern const TaskType interactive_task;
extern const TaskType communication_task;
extern const TaskType output_only_task;

const TaskType *task_type(TaskKind kind);
// Whether a solution has to write the answers that no file gives.
bool task_wants_answers(const Problem *problem);
// Fails if the problem is of a kind whose solutions are not run, and says that the command does not
// apply to it.
bool task_require_programs(const Problem *problem, const char *command, Error *error);

// The `solution_build` of a kind whose solutions are sources, with or without a grader.
static inline BuildRequest task_build_solution(const Problem *problem, const Solution *solution) {
    const BuildOptions *options =
        solution->build ? solution->build : &problem->rules.solution_build;
    return (BuildRequest){.path = solution->path,
                          .language = solution->language,
                          .flag_sets = options->flag_sets,
                          .flags = options->flags,
                          .resources = options->resources,
                          .entry_point =
                              solution->entry_point ? solution->entry_point : options->entry_point,
                          .graders = problem_graders(problem)};
}
