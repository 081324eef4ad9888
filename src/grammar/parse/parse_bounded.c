#include "grammar/parse/parse_bounded.h"

#include "grammar/parse/parse_subjects.h"

#include <string.h>

size_t recognise_bounded(const Parser *parser, const BoundedCall *call) {
    for (const Token *token = parser->token; !parser->row && !token_ends_fact(token); token++) {
        if (call->starts(token)) {
            return (size_t)(token - parser->token) + call->starts(token);
        }
    }
    return 0;
}

static bool is_sign(const Token *token) {
    return token_is(token, "<") || token_is(token, "<=") || token_is(token, "=") ||
           token_is(token, ">=") || token_is(token, ">");
}

// Notes the bound that `call SIGN bound` gives or, if `before`, `bound SIGN call`.
static bool add_bound(Parser *parser, const BoundedCall *call, Fact *fact, const Token *sign,
                      const Expr *bound, bool before) {
    const Grammar *grammar = parser->maker.grammar;
    const Variable *subject = parser_subject(parser, fact, 0);
    bool less = token_is(sign, "<=") || token_is(sign, "<");
    bool greater = token_is(sign, ">=") || token_is(sign, ">");
    bool strict = token_is(sign, "<") || token_is(sign, ">");
    bool sets_most = before ? !less : !greater;
    bool sets_least = before ? !greater : !less;
    if (!is_sign(sign) || (sets_most && fact->right) || (sets_least && fact->left)) {
        return parser_fail(parser, sign, call->usage, "`%s` takes a least and a most, once each",
                           call->name);
    }
    bound = bind_expr(parser, sign, bound, NONE);
    if (!bound) {
        return false;
    }
    if (bound->decimals || bound->guard.branches ||
        (bound->variables != bound->direct && !call->takes_aggregates) ||
        !scope_encloses(grammar, bound->scope, grammar->scopes[subject->scope].parent)) {
        return parser_fail(parser, sign, call->usage,
                           "this bound must be one whole number for all the values of `%s`",
                           subject->name);
    }
    fact->right = sets_most ? expr_plus(parser->maker, bound, -strict) : fact->right;
    fact->left = sets_least ? expr_plus(parser->maker, bound, strict) : fact->left;
    return true;
}

bool parse_bounded(Parser *parser, const BoundedCall *call, Fact *fact) {
    const Expr *before = NULL;
    if (!call->starts(parser->token)) {
        const Token *token = parser->token;
        while (!token_ends_fact(token) && !call->starts(token)) {
            token++;
        }
        if (!is_sign(token - 1)) {
            return parser_fail(parser, token, call->usage, "`%s` must stand alone beside a bound",
                               call->name);
        }
        before = parse_expr(parser);
        if (!before) {
            return false;
        }
        if (token_ends_fact(parser->token) || !call->starts(parser->token + 1)) {
            return parser_unexpected(
                parser, arena_format(parser->maker.arena, "a comparison with `%s`", call->name),
                call->usage);
        }
        parser->token++;
    }
    const Token *start = parser->token;
    if (!call->parse(parser, fact) ||
        (before && !add_bound(parser, call, fact, start - 1, before, true))) {
        return false;
    }
    if (token_ends_fact(parser->token)) {
        return before || parser_unexpected(parser, "a comparison", call->usage);
    }
    const Token *sign = parser->token++;
    const Expr *after = parse_expr(parser);
    return after && add_bound(parser, call, fact, sign, after, false);
}

static bool are_alike(const Fact *a, const Fact *b) {
    return a->kind == b->kind && a->constrains == b->constrains &&
           a->details.size == b->details.size &&
           (!a->details.size || memcmp(a->details.data, b->details.data, a->details.size) == 0);
}

Range bounded_range_among(Cursor *cursor, const Fact *fact, FactList facts) {
    Range range = bounded_range(cursor, fact);
    for (size_t i = 0; i < facts.count; i++) {
        if (are_alike(fact, facts.items[i])) {
            range = range_meet(range, bounded_range(cursor, facts.items[i]));
        }
    }
    return range;
}
