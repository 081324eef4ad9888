// Simple polygons. Star-shaped and monotone ones join scattered points. Spirals, combs and mazes
// are the outline of a tree that is drawn on a grid.
#include "grammar/facts/geometry/points.h"

#include <stdlib.h>
#include <string.h>

typedef enum { STAR, MONOTONE, SPIRAL, COMB, MAZE, FAMILY_COUNT } Family;

enum { RIGHT, UP, LEFT, DOWN, WAY_COUNT, SCATTER_TRIES = 32 };

static const Point steps[WAY_COUNT] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static int compare_points(const void *first, const void *second) {
    Wide a = plane_key(*(const Point *)first);
    Wide b = plane_key(*(const Point *)second);
    return (a > b) - (a < b);
}

// Goes right through the points on one side of the line between the outermost two, and back
// through the others.
static bool join_monotone(Canvas canvas) {
    Point *sorted = arena_alloc_raw(canvas.arena, canvas.count, sizeof *sorted);
    memcpy(sorted, canvas.points, canvas.count * sizeof *sorted);
    qsort(sorted, canvas.count, sizeof *sorted, compare_points);
    Point last = sorted[canvas.count - 1];
    int back = 0; // the side of the way back, which must have a point off the line
    size_t front = 0;
    size_t rear = canvas.count;
    for (size_t i = 0; i < canvas.count; i++) {
        int side = plane_turn(sorted[0], last, sorted[i]);
        back = back ? back : side;
        canvas.points[side && side == back ? --rear : front++] = sorted[i];
    }
    return back != 0;
}

// Goes round a centre that lies between the grid's points. False if they do not surround it.
static bool join_star(Canvas canvas) {
    Point *rays = arena_alloc_raw(canvas.arena, canvas.count, sizeof *rays);
    Wide total_x = 0;
    Wide total_y = 0;
    for (size_t i = 0; i < canvas.count; i++) {
        total_x += canvas.points[i].x;
        total_y += canvas.points[i].y;
    }
    Point doubled = {2 * (int64_t)(total_x / (Wide)canvas.count) + 1,
                     2 * (int64_t)(total_y / (Wide)canvas.count) + 1};
    for (size_t i = 0; i < canvas.count; i++) {
        rays[i] = (Point){2 * canvas.points[i].x - doubled.x, 2 * canvas.points[i].y - doubled.y};
    }
    plane_sort_by_direction(rays, canvas.count);
    for (size_t i = 0; i < canvas.count; i++) {
        Point next = rays[(i + 1) % canvas.count];
        bool outwards = i + 1 < canvas.count && plane_compare_directions(rays[i], next) == 0;
        if (!outwards && plane_turn((Point){0, 0}, rays[i], next) <= 0) {
            return false;
        }
        canvas.points[i] = (Point){(rays[i].x + doubled.x) / 2, (rays[i].y + doubled.y) / 2};
    }
    return true;
}

bool polygon_join(Canvas canvas, bool as_star) {
    Canvas star = canvas;
    star.points = arena_alloc_raw(canvas.arena, canvas.count, sizeof(Point));
    memcpy(star.points, canvas.points, canvas.count * sizeof(Point));
    if (!as_star || !join_star(star)) {
        return join_monotone(canvas);
    }
    memcpy(canvas.points, star.points, canvas.count * sizeof(Point));
    return true;
}

static int64_t *draw_values(Canvas canvas, size_t count, int64_t most, bool distinct) {
    int64_t *values = arena_alloc_raw(canvas.arena, count, sizeof *values);
    (distinct ? numbers_fill_distinct : numbers_fill)(canvas.random, SHAPE_UNIFORM,
                                                      (Numbers){values, count, 0, most});
    return values;
}

// Different points, anywhere on the canvas.
static void scatter(Canvas canvas, Point apart) {
    Wide places = (Wide)(canvas.size.x + 1) * (canvas.size.y + 1);
    if (!apart.x && !apart.y && wide_is_narrow(places)) {
        const int64_t *chosen = draw_values(canvas, canvas.count, (int64_t)places - 1, true);
        for (size_t i = 0; i < canvas.count; i++) {
            canvas.points[i] =
                (Point){chosen[i] % (canvas.size.x + 1), chosen[i] / (canvas.size.x + 1)};
        }
        return;
    }
    if (!apart.x && !apart.y) {
        apart = (Point){canvas.size.x >= canvas.size.y, canvas.size.x < canvas.size.y};
    }
    const int64_t *x = draw_values(canvas, canvas.count, canvas.size.x, apart.x);
    const int64_t *y = draw_values(canvas, canvas.count, canvas.size.y, apart.y);
    for (size_t i = 0; i < canvas.count; i++) {
        canvas.points[i] = (Point){x[i], y[i]};
    }
}

// A tree on a grid of blocks. A block is 2 by 2 cells, and the outline has a corner in each cell.
typedef struct {
    Point size;
    uint8_t *blocks; // a bit for each way in which the tree goes on, and the flags below
} Maze;

enum { IN_TREE = 1 << WAY_COUNT, TRIMMED = IN_TREE << 1 };

static uint8_t *block_at(Maze maze, Point at) {
    return &maze.blocks[at.y * maze.size.x + at.x];
}

static Point step_from(Point at, size_t way) {
    return (Point){at.x + steps[way].x, at.y + steps[way].y};
}

// The first way to a free block, turning left from `first`, or WAY_COUNT.
static size_t free_way(Maze maze, Point at, size_t first) {
    for (size_t i = 0; i < WAY_COUNT; i++) {
        Point next = step_from(at, (first + i) % WAY_COUNT);
        if (next.x >= 0 && next.y >= 0 && next.x < maze.size.x && next.y < maze.size.y &&
            !*block_at(maze, next)) {
            return (first + i) % WAY_COUNT;
        }
    }
    return WAY_COUNT;
}

// Grows a tree depth first. Keeping straight on gives a spiral, and keeping right gives a comb.
static void grow_tree(Canvas canvas, Maze maze, Family family, size_t blocks) {
    Point *path = ARENA_NEW(canvas.arena, Point, blocks);
    size_t depth = 0;
    size_t way = RIGHT;
    maze.blocks[0] = IN_TREE;
    for (size_t grown = 1; grown < blocks;) {
        Point at = path[depth];
        size_t first = family == SPIRAL ? way : RIGHT;
        way = free_way(maze, at, family == MAZE ? random_below(canvas.random, WAY_COUNT) : first);
        if (way == WAY_COUNT || (family == COMB && way == LEFT)) {
            depth--;
            continue;
        }
        path[++depth] = step_from(at, way);
        *block_at(maze, at) |= (uint8_t)(1U << way);
        *block_at(maze, path[depth]) = (uint8_t)(IN_TREE | 1U << (way + 2) % WAY_COUNT);
        grown++;
    }
}

static uint8_t *block_of_cell(Maze maze, Point cell) {
    return block_at(maze, (Point){cell.x / 2, cell.y / 2});
}

// Walks anticlockwise round the tree, and leaves out `extra` cells at which the walk only turns
// within a block.
static void trace_outline(Canvas canvas, Maze maze, size_t extra) {
    static const size_t exits[2][2] = {{DOWN, LEFT}, {RIGHT, UP}};
    Point cell = {0, 0};
    bool entered = false; // the last step was from another block
    for (size_t count = 0; count < canvas.count;) {
        size_t exit = exits[cell.x % 2][cell.y % 2];
        uint8_t *block = block_of_cell(maze, cell);
        bool leaves = *block >> exit & 1;
        if (extra && count && !entered && !leaves) {
            *block |= TRIMMED;
            extra--;
        } else {
            canvas.points[count++] = cell;
        }
        cell = step_from(cell, leaves ? exit : (exit + 1) % WAY_COUNT);
        entered = leaves;
    }
    // Any that are still to be left out come last, before the walk is back in the first block.
    maze.blocks[0] |= TRIMMED;
}

// Where each of `cells` cells starts along a side, and then where the last one ends.
static const int64_t *cut_side(Canvas canvas, int64_t size, size_t cells) {
    int64_t *starts = arena_alloc_raw(canvas.arena, cells + 1, sizeof *starts);
    numbers_fill_distinct(canvas.random, SHAPE_SORTED, (Numbers){starts, cells, 0, size});
    starts[0] = 0;
    starts[cells] = size + 1;
    return starts;
}

// An edge stays within the two cells that it joins, so a corner may lie anywhere in its own. Only
// a trimmed block, which has a diagonal edge, must stay a rectangle.
static bool draw_outline(Canvas canvas, Family family) {
    int64_t blocks = ((int64_t)canvas.count + 3) / 4;
    Point most = {(canvas.size.x + 1) / 2, (canvas.size.y + 1) / 2};
    if ((Wide)most.x * most.y < blocks) {
        return false;
    }
    int64_t columns = family == COMB ? 2 : (int64_t)wide_root(blocks, 2);
    columns = MIN(MAX(columns, (blocks + most.y - 1) / most.y), most.x);
    Maze maze = {.size = {columns, (blocks + columns - 1) / columns}};
    maze.blocks = ARENA_NEW(canvas.arena, uint8_t, (size_t)(maze.size.x * maze.size.y));
    grow_tree(canvas, maze, family, (size_t)blocks);
    trace_outline(canvas, maze, 4 * (size_t)blocks - canvas.count);
    const int64_t *x = cut_side(canvas, canvas.size.x, 2 * (size_t)maze.size.x);
    const int64_t *y = cut_side(canvas, canvas.size.y, 2 * (size_t)maze.size.y);
    bool slanted = random_below(canvas.random, 3) != 0;
    for (size_t i = 0; i < canvas.count; i++) {
        Point cell = canvas.points[i];
        canvas.points[i] = (Point){x[cell.x], y[cell.y]};
        if (slanted && !(*block_of_cell(maze, cell) & TRIMMED)) {
            canvas.points[i].x = random_between(canvas.random, x[cell.x], x[cell.x + 1] - 1);
            canvas.points[i].y = random_between(canvas.random, y[cell.y], y[cell.y + 1] - 1);
        }
    }
    return true;
}

static void transpose(Canvas *canvas) {
    canvas->size = (Point){canvas->size.y, canvas->size.x};
    for (size_t i = 0; i < canvas->count; i++) {
        canvas->points[i] = (Point){canvas->points[i].y, canvas->points[i].x};
    }
}

static Family choose_family(Random *random, Shape shape) {
    static const Shape asked_by[FAMILY_COUNT] = {[STAR] = SHAPE_LOG,
                                                 [MONOTONE] = SHAPE_SORTED,
                                                 [SPIRAL] = SHAPE_REVERSED,
                                                 [COMB] = SHAPE_EXTREMES,
                                                 [MAZE] = SHAPE_FEW};
    for (Family family = STAR; family < FAMILY_COUNT; family++) {
        if (asked_by[family] == shape) {
            return family;
        }
    }
    return (Family)random_below(random, FAMILY_COUNT);
}

bool polygon_draw(Canvas canvas, Shape shape, Point apart) {
    Family family = choose_family(canvas.random, shape);
    bool sideways = shape != SHAPE_SORTED && random_below(canvas.random, 2);
    if (sideways) {
        transpose(&canvas);
        apart = (Point){apart.y, apart.x};
    }
    bool drawn = family >= SPIRAL && !apart.x && !apart.y && draw_outline(canvas, family);
    for (int tries = 0; !drawn && tries < SCATTER_TRIES; tries++) {
        scatter(canvas, apart);
        drawn = polygon_join(canvas, family != MONOTONE);
    }
    if (sideways) {
        transpose(&canvas);
    }
    return drawn;
}
