// The number of edges that a tree or a graph can have, as comparisons for the solver.
#pragma once

#include "grammar/model/fact.h"

// Adds the bounds that a structure of its kind puts on its number of rows, each of which is an
// edge: m <= n*(n-1)/2 for a simple graph, for example. They take their text from `origin`.
void fact_bound_edges(Maker maker, const Fact *graph, const Fact *origin, FactList *list);
// The same for a graph whose number of edges is the expression.
void fact_bound_edge_count(Maker maker, const Fact *graph, const Expr *edges, const Fact *origin,
                           FactList *list);
