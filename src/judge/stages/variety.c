#include "judge/stages/variety.h"

#include <ctype.h>

enum {
    LONGEST_WORD = 12,
    // A trait's worth starts at this, over the number of contenders that have it, and falls to a
    // third with each pick that has it. Whole numbers rank alike on every machine.
    FULL_WORTH = 1 << 30,
    DECAY = 3,
};

static uint64_t bit_length(size_t number) {
    return number ? 64 - (uint64_t)__builtin_clzll(number) : 0;
}

// A short word, 0, 1 and -1 are each a kind of their own. Other numbers go by their sign and the
// length of their whole part, and other words by their length.
static uint64_t kind_of(Slice token) {
    bool is_negative = token.data[0] == '-';
    size_t end = is_negative;
    while (end < token.size && isdigit((unsigned char)token.data[end])) {
        end++;
    }
    size_t digits = end - is_negative;
    bool is_unit = digits == 1 && end == token.size && token.data[end - 1] <= '1';
    if (is_unit || (digits == 0 && token.size <= LONGEST_WORD)) {
        return digest_of(token).low;
    }
    Digest kind = {0};
    digest_add_number(&kind, is_negative);
    digest_add_number(&kind, (int64_t)bit_length(digits));
    digest_add_number(&kind, digits ? 0 : (int64_t)bit_length(token.size));
    return kind.low;
}

static Slice next_token(Slice *rest) {
    size_t start = 0;
    while (start < rest->size && isspace((unsigned char)rest->data[start])) {
        start++;
    }
    size_t end = start;
    while (end < rest->size && !isspace((unsigned char)rest->data[end])) {
        end++;
    }
    Slice token = slice_part(*rest, start, end);
    *rest = slice_part(*rest, end, rest->size);
    return token;
}

void variety_describe(Slice answer, Contender *contender) {
    Digest tokens = {0};
    uint64_t first = 0;
    uint64_t kinds = 0; // a bit for each, by its hash
    size_t count = 0;
    for (Slice token = next_token(&answer); token.size; token = next_token(&answer)) {
        uint64_t kind = kind_of(token);
        first = count++ ? first : kind;
        kinds |= (uint64_t)1 << kind % 64;
        digest_add_bytes(&tokens, token);
    }
    contender->traits[TRAIT_TOKENS] = tokens.low;
    contender->traits[TRAIT_FIRST] = first;
    contender->traits[TRAIT_KINDS] = kinds + bit_length(count);
}

typedef int64_t Worths[TRAIT_COUNT]; // of one contender's traits

static void find_worths(const Contender *contenders, size_t count, Worths *worths) {
    for (size_t i = 0; i < count; i++) {
        for (Trait trait = 0; trait < TRAIT_COUNT && contenders[i].is_usable; trait++) {
            int64_t alike = 1;
            for (size_t k = 0; k < count; k++) {
                alike += k != i && contenders[k].is_usable &&
                         contenders[k].traits[trait] == contenders[i].traits[trait];
            }
            worths[i][trait] = FULL_WORTH / alike;
        }
    }
}

// The first of the worthiest that are still open, or SIZE_MAX.
static size_t find_best(const Pool *pool, const Contender *contenders, Worths *worths,
                        const bool *closed) {
    size_t best = SIZE_MAX;
    int64_t best_worth = -1;
    for (size_t i = pool->first; i < pool->first + pool->count; i++) {
        int64_t worth = contenders[i].is_needed ? (int64_t)FULL_WORTH * TRAIT_COUNT : 0;
        for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
            worth += worths[i][trait];
        }
        if (contenders[i].is_usable && !closed[i] && worth > best_worth) {
            best = i;
            best_worth = worth;
        }
    }
    return best;
}

static void discount(const Contender *contenders, size_t count, size_t pick, Worths *worths,
                     bool *closed) {
    for (size_t i = 0; i < count; i++) {
        closed[i] |= digest_equal(contenders[i].input, contenders[pick].input);
        for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
            bool is_alike = contenders[i].traits[trait] == contenders[pick].traits[trait];
            worths[i][trait] /= is_alike ? DECAY : 1;
        }
    }
}

void variety_pick(const Plan *plan, const Contender *contenders, bool *picked) {
    SCOPED_ARENA Arena scratch = {0};
    Worths *worths = ARENA_NEW(&scratch, Worths, plan->count);
    bool *closed = ARENA_NEW(&scratch, bool, plan->count);
    find_worths(contenders, plan->count, worths);
    // The pools take turns, so that each of them gets some of the rare answers.
    bool has_picked = true;
    for (size_t round = 0; has_picked; round++) {
        has_picked = false;
        for (const Pool *pool = plan->pools; pool < plan->pools + plan->pool_count; pool++) {
            size_t best =
                round < pool->wanted ? find_best(pool, contenders, worths, closed) : SIZE_MAX;
            if (best != SIZE_MAX) {
                picked[best] = true;
                has_picked = true;
                discount(contenders, plan->count, best, worths, closed);
            }
        }
    }
}
