#include "grammar/facts/geometry/figure.h"

#include "grammar/shrink/shrinker.h"

#include <stdio.h>
#include <stdlib.h>

enum { REASON_ROOM = 128 };

bool figure_parse_coordinate(Parser *parser, Fact *fact) {
    const Token *name = parser->token;
    if (!parse_subject(parser, fact) || !parser_require_repeats(parser, name, fact)) {
        return false;
    }
    const Variable *variable = parser_subject(parser, fact, fact->subject_count - 1);
    return (variable->kind == VARIABLE_NUMBER && !variable->guard.branches) ||
           parser_fail(parser, name, "use a number of up to 64 bits, outside `|` alternatives",
                       "`%s` cannot be a coordinate", name->text);
}

bool figure_check_room(Cursor *cursor, const Fact *room, Violation *violation) {
    (void)cursor;
    (void)room;
    (void)violation;
    return true; // too many rows break the fact itself, which can say where
}

bool figure_add(Parser *parser, Fact fact, const FactKind *room) {
    const Scope *rows = &parser->maker.grammar->scopes[parser_subject(parser, &fact, 0)->scope];
    fact.no_repeats = true;
    parser_add(parser, fact);
    parser_add(parser, (Fact){.kind = room,
                              .left = rows->count,
                              .details = {(const char *)fact.subjects,
                                          fact.subject_count * sizeof *fact.subjects},
                              .implied = true,
                              .scope = rows->parent,
                              .variables = figure_variables(parser->maker.grammar, &fact)});
    return parse_closing(parser);
}

const int *figure_room_subjects(const Solver *solver, const Fact *room) {
    const int *subjects = (const void *)room->details.data;
    int scope = solver->rules->grammar->variables[subjects[0]].scope;
    return set_has(solver->fixed, scope) ? NULL : subjects;
}

Set figure_variables(const Grammar *grammar, const Fact *fact) {
    (void)grammar;
    Set variables = 0;
    for (size_t i = 0; i < fact->subject_count; i++) {
        variables |= SET_OF(fact->subjects[i]);
    }
    return variables;
}

bool figure_fill(Generator *generator, const Fact *fact, bool (*build)(Figure *figure)) {
    SCOPED_ARENA Arena arena = {0};
    Figure figure = {generator, fact, .arena = &arena};
    figure.random = generator_stream(generator->design->seed, STREAM_CONTENT + fact->subjects[0]);
    for (size_t i = 0; i < fact->subject_count; i++) {
        input_add_column(generator->arena, generator->input, fact->subjects[i]);
        figure.shapes[i] = generator->design->styles[fact->subjects[i]].number;
    }
    generator_focus(generator, fact->constrains, fact->scope);
    for (size_t index = 0; index < input_group_count(generator->input, fact->scope); index++) {
        Group rows;
        if (!generator_enter(generator, fact->scope, index, &rows)) {
            return false;
        }
        figure.count = rows.end - rows.start;
        for (size_t i = 0; figure.count && i < fact->subject_count; i++) {
            figure.columns[i] = generator->input->columns[fact->subjects[i]].values + rows.start;
            figure.ranges[i] = generator->solver.ranges[fact->subjects[i]];
        }
        arena_reset(&arena);
        if (figure.count && !build(&figure)) {
            generator->solver.blamed = fact;
            return false;
        }
    }
    return true;
}

Range figure_window(Figure *figure, size_t subject, Range whole, Wide least) {
    Shape shape = figure->shapes[subject];
    Range window = generator_window(figure->generator, figure->fact->subjects[subject], whole, 0);
    Wide span = figure_span(window);
    Wide low = window.low;
    if (shape == SHAPE_MIN || shape == SHAPE_MAX || shape == SHAPE_EQUAL) {
        span = 0;
    } else if (shape == SHAPE_LOW || shape == SHAPE_HIGH) {
        span = MIN(span, 2 * least + 8);
    } else if (shape == SHAPE_LOG) {
        span = numbers_draw(&figure->random, SHAPE_LOG, 0, (int64_t)span);
    }
    span = MIN(MAX(span, least), figure_span(whole));
    if (shape_is_high(shape)) {
        low = window.high - span;
    } else if (!shape_is_low(shape)) {
        low += random_between(&figure->random, 0, wide_clamp(MAX(window.high - low - span, 0)));
    }
    low = range_nearest((Range){whole.low, whole.high - span}, low);
    return (Range){low, low + span};
}

typedef struct {
    int64_t values[MOST_COORDINATES];
} Row;

static int compare_rows(const void *first, const void *second) {
    const Row *a = first;
    const Row *b = second;
    for (size_t i = 0; i < MOST_COORDINATES; i++) {
        if (a->values[i] != b->values[i]) {
            return a->values[i] < b->values[i] ? -1 : 1;
        }
    }
    return 0;
}

static void sort_rows(Figure *figure, size_t key, Direction direction) {
    size_t width = figure->fact->subject_count;
    Row *rows = ARENA_NEW(figure->arena, Row, figure->count);
    for (size_t row = 0; row < figure->count; row++) {
        for (size_t i = 0; i < width; i++) {
            rows[row].values[i] = figure->columns[(key + i) % width][row];
        }
    }
    qsort(rows, figure->count, sizeof *rows, compare_rows);
    for (size_t row = 0; row < figure->count; row++) {
        const Row *from = &rows[direction == DESCENDING ? figure->count - 1 - row : row];
        for (size_t i = 0; i < width; i++) {
            figure->columns[(key + i) % width][row] = from->values[i];
        }
    }
}

void figure_order_rows(Figure *figure) {
    const Fact *fact = figure->fact;
    for (size_t i = 0; i < fact->subject_count; i++) {
        const Fact *order =
            constraints_order(&figure->generator->rules->constraints[fact->subjects[i]]);
        if (order) {
            sort_rows(figure, i, order->direction);
            return;
        }
    }
    for (size_t i = 0; i < fact->subject_count; i++) {
        if (figure->shapes[i] == SHAPE_SORTED || figure->shapes[i] == SHAPE_REVERSED) {
            sort_rows(figure, i, figure->shapes[i] == SHAPE_SORTED ? ASCENDING : DESCENDING);
            return;
        }
    }
    uint64_t seed = random_next(&figure->random);
    for (size_t i = 0; i < fact->subject_count; i++) {
        Random same = {seed};
        numbers_shuffle(&same, figure->columns[i], figure->count);
    }
}

// Divides the distances between these variables' values by 2^bits, and moves the least value to
// its target.
static bool offer_scaled(Shrinker *shrinker, const Fact *fact, Set variables, int bits) {
    const Input *best = shrinker->best;
    InputEdit edit = shrink_new_edit(shrinker);
    FOR_EACH(variable, variables) {
        int64_t *values = edit_column(&edit, variable)->values;
        Wide target = shrink_target(shrinker->rules, variable);
        for (size_t pass = 0; pass < best->extents[fact->scope].passes; pass++) {
            values[pass] =
                wide_clamp(target + (((Wide)values[pass] - best->columns[variable].low) >> bits));
        }
    }
    return shrink_offer(shrinker, &edit);
}

static void shrink_together(Shrinker *shrinker, const Fact *fact, Set variables) {
    uint64_t span = 1;
    FOR_EACH(variable, variables) {
        const Column *column = &shrinker->best->columns[variable];
        span |= (uint64_t)column->high - (uint64_t)column->low;
    }
    for (int bits = 63 - __builtin_clzll(span); bits >= 0 && shrink_goes_on(shrinker);
         bits = bits > 2 ? bits * 3 / 4 : bits - 1) {
        if (offer_scaled(shrinker, fact, variables, bits)) {
            return;
        }
    }
}

void figure_shrink(Shrinker *shrinker, const Fact *fact) {
    shrink_together(shrinker, fact, fact->constrains);
    FOR_EACH(variable, fact->constrains) {
        shrink_together(shrinker, fact, SET_OF(variable));
    }
}

const char *figure_reason(const char *format, ...) {
    static _Thread_local char reason[REASON_ROOM];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    return reason;
}
