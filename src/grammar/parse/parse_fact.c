#include "grammar/parse/parser.h"

static void note_types(const Parser *parser, const Token *first, Types *types) {
    for (const FactSyntax *const *syntax = parser->syntaxes; *syntax; syntax++) {
        if ((*syntax)->note_types) {
            (*syntax)->note_types(parser->maker.arena, first, types);
        }
    }
}

// The facts are read twice, for a type that follows from a later one: `a in s; s in "a-z"`.
bool parse_types(Parser *parser, Where where, Types *types) {
    for (size_t i = 0; i < 2 * where.count; i++) {
        if (!parser_start(parser, where.phrases[i % where.count])) {
            return false;
        }
        for (const Token *token = parser->token; token->kind != TOKEN_END; token++) {
            if (token == parser->token || token_is(token - 1, ";")) {
                note_types(parser, token, types);
            }
        }
    }
    for (const FactSyntax *const *syntax = parser->syntaxes; *syntax; syntax++) {
        if ((*syntax)->note_joint_types && !(*syntax)->note_joint_types(parser, where, types)) {
            return false;
        }
    }
    return true;
}

// The syntax that recognises the most tokens. There is always one, as anything may be a comparison.
static const FactSyntax *recognise(const Parser *parser) {
    const FactSyntax *best = parser->syntaxes[0];
    size_t most = 0;
    for (const FactSyntax *const *syntax = parser->syntaxes; *syntax; syntax++) {
        size_t tokens = (*syntax)->recognise ? (*syntax)->recognise(parser) : 0;
        if (syntax_is_called(*syntax, parser->token)) {
            tokens = MAX(tokens, 2);
        }
        if (tokens > most) {
            best = *syntax;
            most = tokens;
        }
    }
    return best;
}

bool parse_any_fact(Parser *parser) {
    return recognise(parser)->parse(parser);
}

static bool parse_fact(Parser *parser) {
    const Token *first = parser->token;
    while (!token_ends_fact(parser->token)) {
        parser->token++;
    }
    parser->origin =
        (Fact){.text = parser_text(parser, first), .place = parser_place(parser, first)};
    parser->token = first;
    return parse_any_fact(parser);
}

bool parse_facts(Parser *parser, Where where) {
    for (size_t i = 0; i < where.count; i++) {
        if (!parser_start(parser, where.phrases[i])) {
            return false;
        }
        while (parser->token->kind != TOKEN_END) {
            const Token *first = parser->token;
            if (parser_accept(parser, ";")) {
                continue;
            }
            if (!parse_fact(parser)) {
                return false;
            }
            if (!token_ends_fact(parser->token)) {
                return parser_unexpected(parser, "the end of the fact",
                                         "separate facts with `;`, and multiply with `*`");
            }
            if (parser->facts.count > FACT_LIMIT) {
                return parser_fail(parser, first, "describe the rest with a `validator:` program",
                                   "there are more than %d facts", FACT_LIMIT);
            }
        }
    }
    for (const FactSyntax *const *syntax = parser->syntaxes; *syntax; syntax++) {
        if ((*syntax)->finish && !(*syntax)->finish(parser)) {
            return false;
        }
    }
    return true;
}
