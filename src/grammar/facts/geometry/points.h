// What `convex`, `polygon` and `noncollinear` share. Several of them may be about the same points,
// as when a subtask's polygons are convex, so one construction serves all three.
#pragma once

#include "grammar/facts/geometry/figure.h"
#include "grammar/facts/geometry/plane.h"

// The most points that `noncollinear` checks, since that takes quadratic time.
enum { NONCOLLINEAR_LIMIT = 20000 };

// Room for `count` points, to be put from 0 0 to `size`, both included.
typedef struct {
    Arena *arena;
    Random *random;
    Point *points;
    size_t count;
    Point size;
} Canvas;

// The names of the three kinds of fact.
#define POINTS_CONVEX "convex"
#define POINTS_POLYGON "polygon"
#define POINTS_NONCOLLINEAR "noncollinear"

extern const ConstructionOps points_construction;

// points.c
// Takes `NAME(x, y)`. There must be at least `least` points.
bool points_parse(Parser *parser, const FactKind *kind, const FactKind *room, int least);
// A group of rows as points.
const Point *points_of(Arena *arena, const Cursor *cursor, const Fact *fact, Group rows);
// Whether a fact of this kind is about the same two variables.
bool points_are(const Rules *rules, const int *subjects, const char *kind);
// The width and the height of the box that the solver leaves the points.
Point points_box(const Solver *solver, const int *subjects);

// convex.c: the first corner at which the points fail to be convex, or their count.
size_t convex_fault(const Point *points, size_t count, const char **reason);

// convex_families.c
typedef struct {
    Wide possible;  // no convex polygon in the box has more corners
    Wide buildable; // convex_draw can give this many
} CornerBounds;

// Once there is room for `enough` corners, it counts no further.
CornerBounds convex_bounds(Point size, Wide enough);
void convex_draw(Canvas canvas);

// polygon_families.c
// A simple polygon. It may have as many corners as the canvas has places. With `apart`, no two
// share an x, or a y, where that member is not 0.
bool polygon_draw(Canvas canvas, Shape shape, Point apart);
// Orders different points into a simple polygon. False if all are on one line.
bool polygon_join(Canvas canvas, bool as_star);

// noncollinear_families.c
Wide noncollinear_buildable(Point size, Wide enough);
void noncollinear_draw(Canvas canvas);
