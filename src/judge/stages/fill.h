// Under `test_count`, the default plan makes up what the problem's other tests leave of each
// subtask's share. How many that is shows only once those are made, so it goes in rounds.
#pragma once

#include "judge/stages/judging.h"

typedef struct Filling Filling;

// Null if the problem has nothing to fill.
Filling *filling_new(Arena *arena, ProblemResult *judged, uint64_t seed);
// Call it when all the listed tests are made. Drops those that it added which repeat another, and
// lists further ones, which are not made yet. False if there are none; the tests are then in order.
bool filling_add_tests(Filling *filling);
