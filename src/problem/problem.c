#include "problem/problem.h"

#include "grammar/promise.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

Problem *problem_new(Arena *arena, const char *name, const char *path) {
    Problem *problem = ARENA_NEW(arena, Problem, 1);
    problem->name = name;
    problem->path = path;
    problem->limits = (Limits){SECOND, 256 * MIB, 64 * MIB};
    return problem;
}

Subtask *problem_add_subtask(Arena *arena, Problem *problem, double points, Scoring scoring) {
    if (problem->subtask_count == SUBTASK_LIMIT) {
        return NULL;
    }
    Subtask *subtask = ARENA_PUSH(arena, problem->subtasks, problem->subtask_count);
    *subtask = (Subtask){.points = points, .scoring = scoring};
    return subtask;
}

TestEntry *problem_add_entry(Arena *arena, Problem *problem, EntryKind kind, const char *name) {
    TestEntry *entry = ARENA_PUSH(arena, problem->entries, problem->entry_count);
    *entry = (TestEntry){.kind = kind, .name = name, .weight = 1};
    return entry;
}

double points_round(double points) {
    return round(points * 1e9) / 1e9;
}

double problem_points(const Problem *problem) {
    double points = 0;
    for (size_t i = 0; i < problem->subtask_count; i++) {
        points += problem->subtasks[i].points;
    }
    return points_round(points);
}

double expectation_slack(const Expectation *expected) {
    return 0.005 * (expected->scale > 0 ? expected->scale : 1);
}

const Solution *problem_solution(const Problem *problem, SolutionRole role) {
    for (size_t i = 0; i < problem->solution_count; i++) {
        if (problem->solutions[i].role == role) {
            return &problem->solutions[i];
        }
    }
    return NULL;
}

GraderSet problem_graders(const Problem *problem) {
    return (GraderSet){problem->graders, problem->grader_count, problem->rules.graders_optional,
                       problem->name};
}

bool subtask_is_restricted(const Subtask *subtask) {
    return subtask->facts || subtask->validator.path;
}

static bool runs_for_membership(const Subtask *subtask) {
    return subtask->validator.path || facts_have_promises(subtask->facts);
}

bool problem_has_promises(const Problem *problem) {
    if (!problem->grammar) {
        return false;
    }
    bool has = facts_have_promises(grammar_facts(problem->grammar));
    for (size_t i = 0; i < problem->subtask_count; i++) {
        has |= facts_have_promises(problem->subtasks[i].facts);
    }
    for (size_t i = 0; i < problem->entry_count; i++) {
        has |= facts_have_promises(problem->entries[i].recipe.narrow);
    }
    return has;
}

bool problem_runs_for_membership(const Problem *problem) {
    for (size_t i = 0; i < problem->subtask_count; i++) {
        if (runs_for_membership(&problem->subtasks[i])) {
            return true;
        }
    }
    return false;
}

bool problem_screens_inputs(const Problem *problem) {
    SCOPED_ARENA Arena arena = {0};
    size_t count = 0;
    problem_input_tools(&arena, problem, &count);
    return count > 0 || problem_has_promises(problem);
}

static void list_tool(Arena *arena, const Tool *tool, const Tool ***tools, size_t *count) {
    if (tool->path) {
        *ARENA_PUSH(arena, *tools, *count) = tool;
    }
}

const Tool **problem_input_tools(Arena *arena, const Problem *problem, size_t *count) {
    const Tool **tools = NULL;
    *count = 0;
    for (size_t i = 0; i < problem->validator_count; i++) {
        list_tool(arena, &problem->validators[i], &tools, count);
    }
    for (size_t i = 0; i < problem->group_validator_count; i++) {
        list_tool(arena, &problem->group_validators[i].tool, &tools, count);
    }
    list_tool(arena, &problem->repair, &tools, count);
    for (size_t i = 0; i < problem->subtask_count; i++) {
        list_tool(arena, &problem->subtasks[i].validator, &tools, count);
        list_tool(arena, &problem->subtasks[i].repair, &tools, count);
    }
    return tools;
}

const Tool *problem_repair(const Problem *problem, size_t subtask) {
    bool has_own = subtask && problem->subtasks[subtask - 1].repair.path;
    return has_own ? &problem->subtasks[subtask - 1].repair : &problem->repair;
}

bool problem_checks_repair(const Problem *problem, size_t subtask) {
    const Subtask *own = subtask ? &problem->subtasks[subtask - 1] : NULL;
    return (problem->validator_count > 0 || !problem->repair.path) &&
           (!own || own->validator.path || !own->repair.path);
}

bool tool_is_repair(const Problem *problem, const Tool *tool) {
    for (size_t subtask = 0; subtask <= problem->subtask_count; subtask++) {
        if (tool == problem_repair(problem, subtask)) {
            return true;
        }
    }
    return false;
}

double problem_test_share(const Problem *problem, size_t subtask) {
    double total = problem_points(problem);
    double part =
        total > 0 ? problem->subtasks[subtask].points / total : 1 / (double)problem->subtask_count;
    return points_round(part * (double)problem->test_count);
}

void problem_share_tests(const Problem *problem, size_t *counts) {
    double lack[SUBTASK_LIMIT] = {0};
    size_t total = 0;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        counts[s] = MAX(counts[s], 1);
        lack[s] = problem_test_share(problem, s) - (double)counts[s];
        total += counts[s];
    }
    for (; total < problem->test_count; total++) {
        size_t neediest = 0;
        for (size_t s = 1; s < problem->subtask_count; s++) {
            neediest = lack[s] >= lack[neediest] ? s : neediest;
        }
        counts[neediest]++;
        lack[neediest]--;
    }
}

Region problem_region(Arena *arena, const Problem *problem, size_t subtask) {
    Region region = {problem->grammar, problem->subtasks[subtask].facts, NULL, 0};
    if (problem->scoring == SCORING_TEST) {
        const Facts **earlier = ARENA_NEW(arena, const Facts *, subtask);
        for (size_t i = 0; i < subtask; i++) {
            // An input may meet the facts of such a subtask, and still not belong to it.
            if (!runs_for_membership(&problem->subtasks[i])) {
                earlier[region.outside_count++] = problem->subtasks[i].facts;
            }
        }
        region.outside = earlier;
    }
    return region;
}

SubtaskSet problem_counted_in(const Problem *problem, SubtaskSet members) {
    for (size_t i = 0; i < problem->subtask_count; i++) {
        if (subtasks_overlap(&problem->subtasks[i].needs, &members)) {
            subtasks_add(&members, i);
        }
    }
    return members;
}

Limits problem_limits(const Problem *problem, const TestEntry *entry) {
    Limits own = entry->limits;
    return (Limits){own.time_us ? own.time_us : problem->limits.time_us,
                    own.memory_bytes ? own.memory_bytes : problem->limits.memory_bytes,
                    own.output_bytes ? own.output_bytes : problem->limits.output_bytes};
}

const Checker *problem_checker(const Problem *problem, const TestEntry *entry) {
    return entry->checker ? entry->checker : &problem->checker;
}

Tool problem_interactor(const Problem *problem, const TestEntry *entry) {
    Tool interactor = problem->interactor;
    if (entry->checker && !entry->checker->program.path && entry->checker->program.arguments) {
        interactor.arguments = entry->checker->program.arguments;
    }
    return interactor;
}

Slice placeholder_name(const char *after_dollar) {
    size_t size = 0;
    while (isalnum((unsigned char)after_dollar[size]) || after_dollar[size] == '_') {
        size++;
    }
    return (Slice){after_dollar, size};
}

static const char *with_number(Arena *arena, const char *argument, size_t number) {
    SCOPED_BUFFER Buffer text = {0};
    for (const char *at = argument; *at; at++) {
        if (*at == '$' && slice_equal(placeholder_name(at + 1), slice_of("i"))) {
            buffer_format(&text, "%zu", number);
            at++;
        } else {
            buffer_add_char(&text, *at);
        }
    }
    return arena_copy(arena, buffer_slice(&text));
}

Tool generator_numbered(Arena *arena, const Tool *generator, size_t number) {
    if (generator->has_literal_arguments) {
        return *generator;
    }
    const char **arguments = NULL;
    size_t count = 0;
    for (const char *const *argument = generator->arguments; argument && *argument; argument++) {
        *ARENA_PUSH(arena, arguments, count) = with_number(arena, *argument, number);
    }
    *ARENA_PUSH(arena, arguments, count) = NULL;
    Tool numbered = *generator;
    numbered.arguments = arguments;
    return numbered;
}

const TestEntry *problem_default_entry(const Problem *problem) {
    for (size_t i = 0; i < problem->entry_count; i++) {
        if (problem->entries[i].kind == ENTRY_DEFAULT) {
            return &problem->entries[i];
        }
    }
    return NULL;
}
