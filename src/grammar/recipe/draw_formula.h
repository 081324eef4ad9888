// Formulas at random, for each kind of variable.
#pragma once

#include "grammar/recipes.h"
#include "grammar/solve/rules.h"

// A part of a range.
typedef struct {
    Placement placement;
    int64_t centre;
    int64_t width;
} Band;

// The drawing of one recipe.
typedef struct {
    Arena *arena;
    const Rules *rules;
    const Literals *literals;
    Random random;
    // What the variables often share, so that their values collide and touch.
    Band band;
    bool shares_band;
    int64_t letter_count; // or 0 for all
    Slice letters;
    bool is_orderly; // most columns follow the index, as the slowest inputs do
} Dice;

Dice dice_new(Arena *arena, const Rules *rules, const Literals *literals, uint64_t seed);

static inline bool dice_chance(Dice *dice, size_t percent) {
    return random_below(&dice->random, 100) < percent;
}

#define DICE_PICK(dice, choices) ((choices)[random_below(&(dice)->random, COUNT_OF(choices))])

// Of a count or a string's length that is not to be at its largest.
Segment dice_size(Dice *dice, int variable);
// Of a number that occurs once, or of a column of them.
Segment dice_number(Dice *dice, int variable);
Segment dice_column(Dice *dice, int variable);
Segment dice_text(Dice *dice, int variable);
// Changes a segment's maps, step or band.
void dice_adjust(Dice *dice, int variable, Segment *segment);
