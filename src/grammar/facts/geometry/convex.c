// `convex(x, y)`: the rows are the corners of a strictly convex polygon, anticlockwise.
#include "grammar/facts/geometry/points.h"

size_t convex_fault(const Point *points, size_t count, const char **reason) {
    size_t rounds = 0;
    for (size_t i = 0; i < count; i++) {
        Point before = points[(i + count - 1) % count];
        Point after = points[(i + 1) % count];
        int turn = plane_turn(before, points[i], after);
        if (turn <= 0) {
            *reason = turn ? "is a clockwise turn" : "is in line with its neighbours";
            return i;
        }
        // A polygon that goes round once has one corner that is left of both its neighbours.
        rounds += plane_key(points[i]) < MIN(plane_key(before), plane_key(after));
        if (rounds > 1) {
            *reason = "begins a second round";
            return i;
        }
    }
    return count;
}

static bool check_group(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    const char *reason = NULL;
    size_t count = rows.end - rows.start;
    size_t fault = convex_fault(points_of(scratch, cursor, fact, rows), count, &reason);
    return fault == count || violation_at(violation, rows.start + fault, reason);
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

// While a test is generated, the count is kept to what can be built.
static bool narrow(Solver *solver, const Fact *room) {
    const int *subjects = figure_room_subjects(solver, room);
    if (!subjects) {
        return true;
    }
    Wide rows = solver_range(solver, room->left).high;
    CornerBounds bounds = convex_bounds(points_box(solver, subjects), rows);
    return solver_narrow(solver, room->left,
                         range_up_to(solver->cursor ? bounds.buildable : bounds.possible));
}

static const FactKind convex_kind =
    FACT_KIND(POINTS_CONVEX, check, explain_subjects, .construction = &points_construction,
              .shrink = figure_shrink);

static const FactKind room_kind = FIGURE_ROOM("room for convex", narrow);

static bool parse(Parser *parser) {
    return points_parse(parser, &convex_kind, &room_kind, 3);
}

static const char *const keywords[] = {"convex", NULL};

const FactSyntax convex_syntax = {.keywords = keywords, .parse = parse};
