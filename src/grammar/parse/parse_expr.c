#include "grammar/parse/parser.h"

#include "base/text.h"

enum { NESTING_LIMIT = 32, SIZE_LIMIT = 200, DECIMALS_LIMIT = 36 };

static const Expr *parse_unary(Parser *parser);

static bool check_operands(Parser *parser, const Token *at, ExprKind kind, const Expr *left,
                           const Expr *right) {
    Guard both;
    if (!guard_meet(left->guard, right->guard, &both)) {
        return parser_fail(parser, at, "give each alternative a fact of its own",
                           "these variables are in different alternatives");
    }
    bool divides = kind == EXPR_DIVIDE || kind == EXPR_REMAINDER;
    if (divides && right->kind == EXPR_NUMBER && right->value == 0) {
        return parser_fail(parser, at, "change the divisor", "this divides by zero");
    }
    bool plain_power = right->kind == EXPR_NUMBER && right->value >= 0 && left->kind != EXPR_NUMBER;
    if (kind == EXPR_POWER && (right->decimals || (left->decimals && !plain_power))) {
        return parser_fail(parser, at, "write a product like 2*10^5 or 2e5",
                           "a power needs whole numbers");
    }
    return true;
}

static const Expr *combine(Parser *parser, const Token *at, ExprKind kind, const Expr *left,
                           const Expr *right) {
    if (!left || !right || !check_operands(parser, at, kind, left, right)) {
        return NULL;
    }
    if (kind == EXPR_POWER && left->kind == EXPR_NUMBER && right->kind == EXPR_NUMBER &&
        left->value == 10 && range_has((Range){-18, -1}, right->value)) {
        return expr_new(parser->maker, (Expr){.value = 1, .decimals = (int)-right->value});
    }
    const Expr *expr = expr_binary(parser->maker, kind, left, right);
    if (wide_abs(expr->value) == WIDE_LIMIT || expr->decimals > DECIMALS_LIMIT) {
        parser_fail(parser, at, "use a smaller bound", "the result overflows 128 bits");
        return NULL;
    }
    if (expr->size > SIZE_LIMIT) {
        parser_fail(parser, at, "split it into several facts", "this expression is too long");
        return NULL;
    }
    return expr;
}

// A variable, or one of its elements.
static const Expr *parse_reference(Parser *parser, int variable) {
    const Variable *declared = &parser->maker.grammar->variables[variable];
    const Token *bracket = parser->token;
    if (!parser_accept(parser, "[")) {
        return declared->expr;
    }
    if (declared->scope == ROOT) {
        parser_fail(parser, bracket, "leave the index out", "`%s` is not an array", declared->name);
        return NULL;
    }
    const Expr *index = parse_expr(parser);
    if (!index || !parser_expect(parser, "]", "write an element like a[i] or a[1]")) {
        return NULL;
    }
    if (index->decimals) {
        parser_fail(parser, bracket + 1, "use a whole number", "an index cannot have decimals");
        return NULL;
    }
    return expr_new(parser->maker, (Expr){EXPR_ELEMENT, variable, .left = index});
}

static bool not_a_string(Parser *parser, const Token *at) {
    const char *remedy = arena_format(
        parser->maker.arena, "to make it one, give its characters: %s in \"a-z\"", at->text);
    return parser_fail(parser, at, remedy, "`%s` is not a string", at->text);
}

static const Expr *parse_length(Parser *parser) {
    const Grammar *grammar = parser->maker.grammar;
    const Token *name = parser->token;
    int variable = parser_variable(parser);
    if (variable == NONE) {
        return NULL;
    }
    const Variable *declared = &grammar->variables[variable];
    if (declared->kind == VARIABLE_STRING) {
        return parse_reference(parser, variable);
    }
    if (declared->is_array) {
        return grammar->scopes[declared->scope].count;
    }
    not_a_string(parser, name);
    return NULL;
}

// The rest of count(a, 5) or count(op, "?"): how many values of a number or a tag are this one.
static const Expr *parse_tally(Parser *parser, const Token *name, const Variable *variable) {
    const Grammar *grammar = parser->maker.grammar;
    if (variable->scope == ROOT) {
        parser_fail(parser, name, "use it on an array, or on a variable within a `repeat`",
                    "there is only one value for `count` to range over");
        return NULL;
    }
    if (!parser_expect(parser, ",", "write it like count(a, 0) or count(op, \"?\")")) {
        return NULL;
    }
    const Token *start = parser->token;
    int parent = grammar->scopes[variable->scope].parent;
    int64_t word = 0;
    if (variable->words ? !parse_word(parser, variable, &word)
                        : start->kind == TOKEN_STRING && !not_a_string(parser, name)) {
        return NULL;
    }
    const Expr *value = variable->words ? expr_number(parser->maker, word) : parse_expr(parser);
    value = value ? bind_expr(parser, start, value, NONE) : NULL;
    if (value &&
        (!scope_encloses(grammar, value->scope, parent) || value->decimals > variable->decimals)) {
        parser_fail(parser, start, "count a number, or a variable that does not repeat with it",
                    "this is not one value that `%s` can have", variable->name);
        return NULL;
    }
    const Expr *hit = combine(parser, name, EXPR_EQUALS, variable->expr, value);
    return hit ? expr_gathered(parser->maker, EXPR_SUM, hit, parent) : NULL;
}

// count(s, "ab"). A string that is alone in its scope is a row of a grid, and the count covers all
// the rows.
static const Expr *parse_count(Parser *parser) {
    const Grammar *grammar = parser->maker.grammar;
    const Token *name = parser->token;
    int variable = parser_variable(parser);
    if (variable != NONE && !set_has(grammar->strings, variable)) {
        return parse_tally(parser, name, &grammar->variables[variable]);
    }
    if (variable == NONE || !parser_expect(parser, ",", "write it like count(s, \"a\")")) {
        return NULL;
    }
    const Letters *letters = parser_letters(parser);
    if (!letters) {
        return NULL;
    }
    const Variable *string = &grammar->variables[variable];
    bool grid = string->is_array || (string->scope != ROOT &&
                                     grammar->scopes[string->scope].variables == SET_OF(variable));
    return expr_new(parser->maker,
                    (Expr){EXPR_COUNT, variable, grid ? string->scope : NONE, .letters = letters});
}

static const Expr *parse_aggregate(Parser *parser, const Token *name, ExprKind kind) {
    const Expr *expr = parse_expr(parser);
    if (expr && kind != EXPR_SUM && token_is(parser->token, ",")) {
        while (expr && parser_accept(parser, ",")) {
            ExprKind pick = kind == EXPR_MIN ? EXPR_LESSER : EXPR_GREATER;
            expr = combine(parser, name, pick, expr, parse_expr(parser));
        }
        return expr;
    }
    expr = expr ? bind_expr(parser, name, expr, NONE) : NULL;
    if (expr && expr->scope == ROOT) {
        parser_fail(parser, name,
                    expr->kind == EXPR_COUNT
                        ? "leave it out: `count` already covers a whole array or grid"
                        : "use it on an array, or on a variable within a `repeat`",
                    "there is only one value for `%s` to range over", name->text);
        return NULL;
    }
    return expr ? expr_gathered(parser->maker, kind, expr,
                                parser->maker.grammar->scopes[expr->scope].parent)
                : NULL;
}

static const Expr *parse_abs(Parser *parser, const Token *at) {
    const Expr *expr = parse_expr(parser);
    return combine(parser, at, EXPR_ABS, expr, expr);
}

// gcd(a, b), of two numbers or more.
static const Expr *parse_gcd(Parser *parser, const Token *name) {
    const char *remedy = "write it like gcd(a, b), with two or more whole numbers";
    const Expr *expr = parse_expr(parser);
    if (!expr || !parser_expect(parser, ",", remedy)) {
        return NULL;
    }
    do {
        expr = combine(parser, name, EXPR_GCD, expr, parse_expr(parser));
    } while (expr && parser_accept(parser, ","));
    if (expr && expr->decimals) {
        parser_fail(parser, name, remedy, "`gcd` cannot take numbers with decimals");
        return NULL;
    }
    return expr;
}

// Says what is wrong with a call that is not one of the functions of expressions.
static void reject_call(Parser *parser, const Token *name) {
    static const char *const functions[] = {"len", "sum", "count", "min", "max", "abs", "gcd"};
    Arena *arena = parser->maker.arena;
    const char **known = NULL;
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        *ARENA_PUSH(arena, known, count) = functions[i];
    }
    for (const FactSyntax *const *syntax = parser->syntaxes; *syntax; syntax++) {
        if (syntax_is_called(*syntax, name)) {
            parser_fail(parser, name, "separate facts with `;`", "`%s` must start a fact",
                        name->text);
            return;
        }
        for (const char *const *keyword = (*syntax)->keywords; keyword && *keyword; keyword++) {
            *ARENA_PUSH(arena, known, count) = *keyword;
        }
    }
    *ARENA_PUSH(arena, known, count) = NULL;
    const char *nearest = text_nearest(name->text, known);
    const char *remedy = nearest ? arena_format(arena, "did you mean `%s`?", nearest)
                                 : arena_format(arena, "use %s, or a `validator:` program",
                                                text_list_english(arena, known));
    parser_fail(parser, name, remedy, "unknown function `%s`", name->text);
}

static const Expr *parse_call(Parser *parser) {
    const Token *name = parser->token;
    parser->token += 2;
    const Expr *expr = NULL;
    if (token_is(name, "len")) {
        expr = parse_length(parser);
    } else if (token_is(name, "count")) {
        expr = parse_count(parser);
    } else if (token_is(name, "abs")) {
        expr = parse_abs(parser, name);
    } else if (token_is(name, "gcd")) {
        expr = parse_gcd(parser, name);
    } else if (token_is(name, "sum")) {
        expr = parse_aggregate(parser, name, EXPR_SUM);
    } else if (token_is(name, "min") || token_is(name, "max")) {
        expr = parse_aggregate(parser, name, token_is(name, "min") ? EXPR_MIN : EXPR_MAX);
    } else {
        reject_call(parser, name);
    }
    return expr && parser_expect(parser, ")", "close the bracket") ? expr : NULL;
}

// |s| is a length, and |x| an absolute value.
static const Expr *parse_bars(Parser *parser) {
    const Grammar *grammar = parser->maker.grammar;
    const Token *bar = parser->token++;
    int variable = grammar_find(grammar, parser->token->text);
    bool string = variable != NONE && set_has(grammar->strings, variable);
    const Expr *expr = string ? parse_length(parser) : parse_abs(parser, bar);
    return expr && parser_expect(parser, "|", "close the bar") ? expr : NULL;
}

static const Expr *parse_name(Parser *parser) {
    const Token *name = parser->token;
    if (parser_accept(parser, "i")) {
        return expr_new(parser->maker, (Expr){EXPR_POSITION, .over = NONE});
    }
    int variable = parser_variable(parser);
    if (variable == NONE) {
        return NULL;
    }
    const Variable *declared = &parser->maker.grammar->variables[variable];
    Arena *arena = parser->maker.arena;
    if (declared->is_big) {
        parser_fail(parser, name, "compare it as it stands, or bound it within 64 bits",
                    "`%s` can pass 64 bits, so it cannot be a count or be used in arithmetic",
                    name->text);
        return NULL;
    }
    if (declared->kind == VARIABLE_STRING) {
        parser_fail(parser, name, arena_format(arena, "for its length, write len(%s)", name->text),
                    "`%s` is a string, not a number", name->text);
        return NULL;
    }
    if (declared->words) {
        parser_fail(parser, name,
                    arena_format(arena, "write %s = \"%s\"", name->text, declared->words[0]),
                    "`%s` is a word, not a number", name->text);
        return NULL;
    }
    return parse_reference(parser, variable);
}

static const Expr *parse_primary(Parser *parser) {
    const Token *token = parser->token;
    if (token->kind == TOKEN_NUMBER && token->value == WIDE_LIMIT) {
        parser_fail(parser, token, "past 64 bits, a number can only bound a variable as it stands",
                    "this number has too many digits");
        return NULL;
    }
    if (token->kind == TOKEN_NUMBER) {
        parser->token++;
        return expr_new(parser->maker, (Expr){.value = token->value, .decimals = token->decimals});
    }
    if (token->kind == TOKEN_NAME) {
        return token_is(token + 1, "(") ? parse_call(parser) : parse_name(parser);
    }
    if (token_is(token, "|")) {
        return parse_bars(parser);
    }
    if (parser_accept(parser, "(") || parser_accept(parser, "{")) {
        const Expr *expr = parse_expr(parser);
        const char *closing = token_is(token, "(") ? ")" : "}";
        return expr && parser_expect(parser, closing, "close the bracket") ? expr : NULL;
    }
    parser_unexpected(parser, "a number or a variable", "write a fact like 1 <= n <= 1e5");
    return NULL;
}

static const Expr *parse_signed(Parser *parser) {
    const Token *token = parser->token;
    if (parser_accept(parser, "-")) {
        const Expr *zero = expr_number(parser->maker, 0);
        return combine(parser, token, EXPR_SUBTRACT, zero, parse_unary(parser));
    }
    if (parser_accept(parser, "+")) {
        return parse_unary(parser);
    }
    const Expr *base = parse_primary(parser);
    token = parser->token;
    if (base && parser_accept(parser, "^")) {
        return combine(parser, token, EXPR_POWER, base, parse_unary(parser));
    }
    return base;
}

// Every recursion passes through here, so this is where nesting is limited.
static const Expr *parse_unary(Parser *parser) {
    if (parser->nesting == NESTING_LIMIT) {
        parser_fail(parser, parser->token, "write it with fewer brackets",
                    "this expression is nested more than %d deep", NESTING_LIMIT);
        return NULL;
    }
    parser->nesting++;
    const Expr *expr = parse_signed(parser);
    parser->nesting--;
    return expr;
}

static const Expr *parse_product(Parser *parser) {
    const Expr *expr = parse_unary(parser);
    while (expr) {
        const Token *token = parser->token;
        ExprKind kind = EXPR_MULTIPLY;
        // As in `2n`: a name or a bracket that touches a number multiplies it.
        bool touches = token[-1].kind == TOKEN_NUMBER && token[-1].end == token->start &&
                       (token->kind == TOKEN_NAME || token_is(token, "("));
        if (parser_accept(parser, "/")) {
            kind = EXPR_DIVIDE;
        } else if (parser_accept(parser, "%") || parser_accept(parser, "mod")) {
            kind = EXPR_REMAINDER;
        } else if (!touches && !parser_accept(parser, "*")) {
            break;
        }
        expr = combine(parser, token, kind, expr, parse_unary(parser));
    }
    return expr;
}

const Expr *parse_expr(Parser *parser) {
    const Expr *expr = parse_product(parser);
    while (expr && (token_is(parser->token, "+") || token_is(parser->token, "-"))) {
        const Token *token = parser->token++;
        ExprKind kind = token_is(token, "+") ? EXPR_ADD : EXPR_SUBTRACT;
        expr = combine(parser, token, kind, expr, parse_product(parser));
    }
    return expr;
}
