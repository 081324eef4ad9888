// Facts that hold together, compiled for generating and shrinking: each variable's range and
// constraints.
#pragma once

#include "grammar/input.h"
#include "grammar/solve/constraints.h"

struct Rules {
    const Grammar *grammar;
    FactList all;
    FactList live; // those that the solver must still apply
    const Expr *aggregates[AGGREGATE_LIMIT];
    const Fact *sources[AGGREGATE_LIMIT]; // the last fact that uses each
    int aggregate_count;
    // A slot for each variable and then each aggregate, which holds all of its values.
    Range *ranges;
    Constraints *constraints; // of each variable
    Set sizes;      // the variables on which the size of the input depends, strings included
    Set structured; // those of trees and graphs
};

static inline size_t rules_slot_count(const Rules *rules) {
    return (size_t)rules->grammar->variable_count + (size_t)rules->aggregate_count;
}

// The slot of a variable or an aggregate, or NONE.
int rules_slot(const Rules *rules, const Expr *expr);
// Whether a fact says that one of the two is never above the other.
bool rules_are_ordered(const Rules *rules, int a, int b);
