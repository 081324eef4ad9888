// What bounds coverage and the default plan share: which recipes reach the ends of each measure.
#pragma once

#include "grammar/coverage.h"
#include "grammar/solve/rules.h"

struct BoundsCoverage {
    Measure *measures;
    const Expr **exprs;
    size_t count;
    const Rules *rules; // null if the region holds no input
    bool too_large;     // its largest input is past the limit
    bool needs_lowest;  // PLAIN_LOWEST reaches an end that the other plain recipes miss

    // Recipes for the wanted ends that the plain recipes do not reach.
    Recipe *aimed;
    size_t aimed_count;
};

enum { PLAIN_SMALLEST, PLAIN_LOWEST, PLAIN_HIGHEST, PLAIN_COUNT };

// Shapes that give a budget such as `sum(n) <= 2e5` to as few cases as can use it up.
Shapes *coverage_few_cases(Arena *arena, const Rules *rules);
// One of the recipes with all values at one end, which every default plan has.
Recipe coverage_plain_recipe(Arena *arena, const Rules *rules, int which);
