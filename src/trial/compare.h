// The built-in comparisons of an output with its answer.
#pragma once

#include "problem/problem.h"

// Null if they match; otherwise the line, what was expected and what was found.
const char *compare_output(Arena *arena, const Checker *checker, Slice answer, Slice output);

// Offsets in bytes, which are 0 if there is no difference.
typedef struct {
    bool exists;
    size_t in_answer;
    size_t in_output;
} FirstDifference;

// Where the first two tokens that do not match start to differ.
FirstDifference compare_locate(const Checker *checker, Slice answer, Slice output);
