// The solver draws a length for each value, as for any string. Where a fact involves that length,
// the value has it exactly. Otherwise it only caps the value, so that sizes work as they do
// elsewhere. The value is then drawn within its bounds and those of its row.
#include "grammar/facts/big/draw.h"

#include "grammar/facts/big/bounds.h"
#include "grammar/generate/row_filters.h"
#include "grammar/validate/check.h"

enum {
    KEY_BITS = 62,
    NEAR = 8,         // how far `low` and `high` go from their end
    SHORT_NUMBER = 40 // characters; a small test may hold such numbers at their full length
};

// A known value that bounds the variable in each row, directly or through ones yet to be drawn.
typedef struct {
    const Expr *expr;
    bool is_big;
    int side;
    int gap;
    Guard guard;
} Limit;

typedef struct {
    Generator *generator;
    int variable;
    Column *column;
    Random random;
    Shape shape;
    const Fact *order;
    bool is_prime;
    bool exact_lengths;
    bool ignores_lengths;
    size_t extra_length; // allowed beyond the cap, so that even a tiny stress test passes 64 bits
    Limit *limits;
    size_t limit_count;
    FactList row_facts; // those that no range can express, such as `a != b` or `a = 1 or b = 1`
    RowFilters filters;
    mpz_t *whole;  // the ends of all rows
    mpz_t ends[2]; // of the present row
    mpz_t value;
    mpz_t previous; // the value of the last row
    mpz_t width;
    mpz_t spare;
} Drawing;

static bool is_known(const Drawing *drawing, const Expr *expr) {
    const Generator *generator = drawing->generator;
    return !(expr->variables & ~generator->solver.known) &&
           scope_encloses(generator->grammar, expr->scope,
                          generator->grammar->variables[drawing->variable].scope);
}

// Follows the comparisons from `variable` towards one side, as far as the known values.
static void find_limits(Drawing *drawing, int variable, Limit path, Set *visited) {
    const Generator *generator = drawing->generator;
    FactList facts = generator->rules->constraints[variable].facts;
    *visited |= SET_OF(variable);
    for (size_t i = 0; i < facts.count; i++) {
        const BigComparison *comparison = big_comparison(facts.items[i]);
        if (!comparison || comparison->relation == UNEQUAL) {
            continue;
        }
        int far = comparison->big[LESSER] == variable ? GREATER : LESSER;
        Limit limit = {big_side(facts.items[i], far), comparison->big[far] != NONE, path.side,
                       path.gap + (comparison->relation == LESS), path.guard};
        Guard guard = facts.items[i]->guard;
        bool decided =
            guard.branches && is_known(drawing, generator->grammar->variables[guard.tag].expr);
        if (!limit.expr || (far != path.side && comparison->relation != EQUAL) ||
            (limit.is_big && set_has(*visited, comparison->big[far])) ||
            (decided && !guard_meet(path.guard, guard, &limit.guard))) {
            continue;
        }
        if (is_known(drawing, limit.expr)) {
            *ARENA_PUSH(generator->scratch, drawing->limits, drawing->limit_count) = limit;
        } else if (limit.is_big) {
            find_limits(drawing, comparison->big[far], limit, visited);
        }
    }
}

static bool has_room(const Drawing *drawing) {
    return mpz_cmp(drawing->ends[LESSER], drawing->ends[GREATER]) <= 0;
}

static void apply_limits(Drawing *drawing) {
    Cursor *cursor = &drawing->generator->cursor;
    mpz_set(drawing->ends[LESSER], drawing->whole[LESSER]);
    mpz_set(drawing->ends[GREATER], drawing->whole[GREATER]);
    for (size_t i = 0; i < drawing->limit_count; i++) {
        const Limit *limit = &drawing->limits[i];
        if (!cursor_passes(cursor, limit->guard)) {
            continue;
        }
        if (limit->is_big) {
            integer_from_text(drawing->spare, big_text(cursor, limit->expr->variable));
        } else {
            integer_from_wide(drawing->spare, cursor_evaluate(cursor, limit->expr));
        }
        big_tighten(drawing->ends[limit->side], limit->side, drawing->spare, limit->gap);
    }
}

// Keeps to values of at most that length, or else to the shortest that the row has.
static void cap_length(Drawing *drawing, size_t length) {
    mpz_set_ui(drawing->spare, 0);
    integer_clamp(drawing->spare, drawing->ends[LESSER], drawing->ends[GREATER]);
    if (mpz_sizeinbase(drawing->spare, 10) >= length) {
        length = MAX(length, integer_length(drawing->spare));
    }
    for (int side = LESSER; side <= GREATER; side++) {
        if (mpz_sizeinbase(drawing->ends[side], 10) >= length) {
            big_end_of_length(drawing->spare, side, length);
            big_tighten(drawing->ends[side], side, drawing->spare, 0);
        }
    }
}

// Keeps to the values of at least that length on one side of zero, if the row has any.
static void floor_length(Drawing *drawing, size_t length) {
    int first = (int)random_below(&drawing->random, 2);
    if (drawing->shape == SHAPE_MIN || drawing->shape == SHAPE_MAX) {
        first = drawing->shape == SHAPE_MAX ? GREATER : LESSER;
    }
    for (int turn = 0; turn < 2; turn++) {
        int side = first ^ turn;
        big_end_of_length(drawing->spare, side, length - 1);
        int beyond = mpz_cmp(drawing->ends[side], drawing->spare);
        if (side == GREATER ? beyond > 0 : beyond < 0) {
            big_tighten(drawing->ends[!side], !side, drawing->spare, 1);
            return;
        }
    }
}

static void apply_length(Drawing *drawing, size_t length) {
    Range allowed = drawing->generator->rules->ranges[drawing->variable];
    if (!drawing->ignores_lengths && (Wide)length < allowed.high) {
        cap_length(drawing, length);
    }
    if (drawing->exact_lengths && length > 1) {
        floor_length(drawing, length);
    } else if (allowed.low > 1 && mpz_sgn(drawing->ends[LESSER]) < 0) {
        floor_length(drawing, (size_t)allowed.low);
    }
}

// Uniform from 0 to `most`.
static void draw_up_to(Random *random, mpz_t value, const mpz_t most) {
    size_t size = MAX(mpz_size(most), 1);
    uint64_t mask = UINT64_MAX >> __builtin_clzll(mpz_getlimbn(most, (mp_size_t)size - 1) | 1);
    do {
        mp_limb_t *limbs = mpz_limbs_write(value, (mp_size_t)size);
        for (size_t i = 0; i < size; i++) {
            limbs[i] = random_next(random) & (i + 1 < size ? UINT64_MAX : mask);
        }
        mpz_limbs_finish(value, (mp_size_t)size);
    } while (mpz_cmp(value, most) > 0);
}

// Each number of bits is equally likely. A quarter of the values are a power of 2 or 10, or one
// less, where carries run furthest.
static void draw_log(Drawing *drawing) {
    Random *random = &drawing->random;
    mpz_t *ends = drawing->ends;
    bool negative =
        mpz_sgn(ends[LESSER]) < 0 && (mpz_sgn(ends[GREATER]) <= 0 || random_below(random, 2));
    size_t most = mpz_sizeinbase(ends[!negative], 2);
    size_t least =
        mpz_sgn(ends[LESSER]) == mpz_sgn(ends[GREATER]) ? mpz_sizeinbase(ends[negative], 2) : 1;
    size_t bits = least + random_up_to(random, most - least);
    if (random_below(random, 4) == 0) {
        bool decimal = random_below(random, 2);
        mpz_ui_pow_ui(drawing->value, decimal ? 10 : 2, decimal ? bits * 30103 / 100000 : bits);
        mpz_sub_ui(drawing->value, drawing->value, random_below(random, 2));
    } else {
        mpz_set_ui(drawing->spare, 0);
        mpz_setbit(drawing->spare, bits - 1);
        draw_up_to(random, drawing->value, drawing->spare);
        mpz_setbit(drawing->value, bits - 1);
    }
    if (negative) {
        mpz_neg(drawing->value, drawing->value);
    }
}

static void draw_in_shape(Drawing *drawing, Shape shape) {
    Random *random = &drawing->random;
    mpz_t *ends = drawing->ends;
    size_t distance =
        shape == SHAPE_LOW || shape == SHAPE_HIGH ? random_below(random, NEAR + 1) : 0;
    if (shape == SHAPE_EXTREMES) {
        mpz_set(drawing->value, ends[random_below(random, 2)]);
    } else if (shape == SHAPE_MIN || shape == SHAPE_LOW) {
        mpz_add_ui(drawing->value, ends[LESSER], distance);
    } else if (shape == SHAPE_MAX || shape == SHAPE_HIGH) {
        mpz_sub_ui(drawing->value, ends[GREATER], distance);
    } else if (shape == SHAPE_LOG) {
        draw_log(drawing);
    } else {
        mpz_sub(drawing->width, ends[GREATER], ends[LESSER]);
        draw_up_to(random, drawing->value, drawing->width);
        mpz_add(drawing->value, drawing->value, ends[LESSER]);
    }
}

// Once uniform values have failed twice, also tries what a fact may single out: the ends, small
// values, and the values of other big variables.
static void draw_again(Drawing *drawing, size_t failed) {
    static const Shape shapes[] = {SHAPE_UNIFORM, SHAPE_LOG, SHAPE_LOW, SHAPE_EXTREMES};
    const Generator *generator = drawing->generator;
    Random *random = &drawing->random;
    if (failed <= 2 || !drawing->row_facts.count) {
        draw_in_shape(drawing, SHAPE_UNIFORM);
        return;
    }
    draw_in_shape(drawing, shapes[random_below(random, COUNT_OF(shapes))]);
    const Fact *fact = drawing->row_facts.items[random_below(random, drawing->row_facts.count)];
    FOR_EACH(other, fact->variables & big_variables(generator->grammar)) {
        if (is_known(drawing, generator->grammar->variables[other].expr) &&
            big_text(&generator->cursor, other).size && random_below(random, 4) == 0) {
            integer_from_text(drawing->value, big_text(&generator->cursor, other));
        }
    }
}

// A key picks one of 2^KEY_BITS equal parts of the range, and a value within it. So keys in a
// shape, such as sorted or periodic, give values in that shape.
static void draw_by_key(Drawing *drawing, int64_t key) {
    Random random = random_new(drawing->generator->design->seed, (uint64_t)key);
    mpz_sub(drawing->width, drawing->ends[GREATER], drawing->ends[LESSER]);
    mpz_add_ui(drawing->width, drawing->width, 1);
    draw_up_to(&random, drawing->value, drawing->width);
    mpz_addmul_ui(drawing->value, drawing->width, (uint64_t)key);
    mpz_fdiv_q_2exp(drawing->value, drawing->value, KEY_BITS);
    mpz_add(drawing->value, drawing->value, drawing->ends[LESSER]);
}

// Leaves room for the rows to come, and keeps beyond the last one.
static void keep_order(Drawing *drawing, bool is_first, size_t rows_left) {
    int behind = drawing->order->direction == DESCENDING ? GREATER : LESSER;
    int gap = drawing->order->no_repeats;
    mpz_set(drawing->spare, drawing->whole[!behind]);
    big_tighten(drawing->ends[!behind], !behind, drawing->spare, gap * (int)rows_left);
    if (!is_first) {
        mpz_set(drawing->spare, drawing->previous);
        big_tighten(drawing->ends[behind], behind, drawing->spare, gap);
    }
}

// Moves the value to an allowed one, and stores it. False if the row refuses it.
static bool offer_value(Drawing *drawing, size_t pass) {
    Generator *generator = drawing->generator;
    if (!has_room(drawing)) {
        return false;
    }
    integer_clamp(drawing->value, drawing->ends[LESSER], drawing->ends[GREATER]);
    if (drawing->is_prime && !integer_seek_prime(drawing->value, drawing->ends[GREATER]) &&
        !integer_seek_prime(drawing->value, drawing->ends[LESSER])) {
        return false;
    }
    Slice text = integer_text(generator->arena, drawing->value);
    drawing->column->texts[pass] = text.data;
    drawing->column->values[pass] = (int64_t)text.size;
    for (size_t i = 0; i < drawing->row_facts.count; i++) {
        if (!check_here(&generator->cursor, drawing->row_facts.items[i])) {
            return false;
        }
    }
    return !row_filters_offer(drawing->filters, &generator->cursor);
}

// Keys for a shape that relates the values of a group, or for an order. Otherwise null.
static const int64_t *draw_keys(Drawing *drawing, Arena *scratch, size_t count) {
    Shape shape = drawing->shape;
    if (!numbers_are_related(shape) &&
        !(drawing->order &&
          (shape == SHAPE_UNIFORM || shape == SHAPE_LOG || shape == SHAPE_EXTREMES))) {
        return NULL;
    }
    int64_t *keys = arena_alloc_raw(scratch, count, sizeof *keys);
    numbers_fill(&drawing->random, shape, (Numbers){keys, count, 0, (1LL << KEY_BITS) - 1});
    fill_sort(drawing->order, keys, count);
    return keys;
}

static bool draw_group(Drawing *drawing, Group rows) {
    Generator *generator = drawing->generator;
    const Variable *variable = &generator->grammar->variables[drawing->variable];
    SCOPED_ARENA Arena scratch = {0};
    const int64_t *keys = draw_keys(drawing, &scratch, rows.end - rows.start);
    // Values that relate to each other share one cap on their lengths.
    bool shares_cap = (keys || drawing->order) && !drawing->exact_lengths;
    size_t cap = 0;
    for (size_t pass = rows.start; shares_cap && pass < rows.end; pass++) {
        cap = MAX(cap, (size_t)drawing->column->values[pass]);
    }
    size_t tries = TRIES_PER_ROW * (rows.end - rows.start) + SPARE_TRIES;
    bool is_first = true;
    row_filters_start_group(drawing->filters, generator->scratch, rows.end - rows.start);
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        generator->cursor.pass[variable->scope] = pass;
        drawing->column->texts[pass] = "";
        size_t length = shares_cap ? cap : (size_t)drawing->column->values[pass];
        for (size_t failed = 0; cursor_passes(&generator->cursor, variable->guard); failed++) {
            apply_limits(drawing);
            if (!has_room(drawing) || failed == tries) {
                return false;
            }
            apply_length(drawing,
                         drawing->exact_lengths ? length : length + drawing->extra_length + failed);
            if (keys && !failed) {
                draw_by_key(drawing, keys[pass - rows.start]);
            } else if (failed) {
                draw_again(drawing, failed);
            } else {
                draw_in_shape(drawing, drawing->shape);
            }
            if (drawing->order) {
                keep_order(drawing, is_first, rows.end - pass - 1);
            }
            if (offer_value(drawing, pass)) {
                mpz_swap(drawing->previous, drawing->value);
                is_first = false;
                tries -= failed;
                break;
            }
        }
        if (!generator_spend(generator, drawing->variable, drawing->column->values[pass])) {
            return false;
        }
    }
    return true;
}

// The ordinary variables that the big ones of this scope are compared with, and their tags.
static Set prerequisites(const Generator *generator, const Variable *variable) {
    Set needed = variable->guard.branches ? SET_OF(variable->guard.tag) : 0;
    for (size_t i = 0; i < generator->rules->all.count; i++) {
        const Fact *fact = generator->rules->all.items[i];
        if (big_comparison(fact) && fact->scope == variable->scope) {
            needed |= fact->direct & ~fact->constrains & ~variable->expr->variables;
            needed |= fact->guard.branches ? SET_OF(fact->guard.tag) : 0;
        }
    }
    return needed;
}

static void plan_drawing(Drawing *drawing) {
    Generator *generator = drawing->generator;
    const Rules *rules = generator->rules;
    const Style *style = &generator->design->styles[drawing->variable];
    const Constraints *constraints = &rules->constraints[drawing->variable];
    Set own = SET_OF(drawing->variable);
    drawing->shape = style->content;
    drawing->order = constraints_order(constraints);
    drawing->is_prime = big_must_be_prime(constraints->facts, drawing->variable);
    drawing->filters = drawing->order ? (RowFilters){0} : row_filters_new(generator, own);
    for (size_t i = 0; i < rules->live.count; i++) {
        const Fact *fact = rules->live.items[i];
        drawing->exact_lengths |= fact->relation != NO_RELATION && fact->variables & own;
    }
    Shape shape = drawing->shape;
    bool at_end = shape == SHAPE_MIN || shape == SHAPE_MAX || shape == SHAPE_LOW ||
                  shape == SHAPE_HIGH || shape == SHAPE_EXTREMES;
    bool affordable =
        !generator->design->size_cap || rules->ranges[drawing->variable].high <= SHORT_NUMBER;
    // `bits` is random in a stress test, so half of those draw from the whole range if
    // it is short, and otherwise get up to 63 more digits.
    drawing->ignores_lengths = !drawing->exact_lengths && affordable && (at_end || style->bits % 2);
    drawing->extra_length = style->bits % 2 ? (size_t)style->bits : 0;
    for (int side = LESSER; side <= GREATER; side++) {
        Set visited = 0;
        find_limits(drawing, drawing->variable, (Limit){.side = side}, &visited);
    }
    for (size_t i = 0; i < rules->all.count; i++) {
        const Fact *fact = rules->all.items[i];
        bool is_built_in = big_comparison(fact)
                               ? big_comparison(fact)->relation != UNEQUAL
                               : fact->kind->construction || fact->kind == &big_prime_kind ||
                                     fact->relation != NO_RELATION;
        if (fact->kind->holds_here && !is_built_in && fact->variables & own &&
            fact->scope == generator->grammar->variables[drawing->variable].scope &&
            !(fact->variables & ~generator->solver.known & ~own)) {
            fact_list_add(generator->scratch, &drawing->row_facts, fact);
        }
    }
}

bool big_fill(Generator *generator, const Fact *fact) {
    int index = fact->subjects[0];
    const Variable *variable = &generator->grammar->variables[index];
    if (!generator_fill(generator, prerequisites(generator, variable)) ||
        !fill_numbers(generator, index)) {
        return false;
    }
    SCOPED_BIG_BOUNDS BigBounds bounds;
    big_bounds_find(&bounds, generator->grammar, generator->rules->all, generator->rules->ranges,
                    true);
    Drawing drawing = {generator, index, &generator->input->columns[index],
                       generator_stream(generator->design->seed, STREAM_CONTENT + index),
                       .whole = bounds.ends[index]};
    plan_drawing(&drawing);
    mpz_inits(drawing.ends[LESSER], drawing.ends[GREATER], drawing.value, drawing.previous,
              drawing.width, drawing.spare, NULL);
    bool filled = true;
    for (size_t group = 0; filled && group < input_group_count(generator->input, variable->scope);
         group++) {
        Group rows = cursor_enter(&generator->cursor, variable->scope, group);
        filled = rows.start == rows.end || draw_group(&drawing, rows);
    }
    mpz_clears(drawing.ends[LESSER], drawing.ends[GREATER], drawing.value, drawing.previous,
               drawing.width, drawing.spare, NULL);
    generator->solver.blamed = filled ? NULL : bounds.sources[index][GREATER];
    cursor_start(&generator->cursor, generator->input); // forgets sums of the proposed lengths
    return filled;
}
