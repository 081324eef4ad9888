// What the facts of geometry share. Each is about a group of rows, whose coordinates it fills
// together.
#pragma once

#include "grammar/generate/generator.h"
#include "grammar/parse/parse_subjects.h"
#include "grammar/validate/explain.h"

enum { MOST_COORDINATES = 4 };

// The widest range that a figure is built in, so that sums of a few coordinates fit 64 bits.
#define WIDEST_FIGURE ((int64_t)1 << 60)

// Takes one more subject, which must be a number that repeats.
bool figure_parse_coordinate(Parser *parser, Fact *fact);

// The room of a fact is a second, implied fact, which bounds the number of rows by what the ranges
// of the coordinates can hold. It belongs to the scope around the rows, as their count does. Its
// `left` is that count.
#define FIGURE_ROOM(name, narrow_)                                                                 \
    FACT_KIND(name, figure_check_room, explain_subjects, .narrow = (narrow_))
bool figure_check_room(Cursor *cursor, const Fact *room, Violation *violation);
// Adds the fact, under which no row repeats, and its room. Takes the closing bracket.
bool figure_add(Parser *parser, Fact fact, const FactKind *room);
// The subjects of the room's fact. Null if the solver looks at one row, which says nothing of room.
const int *figure_room_subjects(const Solver *solver, const Fact *room);

// The `variables` operation of a construction.
Set figure_variables(const Grammar *grammar, const Fact *fact);

// The filling of one group of rows, which is not empty.
typedef struct {
    Generator *generator;
    const Fact *fact;
    Random random;
    Arena *arena; // emptied for each group
    size_t count;
    int64_t *columns[MOST_COORDINATES]; // of the subjects, from the group's first row
    Range ranges[MOST_COORDINATES];
    Shape shapes[MOST_COORDINATES];
} Figure;

// The whole `fill` of a construction, given what fills one group.
bool figure_fill(Generator *generator, const Fact *fact, bool (*build)(Figure *figure));
// The part of `whole` that a subject's shape and scale ask for. It is no narrower than `least`
// unless `whole` is.
Range figure_window(Figure *figure, size_t subject, Range whole, Wide least);
// Sorts the rows by a subject if a fact or a shape asks for that, and else shuffles them.
void figure_order_rows(Figure *figure);
// The `shrink` operation: moves and scales whole figures towards zero.
void figure_shrink(Shrinker *shrinker, const Fact *fact);

// The subject's values in a group of rows.
static inline const int64_t *figure_column(const Cursor *cursor, const Fact *fact, size_t subject,
                                           Group rows) {
    return cursor->input->columns[fact->subjects[subject]].values + rows.start;
}

// A violation's reason that names other rows. It lasts until the thread's next call.
const char *figure_reason(const char *format, ...) __attribute__((format(printf, 1, 2)));

static inline bool shape_is_low(Shape shape) {
    return shape == SHAPE_MIN || shape == SHAPE_LOW;
}

static inline bool shape_is_high(Shape shape) {
    return shape == SHAPE_MAX || shape == SHAPE_HIGH;
}

// The distance between a range's ends, up to WIDEST_FIGURE.
static inline int64_t figure_span(Range range) {
    return (int64_t)range_nearest((Range){0, WIDEST_FIGURE}, wide_add(range.high, -range.low));
}
