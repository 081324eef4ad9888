// Writes strings that an automaton accepts, staying as near as it can to the text that is there.
#pragma once

#include "generators/random.h"
#include "grammar/model/automaton.h"
#include "grammar/model/columns.h"

// The sets of characters that facts count, as in `count(s, "a") = 1`, and a target for each.
typedef struct {
    const Letters *letters[AGGREGATE_LIMIT];
    Wide targets[AGGREGATE_LIMIT];
    size_t count;
} Quotas;

typedef struct {
    const Automaton *automaton;
    Slice alphabet;
    Random *random;
    Shape shape;
} PatternWriter;

// Rewrites the characters that the automaton cannot take. It must accept a string of this length.
void pattern_write(const PatternWriter *writer, char *text, size_t length);
// Changes accepted strings, which lie one after another, into others that meet the quotas, as far
// as a bounded search can. `locked` may be null, or marks the characters that must stay.
void pattern_meet_quotas(const PatternWriter *writer, const Quotas *quotas, const Column *column,
                         Group rows, const bool *locked);
