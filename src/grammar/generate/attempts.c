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
    bool divides; // see Design
} InputRequest;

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

// A recipe of the default plan may not suit the region: a path does not, if an earlier subtask has
// all the paths. So after failures it gives up its shapes, and at last its sizes.
static void relax_recipe(Design *design, const Recipe *recipe, int attempt) {
    if (attempt >= LEAST_ATTEMPTS) {
        size_t cap =
            MAX((size_t)LENIENT_SIZE >> MIN(attempt - LEAST_ATTEMPTS, 16), LEAST_LENIENT_SIZE);
        design_at_random(design);
        design->size_cap = design->size_cap ? MIN(design->size_cap, cap) : cap;
    } else if (attempt >= SHAPED_ATTEMPTS && attempt % 2 == 0) {
        design_from_recipe(design, &(Recipe){.size = recipe->size}, true);
    }
}

static bool design_attempt(Arena *scratch, const InputRequest *request, const Rules *rules,
                           int attempt, Design *design) {
    const Recipe *recipe = request->recipe;
    design->seed = attempt ? random_mix(request->seed) + (uint64_t)attempt : request->seed;
    design->size_cap = request->size_cap;
    design->slack = MAX(attempt - STRICT_ATTEMPTS + 1, 0);
    design->rules = recipe
                        ? design_rules(scratch, request->region, rules, recipe->shapes, attempt)
                        : region_escape(scratch, request->region, rules, random_mix(design->seed));
    if (!design->rules) {
        return false;
    }
    if (!recipe) {
        design_at_random(design);
        return true;
    }
    design_from_recipe(design, recipe, attempt >= SHAPED_ATTEMPTS && attempt % 2 == 0);
    if (recipe->variation != VARY_NOTHING) {
        design_vary(design, recipe);
    }
    if (recipe->shapes && recipe->shapes->lenient) {
        relax_recipe(design, recipe, attempt);
    }
    return true;
}

// The first attempt that would give a smaller test than the recipe asks for.
static int shrinking_attempt(const Rules *rules, const Recipe *recipe) {
    if (recipe && rules->sizes && recipe->size == SIZE_LARGEST) {
        return STRICT_ATTEMPTS;
    }
    return recipe && recipe->shapes && recipe->shapes->lenient ? LEAST_ATTEMPTS : MOST_ATTEMPTS;
}

// Makes attempts until one meets all the facts. Retries run in the scratch arena, so that failures
// cost no memory, and the one that succeeds is run again in `arena`. If they fail on a remainder,
// they start over with the methods of multiples.c.
static const Input *make(Arena *arena, const InputRequest *request, Error *error) {
    const Facts *narrow = request->recipe ? request->recipe->narrow : NULL;
    SCOPED_ARENA Arena lasting = {0};
    SCOPED_ARENA Arena scratch = {0};
    const Rules *rules = region_rules(&lasting, request->region, narrow, error);
    if (!rules) {
        return NULL;
    }
    Fact blamed = {0};
    size_t effort = 0;
    int attempt = 0;
    bool regroups = false;
    bool on_remainder = false;
    const Shapes *shapes = request->recipe ? request->recipe->shapes : NULL;
    int least = shapes && shapes->lenient ? 2 * LEAST_ATTEMPTS : LEAST_ATTEMPTS;
    for (; attempt < MOST_ATTEMPTS && (attempt < least || effort < EFFORT_LIMIT); attempt++) {
        if (on_remainder && attempt == shrinking_attempt(rules, request->recipe)) {
            break;
        }
        Design design;
        design.regroups = regroups;
        Generator generator;
        arena_reset(&scratch);
        if (!design_attempt(&scratch, request, rules, attempt, &design)) {
            continue;
        }
        design.divides = request->divides;
        if (design.divides) {
            multiples_design(&design);
        }
        bool made = generator_run(&generator, attempt ? &scratch : arena, &scratch, &design);
        if (generator.overflowed != NONE) {
            return too_large(rules->grammar, generator.overflowed, error);
        }
        const Fact *broken = made ? region_broken_fact(request->region, narrow, generator.input)
                                  : generator.solver.blamed;
        if (made && !broken) {
            if (attempt > 0 && !generator_run(&generator, arena, &scratch, &design)) {
                return NULL;
            }
            return generator.input;
        }
        if (broken && (made || !blamed.text)) {
            blamed = (Fact){.text = arena_string(&lasting, broken->text), .place = broken->place};
        }
        regroups |= broken && (broken->no_repeats || (broken->kind && broken->kind->filter));
        on_remainder |= !request->divides && broken && multiples_concern(broken);
        effort += generator.size + ATTEMPT_EFFORT + generator.solver.probes * PROBE_EFFORT;
    }
    if (on_remainder) {
        InputRequest dividing = *request;
        dividing.divides = true;
        return make(arena, &dividing, error);
    }
    return gave_up(blamed.text ? &blamed : NULL, attempt, error);
}

const Input *input_generate(Arena *arena, const Region *region, const Recipe *recipe, uint64_t seed,
                            Error *error) {
    return make(arena, &(InputRequest){region, recipe ? recipe : &(Recipe){0}, 0, .seed = seed},
                error);
}

const Input *input_sample(Arena *arena, const Region *region, size_t size_cap, uint64_t seed,
                          Error *error) {
    return make(arena,
                &(InputRequest){region, NULL, MIN(MAX(size_cap, 1), VALUE_LIMIT), .seed = seed},
                error);
}
