// The built-in comparisons of an output with its answer.
#pragma once

#include "problem/problem.h"

// Null if they match; otherwise the line, what was expected and what was found.
const char *compare_output(Arena *arena, const Checker *checker, Slice answer, Slice output);
