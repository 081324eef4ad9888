// Finds two figures that meet, in n log n, by Shamos and Hoey's method: a line moves from left to
// right, and only figures that are neighbours along it are compared.
#pragma once

#include "base/arena.h"
#include "grammar/model/range.h"

typedef struct {
    const void *figures;
    size_t count;
    // Where the line first and last touches a figure.
    Range (*extent)(const void *figures, size_t index);
    // For two figures that the line touches at once: 0 if they meet anywhere, and else whether `a`
    // is above (1) or below (-1) the other.
    int (*order)(const void *figures, size_t a, size_t b);
} Sweep;

typedef struct {
    size_t earlier;
    size_t later;
} Clash;

// Whether two figures meet, and which.
bool sweep_finds_clash(Arena *scratch, Sweep sweep, Clash *clash);
