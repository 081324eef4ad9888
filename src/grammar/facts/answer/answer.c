// `answer != "-1"`, `0 <= answer <= 1e9`. These become Promises and not Facts, since the solver and
// the generator can do nothing about them. Where the input has a variable `answer`, it is that one.
#include "grammar/parse/parser.h"

#include <math.h>
#include <string.h>

static const char remedy[] =
    "compare it with a word or a number in a fact of its own, like answer != \"-1\" or "
    "0 <= answer <= 1e9";

// One side of a comparison.
typedef struct {
    bool is_answer;
    const char *word;
    long double number;
} Side;

// As it is in `op = answer`, where one kind of query starts with that word.
static bool is_tag_word(const Grammar *grammar, const char *word) {
    FOR_EACH(index, grammar->tags) {
        const Variable *tag = &grammar->variables[index];
        for (size_t i = 0; tag->words && i < tag->tag_count; i++) {
            if (strcmp(tag->words[i], word) == 0) {
                return true;
            }
        }
    }
    return false;
}

// It claims every fact that mentions the answer, so that a misuse gets this file's error.
static size_t recognise(const Parser *parser) {
    const Grammar *grammar = parser->maker.grammar;
    for (const Token *token = parser->token; !token_ends_fact(token); token++) {
        if (token_is(token, "answer") && grammar_find(grammar, "answer") == NONE &&
            (token == parser->token || !is_tag_word(grammar, "answer"))) {
            return SIZE_MAX;
        }
    }
    return 0;
}

static bool misused(Parser *parser, const Token *token) {
    return parser_fail(parser, token, remedy, "`answer` cannot be used in this way");
}

static bool parse_side(Parser *parser, Side *side) {
    const Token *first = parser->token;
    *side = (Side){.is_answer = parser_accept(parser, "answer")};
    if (side->is_answer) {
        return true;
    }
    if (first->kind == TOKEN_STRING) {
        side->word = parser->token++->text;
        return (side->word[0] && !strpbrk(side->word, " \t")) ||
               parser_fail(parser, first, "give the first word only",
                           "`answer` is one word, so it is never \"%s\"", side->word);
    }
    const Expr *expr = first->kind == TOKEN_NAME ? NULL : parse_expr(parser);
    if (!expr || expr->kind != EXPR_NUMBER) {
        return misused(parser, first);
    }
    side->number = (long double)expr->value / powl(10, expr->decimals);
    return true;
}

// `turned` says that the sign is `>` or `>=`, so that the relation holds from right to left.
static Relation parse_sign(Parser *parser, bool *turned) {
    static const struct {
        const char *text;
        Relation relation;
    } signs[] = {{"<=", LESS_OR_EQUAL}, {">=", LESS_OR_EQUAL}, {"<", LESS},    {">", LESS},
                 {"=", EQUAL},          {"==", EQUAL},         {"!=", UNEQUAL}};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (parser_accept(parser, signs[i].text)) {
            *turned = signs[i].text[0] == '>';
            return signs[i].relation;
        }
    }
    return NO_RELATION;
}

static bool parse(Parser *parser) {
    Side left;
    if (!parse_side(parser, &left)) {
        return false;
    }
    do {
        const Token *sign = parser->token;
        bool turned = false;
        Relation relation = parse_sign(parser, &turned);
        Side right;
        if (relation == NO_RELATION) {
            return misused(parser, sign);
        }
        if (!parse_side(parser, &right)) {
            return false;
        }
        const Side *other = left.is_answer ? &right : &left;
        if (left.is_answer == right.is_answer || (other->word && relation_is_less(relation))) {
            return misused(parser, sign);
        }
        *ARENA_PUSH(parser->maker.arena, parser->promises.items, parser->promises.count) =
            (Promise){.relation = relation,
                      .answer_is_left = left.is_answer != turned,
                      .word = other->word,
                      .number = other->number,
                      .text = parser->origin.text};
        left = right;
    } while (!token_ends_fact(parser->token));
    return true;
}

const FactSyntax answer_syntax = {.recognise = recognise, .parse = parse};
