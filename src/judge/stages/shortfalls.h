// Warns of generated tests that are smaller than was asked. What a test lacks is found when it is
// generated, and is stored beside it, under the key of its input.
#pragma once

#include "judge/stages/judging.h"

// Sets the test's `shortfall` from the input that its recipe has just given.
void shortfall_measure(Worker *worker, Test *test, const Region *region, const Input *input);
void shortfall_remember(Worker *worker, Digest input_key, const Test *test);
// False if the store does not have it.
bool shortfall_recall(Worker *worker, Digest input_key, Test *test);
// Adds a warning for each of the problem's tests that has a shortfall.
void shortfalls_warn(Arena *arena, ProblemResult *judged);
