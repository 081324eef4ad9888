// `decimals(x, y) <= 6`. The first such fact sets how a variable is scaled and written. One that
// allows fewer decimals, as a subtask's may, becomes a comparison.
#include "grammar/parse/parser.h"

enum { MOST_DECIMALS = 18 };

// Whether it is `<= d`, `< d` or `= d` for a possible number of decimals.
static bool read_decimals(const Token *sign, Type *type) {
    if ((!token_is(sign, "<=") && !token_is(sign, "<") && !token_is(sign, "=")) ||
        sign[1].kind != TOKEN_NUMBER || sign[1].decimals) {
        return false;
    }
    Wide decimals = sign[1].value - token_is(sign, "<");
    type->decimals = (int)range_nearest((Range){0, MOST_DECIMALS}, decimals);
    type->all_decimals = token_is(sign, "=");
    return type->decimals == decimals;
}

static void note_types(Arena *arena, const Token *token, Types *types) {
    if (!token_is(token, "decimals") || !token_is(token + 1, "(")) {
        return;
    }
    const Token *after = token_after_names(token + 2);
    Type type = {0};
    if (token_is(after, ")") && read_decimals(after + 1, &type)) {
        parser_note_type(arena, types, token + 2, type);
    }
}

// Fewer decimals than the variable has make its scaled value a multiple of a power of ten.
static bool parse(Parser *parser) {
    const char *remedy = "write it like decimals(x, y) <= 6, with at most 18";
    const Token *start = parser->token;
    Set variables = 0;
    Type type = {0};
    parser->token += 2;
    if (!parse_names(parser, &variables) || !parser_expect(parser, ")", remedy)) {
        return false;
    }
    if (!read_decimals(parser->token, &type)) {
        return parser_unexpected(parser, "`<=` or `=` and a number of decimals", remedy);
    }
    parser->token += 2;
    FOR_EACH(index, variables) {
        const Variable *variable = &parser->maker.grammar->variables[index];
        if (variable->kind != VARIABLE_NUMBER) {
            return parser_fail(parser, start, remedy, "`%s` is not a number", variable->name);
        }
        if (type.decimals < variable->decimals) {
            Maker maker = parser->maker;
            const Expr *unit = expr_new(maker, (Expr){.value = 1, .decimals = type.decimals});
            const Expr *rest = expr_binary(maker, EXPR_REMAINDER, variable->expr, unit);
            parser_compare(parser, rest, EQUAL, expr_number(maker, 0));
        }
    }
    return true;
}

static const char *const keywords[] = {"decimals", NULL};

const FactSyntax decimals_syntax = {.keywords = keywords, .parse = parse, .note_types = note_types};
