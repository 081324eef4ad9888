// Fills a variable whose values must differ when few are to spare: each row has a range of its own,
// as under `l < r`, or other facts refuse most values. Rows with the least choice go first, and a
// row whose value is taken gets the nearest free one.
#include "grammar/generate/row_filters.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 16 };

// A value that is taken. So are all from `ends[0]` to `ends[1]`.
typedef struct {
    int64_t value;
    int64_t ends[2];
    bool used;
} Run;

// A hash set of the values that are taken.
typedef struct {
    Arena *arena;
    Run *runs;
    size_t capacity; // a power of two
    size_t count;
} Taken;

// The values that one row may have.
typedef struct {
    size_t pass;
    int64_t low;
    int64_t high;
} Options;

typedef struct {
    Generator *generator;
    int variable;
    int scope;
    RowFilters filters;
    Random random;
    Arena arena; // emptied for each group
    Taken taken;
    size_t tries; // left in this group
} Matching;

static Run *find_run(const Taken *taken, int64_t value) {
    size_t slot = (size_t)random_mix((uint64_t)value) & (taken->capacity - 1);
    while (taken->runs[slot].used && taken->runs[slot].value != value) {
        slot = (slot + 1) & (taken->capacity - 1);
    }
    return &taken->runs[slot];
}

static Taken taken_new(Arena *arena, size_t capacity) {
    return (Taken){arena, ARENA_NEW(arena, Run, capacity), .capacity = capacity};
}

static void take(Taken *taken, Run run) {
    if (2 * taken->count >= taken->capacity) {
        Taken old = *taken;
        *taken = taken_new(old.arena, 2 * old.capacity);
        for (size_t i = 0; i < old.capacity; i++) {
            if (old.runs[i].used) {
                take(taken, old.runs[i]);
            }
        }
    }
    *find_run(taken, run.value) = run;
    taken->count++;
}

// The first free value from `start` on. The runs on the way are extended to it.
static Wide next_free(Taken *taken, int64_t start, bool upwards) {
    int step = upwards ? 1 : -1;
    Wide vacant = start;
    while (wide_is_narrow(vacant)) {
        const Run *run = find_run(taken, (int64_t)vacant);
        if (!run->used) {
            break;
        }
        vacant = (Wide)run->ends[upwards] + step;
    }
    for (Wide value = start; value != vacant;) {
        Run *run = find_run(taken, (int64_t)value);
        value = (Wide)run->ends[upwards] + step;
        run->ends[upwards] = (int64_t)(vacant - step);
    }
    return vacant;
}

// Gives a row the free value nearest above `start`, or else below it. A value that a fact refuses
// is not offered to other rows either.
static bool match_row(Matching *matching, Options row, int64_t start) {
    Generator *generator = matching->generator;
    generator->cursor.pass[matching->scope] = row.pass;
    if (generator->has_gaps && !generator_reload(generator, matching->scope)) {
        return false;
    }
    for (; matching->tries > 0; matching->tries--) {
        Wide found = next_free(&matching->taken, start, true);
        found = found <= row.high ? found : next_free(&matching->taken, start, false);
        if (found < row.low) {
            return false;
        }
        int64_t value = (int64_t)found;
        take(&matching->taken, (Run){value, {value, value}, true});
        generator->input->columns[matching->variable].values[row.pass] = value;
        if ((!generator->has_gaps ||
             solver_probe(&generator->solver, matching->variable, range_point(value), NULL)) &&
            !row_filters_offer(matching->filters, &generator->cursor)) {
            return true;
        }
    }
    return false;
}

static int compare_wide(Wide a, Wide b) {
    return (a > b) - (a < b);
}

static int by_width(const void *left, const void *right) {
    const Options *a = left;
    const Options *b = right;
    int order = compare_wide((Wide)a->high - a->low, (Wide)b->high - b->low);
    return order ? order : compare_wide(random_mix(a->pass), random_mix(b->pass));
}

static int by_high_end(const void *left, const void *right) {
    const Options *a = left;
    const Options *b = right;
    return a->high != b->high ? compare_wide(a->high, b->high) : by_width(left, right);
}

// Drawing in the variable's shape, narrowest range first, cannot fail if the ranges nest. Otherwise
// `lowest` cannot: the ranges that end first take their lowest free values.
static bool match_rows(Matching *matching, Options *rows, size_t count, bool lowest) {
    Generator *generator = matching->generator;
    Shape shape = lowest ? SHAPE_MIN : generator->design->styles[matching->variable].number;
    qsort(rows, count, sizeof *rows, lowest ? by_high_end : by_width);
    matching->taken = taken_new(&matching->arena, FIRST_CAPACITY);
    matching->tries = generator->size + count + SPARE_TRIES;
    row_filters_start_group(matching->filters, generator->scratch, count);
    for (size_t i = 0; i < count; i++) {
        Range range = {rows[i].low, rows[i].high};
        range = lowest ? range : generator_window(generator, matching->variable, range, count);
        int64_t start =
            numbers_draw(&matching->random, shape, (int64_t)range.low, (int64_t)range.high);
        if (!match_row(matching, rows[i], start)) {
            return false;
        }
    }
    return true;
}

static bool fill_group(Matching *matching, Group group) {
    Generator *generator = matching->generator;
    const Constraints *constraints = &generator->rules->constraints[matching->variable];
    size_t count = group.end - group.start;
    arena_reset(&matching->arena);
    Options *rows = arena_alloc_raw(&matching->arena, count, sizeof *rows);
    for (size_t pass = group.start; pass < group.end; pass++) {
        generator->cursor.pass[matching->scope] = pass;
        if (generator->local && !generator_reload(generator, matching->scope)) {
            return false;
        }
        Range range = generator->solver.ranges[matching->variable];
        rows[pass - group.start] = (Options){pass, wide_clamp(range.low), wide_clamp(range.high)};
    }
    if (!match_rows(matching, rows, count, false) && !match_rows(matching, rows, count, true)) {
        const Fact *order = constraints_order(constraints);
        generator->solver.blamed = order ? order : constraints_distinct(constraints);
        return false;
    }
    fill_sort(constraints_order(constraints),
              generator->input->columns[matching->variable].values + group.start, count);
    return true;
}

bool rules_may_crowd(const Rules *rules, int variable) {
    const Variable *declared = &rules->grammar->variables[variable];
    const Constraints *constraints = &rules->constraints[variable];
    if (declared->kind != VARIABLE_NUMBER || declared->guard.branches ||
        set_has(rules->sizes | rules->structured, variable) ||
        !constraints_forbid_repeats(constraints) || constraints_skip_values(constraints)) {
        return false;
    }
    for (size_t i = 0; i < constraints->facts.count; i++) {
        if (constraints->facts.items[i]->kind->filter) {
            return true;
        }
    }
    Set others = rules->grammar->scopes[declared->scope].variables & ~SET_OF(variable);
    for (size_t i = 0; i < rules->live.count; i++) {
        const Fact *fact = rules->live.items[i];
        if (fact->relation != NO_RELATION && set_has(fact->direct, variable) &&
            (fact->direct & others || fact->positions)) {
            return true;
        }
    }
    return false;
}

Set fill_distinct(Generator *generator, int variable) {
    Matching matching = {generator, variable, generator->grammar->variables[variable].scope,
                         row_filters_new(generator, SET_OF(variable)),
                         .random =
                             generator_stream(generator->design->seed, STREAM_NUMBERS + variable)};
    input_add_column(generator->arena, generator->input, variable);
    generator_focus(generator, SET_OF(variable), matching.scope);
    generator->solver.filling = 0; // rows are not filled in order
    bool filled = true;
    for (size_t index = 0; filled && index < input_group_count(generator->input, matching.scope);
         index++) {
        Group group;
        filled = generator_enter(generator, matching.scope, index, &group) &&
                 (group.start == group.end || fill_group(&matching, group));
    }
    arena_free(&matching.arena);
    return filled ? SET_OF(variable) : 0;
}
