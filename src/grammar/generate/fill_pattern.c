#include "grammar/generate/fill_pattern.h"

#include <string.h>

enum {
    QUICK_DRAWS = 4,
    LONGEST_CHANGE = 256, // characters that one step of the search may rewrite
    ROUNDS = 6,
    EFFORT_PER_LETTER = 64,
    SPARE_EFFORT = 20000
};

// A character after which the automaton is in one of the states of `row`: `wanted` if it can be.
// Otherwise it is random, or under a shape the nearest one, so that the shape still shows.
static char choose(const PatternWriter *writer, int32_t state, const uint64_t *row, char wanted) {
    Slice alphabet = writer->alphabet;
    bool uniform = writer->shape == SHAPE_UNIFORM;
    char letter = wanted;
    for (int draws = uniform ? QUICK_DRAWS : 0;; draws--) {
        if (automaton_row_has(row, automaton_step(writer->automaton, state, letter))) {
            return letter;
        }
        if (draws == 0) {
            break;
        }
        letter = alphabet.data[random_below(writer->random, alphabet.size)];
    }
    char fitting[sizeof(Letters)];
    size_t count = 0;
    size_t nearest = 0;
    for (size_t i = 0; i < alphabet.size; i++) {
        letter = alphabet.data[i];
        if (automaton_row_has(row, automaton_step(writer->automaton, state, letter))) {
            fitting[count] = letter;
            nearest =
                wide_abs(letter - wanted) < wide_abs(fitting[nearest] - wanted) ? count : nearest;
            count++;
        }
    }
    return count ? fitting[uniform ? random_below(writer->random, count) : nearest] : wanted;
}

void pattern_write(const PatternWriter *writer, char *text, size_t length) {
    int32_t state = START_STATE;
    for (size_t at = 0; at < length; at++) {
        const uint64_t *row = automaton_row(writer->automaton, length - at - 1);
        text[at] = choose(writer, state, row, text[at]);
        state = automaton_step(writer->automaton, state, text[at]);
    }
}

// A search that changes one character at a time, and those after it until the automaton is back in
// the state that it had there. It keeps a change that leaves the counts no further from the quotas.
typedef struct {
    PatternWriter writer;
    const Quotas *quotas;
    char *text;
    const bool *locked;
    int32_t *states;   // before each character
    uint32_t *to_come; // how many characters follow each in its string
    int64_t surplus[AGGREGATE_LIMIT];
    int64_t distance; // from the quotas, in all
    int64_t effort;   // that is left
} Search;

static int64_t trade(const Quotas *quotas, int64_t *surplus, char old, char letter) {
    int64_t distance = 0;
    for (size_t i = 0; i < quotas->count; i++) {
        const bool *has = quotas->letters[i]->has;
        surplus[i] += has[(uint8_t)letter] - has[(uint8_t)old];
        distance += (int64_t)wide_abs(surplus[i]);
    }
    return distance;
}

// The character that does the counts most good at a position, with ties broken at random.
static char best_letter(Search *search, size_t at) {
    const PatternWriter *writer = &search->writer;
    const uint64_t *row = automaton_row(writer->automaton, search->to_come[at]);
    Slice alphabet = writer->alphabet;
    char best = search->text[at];
    int64_t least = INT64_MAX;
    size_t ties = 0;
    for (size_t i = 0; i < alphabet.size; i++) {
        char letter = alphabet.data[i];
        if (!automaton_row_has(row,
                               automaton_step(writer->automaton, search->states[at], letter))) {
            continue;
        }
        int64_t distance = trade(search->quotas, search->surplus, search->text[at], letter);
        trade(search->quotas, search->surplus, letter, search->text[at]);
        ties = distance < least ? 1 : ties + (distance == least);
        if (distance <= least && random_below(writer->random, ties) == 0) {
            best = letter;
            least = distance;
        }
    }
    return best;
}

static void try_change(Search *search, size_t start) {
    const Automaton *automaton = search->writer.automaton;
    char letters[LONGEST_CHANGE];
    int64_t surplus[AGGREGATE_LIMIT];
    memcpy(surplus, search->surplus, search->quotas->count * sizeof *surplus);
    int32_t state = search->states[start];
    int64_t distance = 0;
    size_t size = 0;
    for (bool joined = false; !joined; size++) {
        size_t at = start + size;
        search->effort--;
        if (size == LONGEST_CHANGE) {
            return;
        }
        const uint64_t *row = automaton_row(automaton, search->to_come[at]);
        letters[size] =
            size ? choose(&search->writer, state, row, search->text[at]) : best_letter(search, at);
        if (search->locked && search->locked[at] && letters[size] != search->text[at]) {
            return;
        }
        distance = trade(search->quotas, surplus, search->text[at], letters[size]);
        state = automaton_step(automaton, state, letters[size]);
        joined = search->to_come[at] == 0 || state == search->states[at + 1];
    }
    if (distance > search->distance) {
        return;
    }
    search->distance = distance;
    memcpy(search->surplus, surplus, search->quotas->count * sizeof *surplus);
    memcpy(search->text + start, letters, size);
    for (size_t at = start; at + 1 < start + size; at++) {
        search->states[at + 1] = automaton_step(automaton, search->states[at], search->text[at]);
    }
}

void pattern_meet_quotas(const PatternWriter *writer, const Quotas *quotas, const Column *column,
                         Group rows, const bool *locked) {
    SCOPED_ARENA Arena scratch = {0};
    Search search = {*writer, quotas, (char *)column->texts[rows.start], .locked = locked};
    search.writer.shape = SHAPE_UNIFORM;
    size_t size = 0;
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        size += (size_t)column->values[pass];
    }
    for (size_t i = 0; i < quotas->count; i++) {
        search.surplus[i] = (int64_t)-quotas->targets[i];
        for (size_t at = 0; at < size; at++) {
            search.surplus[i] += quotas->letters[i]->has[(uint8_t)search.text[at]];
        }
        search.distance += (int64_t)wide_abs(search.surplus[i]);
    }
    if (search.distance == 0 || size == 0) {
        return;
    }
    search.states = arena_alloc_raw(&scratch, size, sizeof *search.states);
    search.to_come = arena_alloc_raw(&scratch, size, sizeof *search.to_come);
    for (size_t pass = rows.start, at = 0; pass < rows.end; pass++) {
        int32_t state = START_STATE;
        for (int64_t left = column->values[pass]; left > 0; left--, at++) {
            search.states[at] = state;
            search.to_come[at] = (uint32_t)left - 1;
            state = automaton_step(writer->automaton, state, search.text[at]);
        }
    }
    // Random positions spread the changes evenly. A sweep from the left packs them tightly, which
    // a quota near the most that the pattern allows needs.
    search.effort = EFFORT_PER_LETTER * (int64_t)size + SPARE_EFFORT;
    size_t steps = MAX(size, (size_t)LONGEST_CHANGE);
    int64_t before = INT64_MAX;
    for (int round = 0; round < ROUNDS && search.distance < before; round++) {
        before = search.distance;
        for (size_t i = 0; i < 2 * steps && search.distance && search.effort > 0; i++) {
            try_change(&search,
                       i < steps ? random_below(writer->random, size) : (i - steps) % size);
        }
    }
}
