#include "grammar/model/expr.h"
#include "generators/random.h"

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
    case EXPR_ABS:
        return wide_abs(left);
    case EXPR_GCD:
        return wide_gcd(left, right);
    case EXPR_EQUALS:
        return left == right;
    case EXPR_NUMBER:
    case EXPR_VARIABLE:
    case EXPR_POSITION:
    case EXPR_ELEMENT:
    case EXPR_COUNT:
        break;
    }
    return left;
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
    case EXPR_ABS:
        return range_abs(left);
    case EXPR_GCD:
        return range_gcd(left, right);
    case EXPR_EQUALS:
        return (Range){range_is_point(left) && range_is_point(right) && left.low == right.low,
                       !range_is_empty(range_meet(left, right))};
    case EXPR_NUMBER:
    case EXPR_VARIABLE:
    case EXPR_POSITION:
    case EXPR_ELEMENT:
    case EXPR_SUM:
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_COUNT:
        break;
    }
    return RANGE_ALL;
}

bool expr_contains(const Expr *expr, const Expr *part) {
    return expr && (expr->key == part->key || expr_contains(expr->left, part) ||
                    expr_contains(expr->right, part));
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

static uint64_t fold(uint64_t key, uint64_t more) {
    return random_mix(key + 1) ^ more;
}

// Adds what an operand depends on to what the whole expression depends on.
static void inherit(const Grammar *grammar, Expr *expr, const Expr *part) {
    if (part) {
        expr->scope = scope_deeper(grammar, expr->scope, part->scope);
        expr->size += part->size;
        guard_meet(expr->guard, part->guard, &expr->guard);
        expr->variables |= part->variables;
        expr->direct |= part->direct;
        expr->positions |= part->positions;
        expr->key = fold(expr->key, part->key);
    }
}

static void inherit_from_variable(const Grammar *grammar, Expr *expr) {
    const Variable *variable = &grammar->variables[expr->variable];
    bool element = expr->kind == EXPR_ELEMENT;
    expr->scope = element ? grammar->scopes[variable->scope].parent : variable->scope;
    expr->guard = element ? (Guard){0} : variable->guard;
    expr->decimals = variable->decimals;
    expr->variables = SET_OF(expr->variable);
    expr->direct = expr->kind == EXPR_VARIABLE ? expr->variables : 0;
    expr->positions = element ? SET_OF(variable->scope) : 0;
}

// An aggregate has one value for each group of its scope, so it belongs to the scope around that.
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
        inherit_from_variable(grammar, expr);
    }
    if (expr->kind == EXPR_POSITION && expr->over != NONE) {
        expr->scope = expr->over;
        expr->positions = SET_OF(expr->over);
        expr->variables = grammar->scopes[expr->over].count->variables;
    }
    if (expr->letters) {
        expr->key = fold(expr->key, digest_of((Slice){(char *)expr->letters, sizeof(Letters)}).low);
    }
    inherit(grammar, expr, expr->left);
    inherit(grammar, expr, expr->right);
    if (expr_is_aggregate(expr) && expr->over != NONE) {
        close_aggregate(grammar, expr);
    }
    return expr;
}

const Expr *expr_number(Maker maker, Wide value) {
    return expr_new(maker, (Expr){.kind = EXPR_NUMBER, .value = value});
}

// An operation, or its result if the operands are numbers.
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
                   expr_scaled(maker, right, decimals),
                   kind == EXPR_DIVIDE || kind == EXPR_EQUALS ? 0 : decimals);
}

const Expr *expr_plus(Maker maker, const Expr *left, Wide amount) {
    if (amount == 0) {
        return left;
    }
    return expr_binary(maker, amount < 0 ? EXPR_SUBTRACT : EXPR_ADD, left,
                       expr_number(maker, wide_abs(amount)));
}

const Expr *expr_gathered(Maker maker, ExprKind kind, const Expr *expr, int scope) {
    while (!scope_encloses(maker.grammar, expr->scope, scope)) {
        expr = expr_new(
            maker, (Expr){kind, .over = expr->scope, .left = expr, .decimals = expr->decimals});
    }
    return expr;
}
