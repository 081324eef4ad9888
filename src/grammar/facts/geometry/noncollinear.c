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

// The first prime from `number` on, going up or down.
static int64_t nearest_prime(int64_t number, int step) {
    for (int64_t factor = 2; factor * factor <= number; factor++) {
        if (number % factor == 0) {
            number += step;
            factor = 1;
        }
    }
    return number;
}

// The largest prime whose square of points fits the box, or one that is large enough.
static int64_t largest_modulus(Point size) {
    return nearest_prime(MIN(MIN(size.x, size.y) + 1, 2 * NONCOLLINEAR_LIMIT), -1);
}

Wide noncollinear_buildable(Point size, Wide enough) {
    enough = MIN(enough, NONCOLLINEAR_LIMIT);
    if (size.x == 0 || size.y == 0) {
        return size.x || size.y ? 2 : 1;
    }
    Wide most = largest_modulus(size);
    return most >= enough ? enough : MAX(most, convex_bounds(size, enough).buildable);
}

static int64_t inverse_modulo(int64_t value, int64_t prime) {
    int64_t inverse = 1;
    for (; value > 1; value = prime % value) {
        inverse = inverse * (prime - prime / value) % prime;
    }
    return inverse;
}

// Modulo a prime, a line meets a hyperbola or a parabola at most twice. The hyperbola has one point
// fewer, but repeats no y.
static void draw_conic(Canvas canvas, int64_t prime) {
    bool hyperbola = prime > (int64_t)canvas.count;
    int64_t *chosen = arena_alloc_raw(canvas.arena, canvas.count, sizeof *chosen);
    numbers_fill_distinct(canvas.random, SHAPE_UNIFORM,
                          (Numbers){chosen, canvas.count, hyperbola, prime - 1});
    int64_t factor = random_between(canvas.random, 1, prime - 1);
    int64_t across = random_between(canvas.random, 0, prime - 1);
    int64_t up = random_between(canvas.random, 0, prime - 1);
    for (size_t i = 0; i < canvas.count; i++) {
        int64_t height = hyperbola ? inverse_modulo(chosen[i], prime) : chosen[i] * chosen[i];
        canvas.points[i] = (Point){(chosen[i] + across) % prime, (factor * height + up) % prime};
    }
}

void noncollinear_draw(Canvas canvas) {
    enum { CONVEX, DIAGONAL, FAMILY_COUNT = 5 }; // the rest are scattered
    int64_t count = (int64_t)canvas.count;
    if (count <= 2) {
        canvas.points[0] = (Point){random_between(canvas.random, 0, canvas.size.x / 2),
                                   random_between(canvas.random, 0, canvas.size.y / 2)};
        canvas.points[count - 1] = canvas.size;
        return;
    }
    size_t family = random_below(canvas.random, FAMILY_COUNT);
    int64_t prime = nearest_prime(count + random_between(canvas.random, 1, 100), 1);
    prime = MIN(prime, largest_modulus(canvas.size));
    if (prime < count ||
        (family == CONVEX && convex_bounds(canvas.size, count).buildable >= count)) {
        convex_draw(canvas);
        return;
    }
    draw_conic(canvas, prime);
    for (size_t i = 0; i < canvas.count; i++) {
        Point *point = &canvas.points[i];
        if (family == DIAGONAL) { // so nearly in line that floating point cannot tell
            point->y += point->x * ((canvas.size.y + 1 - prime) / (prime - 1));
            point->x *= canvas.size.x / (prime - 1);
        } else {
            point->x +=
                prime * random_between(canvas.random, 0, (canvas.size.x - point->x) / prime);
            point->y +=
                prime * random_between(canvas.random, 0, (canvas.size.y - point->y) / prime);
        }
    }
}

// A row or a column of the box holds two points. While a test is generated, the count is kept to
// what can be built.
static bool narrow(Solver *solver, const Fact *room) {
    const int *subjects = figure_room_subjects(solver, room);
    if (!subjects || points_are(solver->rules, subjects, &convex_kind)) {
        return true;
    }
    Point size = points_box(solver, subjects);
    Wide most = size.x || size.y ? 2 * ((Wide)MIN(size.x, size.y) + 1) : 1;
    if (solver->cursor) {
        most = noncollinear_buildable(size, solver_range(solver, room->left).high);
    }
    return solver_narrow(solver, room->left, range_up_to(most));
}

const FactKind noncollinear_kind =
    FACT_KIND("noncollinear", check, explain_subjects, .construction = &points_construction,
              .shrink = figure_shrink);

static const FactKind room_kind = FIGURE_ROOM("room for noncollinear", narrow);

static bool parse(Parser *parser) {
    return points_parse(parser, &noncollinear_kind, &room_kind, 0);
}

static const char *const keywords[] = {"noncollinear", NULL};

const FactSyntax noncollinear_syntax = {.keywords = keywords, .parse = parse};
