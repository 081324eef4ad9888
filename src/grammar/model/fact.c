#include "grammar/model/fact.h"

static void fact_inherit(const Grammar *grammar, Fact *fact, const Expr *part) {
    if (part) {
        fact->scope = scope_deeper(grammar, fact->scope, part->scope);
        guard_meet(fact->guard, part->guard, &fact->guard);
        fact->variables |= part->variables;
        fact->direct |= part->direct;
        fact->positions |= part->positions;
    }
}

// Whether the expression takes every value between its extremes: it only adds and subtracts, and
// uses no variable twice. `seen` collects the variables used so far.
static bool is_gapless(const Expr *expr, Set *seen) {
    if (expr->kind == EXPR_VARIABLE) {
        bool fresh = !(*seen & expr->variables);
        *seen |= expr->variables;
        return fresh;
    }
    if (expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT) {
        return is_gapless(expr->left, seen) && is_gapless(expr->right, seen);
    }
    return expr->kind == EXPR_NUMBER || expr->kind == EXPR_POSITION ||
           (expr->kind == EXPR_SUM && is_gapless(expr->left, seen));
}

const Fact *fact_new(Maker maker, Fact fields) {
    const Grammar *grammar = maker.grammar;
    Fact *fact = ARENA_NEW(maker.arena, Fact, 1);
    *fact = fields;
    if (fact->relation != NO_RELATION) {
        fact->left = expr_scaled(maker, fields.left, fields.right->decimals);
        fact->right = expr_scaled(maker, fields.right, fields.left->decimals);
        Set seen = 0;
        fact->gapless = fact->relation != UNEQUAL && is_gapless(fact->left, &seen) &&
                        is_gapless(fact->right, &seen);
    }
    for (size_t i = 0; i < fact->subject_count; i++) {
        fact->constrains |= SET_OF(fact->subjects[i]);
        fact_inherit(grammar, fact, grammar->variables[fact->subjects[i]].expr);
    }
    fact_inherit(grammar, fact, fact->left);
    fact_inherit(grammar, fact, fact->right);
    for (size_t i = 0; i < fact->parts.count; i++) {
        const Fact *part = fact->parts.items[i];
        fact->scope = scope_deeper(grammar, fact->scope, part->scope);
        fact->variables |= part->variables;
        fact->direct |= part->direct;
        fact->positions |= part->positions;
    }
    if (fields.scope != ROOT) {
        fact->scope = fields.scope;
    }
    FOR_EACH(scope, grammar->scopes[fact->scope].chain) {
        fact->variables |= grammar->scopes[scope].count->variables;
    }
    fact->variables |= fact->guard.branches ? SET_OF(fact->guard.tag) : 0;
    return fact;
}

const Fact *fact_implied(Maker maker, const Fact *origin, const Expr *left, Relation relation,
                         const Expr *right) {
    Fact fields = fact_comparison(maker.grammar, left, relation, right);
    fields.implied = true;
    fields.text = origin->text;
    fields.place = origin->place;
    return fact_new(maker, fields);
}

int fact_bound(const Fact *fact, Range *range) {
    if (!relation_bounds(fact->relation)) {
        return NONE;
    }
    bool upper = fact->right->kind == EXPR_NUMBER;
    const Expr *variable = upper ? fact->left : fact->right;
    const Expr *number = upper ? fact->right : fact->left;
    if (variable->kind != EXPR_VARIABLE || number->kind != EXPR_NUMBER ||
        fact->scope != variable->scope) {
        return NONE;
    }
    int gap = fact->relation == LESS;
    if (fact->relation == EQUAL) {
        *range = range_point(number->value);
    } else if (upper) {
        *range = range_up_to(number->value - gap);
    } else {
        *range = range_from(number->value + gap);
    }
    return variable->variable;
}

bool fact_relates(const Fact *fact, int left, int right) {
    return fact->relation != NO_RELATION && fact->left->kind == EXPR_VARIABLE &&
           fact->right->kind == EXPR_VARIABLE && fact->left->variable == left &&
           fact->right->variable == right;
}

Set fact_spelled(const Fact *fact) {
    Set strings = fact->kind->mend_text && fact->subject_count ? SET_OF(fact->subjects[0]) : 0;
    for (size_t i = 0; i < fact->parts.count; i++) {
        strings |= fact_spelled(fact->parts.items[i]);
    }
    return strings;
}

void fact_digest(const Fact *fact, Digest *digest) {
    const int64_t fields[] = {
        fact->relation,
        fact->left ? (int64_t)fact->left->key : 0,
        fact->right ? (int64_t)fact->right->key : 0,
        fact->direction,
        fact->no_repeats,
        fact->graph.connected,
        fact->graph.simple,
        fact->graph.directed,
        fact->graph.acyclic,
        fact->is_tree,
        fact->first_vertex,
        fact->scope,
        (int64_t)fact->subject_count,

    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        digest_add_number(digest, fields[i]);
    }
    for (size_t i = 0; i < fact->subject_count; i++) {
        digest_add_number(digest, fact->subjects[i]);
    }
    if (fact->graph.bipartite || fact->graph.strong) {
        digest_add_number(digest, fact->graph.bipartite + 2 * fact->graph.strong);
    }
    for (size_t i = 0; i < fact->parts.count; i++) {
        digest_add_number(digest, (int64_t)fact->parts.count);
        fact_digest(fact->parts.items[i], digest);
    }
    digest_add_text(digest, fact->kind->name);
    digest_add_bytes(digest, fact->details);
    if (fact->alphabet) {
        digest_add_bytes(digest, (Slice){(const char *)fact->alphabet, sizeof(Letters)});
    }
}

void fact_list_add(Arena *arena, FactList *list, const Fact *fact) {
    *ARENA_PUSH(arena, list->items, list->count) = fact;
}
