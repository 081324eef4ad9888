// The edges that give a graph the paths that it needs. Each function adds to a draft, and returns
// false if the draft refused too much. Edges go upwards, but for those that close a cycle.
#pragma once

#include "generators/graph/draft.h"

// Adds a path through the stops, which must ascend, and through some of the vertices between them.
// The shape `path` makes it as long as can be, and `star` as short.
bool skeleton_add_path(Random *random, GraphDraft *draft, Shape shape, const int64_t *stops);
// Joins each vertex that no edge enters yet to an earlier one, or a random part of them if fewer
// edges are wanted. The tree keeps to the demands on its depth and diameter.
bool skeleton_add_tree(Arena *arena, Random *random, GraphDraft *draft, Shape shape);
// Makes an empty draft strongly connected: a cycle, and then ears, which are paths that leave what
// is there and return to it. The shape `path` gives as few ears as can be, and `star` as many.
bool skeleton_add_ears(Random *random, GraphDraft *draft, Shape shape);
