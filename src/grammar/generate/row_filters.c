#include "grammar/generate/row_filters.h"

// Whether a fact that forbids repeats could find one that nothing else prevents.
static bool needs_row_set(const Generator *generator, const Fact *fact, Set filling) {
    if (fact->direct & ~(filling | generator->solver.known)) {
        return false; // it waits for its last variable
    }
    if (fact->direction != UNORDERED) {
        return fact->direct & generator->grammar->strings; // numbers are drawn in order
    }
    if (fact->subject_count == 1 || fact->guard.branches) {
        return true;
    }
    FOR_EACH(variable, fact->direct) {
        if (constraints_forbid_repeats(&generator->rules->constraints[variable])) {
            return false; // with distinct(x), the pairs of distinct(x, y) differ already
        }
    }
    return true;
}

// How many values a variable can take, or `enough` if that is less.
static Wide value_count(const Rules *rules, int variable, Wide enough) {
    Range range = rules->ranges[variable];
    if (!set_has(rules->grammar->strings, variable)) {
        return MIN(wide_add(wide_add(range.high, -range.low), 1), enough);
    }
    Wide count = 0;
    for (Wide length = MAX(range.low, 0); length <= range.high && count < enough; length++) {
        count =
            wide_add(count, wide_power((Wide)rules->constraints[variable].alphabet.size, length));
    }
    return MIN(count, enough);
}

// A tuple with a string in it is filled a column at a time. This keeps the earlier columns from
// repeating more often than the later ones can tell apart: 4 suits allow each rank 4 times.
static void add_room_filter(Generator *generator, RowFilters *filters, const Fact *fact,
                            Set filling) {
    Set waiting = fact->direct & ~(filling | generator->solver.known);
    if (!waiting || !(fact->direct & generator->grammar->strings) || fact->guard.branches) {
        return;
    }
    size_t passes = generator->input->extents[fact->scope].passes;
    Wide room = 1;
    FOR_EACH(variable, waiting) {
        room = wide_multiply(room, value_count(generator->rules, variable, (Wide)passes));
    }
    if (room < 1 || room >= (Wide)passes) {
        return;
    }
    int *subjects = ARENA_NEW(generator->scratch, int, VARIABLE_LIMIT);
    Fact *part = ARENA_NEW(generator->scratch, Fact, 1);
    part->subjects = subjects;
    FOR_EACH(variable, fact->direct & ~waiting) {
        subjects[part->subject_count++] = variable;
    }
    *ARENA_PUSH(generator->scratch, filters->items, filters->count) =
        (RowFilter){fact, .seen = {.input = generator->input, .fact = part}, .room = (size_t)room,
                    .uses = ARENA_NEW(generator->scratch, size_t, passes)};
}

RowFilters row_filters_new(Generator *generator, Set filling) {
    RowFilters filters = {0};
    FOR_EACH(variable, filling) {
        FactList facts = generator->rules->constraints[variable].facts;
        for (size_t i = 0; i < facts.count; i++) {
            const Fact *fact = facts.items[i];
            if (set_first(fact->constrains & filling) != variable) {
                continue; // it came up in an earlier variable's list
            }
            void *state = NULL;
            if (fact->kind->filter) {
                state = fact->kind->filter->start(generator->scratch, generator->input, fact,
                                                  filling, generator->solver.known);
            }
            if (state || (fact->no_repeats && needs_row_set(generator, fact, filling))) {
                *ARENA_PUSH(generator->scratch, filters.items, filters.count) =
                    (RowFilter){fact, state, .seen = {.input = generator->input, .fact = fact}};
            } else if (fact->no_repeats && generator->design->careful) {
                add_room_filter(generator, &filters, fact, filling);
            }
        }
    }
    return filters;
}

void row_filters_start_group(RowFilters filters, Arena *arena, size_t rows) {
    for (size_t i = 0; i < filters.count; i++) {
        if (!filters.items[i].state) {
            row_set_clear(arena, &filters.items[i].seen, rows);
        }
    }
}

static bool allows(RowFilter *filter, const Cursor *cursor) {
    if (filter->state) {
        return filter->fact->kind->filter->allows(filter->state, cursor);
    }
    size_t pass = cursor->pass[filter->fact->scope];
    return !row_set_has(&filter->seen, pass) ||
           (filter->room && filter->uses[row_set_first(&filter->seen, pass)] < filter->room);
}

const Fact *row_filters_offer(RowFilters filters, const Cursor *cursor) {
    for (size_t i = 0; i < filters.count; i++) {
        if (!allows(&filters.items[i], cursor)) {
            return filters.items[i].fact;
        }
    }
    for (size_t i = 0; i < filters.count; i++) {
        RowFilter *filter = &filters.items[i];
        if (filter->room) {
            filter->uses[row_set_first(&filter->seen, cursor->pass[filter->fact->scope])]++;
        } else if (!filter->state) {
            row_set_add(&filter->seen, cursor->pass[filter->fact->scope]);
        }
    }
    return NULL;
}
