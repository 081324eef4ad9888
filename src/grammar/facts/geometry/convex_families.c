// Convex polygons on a grid. Such a polygon is its edge vectors, sorted by direction. It has the
// most corners when those are the shortest vectors of different directions.
#include "grammar/facts/geometry/points.h"

enum { MOST_MISSES = 64 }; // vectors in a row that do not fit, before the search for more ends

// A node of the Stern-Brocot tree: the direction left + right. Its children are longer than it.
typedef struct {
    Point left;
    Point right;
    Wide weight;
} Node;

// Yields the directions between right and up, those that take least of the box first.
typedef struct {
    Arena *arena;
    Point size;
    Node *heap;
    size_t count;
} Directions;

static Point sum(Point a, Point b) {
    return (Point){a.x + b.x, a.y + b.y};
}

// The share of the box's width plus that of its height, times its area.
static Wide weight_of(Point size, Point vector) {
    return (Wide)vector.x * size.y + (Wide)vector.y * size.x;
}

// Ties put mirror images side by side, so that width and height are used up evenly.
static bool is_lighter(const Node *a, const Node *b) {
    if (a->weight != b->weight) {
        return a->weight < b->weight;
    }
    Point first = sum(a->left, a->right);
    Point second = sum(b->left, b->right);
    return MIN(first.x, first.y) > MIN(second.x, second.y);
}

static void push(Directions *directions, Point left, Point right) {
    Node node = {left, right, weight_of(directions->size, sum(left, right))};
    size_t at = directions->count;
    ARENA_PUSH(directions->arena, directions->heap, directions->count);
    for (; at && is_lighter(&node, &directions->heap[(at - 1) / 2]); at = (at - 1) / 2) {
        directions->heap[at] = directions->heap[(at - 1) / 2];
    }
    directions->heap[at] = node;
}

// Replaces the lightest node with its two children.
static Point next_direction(Directions *directions) {
    Node *heap = directions->heap;
    Node top = heap[0];
    Point middle = sum(top.left, top.right);
    Node node = {top.left, middle, weight_of(directions->size, sum(top.left, middle))};
    size_t at = 0;
    for (size_t child = 1; child < directions->count; child = 2 * at + 1) {
        child += child + 1 < directions->count && is_lighter(&heap[child + 1], &heap[child]);
        if (!is_lighter(&heap[child], &node)) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = node;
    push(directions, middle, top.right);
    return middle;
}

// Half of the edges of a polygon that is symmetric about its centre, and the corners that the box
// allows at most.
typedef struct {
    Point *edges;
    size_t count;
    Point spare; // the width and the height that they leave
    Wide possible;
} Half;

// The edges of any polygon cross the box twice each way, so their weights add up to at most four
// times its area. That gives `possible`.
static Half shortest_edges(Arena *arena, Point size, size_t corners) {
    Half half = {.spare = {size.x - 1, size.y - 1}, .possible = 4};
    *ARENA_PUSH(arena, half.edges, half.count) = (Point){1, 0};
    *ARENA_PUSH(arena, half.edges, half.count) = (Point){0, 1};
    Directions directions = {arena, size, NULL, 0};
    push(&directions, half.edges[0], half.edges[1]);
    Wide budget = 4 * (Wide)size.x * size.y - 2 * (Wide)size.x - 2 * (Wide)size.y;
    Wide most = MIN(2 * (Wide)MIN(size.x, size.y) + 2, (Wide)corners);
    for (int misses = 0; 2 * half.count < corners &&
                         (misses < MOST_MISSES || (budget > 0 && half.possible < most));) {
        Point vector = next_direction(&directions);
        Wide weight = weight_of(size, vector);
        half.possible += MIN(MAX(budget, 0) / weight, 4);
        budget -= budget > 0 ? 4 * weight : 0;
        misses++;
        for (int sign = 1; sign >= -1 && vector.x <= half.spare.x && vector.y <= half.spare.y;
             sign -= 2) {
            *ARENA_PUSH(arena, half.edges, half.count) = (Point){sign * vector.x, vector.y};
            half.spare = (Point){half.spare.x - vector.x, half.spare.y - vector.y};
            misses = 0;
        }
    }
    half.possible = MIN(half.possible, most);
    return half;
}

CornerBounds convex_bounds(Point size, Wide enough) {
    static _Thread_local struct {
        Point size;
        Wide enough;
        CornerBounds bounds;
    } last;
    Wide side = MIN(size.x, size.y);
    Wide wanted = MIN(enough, VALUE_LIMIT);
    if (side == 0) {
        return (CornerBounds){0, 0};
    }
    // A square holds about 3.5 * side^(2/3) corners, and never fewer than 2.5 times that power.
    if (wanted <= 4 || 8 * wanted * wanted * wanted / 125 < side * side) {
        return (CornerBounds){enough, enough};
    }
    if (last.size.x != size.x || last.size.y != size.y || last.enough != enough) {
        SCOPED_ARENA Arena scratch = {0};
        Half half = shortest_edges(&scratch, size, (size_t)wanted);
        Wide built = 2 * (Wide)half.count;
        last.size = size;
        last.enough = enough;
        last.bounds = built >= wanted ? (CornerBounds){enough, enough}
                                      : (CornerBounds){MAX(half.possible, built), built};
    }
    return last.bounds;
}

// Turns edges into corners in place, joining those of one direction. Returns how many there are.
static size_t chain_edges(Point *edges, size_t count) {
    plane_sort_by_direction(edges, count);
    size_t corners = 0;
    Point at = {0, 0};
    for (size_t i = 0; i < count; i++) {
        at = sum(at, edges[i]);
        if (i + 1 == count || plane_compare_directions(edges[i], edges[i + 1])) {
            edges[corners++] = at;
        }
    }
    return corners;
}

// Keeps a random choice of the corners, in order.
static void keep_some(Canvas canvas, const Point *corners, size_t count) {
    for (size_t i = 0, kept = 0; kept < canvas.count; i++) {
        if (random_below(canvas.random, count - i) < canvas.count - kept) {
            canvas.points[kept++] = corners[i];
        }
    }
}

// Steps along one axis that go from 0 to `size` and back, in a random order.
static const int64_t *round_trip(Canvas canvas, int64_t size, size_t count) {
    int64_t *steps = arena_alloc_raw(canvas.arena, count, sizeof *steps);
    numbers_fill(canvas.random, SHAPE_SORTED, (Numbers){steps, count - 2, 0, size});
    int64_t reached[2] = {0, 0}; // on the way out, and on the way back
    for (size_t i = 0; i < count; i++) {
        size_t way = i < count - 2 ? random_below(canvas.random, 2) : count - 1 - i;
        int64_t stop = i < count - 2 ? steps[i] : size;
        steps[i] = way ? reached[way] - stop : stop - reached[way];
        reached[way] = stop;
    }
    numbers_shuffle(canvas.random, steps, count);
    return steps;
}

// Valtr's random polygon. False if the grid is so coarse that too many edges are parallel.
static bool draw_random(Canvas canvas) {
    size_t count = canvas.count + canvas.count / 4;
    const int64_t *across = round_trip(canvas, canvas.size.x, count);
    const int64_t *up = round_trip(canvas, canvas.size.y, count);
    Point *edges = arena_alloc_raw(canvas.arena, count, sizeof *edges);
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        edges[used] = (Point){across[i], up[i]};
        used += across[i] || up[i];
    }
    size_t corners = chain_edges(edges, used);
    if (corners >= canvas.count) {
        keep_some(canvas, edges, corners);
    }
    return corners >= canvas.count;
}

// Scales the points by whole factors, as far as the canvas allows.
static void stretch(Canvas canvas) {
    Point low = canvas.points[0];
    Point high = low;
    for (size_t i = 1; i < canvas.count; i++) {
        low = (Point){MIN(low.x, canvas.points[i].x), MIN(low.y, canvas.points[i].y)};
        high = (Point){MAX(high.x, canvas.points[i].x), MAX(high.y, canvas.points[i].y)};
    }
    Point factor = {canvas.size.x / MAX(high.x - low.x, 1), canvas.size.y / MAX(high.y - low.y, 1)};
    for (size_t i = 0; i < canvas.count; i++) {
        canvas.points[i] = (Point){(canvas.points[i].x - low.x) * factor.x,
                                   (canvas.points[i].y - low.y) * factor.y};
    }
}

void convex_draw(Canvas canvas) {
    enum { RANDOM, ROUND, ROUNDED_BOX, ARC, FAMILY_COUNT };
    size_t family = random_below(canvas.random, FAMILY_COUNT + 1) % FAMILY_COUNT;
    if (family == RANDOM && draw_random(canvas)) {
        return;
    }
    Half half = shortest_edges(canvas.arena, canvas.size, canvas.count * (family == ARC ? 3 : 1));
    if (family == ROUNDED_BOX) {
        half.edges[0].x += half.spare.x;
        half.edges[1].y += half.spare.y;
    }
    size_t count = 2 * half.count;
    Point *corners = arena_alloc_raw(canvas.arena, count, sizeof *corners);
    for (size_t i = 0; i < half.count; i++) {
        corners[2 * i] = half.edges[i];
        corners[2 * i + 1] = (Point){-half.edges[i].x, -half.edges[i].y};
    }
    chain_edges(corners, count);
    if (family == ARC) {
        size_t first = random_below(canvas.random, count);
        for (size_t i = 0; i < canvas.count; i++) {
            canvas.points[i] = corners[(first + i) % count];
        }
    } else {
        keep_some(canvas, corners, count);
    }
    stretch(canvas);
}
