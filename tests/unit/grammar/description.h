// Descriptions for the tests and the fuzz targets: the `input`, `where` and `subtasks` of a problem
// file, without the rest of the problem reader.
#pragma once

#include "base/yaml.h"
#include "grammar/input.h"

enum { MOST_SUBTASKS = 8 };

typedef struct {
    const Node *root;
    const Grammar *grammar;
    const Facts *subtasks[MOST_SUBTASKS];
    size_t subtask_count; // at least 1
    bool exclusive;       // `scoring: test`
} Description;

bool description_parse(Arena *arena, const char *path, Slice yaml, Description *description,
                       Error *error);
Region description_region(const Description *description, size_t subtask);
// The entries of a `where`, which may be null.
Where description_where(Arena *arena, const Node *node);
// A `shape`: one word, or a map from variables.
const Shapes *description_shapes(Arena *arena, const Grammar *grammar, const Node *node,
                                 Error *error);
