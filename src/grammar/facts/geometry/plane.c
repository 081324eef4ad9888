#include "grammar/facts/geometry/plane.h"

#include <stdlib.h>

static unsigned __int128 magnitude_of_product(Wide a, Wide b) {
    return (unsigned __int128)(uint64_t)wide_abs(a) * (uint64_t)wide_abs(b);
}

// The sign of a*b - c*d. Each factor may need 64 bits and a sign, so the signs are taken apart.
static int compare_products(Wide a, Wide b, Wide c, Wide d) {
    int first = plane_sign(a) * plane_sign(b);
    int second = plane_sign(c) * plane_sign(d);
    if (first != second) {
        return first > second ? 1 : -1;
    }
    unsigned __int128 left = magnitude_of_product(a, b);
    unsigned __int128 right = magnitude_of_product(c, d);
    return first * ((left > right) - (left < right));
}

int plane_turn(Point a, Point b, Point c) {
    return compare_products((Wide)b.x - a.x, (Wide)c.y - a.y, (Wide)b.y - a.y, (Wide)c.x - a.x);
}

static bool in_lower_half(Point vector) {
    return vector.y < 0 || (vector.y == 0 && vector.x < 0);
}

int plane_compare_directions(Point a, Point b) {
    int halves = in_lower_half(a) - in_lower_half(b);
    return halves ? halves : plane_sign((Wide)a.y * b.x - (Wide)a.x * b.y);
}

static int compare_vectors(const void *first, const void *second) {
    const Point *a = first;
    const Point *b = second;
    int order = plane_compare_directions(*a, *b);
    return order ? order
                 : plane_sign(wide_abs(a->x) + wide_abs(a->y) - wide_abs(b->x) - wide_abs(b->y));
}

void plane_sort_by_direction(Point *vectors, size_t count) {
    qsort(vectors, count, sizeof *vectors, compare_vectors);
}

void plane_reverse(Point *points, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        Point kept = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = kept;
    }
}
