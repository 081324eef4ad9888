#include "grammar/generate/generator.h"
#include "grammar/validate/check.h"

enum { TRIES_PER_ROW = 64, SPARE_TRIES = 512 };

// Variables that are filled together, row by row: one, or a tuple that must be distinct.
typedef struct {
    Generator *generator;
    Set variables;
    int scope;
    const Fact *distinct;
    RowSet seen;
    const Fact *apart;
    Taken taken;
    Random random;
    size_t previous; // the last pass that has the values, or SIZE_MAX
} Rows;

// Draws among the members by their position in the list.
static const int64_t *members_within(const Fact *members, Range *range) {
    if (!members) {
        return NULL;
    }
    size_t first = check_member_index(members, range->low);
    size_t end = check_member_index(members, range->high + 1);
    if (first >= end) {
        return NULL;
    }
    *range = (Range){0, (Wide)(end - first - 1)};
    return members->members + first;
}

void fill_wishes(Generator *generator, Random *random, int variable, Shape shape, int64_t *values,
                 size_t count) {
    const Role *role = &generator->rules->roles[variable];
    bool string = set_has(generator->grammar->strings, variable);
    bool distinct = !string && role_forbids_repeats(role);
    Range whole = generator->solver.ranges[variable];
    Range range =
        generator_window(generator, variable, whole, role_forbids_repeats(role) ? count : 0);
    range = distinct && range.high - range.low + 1 < (Wide)count ? whole : range;
    const int64_t *members = members_within(role->members, &range);
    Numbers numbers = {values, count, wide_clamp(range.low), wide_clamp(range.high)};
    if (distinct && range.high - range.low + 1 >= (Wide)count) {
        numbers_fill_distinct(random, shape, numbers);
    } else {
        numbers_fill(random, shape, numbers);
    }
    for (size_t i = 0; members && i < count; i++) {
        values[i] = members[values[i]];
    }
    if (role->order && !string) {
        numbers_sort(values, count);
        numbers_reverse(values, role->order->descending ? count : 0);
    }
}

// Whether the values are drawn for the group as a whole, and then moved into each pass's range.
static bool has_wishes(const Rows *rows, int variable) {
    const Generator *generator = rows->generator;
    const Role *role = &generator->rules->roles[variable];
    return generator->wishes[variable] || role->order || role_forbids_repeats(role) ||
           numbers_are_related(generator->design->styles[variable].number);
}

static Wide draw(Rows *rows, int variable, Shape shape, bool anywhere) {
    Generator *generator = rows->generator;
    Solver *solver = &generator->solver;
    Range range = solver->ranges[variable];
    if (!anywhere && generator->design->styles[variable].largest) {
        Set rivals = generator->linked & generator->rules->sizes & ~generator->rules->structured &
                     generator->grammar->scopes[rows->scope].variables & ~SET_OF(variable);
        range.high = solver_balance(solver, variable, rivals);
    }
    range = anywhere ? range : generator_window(generator, variable, range, 0);
    const int64_t *members = members_within(generator->rules->roles[variable].members, &range);
    int64_t value =
        numbers_draw(&rows->random, shape, wide_clamp(range.low), wide_clamp(range.high));
    return members ? members[value] : value;
}

static bool keep_order(const Rows *rows, int variable, const int64_t *values) {
    const Generator *generator = rows->generator;
    const Fact *order = generator->rules->roles[variable].order;
    Range *range = &generator->solver.ranges[variable];
    if (order && rows->previous != SIZE_MAX && !set_has(generator->grammar->strings, variable)) {
        Wide last = values[rows->previous];
        int gap = order->relation == LESS;
        *range = range_meet(*range, order->descending ? (Range){-WIDE_LIMIT, last - gap}
                                                      : (Range){last + gap, WIDE_LIMIT});
    }
    return !range_is_empty(*range);
}

// The first try follows the shapes; later ones look anywhere for a row that is not taken.
static bool place_row(Rows *rows, size_t pass, bool again, const int64_t *const *wishes) {
    Generator *generator = rows->generator;
    Solver *solver = &generator->solver;
    if (!generator_reload(generator, rows->scope)) {
        return false;
    }
    FOR_EACH(variable, rows->variables) {
        int64_t *values = generator->input->columns[variable].values;
        if (!keep_order(rows, variable, values)) {
            return false;
        }
        Wide value = again ? draw(rows, variable, SHAPE_UNIFORM, true)
                     : wishes[variable]
                         ? range_nearest(solver->ranges[variable], wishes[variable][pass])
                         : draw(rows, variable, generator->design->styles[variable].number, false);
        if (generator->rough && !solver_settle(solver, variable, value, &value)) {
            return false;
        }
        values[pass] = (int64_t)value;
        solver->ranges[variable] = range_point(value);
        if (rows->variables >> variable > 1 && !solver_propagate(solver)) {
            return false;
        }
    }
    return true;
}

static bool is_taken(Rows *rows, size_t pass) {
    Generator *generator = rows->generator;
    return (rows->apart &&
            !check_apart(generator->scratch, &generator->cursor, rows->apart, &rows->taken)) ||
           (rows->distinct && !row_set_add(&rows->seen, pass));
}

static bool place_group(Rows *rows, Group group, const int64_t *const *wishes) {
    Generator *generator = rows->generator;
    Guard guard = generator->grammar->variables[set_first(rows->variables)].guard;
    size_t tries = TRIES_PER_ROW * (group.end - group.start) + SPARE_TRIES;
    if (rows->distinct) {
        row_set_clear(generator->scratch, &rows->seen, group.end - group.start);
    }
    rows->previous = SIZE_MAX;
    for (size_t pass = group.start; pass < group.end; pass++) {
        generator->cursor.pass[rows->scope] = pass;
        if (!cursor_passes(&generator->cursor, guard)) {
            FOR_EACH(variable, rows->variables) {
                generator->input->columns[variable].values[pass] = 0;
            }
            continue;
        }
        bool again = false;
        do {
            if (again && --tries == 0) {
                generator->solver.blamed = rows->distinct ? rows->distinct : rows->apart;
                return false;
            }
            if (!place_row(rows, pass, again, wishes)) {
                return false;
            }
            again = true;
        } while (is_taken(rows, pass));
        rows->previous = pass;
    }
    return true;
}

static bool fill_group(Rows *rows, Group group, bool by_rows) {
    Generator *generator = rows->generator;
    const int64_t *wishes[VARIABLE_LIMIT];
    FOR_EACH(variable, rows->variables) {
        int64_t *values = generator->input->columns[variable].values;
        wishes[variable] = generator->wishes[variable];
        if (!wishes[variable] && (!by_rows || has_wishes(rows, variable))) {
            fill_wishes(generator, &rows->random, variable,
                        generator->design->styles[variable].number, values + group.start,
                        group.end - group.start);
            wishes[variable] = values;
        }
    }
    return !by_rows || place_group(rows, group, wishes);
}

// The variables of a distinct tuple that are best made together with this one.
static Set tuple_with(const Generator *generator, int variable, const Fact **distinct) {
    const Rules *rules = generator->rules;
    const Fact *fact = rules->roles[variable].distinct;
    Guard guard = generator->grammar->variables[variable].guard;
    *distinct = NULL;
    if (!fact || fact->direct & generator->grammar->strings) {
        return SET_OF(variable);
    }
    Set rest = fact->direct & ~generator->solver.known;
    FOR_EACH(other, rest) {
        const Role *role = &rules->roles[other];
        bool apart = role->order || role->structure || role->distinct != fact ||
                     generator->grammar->variables[other].guard.branches != guard.branches;
        if (apart && rest != SET_OF(variable)) {
            return SET_OF(variable);
        }
    }
    *distinct = fact;
    return rest;
}

Set fill_numbers(Generator *generator, int variable) {
    const Variable *declared = &generator->grammar->variables[variable];
    Rows rows = {generator, .scope = declared->scope};
    rows.variables = tuple_with(generator, variable, &rows.distinct);
    rows.seen = (RowSet){.input = generator->input, .fact = rows.distinct};
    const Fact *apart = generator->rules->roles[variable].apart;
    rows.apart = apart && set_has(generator->solver.known, apart->subjects[1]) ? apart : NULL;
    rows.random = generator_stream(generator->design->seed, STREAM_NUMBERS + variable);
    FOR_EACH(member, rows.variables) {
        input_add_column(generator->arena, generator->input, member);
    }
    generator_focus(generator, rows.variables, rows.scope);
    Set rivals = generator->linked & generator->rules->sizes &
                 generator->grammar->scopes[rows.scope].variables;
    bool by_rows = generator->local || generator->rough || declared->guard.branches || rows.apart ||
                   generator->wishes[variable] ||
                   (rows.distinct && rows.distinct->subject_count > 1) ||
                   (generator->design->styles[variable].largest && rivals != SET_OF(variable));
    for (size_t index = 0; index < input_group_count(generator->input, rows.scope); index++) {
        Group group;
        if (!generator_enter(generator, rows.scope, index, &group) ||
            (group.start < group.end && !fill_group(&rows, group, by_rows))) {
            return 0;
        }
    }
    return rows.variables;
}
