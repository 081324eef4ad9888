// What the listed solutions are expected to score, and what they would score as tests are added.
#pragma once

#include "judge/results.h"

// The names of the tests that `harden` adds start with this.
#define HARDENED_PREFIX "hard-"

// A solution that new tests may have to stop.
typedef struct {
    const SolutionResult *result;
    size_t rival;
    SubtaskSet wanted; // where to look for inputs that it fails
    size_t *failed;    // per subtask, how many of the tests it fails, with those chosen so far
} Goal;

// Whether a test stays when others are added: under `test_count` a default one may not.
bool test_stays(const ProblemResult *judged, const Test *test);
// Whether it is expected to score in full.
bool solution_is_trusted(const Problem *problem, const Solution *solution);
// Whether it scores more than its `score` allows, or passes a subtask that it should fail.
bool solution_scores_too_much(const Problem *problem, const SolutionResult *result);
bool solution_scores_too_little(const Problem *problem, const SolutionResult *result);

// Fills in all but `rival`. False if no new test could be needed for this solution.
bool goal_init(Arena *arena, const ProblemResult *judged, const SolutionResult *result, Goal *goal);
// These take the number of tests in each subtask.
// Whether failing one more test of the subtask would bring it nearer to what is expected.
bool goal_needs(const Problem *problem, const Goal *goal, const size_t *totals, size_t subtask);
// Whether failing a further test of these subtasks would take it below what is expected.
bool goal_is_hurt_by(const Problem *problem, const Goal *goal, const size_t *totals,
                     const SubtaskSet *counted_in);
