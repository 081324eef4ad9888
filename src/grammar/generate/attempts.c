#include "grammar/generate/chain.h"
#include "grammar/recipe/draw_recipe.h"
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
    QUICK_DRAWS = 200000,
    ENLARGEMENTS = 4,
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

// Two samples in three start from a drawn recipe. The others, and later attempts, take styles whose
// scales grow with the cap on sizes.
static void design_sample(Arena *scratch, Design *design, int attempt) {
    if (attempt > 0 || random_mix(design->seed) % 3 == 0) {
        design_at_random(design);
        return;
    }
    Recipe drawn = {.shapes = shapes_draw(scratch, design->rules, NULL, ~design->seed),
                    .size_cap = design->size_cap};
    design_from_recipe(design, &drawn, false);
}

static bool design_attempt(Arena *scratch, const InputRequest *request, const Rules *rules,
                           int attempt, Design *design) {
    const Recipe *recipe = request->recipe;
    design->seed = attempt ? random_mix(request->seed) + (uint64_t)attempt : request->seed;
    design->size_cap = request->size_cap;
    design->caps_each = false;
    design->slack = MAX(attempt - STRICT_ATTEMPTS + 1, 0);
    design->rules = recipe
                        ? design_rules(scratch, request->region, rules, recipe, attempt)
                        : region_escape(scratch, request->region, rules, random_mix(design->seed));
    if (!design->rules) {
        return false;
    }
    if (!recipe) {
        design_sample(scratch, design, attempt);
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

// No count in the input will be greater. Each attempt may pass a cap by one more.
static size_t most_rows_wanted(const InputRequest *request) {
    const Recipe *recipe = request->recipe;
    size_t cap = recipe && recipe->variation == VARY_NOTHING ? recipe->size_cap : request->size_cap;
    return cap ? MIN(cap + MOST_ATTEMPTS, VALUE_LIMIT) : VALUE_LIMIT;
}

// The attempts at one input.
typedef struct {
    Arena *arena;
    const InputRequest *request;
    Arena *lasting;
    Arena *scratch; // emptied for each attempt
    Error *error;
    const Input *input; // once an attempt has met all the facts
    Fact blamed;
    size_t effort;
    size_t draws; // of values, whether kept or refused
    bool regroups;
    bool on_remainder; // an attempt has failed on one
} Search;

// Makes one attempt, and returns whether that ends the search, with an input or with an error.
// Retries run in the scratch arena, so that failures cost no memory, and the one that succeeds is
// run again in the caller's.
static bool attempt_once(Search *search, const Rules *rules, int attempt, bool careful) {
    const InputRequest *request = search->request;
    Design design;
    design.regroups = search->regroups;
    design.careful = careful;
    design.thrift = MIN(attempt * attempt * attempt / 3, 64);
    Generator generator;
    arena_reset(search->scratch);
    if (!design_attempt(search->scratch, request, rules, attempt, &design)) {
        return false;
    }
    design.divides = request->divides;
    if (design.divides) {
        multiples_design(&design);
    }
    bool made = generator_run(&generator, attempt ? search->scratch : search->arena,
                              search->scratch, &design);
    if (generator.overflowed != NONE) {
        search->input = too_large(rules->grammar, generator.overflowed, search->error);
        return true;
    }
    const Facts *narrow = request->recipe ? request->recipe->narrow : NULL;
    const Fact *broken = made ? region_broken_fact(request->region, narrow, generator.input)
                              : generator.solver.blamed;
    if (made && !broken) {
        made = attempt == 0 || generator_run(&generator, search->arena, search->scratch, &design);
        search->input = made ? generator.input : NULL;
        return true;
    }
    if (broken && (made || !search->blamed.text)) {
        search->blamed =
            (Fact){.text = arena_string(search->lasting, broken->text), .place = broken->place};
    }
    search->regroups |= broken && (broken->no_repeats || (broken->kind && broken->kind->filter));
    search->on_remainder |= !request->divides && broken && multiples_concern(broken);
    search->draws += generator.size + generator.refusals;
    search->effort += generator.size + ATTEMPT_EFFORT + generator.solver.probes * PROBE_EFFORT;
    return false;
}

// The attempts that keep to the sizes: first quick ones, and then careful ones if those differ.
static bool attempt_strictly(Search *search, const Rules *rules) {
    size_t limit = search->draws + QUICK_DRAWS;
    for (int attempt = 0; attempt < STRICT_ATTEMPTS; attempt++) {
        // Where they cost much, two with the shapes and one without are enough.
        bool spared = attempt > 1 && attempt != SHAPED_ATTEMPTS && search->draws > limit &&
                      rules_reward_care(search->lasting, rules);
        if (!spared && attempt_once(search, rules, attempt, false)) {
            return true;
        }
    }
    if (!rules_reward_care(search->lasting, rules)) {
        return false;
    }
    rules = chains_bound_counts(search->lasting, rules, most_rows_wanted(search->request));
    for (int attempt = 0; attempt < STRICT_ATTEMPTS; attempt++) {
        if (attempt_once(search, rules, attempt, true)) {
            return true;
        }
    }
    return false;
}

// A value that was drawn early may have left a size too little room, as a small k does under
// `len(s) <= k`. Makes the input again with that size as a fact, and keeps the old one if that
// fails.
static const Input *enlarge(Search *search, const Rules *rules) {
    const InputRequest *request = search->request;
    const Input *input = search->input;
    const Recipe *recipe = request->recipe;
    bool wanted =
        recipe && recipe->variation != VARY_SIZES && !recipe->size_cap && !recipe->first_plan;
    for (int round = 0; input && wanted && round < ENLARGEMENTS; round++) {
        Wide asked = 0;
        int size = recipe_short_size(request->region, rules, recipe, input, &asked);
        if (size == NONE) {
            break;
        }
        const Expr *expr = rules->grammar->variables[size].expr;
        const Rules *everywhere = rules_reach(search->lasting, rules, expr, asked, true, true);
        rules =
            everywhere ? everywhere : rules_reach(search->lasting, rules, expr, asked, true, false);
        if (!rules || !attempt_strictly(search, rules) || !search->input) {
            break;
        }
        input = search->input;
    }
    return input;
}

// Makes attempts until one meets all the facts. If they fail on a remainder, they start over with
// the methods of multiples.c.
static const Input *make(Arena *arena, const InputRequest *request, Error *error) {
    const Recipe *recipe = request->recipe;
    SCOPED_ARENA Arena lasting = {0};
    SCOPED_ARENA Arena scratch = {0};
    Search search = {arena, request, &lasting, &scratch, .error = error};
    const Rules *rules =
        region_rules(&lasting, request->region, recipe ? recipe->narrow : NULL, error);
    if (!rules) {
        return NULL;
    }
    if (attempt_strictly(&search, rules)) {
        Error unused;
        search.error = &unused;
        return enlarge(&search, rules);
    }
    bool careful = (!recipe || recipe->size != SIZE_SMALLEST) && rules_reward_care(&lasting, rules);
    rules = careful ? chains_bound_counts(&lasting, rules, most_rows_wanted(request)) : rules;
    bool lenient = recipe && recipe->shapes && recipe->shapes->lenient;
    int least = lenient ? 2 * LEAST_ATTEMPTS : LEAST_ATTEMPTS;
    int attempt = STRICT_ATTEMPTS;
    for (; attempt < MOST_ATTEMPTS && (attempt < least || search.effort < EFFORT_LIMIT);
         attempt++) {
        if (search.on_remainder && attempt == shrinking_attempt(rules, recipe)) {
            break;
        }
        // Either way of drawing may be the one that works, with shapes or without.
        if (attempt_once(&search, rules, attempt, careful && attempt % 4 >= 2)) {
            return search.input;
        }
    }
    if (search.on_remainder) {
        InputRequest dividing = *request;
        dividing.divides = true;
        return make(arena, &dividing, error);
    }
    return gave_up(search.blamed.text ? &search.blamed : NULL, attempt, error);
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
