// Whole strings compared: `a = b` and `a != b`.
#include "grammar/facts/strings/shared.h"
#include "grammar/validate/explain.h"

#include <string.h>

static bool are_equal(const Cursor *cursor, const Fact *fact) {
    return slice_equal(cursor_text(cursor, fact->subjects[0]),
                       cursor_text(cursor, fact->subjects[1]));
}

static bool holds_equal(Cursor *cursor, const Fact *fact) {
    return are_equal(cursor, fact);
}

static bool holds_unequal(Cursor *cursor, const Fact *fact) {
    return !are_equal(cursor, fact);
}

// Copies the string that was made first.
static void mend_text(Cursor *cursor, const Fact *fact, Random *random, Shape shape, Slice alphabet,
                      char *text) {
    (void)random;
    (void)shape;
    (void)alphabet;
    Slice texts[] = {cursor_text(cursor, fact->subjects[0]),
                     cursor_text(cursor, fact->subjects[1])};
    if (texts[0].size == texts[1].size) {
        memmove(text, texts[texts[0].data == text].data, texts[0].size);
    }
}

static void shrink(Shrinker *shrinker, const Fact *fact) {
    shrink_equal_strings(shrinker, fact->subjects[0]);
}

static void *start(Arena *arena, const Input *input, const Fact *fact, Set filling, Set known) {
    (void)arena;
    bool innermost = input->grammar->variables[set_first(filling)].scope == fact->scope;
    return innermost && !(fact->direct & ~(filling | known)) ? (void *)fact : NULL;
}

static bool allows(void *state, const Cursor *cursor) {
    const Fact *fact = state;
    return !cursor_passes(cursor, fact->guard) || !are_equal(cursor, fact);
}

static const RowFilterOps filter_ops = {start, allows};

static const FactKind equal_kind =
    FACT_KIND("equal strings", check_each_pass, explain_subjects, .holds_here = holds_equal,
              .mend_text = mend_text, .shrink = shrink);
static const FactKind unequal_kind = FACT_KIND("unequal strings", check_each_pass, explain_subjects,
                                               .holds_here = holds_unequal, .filter = &filter_ops);

static bool parse(Parser *parser) {
    const char *remedy = "compare a string with a string, or with a word in quotes";
    const Grammar *grammar = parser->maker.grammar;
    const Variable *left = parse_string(parser, remedy);
    const Token *sign = parser->token++;
    const Variable *right = parse_string(parser, remedy);
    if (!left || !right) {
        return false;
    }
    int *strings = ARENA_NEW(parser->maker.arena, int, 2);
    strings[0] = left->expr->variable;
    strings[1] = right->expr->variable;
    if (!parser_require_together(parser, sign, strings)) {
        return false;
    }
    if (left != right && left->scope == right->scope && grammar->scopes[left->scope].is_array) {
        return parser_fail(parser, sign, "put them in one `repeat`, or write `x in a`",
                           "two arrays of strings cannot be compared");
    }
    bool equal = token_is(sign, "=");
    parser_add(parser, (Fact){.kind = equal ? &equal_kind : &unequal_kind,
                              .subjects = strings,
                              .subject_count = 2});
    if (equal) {
        parser_imply(parser, left->expr, EQUAL, right->expr);
    }
    return true;
}

static size_t recognise(const Parser *parser) {
    const Token *token = parser->token;
    return parser_at_string(parser, token) &&
                   (token_is(token + 1, "=") || token_is(token + 1, "!=")) &&
                   token[2].kind == TOKEN_NAME
               ? 3
               : 0;
}

// What equals a string is a string.
static void note_types(Arena *arena, const Token *token, Types *types) {
    if (token->kind != TOKEN_NAME || !token_is(token + 1, "=") || token[2].kind != TOKEN_NAME ||
        !token_ends_fact(token + 3)) {
        return;
    }
    for (size_t i = 0; i < types->count; i++) {
        const char *name = types->items[i].name;
        if (types->items[i].is_string && (token_is(token, name) || token_is(token + 2, name))) {
            parser_note_type(arena, types, token_is(token, name) ? token + 2 : token,
                             (Type){.is_string = true});
            return;
        }
    }
}

// Equal strings have the characters that both allow.
static void add_tacit(Parser *parser, const Variable *variable) {
    int index = variable->expr->variable;
    for (size_t i = 0; i < parser->facts.count; i++) {
        const Fact *fact = parser->facts.items[i];
        if (fact->kind == &equal_kind && set_has(fact->constrains, index)) {
            parser->origin = *fact;
            parser_add_alphabet(
                parser, variable,
                parser_alphabet(parser, fact->subjects[fact->subjects[0] == index]));
        }
    }
}

const FactSyntax same_text_syntax = {
    .recognise = recognise, .parse = parse, .note_types = note_types, .add_tacit = add_tacit};
