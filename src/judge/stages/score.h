// From a solution's runs to its scores.
#pragma once

#include "judge/results.h"

// Fills in the score, verdict and deciding test of the solution and of each of its subtasks.
void score_solution(Arena *arena, const ProblemResult *judged, SolutionResult *result);
