// Builds inputs for facts such as `a % k = 0` and `sum(a) % n = 0`, where drawing a value and
// moving it to the nearest one that fits does not find any. It acts only if the design says
// `divides`.
#include "grammar/generate/generator.h"

// The divisors in an expression that are plain variables.
static Set divisors_in(const Expr *expr, Set dividend) {
    if (!expr) {
        return 0;
    }
    bool divides = expr->kind == EXPR_REMAINDER && expr->left->direct & dividend;
    return (divides ? expr->right->direct : 0) | divisors_in(expr->left, dividend) |
           divisors_in(expr->right, dividend);
}

static bool has_remainder(const Expr *expr) {
    return expr && (expr->kind == EXPR_REMAINDER || has_remainder(expr->left) ||
                    has_remainder(expr->right));
}

bool multiples_concern(const Fact *fact) {
    return has_remainder(fact->left) || has_remainder(fact->right);
}

Set multiples_divisors(const Rules *rules, Set dividends) {
    Set divisors = 0;
    for (size_t i = 0; i < rules->live.count; i++) {
        const Fact *fact = rules->live.items[i];
        divisors |= divisors_in(fact->left, dividends) | divisors_in(fact->right, dividends);
    }
    return divisors;
}

void multiples_design(Design *design) {
    const Rules *rules = design->rules;
    FOR_EACH(divisor, multiples_divisors(rules, ~(Set)0) & ~rules->sizes) {
        Shape *shape = &design->styles[divisor].number;
        *shape = *shape == SHAPE_UNIFORM ? SHAPE_LOG : *shape;
    }
}

bool multiples_settle(Generator *generator, int variable, Wide proposal, Wide *value) {
    Solver *solver = &generator->solver;
    // Remainders by a constant recur, so they are no easier to meet elsewhere in the range.
    if (!multiples_divisors(generator->rules, ~(Set)0)) {
        return false;
    }
    Range range = solver->ranges[variable];
    Wide smallest = range_nearest(range, 0);
    for (Wide distance = proposal - smallest; distance != 0;) {
        distance /= 2;
        if (solver_settle(solver, variable, smallest + distance, value)) {
            return true;
        }
    }
    return false;
}

void multiples_fit_sum(Generator *generator, int variable, Group group) {
    Solver *solver = &generator->solver;
    const Variable *declared = &generator->grammar->variables[variable];
    int64_t *values = generator->input->columns[variable].values + group.start;
    size_t count = group.end - group.start;
    for (int i = 0; i < generator->rules->aggregate_count && !declared->guard.branches; i++) {
        const Expr *sum = generator->rules->aggregates[i];
        if (sum->kind != EXPR_SUM || sum->left->key != declared->expr->key) {
            continue;
        }
        Wide total = numbers_total(values, count);
        Wide wanted = total;
        if (!generator_reload(generator, sum->scope) ||
            !solver_settle(solver, generator->grammar->variable_count + i, total, &wanted)) {
            return; // the check of the input will report it
        }
        // The ends of a sorted column can move outwards, so the change starts at that end.
        const Fact *order = constraints_order(&generator->rules->constraints[variable]);
        bool from_end = (wanted > total) != (order && order->direction == DESCENDING);
        for (size_t k = 0; k < count && wanted != total; k++) {
            int64_t *value = &values[from_end ? count - 1 - k : k];
            Wide moved = range_nearest(solver->ranges[variable], *value + wanted - total);
            total += moved - *value;
            *value = (int64_t)moved;
        }
    }
}
