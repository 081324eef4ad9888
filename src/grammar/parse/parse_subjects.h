// The arguments that several kinds of fact share: variables that repeat together, and the vertex
// count and options of a tree or a graph.
#pragma once

#include "grammar/parse/parser.h"

static inline const Variable *parser_subject(const Parser *parser, const Fact *fact, size_t index) {
    return &parser->maker.grammar->variables[fact->subjects[index]];
}

// Takes one more variable as a subject. It must repeat together with the earlier ones.
bool parse_subject(Parser *parser, Fact *fact);
// Fails at the token if the fact's subjects are single values.
bool parser_require_repeats(Parser *parser, const Token *at, const Fact *fact);
// Takes a subject that numbers things: a whole number that repeats.
bool parse_index(Parser *parser, Fact *fact);
// Takes the `)` that ends a fact.
bool parse_closing(Parser *parser);

// For `recognise`: how many tokens `word(n, key=` takes, or 0 if the fact does not start so.
size_t recognise_encoding(const Parser *parser, const char *word, const char *key);
// Takes the part of a structure between its vertex count and its options, and sets its subjects.
typedef bool EncodingParser(Parser *parser, Fact *fact);
// Takes `tree(n, ENCODING, OPTIONS` or `graph(n, ENCODING, OPTIONS` into a fact that has its kind.
// It skips an option `reaches(s, t)`, which is a fact of its own. If the fact has its number of
// vertices already, in `left`, a name stands in place of n.
bool parse_structure(Parser *parser, Fact *fact, EncodingParser *parse_encoding);
// Adds that there is a vertex, and that the first `count` subjects are from `lowest` to the last
// vertex, so that sizes are chosen to fit the structure.
void imply_vertex_bounds(Parser *parser, const Fact *fact, size_t count, int64_t lowest);
