// Comparisons: `1 <= a, b <= n`, `op != "ADD"`. Other kinds of fact imply these for their bounds.
#include "grammar/facts/numbers/compare.h"
#include "grammar/parse/parser.h"
#include "grammar/solve/solver.h"
#include "grammar/validate/explain.h"

enum { LIST_LIMIT = VARIABLE_LIMIT, SHOWN_VALUES = 4 };

static bool holds_here(Cursor *cursor, const Fact *fact) {
    cursor->undefined = false;
    Wide left = cursor_evaluate(cursor, fact->left);
    Wide right = cursor_evaluate(cursor, fact->right);
    return cursor->undefined ||
           relation_is_sure(fact->relation, range_point(left), range_point(right));
}

// Holds every value that the expression takes, judging by each column's extremes.
static Range hull(const Input *input, const Expr *expr) {
    if (expr->kind == EXPR_NUMBER) {
        return range_point(expr->value);
    }
    if (expr->kind == EXPR_VARIABLE) {
        const Column *column = &input->columns[expr->variable];
        return column->low <= column->high ? (Range){column->low, column->high} : RANGE_ALL;
    }
    if (expr_form(expr) != FORM_OPERATION) {
        return RANGE_ALL;
    }
    return expr_apply_to_ranges(expr->kind, hull(input, expr->left),
                                expr->right ? hull(input, expr->right) : RANGE_ALL);
}

// The columns' extremes settle most comparisons without a look at each pass.
static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    const Input *input = cursor->input;
    return relation_is_sure(fact->relation, hull(input, fact->left), hull(input, fact->right)) ||
           check_each_pass(cursor, fact, violation);
}

// Gives the variable to blame, then the other variables, and then the value of each side that is
// more than a variable or a number.
static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    const Fact *fact = violation->fact;
    const Expr *sides[] = {fact->left, fact->right};
    int blamed = violation_variable(cursor->input->grammar, violation);
    Set rest = fact->direct;
    if (blamed != NONE && set_has(rest, blamed)) {
        explain_variable(out, cursor, blamed);
        rest &= ~SET_OF(blamed);
    }
    int shown = 1;
    FOR_EACH(variable, rest) {
        if (shown++ < SHOWN_VALUES) {
            explain_variable(out, cursor, variable);
        }
    }
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const Expr *side = sides[i];
        bool is_plain = side->kind == EXPR_NUMBER || side->kind == EXPR_VARIABLE;
        if (fact->names[i] && !is_plain && !(side->decimals && side->direct)) {
            const char *which = side->kind == EXPR_MIN || side->kind == EXPR_MAX ? "reaches" : "is";
            buffer_format(out, "%s`%s` %s ", out->size ? " and " : "", fact->names[i], which);
            explain_number(out, cursor_evaluate(cursor, side), side->decimals);
        }
    }
}

// The expression less a number that is added to it.
static const Expr *without_offset(const Expr *expr, Wide *offset) {
    bool shifted =
        (expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT) && expr->right->kind == EXPR_NUMBER;
    *offset = shifted ? expr_apply(expr->kind, 0, expr->right->value) : 0;
    return shifted ? expr->left : expr;
}

// Whether the sides differ only by numbers that break the relation, as in n = n-1 from a tree with
// n edges. Narrowing would need a round for each value of n to find that out.
static bool never_holds(const Fact *fact) {
    Wide left = 0;
    Wide right = 0;
    return without_offset(fact->left, &left)->key == without_offset(fact->right, &right)->key &&
           !relation_is_sure(fact->relation, range_point(left), range_point(right));
}

static bool narrow(Solver *solver, const Fact *fact) {
    Range left = solver_range(solver, fact->left);
    Range right = solver_range(solver, fact->right);
    if (solver->undefined || relation_is_sure(fact->relation, left, right)) {
        return true;
    }
    if (!fact->gapless && never_holds(fact)) {
        return false;
    }
    if (fact->relation == EQUAL) {
        return solver_narrow(solver, fact->left, right) && solver_narrow(solver, fact->right, left);
    }
    if (fact->relation == UNEQUAL) {
        return solver_narrow_unequal(solver, fact->left, left, right) &&
               solver_narrow_unequal(solver, fact->right, right, left);
    }
    Range gap = range_from(fact->relation == LESS);
    return solver_narrow(solver, fact->left, range_subtract(right, gap)) &&
           solver_narrow(solver, fact->right, range_add(left, gap));
}

const FactKind comparison_kind =
    FACT_KIND("compare", check, explain, .holds_here = holds_here, .narrow = narrow);

// The expressions between two comparison signs.
typedef struct {
    const Expr *exprs[LIST_LIMIT];
    const Token *starts[LIST_LIMIT];
    const char *names[LIST_LIMIT];
    size_t count;
} Operands;

// op = "ADD" or op != "ADD".
static bool parse_word_comparison(Parser *parser, const Variable *tag) {
    Relation relation = token_is(parser->token + 1, "=") ? EQUAL : UNEQUAL;
    int64_t value = 0;
    parser->token += 2;
    if (!parse_word(parser, tag, &value)) {
        return false;
    }
    parser_compare(parser, tag->expr, relation, expr_number(parser->maker, value));
    return true;
}

static bool parse_operands(Parser *parser, Operands *operands) {
    operands->count = 0;
    do {
        const Token *start = parser->token;
        if (operands->count == LIST_LIMIT) {
            return parser_fail(parser, start, "split it into several facts",
                               "this list is too long");
        }
        const Expr *expr = parse_expr(parser);
        if (!expr) {
            return false;
        }
        if (operands->count && !(expr->variables && operands->exprs[0]->variables) &&
            (expr->kind == EXPR_NUMBER || operands->exprs[0]->kind == EXPR_NUMBER) &&
            (!token_ends_fact(parser->token) || operands->exprs[0]->kind == EXPR_NUMBER)) {
            return parser_fail(parser, start - 1,
                               "separate facts with `;`, and write numbers without commas",
                               "a comma joins variables that share their bounds");
        }
        operands->exprs[operands->count] = expr;
        operands->starts[operands->count] = start;
        operands->names[operands->count++] = parser_text(parser, start);
    } while (parser_accept(parser, ","));
    return true;
}

// Catches a bound that no 64-bit value can reach, and 100.000 written for 100000.
static bool check_bound(Parser *parser, const Token *at, const Expr *bound, const Expr *other) {
    if (bound->kind != EXPR_NUMBER || other->kind != EXPR_VARIABLE) {
        return true;
    }
    const char *name = parser->maker.grammar->variables[other->variable].name;
    if (bound->decimals && !other->decimals) {
        const char *remedy = arena_format(
            parser->maker.arena, "write a whole number, or allow decimals: decimals(%s) <= %d",
            name, bound->decimals);
        return parser_fail(parser, at, remedy, "`%s` is a whole number, but this bound is not",
                           name);
    }
    Wide value = expr_scaled(parser->maker, bound, other->decimals)->value;
    value /= wide_power(10, MAX(bound->decimals - other->decimals, 0));
    return range_has((Range){(Wide)INT64_MIN - 1, (Wide)INT64_MAX + 1}, value) ||
           parser_fail(parser, at,
                       "values with decimals, or with a tighter bound, reach about 9.2e18: lower "
                       "this bound or leave it out",
                       "this bound of `%s` overflows 64 bits", name);
}

static bool compare_all(Parser *parser, const Operands *left, Relation relation,
                        const Operands *right, const Token *sign) {
    for (size_t i = 0; i < left->count * right->count; i++) {
        size_t a = i / right->count;
        size_t b = i % right->count;
        Fact fact =
            fact_comparison(parser->maker.grammar, left->exprs[a], relation, right->exprs[b]);
        fact.names[0] = left->names[a];
        fact.names[1] = right->names[b];
        if (parser->facts.count > FACT_LIMIT) {
            return true; // parse_facts reports it
        }
        fact.place = parser_place(parser, MAX(left->starts[a], right->starts[b]));
        if (!check_bound(parser, left->starts[a], fact.left, fact.right) ||
            !check_bound(parser, right->starts[b], fact.right, fact.left) ||
            !bind_comparison(parser, sign, fact)) {
            return false;
        }
    }
    return true;
}

typedef struct {
    const char *text;
    Relation relation;
    bool flipped; // a >= b is kept as b <= a
} Sign;

// Takes a comparison sign, or returns null.
static const Sign *accept_sign(Parser *parser) {
    static const Sign signs[] = {
        {"<=", LESS_OR_EQUAL, false}, {"<", LESS, false},          {"=", EQUAL, false},
        {"!=", UNEQUAL, false},       {">=", LESS_OR_EQUAL, true}, {">", LESS, true},
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (parser_accept(parser, signs[i].text)) {
            return &signs[i];
        }
    }
    return NULL;
}

static bool parse_chain(Parser *parser) {
    Operands sides[2];
    if (!parse_operands(parser, &sides[0])) {
        return false;
    }
    for (size_t links = 0;; links++) {
        const Token *at = parser->token;
        const Sign *sign = accept_sign(parser);
        if (!sign) {
            return links > 0 ||
                   parser_unexpected(parser, "a comparison",
                                     "write a fact like 1 <= n <= 1e5; between YAML's brackets a "
                                     "comma splits a fact, so put it in quotes there");
        }
        const Operands *before = &sides[links % 2];
        Operands *after = &sides[1 - links % 2];
        if (!parse_operands(parser, after) ||
            !compare_all(parser, sign->flipped ? after : before, sign->relation,
                         sign->flipped ? before : after, at)) {
            return false;
        }
    }
}

static bool parse(Parser *parser) {
    const Variable *variable = parser_peek_variable(parser);
    if (variable && variable->words &&
        (token_is(parser->token + 1, "=") || token_is(parser->token + 1, "!="))) {
        return parse_word_comparison(parser, variable);
    }
    return parse_chain(parser);
}

// Whatever no other kind recognises is read as a comparison.
static size_t recognise(const Parser *parser) {
    (void)parser;
    return 1;
}

const FactSyntax compare_syntax = {.recognise = recognise, .parse = parse};
