// A task's points, split into parts that add up to its score.
#pragma once

#include "judge/results.h"

// A test, or a subtask that is scored as a whole.
typedef struct {
    size_t test;    // SIZE_MAX for a subtask
    size_t subtask; // SIZE_MAX for a test
    // False for a test that counts only in such subtasks: it has a verdict, and they have the mark.
    bool has_mark;
    double points;
} TaskPart;

// The tests that count, in order, and then the subtasks that are scored as a whole.
typedef struct {
    const ProblemResult *judged;
    TaskPart *items;
    size_t count;
    double *weights; // per subtask: of all its tests
} TaskParts;

typedef struct {
    double points;
    bool known;
    Verdict verdict;
} PartMark;

TaskParts task_parts(Arena *arena, const ProblemResult *judged);
// What a solution earned in one of the parts.
PartMark task_part_mark(const TaskParts *parts, const TaskPart *part, const SolutionResult *result);
