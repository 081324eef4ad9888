#include "grammar/solve/solver.h"

#include <string.h>

enum { SEARCH_STEPS = 96 };

// A solver to experiment with.
static Solver copy_of(const Solver *solver, Range ranges[SLOT_LIMIT]) {
    Solver copy = *solver;
    copy.ranges = memcpy(ranges, solver->ranges, rules_slot_count(solver->rules) * sizeof *ranges);
    return copy;
}

static bool restrict_to(Solver *solver, int slot, Range range) {
    solver->ranges[slot] = range_meet(solver->ranges[slot], range);
    return !range_is_empty(solver->ranges[slot]) && solver_propagate(solver);
}

bool solver_probe(Solver *solver, int slot, Range range, Range *result) {
    Range ranges[SLOT_LIMIT];
    Solver copy = copy_of(solver, ranges);
    bool possible = restrict_to(&copy, slot, range);
    solver->blamed = copy.blamed;
    solver->probes++;
    if (result) {
        *result = ranges[slot];
    }
    return possible;
}

static Range between(Wide a, Wide b) {
    return (Range){MIN(a, b), MAX(a, b)};
}

// Walks from `from` to an end of the range, leaping over stretches that hold no solution.
static bool search(Solver *solver, int slot, Wide from, int direction, Wide *value) {
    Range whole = solver->ranges[slot];
    Wide end = direction > 0 ? whole.high : whole.low;
    for (int step = 0; step < SEARCH_STEPS && range_has(whole, from); step++) {
        Range left;
        if (!solver_probe(solver, slot, between(from, end), &left)) {
            return false;
        }
        from = direction > 0 ? left.low : left.high;
        Wide leap = 0;
        while (range_has(whole, from) &&
               !solver_probe(solver, slot, between(from, from + direction * leap), NULL)) {
            from += direction * (leap + 1);
            leap = 2 * leap + 1;
        }
        if (leap == 0) {
            *value = from;
            return true;
        }
    }
    return false;
}

bool solver_settle(Solver *solver, int slot, Wide proposal, Wide *value) {
    proposal = range_nearest(solver->ranges[slot], proposal);
    *value = proposal;
    return solver_probe(solver, slot, range_point(proposal), NULL) ||
           search(solver, slot, proposal + 1, 1, value) ||
           search(solver, slot, proposal - 1, -1, value);
}

// Whether all these variables can be at least `level` at once. One whose maximum is less need only
// reach that.
static bool raise_all(Solver *solver, Set variables, Wide level) {
    FOR_EACH(variable, variables) {
        Range *range = &solver->ranges[variable];
        range->low = range_nearest(*range, level);
    }
    return solver_propagate(solver);
}

Wide solver_balance(Solver *solver, int variable, Set others) {
    Range ranges[SLOT_LIMIT];
    Solver copy = copy_of(solver, ranges);
    if (!others || raise_all(&copy, others | SET_OF(variable), INT64_MAX)) {
        return solver->ranges[variable].high;
    }
    Range level = {0, solver->ranges[variable].high};
    while (!range_is_point(level)) {
        Wide middle = level.high - (level.high - level.low) / 2;
        copy = copy_of(solver, ranges);
        if (raise_all(&copy, others | SET_OF(variable), middle)) {
            level.low = middle;
        } else {
            level.high = middle - 1;
        }
    }
    copy = copy_of(solver, ranges);
    return raise_all(&copy, others, level.low) ? ranges[variable].high : level.low;
}

Wide solver_least_volume(Solver *solver) {
    const Grammar *grammar = solver->rules->grammar;
    Wide most = 0;
    for (int variable = 0; variable < grammar->variable_count; variable++) {
        Wide volume = set_has(grammar->strings, variable) ? solver->ranges[variable].low : 1;
        FOR_EACH(scope, grammar->scopes[grammar->variables[variable].scope].chain) {
            const Expr *count = grammar->scopes[scope].count;
            Range range = solver_range(solver, count);
            volume = wide_multiply(volume, MAX(count->positions ? range.high / 2 : range.low, 1));
        }
        most = MAX(most, volume);
    }
    return most;
}

Wide solver_affordable(Solver *solver, int variable, Wide most) {
    Range range = solver->ranges[variable];
    range.high = range_nearest(range, most);
    most = MAX(most, solver_least_volume(solver));
    for (Wide middle = range.high; !range_is_point(range);
         middle = range.high - (range.high - range.low) / 2) {
        Range ranges[SLOT_LIMIT];
        Solver copy = copy_of(solver, ranges);
        bool fits = restrict_to(&copy, variable, (Range){middle, WIDE_LIMIT}) &&
                    solver_least_volume(&copy) <= most;
        if (fits) {
            range.low = middle;
        } else {
            range.high = middle - 1;
        }
    }
    return range.low;
}
