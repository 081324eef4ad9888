// A deterministic automaton over printable characters. It also knows, for each state, after how
// many more characters it can accept, so a string of a given length is written in one pass.
#pragma once

#include "grammar/model/model.h"

enum { DEAD_STATE = 0, START_STATE = 1, STATE_LIMIT = 30000, COUNTED_LENGTHS = 64 };

// Characters that an automaton treats alike. Zeroed, it has all of them in one class.
typedef struct {
    uint8_t of[256];
    size_t last; // the highest class
} LetterClasses;

struct Automaton {
    LetterClasses classes;
    size_t state_count;
    const int32_t *next; // for each state, an entry for each class
    // Row k has a bit for each state that can accept after exactly k more characters. Beyond the
    // last row, the last `period` rows repeat.
    const uint64_t *const *rows;
    size_t row_count;
    size_t period;
    Wide counts[COUNTED_LENGTHS]; // of the accepted strings of each length below `counted`
    size_t counted;
};

// An automaton to be built, in which a state is a list of numbers. The empty list is dead.
typedef struct {
    void *context;
    LetterClasses classes;
    const int32_t *start;
    size_t start_size;
    size_t longest; // of the lists
    // Writes the state that follows a character to `next`, and returns its size.
    size_t (*step)(void *context, const int32_t *state, size_t size, char letter, int32_t *next);
    bool (*accepts)(void *context, const int32_t *state, size_t size);
} AutomatonPlan;

// Splits each class that has characters both in the set and out of it.
void letter_classes_split(LetterClasses *classes, const Letters *letters);
// Null if it would be too large.
const Automaton *automaton_build(Arena *arena, const AutomatonPlan *plan);
// Accepts the strings over `alphabet` that the automata of all these facts about a variable accept.
// Null if no fact has one, or if it would be too large.
const Automaton *automaton_of_facts(Arena *arena, FactList facts, int variable, Slice alphabet);

static inline int32_t automaton_step(const Automaton *automaton, int32_t state, char letter) {
    const LetterClasses *classes = &automaton->classes;
    return automaton->next[(size_t)state * (classes->last + 1) + classes->of[(uint8_t)letter]];
}

// The states that can accept after exactly `length` more characters, for automaton_row_has.
static inline const uint64_t *automaton_row(const Automaton *automaton, size_t length) {
    size_t first = automaton->row_count - automaton->period;
    return automaton->rows[length < first ? length : first + (length - first) % automaton->period];
}

static inline bool automaton_row_has(const uint64_t *row, int32_t state) {
    return row[state / 64] >> state % 64 & 1;
}

// Whether it accepts the text. If not, `offset` is that of the first character that no accepted
// string has there, or the text's size if it only ends too early.
bool automaton_accepts(const Automaton *automaton, Slice text, size_t *offset);
// The least length in the range that an accepted string has or, going DESCENDING, the greatest.
bool automaton_first_length(const Automaton *automaton, Range range, Direction direction,
                            Wide *length);
// No less than the number of accepted strings with these lengths, and exact if there are few.
Wide automaton_count(const Automaton *automaton, Range lengths);
