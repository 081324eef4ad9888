// `disjoint(x1, x2, y1, y2)`: closed rectangles that share no point, in any order.
#include "grammar/facts/geometry/disjoint.h"
#include "grammar/facts/geometry/sweep.h"

enum { LEFT, RIGHT, BOTTOM, TOP };

static Range extent(const void *figures, size_t index) {
    const int64_t *const *sides = figures;
    return (Range){sides[LEFT][index], MAX(sides[LEFT][index], sides[RIGHT][index])};
}

static int order(const void *figures, size_t a, size_t b) {
    const int64_t *const *sides = figures;
    return (sides[BOTTOM][a] > sides[TOP][b]) - (sides[BOTTOM][b] > sides[TOP][a]);
}

static bool check_group(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    const int64_t *sides[MOST_COORDINATES];
    for (size_t i = 0; i < MOST_COORDINATES; i++) {
        sides[i] = figure_column(cursor, fact, i, rows);
    }
    Sweep sweep = {(const void *)sides, rows.end - rows.start, extent, order};
    Clash clash;
    return !sweep_finds_clash(scratch, sweep, &clash) ||
           violation_at(violation, rows.start + clash.later,
                        figure_reason("meets rectangle %zu", clash.earlier + 1));
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

static bool narrow(Solver *solver, const Fact *room) {
    const int *sides = figure_room_subjects(solver, room);
    if (!sides) {
        return true;
    }
    Wide most = wide_multiply(lengths_capacity(lengths_axis(solver, sides + LEFT)),
                              lengths_capacity(lengths_axis(solver, sides + BOTTOM)));
    return solver_narrow(solver, room->left, range_up_to(most));
}

// How long the sides along an axis are within their cells. The shapes `long` and `short` reach the
// ends as a pair of different shapes.
static Shape length_shape(Shape start, Shape end, bool tight) {
    if (start != end) {
        return shape_is_low(end) || shape_is_high(start) ? SHAPE_LOW : SHAPE_MAX;
    }
    return tight || start == SHAPE_EXTREMES ? SHAPE_MAX : SHAPE_UNIFORM;
}

static void place_sides(Figure *figure, const Cell *cells, size_t axis, Range lengths, bool tight) {
    size_t start = 2 * axis;
    Shape shape = length_shape(figure->shapes[start], figure->shapes[start + 1], tight);
    for (size_t i = 0; i < figure->count; i++) {
        Range side = cells[i].sides[axis];
        int64_t length = numbers_draw(&figure->random, shape, (int64_t)lengths.low,
                                      (int64_t)MIN(lengths.high, figure_span(side)));
        Wide at = side.low + random_between(&figure->random, 0, figure_span(side) - length);
        figure->columns[start][i] = (int64_t)range_nearest(figure->ranges[start], at);
        figure->columns[start + 1][i] =
            (int64_t)range_nearest(figure->ranges[start + 1], at + length);
    }
}

static bool build(Figure *figure) {
    Solver *solver = &figure->generator->solver;
    Axis axes[] = {lengths_axis(solver, figure->fact->subjects + LEFT),
                   lengths_axis(solver, figure->fact->subjects + BOTTOM)};
    if (!lengths_capacity(axes[0]) || !lengths_capacity(axes[1])) {
        return false;
    }
    Wide least[] = {axes[0].lengths.low + 1, axes[1].lengths.low + 1};
    Cell box = {{axes[0].places, axes[1].places}};
    if (figure->shapes[LEFT] == figure->shapes[RIGHT]) {
        box = cells_window(figure, box, least, (const size_t[]){LEFT, BOTTOM});
    }
    const Cell *cells = cells_cut(figure, box, least, false);
    if (!cells) {
        return false;
    }
    bool tight = random_below(&figure->random, 3) == 0;
    place_sides(figure, cells, 0, axes[0].lengths, tight);
    place_sides(figure, cells, 1, axes[1].lengths, tight);
    figure_order_rows(figure);
    return true;
}

static bool fill(Generator *generator, const Fact *fact) {
    return figure_fill(generator, fact, build);
}

static const ConstructionOps construction = CONSTRUCTION_OPS(figure_variables, fill, );

const DisjointForm disjoint_rectangles = {
    FACT_KIND("disjoint rectangles", check, explain_subjects, .construction = &construction,
              .shrink = figure_shrink),
    FIGURE_ROOM("room for rectangles", narrow),
};
