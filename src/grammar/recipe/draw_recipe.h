#pragma once

#include "grammar/recipes.h"
#include "grammar/solve/rules.h"

// The shapes of recipe_draw, for rules that are at hand.
Shapes *shapes_draw(Arena *arena, const Rules *rules, const Literals *literals, uint64_t seed);
