// How a kind of fact is written. Each file in facts/ exports one FactSyntax, named after the file.
// The parser offers each fact to all of them, and the one that recognises the most tokens parses
// it, so their order does not matter. Every member is optional.
#pragma once

#include "grammar/model/fact.h"
#include "grammar/parse/lexer.h"

typedef struct Parser Parser;

// What a fact reveals about a name, such as that `s in "a-z"` makes s a string.
typedef struct {
    const char *name;
    bool is_string;
    bool is_big;
    int decimals;
    bool all_decimals;
    int width;
} Type;

typedef struct {
    Type *items;
    size_t count;
} Types;

typedef struct {
    // The names that start the fact when `(` follows, ending with a null. These count as two tokens
    // recognised. Without the bracket they are ordinary names, which variables may have.
    const char *const *keywords;
    // For any other form: how many tokens, from the parser's next one, show that the fact is of
    // this kind. 0 if it is not.
    size_t (*recognise)(const Parser *parser);
    // Takes the whole fact, from its first token, and adds what it says with parser_add.
    bool (*parse)(Parser *parser);
    // Notes the types that the fact starting at `token` gives, before the layout is parsed.
    void (*note_types)(Arena *arena, const Token *token, Types *types);
    // The same for types that only the facts together give. False if they cannot be split into
    // tokens.
    bool (*note_joint_types)(Parser *parser, Where where, Types *types);
    // Once a whole `where` is parsed: checks its facts together, and adds what follows from them.
    bool (*finish)(Parser *parser);
    // Adds a comparison as a fact of this kind if it is one, as a[i-1] < a[i] is an order, and says
    // whether it did. `independent` says that the two sides repeat apart from each other.
    bool (*adopt)(Parser *parser, const Fact *comparison, bool independent);
    // Adds what goes without saying about a variable, such as that a tag is one of its values.
    void (*add_tacit)(Parser *parser, const Variable *variable);
} FactSyntax;
