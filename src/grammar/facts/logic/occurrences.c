// `occurrences(x) <= 2`, `2 <= occurrences(x, y) <= k`: how often each value that occurs does so in
// a group, counting the values of all the subjects together.
#include "grammar/generate/generator.h"
#include "grammar/parse/parse_bounded.h"
#include "grammar/parse/parse_subjects.h"
#include "grammar/shrink/shrinker.h"
#include "grammar/validate/explain.h"

#include <string.h>

enum { SWAP_TRIES = 64 };

// The fact's `left` is the least number of times, and its `right` the most. Either may be null.
static Range allowed_times(Cursor *cursor, const Fact *fact) {
    return (Range){fact->left ? cursor_evaluate(cursor, fact->left) : 1,
                   fact->right ? cursor_evaluate(cursor, fact->right) : INT64_MAX};
}

// How often each value has been seen, in a table with open addressing.
typedef struct {
    int64_t *values;
    uint32_t *times;
    size_t mask;
    size_t capacity;
} Counter;

static void counter_clear(Arena *arena, Counter *counter, size_t values) {
    size_t size = 4;
    while (size < 2 * values) {
        size *= 2;
    }
    if (size > counter->capacity) {
        counter->values = arena_alloc_raw(arena, size, sizeof *counter->values);
        counter->times = arena_alloc_raw(arena, size, sizeof *counter->times);
        counter->capacity = size;
    }
    counter->mask = size - 1;
    memset(counter->times, 0, size * sizeof *counter->times);
}

static uint32_t *counter_times(const Counter *counter, int64_t value) {
    size_t slot = random_mix((uint64_t)value) & counter->mask;
    while (counter->times[slot] && counter->values[slot] != value) {
        slot = (slot + 1) & counter->mask;
    }
    counter->values[slot] = value;
    return &counter->times[slot];
}

// Counts the variables' values in those of the rows that have them.
static void count_rows(const Counter *counter, Cursor *cursor, const Fact *fact, Set variables,
                       Group rows) {
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        cursor->pass[fact->scope] = pass;
        FOR_EACH(variable, cursor_passes(cursor, fact->guard) ? variables : 0) {
            ++*counter_times(counter, cursor_value(cursor, variable));
        }
    }
}

// Points at the first occurrence too many, or else at a value that has too few.
static bool check_group(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    Range allowed = allowed_times(cursor, fact);
    Counter counter = {0};
    counter_clear(scratch, &counter, (rows.end - rows.start) * fact->subject_count);
    for (int sweep = 0; sweep <= (allowed.low > 1); sweep++) {
        for (size_t pass = rows.start; pass < rows.end; pass++) {
            cursor->pass[fact->scope] = pass;
            FOR_EACH(variable, cursor_passes(cursor, fact->guard) ? fact->constrains : 0) {
                uint32_t *times = counter_times(&counter, cursor_value(cursor, variable));
                if (sweep == 0 && ++*times > allowed.high) {
                    return violation_at(violation, pass, "occurs too often");
                }
                if (sweep == 1 && *times < allowed.low) {
                    return violation_at(violation, pass, "occurs too seldom");
                }
            }
        }
    }
    return true;
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

// There are at most so many values times the most for each, and at least the least for one.
static bool narrow(Solver *solver, const Fact *fact) {
    if (fact->guard.branches || set_has(solver->fixed, fact->scope)) {
        return true;
    }
    Range values = {WIDE_LIMIT, -WIDE_LIMIT};
    Wide kinds = 0;
    const Expr *count = solver_scope(solver, fact->scope)->count;
    Wide width = (Wide)fact->subject_count;
    Range rows = solver_range(solver, count);
    FOR_EACH(variable, fact->constrains) {
        Range range = solver->ranges[variable];
        values = (Range){MIN(values.low, range.low), MAX(values.high, range.high)};
        kinds =
            wide_add(kinds, solver_value_count(solver, variable, wide_multiply(rows.high, width)));
    }
    kinds = MIN(kinds, wide_add(wide_add(values.high, -values.low), 1));
    Range times = {fact->left ? MAX(solver_range(solver, fact->left).low, 1) : 1,
                   fact->right ? solver_range(solver, fact->right).high : WIDE_LIMIT};
    if (range_is_empty(times)) {
        return false;
    }
    Wide most = wide_multiply(kinds, times.high);
    rows.high = most < WIDE_LIMIT ? MIN(rows.high, most / width) : rows.high;
    rows.low = MAX(rows.low, wide_add(times.low, width - 1) / width);
    if (range_is_point(times) && wide_is_narrow(rows.high)) {
        Wide step = times.low / wide_gcd(times.low, width);
        rows = (Range){rows.low + wide_remainder(-rows.low, step), rows.high - rows.high % step};
    }
    if (range_is_empty(rows) || !solver_narrow(solver, count, rows)) {
        return false;
    }
    Wide needed = wide_multiply(rows.low, width);
    if ((fact->left && rows.high < INT64_MAX &&
         !solver_narrow(solver, fact->left, range_up_to(rows.high * width))) ||
        (fact->right && kinds > 0 &&
         !solver_narrow(solver, fact->right, range_from((needed - 1) / kinds + 1)))) {
        return false;
    }
    return true;
}

// Chooses how many different values fill the cells: as few as can be, as many, or in between.
static size_t choose_kinds(Random *random, Shape shape, Range times, Wide cells, Wide available) {
    Wide fewest = (cells + times.high - 1) / times.high;
    Wide most = MAX(MIN(cells / times.low, available), fewest);
    bool crowded =
        shape == SHAPE_MIN || shape == SHAPE_MAX || shape == SHAPE_EQUAL || shape == SHAPE_FEW;
    size_t lot = crowded ? 0 : random_below(random, 4);
    if (lot < 2) {
        return (size_t)(lot ? most : fewest);
    }
    return (size_t)random_between(random, (int64_t)fewest, (int64_t)most);
}

static void swap_values(int64_t *a, int64_t *b) {
    int64_t kept = *a;
    *a = *b;
    *b = kept;
}

// Fills the pool with values that each occur an allowed number of times, in random order.
static void fill_pool(Generator *generator, Random *random, const Fact *fact, Numbers pool) {
    int first = fact->subjects[0];
    const Constraints *constraints = &generator->rules->constraints[first];
    Range times = allowed_times(&generator->cursor, fact);
    for (size_t i = 0; i < constraints->facts.count; i++) {
        const Fact *other = constraints->facts.items[i];
        if (other->kind == fact->kind && other->constrains == fact->constrains) {
            times = range_meet(times, allowed_times(&generator->cursor, other));
        }
    }
    times = (Range){MAX(times.low, 1), MAX(times.high, 1)};
    Range whole = {WIDE_LIMIT, -WIDE_LIMIT};
    FOR_EACH(variable, fact->constrains) {
        Range range = generator->solver.ranges[variable];
        whole = (Range){MIN(whole.low, range.low), MAX(whole.high, range.high)};
    }
    Wide available = fact->subject_count > 1 && !constraints_skip_values(constraints)
                         ? whole.high - whole.low + 1
                         : solver_value_count(&generator->solver, first, (Wide)pool.count);
    Shape shape = generator->design->styles[first].number;
    size_t kinds = choose_kinds(random, shape, times, (Wide)pool.count, available);
    SCOPED_ARENA Arena scratch = {0};
    int64_t *values = ARENA_NEW(&scratch, int64_t, kinds);
    fill_different(generator, random, first, whole, values, kinds);
    Numbers shares = {ARENA_NEW(&scratch, int64_t, kinds), kinds, (int64_t)times.low,
                      (int64_t)MAX(MIN(times.high, (Wide)pool.count), times.low)};
    numbers_fill(random, SHAPE_UNIFORM, shares);
    numbers_fit_total(random, shares, (Wide)pool.count);
    for (size_t cell = 0, index = 0; cell < pool.count; cell++) {
        pool.values[cell] = values[index];
        index += --shares.values[index] <= 0 && index + 1 < kinds;
    }
    for (size_t cell = pool.count; cell > 1; cell--) {
        swap_values(&pool.values[cell - 1], &pool.values[random_below(random, cell)]);
    }
    if (shape == SHAPE_SORTED || shape == SHAPE_REVERSED) {
        Fact order = {.direction = shape == SHAPE_SORTED ? ASCENDING : DESCENDING};
        fill_sort(fact->subject_count == 1 ? &order : NULL, pool.values, pool.count);
    }
}

// Trades values between rows so that two columns meet a comparison such as u != v or l < r.
static void arrange_pair(Random *random, Relation relation, int64_t *left, int64_t *right,
                         size_t rows) {
    for (size_t row = 0; (relation == UNEQUAL || relation == LESS) && row < rows; row++) {
        for (int tries = 0; left[row] == right[row] && tries < SWAP_TRIES; tries++) {
            size_t other = random_below(random, rows);
            if (left[other] != left[row] && right[other] != left[row]) {
                swap_values(&right[row], &right[other]);
            }
        }
    }
    for (size_t row = 0; relation_is_less(relation) && row < rows; row++) {
        if (left[row] > right[row]) {
            swap_values(&left[row], &right[row]);
        }
    }
}

// The pool holds one subject's rows after another's.
static void arrange_pool(const Rules *rules, Random *random, const Fact *fact, int64_t *pool,
                         size_t rows) {
    size_t width = fact->subject_count;
    for (size_t i = 0; i < rules->live.count; i++) {
        const Fact *other = rules->live.items[i];
        for (size_t pair = 0; pair < width * width; pair++) {
            if (fact_relates(other, fact->subjects[pair / width], fact->subjects[pair % width])) {
                arrange_pair(random, other->relation, pool + pair / width * rows,
                             pool + pair % width * rows, rows);
            }
        }
    }
    for (size_t i = 0; i < width; i++) {
        fill_sort(constraints_order(&rules->constraints[fact->subjects[i]]), pool + i * rows, rows);
    }
}

static void propose_group(Generator *generator, Random *random, const Fact *fact, Group group,
                          int64_t *pool) {
    Cursor *cursor = &generator->cursor;
    size_t rows = 0;
    for (size_t pass = group.start; pass < group.end; pass++) {
        cursor->pass[fact->scope] = pass;
        rows += cursor_passes(cursor, fact->guard);
    }
    if (rows == 0) {
        return;
    }
    fill_pool(generator, random, fact, (Numbers){pool, .count = rows * fact->subject_count});
    arrange_pool(generator->rules, random, fact, pool, rows);
    for (size_t pass = group.start, row = 0; pass < group.end; pass++) {
        cursor->pass[fact->scope] = pass;
        bool present = cursor_passes(cursor, fact->guard);
        for (size_t i = 0; present && i < fact->subject_count; i++) {
            generator->proposals[fact->subjects[i]][pass] = pool[i * rows + row];
        }
        row += present;
    }
}

static bool propose(Generator *generator, const Fact *fact) {
    size_t passes = generator->input->extents[fact->scope].passes;
    Random random = generator_stream(generator->design->seed, STREAM_CONTENT + fact->subjects[0]);
    int64_t *pool = arena_alloc_raw(generator->scratch, passes * fact->subject_count, sizeof *pool);
    FOR_EACH(variable, fact->constrains) {
        generator->proposals[variable] = ARENA_NEW(generator->scratch, int64_t, passes);
    }
    generator_focus(generator, fact->constrains, fact->scope);
    for (size_t index = 0; index < input_group_count(generator->input, fact->scope); index++) {
        Group group;
        if (!generator_enter(generator, fact->scope, index, &group)) {
            return false;
        }
        propose_group(generator, &random, fact, group, pool);
    }
    return true;
}

// Other facts may move a value away from its proposal, so each row is still held to the most.
typedef struct {
    Arena *arena;
    const Fact *fact;
    Set filling;
    Set known;
    Counter counter;
    Cursor cursor;
    size_t group;
    size_t counted; // the rows before this pass are in the counter
    Wide most;
} Filter;

static void *start(Arena *arena, const Input *input, const Fact *fact, Set filling, Set known) {
    if (!fact->right) {
        return NULL;
    }
    Filter *filter = ARENA_NEW(arena, Filter, 1);
    *filter = (Filter){arena, fact, filling & fact->constrains, known & fact->constrains,
                       .group = SIZE_MAX};
    cursor_start(&filter->cursor, input);
    return filter;
}

static bool allows(void *state, const Cursor *cursor) {
    Filter *filter = state;
    const Fact *fact = filter->fact;
    size_t pass = cursor->pass[fact->scope];
    size_t group = cursor->pass[cursor->input->grammar->scopes[fact->scope].parent];
    if (group != filter->group) {
        Group rows = cursor_enter(&filter->cursor, fact->scope, group);
        filter->group = group;
        filter->counted = rows.start;
        filter->most = allowed_times(&filter->cursor, fact).high;
        counter_clear(filter->arena, &filter->counter,
                      (rows.end - rows.start) * fact->subject_count);
        count_rows(&filter->counter, &filter->cursor, fact, filter->known, rows);
    }
    count_rows(&filter->counter, &filter->cursor, fact, filter->filling,
               (Group){filter->counted, pass});
    filter->counted = pass;
    FOR_EACH(variable, cursor_passes(cursor, fact->guard) ? filter->filling : 0) {
        int64_t value = cursor_value(cursor, variable);
        Wide times = *counter_times(&filter->counter, value);
        FOR_EACH(other, filter->filling) {
            times += cursor_value(cursor, other) == value;
        }
        if (times > filter->most) {
            return false;
        }
    }
    return true;
}

// Cuts a group down to `rows` rows, and fills them with the values from pass `from` on, each as
// seldom as is allowed.
static bool try_fewer_rows(Shrinker *shrinker, const Fact *fact, size_t index, size_t from,
                           size_t rows, size_t times) {
    const Input *best = shrinker->best;
    InputEdit edit = shrink_new_edit(shrinker);
    size_t cells = rows * fact->subject_count;
    int64_t *pool = ARENA_NEW(edit.arena, int64_t, cells);
    for (size_t cell = 0; cell < cells; cell++) {
        size_t which = MIN(cell / times, cells / times - 1);
        pool[cell] = best->columns[fact->subjects[which % fact->subject_count]]
                         .values[from + which / fact->subject_count];
    }
    Random random = random_new(from, rows);
    arrange_pool(shrinker->rules, &random, fact, pool, rows);
    for (size_t i = 0; i < fact->subject_count; i++) {
        memcpy(edit_column(&edit, fact->subjects[i])->values +
                   input_group(best, fact->scope, index).start,
               pool + i * rows, rows * sizeof *pool);
    }
    edit_column(&edit, best->grammar->scopes[fact->scope].count->variable)->values[index] =
        (int64_t)rows;
    return shrink_offer(shrinker, &edit);
}

// Dropping rows alone leaves some value too seldom, so the rows that stay are filled afresh.
static void shrink(Shrinker *shrinker, const Fact *fact) {
    const Scope *scope = &shrinker->rules->grammar->scopes[fact->scope];
    if (!fact->left || scope->count->kind != EXPR_VARIABLE ||
        scope->count->scope != scope->parent) {
        return;
    }
    for (size_t index = 0; index < input_group_count(shrinker->best, fact->scope); index++) {
        Cursor cursor;
        cursor_start(&cursor, shrinker->best);
        Group group = cursor_enter(&cursor, fact->scope, index);
        size_t size = group.end - group.start;
        size_t times =
            (size_t)range_nearest((Range){1, VALUE_LIMIT}, allowed_times(&cursor, fact).low);
        size_t step = times / (size_t)wide_gcd((Wide)times, (Wide)fact->subject_count);
        bool done = times == 1;
        for (size_t rows = step; !done && rows < size; rows *= 2) {
            for (size_t from = group.start; !done && from + rows <= group.end; from += rows) {
                done = !shrink_goes_on(shrinker) ||
                       try_fewer_rows(shrinker, fact, index, from, rows, times);
            }
        }
    }
}

static const RowFilterOps filter_ops = {start, allows};

static const FactKind kind = FACT_KIND("occurrences", check, explain_subjects, .narrow = narrow,
                                       .propose = propose, .filter = &filter_ops, .shrink = shrink);

static const char usage[] = "write it like occurrences(x) <= 2, or 2 <= occurrences(x, y) <= k";

static size_t starts_call(const Token *token) {
    return token_is(token, "occurrences") && token_is(token + 1, "(") ? 2 : 0;
}

static bool parse_call(Parser *parser, Fact *fact) {
    parser->token += 2;
    do {
        const Token *name = parser->token;
        if (!parse_subject(parser, fact) || !parser_require_repeats(parser, name, fact)) {
            return false;
        }
        const Variable *first = parser_subject(parser, fact, 0);
        const Variable *added = parser_subject(parser, fact, fact->subject_count - 1);
        if (added->kind == VARIABLE_STRING || added->decimals != first->decimals ||
            added->guard.branches != first->guard.branches) {
            return parser_fail(parser, name,
                               "use numbers with the same decimals, in the same alternatives",
                               "`occurrences` cannot count the values of `%s` here", name->text);
        }
    } while (parser_accept(parser, ","));
    return parse_closing(parser);
}

static const BoundedCall call = {"occurrences", usage, starts_call, .parse = parse_call};

static bool parse(Parser *parser) {
    Fact fact = {.kind = &kind};
    if (!parse_bounded(parser, &call, &fact)) {
        return false;
    }
    parser_add(parser, fact);
    return true;
}

static size_t recognise(const Parser *parser) {
    return recognise_bounded(parser, &call);
}

static const char *const keywords[] = {"occurrences", NULL};

const FactSyntax occurrences_syntax = {
    .keywords = keywords, .recognise = recognise, .parse = parse};
