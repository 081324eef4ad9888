// Names a recipe and its input by the seeds that lead to them. A specimen holds no pointers, so it
// can be copied freely and sent to another machine.
#pragma once

#include "base/wire.h"
#include "generators/random.h"
#include "grammar/recipes.h"

enum { MOST_STEPS = 12 };

typedef struct {
    // The seed that draws the recipe, then that of each mutation. With none, the recipe is that of
    // a random input.
    uint64_t steps[MOST_STEPS];
    size_t step_count;
    uint64_t seed; // of the input
} Specimen;

Specimen specimen_draw(Random *random);
// The same recipe, with another input.
Specimen specimen_reseed(const Specimen *parent, Random *random);
Specimen specimen_mutate(const Specimen *parent, Random *random);
// A number that a drawn specimen shares with all its mutants.
uint64_t specimen_family(const Specimen *specimen);
bool specimen_equal(const Specimen *a, const Specimen *b);
// `size_cap` is 0 for the full size.
const Recipe *specimen_recipe(Arena *arena, const Specimen *specimen, const Region *region,
                              const Literals *literals, size_t size_cap);

void specimen_write(const Specimen *specimen, Buffer *out);
Specimen specimen_read(Wire *wire);
