// `noncollinear(x, y)`: the points differ, and no three are on one line.
#include "grammar/facts/geometry/points.h"

#include <string.h>

enum { EXACT_BITS = 53 }; // of a double

// The same for all the points on one line through `from`.
static uint64_t hash_slope(Point from, Point to) {
    Wide across = (Wide)to.x - from.x;
    Wide up = (Wide)to.y - from.y;
    if (across == 0 || up == 0) {
        return across == 0;
    }
    if ((wide_abs(across) | wide_abs(up)) >> EXACT_BITS) {
        // Equal fractions would round differently, unless they are in their lowest terms.
        uint64_t divisor = (uint64_t)wide_abs(across);
        for (uint64_t rest = (uint64_t)wide_abs(up); rest;) {
            uint64_t next = divisor % rest;
            divisor = rest;
            rest = next;
        }
        across /= divisor;
        up /= divisor;
        return random_mix(random_mix((uint64_t)wide_abs(across)) + (uint64_t)wide_abs(up));
    }
    double slope = (double)(int64_t)up / (double)(int64_t)across;
    uint64_t bits = 0;
    memcpy(&bits, &slope, sizeof bits);
    return random_mix(bits);
}

// A place in the hash table of the lines from one point to the earlier ones.
typedef struct {
    uint16_t point; // + 1, or 0 if the place is empty
    uint16_t hash;  // the top bits
} Slot;

// Why the point at `last` does not go with the earlier ones, or null.
static const char *find_fault(const Point *points, size_t last, Slot *slots) {
    size_t mask = ((size_t)8 << (63 - __builtin_clzll(last))) - 1;
    memset(slots, 0, (mask + 1) * sizeof *slots);
    for (size_t i = 0; i < last; i++) {
        if (points[i].x == points[last].x && points[i].y == points[last].y) {
            return figure_reason("repeats point %zu", i + 1);
        }
        uint64_t hash = hash_slope(points[last], points[i]);
        Slot slot = {(uint16_t)(i + 1), (uint16_t)(hash >> 48)};
        size_t at = hash & mask;
        for (; slots[at].point; at = (at + 1) & mask) {
            if (slots[at].hash == slot.hash &&
                plane_turn(points[last], points[i], points[slots[at].point - 1]) == 0) {
                return figure_reason("is in line with points %d and %zu", slots[at].point, i + 1);
            }
        }
        slots[at] = slot;
    }
    return NULL;
}

static bool check_group(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    const Point *points = points_of(scratch, cursor, fact, rows);
    size_t count = rows.end - rows.start;
    const char *reason = NULL;
    if (convex_fault(points, count, &reason) == count) {
        return true;
    }
    if (count > NONCOLLINEAR_LIMIT) {
        return violation_at(violation, rows.start + NONCOLLINEAR_LIMIT,
                            figure_reason("is past the limit of %d points that can be checked",
                                          NONCOLLINEAR_LIMIT));
    }
    Slot *slots = arena_alloc_raw(scratch, 8 * count, sizeof *slots);
    for (size_t last = 1; last < count; last++) {
        reason = find_fault(points, last, slots);
        if (reason) {
            return violation_at(violation, rows.start + last, reason);
        }
    }
    return true;
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

// A row or a column of the box holds two points. While a test is generated, the count is kept to
// what can be built.
static bool narrow(Solver *solver, const Fact *room) {
    const int *subjects = figure_room_subjects(solver, room);
    if (!subjects || points_are(solver->rules, subjects, POINTS_CONVEX)) {
        return true;
    }
    Point size = points_box(solver, subjects);
    Wide most = size.x || size.y ? 2 * ((Wide)MIN(size.x, size.y) + 1) : 1;
    if (solver->cursor) {
        most = noncollinear_buildable(size, solver_range(solver, room->left).high);
    }
    return solver_narrow(solver, room->left, range_up_to(most));
}

static const FactKind noncollinear_kind =
    FACT_KIND(POINTS_NONCOLLINEAR, check, explain_subjects, .construction = &points_construction,
              .shrink = figure_shrink);

static const FactKind room_kind = FIGURE_ROOM("room for noncollinear", narrow);

static bool parse(Parser *parser) {
    return points_parse(parser, &noncollinear_kind, &room_kind, 0);
}

static const char *const keywords[] = {"noncollinear", NULL};

const FactSyntax noncollinear_syntax = {.keywords = keywords, .parse = parse};
