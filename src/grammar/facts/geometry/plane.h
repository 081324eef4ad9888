// Points with whole coordinates, and exact tests on them. Decimals are stored scaled, which changes
// neither the side of a line that a point is on nor whether segments meet.
#pragma once

#include "grammar/model/range.h"

typedef struct {
    int64_t x;
    int64_t y;
} Point;

// 1 if the way from a through b to c turns left, -1 if it turns right, and 0 if they are in line.
int plane_turn(Point a, Point b, Point c);
// Orders vectors anticlockwise, from the one that points right. 0 if they point the same way.
int plane_compare_directions(Point a, Point b);
// Sorts vectors by direction, and those of one direction by length.
void plane_sort_by_direction(Point *vectors, size_t count);
void plane_reverse(Point *points, size_t count);

// A number that orders points from left to right, and then upwards.
static inline Wide plane_key(Point point) {
    return (Wide)point.x * ((Wide)1 << 64) + ((Wide)point.y - INT64_MIN);
}

static inline int plane_sign(Wide value) {
    return (value > 0) - (value < 0);
}
