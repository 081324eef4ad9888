#include "grammar/plan/pack.h"

#include "grammar/model/columns.h"
#include "grammar/plan.h"
#include "grammar/recipe/apply.h"
#include "grammar/recipe/draw_recipe.h"
#include "grammar/solve/region.h"
#include "grammar/validate/check.h"

enum {
    CASES = 1, // their scope
    LEAST_CASES = 10,
    LARGEST_CAP = 6,
    DRAWS_PER_CAP = 400,
    MOST_FAILURES = 20,
    MOST_VALUES = 200000,
};

bool pack_suits(const Rules *rules) {
    const Grammar *grammar = rules->grammar;
    if (grammar->scope_count <= CASES) {
        return false;
    }
    const Scope *cases = &grammar->scopes[CASES];
    for (int scope = CASES; scope < grammar->scope_count; scope++) {
        if (!scope_encloses(grammar, CASES, scope)) {
            return false;
        }
    }
    return !cases->is_array && cases->count->kind == EXPR_VARIABLE &&
           grammar->scopes[ROOT].variables == SET_OF(cases->count->variable) &&
           !set_has(rules->structured | grammar->strings, cases->count->variable) &&
           rules->ranges[cases->count->variable].high >= LEAST_CASES;
}

// Different inputs with as few cases as are allowed, smallest first.
typedef struct {
    Arena *arena;
    const Region *region;
    const Rules *rules;
    Random random;
    const Input **parts;
    Digest *digests;
    size_t count;
    size_t cases;
    size_t values;
    size_t failures;
} Pack;

// Two draws in three take all values from the 2 to 4 nearest to zero. There are so few such cases
// that the smallest all come up.
static const Shapes *draw_shapes(Arena *arena, Pack *pack, size_t turn) {
    const Rules *rules = pack->rules;
    const Grammar *grammar = rules->grammar;
    Shapes *shapes = turn % 3 == 2 ? shapes_draw(arena, rules, NULL, random_next(&pack->random))
                                   : ARENA_NEW(arena, Shapes, 1);
    Formula *band = ARENA_NEW(arena, Formula, 1);
    *band = (Formula){.count = 1};
    band->segments[0] = (Segment){.shape = SHAPE_UNIFORM,
                                  .placement = PLACEMENT_ZERO,
                                  .width = random_between(&pack->random, 2, 4)};
    Set values = grammar_variables(grammar) & (~rules->sizes | grammar->strings) &
                 ~rules->structured & ~grammar->tags;
    FOR_EACH(variable, turn % 3 == 2 ? 0 : values) {
        if (!grammar->variables[variable].is_big) {
            shapes_assign(shapes, variable, false, band);
        }
    }
    int count = grammar->scopes[CASES].count->variable;
    Formula *few = ARENA_NEW(arena, Formula, 1);
    *few = (Formula){.segments = {{.shape = SHAPE_MIN}}, .count = 1};
    if (rules->ranges[count].low == 0) {
        few->segments[0] = (Segment){.source = SOURCE_VALUES, .given = {1}, .given_count = 1};
    }
    shapes_assign(shapes, count, false, few);
    return shapes;
}

static void draw_part(Pack *pack, size_t cap, size_t turn) {
    SCOPED_ARENA Arena scratch = {0};
    SCOPED_BUFFER Buffer text = {0};
    Recipe recipe = {.shapes = draw_shapes(&scratch, pack, turn),
                     .size = turn % 2 ? SIZE_RANDOM : SIZE_LARGEST,
                     .size_cap = cap};
    // Earlier subtasks are kept out of the whole input, and not out of each case.
    Region region = {.grammar = pack->region->grammar, .within = pack->region->within};
    Error unused;
    const Input *part =
        input_generate(pack->arena, &region, &recipe, random_next(&pack->random), &unused);
    if (!part) {
        pack->failures++;
        return;
    }
    input_print(part, &text);
    pack->values += input_size(part);
    Digest digest = digest_of(buffer_slice(&text));
    for (size_t i = 0; i < pack->count; i++) {
        if (digest_equal(pack->digests[i], digest)) {
            return;
        }
    }
    pack->digests[pack->count] = digest;
    pack->parts[pack->count++] = part;
    pack->cases += part->extents[CASES].passes;
}

// Each cap on sizes gets an even share of the cases that the smaller ones have left.
static void draw_parts(Pack *pack) {
    Wide allowed = pack->rules->ranges[pack->rules->grammar->scopes[CASES].count->variable].high;
    size_t most = (size_t)MIN(allowed, VALUE_LIMIT);
    for (size_t cap = 1; cap <= LARGEST_CAP && pack->cases < most; cap++) {
        size_t goal = pack->cases + (most - pack->cases) / (LARGEST_CAP - cap + 1);
        for (size_t turn = 0; turn < DRAWS_PER_CAP && pack->cases < goal &&
                              pack->failures < MOST_FAILURES && pack->values < MOST_VALUES;
             turn++) {
            draw_part(pack, cap, turn);
        }
    }
}

static Extent join_extents(Arena *arena, const Input *const *parts, size_t count, int scope) {
    size_t groups = 0;
    for (size_t i = 0; i < count; i++) {
        groups += input_group_count(parts[i], scope);
    }
    Extent extent = {0, ARENA_NEW(arena, size_t, groups + 1)};
    size_t *next = extent.starts;
    for (size_t i = 0; i < count; i++) {
        for (size_t group = 0; group < input_group_count(parts[i], scope); group++) {
            *next++ = extent.passes + parts[i]->extents[scope].starts[group];
        }
        extent.passes += parts[i]->extents[scope].passes;
    }
    *next = extent.passes;
    if (scope == CASES) {
        extent.starts[1] = extent.passes; // they are now one group
    }
    return extent;
}

static void join_columns(Arena *arena, Input *input, const Input *const *parts, size_t count,
                         int variable) {
    Column *column = input_add_column(arena, input, variable);
    int scope = input->grammar->variables[variable].scope;
    if (scope == ROOT) {
        column->values[0] = (int64_t)input->extents[CASES].passes;
        return;
    }
    size_t at = 0;
    for (size_t i = 0; i < count; i++) {
        const Column *source = &parts[i]->columns[variable];
        for (size_t pass = 0; pass < parts[i]->extents[scope].passes; pass++, at++) {
            column->values[at] = source->values[pass];
            if (column->texts) {
                column->texts[at] = source->texts[pass];
            }
        }
    }
}

bool region_packs(const Region *region) {
    SCOPED_ARENA Arena scratch = {0};
    Error unused;
    const Rules *rules = region_rules(&scratch, region, NULL, &unused);
    return rules && pack_suits(rules);
}

// The result is read from its own text, which checks it and leaves it sharing nothing with the
// parts.
const Input *input_join(Arena *arena, const Region *region, const Input *const *parts,
                        size_t count) {
    const Grammar *grammar = region->grammar;
    SCOPED_ARENA Arena scratch = {0};
    SCOPED_BUFFER Buffer text = {0};
    Input *joined = input_new(&scratch, grammar);
    for (int scope = CASES; scope < grammar->scope_count; scope++) {
        joined->extents[scope] = join_extents(&scratch, parts, count, scope);
    }
    for (int variable = 0; variable < grammar->variable_count; variable++) {
        join_columns(&scratch, joined, parts, count, variable);
    }
    input_finish(joined);
    input_print(joined, &text);
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){"packed cases", {arena_copy(arena, buffer_slice(&text)), text.size}};
    Error unused;
    const Input *input = input_read(arena, grammar, source, NULL, &unused);
    return input && !region_broken_fact(region, NULL, input) ? input : NULL;
}

const Input *input_pack(Arena *arena, const Region *region, uint64_t seed) {
    SCOPED_ARENA Arena scratch = {0};
    Error unused;
    Pack pack = {.arena = &scratch,
                 .region = region,
                 .rules = region_rules(&scratch, region, NULL, &unused),
                 .random = random_new(seed, 0),
                 .parts = ARENA_NEW(&scratch, const Input *, LARGEST_CAP *DRAWS_PER_CAP),
                 .digests = ARENA_NEW(&scratch, Digest, LARGEST_CAP * DRAWS_PER_CAP)};
    if (!pack.rules || !pack_suits(pack.rules)) {
        return NULL;
    }
    draw_parts(&pack);
    const Input *input = NULL;
    for (size_t count = pack.count; count && !input; count = count * 3 / 4) {
        input = input_join(arena, region, pack.parts, count);
    }
    return input;
}
