#include "grammar/solve/rules.h"

int rules_slot(const Rules *rules, const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE) {
        return expr->variable;
    }
    for (int i = 0; i < rules->aggregate_count; i++) {
        if (rules->aggregates[i]->key == expr->key) {
            return rules->grammar->variable_count + i;
        }
    }
    return NONE;
}

bool rules_are_ordered(const Rules *rules, int a, int b) {
    for (size_t i = 0; i < rules->all.count; i++) {
        const Fact *fact = rules->all.items[i];
        if (relation_is_less(fact->relation) &&
            (fact_relates(fact, a, b) || fact_relates(fact, b, a))) {
            return true;
        }
    }
    return false;
}
