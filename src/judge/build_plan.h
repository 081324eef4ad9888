// Collects the programs that a job needs, compiles each of them once, on all workers, and puts
// each where it was asked for:
//
//     BuildPlan plan = {.arena = arena, .purpose = PURPOSE_JUDGE};
//     build_plan_add_solution(&plan, problem, &result);
//     build_plan_add_input_tools(&plan, problem, &toolbox);
//     build_plan_run(&plan, engine, error); // fills in `result` and `toolbox`
#pragma once

#include "engine/builds.h"
#include "judge/options.h"
#include "judge/results.h"

typedef struct BuildTarget BuildTarget;

typedef struct {
    Arena *arena;
    Purpose purpose; // decides which failures end the job
    bool sanitize;   // the solutions
    bool rerun;      // a stored compile error is not believed

    // These start zeroed.
    Build *builds;
    size_t build_count;
    BuildTarget *targets;
    size_t target_count;
    BuildBacklog backlog; // what build_plan_run has left to compile
} BuildPlan;

// For the result's `program`, `verdict` (AC, CE or JE), `message` and `windows_hint`.
void build_plan_add_solution(BuildPlan *plan, const Problem *problem, SolutionResult *result);
// The same, but build_plan_run may leave it in the backlog.
void build_plan_add_late_solution(BuildPlan *plan, const Problem *problem, SolutionResult *result);
// The main solution as it writes answers, which is never with sanitizers. If it does not compile,
// the job fails, except that under PURPOSE_CHECK the program is only left null.
void build_plan_add_main(BuildPlan *plan, const Problem *problem, const Solution *main,
                         const Program **program);
// One of the problem's own programs, which must compile. A tool without a path is passed over.
// `role`, such as "generator", names it in errors.
void build_plan_add_tool(BuildPlan *plan, const Tool *tool, const char *role, Toolbox *toolbox);
// The same for a checker or an interactor.
void build_plan_add_judge(BuildPlan *plan, const Tool *tool, const char *role, Toolbox *toolbox);
// The tools that judge a run: the problem's checker, and that of its kind of task.
void build_plan_add_judges(BuildPlan *plan, const Problem *problem, Toolbox *toolbox);
// See problem_input_tools.
void build_plan_add_input_tools(BuildPlan *plan, const Problem *problem, Toolbox *toolbox);

// If several programs fail, the error is about the one that was added first.
bool build_plan_run(BuildPlan *plan, Engine *engine, Error *error);
// The build in the backlog that a solution waits for, or null.
const Build *build_plan_awaited(const BuildPlan *plan, const SolutionResult *result);
// Fills in the late solutions' results, once the backlog has been compiled.
bool build_plan_finish(const BuildPlan *plan, Error *error);
