#pragma once

#include "grammar/parse/parser.h"

// Adds that one of the grammar's openings, where the guard is met, does not look like its marker.
void unlike_marker_add(Parser *parser, size_t opening, Guard guard);
