// The warnings that a problem may silence, and the `silence` key that names them.
#pragma once

#include "base/yaml.h"

// Their codes, ended by a null. docs/reports.md and the schema list the same.
extern const char *const silenceable_codes[];

bool code_is_silenceable(const char *code);
// Reads a code or a list of codes into an array that ends with a null. `codes` is left alone if
// `node` is null.
bool silence_read(Arena *arena, const Node *node, const char *const **codes, Error *error);
