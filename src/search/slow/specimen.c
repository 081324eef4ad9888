#include "search/slow/specimen.h"

#include <string.h>

enum {
    INPUT_SEEDS = 1000000, // few, since people read them in problem files
    RESEED_ONE_IN = 3,
};

Specimen specimen_draw(Random *random) {
    Specimen specimen = {.steps = {random_next(random)}, .step_count = 1};
    specimen.seed = random_below(random, INPUT_SEEDS);
    return specimen;
}

Specimen specimen_reseed(const Specimen *parent, Random *random) {
    Specimen twin = *parent;
    twin.seed = random_below(random, INPUT_SEEDS);
    return twin;
}

// The input's seed settles what a shape leaves open, such as which value differs from the rest. So
// most mutants keep it.
Specimen specimen_mutate(const Specimen *parent, Random *random) {
    Specimen mutant = *parent;
    mutant.step_count = MIN(mutant.step_count + 1, MOST_STEPS);
    mutant.steps[mutant.step_count - 1] = random_next(random);
    return random_below(random, RESEED_ONE_IN) == 0 ? specimen_reseed(&mutant, random) : mutant;
}

uint64_t specimen_family(const Specimen *specimen) {
    return specimen->steps[0];
}

bool specimen_equal(const Specimen *a, const Specimen *b) {
    return a->seed == b->seed && a->step_count == b->step_count &&
           memcmp(a->steps, b->steps, a->step_count * sizeof *a->steps) == 0;
}

const Recipe *specimen_recipe(Arena *arena, const Specimen *specimen, const Region *region,
                              const Literals *literals, size_t size_cap) {
    Recipe *recipe = ARENA_NEW(arena, Recipe, 1);
    for (size_t i = 0; i < specimen->step_count; i++) {
        uint64_t seed = specimen->steps[i];
        *recipe = i ? *recipe_mutate(arena, region, recipe, literals, seed)
                    : *recipe_draw(arena, region, literals, seed);
    }
    recipe->size_cap = size_cap;
    return recipe;
}

void specimen_write(const Specimen *specimen, Buffer *out) {
    wire_put_number(out, (int64_t)specimen->step_count);
    for (size_t i = 0; i < specimen->step_count; i++) {
        wire_put_number(out, (int64_t)specimen->steps[i]);
    }
    wire_put_number(out, (int64_t)specimen->seed);
}

Specimen specimen_read(Wire *wire) {
    size_t count = wire_count(wire);
    Specimen specimen = {.step_count = MIN(count, MOST_STEPS)};
    for (size_t i = 0; i < specimen.step_count; i++) {
        specimen.steps[i] = (uint64_t)wire_number(wire);
    }
    specimen.seed = (uint64_t)wire_number(wire);
    return specimen;
}
