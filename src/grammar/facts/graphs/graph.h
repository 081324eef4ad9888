// What the facts about graphs share. An encoding, such as `graph(n, u, v)` or `tree(n, parent=p)`,
// says how a graph is written. A property, such as `degree(u, v) <= 2`, says more of that graph,
// whatever its encoding.
#pragma once

#include "generators/graph/demands.h"
#include "grammar/edit/edit.h"
#include "grammar/generate/fill_structure.h"
#include "grammar/parse/parse_subjects.h"
#include "grammar/validate/check.h"

// Where something is written in an input.
typedef struct {
    int scope;
    size_t pass;
    size_t letter; // within a string
} Spot;

// A list of edges, between vertices that are numbered from 0.
typedef struct {
    Edge *edges;
    size_t count;
    size_t vertex_count;
    int64_t root;          // of a tree: where depths are counted from
    Spot whole;            // where a fault that belongs to no edge is reported
    Spot first;            // of the first edge, if each has the next pass
    Spot *spots;           // otherwise, of each edge
    bool in_string;        // edges are characters
    const int64_t *labels; // after graph_compact, the number that each vertex had
} Graph;

struct GraphOps {
    // Of an encoding: the graph in one group of rows, and the edges that `degree(subject)` counts.
    Graph (*read)(Arena *arena, Cursor *cursor, const Fact *fact, Group rows);
    DegreeKind (*degree_of)(const Fact *fact, int subject);
    // Of a property: adds what it asks of the graph at the cursor.
    void (*demand)(Cursor *cursor, const Fact *fact, const Fact *graph, GraphDemands *demands);
    // Optional, of a property: adds the comparisons that follow for the graph's sizes.
    void (*imply)(Maker maker, const Rules *rules, const Fact *fact, const Fact *graph,
                  const Expr *edges, FactList *list);
};

// graph.c
// The kind that has the properties of both.
GraphKind graph_kind_meet(GraphKind a, GraphKind b);
// Whether each row has one edge, whose ends are the numbers of its vertices.
static inline bool graph_rows_are_edges(const Fact *graph) {
    return graph->kind->structure && graph->kind->structure->rows_are_edges;
}

// The `degree_of` operation of a graph whose subjects are the two ends of each edge.
DegreeKind graph_degree_of_end(const Fact *graph, int subject);
// The `merge` operation of a structure.
const Fact *graph_merge(Arena *arena, const Fact *earlier, const Fact *later);
// All that the generator's facts ask of the graph at its cursor.
GraphDemands graph_gather_demands(Generator *generator, const Fact *graph);
// Adds the comparisons that follow from the graph's properties, if it has that many edges.
void graph_imply_properties(Maker maker, const Rules *rules, const Fact *graph, const Expr *edges,
                            FactList *list);
// Whether the facts about single values of `variable` hold in these passes of its scope.
bool graph_values_fit(Generator *generator, const Fact *graph, int variable, Group passes);

// graph_check.c
// If there are far more vertices than edges, numbers those that have an edge or are in `kept` by
// rank, and drops the others. `kept` is renumbered too.
void graph_compact(Arena *arena, Graph *graph, int64_t *kept, size_t kept_count);
// How many edges lie between `start` and each vertex, or -1. Edges are followed from `from` to
// `to`, and back unless `directed`. `last_edges`, if not null, gets the edge that led to each.
int32_t *graph_distances(Arena *arena, const Graph *graph, int64_t start, bool directed,
                         size_t *last_edges);
// Reports a fault at an edge or, given the number of edges, of the whole graph. Returns false.
bool graph_blame(const Graph *graph, size_t edge, const char *reason, Violation *violation);
// Whether the graph is of the kind.
bool graph_check(Arena *arena, Graph graph, GraphKind kind, Violation *violation);

// graph_shrink.c: a `shrink` operation that drops edges. It reads one of the graphs of the
// shrinker's best input, and writes what is left of it into an edit.
typedef Graph GraphReader(Arena *arena, const Shrinker *shrinker, const Fact *fact, size_t index);
typedef void GraphWriter(InputEdit *edit, const Fact *fact, Group rows, const Graph *graph);
void graph_shrink_edges(Shrinker *shrinker, const Fact *fact, GraphReader *read,
                        GraphWriter *write);

// band.c
// How many pairs of vertices have numbers that differ by 1 to `width`.
const Expr *band_pairs(Maker maker, const Expr *vertices, const Expr *width);
// Adds the bound on a simple graph's edges that follows from `abs(u-v) <= 10` or the like.
void band_imply(Maker maker, const Rules *rules, const Fact *graph, FactList *list);

// edges_build.c: the `build` operation of a list of edges.
bool edges_build(StructureBuilder *builder);
// edges_in_order.c
// Writes an edge in a row, and says whether it meets the further facts.
bool edges_put(StructureBuilder *builder, size_t pass, Edge edge);
// Builds row by row with the solver, for further facts that refuse random labels.
bool edges_build_in_order(StructureBuilder *builder, const GraphDemands *demands);

// lists.c: takes `adj=c`, for rows such as `d c[d]`. The subjects are c and d.
bool parse_neighbours(Parser *parser, Fact *fact);
// The `read` operation of such rows. An undirected edge is taken from its lower end.
Graph lists_read(Arena *arena, Cursor *cursor, const Fact *fact, Group rows);
DegreeKind lists_degree_of(const Fact *fact, int subject);
