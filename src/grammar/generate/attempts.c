#include "grammar/generate/generator.h"
#include "grammar/validate/check.h"

// Attempts first keep to the recipe, then drop the shapes of values now and again, and then let
// sizes stray.
enum {
    SHAPED_ATTEMPTS = 6,
    STRICT_ATTEMPTS = 8,
    LEAST_ATTEMPTS = 24,
    MOST_ATTEMPTS = 400,
    // Beyond the least, attempts go on while they have cost little, counted in values made.
    EFFORT_LIMIT = 2000000,
    ATTEMPT_EFFORT = 1000,
    PROBE_EFFORT = 200,
    LENIENT_SIZE = 1 << 16,
    LEAST_LENIENT_SIZE = 4
};

typedef struct {
    const Region *region;
    const Recipe *recipe; // null for a sample
    size_t size_cap;
    uint64_t seed;
} Order;

static const Input *too_large(const Grammar *grammar, int variable, Error *error) {
    const Variable *declared = &grammar->variables[variable];
    error_at(error, declared->place,
             "`%s` would take a test past the limit of %d numbers and characters", declared->name,
             VALUE_LIMIT);
    error_remedy(error,
                 "lower the bounds, or bound the sizes together, like sum(n) <= 2e5 or n*m <= 1e6");
    return NULL;
}

static const Input *gave_up(const Fact *blamed, int attempts, Error *error) {
    error_at(error, blamed ? blamed->place : (Place){0},
             "no test that meets `%s` was found in %d attempts",
             blamed ? blamed->text : "the facts", attempts);
    error_remedy(
        error,
        "check that it can hold with the other facts, or make these tests with a `run:` generator");
    return NULL;
}

// A recipe of the default plan may not suit the region at all, as a path does not where an earlier
// subtask has all the paths. So it gives up all its shapes, and at last its sizes.
static void relent(Design *design, const Recipe *recipe, int attempt) {
    if (attempt >= LEAST_ATTEMPTS) {
        size_t cap =
            MAX((size_t)LENIENT_SIZE >> MIN(attempt - LEAST_ATTEMPTS, 16), LEAST_LENIENT_SIZE);
        design_at_random(design);
        design->size_cap = design->size_cap ? MIN(design->size_cap, cap) : cap;
    } else if (attempt >= SHAPED_ATTEMPTS && attempt % 2 == 0) {
        design_from_recipe(design, &(Recipe){.size = recipe->size}, true);
    }
}

static bool draw_up(Arena *scratch, const Order *order, const Rules *rules, int attempt,
                    Design *design) {
    const Recipe *recipe = order->recipe;
    design->seed = attempt ? random_mix(order->seed) + (uint64_t)attempt : order->seed;
    design->size_cap = order->size_cap;
    design->slack = MAX(attempt - STRICT_ATTEMPTS + 1, 0);
    design->rules = recipe ? design_rules(scratch, order->region, rules, recipe->shapes, attempt)
                           : region_escape(scratch, order->region, rules, random_mix(design->seed));
    if (!design->rules) {
        return false;
    }
    if (!recipe) {
        design_at_random(design);
        return true;
    }
    design_from_recipe(design, recipe, attempt >= SHAPED_ATTEMPTS && attempt % 2 == 0);
    if (recipe->shapes && recipe->shapes->lenient) {
        relent(design, recipe, attempt);
    }
    return true;
}

// A failed attempt's memory is given back: all but the first are rehearsed in an arena of their
// own.
static const Input *make(Arena *arena, const Order *order, Error *error) {
    const Facts *narrow = order->recipe ? order->recipe->narrow : NULL;
    SCOPED_ARENA Arena lasting = {0};
    SCOPED_ARENA Arena scratch = {0};
    const Rules *rules = region_rules(&lasting, order->region, narrow, error);
    Fact blamed = {0};
    size_t effort = 0;
    int attempt = 0;
    bool regroups = false;
    const Shapes *shapes = order->recipe ? order->recipe->shapes : NULL;
    int least = shapes && shapes->lenient ? 2 * LEAST_ATTEMPTS : LEAST_ATTEMPTS;
    for (; rules && attempt < MOST_ATTEMPTS && (attempt < least || effort < EFFORT_LIMIT);
         attempt++) {
        Design design;
        design.regroups = regroups;
        Generator generator;
        arena_reset(&scratch);
        if (!draw_up(&scratch, order, rules, attempt, &design)) {
            continue;
        }
        bool made = generator_run(&generator, attempt ? &scratch : arena, &scratch, &design);
        if (generator.overflowed != NONE) {
            return too_large(rules->grammar, generator.overflowed, error);
        }
        const Fact *objection = made ? region_objection(order->region, narrow, generator.input)
                                     : generator.solver.blamed;
        if (made && !objection) {
            return attempt == 0 || generator_run(&generator, arena, &scratch, &design)
                       ? generator.input
                       : NULL;
        }
        if (objection && (made || !blamed.text)) {
            blamed =
                (Fact){.text = arena_string(&lasting, objection->text), .place = objection->place};
        }
        regroups |=
            objection && (objection->no_repeats || (objection->kind && objection->kind->filter));
        effort += generator.size + ATTEMPT_EFFORT + generator.solver.probes * PROBE_EFFORT;
    }
    return rules ? gave_up(blamed.text ? &blamed : NULL, attempt, error) : NULL;
}

const Input *input_generate(Arena *arena, const Region *region, const Recipe *recipe, uint64_t seed,
                            Error *error) {
    return make(arena, &(Order){region, recipe ? recipe : &(Recipe){0}, 0, seed}, error);
}

const Input *input_sample(Arena *arena, const Region *region, size_t size_cap, uint64_t seed,
                          Error *error) {
    return make(arena, &(Order){region, NULL, MIN(MAX(size_cap, 1), VALUE_LIMIT), seed}, error);
}
