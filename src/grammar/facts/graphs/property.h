// What the properties of graphs share: finding their graph, their limits, and their messages.
#pragma once

#include "grammar/facts/graphs/graph.h"

// How a property breaks: at which edge, if any, and in what words, as "vertex 3 has degree 4".
typedef struct {
    size_t edge; // the number of edges for none
    const char *text;
} GraphFault;

// The fault of a property in the graph at the cursor. Its text is null if there is none.
typedef GraphFault FaultFinder(Arena *arena, Cursor *cursor, const Fact *fact, Graph graph);

// The whole `check` and `explain` of a property.
bool property_check(Cursor *cursor, const Fact *fact, Violation *violation, FaultFinder *find);
void property_explain(Buffer *out, Cursor *cursor, const Violation *violation, FaultFinder *find);
// The number that a vertex has in the input.
long long property_vertex(const Fact *fact, const Graph *graph, int64_t vertex);

// The latest tree or graph that has all these variables as subjects, or null. `count` gets how many
// graphs on different variables do.
const Fact *parser_find_graph(const Parser *parser, Set subjects, size_t *count);
// Takes an expression that is one whole number for all the rows of a scope.
const Expr *parse_graph_number(Parser *parser, int rows);
// Takes such an expression, and adds that it is a vertex of the graph.
const Expr *parse_vertex(Parser *parser, const Fact *graph);

// For a measure such as `degree(u, v)`, which is compared with a number on one side or on both.
// For `recognise`: whether the fact compares one of these measures, where it is not the first word.
size_t recognise_measure(const Parser *parser, const char *const *keywords);
// Whether `, at=` starts at the token, which names the one vertex that a measure is of.
bool token_starts_vertex(const Token *token);

typedef enum { MEASURE_OF_GRAPH, MEASURE_OF_TREE, MEASURE_OF_VERTEX } Measured;

// Takes the whole comparison, and adds a fact of the kind for each limit. A vertex is its `right`.
bool parse_measure(Parser *parser, const FactKind *kind, const char *const *keywords,
                   Measured measured);
// Whether such a fact gives the least, and the most, that the measure may be. It is `fact->left`.
bool measure_has_least(const Fact *fact);
bool measure_has_most(const Fact *fact);
// What such a fact allows at the cursor.
Limits measure_limits(Cursor *cursor, const Fact *fact);
// The edges that `degree(...)` counts in the graph, which may be null.
DegreeKind measure_degree_kind(const Fact *fact, const Fact *graph);
// The fault of a vertex that has this degree.
GraphFault degree_fault(Arena *arena, size_t edge, long long vertex, DegreeKind which,
                        size_t degree);

// reaches.c: adds the graph that was parsed from `start` on, and then its options `reaches(s, t)`.
// Takes the closing bracket.
bool parse_graph_end(Parser *parser, const Token *start, Fact fact);
