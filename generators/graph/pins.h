// The vertices whose degrees have limits of their own. The draft keeps each under its most. These
// functions give it a place in which it can reach its least, and the edges that it lacks.
#pragma once

#include "generators/graph/draft.h"

// The places that suit a pin, of `count` places between which a skeleton's edges go upwards.
Limits pin_places(const GraphDemands *demands, const Pin *pin, int64_t count);
// A pinned vertex below `vertex` that should be its parent in a tree, or -1. `left` is how many
// vertices are still to get a parent, this one included.
int64_t pins_choose_parent(Random *random, const GraphDraft *draft, int64_t vertex, size_t left);
// Adds the edges that pinned vertices lack. False if the draft refused too many.
bool pins_add_edges(Arena *arena, Random *random, GraphDraft *draft);
