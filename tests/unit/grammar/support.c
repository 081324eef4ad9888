#include "support.h"

#include "generators/random.h"
#include "grammar/coverage.h"

const char *support_yaml(Arena *arena, const char *input, const char *where) {
    SCOPED_BUFFER Buffer yaml = {0};
    size_t depth = 1;
    buffer_add_text(&yaml, "input:\n  - ");
    for (const char *at = input; *at; at++) {
        bool opens = strncmp(at, " [[ ", 4) == 0;
        if (strncmp(at, " ]]", 3) == 0) {
            depth -= 2;
            at += 2;
        } else if (opens || strncmp(at, " / ", 3) == 0) {
            depth += opens ? 2 : 0;
            at += opens ? 3 : 2;
            buffer_add_char(&yaml, '\n');
            buffer_repeat(&yaml, "  ", depth);
            buffer_add_text(&yaml, "- ");
        } else {
            buffer_add_char(&yaml, *at);
        }
    }
    buffer_format(&yaml, "\nwhere: |-\n  %s\n", where);
    return arena_copy(arena, buffer_slice(&yaml));
}

Description support_parse(Arena *arena, const char *yaml) {
    Description description;
    Error error;
    if (!description_parse(arena, "problem.yaml", slice_of(yaml), &description, &error)) {
        fail_msg("%s in\n%s", error.cause, yaml);
        abort();
    }
    return description;
}

Description support_parse_scaled(Arena *arena, const char *yaml) {
    char *text = arena_string(arena, yaml);
    for (char *at = strstr(text, "where:"); *at; at++) {
        if (at[0] == 'e' && char_is_digit(at[-1]) && at[1] >= '4' && at[1] <= '6') {
            at[1] = (char)(at[1] - 2);
        }
    }
    return support_parse(arena, text);
}

const Facts *support_facts(Arena *arena, const Grammar *grammar, const char *where) {
    Error error;
    const Facts *facts =
        facts_parse(arena, grammar, NULL, (Where){&(Phrase){.text = where}, 1}, &error);
    if (!facts) {
        fail_msg("%s: %s", where, error.cause);
    }
    return facts;
}

Region support_region(Arena *arena, const char *input, const char *where, const char *within) {
    const Grammar *grammar = support_parse(arena, support_yaml(arena, input, where)).grammar;
    return (Region){grammar, .within = within ? support_facts(arena, grammar, within) : NULL};
}

static const Input *or_fail(const Input *input, const char *what, const Error *error) {
    if (!input) {
        fail_msg("%.300s: %s (at `%s`)", what, error->cause, error->excerpt);
        abort();
    }
    return input;
}

const Input *support_generate(Arena *arena, const Region *region, const char *shape,
                              SizeChoice size, uint64_t seed) {
    Error error;
    Recipe recipe = {.size = size};
    if (shape) {
        const Node *node = yaml_parse(arena, "shape", slice_of(shape), &error);
        require(node);
        recipe.shapes = description_shapes(arena, region->grammar, node, &error);
        require(recipe.shapes);
    }
    const Input *input = or_fail(input_generate(arena, region, &recipe, seed, &error),
                                 shape ? shape : "default", &error);
    support_check(region, input);
    return input;
}

const Input *support_read(Arena *arena, const Grammar *grammar, const char *text) {
    Error blemish;
    Error error;
    Source source = {"test.in", slice_of(text)};
    const Input *input =
        or_fail(input_read(arena, grammar, &source, &blemish, &error), text, &error);
    return or_fail(blemish.fault == FAULT_NONE ? input : NULL, text, &blemish);
}

char *support_text(Arena *arena, const Input *input) {
    SCOPED_BUFFER Buffer text = {0};
    input_print(input, &text);
    return arena_copy(arena, buffer_slice(&text));
}

const int64_t *support_numbers(Arena *arena, const Input *input, size_t *count) {
    int64_t *numbers = ARENA_NEW(arena, int64_t, input_size(input) + 1);
    char *at = support_text(arena, input);
    *count = 0;
    for (at += strspn(at, " \n"); *at; at += strspn(at, " \n")) {
        numbers[(*count)++] = strtoll(at, NULL, 10);
        at += strcspn(at, " \n");
    }
    return numbers;
}

void support_check(const Region *region, const Input *input) {
    SCOPED_ARENA Arena arena = {0};
    const char *text = support_text(&arena, input);
    const Input *again = support_read(&arena, region->grammar, text);
    require(strcmp(text, support_text(&arena, again)) == 0);
    assert_int_equal(input_size(again), input_size(input));
    require(input_meets(again, region->within));
    for (size_t i = 0; i < region->outside_count; i++) {
        require(!input_meets(again, region->outside[i]));
    }
}

static bool is_for_bounds(const char *name) {
    return strncmp(name, "high-", 5) == 0 || strncmp(name, "low-", 4) == 0 ||
           strcmp(name, "min") == 0 || strcmp(name, "max-lowest") == 0 ||
           strcmp(name, "max-highest") == 0 || strcmp(name, "max") == 0;
}

static void check_names(const Recipe *recipes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(strspn(recipes[i].name, "abcdefghijklmnopqrstuvwxyz0123456789-_"),
                         strlen(recipes[i].name));
        for (size_t earlier = 0; earlier < i; earlier++) {
            assert_string_not_equal(recipes[i].name, recipes[earlier].name);
        }
    }
}

void support_check_plan(const Region *region, bool bounds_only) {
    SCOPED_ARENA Arena arena = {0};
    size_t count = 0;
    size_t measure_count = 0;
    const Recipe *recipes = plan_default(&arena, region, &count);
    const BoundsCoverage *coverage = coverage_new(&arena, region);
    const Measure *measures = coverage_measures(coverage, &measure_count);
    Span *seen = ARENA_NEW(&arena, Span, measure_count);
    bool *reached = ARENA_NEW(&arena, bool, 2 * measure_count);
    assert_in_range(count, 10, 25);
    check_names(recipes, count);
    for (size_t i = 0; i < count; i++) {
        if (bounds_only && !is_for_bounds(recipes[i].name)) {
            continue;
        }
        SCOPED_ARENA Arena scratch = {0};
        Error error;
        const Input *input = or_fail(input_generate(&scratch, region, &recipes[i], i, &error),
                                     recipes[i].name, &error);
        support_check(region, input);
        coverage_read(coverage, input, seen);
        for (size_t k = 0; k < measure_count; k++) {
            reached[2 * k] |= seen[k].low <= measures[k].allowed.low;
            reached[2 * k + 1] |= seen[k].high >= measures[k].allowed.high;
        }
    }
    for (size_t k = 0; k < 2 * measure_count; k++) {
        if ((k % 2 ? measures[k / 2].wants_high : measures[k / 2].wants_low) && !reached[k]) {
            fail_msg("no test reaches the %s end of %s", k % 2 ? "high" : "low",
                     measures[k / 2].name);
        }
    }
}

typedef struct {
    const Region *region;
    Random random;
    size_t size;
    int left;
} Walk;

// Takes steps at random, so that candidates come from many different inputs.
static ShrinkReply take_some(void *context, const Input *candidate) {
    Walk *walk = context;
    support_check(walk->region, candidate);
    require(input_size(candidate) <= walk->size);
    if (--walk->left == 0) {
        return SHRINK_STOP;
    }
    require(walk->left > 0);
    if (random_below(&walk->random, 12)) {
        return SHRINK_REJECT;
    }
    walk->size = input_size(candidate);
    return SHRINK_ACCEPT;
}

void support_check_stress(const Region *region, size_t samples) {
    for (size_t seed = 0; seed < samples; seed++) {
        SCOPED_ARENA Arena arena = {0};
        Error error;
        const Input *input =
            or_fail(input_sample(&arena, region, 1 + seed % 10 * (1 + seed % 3), seed, &error),
                    "sample", &error);
        support_check(region, input);
        if (seed % 16 == 7) {
            Walk walk = {region, random_new(seed, 0), input_size(input), 150};
            const Input *shrunk = input_shrink(&arena, region, input, take_some, &walk);
            support_check(region, shrunk);
            assert_int_equal(input_size(shrunk), walk.size);
        }
    }
}
