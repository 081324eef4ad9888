// Which variables of distinct tuples are drawn together.
#include "grammar/generate/generator.h"

// Adds the unknown variables of every distinct tuple that overlaps these, directly or not.
static Set with_overlapping_tuples(const Generator *generator, Set variables) {
    FactList facts = generator->rules->all;
    for (Set before = 0; before != variables;) {
        before = variables;
        for (size_t i = 0; i < facts.count; i++) {
            const Fact *fact = facts.items[i];
            if (fact->no_repeats && fact->direct & variables &&
                !(fact->direct & generator->grammar->strings)) {
                variables |= fact->direct & ~generator->solver.known;
            }
        }
    }
    return variables;
}

// Whether a member of a tuple needs a column of its own first, so that the tuple is not drawn
// whole.
static bool stands_alone(const Generator *generator, int member, Set tuple, const Fact *distinct) {
    const Constraints *constraints = &generator->rules->constraints[member];
    if (constraints_order(constraints) || constraints->structure) {
        return true;
    }
    if (!generator->design->regroups) {
        return constraints_distinct(constraints) != distinct;
    }
    for (size_t i = 0; i < constraints->facts.count; i++) {
        const Fact *fact = constraints->facts.items[i];
        if (fact->kind->filter && fact->constrains & tuple & ~SET_OF(member)) {
            return true;
        }
    }
    return constraints_forbid_repeats(constraints);
}

Set tuple_with(const Generator *generator, int variable) {
    const Variable *variables = generator->grammar->variables;
    const Fact *distinct = constraints_distinct(&generator->rules->constraints[variable]);
    if (!distinct || distinct->subject_count == 1 ||
        distinct->direct & generator->grammar->strings) {
        return 0;
    }
    Set tuple = distinct->direct & ~generator->solver.known;
    if (generator->design->regroups) {
        tuple = with_overlapping_tuples(generator, tuple);
    }
    if (tuple == SET_OF(variable)) {
        return tuple;
    }
    FOR_EACH(member, tuple) {
        if (stands_alone(generator, member, tuple, distinct) ||
            variables[member].guard.branches != variables[variable].guard.branches) {
            return 0;
        }
    }
    return tuple;
}

Set tuple_scarcest(const Generator *generator, int variable) {
    const Rules *rules = generator->rules;
    Set overlapping = with_overlapping_tuples(generator, SET_OF(variable));
    FOR_EACH(member, overlapping) {
        const Variable *declared = &generator->grammar->variables[member];
        const Constraints *constraints = &rules->constraints[member];
        if (declared->kind != VARIABLE_NUMBER || declared->guard.branches ||
            constraints->structure || constraints_order(constraints) ||
            constraints_forbid_repeats(constraints)) {
            return 0;
        }
    }
    Set scarcest = 0;
    Wide fewest = WIDE_LIMIT;
    for (size_t i = 0; i < rules->all.count; i++) {
        const Fact *fact = rules->all.items[i];
        Wide possible = 1;
        FOR_EACH(member, fact->direct) {
            Range range = rules->ranges[member];
            possible = wide_multiply(possible, wide_add(wide_add(range.high, -range.low), 1));
        }
        if (fact->no_repeats && fact->direct & overlapping && possible < fewest) {
            fewest = possible;
            scarcest = fact->direct & overlapping;
        }
    }
    return scarcest;
}
