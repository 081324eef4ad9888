#include "grammar/shrink/shrinker.h"
#include "grammar/validate/check.h"

#include <string.h>

// Steps that only ever give invalid inputs are given up after this many values, since the test,
// which could stop the search, never sees them.
enum { WASTE_LIMIT = 20000000 };

int64_t shrink_target(const Rules *rules, int variable) {
    return wide_clamp(range_nearest(rules->ranges[variable], 0));
}

InputEdit shrink_new_edit(Shrinker *shrinker) {
    arena_reset(&shrinker->work);
    return edit_new(&shrinker->work, shrinker->rules, shrinker->best);
}

bool shrink_allows(Shrinker *shrinker, size_t count, size_t size) {
    bool allowed = count / size <= shrinker->pieces;
    shrinker->skipped |= !allowed;
    return allowed && shrink_goes_on(shrinker);
}

bool shrink_goes_on(const Shrinker *shrinker) {
    bool rehearsed = shrinker->ahead.rehearsing && shrinker->ahead.tries_left == 0;
    return !shrinker->stopped && !rehearsed && shrinker->wasted < WASTE_LIMIT;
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

static void collect(Shrinker *shrinker, const Input *candidate, uint64_t hash) {
    LookAhead *ahead = &shrinker->ahead;
    for (size_t i = 0; i < ahead->count; i++) {
        if (ahead->hashes[i] == hash) {
            return;
        }
    }
    ahead->hashes[ahead->count++] = hash;
    shrinker->judge->add(shrinker->judge->context, candidate);
    if (ahead->count == ahead->wanted) {
        ahead->tries_left = 0;
    }
}

static bool was_screened_out(Shrinker *shrinker, uint64_t hash) {
    LookAhead *ahead = &shrinker->ahead;
    bool rejects = ahead->next < ahead->rejected && ahead->hashes[ahead->next] == hash;
    ahead->next = rejects ? ahead->next + 1 : ahead->count;
    return rejects;
}

bool shrink_offer(Shrinker *shrinker, InputEdit *edit) {
    LookAhead *ahead = &shrinker->ahead;
    if (shrinker->stopped || (ahead->rehearsing && ahead->tries_left == 0)) {
        return false;
    }
    ahead->tries_left -= ahead->rehearsing;
    arena_reset(&shrinker->trial);
    const Input *candidate = edit_build(edit, &shrinker->trial);
    shrinker->wasted += shrinker->best->size + 100;
    if (!candidate || !is_simpler(shrinker->rules, candidate, shrinker->best)) {
        return false;
    }
    uint64_t hash = hash_of(candidate);
    uint64_t *rejected = &shrinker->rejected[hash % SHRINK_MEMORY];
    if (*rejected == hash || region_broken_fact(shrinker->region, NULL, candidate)) {
        return false;
    }
    shrinker->wasted = 0;
    if (ahead->rehearsing) {
        collect(shrinker, candidate, hash);
        return false;
    }
    ShrinkReply reply = was_screened_out(shrinker, hash)
                            ? SHRINK_REJECT
                            : shrinker->judge->test(shrinker->judge->context, candidate);
    shrinker->rejections = reply == SHRINK_ACCEPT ? 0 : shrinker->rejections + 1;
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
