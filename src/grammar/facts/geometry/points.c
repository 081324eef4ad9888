#include "grammar/facts/geometry/points.h"

#include <string.h>

bool points_parse(Parser *parser, const FactKind *kind, const FactKind *room, int least) {
    const char *remedy = arena_format(parser->maker.arena, "write it like %s(x, y)", kind->name);
    Fact fact = {.kind = kind};
    parser->token += 2;
    if (!figure_parse_coordinate(parser, &fact) || !parser_expect(parser, ",", remedy) ||
        !figure_parse_coordinate(parser, &fact)) {
        return false;
    }
    if (token_is(parser->token, ",")) {
        return parser_fail(parser, parser->token, remedy, "a point has two coordinates");
    }
    if (least) {
        const Scope *rows = &parser->maker.grammar->scopes[parser_subject(parser, &fact, 0)->scope];
        parser_imply(parser, expr_number(parser->maker, least), LESS_OR_EQUAL, rows->count);
    }
    return figure_add(parser, fact, room);
}

const Point *points_of(Arena *arena, const Cursor *cursor, const Fact *fact, Group rows) {
    const int64_t *x = figure_column(cursor, fact, 0, rows);
    const int64_t *y = figure_column(cursor, fact, 1, rows);
    Point *points = arena_alloc_raw(arena, rows.end - rows.start, sizeof *points);
    for (size_t i = 0; i < rows.end - rows.start; i++) {
        points[i] = (Point){x[i], y[i]};
    }
    return points;
}

static bool is_kind(const Fact *fact, const char *kind) {
    return strcmp(fact->kind->name, kind) == 0;
}

static const Fact *find_fact(const Rules *rules, const int *subjects, const char *kind) {
    FactList facts = rules->constraints[subjects[0]].facts;
    for (size_t i = 0; i < facts.count; i++) {
        if (is_kind(facts.items[i], kind) && set_has(facts.items[i]->constrains, subjects[1])) {
            return facts.items[i];
        }
    }
    return NULL;
}

bool points_are(const Rules *rules, const int *subjects, const char *kind) {
    return find_fact(rules, subjects, kind) != NULL;
}

Point points_box(const Solver *solver, const int *subjects) {
    return (Point){figure_span(solver->ranges[subjects[0]]),
                   figure_span(solver->ranges[subjects[1]])};
}

// 1 for each coordinate that may not repeat.
static Point distinct_axes(const Figure *figure) {
    const Constraints *constraints = figure->generator->rules->constraints;
    return (Point){constraints_forbid_repeats(&constraints[figure->fact->subjects[0]]),
                   constraints_forbid_repeats(&constraints[figure->fact->subjects[1]])};
}

static bool has_room(const Figure *figure, Point size) {
    Wide count = (Wide)figure->count;
    if (is_kind(figure->fact, POINTS_CONVEX)) {
        return convex_bounds(size, count).buildable >= count;
    }
    if (is_kind(figure->fact, POINTS_NONCOLLINEAR)) {
        return noncollinear_buildable(size, count) >= count;
    }
    Point apart = distinct_axes(figure);
    return size.x >= MAX(apart.x * (count - 1), 1) && size.y >= MAX(apart.y * (count - 1), 1) &&
           (Wide)(size.x + 1) * (size.y + 1) >= count;
}

// The box that the shapes ask for, widened until the points fit. False if they never do.
static bool choose_box(Figure *figure, Range box[2]) {
    Point whole = {figure_span(figure->ranges[0]), figure_span(figure->ranges[1])};
    for (int64_t least = 1;; least *= 2) {
        if (has_room(figure, (Point){MIN(least, whole.x), MIN(least, whole.y)})) {
            box[0] = figure_window(figure, 0, figure->ranges[0], least);
            box[1] = figure_window(figure, 1, figure->ranges[1], least);
            return has_room(figure, (Point){figure_span(box[0]), figure_span(box[1])});
        }
        if (least >= MAX(whole.x, whole.y)) {
            return false;
        }
    }
}

// Moves a column into its side of the box, up against one end.
static void place_column(Figure *figure, size_t axis, Range side) {
    int64_t *values = figure->columns[axis];
    Range used = range_point(values[0]);
    for (size_t i = 1; i < figure->count; i++) {
        used = (Range){MIN(used.low, values[i]), MAX(used.high, values[i])};
    }
    bool high = shape_is_high(figure->shapes[axis]) ||
                (!shape_is_low(figure->shapes[axis]) && random_below(&figure->random, 2));
    for (size_t i = 0; i < figure->count; i++) {
        values[i] = (int64_t)(values[i] + (high ? side.high - used.high : side.low - used.low));
    }
}

static bool draw(Figure *figure, Canvas canvas, bool is_polygon) {
    if (is_kind(figure->fact, POINTS_CONVEX)) {
        convex_draw(canvas);
        return true;
    }
    bool drawn = true;
    if (is_kind(figure->fact, POINTS_POLYGON)) {
        drawn = polygon_draw(canvas, figure->shapes[0], distinct_axes(figure));
    } else {
        noncollinear_draw(canvas);
        drawn = !is_polygon || polygon_join(canvas, random_below(canvas.random, 2));
    }
    if (random_below(canvas.random, 2)) {
        plane_reverse(canvas.points, canvas.count);
    }
    return drawn;
}

static bool build(Figure *figure) {
    const Fact *fact = figure->fact;
    bool is_polygon = !is_kind(fact, POINTS_NONCOLLINEAR) ||
                      points_are(figure->generator->rules, fact->subjects, POINTS_POLYGON);
    Range box[2];
    if ((is_polygon && figure->count < 3) || !choose_box(figure, box)) {
        return false;
    }
    Canvas canvas = {figure->arena,
                     &figure->random,
                     ARENA_NEW(figure->arena, Point, figure->count),
                     figure->count,
                     {figure_span(box[0]), figure_span(box[1])}};
    if (!draw(figure, canvas, is_polygon)) {
        return false;
    }
    size_t first = random_below(&figure->random, figure->count);
    for (size_t i = 0; i < figure->count; i++) {
        Point point = canvas.points[(first + i) % figure->count];
        figure->columns[0][i] = point.x;
        figure->columns[1][i] = point.y;
    }
    place_column(figure, 0, box[0]);
    place_column(figure, 1, box[1]);
    if (!is_polygon) {
        figure_order_rows(figure);
    }
    return true;
}

// Builds for the most demanding of the facts about these points.
static bool fill(Generator *generator, const Fact *fact) {
    const Fact *convex = find_fact(generator->rules, fact->subjects, POINTS_CONVEX);
    const Fact *noncollinear = find_fact(generator->rules, fact->subjects, POINTS_NONCOLLINEAR);
    const Fact *otherwise = noncollinear ? noncollinear : fact;
    return figure_fill(generator, convex ? convex : otherwise, build);
}

const ConstructionOps points_construction = CONSTRUCTION_OPS(figure_variables, fill, );
