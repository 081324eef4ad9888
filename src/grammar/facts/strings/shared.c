#include "grammar/facts/strings/shared.h"
#include "grammar/shrink/shrinker.h"

#include <string.h>

const Variable *parse_string(Parser *parser, const char *remedy) {
    const Token *name = parser->token;
    int index = parser_variable(parser);
    if (index == NONE) {
        return NULL;
    }
    const Variable *variable = &parser->maker.grammar->variables[index];
    if (variable->kind != VARIABLE_STRING) {
        parser_fail(parser, name, remedy, "`%s` is not a string", name->text);
        return NULL;
    }
    return variable;
}

const Variable *parse_grid(Parser *parser, const char *remedy) {
    const Token *name = parser->token;
    const Variable *grid = parse_string(parser, remedy);
    if (grid && (grid->scope == ROOT || grid->guard.branches)) {
        parser_fail(parser, name, "give the rows a `repeat` of their own, like `repeat h: g`",
                    "`%s` is not a grid", name->text);
        return NULL;
    }
    return grid;
}

bool parse_grid_count(Parser *parser, const char *remedy, Fact *fact, Letters *counted) {
    const Variable *grid = parse_grid(parser, remedy);
    if (!grid || !parser_expect(parser, ")", remedy) || !parser_expect(parser, ",", remedy)) {
        return false;
    }
    const Letters *letters = parser_letters(parser);
    if (!letters) {
        return false;
    }
    *counted = *letters;
    fact->subjects = &grid->expr->variable;
    fact->subject_count = 1;
    fact->scope = grid->scope;
    return parser_expect(parser, ")", remedy);
}

const Letters *parse_letter_test(Parser *parser, const char *remedy) {
    if (parser_accept(parser, "in")) {
        return parser_letters(parser);
    }
    bool negated = parser_accept(parser, "!=");
    if (!negated && !parser_accept(parser, "=")) {
        parser_unexpected(parser, "`in`, `=` or `!=`", remedy);
        return NULL;
    }
    const Token *quoted = parser->token;
    const Letters *one = parser_letters(parser);
    if (!one) {
        return NULL;
    }
    if (quoted->text[1]) {
        parser_fail(parser, quoted,
                    "for one of several characters, write `in`, like s[1] in \"ab\"",
                    "\"%s\" is not one character", quoted->text);
        return NULL;
    }
    Letters *letters = ARENA_NEW(parser->maker.arena, Letters, 1);
    for (size_t letter = 0; letter < COUNT_OF(letters->has); letter++) {
        letters->has[letter] = one->has[letter] != negated;
    }
    return letters;
}

bool parser_require_together(Parser *parser, const Token *at, const int pair[2]) {
    const Grammar *grammar = parser->maker.grammar;
    const Variable *a = &grammar->variables[pair[0]];
    const Variable *b = &grammar->variables[pair[1]];
    Guard both;
    return ((scope_encloses(grammar, a->scope, b->scope) ||
             scope_encloses(grammar, b->scope, a->scope)) &&
            guard_meet(a->guard, b->guard, &both)) ||
           parser_fail(parser, at,
                       "use variables of one `repeat`; for one of a list, write `x in a`",
                       "`%s` does not repeat together with `%s`", a->name, b->name);
}

bool parser_at_string(const Parser *parser, const Token *token) {
    const Grammar *grammar = parser->maker.grammar;
    int index = token->kind == TOKEN_NAME ? grammar_find(grammar, token->text) : NONE;
    return index != NONE && grammar->variables[index].kind == VARIABLE_STRING &&
           !grammar->variables[index].is_big;
}

const Token *token_after_index(const Token *open) {
    int depth = 0;
    do {
        depth += token_is(open, "[") - token_is(open, "]");
        open++;
    } while (depth > 0 && !token_ends_fact(open));
    return open;
}

Slice parser_alphabet(const Parser *parser, int variable) {
    const Rules *rules = parser->maker.grammar->facts.rules;
    Slice alphabet = rules ? rules->constraints[variable].alphabet : (Slice){0};
    for (size_t i = 0; i < parser->facts.count; i++) {
        const Fact *fact = parser->facts.items[i];
        if (fact->alphabet && fact->subjects[0] == variable) {
            alphabet = alphabet_with(parser->maker.arena, alphabet, fact->alphabet);
        }
    }
    return alphabet;
}

const Letters *letters_visible(Arena *arena) {
    Letters *letters = ARENA_NEW(arena, Letters, 1);
    memset(letters->has + '!', true, '~' - ' ');
    return letters;
}

void explain_character(Buffer *out, char letter) {
    if (letter >= ' ' && letter <= '~') {
        buffer_format(out, "the character `%c`", letter);
    } else {
        buffer_format(out, "the byte 0x%02X", (unsigned char)letter);
    }
}

void explain_letter(Buffer *out, Cursor *cursor, const Violation *violation) {
    int variable = violation->fact->subjects[0];
    buffer_format(out, "`%s` has ", cursor->input->grammar->variables[variable].name);
    explain_character(out, cursor_text(cursor, variable).data[violation->letter]);
}

bool check_each_string(Cursor *cursor, const Fact *fact, Violation *violation, StringCheck *check) {
    violation->in_string = true;
    for (size_t index = 0; index < input_group_count(cursor->input, fact->scope); index++) {
        Group rows = cursor_enter(cursor, fact->scope, index);
        for (size_t pass = rows.start; pass < rows.end; pass++) {
            cursor->pass[fact->scope] = pass;
            if (cursor_passes(cursor, fact->guard) && !check(cursor, fact, violation)) {
                violation->pass = pass;
                return false;
            }
        }
    }
    return true;
}

static bool try_renaming(Shrinker *shrinker, Slice old, Slice name) {
    InputEdit edit = shrink_new_edit(shrinker);
    const Grammar *grammar = shrinker->rules->grammar;
    FOR_EACH(variable, grammar->strings) {
        size_t passes = edit.input.extents[grammar->variables[variable].scope].passes;
        for (size_t pass = 0; pass < passes; pass++) {
            Slice text = column_text(&edit.input.columns[variable], pass);
            if (text.size == old.size && memcmp(text.data, old.data, old.size) == 0) {
                Column *column = edit_column(&edit, variable);
                column->texts[pass] = name.data;
                column->values[pass] = (int64_t)name.size;
            }
        }
    }
    return shrink_offer(shrinker, &edit);
}

void shrink_equal_strings(Shrinker *shrinker, int variable) {
    enum { FIRST_LETTERS = 6 };
    Slice alphabet = shrinker->rules->constraints[variable].alphabet;
    size_t least = (size_t)MAX(shrinker->rules->ranges[variable].low, 1);
    size_t count =
        shrinker->best->extents[shrinker->rules->grammar->variables[variable].scope].passes;
    for (size_t pass = 0; pass < count && shrink_allows(shrinker, count, 1); pass++) {
        SCOPED_ARENA Arena scratch = {0};
        Slice old = column_text(&shrinker->best->columns[variable], pass);
        if (old.size < least) {
            continue;
        }
        old.data = arena_copy(&scratch, old);
        char *name = memset(arena_alloc_raw(&scratch, least, 1), alphabet.data[0], least);
        bool done = false;
        for (size_t i = 0; !done && i < MIN(alphabet.size, FIRST_LETTERS); i++) {
            name[least - 1] = alphabet.data[i];
            done = try_renaming(shrinker, old, (Slice){name, least});
        }
        for (size_t cut = old.size - least; !done && cut > 0; cut /= 2) {
            done = try_renaming(shrinker, old, (Slice){old.data, old.size - cut}) ||
                   try_renaming(shrinker, old, (Slice){old.data + cut, old.size - cut});
        }
    }
}
