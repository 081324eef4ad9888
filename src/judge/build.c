// Finds every program that a judging needs, and has each compiled once.
#include "engine/builds.h"
#include "judge/stages.h"

#include <string.h>

typedef struct {
    Build *items;
    size_t count;
    bool frozen; // the list is complete, and every build in it is done
    Judging *judging;
} Builds;

// The list is walked twice in the same way: to collect the requests, then to hand out the results.
static const Build *want(Builds *builds, BuildRequest request) {
    for (size_t i = 0; i < builds->count; i++) {
        const BuildRequest *other = &builds->items[i].request;
        if (other->sanitize == request.sanitize && strcmp(other->path, request.path) == 0 &&
            slice_equal(slice_of(other->language), slice_of(request.language))) {
            return builds->frozen ? &builds->items[i] : NULL;
        }
    }
    ARENA_PUSH(builds->judging->arena, builds->items, builds->count)->request = request;
    return NULL;
}

static bool want_tool(Builds *builds, ProblemResult *judged, const Tool *tool, const char *role) {
    const Build *build = tool->path && !toolbox_find(&judged->toolbox, tool)
                             ? want(builds, (BuildRequest){.path = tool->path})
                             : NULL;
    Error *error = builds->judging->error;
    if (!build) {
        return true;
    }
    if (!build->program) {
        return error_set(error, build->fault, "cannot build the %s: %s", role, build->failure);
    }
    if (!program_info(build->program)->compiled) {
        return error_set(error, FAULT_JUDGE, "the %s %s does not compile:\n%s", role, tool->path,
                         program_info(build->program)->messages);
    }
    Toolbox *toolbox = &judged->toolbox;
    *ARENA_PUSH(builds->judging->arena, toolbox->items, toolbox->count) =
        (BuiltTool){tool->path, build->program};
    return true;
}

static bool want_tools(Builds *builds, ProblemResult *judged) {
    const Problem *problem = judged->problem;
    bool judges = judged->solution_count > 0;
    bool built = !judges || (want_tool(builds, judged, &problem->checker.program, "checker") &&
                             want_tool(builds, judged, &problem->interactor, "interactor"));
    for (size_t i = 0; built && i < problem->validator_count; i++) {
        built = want_tool(builds, judged, &problem->validators[i], "validator");
    }
    for (size_t i = 0; built && i < problem->entry_count; i++) {
        const TestEntry *entry = &problem->entries[i];
        built = want_tool(builds, judged, &entry->generator, "generator") &&
                (!judges || !entry->checker ||
                 want_tool(builds, judged, &entry->checker->program, "checker"));
    }
    return built;
}

static bool want_main(Builds *builds, ProblemResult *judged) {
    const Solution *main = problem_solution(judged->problem, SOLUTION_MAIN);
    const Build *build = main && judged->wants_main
                             ? want(builds, (BuildRequest){main->path, main->language, false})
                             : NULL;
    Error *error = builds->judging->error;
    if (!build) {
        return true;
    }
    if (!build->program) {
        return error_set(error, build->fault, "cannot build the main solution: %s", build->failure);
    }
    // `check` reports this among the solutions; for anything else, there is no judging without it.
    if (program_info(build->program)->compiled) {
        judged->main = build->program;
    } else if (builds->judging->options->purpose != PURPOSE_CHECK) {
        return error_set(error, FAULT_JUDGE, "the main solution %s does not compile:\n%s",
                         main->path, program_info(build->program)->messages);
    }
    return true;
}

static bool want_solution(Builds *builds, SolutionResult *result) {
    const JudgeOptions *options = builds->judging->options;
    const Solution *solution = result->solution;
    const Build *build =
        want(builds, (BuildRequest){solution->path, solution->language, options->sanitize});
    if (!build) {
        return true;
    }
    if (!build->program) {
        result->message = build->failure;
        result->verdict = build->fault == FAULT_INPUT ? VERDICT_CE : VERDICT_JE;
        return build->fault != FAULT_INPUT || options->purpose == PURPOSE_GRADE ||
               error_set(builds->judging->error, FAULT_INPUT, "%s", build->failure);
    }
    const ProgramInfo *info = program_info(build->program);
    result->windows_hint = info->windows_hint;
    result->program = info->compiled ? build->program : NULL;
    result->verdict = info->compiled ? VERDICT_AC : VERDICT_CE;
    result->message = info->messages[0] ? info->messages : NULL;
    return true;
}

static bool want_solutions(Builds *builds, SolutionResult *results, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!want_solution(builds, &results[i])) {
            return false;
        }
    }
    return true;
}

static bool walk(Builds *builds) {
    const Results *results = builds->judging->results;
    for (size_t p = 0; p < results->problem_count; p++) {
        ProblemResult *judged = &results->problems[p];
        if (!want_solutions(builds, judged->solutions, judged->solution_count) ||
            !want_solutions(builds, judged->limit_setters, judged->limit_setter_count) ||
            !want_tools(builds, judged) || !want_main(builds, judged)) {
            return false;
        }
    }
    return true;
}

bool stage_build(Judging *judging) {
    Builds builds = {.judging = judging};
    walk(&builds);
    builds.frozen = true;
    return builds_run(judging->engine, builds.items, builds.count, judging->error) && walk(&builds);
}
