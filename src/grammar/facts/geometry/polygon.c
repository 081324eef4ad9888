// `polygon(x, y)`: the rows are the corners of a simple polygon, in either direction.
#include "grammar/facts/geometry/points.h"
#include "grammar/facts/geometry/sweep.h"

typedef struct {
    const Point *corners;
    size_t count;
} Polygon;

typedef struct {
    Point left;
    Point right;
} Side;

// The edge from a corner to the next.
static Side edge_of(const Polygon *polygon, size_t index) {
    Point from = polygon->corners[index];
    Point to = polygon->corners[index + 1 == polygon->count ? 0 : index + 1];
    return plane_key(from) < plane_key(to) ? (Side){from, to} : (Side){to, from};
}

static Range extent(const void *figures, size_t index) {
    Side edge = edge_of(figures, index);
    return (Range){plane_key(edge.left), plane_key(edge.right)};
}

// The side of `base` on which an edge lies that starts no earlier, or 0 if they meet. Neighbours
// are known to share only their corner.
static int side_of(Side base, Side edge, bool neighbours) {
    int start = plane_turn(base.left, base.right, edge.left);
    int end = plane_turn(base.left, base.right, edge.right);
    if (start == 0) {
        return neighbours ? end + (end == 0) : 0;
    }
    bool meets = !neighbours && start != end &&
                 plane_turn(edge.left, edge.right, base.left) !=
                     plane_turn(edge.left, edge.right, base.right);
    return meets ? 0 : start;
}

static int order(const void *figures, size_t a, size_t b) {
    const Polygon *polygon = figures;
    Side first = edge_of(polygon, a);
    Side second = edge_of(polygon, b);
    size_t apart = a < b ? b - a : a - b;
    bool neighbours = apart == 1 || apart == polygon->count - 1;
    return plane_key(first.left) < plane_key(second.left) ? -side_of(first, second, neighbours)
                                                          : side_of(second, first, neighbours);
}

static bool check_group(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    Polygon polygon = {points_of(scratch, cursor, fact, rows), rows.end - rows.start};
    for (size_t i = 0; i < polygon.count; i++) {
        Point before = polygon.corners[(i + polygon.count - 1) % polygon.count];
        Point after = polygon.corners[(i + 1) % polygon.count];
        Wide here = plane_key(polygon.corners[i]);
        if (here == plane_key(after)) {
            return violation_at(violation, rows.start + MIN(i + 1, polygon.count - 1),
                                i + 1 < polygon.count ? "repeats the corner before it"
                                                      : "repeats the first corner");
        }
        if (here != plane_key(before) && (plane_key(before) < here) == (plane_key(after) < here) &&
            plane_turn(before, polygon.corners[i], after) == 0) {
            return violation_at(violation, rows.start + i, "turns back along its own edge");
        }
    }
    Clash clash;
    return !sweep_finds_clash(scratch, (Sweep){&polygon, polygon.count, extent, order}, &clash) ||
           violation_at(violation, rows.start + clash.later,
                        figure_reason("starts an edge that meets the edge from corner %zu",
                                      clash.earlier + 1));
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

// Every point of the box can be a corner, unless the box is a line.
static bool narrow(Solver *solver, const Fact *room) {
    const int *subjects = figure_room_subjects(solver, room);
    if (!subjects) {
        return true;
    }
    Point size = points_box(solver, subjects);
    Wide most = size.x && size.y ? (Wide)(size.x + 1) * (size.y + 1) : 0;
    return solver_narrow(solver, room->left, range_up_to(most));
}

static const FactKind polygon_kind =
    FACT_KIND(POINTS_POLYGON, check, explain_subjects, .construction = &points_construction,
              .shrink = figure_shrink);

static const FactKind room_kind = FIGURE_ROOM("room for polygon", narrow);

static bool parse(Parser *parser) {
    return points_parse(parser, &polygon_kind, &room_kind, 3);
}

static const char *const keywords[] = {"polygon", NULL};

const FactSyntax polygon_syntax = {.keywords = keywords, .parse = parse};
