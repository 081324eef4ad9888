// What the kinds of fact about strings have in common.
#pragma once

#include "grammar/parse/parser.h"
#include "grammar/validate/check.h"

// Takes the name of a string, or returns null.
const Variable *parse_string(Parser *parser, const char *remedy);
// Takes the name of a string that repeats, whose passes are the rows of a grid.
const Variable *parse_grid(Parser *parser, const char *remedy);
// Takes the `g), "ab")` that ends a count over part of a grid, and makes g the fact's subject.
bool parse_grid_count(Parser *parser, const char *remedy, Fact *fact, Letters *counted);
// Takes `in "a-z"`, `= "a"` or `!= "a"`, and gives the characters that pass.
const Letters *parse_letter_test(Parser *parser, const char *remedy);
// Fails at the token unless the two variables have one value each wherever the inner one has one.
bool parser_require_together(Parser *parser, const Token *at, const int pair[2]);
// Whether the token names a string.
bool parser_at_string(const Parser *parser, const Token *token);
// The token after the `[...]` that starts at `open`.
const Token *token_after_index(const Token *open);
// The characters that the facts so far allow a string. `data` is null if none restricts them.
Slice parser_alphabet(const Parser *parser, int variable);
// Adds that the string has only these characters, unless `alphabet.data` is null. In letters.c.
void parser_add_alphabet(Parser *parser, const Variable *string, Slice alphabet);
// Every printable character but the space.
const Letters *letters_visible(Arena *arena);

// Appends "the character `x`", or the byte's number if it cannot be printed.
void explain_character(Buffer *out, char letter);
// The whole `explain` of a fault at one character: "`s` has the character `x`".
void explain_letter(Buffer *out, Cursor *cursor, const Violation *violation);

static inline Slice cursor_text(const Cursor *cursor, int variable) {
    const Input *input = cursor->input;
    return column_text(&input->columns[variable],
                       cursor->pass[input->grammar->variables[variable].scope]);
}

// Whether the string at the cursor meets the fact. If not, sets the violation's letter and reason.
typedef bool StringCheck(Cursor *cursor, const Fact *fact, Violation *violation);
bool check_each_string(Cursor *cursor, const Fact *fact, Violation *violation, StringCheck *check);

// Offers to shorten and lower each value of a string together with all the strings that equal it.
void shrink_equal_strings(Shrinker *shrinker, int variable);
