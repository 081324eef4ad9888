#include "problem/problem.h"

#include <math.h>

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

const Solution *problem_solution(const Problem *problem, SolutionRole role) {
    for (size_t i = 0; i < problem->solution_count; i++) {
        if (problem->solutions[i].role == role) {
            return &problem->solutions[i];
        }
    }
    return NULL;
}

Region problem_region(Arena *arena, const Problem *problem, size_t subtask) {
    Region region = {problem->grammar, problem->subtasks[subtask].facts, NULL, 0};
    if (problem->scoring == SCORING_TEST) {
        const Facts **earlier = ARENA_NEW(arena, const Facts *, subtask);
        for (size_t i = 0; i < subtask; i++) {
            earlier[i] = problem->subtasks[i].facts;
        }
        region.outside = earlier;
        region.outside_count = subtask;
    }
    return region;
}

SubtaskSet problem_membership(const Problem *problem, const Input *input) {
    SubtaskSet members = {0};
    for (size_t i = 0; i < problem->subtask_count; i++) {
        const Facts *facts = problem->subtasks[i].facts;
        if (!facts || input_meets(input, facts)) {
            subtasks_add(&members, i);
            if (problem->scoring == SCORING_TEST) {
                break;
            }
        }
    }
    return members;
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
