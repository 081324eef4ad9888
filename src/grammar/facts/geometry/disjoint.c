// `disjoint(l, r)`, `disjoint(x1, x2, y1, y2)` and `disjoint(x, y, radius=r)`: no two intervals,
// rectangles or discs share a point. This file tells the forms apart.
#include "grammar/facts/geometry/disjoint.h"

static const char *const usage =
    "write disjoint(l, r), disjoint(x1, x2, y1, y2) or disjoint(x, y, radius=r)";

static bool require_same_decimals(Parser *parser, const Token *at, const Fact *fact, size_t first) {
    const Variable *a = parser_subject(parser, fact, first);
    const Variable *b = parser_subject(parser, fact, first + 1);
    return a->decimals == b->decimals ||
           parser_fail(parser, at, "name both in one `decimals`",
                       "`%s` and `%s` have different numbers of decimals", a->name, b->name);
}

static bool parse(Parser *parser) {
    const Token *name = parser->token;
    Fact fact = {0};
    bool discs = false;
    parser->token += 2;
    do {
        const Token *key = parser->token;
        if (key->kind == TOKEN_NAME && token_is(key + 1, "=")) {
            discs = token_is(key, "radius") && fact.subject_count == 2;
            if (!discs) {
                return parser_fail(parser, key, usage, "`%s=` does not belong here", key->text);
            }
            parser->token += 2;
        }
        if (!figure_parse_coordinate(parser, &fact)) {
            return false;
        }
    } while (!discs && parser_accept(parser, ","));
    if (!discs && fact.subject_count != 2 && fact.subject_count != 4) {
        return parser_fail(parser, name, usage, "`disjoint` takes 2 or 4 variables, not %zu",
                           fact.subject_count);
    }
    for (size_t i = 0; i + 1 < fact.subject_count; i += 2) {
        if (!require_same_decimals(parser, name, &fact, i)) {
            return false;
        }
        parser_imply(parser,
                     discs ? expr_number(parser->maker, 0) : parser_subject(parser, &fact, i)->expr,
                     LESS_OR_EQUAL, parser_subject(parser, &fact, discs ? 2 : i + 1)->expr);
    }
    const DisjointForm *form = fact.subject_count == 2 ? &disjoint_intervals : &disjoint_rectangles;
    form = discs ? &disjoint_discs : form;
    fact.kind = &form->fact;
    return figure_add(parser, fact, &form->room);
}

static const char *const keywords[] = {"disjoint", NULL};

const FactSyntax disjoint_syntax = {.keywords = keywords, .parse = parse};
