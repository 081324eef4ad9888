// How each shape of tree picks a vertex's parent. The table in generators/shape.h names these.
#pragma once

#include "generators/random.h"

// The parent of `vertex`, from 1 to count - 1: always a smaller vertex.
typedef size_t PickParent(Random *random, size_t vertex, size_t count);

PickParent parent_random;
// One of the last few vertices, so that the depth is about 40% of the size.
PickParent parent_deep;
PickParent parent_path;
PickParent parent_star;
// Half of the vertices form a path, and each of those has one leaf.
PickParent parent_caterpillar;
PickParent parent_binary;
// Half of the vertices form a path, and the rest hang from its end.
PickParent parent_broom;
// Paths from the root, about as many as each is long.
PickParent parent_spider;
// A path with a path on each of its vertices, as long as the first.
PickParent parent_comb;
// A path through a third of the vertices, with a star at each end.
PickParent parent_dumbbell;
