#include "grammar/model/expr.h"

Wide expr_apply(ExprKind kind, Wide left, Wide right) {
    switch (kind) {
    case EXPR_ADD:
    case EXPR_SUM:
        return wide_add(left, right);
    case EXPR_SUBTRACT:
        return wide_add(left, -right);
    case EXPR_MULTIPLY:
        return wide_multiply(left, right);
    case EXPR_DIVIDE:
        return wide_divide(left, right);
    case EXPR_REMAINDER:
        return wide_remainder(left, right);
    case EXPR_POWER:
        return wide_power(left, right);
    case EXPR_LESSER:
    case EXPR_MIN:
        return MIN(left, right);
    case EXPR_GREATER:
    case EXPR_MAX:
        return MAX(left, right);
    default:
        return wide_abs(left);
    }
}

Range expr_apply_to_ranges(ExprKind kind, Range left, Range right) {
    switch (kind) {
    case EXPR_ADD:
        return range_add(left, right);
    case EXPR_SUBTRACT:
        return range_subtract(left, right);
    case EXPR_MULTIPLY:
        return range_multiply(left, right);
    case EXPR_DIVIDE:
        return range_divide(left, right);
    case EXPR_REMAINDER:
        return range_remainder(left, right);
    case EXPR_POWER:
        return range_power(left, right);
    case EXPR_LESSER:
        return (Range){MIN(left.low, right.low), MIN(left.high, right.high)};
    case EXPR_GREATER:
        return (Range){MAX(left.low, right.low), MAX(left.high, right.high)};
    default:
        return range_abs(left);
    }
}

bool guard_meet(Guard a, Guard b, Guard *both) {
    *both = a.branches ? a : b;
    if (!a.branches || !b.branches) {
        return true;
    }
    if (a.tag != b.tag || !(a.branches & b.branches)) {
        return false;
    }
    both->branches &= b.branches;
    return true;
}

static int deeper(const Grammar *grammar, int a, int b) {
    return grammar->scopes[b].depth > grammar->scopes[a].depth ? b : a;
}

static uint64_t fold(uint64_t key, uint64_t more) {
    return random_mix(key + 1) ^ more;
}

static void take_in(const Grammar *grammar, Expr *expr, const Expr *part) {
    if (part) {
        expr->scope = deeper(grammar, expr->scope, part->scope);
        expr->size += part->size;
        guard_meet(expr->guard, part->guard, &expr->guard);
        expr->variables |= part->variables;
        expr->direct |= part->direct;
        expr->positions |= part->positions;
        expr->key = fold(expr->key, part->key);
    }
}

static void take_in_variable(const Grammar *grammar, Expr *expr) {
    const Variable *variable = &grammar->variables[expr->variable];
    bool element = expr->kind == EXPR_ELEMENT;
    expr->scope = element ? grammar->scopes[variable->scope].parent : variable->scope;
    expr->guard = element ? (Guard){0} : variable->guard;
    expr->decimals = variable->decimals;
    expr->variables = SET_OF(expr->variable);
    expr->direct = expr->kind == EXPR_VARIABLE ? expr->variables : 0;
    expr->positions = element ? SET_OF(variable->scope) : 0;
}

static void close_aggregate(const Grammar *grammar, Expr *expr) {
    const Scope *over = &grammar->scopes[expr->over];
    expr->scope = over->parent;
    expr->guard = over->guard;
    expr->variables |= over->count->variables;
    expr->direct = 0;
}

const Expr *expr_new(Maker maker, Expr fields) {
    const Grammar *grammar = maker.grammar;
    Expr *expr = ARENA_NEW(maker.arena, Expr, 1);
    *expr = (Expr){fields.kind, fields.variable, fields.over,    fields.decimals, fields.value,
                   fields.left, fields.right,    fields.letters, fields.indexed,  .size = 1};
    expr->key = fold(fold(fields.kind, (uint64_t)fields.variable), (uint64_t)fields.over);
    expr->key = fold(fold(expr->key, (uint64_t)fields.value), (uint64_t)(fields.value >> 64));
    if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_ELEMENT || expr->kind == EXPR_COUNT) {
        take_in_variable(grammar, expr);
    }
    if (expr->kind == EXPR_POSITION && expr->over != NONE) {
        expr->scope = expr->over;
        expr->positions = SET_OF(expr->over);
        expr->variables = grammar->scopes[expr->over].count->variables;
    }
    if (expr->letters) {
        expr->key = fold(expr->key, digest_of((Slice){(char *)expr->letters, sizeof(Letters)}).low);
    }
    take_in(grammar, expr, expr->left);
    take_in(grammar, expr, expr->right);
    if (expr_is_aggregate(expr) && expr->over != NONE) {
        close_aggregate(grammar, expr);
    }
    return expr;
}

const Expr *expr_number(Maker maker, Wide value) {
    return expr_new(maker, (Expr){.kind = EXPR_NUMBER, .value = value});
}

static const Expr *combine(Maker maker, ExprKind kind, const Expr *left, const Expr *right,
                           int decimals) {
    if (left->kind == EXPR_NUMBER && (!right || right->kind == EXPR_NUMBER)) {
        Wide value = expr_apply(kind, left->value, right ? right->value : 0);
        return expr_new(maker, (Expr){.kind = EXPR_NUMBER, .value = value, .decimals = decimals});
    }
    return expr_new(maker, (Expr){kind, .left = left, .right = right, .decimals = decimals});
}

const Expr *expr_scaled(Maker maker, const Expr *expr, int decimals) {
    if (decimals <= expr->decimals) {
        return expr;
    }
    const Expr *factor = expr_number(maker, wide_power(10, decimals - expr->decimals));
    return combine(maker, EXPR_MULTIPLY, expr, factor, decimals);
}

const Expr *expr_binary(Maker maker, ExprKind kind, const Expr *left, const Expr *right) {
    if (kind == EXPR_ABS) {
        return combine(maker, kind, left, NULL, left->decimals);
    }
    if (kind == EXPR_MULTIPLY) {
        if (left->key == right->key && left->kind == EXPR_VARIABLE && !left->decimals) {
            return combine(maker, EXPR_POWER, left, expr_number(maker, 2), 0);
        }
        return combine(maker, kind, left, right, left->decimals + right->decimals);
    }
    if (kind == EXPR_POWER) {
        return combine(maker, kind, left, right, left->decimals * (int)MIN(right->value, 64));
    }
    int decimals = MAX(left->decimals, right->decimals);
    return combine(maker, kind, expr_scaled(maker, left, decimals),
                   expr_scaled(maker, right, decimals), kind == EXPR_DIVIDE ? 0 : decimals);
}

const Expr *expr_plus(Maker maker, const Expr *left, Wide amount) {
    return amount ? expr_binary(maker, amount < 0 ? EXPR_SUBTRACT : EXPR_ADD, left,
                                expr_number(maker, wide_abs(amount)))
                  : left;
}

const Expr *expr_gathered(Maker maker, ExprKind kind, const Expr *expr, int scope) {
    while (!scope_encloses(maker.grammar, expr->scope, scope)) {
        expr = expr_new(
            maker, (Expr){kind, .over = expr->scope, .left = expr, .decimals = expr->decimals});
    }
    return expr;
}

static void fact_take_in(const Grammar *grammar, Fact *fact, const Expr *part) {
    if (part) {
        fact->scope = deeper(grammar, fact->scope, part->scope);
        guard_meet(fact->guard, part->guard, &fact->guard);
        fact->variables |= part->variables;
        fact->direct |= part->direct;
        fact->positions |= part->positions;
    }
}

// Whether it has no gaps in its values and uses no variable twice, counting those `seen`.
static bool is_smooth(const Expr *expr, Set *seen) {
    if (expr->kind == EXPR_VARIABLE) {
        bool fresh = !(*seen & expr->variables);
        *seen |= expr->variables;
        return fresh;
    }
    if (expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT) {
        return is_smooth(expr->left, seen) && is_smooth(expr->right, seen);
    }
    return expr->kind == EXPR_NUMBER || expr->kind == EXPR_POSITION ||
           (expr->kind == EXPR_SUM && is_smooth(expr->left, seen));
}

const Fact *fact_new(Maker maker, Fact fields) {
    const Grammar *grammar = maker.grammar;
    Fact *fact = ARENA_NEW(maker.arena, Fact, 1);
    *fact = fields;
    if (fact->kind == FACT_COMPARE) {
        fact->left = expr_scaled(maker, fields.left, fields.right->decimals);
        fact->right = expr_scaled(maker, fields.right, fields.left->decimals);
        Set seen = 0;
        fact->smooth = fact->relation != UNEQUAL && is_smooth(fact->left, &seen) &&
                       is_smooth(fact->right, &seen);
    }
    for (size_t i = 0; i < (fact->kind == FACT_APART ? 1 : fact->subject_count); i++) {
        fact_take_in(grammar, fact, grammar->variables[fact->subjects[i]].expr);
    }
    fact_take_in(grammar, fact, fact->left);
    fact_take_in(grammar, fact, fact->right);
    if (fact->kind == FACT_NEIGHBOURS) {
        fact->scope = grammar->scopes[fact->scope].parent;
    }
    FOR_EACH(scope, grammar->scopes[fact->scope].chain) {
        fact->variables |= grammar->scopes[scope].count->variables;
    }
    fact->variables |= fact->guard.branches ? SET_OF(fact->guard.tag) : 0;
    return fact;
}

const Fact *fact_implied(Maker maker, const Fact *origin, const Expr *left, Relation relation,
                         const Expr *right) {
    return fact_new(maker, (Fact){FACT_COMPARE, relation, left, right, .implied = true,
                                  .text = origin->text, .place = origin->place});
}

void fact_bound_edges(Maker maker, const Fact *graph, FactList *list) {
    GraphKind kind = graph->graph;
    const Expr *edges =
        maker.grammar->scopes[maker.grammar->variables[graph->subjects[0]].scope].count;
    const Expr *fewer = expr_plus(maker, graph->left, -1);
    if (kind.acyclic && !kind.directed && edges->key == fewer->key) {
        return;
    }
    if (kind.acyclic && !kind.directed) {
        fact_list_add(
            maker.arena, list,
            fact_implied(maker, graph, edges, kind.connected ? EQUAL : LESS_OR_EQUAL, fewer));
        return;
    }
    if (kind.connected) {
        fact_list_add(maker.arena, list, fact_implied(maker, graph, fewer, LESS_OR_EQUAL, edges));
    }
    if (kind.simple) {
        const Expr *pairs = expr_binary(maker, EXPR_MULTIPLY, graph->left, fewer);
        if (!kind.directed || kind.acyclic) {
            pairs = expr_binary(maker, EXPR_DIVIDE, pairs, expr_number(maker, 2));
        }
        fact_list_add(maker.arena, list, fact_implied(maker, graph, edges, LESS_OR_EQUAL, pairs));
    }
}

int fact_bound(const Fact *fact, Range *range) {
    if (fact->kind != FACT_COMPARE || fact->relation == UNEQUAL) {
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
    *range = upper ? (Range){-WIDE_LIMIT, number->value - gap}
                   : (Range){number->value + gap, WIDE_LIMIT};
    *range = fact->relation == EQUAL ? range_point(number->value) : *range;
    return variable->variable;
}

bool fact_relates(const Fact *fact, int left, int right) {
    return fact->kind == FACT_COMPARE && fact->left->kind == EXPR_VARIABLE &&
           fact->right->kind == EXPR_VARIABLE && fact->left->variable == left &&
           fact->right->variable == right;
}

void fact_digest(const Fact *fact, Digest *digest) {
    const int64_t fields[] = {
        fact->kind,
        fact->relation,
        fact->left ? (int64_t)fact->left->key : 0,
        fact->right ? (int64_t)fact->right->key : 0,
        fact->descending,
        fact->graph.connected,
        fact->graph.simple,
        fact->graph.directed,
        fact->graph.acyclic,
        fact->is_tree,
        fact->first_vertex,
        fact->scope,
        (int64_t)fact->subject_count,
        (int64_t)fact->member_count,
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        digest_add_number(digest, fields[i]);
    }
    for (size_t i = 0; i < fact->subject_count; i++) {
        digest_add_number(digest, fact->subjects[i]);
    }
    for (size_t i = 0; i < fact->member_count; i++) {
        digest_add_number(digest, fact->members[i]);
    }
    if (fact->letters) {
        digest_add_bytes(digest, (Slice){(const char *)fact->letters, sizeof(Letters)});
    }
}

void fact_list_add(Arena *arena, FactList *list, const Fact *fact) {
    *ARENA_PUSH(arena, list->items, list->count) = fact;
}
