// The three forms of `disjoint`, and what they share.
#pragma once

#include "grammar/facts/geometry/figure.h"
#include "grammar/facts/geometry/plane.h"

typedef struct {
    FactKind fact;
    FactKind room;
} DisjointForm;

extern const DisjointForm disjoint_intervals;
extern const DisjointForm disjoint_rectangles;
extern const DisjointForm disjoint_discs;

// lengths.c: what the facts say of `end - start`, for two variables of one row.
// The places that such intervals may cover, and the lengths that they may have.
typedef struct {
    Range places;
    Range lengths;
} Axis;

Axis lengths_axis(Solver *solver, const int *ends);
// How many of the shortest intervals fit side by side.
Wide lengths_capacity(Axis axis);
// Whether the aggregate is sum(end - start + extra), and then that `extra`.
bool lengths_are_summed(Solver *solver, const Expr *aggregate, const int *ends, Wide *extra);

// cells.c
// A rectangle of grid points.
typedef struct {
    Range sides[2];
} Cell;

// Cuts the box into a cell for each row, with sides of at least `least` points. With `square` the
// cells are kept near to squares; else they may be long strips. Null if there is no room.
const Cell *cells_cut(Figure *figure, Cell box, const Wide least[2], bool square);
// Narrows the box to the shapes of two subjects, as far as leaves room for the cells.
Cell cells_window(Figure *figure, Cell box, const Wide least[2], const size_t subjects[2]);
