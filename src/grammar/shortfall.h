// Whether a generated input is as large as its recipe asks.
#pragma once

#include "grammar/input.h"

typedef struct {
    const char *size; // such as "n" or "len(s)"
    int64_t asked;
    int64_t reached;
} Shortfall;

// Finds the first size that the recipe asks to be at its largest, and that the facts allow to be
// larger beside the input's other sizes. False if there is none.
bool input_shortfall(Arena *arena, const Input *input, const Region *region, const Recipe *recipe,
                     Shortfall *shortfall);
