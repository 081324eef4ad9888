#include "grammar/shrink/shrinker.h"

#include <string.h>

// Steps that only ever give invalid inputs are given up after this many values, since the test,
// which could stop the search, never sees them.
enum { FIRST_PIECES = 8, FINER = 8, MOST_RELABELLED = 12, WASTE_LIMIT = 20000000 };

int64_t shrink_target(const Rules *rules, int variable) {
    return wide_clamp(range_nearest(rules->ranges[variable], 0));
}

Draft shrink_draft(Shrinker *shrinker) {
    arena_reset(&shrinker->work);
    return draft_new(&shrinker->work, shrinker->rules, shrinker->best);
}

bool shrink_allows(Shrinker *shrinker, size_t count, size_t size) {
    bool allowed = count / size <= shrinker->pieces;
    shrinker->skipped |= !allowed;
    return allowed && shrink_goes_on(shrinker);
}

bool shrink_goes_on(const Shrinker *shrinker) {
    return !shrinker->stopped && shrinker->wasted < WASTE_LIMIT;
}

// Fewer values, or else at the first difference a value nearer to its target.
static bool is_simpler(const Rules *rules, const Input *a, const Input *b) {
    for (int index = 0; a->size == b->size && index < rules->grammar->variable_count; index++) {
        int scope = rules->grammar->variables[index].scope;
        const Column *first = &a->columns[index];
        const Column *second = &b->columns[index];
        Wide target = shrink_target(rules, index);
        if (a->extents[scope].passes != b->extents[scope].passes) {
            return a->extents[scope].passes < b->extents[scope].passes;
        }
        for (size_t pass = 0; pass < a->extents[scope].passes; pass++) {
            Wide order =
                wide_abs(first->values[pass] - target) - wide_abs(second->values[pass] - target);
            if (!order && first->texts && first->values[pass]) {
                order =
                    memcmp(first->texts[pass], second->texts[pass], (size_t)first->values[pass]);
            }
            if (order) {
                return order < 0;
            }
        }
    }
    return a->size < b->size;
}

static uint64_t hash_of(const Input *input) {
    Digest digest = {0};
    for (int index = 0; index < input->grammar->variable_count; index++) {
        const Column *column = &input->columns[index];
        size_t passes = input->extents[input->grammar->variables[index].scope].passes;
        digest_add_bytes(&digest,
                         (Slice){(const char *)column->values, passes * sizeof *column->values});
        for (size_t pass = 0; column->texts && pass < passes; pass++) {
            digest_add_bytes(&digest, column_text(column, pass));
        }
    }
    return digest.low;
}

bool shrink_offer(Shrinker *shrinker, Draft *draft) {
    if (shrinker->stopped) {
        return false;
    }
    arena_reset(&shrinker->trial);
    const Input *candidate = draft_build(draft, &shrinker->trial);
    shrinker->wasted += shrinker->best->size + 100;
    if (!candidate || !is_simpler(shrinker->rules, candidate, shrinker->best)) {
        return false;
    }
    uint64_t hash = hash_of(candidate);
    uint64_t *rejected = &shrinker->rejected[hash % SHRINK_MEMORY];
    if (*rejected == hash || region_objection(shrinker->region, NULL, candidate)) {
        return false;
    }
    shrinker->wasted = 0;
    ShrinkReply reply = shrinker->test(shrinker->context, candidate);
    shrinker->stopped = reply == SHRINK_STOP;
    if (reply != SHRINK_ACCEPT) {
        *rejected = hash;
        return false;
    }
    Arena spare = shrinker->kept;
    shrinker->kept = shrinker->trial;
    shrinker->trial = spare;
    shrinker->best = candidate;
    shrinker->improved = true;
    return true;
}

// One value of a size.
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
        Draft draft = shrink_draft(shrinker);
        draft.cut = cut;
        draft.counts = count->family;
        draft.scope = shrinker->rules->grammar->variables[count->variable].scope;
        draft.pass = count->pass;
        if (draft_cut(&draft, (References)way) && shrink_offer(shrinker, &draft)) {
            return true;
        }
    }
    return false;
}

// Tries each stretch of a size, from the end. Pairs overlap, since many things only go in twos.
static void drop_stretches(Shrinker *shrinker, const Count *count, int64_t size, int64_t least) {
    int64_t step = size == 2 ? 1 : size;
    for (int64_t end = value_of(shrinker, count); end > 0 && shrink_goes_on(shrinker);
         end -= step) {
        int64_t start = MAX(end - size, 0);
        int64_t value = value_of(shrinker, count);
        if (end <= value && value - (end - start) >= least) {
            try_cut(shrinker, count, (Cut){start, end - start, {0}});
        }
    }
}

static void drop_things(Shrinker *shrinker, const Count *count) {
    int64_t least = wide_clamp(MAX(shrinker->rules->ranges[count->variable].low, 0));
    int64_t size = INT64_MAX;
    while (value_of(shrinker, count) > least) {
        int64_t value = value_of(shrinker, count);
        size = MIN(size, MIN(value - value / 2, value - least));
        if (!shrink_allows(shrinker, (size_t)value, (size_t)size)) {
            // What is just above its least size may lose all the rest at once.
            if (value - least < value / 2) {
                try_cut(shrinker, count, (Cut){least, value - least, {0}});
            }
            return;
        }
        drop_stretches(shrinker, count, size, least);
        if (size == 1) {
            return;
        }
        size -= size / 2;
    }
}

static void relabel(Shrinker *shrinker, const Count *count) {
    int64_t vertices = value_of(shrinker, count);
    for (int64_t a = 0; vertices <= MOST_RELABELLED && a < vertices; a++) {
        for (int64_t b = a + 1; b < vertices && shrink_goes_on(shrinker); b++) {
            try_cut(shrinker, count, (Cut){0, 0, {a, b}});
        }
    }
}

// Of sizes that are equal, the outermost stands for all.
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
    Count count = {variable, 0, draft_family(rules, variable), 0};
    count.references = draft_references(rules, count.family);
    shrinker->wasted = 0;
    if (!leads(rules->grammar, variable, count.family) ||
        !shrink_allows(shrinker, shrinker->best->extents[scope].passes, 1)) {
        return;
    }
    for (; count.pass < shrinker->best->extents[scope].passes && shrink_goes_on(shrinker);
         count.pass++) {
        if (!labels) {
            drop_things(shrinker, &count);
        } else if (count.references & rules->structured) {
            relabel(shrinker, &count);
        }
    }
}

// Cases go before what is in them, and queries before what they ask about.
static void shrink_sizes(Shrinker *shrinker, bool labels) {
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

static void shrink_values(Shrinker *shrinker) {
    const Rules *rules = shrinker->rules;
    for (int variable = 0; variable < rules->grammar->variable_count; variable++) {
        shrinker->wasted = 0;
        if (set_has(rules->grammar->strings, variable)) {
            shrink_letters(shrinker, variable);
        } else if (!set_has(rules->sizes, variable)) {
            shrink_numbers(shrinker, variable);
        }
    }
    shrink_sizes(shrinker, true);
}

static void search(Shrinker *shrinker) {
    while (!shrinker->stopped) {
        size_t size = shrinker->best->size;
        shrinker->improved = shrinker->skipped = false;
        shrink_sizes(shrinker, false);
        if (shrinker->best->size > size - size / 4 || !shrinker->improved) {
            shrink_values(shrinker);
        }
        if (!shrinker->improved && (!shrinker->skipped || shrinker->pieces > VALUE_LIMIT)) {
            return;
        }
        shrinker->pieces *= shrinker->improved ? 1 : FINER;
    }
}

const Input *input_shrink(Arena *arena, const Region *region, const Input *input, ShrinkTest *test,
                          void *context) {
    SCOPED_ARENA Arena lasting = {0};
    Error unused;
    const Rules *rules = region_rules(&lasting, region, NULL, &unused);
    if (!rules || region_objection(region, NULL, input)) {
        return input;
    }
    Shrinker *shrinker = ARENA_NEW(&lasting, Shrinker, 1);
    *shrinker = (Shrinker){region, rules, test, context, input, .pieces = FIRST_PIECES};
    search(shrinker);
    Draft draft = shrink_draft(shrinker);
    const Input *result = shrinker->best == input ? input : draft_build(&draft, arena);
    arena_free(&shrinker->kept);
    arena_free(&shrinker->trial);
    arena_free(&shrinker->work);
    return result;
}
