// What the parsers of `input` and `hidden` share.
#pragma once

#include "grammar/parse/parser.h"

typedef struct {
    Parser *parser;
    Grammar *grammar;
    Types types;
    const char **hidden; // the names in `hidden`
    size_t hidden_count;
    Set found; // the hidden counts that a reader has surely recovered by this point
} Layout;

// parse_layout.c
// Adds a variable, or returns NONE.
int layout_declare(Layout *layout, const Token *name, int scope, Guard guard, bool is_tag);
// Adds a scope, or returns NONE. Arrays of one length side by side get the same one.
int layout_add_scope(Layout *layout, const Token *at, Scope scope);
Step *layout_add_step(Layout *layout, Step *block);
// Takes `count` or `first..last` into a scope that has its parent and its guard.
bool parse_extent(Layout *layout, Scope *scope);

// parse_line.c
bool parse_line(Layout *layout, Step *step, int scope);
// Declares a hidden count in a line of its own at the end of the block.
bool layout_add_silent_line(Layout *layout, Step *block, const Token *name);

// parse_hidden.c
// Takes the names, and declares those that no item mentions as counts of the whole input.
bool parse_hidden(Layout *layout, Hidden hidden, const Item *items, size_t count);
// Whether the token is a name in `hidden`.
bool layout_hides(const Layout *layout, const Token *token);
// Sets the hidden count that must be recovered from the number of the scope's passes, or NONE.
bool layout_measure(Layout *layout, const Token *at, const Scope *scope, int *measured);
