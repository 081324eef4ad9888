#include "generators/formula/formula.h"

#include "base/arena.h"
#include "generators/numbers.h"
#include "generators/strings.h"

#include <string.h>

enum { PERCENT = 100, CHARACTERS = 256 };

typedef __int128 Wide;

bool formula_is_band(const Formula *formula) {
    const Segment *first = formula->segments;
    return formula->count == 1 && first->source == SOURCE_SHAPE && !first->map_count &&
           first->placement != PLACEMENT_SPREAD && !first->step && !first->plus && !first->noise &&
           !first->letters.size && !formula->unshuffled;
}

bool formula_is_name(const Formula *formula) {
    return formula_is_band(formula) && formula->segments[0].placement == PLACEMENT_NONE &&
           !formula->segments[0].width;
}

// A segment's maps for a known number of rows.
typedef struct {
    IndexMap maps[MAP_LIMIT];
    size_t counts[MAP_LIMIT]; // of the indices that each map takes
    size_t map_count;
    size_t source_count; // of the indices that the last one gives
} Mapping;

static Mapping mapping_new(const Segment *segment, size_t count) {
    Mapping mapping = {.map_count = segment->map_count};
    for (size_t i = 0; i < segment->map_count; i++) {
        IndexMap map = segment->maps[i];
        map.by = map.by ? map.by : count_root(count);
        mapping.maps[i] = map;
        mapping.counts[i] = count;
        if (map.kind == MAP_FOLD) {
            count = (count + 1) / 2;
        } else if (map.kind == MAP_DIVIDE) {
            count = (count - 1) / map.by + 1;
        } else if (map.kind == MAP_MODULO) {
            count = MIN(count, map.by);
        }
    }
    mapping.source_count = count;
    return mapping;
}

static size_t mapping_apply(const Mapping *mapping, size_t index) {
    for (size_t i = 0; i < mapping->map_count; i++) {
        size_t last = mapping->counts[i] - 1;
        switch (mapping->maps[i].kind) {
        case MAP_REVERSE:
            index = last - index;
            break;
        case MAP_FOLD:
            index = MIN(index, last - index);
            break;
        case MAP_ZIGZAG:
            index = index % 2 ? last - index / 2 : index / 2;
            break;
        case MAP_DIVIDE:
            index /= mapping->maps[i].by;
            break;
        case MAP_MODULO:
            index %= mapping->maps[i].by;
            break;
        }
    }
    return index;
}

// The least of values that reach `span` above it, which the bounds have room for.
static Wide band_start(const Segment *segment, Numbers bounds, Wide span) {
    Wide start = bounds.low;
    if (segment->placement == PLACEMENT_HIGH) {
        start = bounds.high;
    } else if (segment->placement == PLACEMENT_MIDDLE) {
        start = ((Wide)bounds.low + bounds.high - span) / 2;
    } else if (segment->placement == PLACEMENT_ZERO) {
        start = -span / 2;
    } else if (segment->placement == PLACEMENT_AROUND) {
        start = segment->centre - span / 2;
    }
    return MAX(MIN(start, bounds.high - span), bounds.low);
}

Numbers segment_band(const Segment *segment, Numbers bounds) {
    Wide room = numbers_width(bounds.low, bounds.high);
    Wide span = segment->width ? MIN(segment->width - 1, room) : room;
    Wide start = band_start(segment, bounds, span);
    return (Numbers){bounds.values, bounds.count, (int64_t)start, (int64_t)(start + span)};
}

// The source gives levels from 0 up, which are then laid into the range a step apart.
static void fill_levels(Random *random, const Segment *segment, Numbers numbers) {
    bool is_index = segment->source == SOURCE_INDEX;
    bool spreads = segment->placement == PLACEMENT_SPREAD;
    if (!is_index && !spreads && !segment->step) {
        numbers_fill(random, segment->shape, segment_band(segment, numbers));
        return;
    }
    Wide room = numbers_width(numbers.low, numbers.high);
    Wide step = MAX(segment->step, 1);
    Wide last = (Wide)numbers.count - 1;
    Wide top = MIN(room / step, is_index ? last : INT64_MAX);
    top = segment->width ? MIN(top, segment->width - 1) : top;
    step = spreads && top ? room / top / step * step : step;
    Wide start = band_start(segment, numbers, top * step);
    if (!is_index) {
        numbers_fill(random, segment->shape,
                     (Numbers){numbers.values, numbers.count, 0, (int64_t)top});
    }
    for (size_t i = 0; i < numbers.count; i++) {
        Wide level = is_index ? (Wide)i : numbers.values[i];
        // An index with too few levels starts again if it has a step to keep, or else slows down.
        if (is_index && top < last) {
            level = segment->step ? level % (top + 1) : level * (top + 1) / (last + 1);
        }
        numbers.values[i] = (int64_t)(start + level * step);
    }
}

static void fill_source(Random *random, const Segment *segment, Numbers original, Numbers numbers) {
    if (segment->source == SOURCE_SHAPE || segment->source == SOURCE_INDEX) {
        fill_levels(random, segment, numbers);
        return;
    }
    const int64_t *pool = segment->source == SOURCE_COPY ? original.values : segment->given;
    size_t size = segment->source == SOURCE_COPY ? original.count : segment->given_count;
    if (size == 0) {
        array_uniform(random, numbers);
        return;
    }
    for (size_t i = 0; i < numbers.count; i++) {
        numbers.values[i] =
            pool[segment->source == SOURCE_PICK ? random_below(random, size) : i % size];
    }
}

static bool is_noise(Random *random, const Segment *segment) {
    return segment->noise && (int64_t)random_below(random, PERCENT) < segment->noise;
}

// Which segment a row belongs to.
static size_t segment_of(const Formula *formula, const uint8_t *families, size_t row,
                         size_t count) {
    if (formula->count == 1) {
        return 0;
    }
    if (formula->join == JOIN_ACROSS && families) {
        return MIN(families[row], formula->count - 1);
    }
    return formula->join == JOIN_ALTERNATING ? row % formula->count : row * formula->count / count;
}

static size_t count_rows(const Formula *formula, const uint8_t *families, size_t segment,
                         size_t count) {
    size_t rows = 0;
    for (size_t row = 0; row < count; row++) {
        rows += segment_of(formula, families, row, count) == segment;
    }
    return rows;
}

// Short columns are the common case in a search, and their sources need no allocation.
enum { SHORT_SOURCE = 128 };

void formula_fill_numbers(Random *random, const Formula *formula, const Surroundings *surroundings,
                          Numbers numbers) {
    SCOPED_ARENA Arena scratch = {0};
    int64_t room[SHORT_SOURCE];
    Numbers source = numbers;
    source.values = numbers.count <= SHORT_SOURCE
                        ? room
                        : arena_alloc_raw(&scratch, numbers.count, sizeof(int64_t));
    for (size_t s = 0; s < formula->count; s++) {
        const Segment *segment = &formula->segments[s];
        size_t rows = count_rows(formula, surroundings->families, s, numbers.count);
        if (rows == 0) {
            continue;
        }
        Mapping mapping = mapping_new(segment, rows);
        source.count = mapping.source_count;
        fill_source(random, segment, surroundings->numbers[s], source);
        for (size_t row = 0, index = 0; index < rows; row++) {
            if (segment_of(formula, surroundings->families, row, numbers.count) != s) {
                continue;
            }
            Wide value = (Wide)source.values[mapping_apply(&mapping, index++)] + segment->plus;
            int64_t kept = (int64_t)MAX(MIN(value, numbers.high), numbers.low);
            numbers.values[row] = is_noise(random, segment)
                                      ? number_other(random, numbers.low, numbers.high, kept)
                                      : kept;
        }
    }
}

// The part of the alphabet that a segment keeps to. It is written to `room`.
static Slice segment_alphabet(const Segment *segment, Slice alphabet, char *room) {
    size_t size = 0;
    for (size_t i = 0; segment->letters.size && i < alphabet.size; i++) {
        if (memchr(segment->letters.data, alphabet.data[i], segment->letters.size)) {
            room[size++] = alphabet.data[i];
        }
    }
    alphabet = size ? (Slice){room, size} : alphabet;
    Numbers band = segment_band(segment, (Numbers){.high = (int64_t)alphabet.size - 1});
    return slice_part(alphabet, (size_t)band.low, (size_t)band.high + 1);
}

static void fill_source_text(Random *random, const Segment *segment, Slice original, Slice alphabet,
                             char *text, size_t length) {
    Slice repeated = segment->source == SOURCE_COPY ? original : segment->text;
    repeated = segment->source == SOURCE_INDEX ? alphabet : repeated;
    if (repeated.size == 0) {
        strings_fill(random, segment->shape, alphabet, text, length);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        text[i] = repeated.data[i % repeated.size];
        if (!memchr(alphabet.data, text[i], alphabet.size)) {
            text[i] = alphabet.data[0];
        }
    }
}

void formula_fill_text(Random *random, const Formula *formula, const Surroundings *surroundings,
                       Slice alphabet, char *text, size_t length) {
    SCOPED_ARENA Arena scratch = {0};
    char room[SHORT_SOURCE];
    char *source = length <= SHORT_SOURCE ? room : arena_alloc_raw(&scratch, length, 1);
    for (size_t s = 0; s < formula->count; s++) {
        const Segment *segment = &formula->segments[s];
        size_t rows = count_rows(formula, NULL, s, length);
        if (rows == 0) {
            continue;
        }
        char characters[CHARACTERS];
        Slice letters = segment_alphabet(segment, alphabet, characters);
        Mapping mapping = mapping_new(segment, rows);
        fill_source_text(random, segment, surroundings->texts[s], letters, source,
                         mapping.source_count);
        for (size_t row = 0, index = 0; index < rows; row++) {
            if (segment_of(formula, NULL, row, length) == s) {
                text[row] = source[mapping_apply(&mapping, index++)];
                if (is_noise(random, segment)) {
                    text[row] = letter_other(random, letters, text[row]);
                }
            }
        }
    }
}
