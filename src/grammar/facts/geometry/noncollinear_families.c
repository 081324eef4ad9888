// Draws points of which no three are on one line.
#include "grammar/facts/geometry/points.h"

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
