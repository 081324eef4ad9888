#include "grammar/parse/parser.h"

#include "base/text.h"

#include <string.h>

bool parser_start(Parser *parser, Phrase phrase) {
    parser->phrase = phrase;
    parser->token = lexer_split(parser->maker.arena, phrase, parser->error);
    return parser->token != NULL;
}

bool parser_accept(Parser *parser, const char *text) {
    bool found = token_is(parser->token, text);
    parser->token += found;
    return found;
}

Place parser_place(const Parser *parser, const Token *token) {
    return phrase_place(parser->phrase, token->start);
}

const char *parser_text(const Parser *parser, const Token *first) {
    size_t end = parser->token > first ? parser->token[-1].end : first->start;
    return arena_copy(parser->maker.arena,
                      (Slice){parser->phrase.text + first->start, end - first->start});
}

bool parser_unexpected(Parser *parser, const char *wanted, const char *remedy) {
    const Token *token = parser->token;
    if (token->kind == TOKEN_END || token_is(token, ";")) {
        return parser_fail(parser, token, remedy, "expected %s, but nothing follows", wanted);
    }
    return parser_fail(parser, token, remedy, "expected %s, found `%.*s`", wanted,
                       (int)MIN(token->end - token->start, 60), parser->phrase.text + token->start);
}

bool parser_expect(Parser *parser, const char *text, const char *remedy) {
    return parser_accept(parser, text) ||
           parser_unexpected(parser, arena_format(parser->maker.arena, "`%s`", text), remedy);
}

int grammar_find(const Grammar *grammar, const char *name) {
    for (int variable = 0; variable < grammar->variable_count; variable++) {
        if (strcmp(grammar->variables[variable].name, name) == 0) {
            return variable;
        }
    }
    return NONE;
}

// The variable that a statement's `a_i` or `ai` means, or else the most similar one.
static const char *nearest_name(Arena *arena, const Grammar *grammar, const char *const *names,
                                const char *word) {
    size_t length = strcspn(word, "_");
    length -= !word[length] && length > 1 && word[length - 1] == 'i';
    int stem = grammar_find(grammar, arena_copy(arena, (Slice){word, length}));
    return stem != NONE ? names[stem] : text_nearest(word, names);
}

int parser_variable(Parser *parser) {
    const Grammar *grammar = parser->maker.grammar;
    const Token *token = parser->token;
    if (token->kind != TOKEN_NAME) {
        parser_unexpected(parser, "a variable", "write a name from `input`");
        return NONE;
    }
    int variable = grammar_find(grammar, token->text);
    if (variable != NONE) {
        parser->token++;
        return variable;
    }
    const char *names[VARIABLE_LIMIT + 1] = {0};
    for (int i = 0; i < grammar->variable_count; i++) {
        names[i] = grammar->variables[i].name;
    }
    Arena *arena = parser->maker.arena;
    const char *nearest = nearest_name(arena, grammar, names, token->text);
    const char *remedy = "a variable must be in `input` before it is used";
    if (nearest) {
        remedy = arena_format(arena, "did you mean `%s`?", nearest);
    } else if (names[0]) {
        remedy =
            arena_format(arena, "use %s, or add it to `input`", text_list_english(arena, names));
    }
    parser_fail(parser, token, remedy, "unknown variable `%s`", token->text);
    return NONE;
}

static bool add_letters(Parser *parser, const Token *token, Letters *letters) {
    for (const unsigned char *at = (const unsigned char *)token->text; *at; at++) {
        unsigned first = *at;
        at += at[1] == '-' && at[2] ? 2 : 0;
        if (first < ' ' || MAX(first, *at) > '~') {
            return parser_fail(parser, token, "write printable ASCII characters, like \"a-z0-9\"",
                               "this set has a character that a test cannot hold");
        }
        if (first > *at) {
            return parser_fail(parser, token, "put a `-` that stands for itself first or last",
                               "the range `%c-%c` is empty", first, *at);
        }
        memset(letters->has + first, true, *at - first + 1);
    }
    return token->text[0] ||
           parser_fail(parser, token, "list the characters, like \"a-z\"", "this set is empty");
}

const Letters *parser_letters(Parser *parser) {
    if (parser->token->kind != TOKEN_STRING) {
        parser_unexpected(parser, "characters in quotes", "write them like \"a-z\" or \".#\"");
        return NULL;
    }
    Letters *letters = ARENA_NEW(parser->maker.arena, Letters, 1);
    return add_letters(parser, parser->token++, letters) ? letters : NULL;
}

void parser_add(Parser *parser, Fact fields) {
    fields.text = parser->origin.text;
    fields.place = fields.place.source ? fields.place : parser->origin.place;
    fact_list_add(parser->maker.arena, &parser->facts, fact_new(parser->maker, fields));
}

void parser_compare(Parser *parser, const Expr *left, Relation relation, const Expr *right) {
    parser_add(parser, fact_comparison(parser->maker.grammar, left, relation, right));
}

void parser_imply(Parser *parser, const Expr *left, Relation relation, const Expr *right) {
    fact_list_add(parser->maker.arena, &parser->facts,
                  fact_implied(parser->maker, &parser->origin, left, relation, right));
}

bool token_ends_fact(const Token *token) {
    return token->kind == TOKEN_END || token_is(token, ";");
}

const Token *token_after_names(const Token *token) {
    while (token->kind == TOKEN_NAME && token_is(token + 1, ",")) {
        token += 2;
    }
    return token + (token->kind == TOKEN_NAME);
}

bool parse_names(Parser *parser, Set *variables) {
    do {
        int variable = parser_variable(parser);
        if (variable == NONE) {
            return false;
        }
        *variables |= SET_OF(variable);
    } while (parser_accept(parser, ","));
    return true;
}

bool syntax_is_called(const FactSyntax *syntax, const Token *token) {
    for (const char *const *keyword = syntax->keywords; keyword && *keyword; keyword++) {
        if (token_is(token, *keyword)) {
            return token_is(token + 1, "(");
        }
    }
    return false;
}

bool parse_word(Parser *parser, const Variable *tag, int64_t *value) {
    const Token *token = parser->token;
    const char *words[BRANCH_LIMIT + 1] = {0};
    for (size_t i = 0; i < tag->tag_count; i++) {
        words[i] = tag->words[i];
        if (token->kind != TOKEN_END && strcmp(token->text, words[i]) == 0) {
            *value = (int64_t)i;
            parser->token++;
            return true;
        }
    }
    Arena *arena = parser->maker.arena;
    return parser_unexpected(parser, arena_format(arena, "a value of `%s`", tag->name),
                             arena_format(arena, "use %s", text_list_english(arena, words)));
}

const Variable *parser_peek_variable(const Parser *parser) {
    const Grammar *grammar = parser->maker.grammar;
    int index =
        parser->token->kind == TOKEN_NAME ? grammar_find(grammar, parser->token->text) : NONE;
    return index == NONE ? NULL : &grammar->variables[index];
}

void parser_note_type(Arena *arena, Types *types, const Token *first, Type type) {
    const Token *after = token_after_names(first);
    for (const Token *name = first; name < after; name += 2) {
        type.name = name->text;
        *ARENA_PUSH(arena, types->items, types->count) = type;
    }
}
