// Feeds the parser a description, and checks that whatever it then makes is valid. The bytes are
// three parts between `@`: the items, a line each and indented within a block; the facts; and
// the facts of a subtask, which the region is within or, after a fourth `@`, outside. A
// `$` among the items is followed by the hidden names.
#include "grammar/solve/region.h"
#include "grammar/solve/solver.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { DEEPEST = 8, SMALL = 10000, LARGEST_CAP = 6, STEPS = 40 };

static Item *take_items(Arena *arena, Slice *rest, size_t indent, size_t *count) {
    Item *items = NULL;
    *count = 0;
    while (rest->size && strspn(rest->data, " ") >= indent) {
        Item item = {.line.text = arena_copy(arena, slice_cut(rest, '\n'))};
        if (indent < DEEPEST) {
            item.children = take_items(arena, rest, indent + 1, &item.child_count);
        }
        *ARENA_PUSH(arena, items, *count) = item;
    }
    return items;
}

static void check(const Region *region, const Input *input) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer text = {0};
    SCOPED_BUFFER Buffer again = {0};
    Error blemish;
    Error error;
    input_print(input, &text);
    Source source = {"test.in", buffer_slice(&text)};
    const Input *read = input_read(&arena, region->grammar, &source, &blemish, &error);
    if (!read || blemish.fault != FAULT_NONE || !input_meets(read, region->within) ||
        (region->outside_count && input_meets(read, region->outside[0]))) {
        abort();
    }
    input_print(read, &again);
    if (!slice_equal(source.text, buffer_slice(&again))) {
        abort();
    }
}

typedef struct {
    const Region *region;
    int steps;
} Walk;

static ShrinkReply take_some(void *context, const Input *candidate) {
    Walk *walk = context;
    check(walk->region, candidate);
    if (++walk->steps == STEPS) {
        return SHRINK_STOP;
    }
    return walk->steps % 5 ? SHRINK_REJECT : SHRINK_ACCEPT;
}

// Whether the region's inputs are quick to make when no size passes `cap` unless it must. A large
// input is no fault, and would only end the run with a timeout.
static bool is_small(Arena *arena, const Region *region, Wide cap) {
    Error error;
    const Rules *rules = region_rules(arena, region, NULL, &error);
    if (!rules) {
        return false;
    }
    Range ranges[SLOT_LIMIT];
    Solver solver = solver_new(rules, ranges);
    Wide volume = 1;
    FOR_EACH(size, rules->sizes) {
        ranges[size].high = range_nearest(ranges[size], cap);
        volume = set_has(rules->grammar->strings, size) ? MAX(volume, ranges[size].high) : volume;
    }
    for (int scope = 0; scope < rules->grammar->scope_count; scope++) {
        volume = wide_multiply(
            volume, MAX(solver_range(&solver, rules->grammar->scopes[scope].count).high, 1));
    }
    return volume <= SMALL;
}

static void exercise(Arena *arena, const Region *region, uint64_t seed) {
    Error error;
    if (!is_small(arena, region, LARGEST_CAP)) {
        return;
    }
    const Input *input = input_sample(arena, region, 1 + seed % LARGEST_CAP, seed, &error);
    if (!input || input_size(input) > SMALL) {
        return;
    }
    check(region, input);
    check(region, input_shrink(arena, region, input, take_some, &(Walk){region, 0}));
    size_t count = 0;
    const Recipe *recipes = plan_default(arena, region, &count);
    input = is_small(arena, region, INT64_MAX)
                ? input_generate(arena, region, &recipes[seed % count], seed, &error)
                : NULL;
    if (input) {
        check(region, input);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    SCOPED_ARENA Arena arena = {0};
    Slice rest = {(const char *)data, size};
    Slice names = slice_cut(&rest, '@');
    Slice layout = slice_of(arena_copy(&arena, slice_cut(&names, '$')));
    Phrase hidden = {.text = arena_copy(&arena, names)};
    Source facts = {"problem.yaml", slice_of(arena_copy(&arena, slice_cut(&rest, '@')))};
    Phrase further = {.text = arena_copy(&arena, slice_cut(&rest, '@'))};
    size_t count = 0;
    const Item *items = take_items(&arena, &layout, 0, &count);
    Error error;
    const Grammar *grammar =
        grammar_parse(&arena, items, count, (Hidden){&hidden, 1},
                      (Where){&(Phrase){facts.text.data, {&facts, 0}}, 1}, &error);
    const Facts *subtask =
        grammar ? facts_parse(&arena, grammar, NULL, (Where){&further, 1}, &error) : NULL;
    if (subtask) {
        Region region = {grammar, rest.size ? NULL : subtask, &subtask, rest.size > 0};
        exercise(&arena, &region, digest_of((Slice){(const char *)data, size}).low);
    }
    return 0;
}
