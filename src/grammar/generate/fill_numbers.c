#include "grammar/generate/chain.h"
#include "grammar/generate/row_filters.h"
#include "grammar/generate/tallies.h"

#include <string.h>

// Variables that are filled together, row by row: one, or a tuple that must be distinct.
typedef struct {
    Generator *generator;
    Set variables;
    int scope;
    RowFilters filters;
    Tallies tallies;
    Random random;
    bool is_ordered;  // the values are numbers that must be sorted
    bool by_rows;     // each row is drawn on its own, and not the whole group at once
    bool checks_rows; // a group that was drawn at once may still have rows to draw again
    size_t previous;  // the last pass that has the values, or SIZE_MAX
} Rows;

// If a constraint lists the allowed values, returns those in the range, and turns the range into
// their indices. Drawing an index makes each value equally likely.
static const int64_t *members_within(const Constraints *constraints, Range *range) {
    const Fact *listed = constraints->listed;
    size_t count = 0;
    const int64_t *members = listed ? listed->kind->values->list(listed, *range, &count) : NULL;
    if (count == 0) {
        return NULL;
    }
    *range = (Range){0, (Wide)count - 1};
    return members;
}

// Moves different values to different allowed ones, keeping their order: each goes up to the next
// allowed value that is free, and those that run out of room push the others back down.
static void move_to_allowed(const Constraints *constraints, Range range, int64_t *values,
                            size_t count) {
    SCOPED_ARENA Arena scratch = {0};
    int64_t *sorted = arena_alloc_raw(&scratch, count, sizeof *sorted);
    int64_t *moved = arena_alloc_raw(&scratch, count, sizeof *moved);
    memcpy(sorted, values, count * sizeof *sorted);
    numbers_sort(sorted, count);
    size_t placed = 0;
    for (Wide value = range.low - 1; placed < count; placed++) {
        Range above = {MAX(value + 1, sorted[placed]), range.high};
        if (!constraints_first_value(constraints, above, ASCENDING, &value)) {
            break;
        }
        moved[placed] = (int64_t)value;
    }
    Wide next = range.high + 1;
    for (size_t i = count; i-- > 0 && (i >= placed || moved[i] >= next);) {
        if (!constraints_first_value(constraints, (Range){range.low, next - 1}, DESCENDING,
                                     &next)) {
            return; // there are too few, which the check of the input will report
        }
        moved[i] = (int64_t)next;
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = moved[numbers_rank(sorted, count, values[i])];
    }
}

void fill_different(Generator *generator, Random *random, int variable, Range whole,
                    int64_t *values, size_t count) {
    const Constraints *constraints = &generator->rules->constraints[variable];
    Shape shape = generator->design->styles[variable].number;
    Range range = generator_window(generator, variable, whole, count);
    range = range.high - range.low + 1 < (Wide)count ? whole : range;
    const int64_t *members = members_within(constraints, &range);
    Numbers numbers = {values, count, wide_clamp(range.low), wide_clamp(range.high)};
    if (range.high - range.low + 1 < (Wide)count) {
        numbers_fill(random, shape, numbers);
    } else {
        numbers_fill_distinct(random, shape, numbers);
        if (!members && constraints_skip_values(constraints)) {
            move_to_allowed(constraints, whole, values, count);
        }
    }
    for (size_t i = 0; members && i < count; i++) {
        values[i] = members[values[i]];
    }
}

// The variable's formula, unless its window and its named shape already say it all.
static const Formula *column_formula(const Generator *generator, int variable) {
    const Formula *formula = generator->design->styles[variable].number_formula;
    bool is_window =
        formula && formula_is_band(formula) && !generator->rules->constraints[variable].listed;
    return is_window ? NULL : formula;
}

// Fills a group's values or, if `members` is not null, their indices in that.
static void follow_formula(Generator *generator, Random *random, int variable,
                           const int64_t *members, Numbers numbers) {
    const Formula *formula = column_formula(generator, variable);
    int scope = generator->grammar->variables[variable].scope;
    Surroundings surroundings =
        formula_surroundings(formula, &generator->cursor, variable, generator->solver.known);
    if (generator->families[scope]) {
        size_t group = generator->cursor.pass[generator->grammar->scopes[scope].parent];
        surroundings.families =
            generator->families[scope] + generator->input->extents[scope].starts[group];
    }
    if (members) {
        formula_fill_members(random, formula, &surroundings, members, numbers);
    } else {
        formula_fill_numbers(random, formula, &surroundings, numbers);
    }
}

void fill_proposals(Generator *generator, Random *random, int variable, Shape shape,
                    int64_t *values, size_t count) {
    const Constraints *constraints = &generator->rules->constraints[variable];
    bool string = set_has(generator->grammar->strings, variable);
    bool distinct = !string && constraints_forbid_repeats(constraints);
    Range whole = generator->solver.ranges[variable];
    Range range = generator_window(generator, variable, whole,
                                   constraints_forbid_repeats(constraints) ? count : 0);
    range = distinct && range.high - range.low + 1 < (Wide)count ? whole : range;
    const int64_t *members = members_within(constraints, &range);
    Numbers numbers = {values, count, wide_clamp(range.low), wide_clamp(range.high)};
    distinct &= range.high - range.low + 1 >= (Wide)count;
    if (column_formula(generator, variable)) {
        follow_formula(generator, random, variable, members, numbers);
        if (distinct) {
            numbers_separate(numbers);
        }
    } else if (distinct) {
        numbers_fill_distinct(random, shape, numbers);
    } else {
        numbers_fill(random, shape, numbers);
    }
    if (distinct && !members && constraints_skip_values(constraints)) {
        move_to_allowed(constraints, whole, values, count);
    }
    for (size_t i = 0; members && i < count; i++) {
        values[i] = members[values[i]];
    }
    if (!string) {
        fill_sort(constraints_order(constraints), values, count);
    }
}

// Whether the values are drawn for the group as a whole, and then moved into each pass's range.
static bool has_proposals(const Rows *rows, int variable) {
    const Generator *generator = rows->generator;
    const Constraints *constraints = &generator->rules->constraints[variable];
    return generator->proposals[variable] || constraints_order(constraints) ||
           constraints_forbid_repeats(constraints) || column_formula(generator, variable) ||
           numbers_are_related(generator->design->styles[variable].number);
}

// Draws one value: from the variable's window, or with `anywhere` from its whole range.
static Wide draw(Rows *rows, int variable, Shape shape, bool anywhere) {
    Generator *generator = rows->generator;
    Solver *solver = &generator->solver;
    Range range = solver->ranges[variable];
    if (!anywhere && generator->design->styles[variable].largest) {
        Set rivals = generator->linked & generator->rules->sizes & ~generator->rules->structured &
                     generator->grammar->scopes[rows->scope].variables & ~SET_OF(variable);
        range.high = solver_balance(solver, variable, rivals);
    }
    bool has_window = set_has(generator->rules->sizes, variable) ||
                      generator->design->styles[variable].scale != SCALE_WHOLE ||
                      generator->design->styles[variable].number_formula ||
                      generator->design->careful;
    if (has_window && !anywhere) {
        range = generator_window(generator, variable, range, 0);
    }
    const int64_t *members = members_within(&generator->rules->constraints[variable], &range);
    int64_t value =
        numbers_draw(&rows->random, shape, wide_clamp(range.low), wide_clamp(range.high));
    return members ? members[value] : value;
}

// The range that a proposed value is moved into. A size was proposed without regard to the other
// sizes of its row, so a cap is applied again.
static Range room_in_row(Generator *generator, int variable) {
    Range range = generator->solver.ranges[variable];
    bool capped = generator->design->caps_each && set_has(generator->rules->sizes, variable);
    return capped ? generator_window(generator, variable, range, 0) : range;
}

// Narrows a variable's range to the values that can follow the previous row's in every order.
static bool keep_order(const Rows *rows, int variable, const int64_t *values) {
    const Generator *generator = rows->generator;
    FactList facts = generator->rules->constraints[variable].facts;
    Range *range = &generator->solver.ranges[variable];
    if (!rows->is_ordered || rows->previous == SIZE_MAX) {
        return !range_is_empty(*range);
    }
    for (size_t i = 0; i < facts.count; i++) {
        Wide last = values[rows->previous];
        int gap = facts.items[i]->no_repeats;
        switch (facts.items[i]->direction) {
        case ASCENDING:
            *range = range_meet(*range, range_from(last + gap));
            break;
        case DESCENDING:
            *range = range_meet(*range, range_up_to(last - gap));
            break;
        case UNORDERED:
            break;
        }
    }
    return !range_is_empty(*range);
}

// Whether a value that a fact proposed is out of this row's range. It is then drawn afresh, since
// moving it to the nearest end would make most rows alike.
static bool is_misplaced(const Rows *rows, int variable, Wide value) {
    const Generator *generator = rows->generator;
    FactList facts = generator->rules->constraints[variable].facts;
    bool proposed = false;
    for (size_t i = 0; i < facts.count; i++) {
        proposed |= facts.items[i]->kind->propose != NULL;
    }
    return proposed && !rows->is_ordered && !range_has(generator->solver.ranges[variable], value);
}

// Steps up to the next value of a set such as the primes, which spares the solver a search for it.
// True if no other fact is left for the solver to check.
static bool step_to_allowed(const Generator *generator, int variable, Wide *value) {
    const Constraints *constraints = &generator->rules->constraints[variable];
    const Solver *solver = &generator->solver;
    return !constraints->listed && constraints_skip_values(constraints) &&
           constraints_first_value(constraints, (Range){*value, solver->ranges[variable].high},
                                   ASCENDING, value) &&
           solver->facts.count == 1 && solver->facts.items[0]->kind->values && !solver->aggregates;
}

// Draws one row. The first try follows the shapes. After a refusal, `again` draws uniformly.
// `chooses` picks a side of each `or` first.
static bool place_row(Rows *rows, size_t pass, bool again, bool chooses,
                      const int64_t *const *proposals) {
    Generator *generator = rows->generator;
    Solver *solver = &generator->solver;
    if (!generator_reload(generator, rows->scope)) {
        return false;
    }
    if (chooses) {
        choices_make(generator, rows->scope);
    }
    FOR_EACH(variable, rows->variables) {
        int64_t *values = generator->input->columns[variable].values;
        if (!keep_order(rows, variable, values)) {
            return false;
        }
        Wide value = 0;
        if (again) {
            value = draw(rows, variable, SHAPE_UNIFORM, true);
        } else if (proposals[variable] &&
                   !is_misplaced(rows, variable, proposals[variable][pass])) {
            value = range_nearest(room_in_row(generator, variable), proposals[variable][pass]);
        } else {
            value = draw(rows, variable, generator->design->styles[variable].number, false);
        }
        Wide drawn = value;
        if (generator->has_gaps && !step_to_allowed(generator, variable, &value) &&
            !solver_settle(solver, variable, value, &value) &&
            !(generator->design->divides && multiples_settle(generator, variable, drawn, &value))) {
            return false;
        }
        if (rows->tallies.count) {
            value = tallies_steer(&rows->tallies, generator, &rows->random, variable, value);
        }
        values[pass] = (int64_t)value;
        solver->ranges[variable] = range_point(value);
        if (variable != set_last(rows->variables) && !solver_propagate(solver)) {
            return false;
        }
    }
    return true;
}

// Whether a row has been refused so often that every value for it must have come up.
static bool is_stuck(Rows *rows, size_t refusals) {
    if (refusals % SPARE_TRIES != 0 || !generator_reload(rows->generator, rows->scope)) {
        return false;
    }
    Wide enough = TRIES_PER_ROW;
    FOR_EACH(variable, rows->variables) {
        keep_order(rows, variable, rows->generator->input->columns[variable].values);
        Range range = rows->generator->solver.ranges[variable];
        enough = wide_multiply(enough, range.high - range.low + 1);
    }
    return (Wide)refusals >= enough;
}

static bool place_group(Rows *rows, Group group, const int64_t *const *proposals) {
    Generator *generator = rows->generator;
    Guard guard = generator->grammar->variables[set_first(rows->variables)].guard;
    size_t tries = TRIES_PER_ROW * (group.end - group.start) + SPARE_TRIES;
    row_filters_start_group(rows->filters, generator->scratch, group.end - group.start);
    tallies_start_group(&rows->tallies, generator, &rows->random, group);
    rows->previous = SIZE_MAX;
    for (size_t pass = group.start; pass < group.end; pass++) {
        generator->cursor.pass[rows->scope] = pass;
        if (!cursor_passes(&generator->cursor, guard)) {
            FOR_EACH(variable, rows->variables) {
                generator->input->columns[variable].values[pass] = 0;
            }
            continue;
        }
        for (size_t refusals = 0;; refusals++) {
            bool again = refusals > 0;
            bool chooses = generator->choice_count && !again;
            if (!(chooses && place_row(rows, pass, again, true, proposals)) &&
                !place_row(rows, pass, again, false, proposals)) {
                return false;
            }
            const Fact *refusal =
                rows->filters.count ? row_filters_offer(rows->filters, &generator->cursor) : NULL;
            if (!refusal) {
                break;
            }
            tries--;
            generator->refusals++;
            if (tries == 0 || is_stuck(rows, refusals + 1)) {
                generator->solver.blamed = refusal;
                return false;
            }
        }
        tallies_add_row(&rows->tallies, &generator->cursor);
        rows->previous = pass;
    }
    return true;
}

static bool fill_group(Rows *rows, Group group) {
    Generator *generator = rows->generator;
    const int64_t *proposals[VARIABLE_LIMIT];
    FOR_EACH(variable, rows->variables) {
        int64_t *values = generator->input->columns[variable].values;
        proposals[variable] = generator->proposals[variable];
        if (!proposals[variable] && (!rows->by_rows || has_proposals(rows, variable))) {
            fill_proposals(generator, &rows->random, variable,
                           generator->design->styles[variable].number, values + group.start,
                           group.end - group.start);
            proposals[variable] = values;
        }
    }
    return (!rows->by_rows && !rows->checks_rows) || place_group(rows, group, proposals);
}

// Drawing a whole group at once is fastest, and gives values that are distinct and in one order.
// Anything more takes a look at each row.
static void choose_method(Rows *rows, int variable, bool is_tuple) {
    const Generator *generator = rows->generator;
    Set rivals = generator->linked & generator->rules->sizes &
                 generator->grammar->scopes[rows->scope].variables;
    rows->by_rows = is_tuple || rows->tallies.count || generator->local || generator->has_gaps ||
                    generator->grammar->variables[variable].guard.branches ||
                    generator->proposals[variable] ||
                    (generator->design->styles[variable].largest && rivals != SET_OF(variable));
    for (size_t i = 0; i < rows->filters.count; i++) {
        const RowFilter *filter = &rows->filters.items[i];
        rows->by_rows |= filter->state && filter->fact->subjects[0] == variable;
        rows->checks_rows |= filter->state || filter->fact->subject_count > 1;
    }
    const Constraints *constraints = &generator->rules->constraints[variable];
    const Fact *order = constraints_order(constraints);
    rows->is_ordered = order && !set_has(generator->grammar->strings, variable);
    for (size_t i = 0; order && i < constraints->facts.count; i++) {
        Direction direction = constraints->facts.items[i]->direction;
        rows->checks_rows |= direction != UNORDERED && direction != order->direction;
    }
}

// Lets the first fact that can propose values for the variable do so, if none of its own has any.
static bool take_proposals(Generator *generator, int variable) {
    FactList facts = generator->rules->constraints[variable].facts;
    for (size_t i = 0; i < facts.count; i++) {
        const Fact *fact = facts.items[i];
        bool untouched = !(fact->constrains & generator->solver.known);
        FOR_EACH(subject, fact->constrains) {
            untouched &= !generator->proposals[subject];
        }
        if (untouched && fact->kind->propose) {
            return fact->kind->propose(generator, fact);
        }
    }
    return true;
}

// Fills a variable together with a tuple that it is in, if `tuple` is not empty.
static Set fill_rows(Generator *generator, int variable, Set tuple) {
    const Variable *declared = &generator->grammar->variables[variable];
    Rows rows = {generator, .scope = declared->scope};
    rows.variables = tuple | SET_OF(variable);
    if (declared->kind != VARIABLE_STRING) { // a string's rows are judged once they have characters
        rows.filters = row_filters_new(generator, rows.variables);
    }
    rows.random = generator_stream(generator->design->seed, STREAM_NUMBERS + variable);
    FOR_EACH(member, rows.variables) {
        input_add_column(generator->arena, generator->input, member);
    }
    generator_focus(generator, rows.variables, rows.scope);
    rows.tallies = tallies_new(generator, rows.variables);
    choose_method(&rows, variable, tuple != 0);
    for (size_t index = 0; index < input_group_count(generator->input, rows.scope); index++) {
        Group group;
        if (!generator_enter(generator, rows.scope, index, &group) ||
            (group.start < group.end && !fill_group(&rows, group))) {
            return 0;
        }
        if (generator->design->divides && group.start < group.end) {
            multiples_fit_sum(generator, variable, group);
        }
    }
    return rows.variables;
}

// Fills a chain as a whole, crowded values by matching them to rows, and overlapping tuples one
// after the other. Returns what it filled, which need not yet include the variable.
static Set fill_carefully(Generator *generator, int variable) {
    Chain chain;
    if (chain_find(generator->scratch, generator->rules, variable, &chain)) {
        return fill_chain(generator, &chain);
    }
    if (rules_may_crowd(generator->rules, variable) && !generator->proposals[variable]) {
        return fill_distinct(generator, variable);
    }
    Set tuple = tuple_scarcest(generator, variable);
    return tuple ? fill_rows(generator, set_first(tuple), tuple)
                 : fill_rows(generator, variable, tuple_with(generator, variable));
}

bool rules_reward_care(Arena *arena, const Rules *rules) {
    for (int variable = 0; variable < rules->grammar->variable_count; variable++) {
        FactList facts = rules->constraints[variable].facts;
        int tuples = 0;
        bool filtered = false;
        bool mixed = false;
        for (size_t i = 0; i < facts.count; i++) {
            bool is_tuple = facts.items[i]->no_repeats && facts.items[i]->subject_count > 1;
            tuples += is_tuple;
            mixed |= is_tuple && facts.items[i]->direct & rules->grammar->strings;
            filtered |= facts.items[i]->kind->filter && facts.items[i]->subject_count == 1;
        }
        Chain chain;
        if (tuples > 1 || mixed || filtered || rules_may_crowd(rules, variable) ||
            chain_find(arena, rules, variable, &chain)) {
            return true;
        }
    }
    return false;
}

Set fill_numbers(Generator *generator, int variable) {
    if (!take_proposals(generator, variable)) {
        return 0;
    }
    if (!generator->design->careful || set_has(generator->grammar->strings, variable)) {
        return fill_rows(generator, variable, tuple_with(generator, variable));
    }
    Set all = 0;
    while (!set_has(all, variable)) {
        Set filled = fill_carefully(generator, variable);
        if (!filled) {
            return 0;
        }
        generator->solver.known |= filled;
        all |= filled;
    }
    return all;
}
