// Trees in each shape, on the vertices 0 to count - 1.
#pragma once

#include "base/arena.h"
#include "generators/random.h"
#include "generators/shape.h"

// Each vertex's parent, which is a smaller vertex; -1 for the root, 0. No vertex gets more than
// `most_neighbours`, if that is 2 or more.
int64_t *trees_build(Arena *arena, Random *random, Shape shape, size_t count,
                     size_t most_neighbours);
// A random renumbering of the vertices. With `root_stays`, vertex 0 keeps its number, so that a
// deep tree is still deep for a solution that roots it at the first vertex.
int64_t *trees_labels(Arena *arena, Random *random, size_t count, bool root_stays);
