// Facts that hold together, prepared for making inputs: each variable's range and role.
#pragma once

#include "grammar/input.h"
#include "grammar/model/expr.h"

// The facts by which a variable's values are built.
typedef struct {
    const Fact *structure;
    const Fact *distinct;
    const Fact *order;
    const Fact *members;
    const Fact *apart;
    Slice alphabet;
} Role;

// Whether the variable's values must differ, whatever the others are.
static inline bool role_forbids_repeats(const Role *role) {
    return (role->distinct && role->distinct->subject_count == 1) ||
           (role->order && role->order->relation == LESS);
}

struct Rules {
    const Grammar *grammar;
    FactList all;
    FactList live; // those that narrow ranges, and that the ranges do not settle
    const Expr *aggregates[AGGREGATE_LIMIT];
    const Fact *sources[AGGREGATE_LIMIT]; // the last fact that uses each
    int aggregate_count;
    // A slot for each variable and then each aggregate, which holds all of its values.
    Range *ranges;
    Role *roles;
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
// Whether an aggregate is a sum of sizes with an upper bound, which the cases must share.
bool rules_is_budget(const Rules *rules, int aggregate);
// The rules of `base`, which may be null, and more facts. Null if they cannot hold together, and
// then `blamed` is one of the facts, or null if there are too many aggregates. Without a base, a
// contradiction is not excused by an array that may be empty.
const Rules *rules_extend(Maker maker, const Rules *base, FactList more, const Fact **blamed);

// region.c
// The rules of a region and `narrow`, with what follows for certain from being outside. Null, with
// an error, if it plainly holds no input.
const Rules *region_rules(Arena *arena, const Region *region, const Facts *narrow, Error *error);
// Adds a way to be outside each of the region's exclusions; `choice` varies which. Null if none.
const Rules *region_escape(Arena *arena, const Region *region, const Rules *rules, uint64_t choice);
// Adds `expr >= value` or `expr <= value`, for every pass or for at least one. Null if it cannot
// be.
const Rules *rules_reach(Arena *arena, const Rules *rules, const Expr *expr, Wide value, bool high,
                         bool everywhere);
// The first fact of the grammar, `within` or `narrow` that the input breaks, or one of an exclusion
// that it meets; null if it is in the region.
const Fact *region_objection(const Region *region, const Facts *narrow, const Input *input);
