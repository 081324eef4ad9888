// `disjoint(l, r)`: closed intervals that share no point, in any order.
#include "grammar/facts/geometry/disjoint.h"
#include "grammar/facts/geometry/sweep.h"

enum { SHORT_LENGTH = 8 };

static Range extent(const void *figures, size_t index) {
    const int64_t *const *ends = figures;
    return (Range){ends[0][index], MAX(ends[0][index], ends[1][index])};
}

// Two intervals that the sweep touches at once always meet.
static int order(const void *figures, size_t a, size_t b) {
    (void)figures;
    (void)a;
    (void)b;
    return 0;
}

static bool check_group(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    const int64_t *ends[] = {figure_column(cursor, fact, 0, rows),
                             figure_column(cursor, fact, 1, rows)};
    Sweep sweep = {(const void *)ends, rows.end - rows.start, extent, order};
    Clash clash;
    return !sweep_finds_clash(scratch, sweep, &clash) ||
           violation_at(violation, rows.start + clash.later,
                        figure_reason("meets interval %zu", clash.earlier + 1));
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

// Ties the count, and any sum of the lengths, to the room that there is.
static bool narrow(Solver *solver, const Fact *room) {
    const int *ends = figure_room_subjects(solver, room);
    if (!ends) {
        return true;
    }
    Axis axis = lengths_axis(solver, ends);
    if (!solver_narrow(solver, room->left, range_up_to(lengths_capacity(axis)))) {
        return false;
    }
    Range count = range_meet(solver_range(solver, room->left), range_from(0));
    Wide places = lengths_capacity((Axis){axis.places, range_point(0)});
    for (int i = 0; count.high > 0 && i < solver->rules->aggregate_count; i++) {
        const Expr *sum = solver->rules->aggregates[i];
        Wide extra = 0;
        if (!lengths_are_summed(solver, sum, ends, &extra)) {
            continue;
        }
        Range each = range_add(axis.lengths, range_point(extra));
        Range packed =
            range_add(range_up_to(places), range_multiply(count, range_point(extra - 1)));
        if (!solver_narrow(solver, sum, range_meet(range_multiply(count, each), packed)) ||
            (each.low > 0 &&
             !solver_narrow(solver, room->left,
                            range_up_to(solver_range(solver, sum).high / each.low)))) {
            return false;
        }
    }
    return true;
}

// What the lengths of one group may add up to.
static Range allowed_total(Figure *figure, Range lengths) {
    Solver *solver = &figure->generator->solver;
    Wide count = (Wide)figure->count;
    Range total = range_multiply(range_point(count), lengths);
    for (int i = 0; i < solver->rules->aggregate_count; i++) {
        const Expr *sum = solver->rules->aggregates[i];
        Wide extra = 0;
        if (lengths_are_summed(solver, sum, figure->fact->subjects, &extra)) {
            total = range_meet(
                total, range_subtract(solver_range(solver, sum), range_point(count * extra)));
        }
    }
    return total;
}

// Splits a total into parts: at random, very unevenly, or evenly.
static const int64_t *split(Figure *figure, size_t count, Range each, Wide total) {
    static const Shape shapes[] = {SHAPE_UNIFORM, SHAPE_UNIFORM, SHAPE_LOG, SHAPE_EXTREMES,
                                   SHAPE_EQUAL};
    Numbers parts = {arena_alloc_raw(figure->arena, count, sizeof(int64_t)), count,
                     (int64_t)each.low, wide_clamp(MAX(MIN(each.high, total), each.low))};
    numbers_fill(&figure->random, shapes[random_below(&figure->random, COUNT_OF(shapes))], parts);
    numbers_fit_total(&figure->random, parts, total);
    return parts.values;
}

// The shapes `long` and `short` reach the ends as a pair of different shapes.
static Wide choose_total(Figure *figure, Range total) {
    Shape start = figure->shapes[0];
    Shape end = figure->shapes[1];
    if (start != end && (shape_is_low(end) || shape_is_high(start))) {
        total.high = MIN(total.high, total.low + (Wide)figure->count * SHORT_LENGTH / 2);
    } else if (start != end || start == SHAPE_EXTREMES || random_below(&figure->random, 3) == 0) {
        return total.high;
    }
    return total.low + random_between(&figure->random, 0, figure_span(total));
}

static bool build(Figure *figure) {
    Axis axis = lengths_axis(&figure->generator->solver, figure->fact->subjects);
    Wide count = (Wide)figure->count;
    Range total = allowed_total(figure, axis.lengths);
    Wide least = total.low + count - 1;
    // Within these places both ends of any interval are in their ranges.
    Range safe = range_meet(axis.places, (Range){figure->ranges[1].low - axis.lengths.low,
                                                 figure->ranges[0].high + axis.lengths.low});
    Range places = safe.high - safe.low >= least ? safe : axis.places;
    if (range_is_empty(total) || range_is_empty(axis.lengths) || figure_span(places) < least) {
        return false;
    }
    if (figure->shapes[0] == figure->shapes[1]) {
        places = figure_window(figure, 0, places, least);
    }
    Wide room = figure_span(places) - (count - 1);
    Wide covered = choose_total(figure, range_meet(total, range_up_to(room)));
    const int64_t *lengths = split(figure, figure->count, axis.lengths, covered);
    // There are gaps before the first and after the last, or else these lie at the two ends.
    size_t margins = count == 1 || random_below(&figure->random, 2);
    const int64_t *gaps =
        split(figure, figure->count - 1 + 2 * margins, range_from(0), room - covered);
    Wide at = places.low;
    for (size_t i = 0; i < figure->count; i++) {
        at += i + margins ? gaps[i + margins - 1] : 0;
        figure->columns[0][i] = (int64_t)range_nearest(figure->ranges[0], at);
        figure->columns[1][i] = (int64_t)range_nearest(figure->ranges[1], at + lengths[i]);
        at += lengths[i] + 1;
    }
    figure_order_rows(figure);
    return true;
}

static bool fill(Generator *generator, const Fact *fact) {
    return figure_fill(generator, fact, build);
}

static const ConstructionOps construction = CONSTRUCTION_OPS(figure_variables, fill, );

const DisjointForm disjoint_intervals = {
    FACT_KIND("disjoint intervals", check, explain_subjects, .construction = &construction,
              .shrink = figure_shrink),
    FIGURE_ROOM("room for intervals", narrow),
};
