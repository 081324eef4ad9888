// Recipes at random, for searches. Each variable has its own size, shape, scale and band, and a
// recipe works at any size: copy it and set `size_cap`, where 0 means the largest.
//
// input_generate gives the same input for the same recipe and seed. It may give up on a recipe that
// does not suit the region.
#pragma once

#include "grammar/input.h"

// The constants in a program's source, which recipes use as values, sizes, steps and letters.
typedef struct {
    const int64_t *numbers;
    size_t number_count;
    const char *const *words;
    size_t word_count;
} Literals;

// Gives a key for each pair of a string variable and a literal word that is one of its values, up
// to `most`, and returns their number.
size_t input_held_words(const Input *input, const Literals *literals, uint64_t *keys, size_t most);

// `literals` may be null. The result does not point into them.
const Recipe *recipe_draw(Arena *arena, const Region *region, const Literals *literals,
                          uint64_t seed);
// A drawn recipe with one part changed. It has the same `size_cap`, and shares no memory with it.
const Recipe *recipe_mutate(Arena *arena, const Region *region, const Recipe *recipe,
                            const Literals *literals, uint64_t seed);
// A copy of a drawn recipe that lies wholly in the arena.
const Recipe *recipe_copy(Arena *arena, const Recipe *recipe);
// Appends the keys of an entry of `tests` that gives exactly the input of a drawn recipe and a
// seed: `shape`, `size` and `seed`, each on a line of its own. The caller adds `subtask`.
void recipe_print(const Grammar *grammar, const Recipe *recipe, uint64_t seed, Buffer *out);
