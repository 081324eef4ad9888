// `disjoint(x, y, radius=r)`: discs that neither overlap nor touch.
#include "grammar/facts/geometry/disjoint.h"
#include "grammar/facts/geometry/sweep.h"

#include <gmp.h>

enum { X, Y, RADIUS };

enum {
    MOST_GROWN = 2000, // discs; growing them until they nearly touch takes quadratic time
    SQUARE_BITS = 63   // two squares of numbers this long add up within a Wide
};

// Centres and radii may have different decimals. These factors bring them to one scale.
typedef struct {
    Wide centre;
    Wide radius;
} Units;

typedef struct {
    const int64_t *columns[3];
    Units units;
} Discs;

static Units units_of(const Grammar *grammar, const int *subjects) {
    int finer =
        grammar->variables[subjects[RADIUS]].decimals - grammar->variables[subjects[X]].decimals;
    return (Units){wide_power(10, MAX(finer, 0)), wide_power(10, MAX(-finer, 0))};
}

// The length must not be negative.
static void set_square(mpz_t square, Wide length) {
    uint64_t words[] = {(uint64_t)length, (uint64_t)(length >> 64)};
    mpz_init(square);
    mpz_import(square, COUNT_OF(words), -1, sizeof *words, 0, 0, words);
    mpz_mul(square, square, square);
}

// Whether discs at the centres a and b meet, if their radii add up to `radii`.
static bool reaches(const Discs *discs, size_t a, size_t b, Wide radii) {
    Wide across = wide_abs((Wide)discs->columns[X][a] - discs->columns[X][b]) * discs->units.centre;
    Wide up = wide_abs((Wide)discs->columns[Y][a] - discs->columns[Y][b]) * discs->units.centre;
    Wide reach = radii * discs->units.radius;
    if (across > reach || up > reach) {
        return false;
    }
    if (!(reach >> SQUARE_BITS)) {
        return across * across + up * up <= reach * reach;
    }
    mpz_t squares[3];
    set_square(squares[0], across);
    set_square(squares[1], up);
    set_square(squares[2], reach);
    mpz_add(squares[0], squares[0], squares[1]);
    bool meet = mpz_cmp(squares[0], squares[2]) <= 0;
    mpz_clears(squares[0], squares[1], squares[2], NULL);
    return meet;
}

static Range extent(const void *figures, size_t index) {
    const Discs *discs = figures;
    Wide centre = discs->columns[X][index] * discs->units.centre;
    Wide radius = MAX(discs->columns[RADIUS][index], 0) * discs->units.radius;
    return (Range){centre - radius, centre + radius};
}

// A vertical line cuts each disc around the height of its centre.
static int order(const void *figures, size_t a, size_t b) {
    const Discs *discs = figures;
    if (reaches(discs, a, b, (Wide)discs->columns[RADIUS][a] + discs->columns[RADIUS][b])) {
        return 0;
    }
    return plane_sign((Wide)discs->columns[Y][a] - discs->columns[Y][b]);
}

static bool check_group(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    Discs discs = {.units = units_of(cursor->input->grammar, fact->subjects)};
    for (size_t i = 0; i < COUNT_OF(discs.columns); i++) {
        discs.columns[i] = figure_column(cursor, fact, i, rows);
    }
    Sweep sweep = {&discs, rows.end - rows.start, extent, order};
    Clash clash;
    return !sweep_finds_clash(scratch, sweep, &clash) ||
           violation_at(violation, rows.start + clash.later,
                        figure_reason("meets disc %zu", clash.earlier + 1));
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

// The radius in the units of the centres, rounded up.
static Wide padding_of(Units units, Wide radius) {
    return (wide_clamp(MAX(radius, 0)) * units.radius + units.centre - 1) / units.centre;
}

// Discs are built in rows and columns. Others may be packed closer, but never two on one centre.
static bool narrow(Solver *solver, const Fact *room) {
    const int *subjects = figure_room_subjects(solver, room);
    if (!subjects) {
        return true;
    }
    Wide least = solver->cursor ? solver->ranges[subjects[RADIUS]].low : 0;
    Wide pitch = 2 * padding_of(units_of(solver->rules->grammar, subjects), least) + 1;
    Wide most = (figure_span(solver->ranges[subjects[X]]) / pitch + 1) *
                (figure_span(solver->ranges[subjects[Y]]) / pitch + 1);
    return solver_narrow(solver, room->left, range_up_to(most));
}

// Grows each disc in turn until it nearly touches another, or reaches its bound.
static void grow(Figure *figure, Units units) {
    int64_t *radii = figure->columns[RADIUS];
    Discs discs = {{figure->columns[X], figure->columns[Y], radii}, units};
    for (size_t i = 0; i < figure->count; i++) {
        Wide most = figure->ranges[RADIUS].high;
        for (size_t other = 0; other < figure->count; other++) {
            if (other == i || !reaches(&discs, i, other, most + radii[other])) {
                continue;
            }
            Wide meets = most;
            for (most = radii[i]; meets - most > 1;) {
                Wide middle = (most + meets) / 2;
                *(reaches(&discs, i, other, middle + radii[other]) ? &meets : &most) = middle;
            }
        }
        radii[i] = (int64_t)most;
    }
}

static void place_disc(Figure *figure, size_t row, Cell cell, Units units, Shape shape) {
    Range radii = figure->ranges[RADIUS];
    Wide room = MIN(figure_span(cell.sides[X]), figure_span(cell.sides[Y])) / 2;
    int64_t radius = numbers_draw(&figure->random, shape, (int64_t)radii.low,
                                  (int64_t)MIN(radii.high, room * units.centre / units.radius));
    int64_t padding = (int64_t)padding_of(units, radius);
    figure->columns[RADIUS][row] = radius;
    for (size_t axis = X; axis <= Y; axis++) {
        int64_t offset =
            random_between(&figure->random, padding, figure_span(cell.sides[axis]) - padding);
        figure->columns[axis][row] = (int64_t)(cell.sides[axis].low + offset);
    }
}

static bool build(Figure *figure) {
    Units units = units_of(figure->generator->grammar, figure->fact->subjects);
    Wide padding = padding_of(units, figure->ranges[RADIUS].low);
    Wide least[] = {2 * padding + 1, 2 * padding + 1};
    Range margin = {-padding, padding}; // only the centres need to be in range
    Cell box = {{range_add(figure->ranges[X], margin), range_add(figure->ranges[Y], margin)}};
    box = cells_window(figure, box, least, (const size_t[]){X, Y});
    const Cell *cells = cells_cut(figure, box, least, true);
    if (!cells) {
        return false;
    }
    Shape shape = figure->shapes[RADIUS];
    bool tight = shape_is_high(shape) || shape == SHAPE_EXTREMES ||
                 (!shape_is_low(shape) && random_below(&figure->random, 2));
    for (size_t row = 0; row < figure->count; row++) {
        place_disc(figure, row, cells[row], units,
                   tight && figure->count > MOST_GROWN ? SHAPE_MAX : shape);
    }
    if (tight && figure->count <= MOST_GROWN) {
        grow(figure, units);
    }
    figure_order_rows(figure);
    return true;
}

static bool fill(Generator *generator, const Fact *fact) {
    return figure_fill(generator, fact, build);
}

static const ConstructionOps construction = CONSTRUCTION_OPS(figure_variables, fill, );

const DisjointForm disjoint_discs = {
    FACT_KIND("disjoint discs", check, explain_subjects, .construction = &construction,
              .shrink = figure_shrink),
    FIGURE_ROOM("room for discs", narrow),
};
