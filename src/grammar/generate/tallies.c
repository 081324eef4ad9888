#include "grammar/generate/tallies.h"

enum { RANDOM_TRIES = 8, NEARBY_TRIES = 2 * AGGREGATE_LIMIT + 2 };

Tallies tallies_new(Generator *generator, Set filling) {
    Tallies tallies = {0};
    for (int i = 0; i < generator->rules->aggregate_count; i++) {
        const Expr *sum = generator->rules->aggregates[i];
        if (expr_is_tally(sum) && sum->left->left->direct & filling &&
            !(sum->left->right->variables & ~generator->solver.known)) {
            *ARENA_PUSH(generator->scratch, tallies.items, tallies.count) =
                (Tally){generator->grammar->variable_count + i, sum->left->left->variable,
                        .counted = sum->left->right};
        }
    }
    return tallies;
}

// Whether the count is a term of a larger expression, or is set against one that is not known yet.
static bool is_entangled(const Solver *solver, const Expr *count, const Fact *fact) {
    if (fact->implied || fact->relation == NO_RELATION ||
        !(expr_contains(fact->left, count) || expr_contains(fact->right, count))) {
        return false;
    }
    const Expr *other = fact->left->key == count->key ? fact->right : fact->left;
    bool stands_alone = fact->left->key == count->key || fact->right->key == count->key;
    return !stands_alone || fact->relation == UNEQUAL || other->variables & ~solver->known;
}

// Any number in a count's range will do, unless it is entangled: then one number is fixed now.
static Range choose_wanted(Generator *generator, Random *random, const Tally *tally, Wide rows) {
    Solver *solver = &generator->solver;
    const Expr *count =
        generator->rules->aggregates[tally->slot - generator->grammar->variable_count];
    Range wanted = solver->ranges[tally->slot];
    Range values = solver->ranges[tally->variable];
    Wide by_chance = rows / MAX(values.high - values.low + 1, 1);
    for (size_t i = 0; i < solver->facts.count; i++) {
        Wide exact = by_chance ? by_chance : random_between(random, 0, (int64_t)rows / 2);
        if (is_entangled(solver, count, solver->facts.items[i]) &&
            solver_settle(solver, tally->slot, exact, &exact)) {
            solver->ranges[tally->slot] = range_point(exact);
            solver_propagate(solver);
            return range_point(exact);
        }
    }
    // A value that chance would never give is planted all the same, up to a quarter of the rows.
    if (by_chance == 0 && generator->design->styles[tally->variable].number == SHAPE_UNIFORM &&
        random_below(random, 2)) {
        wanted.low = range_nearest(wanted, rows / 4);
    }
    return wanted;
}

void tallies_start_group(Tallies *tallies, Generator *generator, Random *random, Group group) {
    if (tallies->count == 0) {
        return;
    }
    const Variable *variable = &generator->grammar->variables[tallies->items[0].variable];
    tallies->rows_left = 0;
    for (size_t pass = group.start; pass < group.end; pass++) {
        generator->cursor.pass[variable->scope] = pass;
        tallies->rows_left += cursor_passes(&generator->cursor, variable->guard);
    }
    for (size_t i = 0; i < tallies->count; i++) {
        Tally *tally = &tallies->items[i];
        tally->value = cursor_evaluate(&generator->cursor, tally->counted);
        tally->wanted = choose_wanted(generator, random, tally, tallies->rows_left);
        tally->seen = 0;
        Range values = generator->solver.ranges[tally->variable];
        tally->is_rationed =
            tallies->rows_left / MAX(values.high - values.low + 1, 1) > tally->wanted.high &&
            !constraints_order(&generator->rules->constraints[tally->variable]);
        if (tally->is_rationed && !range_is_empty(tally->wanted)) {
            // Often the most, but not always: other facts may need the value in some row.
            Wide some = random_between(random, wide_clamp(MAX(tally->wanted.low, 0)),
                                       wide_clamp(MAX(tally->wanted.high, 0)));
            tally->wanted.low = random_below(random, 2) ? tally->wanted.high : some;
        }
    }
}

// Whether the value has reached its most or, with `rationing`, is only to be planted.
static bool is_full(const Tallies *tallies, int variable, Wide value, bool rationing) {
    for (size_t i = 0; i < tallies->count; i++) {
        const Tally *tally = &tallies->items[i];
        if (tally->variable == variable && tally->value == value &&
            (tally->seen >= tally->wanted.high || (rationing && tally->is_rationed))) {
            return true;
        }
    }
    return false;
}

static Wide owed(const Tally *tally, int variable) {
    return tally->variable == variable ? MAX(tally->wanted.low - tally->seen, 0) : 0;
}

// Each value that is owed k times takes the row with the chance k / rows_left.
static const Tally *due_at_random(const Tallies *tallies, Random *random, int variable) {
    Wide lot = (Wide)random_below(random, (size_t)MAX(tallies->rows_left, 1));
    for (size_t i = 0; i < tallies->count; i++) {
        lot -= owed(&tallies->items[i], variable);
        if (lot < 0) {
            return &tallies->items[i];
        }
    }
    return NULL;
}

// In a sorted column, the next value that is owed is due when the column is about to pass it, or
// when the rows run out.
static const Tally *due_in_order(const Tallies *tallies, int variable, int sign, Wide drawn) {
    const Tally *next = NULL;
    Wide total = 0;
    for (size_t i = 0; i < tallies->count; i++) {
        const Tally *tally = &tallies->items[i];
        total += owed(tally, variable);
        if (owed(tally, variable) && (!next || sign * tally->value < sign * next->value)) {
            next = tally;
        }
    }
    return next && (sign * drawn >= sign * next->value || total >= tallies->rows_left) ? next
                                                                                       : NULL;
}

Wide tallies_steer(const Tallies *tallies, Generator *generator, Random *random, int variable,
                   Wide drawn) {
    Solver *solver = &generator->solver;
    const Fact *order = constraints_order(&generator->rules->constraints[variable]);
    const Tally *due =
        order ? due_in_order(tallies, variable, order->direction == DESCENDING ? -1 : 1, drawn)
              : due_at_random(tallies, random, variable);
    if (due && solver_probe(solver, variable, range_point(due->value), NULL)) {
        return due->value;
    }
    Shape shape = generator->design->styles[variable].number;
    Range range = solver->ranges[variable];
    Wide value = drawn;
    for (int tries = order || shape != SHAPE_UNIFORM ? 0 : -RANDOM_TRIES;
         tries < NEARBY_TRIES && is_full(tallies, variable, value, true); tries++) {
        Wide other = drawn + (tries % 2 ? -1 : 1) * (Wide)(tries / 2 + 1);
        if (tries < 0) {
            other = random_between(random, wide_clamp(range.low), wide_clamp(range.high));
        }
        if (solver_settle(solver, variable, other, &other) &&
            !is_full(tallies, variable, other, false)) {
            value = other;
        }
    }
    return value;
}

void tallies_add_row(Tallies *tallies, const Cursor *cursor) {
    tallies->rows_left--;
    for (size_t i = 0; i < tallies->count; i++) {
        Tally *tally = &tallies->items[i];
        tally->seen += cursor_value(cursor, tally->variable) == tally->value;
    }
}
