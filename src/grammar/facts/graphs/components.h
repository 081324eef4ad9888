// The options `transitive` and `unicyclic`, which say what each component of a graph is.
#pragma once

#include "grammar/parse/parser.h"

// Adds a fact for each of these options that the graph has. It was parsed from `start` on.
bool components_add(Parser *parser, const Token *start, const Fact *graph);
