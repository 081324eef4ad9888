#include "report/scoreboard/scoreboard_tests.h"

// What a test is worth in a subtask that is scored per test; 0 in any other.
static double test_share(const TaskParts *parts, size_t test, size_t index) {
    const ProblemResult *judged = parts->judged;
    const Subtask *subtask = &judged->problem->subtasks[index];
    if (subtask->scoring != SCORING_TEST || !subtasks_have(&judged->counted_in[test], index) ||
        parts->weights[index] <= 0) {
        return 0;
    }
    return subtask->points * judged->tests[test].entry->weight / parts->weights[index];
}

static TaskPart test_part(const TaskParts *parts, size_t test) {
    const Problem *problem = parts->judged->problem;
    TaskPart part = {.test = test, .subtask = SIZE_MAX};
    for (size_t s = 0; s < problem->subtask_count; s++) {
        part.has_mark |= problem->subtasks[s].scoring == SCORING_TEST &&
                         subtasks_have(&parts->judged->counted_in[test], s);
        part.points += test_share(parts, test, s);
    }
    return part;
}

TaskParts task_parts(Arena *arena, const ProblemResult *judged) {
    const Problem *problem = judged->problem;
    TaskParts parts = {.judged = judged,
                       .weights = ARENA_NEW(arena, double, problem->subtask_count)};
    for (size_t t = 0; t < judged->test_count; t++) {
        for (size_t s = 0; s < problem->subtask_count; s++) {
            if (subtasks_have(&judged->counted_in[t], s)) {
                parts.weights[s] += judged->tests[t].entry->weight;
            }
        }
    }
    for (size_t t = 0; t < judged->test_count; t++) {
        if (!subtasks_empty(&judged->counted_in[t])) {
            TaskPart part = test_part(&parts, t);
            *ARENA_PUSH(arena, parts.items, parts.count) = part;
        }
    }
    for (size_t s = 0; s < problem->subtask_count; s++) {
        if (problem->subtasks[s].scoring == SCORING_SUBTASK) {
            *ARENA_PUSH(arena, parts.items, parts.count) =
                (TaskPart){.test = SIZE_MAX,
                           .subtask = s,
                           .has_mark = true,
                           .points = problem->subtasks[s].points};
        }
    }
    return parts;
}

PartMark task_part_mark(const TaskParts *parts, const TaskPart *part,
                        const SolutionResult *result) {
    if (!solution_was_judged(result)) {
        return (PartMark){0, result->score_known, result->verdict};
    }
    if (part->test == SIZE_MAX) {
        const SubtaskResult *subtask = &result->subtasks[part->subtask];
        size_t test = subtask->scoring_test;
        return (PartMark){subtask->score, subtask->score_known,
                          test == SIZE_MAX ? subtask->verdict : result->runs[test].verdict};
    }
    const Outcome *run = &result->runs[part->test];
    bool was_judged = run->verdict != VERDICT_SK || parts->judged->tests[part->test].has_answer;
    PartMark mark = {.known = was_judged && run->verdict != VERDICT_JE, .verdict = run->verdict};
    for (size_t s = 0; s < parts->judged->problem->subtask_count; s++) {
        // A test that was passed earns nothing in a subtask whose gate was not.
        if (result->subtasks[s].score > 0) {
            mark.points += test_share(parts, part->test, s) * outcome_credit(run);
        }
    }
    return mark;
}
