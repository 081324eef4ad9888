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
                    (RowFilter){fact, state, {.input = generator->input, .fact = fact}};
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

const Fact *row_filters_offer(RowFilters filters, const Cursor *cursor) {
    for (size_t i = 0; i < filters.count; i++) {
        RowFilter *filter = &filters.items[i];
        const Fact *fact = filter->fact;
        bool allowed = filter->state ? fact->kind->filter->allows(filter->state, cursor)
                                     : !row_set_has(&filter->seen, cursor->pass[fact->scope]);
        if (!allowed) {
            return fact;
        }
    }
    for (size_t i = 0; i < filters.count; i++) {
        RowFilter *filter = &filters.items[i];
        if (!filter->state) {
            row_set_add(&filter->seen, cursor->pass[filter->fact->scope]);
        }
    }
    return NULL;
}
