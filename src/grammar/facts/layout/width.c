// `width(h, m) = 2`: zeros pad these numbers to that many digits. Printing and reading do the work,
// so all that is left of it as a fact is that they are not negative.
#include "grammar/parse/parser.h"

enum { MOST_DIGITS = 19 };

// The width that `= 2` gives, or 0.
static int read_width(const Token *sign) {
    bool is_width = token_is(sign, "=") && sign[1].kind == TOKEN_NUMBER && !sign[1].decimals &&
                    range_has((Range){1, MOST_DIGITS}, sign[1].value);
    return is_width ? (int)sign[1].value : 0;
}

static void note_types(Arena *arena, const Token *token, Types *types) {
    if (!token_is(token, "width") || !token_is(token + 1, "(")) {
        return;
    }
    const Token *after = token_after_names(token + 2);
    if (token_is(after, ")") && read_width(after + 1)) {
        parser_note_type(arena, types, token + 2, (Type){.width = read_width(after + 1)});
    }
}

static bool parse(Parser *parser) {
    const char *remedy = "write it like width(h, m) = 2, with 1 to 19 digits";
    const Token *start = parser->token;
    Set variables = 0;
    parser->token += 2;
    if (!parse_names(parser, &variables) || !parser_expect(parser, ")", remedy)) {
        return false;
    }
    int width = read_width(parser->token);
    if (!width) {
        return parser_unexpected(parser, "`=` and a number of digits", remedy);
    }
    parser->token += 2;
    FOR_EACH(index, variables) {
        const Variable *variable = &parser->maker.grammar->variables[index];
        if (variable->kind != VARIABLE_NUMBER) {
            return parser_fail(parser, start, remedy, "`%s` is not a number", variable->name);
        }
        if (variable->width != width) {
            return parser_fail(parser, start, "give it one width, in the problem's own `where`",
                               "`%s` must be written alike in every test", variable->name);
        }
        parser_imply(parser, expr_number(parser->maker, 0), LESS_OR_EQUAL, variable->expr);
    }
    return true;
}

static const char *const keywords[] = {"width", NULL};

const FactSyntax width_syntax = {.keywords = keywords, .parse = parse, .note_types = note_types};
