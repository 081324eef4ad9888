// Lists every program that a judging needs, and has them compiled.
#include "judge/build_plan.h"
#include "judge/stages/stages.h"
#include "trial/tasks/task_type.h"

static bool holds_answers(const Problem *problem) {
    for (size_t i = 0; i < problem->entry_count; i++) {
        if (problem->entries[i].held_answer_path) {
            return true;
        }
    }
    return false;
}

static void add_tools(BuildPlan *plan, ProblemResult *judged) {
    const Problem *problem = judged->problem;
    Toolbox *toolbox = &judged->toolbox;
    bool judges_solutions = judged->solution_count > 0;
    bool answers_need_tool = judged->wants_main && task_type(problem->task)->tool;
    if (judges_solutions || answers_need_tool || holds_answers(problem)) {
        build_plan_add_judges(plan, problem, toolbox);
    }
    build_plan_add_input_tools(plan, problem, toolbox);
    for (size_t i = 0; i < problem->entry_count; i++) {
        const TestEntry *entry = &problem->entries[i];
        build_plan_add_tool(plan, &entry->generator, "generator", toolbox);
        if (judges_solutions && entry->checker) {
            build_plan_add_judge(plan, &entry->checker->program, "checker", toolbox);
        }
    }
}

static void add_problem(BuildPlan *plan, ProblemResult *judged) {
    const Problem *problem = judged->problem;
    for (size_t i = 0; i < judged->solution_count; i++) {
        if (judged->solutions[i].solution->outputs) {
            judged->solutions[i].verdict = VERDICT_AC;
        } else {
            build_plan_add_late_solution(plan, problem, &judged->solutions[i]);
        }
    }
    for (size_t i = 0; i < judged->limit_setter_count; i++) {
        build_plan_add_solution(plan, problem, &judged->limit_setters[i]);
    }
    add_tools(plan, judged);
    const Solution *main = problem_solution(problem, SOLUTION_MAIN);
    if (main && !main->outputs &&
        (judged->wants_main || holds_answers(problem) || problem_has_promises(problem))) {
        build_plan_add_main(plan, problem, main, &judged->main);
    }
}

bool stage_build(Judging *judging) {
    BuildPlan *plan = ARENA_NEW(judging->arena, BuildPlan, 1);
    judging->builds = plan;
    *plan = (BuildPlan){.arena = judging->arena,
                        .purpose = judging->options->purpose,
                        .sanitize = judging->options->sanitize,
                        .rerun = judging->options->rerun};
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        add_problem(plan, &judging->results->problems[p]);
    }
    return build_plan_run(plan, judging->engine, judging->error);
}
