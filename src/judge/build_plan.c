#include "judge/build_plan.h"

#include "base/translate.h"
#include "trial/checker.h"
#include "trial/tasks/task_type.h"

#include <string.h>

typedef enum { TARGET_SOLUTION, TARGET_MAIN, TARGET_TOOL } TargetKind;

// Where one build's program goes. Several targets may share a build.
struct BuildTarget {
    TargetKind kind;
    size_t build; // an index into the plan's builds
    union {
        SolutionResult *solution;
        const Program **main;
        Toolbox *toolbox;
    };
    Tool tool;
    const char *role;   // of the tool
    bool may_wait;      // for a late solution
    bool gives_rulings; // the tool is a checker or an interactor
};

static bool same_request(const BuildRequest *a, const BuildRequest *b) {
    return strcmp(a->path, b->path) == 0 && a->graders.items == b->graders.items &&
           digest_equal(build_options_digest(a), build_options_digest(b));
}

static size_t find_or_add_build(BuildPlan *plan, const BuildRequest *request) {
    for (size_t i = 0; i < plan->build_count; i++) {
        if (same_request(&plan->builds[i].request, request)) {
            return i;
        }
    }
    ARENA_PUSH(plan->arena, plan->builds, plan->build_count)->request = *request;
    return plan->build_count - 1;
}

static void add_target(BuildPlan *plan, BuildRequest request, BuildTarget target) {
    // A tool's compile error ends the job, so it is always worth confirming.
    request.rerun = plan->rerun || target.kind == TARGET_TOOL;
    target.build = find_or_add_build(plan, &request);
    *ARENA_PUSH(plan->arena, plan->targets, plan->target_count) = target;
}

void build_plan_add_solution(BuildPlan *plan, const Problem *problem, SolutionResult *result) {
    BuildRequest request = task_type(problem->task)->solution_build(problem, result->solution);
    request.sanitize = plan->sanitize;
    add_target(plan, request, (BuildTarget){.kind = TARGET_SOLUTION, .solution = result});
}

void build_plan_add_late_solution(BuildPlan *plan, const Problem *problem, SolutionResult *result) {
    build_plan_add_solution(plan, problem, result);
    plan->targets[plan->target_count - 1].may_wait = true;
}

void build_plan_add_main(BuildPlan *plan, const Problem *problem, const Solution *main,
                         const Program **program) {
    BuildRequest request = task_type(problem->task)->solution_build(problem, main);
    add_target(plan, request, (BuildTarget){.kind = TARGET_MAIN, .main = program});
}

void build_plan_add_tool(BuildPlan *plan, const Tool *tool, const char *role, Toolbox *toolbox) {
    if (tool->path) {
        add_target(
            plan, tool_build_request(tool),
            (BuildTarget){.kind = TARGET_TOOL, .toolbox = toolbox, .tool = *tool, .role = role});
    }
}

void build_plan_add_judge(BuildPlan *plan, const Tool *tool, const char *role, Toolbox *toolbox) {
    build_plan_add_tool(plan, tool, role, toolbox);
    if (tool->path) {
        plan->targets[plan->target_count - 1].gives_rulings = true;
    }
}

void build_plan_add_judges(BuildPlan *plan, const Problem *problem, Toolbox *toolbox) {
    const TaskType *type = task_type(problem->task);
    build_plan_add_judge(plan, &problem->checker.program, "checker", toolbox);
    if (type->tool) {
        Tool tool = type->tool(problem, &(TestEntry){0});
        build_plan_add_judge(plan, &tool, type->tool_role, toolbox);
    }
}

void build_plan_add_input_tools(BuildPlan *plan, const Problem *problem, Toolbox *toolbox) {
    size_t count = 0;
    const Tool **tools = problem_input_tools(plan->arena, problem, &count);
    for (size_t i = 0; i < count; i++) {
        const char *role = tool_is_repair(problem, tools[i]) ? "repair program" : "validator";
        build_plan_add_tool(plan, tools[i], role, toolbox);
    }
}

static bool deliver_solution(const BuildPlan *plan, const Build *build, SolutionResult *result,
                             Error *error) {
    if (!build->program) {
        bool unreadable = build->fault == FAULT_INPUT;
        // One pupil's unreadable file must not stop a class from being graded.
        if (unreadable && plan->purpose != PURPOSE_GRADE) {
            return error_set(error, FAULT_INPUT, "%s", build->failure);
        }
        result->verdict = unreadable ? VERDICT_CE : VERDICT_JE;
        result->message = build->failure;
        return true;
    }
    const ProgramInfo *info = program_info(build->program);
    result->program = info->compiled ? build->program : NULL;
    result->verdict = info->compiled ? VERDICT_AC : VERDICT_CE;
    result->message = info->messages[0] ? info->messages : NULL;
    result->windows_hint = info->windows_hint;
    return true;
}

static bool deliver_main(const BuildPlan *plan, const Build *build, const Program **program,
                         Error *error) {
    if (!build->program) {
        return error_set(error, build->fault, _("cannot build the main solution: %s"),
                         build->failure);
    }
    const ProgramInfo *info = program_info(build->program);
    if (info->compiled) {
        *program = build->program;
        return true;
    }
    // `check` judges the main solution like the others, and reports the compile error there.
    if (plan->purpose == PURPOSE_CHECK) {
        return true;
    }
    return error_set(error, FAULT_JUDGE, _("the main solution %s does not compile:\n%s"),
                     build->request.path, translate_message(plan->arena, info->messages));
}

static bool deliver_tool(const BuildPlan *plan, const Build *build, const BuildTarget *target,
                         Error *error) {
    const char *path = build->request.path;
    const char *role = translate_message(plan->arena, target->role);
    if (!build->program) {
        return error_set(error, build->fault, _("cannot build the %s: %s"), role, build->failure);
    }
    const ProgramInfo *info = program_info(build->program);
    if (!info->compiled) {
        return error_set(error, FAULT_JUDGE, _("the %s %s does not compile:\n%s"), role, path,
                         translate_message(plan->arena, info->messages));
    }
    Toolbox *toolbox = target->toolbox;
    if (!toolbox_find(toolbox, &target->tool)) {
        *ARENA_PUSH(plan->arena, toolbox->items, toolbox->count) =
            (BuiltTool){.path = path,
                        .program = build->program,
                        .options = build_options_digest(&build->request)};
    }
    return true;
}

static bool deliver(const BuildPlan *plan, const BuildTarget *target, Error *error) {
    const Build *build = &plan->builds[target->build];
    switch (target->kind) {
    case TARGET_SOLUTION:
        return deliver_solution(plan, build, target->solution, error);
    case TARGET_MAIN:
        return deliver_main(plan, build, target->main, error);
    case TARGET_TOOL:
        break;
    }
    return deliver_tool(plan, build, target, error);
}

static bool probe_one(Worker *worker, void *context, size_t index) {
    BuiltTool **tools = context;
    return checker_probe(worker, tools[index]);
}

// Asks each testlib checker and interactor, once, whether it writes a report.
static bool probe_judges(const BuildPlan *plan, Engine *engine, Error *error) {
    BuiltTool **tools = NULL;
    size_t count = 0;
    for (size_t i = 0; i < plan->target_count; i++) {
        const BuildTarget *target = &plan->targets[i];
        if (!target->gives_rulings || target->tool.protocol != PROTOCOL_TESTLIB) {
            continue;
        }
        BuiltTool *built = toolbox_item(target->toolbox, &target->tool);
        size_t place = 0;
        while (place < count && tools[place] != built) {
            place++;
        }
        if (place == count) {
            *ARENA_PUSH(plan->arena, tools, count) = built;
        }
    }
    engine_begin(engine, NULL, 0);
    return count == 0 || engine_each(engine, count, probe_one, tools, error);
}

static bool is_built(const Build *build) {
    return build->program || build->failure;
}

// A build may wait only if all of its targets may.
static void mark_late_builds(BuildPlan *plan) {
    for (size_t i = 0; i < plan->build_count; i++) {
        plan->builds[i].may_wait = true;
    }
    for (size_t i = 0; i < plan->target_count; i++) {
        plan->builds[plan->targets[i].build].may_wait &= plan->targets[i].may_wait;
    }
}

bool build_plan_run(BuildPlan *plan, Engine *engine, Error *error) {
    mark_late_builds(plan);
    if (!builds_start(engine, plan->arena, plan->builds, plan->build_count, &plan->backlog,
                      error)) {
        return false;
    }
    for (size_t i = 0; i < plan->target_count; i++) {
        const BuildTarget *target = &plan->targets[i];
        if (is_built(&plan->builds[target->build]) && !deliver(plan, target, error)) {
            return false;
        }
    }
    return probe_judges(plan, engine, error);
}

const Build *build_plan_awaited(const BuildPlan *plan, const SolutionResult *result) {
    for (size_t i = 0; i < plan->target_count; i++) {
        const BuildTarget *target = &plan->targets[i];
        if (target->may_wait && target->solution == result) {
            const Build *build = &plan->builds[target->build];
            return is_built(build) ? NULL : build;
        }
    }
    return NULL;
}

bool build_plan_finish(const BuildPlan *plan, Error *error) {
    for (size_t i = 0; i < plan->target_count; i++) {
        if (plan->targets[i].may_wait && !deliver(plan, &plan->targets[i], error)) {
            return false;
        }
    }
    return true;
}
