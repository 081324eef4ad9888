// The characters of a string: all of them, as in `s in "a-z"`, or one, as in `s[1] in "1-9"`.
#include "generators/strings.h"
#include "grammar/facts/strings/shared.h"
#include "grammar/validate/check.h"

// The fact's details are its set of characters. Its `left` is the position, if it has one.
static const Letters *letters_of(const Fact *fact) {
    return (const Letters *)fact->details.data;
}

// Whether the fact holds at the cursor, and if not, at which offset in the string.
static bool string_fits(Cursor *cursor, const Fact *fact, size_t *offset) {
    Slice text = column_text(&cursor->input->columns[fact->subjects[0]], cursor->pass[fact->scope]);
    size_t at = 0;
    size_t end = text.size;
    if (fact->left) {
        Wide position = cursor_evaluate(cursor, fact->left);
        if (position < 1 || position > (Wide)text.size) {
            return true;
        }
        end = (size_t)position;
        at = end - 1;
    }
    const Letters *letters = letters_of(fact);
    while (at < end && letters->has[(unsigned char)text.data[at]]) {
        at++;
    }
    *offset = at;
    return at == end;
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    violation->in_string = true;
    for (size_t index = 0; index < input_group_count(cursor->input, fact->scope); index++) {
        Group rows = cursor_enter(cursor, fact->scope, index);
        for (size_t pass = rows.start; pass < rows.end; pass++) {
            cursor->pass[fact->scope] = pass;
            if (cursor_passes(cursor, fact->guard) &&
                !string_fits(cursor, fact, &violation->letter)) {
                return violation_at(violation, pass, NULL);
            }
        }
    }
    return true;
}

static void mend_text(Cursor *cursor, const Fact *fact, Random *random, Shape shape, Slice alphabet,
                      char *text) {
    (void)shape;
    size_t at = 0;
    if (!string_fits(cursor, fact, &at)) {
        char room[sizeof(Letters)];
        Slice allowed = letters_select(letters_of(fact), alphabet, room);
        strings_fill(random, SHAPE_UNIFORM, allowed.size ? allowed : alphabet, text + at, 1);
    }
}

// A whole string is drawn from its alphabet, so only a single character needs mending.
static const FactKind whole_kind = FACT_KIND("letters", check, explain_letter, );
static const FactKind position_kind =
    FACT_KIND("letter", check, explain_letter, .mend_text = mend_text);

static void add_letters(Parser *parser, const Variable *string, const Expr *position,
                        const Letters *letters) {
    parser_add(parser, (Fact){.kind = position ? &position_kind : &whole_kind,
                              .left = position,
                              .subjects = &string->expr->variable,
                              .subject_count = 1,
                              .details = {(const char *)letters, sizeof *letters},
                              .alphabet = position ? NULL : letters});
}

void parser_add_alphabet(Parser *parser, const Variable *string, Slice alphabet) {
    Letters *letters = ARENA_NEW(parser->maker.arena, Letters, 1);
    for (size_t i = 0; i < alphabet.size; i++) {
        letters->has[(unsigned char)alphabet.data[i]] = true;
    }
    if (alphabet.data) {
        add_letters(parser, string, NULL, letters);
    }
}

// s, t in "a-z".
static bool parse_whole(Parser *parser) {
    Set variables = 0;
    if (!parse_names(parser, &variables)) {
        return false;
    }
    parser->token++;
    const Token *set = parser->token;
    const Letters *letters = parser_letters(parser);
    if (!letters) {
        return false;
    }
    FOR_EACH(index, variables) {
        const Variable *variable = &parser->maker.grammar->variables[index];
        if (variable->kind != VARIABLE_STRING) {
            return parser_fail(parser, set, "for numbers and tags, write it like x in {1, 2, 5}",
                               "`%s` is not a string in the problem's own `where`", variable->name);
        }
        add_letters(parser, variable, NULL, letters);
    }
    return true;
}

// s[1] in "1-9", s[1] = "1" or s[1] != "0".
static bool parse_letter_at(Parser *parser, const Variable *string) {
    const char *remedy = "write it like s[1] in \"1-9\"";
    const Token *start = parser->token + 2;
    parser->token = start;
    const Expr *index = parse_expr(parser);
    index = index ? bind_expr(parser, start, index, string->scope) : NULL;
    if (!index || !parser_expect(parser, "]", remedy)) {
        return false;
    }
    Guard both;
    bool earlier = !(index->variables >> string->expr->variable > 1);
    if (!earlier || index->decimals ||
        index->positions & ~parser->maker.grammar->scopes[string->scope].chain ||
        !scope_encloses(parser->maker.grammar, index->scope, string->scope) ||
        !guard_meet(index->guard, string->guard, &both)) {
        return parser_fail(parser, start, remedy,
                           "this is not one position in `%s` that is known by then", string->name);
    }
    const Letters *letters = parse_letter_test(parser, remedy);
    if (letters) {
        add_letters(parser, string, index, letters);
    }
    return letters != NULL;
}

static size_t recognise(const Parser *parser) {
    const Token *after = token_after_names(parser->token);
    if (token_is(after, "in")) {
        return (size_t)(after - parser->token) + 1;
    }
    const Variable *variable = parser_peek_variable(parser);
    return variable && variable->kind == VARIABLE_STRING && token_is(parser->token + 1, "[") ? 2
                                                                                             : 0;
}

static bool parse(Parser *parser) {
    if (token_is(parser->token + 1, "[")) {
        return parse_letter_at(parser, parser_peek_variable(parser));
    }
    return parse_whole(parser);
}

static void note_types(Arena *arena, const Token *token, Types *types) {
    const Token *after = token_after_names(token);
    if (token_is(after, "in") && after[1].kind == TOKEN_STRING) {
        parser_note_type(arena, types, token, (Type){.is_string = true});
    }
}

const FactSyntax letters_syntax = {
    .recognise = recognise, .parse = parse, .note_types = note_types};
