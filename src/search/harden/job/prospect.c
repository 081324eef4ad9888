#include "search/harden/job/prospect.h"

#include "generators/random.h"

#include <string.h>

enum {
    EXACT_ANSWERS = 64,  // a number below this is a class of its own
    WORD_CLASSES = 251,  // that other words are hashed into
    READ_WORDS = 64,     // of an answer
    PAIRED_MEASURES = 8, // whose extremes are also taken two at a time
    PAIRED_WORDS = 8,    // the same, of the words that an input holds
    LONGEST_NUMBER = 18, // digits that fit a word
};

typedef enum { AT_LOW, ABOVE_LOW, BELOW_HIGH, AT_HIGH, INSIDE } Position;

Signal feature_signal(uint32_t feature) {
    if (feature < FIRST_ANSWER_FEATURE) {
        return SIGNAL_EDGE;
    }
    if (feature < FIRST_TRAIT_FEATURE) {
        return SIGNAL_ANSWER;
    }
    return feature < FIRST_RIVAL_FEATURE ? SIGNAL_TRAIT : SIGNAL_RIVAL;
}

uint32_t feature_of_rival(size_t rival) {
    return FIRST_RIVAL_FEATURE + (uint32_t)rival;
}

void prospect_add_feature(Arena *arena, Prospect *prospect, uint32_t feature) {
    if (prospect->feature_count == prospect->feature_room) {
        prospect->feature_room = 2 * prospect->feature_count + 64;
        uint32_t *features = arena_alloc_raw(arena, prospect->feature_room, sizeof *features);
        if (prospect->feature_count) {
            memcpy(features, prospect->features, prospect->feature_count * sizeof *features);
        }
        prospect->features = features;
    }
    prospect->features[prospect->feature_count++] = feature;
}

bool prospect_has(const Prospect *prospect, uint32_t feature) {
    for (size_t i = prospect->feature_count; i-- > 0;) {
        if (prospect->features[i] == feature) {
            return true;
        }
    }
    return false;
}

// The feature from `first` to before `end` that stands for a value of some aspect.
static uint32_t hashed(uint32_t first, uint32_t end, uint64_t aspect, uint64_t value) {
    return first + (uint32_t)(random_mix(random_mix(aspect + 1) + value) % (end - first));
}

static uint64_t bit_length(uint64_t value) {
    return value ? 64 - (uint64_t)__builtin_clzll(value) : 0;
}

// Small numbers are classes of their own, and large ones go by their sign and length. A fraction
// goes by its whole part, and by whether it has any other.
static uint64_t word_class(Slice word) {
    bool negative = word.data[0] == '-';
    uint64_t value = 0;
    size_t at = negative;
    for (; at < word.size && char_is_digit(word.data[at]); at++) {
        value = at < LONGEST_NUMBER + (size_t)negative
                    ? 10 * value + (uint64_t)(word.data[at] - '0')
                    : UINT64_MAX >> (at == LONGEST_NUMBER);
    }
    bool has_digits = at > (size_t)negative;
    bool fraction = false;
    if (at < word.size && word.data[at] == '.') {
        for (at++; at < word.size && char_is_digit(word.data[at]); at++) {
            fraction |= word.data[at] != '0';
        }
    }
    if (!has_digits || at < word.size) {
        return digest_of(word).low % WORD_CLASSES * 8;
    }
    uint64_t size = value < EXACT_ANSWERS ? value : EXACT_ANSWERS + bit_length(value);
    return size * 8 + (uint64_t)negative * 4 + (uint64_t)fraction * 2 + 1;
}

static Slice next_word(Slice *rest) {
    size_t start = 0;
    while (start < rest->size && char_is_space(rest->data[start])) {
        start++;
    }
    size_t end = start;
    while (end < rest->size && !char_is_space(rest->data[end])) {
        end++;
    }
    Slice word = slice_part(*rest, start, end);
    *rest = slice_part(*rest, end, rest->size);
    return word;
}

static void add_answer_class(Arena *arena, Prospect *prospect, uint64_t aspect, uint64_t value) {
    uint32_t feature = hashed(FIRST_ANSWER_FEATURE, FIRST_TRAIT_FEATURE, aspect, value);
    if (!prospect_has(prospect, feature)) {
        prospect_add_feature(arena, prospect, feature);
    }
}

void prospect_set_answer(Arena *arena, Prospect *prospect, Slice answer) {
    enum { FIRST_WORD, LATER_WORD, LENGTH, FIRST_WORD_AT_SIZE };
    prospect->answer = (Slice){arena_copy(arena, answer), answer.size};
    prospect->answer_hash = digest_of(slice_trim(answer)).low;
    size_t count = 0;
    for (Slice rest = answer; count < READ_WORDS; count++) {
        Slice word = next_word(&rest);
        if (word.size == 0) {
            break;
        }
        uint64_t class = word_class(word);
        add_answer_class(arena, prospect, count ? LATER_WORD : FIRST_WORD, class);
        if (count == 0) {
            add_answer_class(arena, prospect, FIRST_WORD_AT_SIZE + bit_length(prospect->bytes) / 4,
                             class);
        }
    }
    add_answer_class(arena, prospect, LENGTH, bit_length(count));
}

static Position position_in(Span allowed, int64_t value) {
    if (value <= allowed.low || value >= allowed.high) {
        return value <= allowed.low ? AT_LOW : AT_HIGH;
    }
    if (value - 1 == allowed.low) {
        return ABOVE_LOW;
    }
    return value + 1 == allowed.high ? BELOW_HIGH : INSIDE;
}

// Its position, or for one inside its sign and rough length.
static uint64_t value_class(Span allowed, int64_t value) {
    Position position = position_in(allowed, value);
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    return position == INSIDE ? INSIDE + (bit_length(magnitude) + 2) / 3 * 2 + (value < 0)
                              : position;
}

static void add_trait(Arena *arena, Prospect *prospect, uint64_t aspect, uint64_t value) {
    aspect = aspect * SUBTASK_LIMIT + prospect->origin.subtask; // each has its own bounds
    prospect_add_feature(arena, prospect,
                         hashed(FIRST_TRAIT_FEATURE, FIRST_RIVAL_FEATURE, aspect, value));
}

void prospect_add_traits(Arena *arena, Prospect *prospect, const BoundsCoverage *bounds,
                         const Span *seen) {
    enum { LOWEST, HIGHEST, ALL_EQUAL, PAIR, ASPECTS };
    size_t count = 0;
    const Measure *measures = coverage_measures(bounds, &count);
    for (size_t i = 0; i < count; i++) {
        if (seen[i].low > seen[i].high) {
            continue;
        }
        Span allowed = measures[i].allowed;
        add_trait(arena, prospect, i * ASPECTS + LOWEST, value_class(allowed, seen[i].low));
        add_trait(arena, prospect, i * ASPECTS + HIGHEST, value_class(allowed, seen[i].high));
        add_trait(arena, prospect, i * ASPECTS + ALL_EQUAL,
                  bit_length(prospect->bytes) / 4 * 2 + (seen[i].low == seen[i].high));
        Position own = position_in(allowed, seen[i].high);
        for (size_t j = 0; j < MIN(i, PAIRED_MEASURES) && (own == AT_LOW || own == AT_HIGH); j++) {
            Position other = position_in(measures[j].allowed, seen[j].high);
            if (other == AT_LOW || other == AT_HIGH) {
                add_trait(arena, prospect, i * ASPECTS + PAIR, (j * INSIDE + own) * INSIDE + other);
            }
        }
    }
}

void prospect_add_words(Arena *arena, Prospect *prospect, const Input *input,
                        const Literals *literals) {
    uint64_t keys[PAIRED_WORDS];
    size_t count = input_held_words(input, literals, keys, COUNT_OF(keys));
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j <= i; j++) {
            add_trait(arena, prospect, keys[i], keys[j]);
        }
    }
}

bool prospect_is_remade(const Prospect *prospect) {
    const Origin *origin = &prospect->origin;
    return prospect->bytes > SMALL_TEST_BYTES &&
           (origin->by_recipe || origin->lane == LANE_GENERATED);
}

Prospect prospect_copy(Arena *arena, const Prospect *prospect) {
    Prospect copy = *prospect;
    copy.answer = (Slice){0};
    copy.text = (Slice){0};
    if (prospect->text.data && !prospect_is_remade(prospect)) {
        copy.text = (Slice){arena_copy(arena, prospect->text), prospect->text.size};
    }
    copy.feature_room = copy.feature_count;
    copy.features = ARENA_NEW(arena, uint32_t, copy.feature_count);
    for (size_t i = 0; i < copy.feature_count; i++) {
        copy.features[i] = prospect->features[i];
    }
    return copy;
}
