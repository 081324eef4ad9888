#include "grammar/shrink/shrinker.h"

enum { MOST_RELABELLED = 12 };

// A size in one pass, such as the n of the third case.
typedef struct {
    int variable;
    size_t pass;
    Set family;
    Set references;
} Count;

static int64_t value_of(const Shrinker *shrinker, const Count *count) {
    int scope = shrinker->rules->grammar->variables[count->variable].scope;
    return count->pass < shrinker->best->extents[scope].passes
               ? MAX(shrinker->best->columns[count->variable].values[count->pass], 0)
               : 0;
}

static bool try_cut(Shrinker *shrinker, const Count *count, Cut cut) {
    int ways = count->references && cut.size ? REFERENCES_COUNT : 1;
    for (int way = 0; way < ways; way++) {
        InputEdit edit = shrink_new_edit(shrinker);
        edit.cut = cut;
        edit.counts = count->family;
        edit.scope = shrinker->rules->grammar->variables[count->variable].scope;
        edit.pass = count->pass;
        if (edit_cut(&edit, (References)way) && shrink_offer(shrinker, &edit)) {
            return true;
        }
    }
    return false;
}

// The runs of `size` things, which end `step` apart, from `first_end` down.
typedef struct {
    Shrinker *shrinker;
    const Count *count;
    int64_t size;
    int64_t step;
    int64_t first_end;
    int64_t least;
} Runs;

static void drop_run(void *context, size_t index) {
    const Runs *runs = context;
    const Count *count = runs->count;
    int64_t end = runs->first_end - (int64_t)index * runs->step;
    int64_t start = MAX(end - runs->size, 0);
    int64_t value = value_of(runs->shrinker, count);
    // A size that skips values, such as a prime, drops more, down to the next allowed one.
    Wide left = 0;
    Range smaller = {runs->least, value - (end - start)};
    const Constraints *constraints = &runs->shrinker->rules->constraints[count->variable];
    if (end <= value && constraints_first_value(constraints, smaller, DESCENDING, &left)) {
        int64_t dropped = value - (int64_t)left;
        try_cut(runs->shrinker, count, (Cut){MAX(end - dropped, 0), dropped, {0}});
    }
}

// Tries to drop each run of `size` things, from the end. Runs of two overlap, since things such as
// brackets can only go in pairs.
static void drop_runs(Shrinker *shrinker, const Count *count, int64_t size, int64_t least) {
    Runs runs = {shrinker, count, size, size <= 2 ? 1 : size, value_of(shrinker, count), least};
    shrink_each(shrinker, (size_t)((runs.first_end - 1) / runs.step + 1), drop_run, &runs);
}

// Tries to drop half of what a size counts, then quarters, and so on down to single things.
static void drop_in_halves(Shrinker *shrinker, const Count *count) {
    int64_t least = wide_clamp(MAX(shrinker->rules->ranges[count->variable].low, 0));
    int64_t size = INT64_MAX;
    while (value_of(shrinker, count) > least) {
        int64_t value = value_of(shrinker, count);
        size = MIN(size, MIN(value - value / 2, value - least));
        if (!shrink_allows(shrinker, (size_t)value, (size_t)size)) {
            // A size that is close to its least may still go there in one step.
            if (value - least < value / 2) {
                try_cut(shrinker, count, (Cut){least, value - least, {0}});
            }
            return;
        }
        drop_runs(shrinker, count, size, least);
        if (size == 1) {
            return;
        }
        size -= size / 2;
    }
}

typedef struct {
    Shrinker *shrinker;
    const Count *count;
    int64_t vertices;
} Relabelling;

static void swap_labels(void *context, size_t pair) {
    const Relabelling *relabelling = context;
    int64_t a = (int64_t)pair / relabelling->vertices;
    int64_t b = (int64_t)pair % relabelling->vertices;
    if (a < b) {
        try_cut(relabelling->shrinker, relabelling->count, (Cut){0, 0, {a, b}});
    }
}

static void relabel(Shrinker *shrinker, const Count *count) {
    int64_t vertices = value_of(shrinker, count);
    if (vertices <= MOST_RELABELLED) {
        shrink_each(shrinker, (size_t)(vertices * vertices), swap_labels,
                    &(Relabelling){shrinker, count, vertices});
    }
}

// Whether this is the outermost of a family of equal sizes. Only that one is shrunk, and the others
// follow.
static bool leads(const Grammar *grammar, int variable, Set family) {
    FOR_EACH(other, family) {
        int gap = grammar->scopes[grammar->variables[other].scope].depth -
                  grammar->scopes[grammar->variables[variable].scope].depth;
        if (gap < 0 || (gap == 0 && other < variable)) {
            return false;
        }
    }
    return true;
}

static void shrink_size(Shrinker *shrinker, int variable, bool labels) {
    const Rules *rules = shrinker->rules;
    int scope = rules->grammar->variables[variable].scope;
    Count count = {variable, 0, edit_equal_sizes(rules, variable), 0};
    count.references = edit_references(rules, count.family);
    shrinker->wasted = 0;
    if (!leads(rules->grammar, variable, count.family) ||
        !shrink_allows(shrinker, shrinker->best->extents[scope].passes, 1)) {
        return;
    }
    for (; count.pass < shrinker->best->extents[scope].passes && shrink_goes_on(shrinker);
         count.pass++) {
        if (!labels) {
            drop_in_halves(shrinker, &count);
        } else if (count.references & rules->structured) {
            relabel(shrinker, &count);
        }
    }
}

// Cases go before what is in them, and queries before what they ask about.
void shrink_sizes(Shrinker *shrinker, bool labels) {
    const Rules *rules = shrinker->rules;
    const Grammar *grammar = rules->grammar;
    for (int depth = 0; depth <= DEPTH_LIMIT; depth++) {
        for (int variable = grammar->variable_count - 1; variable >= 0; variable--) {
            if (set_has(rules->sizes & ~rules->structured, variable) &&
                grammar->scopes[grammar->variables[variable].scope].depth == depth) {
                shrink_size(shrinker, variable, labels);
            }
        }
    }
}
