#include "grammar/generate/generator.h"

static const PassBounds unlimited = {INT64_MIN, INT64_MAX};

// Whether some values of the parts would put the aggregate out of its range.
static bool may_bind(Solver *solver, const Expr *aggregate, Range count) {
    Range each = solver_range(solver, aggregate->left);
    Range total = solver_range(solver, aggregate);
    if (aggregate->kind == EXPR_SUM) {
        return !range_within(range_multiply(count, each), total);
    }
    return aggregate->kind == EXPR_MAX ? total.low > each.low : total.high < each.high;
}

// Picks the pass that must reach the bound of a minimum or a maximum, as one must for `max(a) =
// 17`. A minimum and a maximum over one scope get different passes.
static void choose_witness(Generator *generator, Random *random, const Share *share, Group group) {
    const Expr *aggregate = share->aggregate;
    Range range = solver_range(&generator->solver, aggregate);
    size_t count = group.end - group.start;
    bool high = aggregate->kind == EXPR_MAX;
    size_t at = (random_below(random, count) + high) % count;
    const Fact *order =
        aggregate->left->kind == EXPR_VARIABLE
            ? constraints_order(&generator->rules->constraints[aggregate->left->variable])
            : NULL;
    bool by_position = false; // as in p[i] < i, where only the last can be greatest
    for (size_t i = 0; i < generator->solver.facts.count; i++) {
        const Fact *fact = generator->solver.facts.items[i];
        by_position |=
            relation_is_less(fact->relation) && set_has(fact->positions, aggregate->over);
    }
    if (order || by_position) {
        bool descending = order && order->direction == DESCENDING;
        at = high != descending ? count - 1 : 0;
    }
    share->limits[group.start + at] = high ? (PassBounds){wide_clamp(range.low), INT64_MAX}
                                           : (PassBounds){INT64_MIN, wide_clamp(range.high)};
}

// Draws the terms as if there were no sum, and then scales them to fit it. Sizes at their largest
// use up the whole of its bound.
static void draw_parts(Generator *generator, Random *random, const Expr *sum, Numbers numbers) {
    const Expr *each = sum->left;
    Range total = solver_range(&generator->solver, sum);
    bool plain = each->kind == EXPR_VARIABLE;
    int variable = set_first(each->variables & ~generator->solver.known);
    const Style *style = &generator->design->styles[MAX(variable, 0)];
    if (plain) {
        Range range = {numbers.low, numbers.high};
        range.high =
            generator_lengths_for_distinct(generator, each->variable, range, numbers.count).low;
        numbers.low = wide_clamp(range_nearest(range, total.high / (Wide)numbers.count));
        fill_proposals(generator, random, each->variable,
                       style->largest ? SHAPE_UNIFORM : style->number, numbers.values,
                       numbers.count);
    } else {
        numbers_fill(random,
                     style->number == SHAPE_MAX && !style->largest ? SHAPE_MAX : SHAPE_UNIFORM,
                     numbers);
    }
    for (size_t i = 0; i < numbers.count; i++) {
        numbers.values[i] = MAX(numbers.values[i], numbers.low);
    }
    bool fills =
        style->number != SHAPE_MIN && (!plain || (style->largest && !generator->design->size_cap));
    numbers_fit_total(random, numbers,
                      fills ? total.high
                            : range_nearest(total, numbers_total(numbers.values, numbers.count)));
    if (plain) {
        fill_sort(constraints_order(&generator->rules->constraints[each->variable]), numbers.values,
                  numbers.count);
    }
}

static bool has_part(Generator *generator, const Expr *sum, size_t pass) {
    generator->cursor.pass[sum->over] = pass;
    return cursor_passes(&generator->cursor, sum->left->guard);
}

// Shares a sum among one group's passes, and limits each pass to its part.
static void split_sum(Generator *generator, Random *random, const Share *share, Group group,
                      int64_t *parts) {
    const Expr *sum = share->aggregate;
    Range range = solver_range(&generator->solver, sum->left);
    Range total = solver_range(&generator->solver, sum);
    Numbers numbers = {parts + group.start, 0, wide_clamp(range.low), wide_clamp(range.high)};
    for (size_t pass = group.start; pass < group.end; pass++) {
        numbers.count += has_part(generator, sum, pass);
    }
    if (numbers.count) {
        draw_parts(generator, random, sum, numbers);
    }
    Range free_total = range_multiply(range_point((Wide)numbers.count), range);
    for (size_t pass = group.end; pass-- > group.start;) {
        // The parts lie at the start of the group. Spreading them from the end overwrites none.
        if (has_part(generator, sum, pass)) {
            numbers.count--;
            parts[pass] = numbers.values[numbers.count];
        } else {
            parts[pass] = 0;
        }
        share->limits[pass] = (PassBounds){total.low > free_total.low ? parts[pass] : INT64_MIN,
                                           total.high < free_total.high ? parts[pass] : INT64_MAX};
    }
}

// Whether the aggregate constrains any group of its scope.
static bool find_binding(Generator *generator, const Expr *aggregate, bool *binds) {
    *binds = false;
    for (size_t index = 0; !*binds && index < input_group_count(generator->input, aggregate->over);
         index++) {
        Group group;
        if (!generator_enter(generator, aggregate->over, index, &group)) {
            return false;
        }
        *binds = group.start < group.end && may_bind(&generator->solver, aggregate,
                                                     range_point((Wide)(group.end - group.start)));
    }
    return true;
}

static bool share_out(Generator *generator, const Expr *aggregate) {
    int scope = aggregate->over;
    size_t passes = generator->input->extents[scope].passes;
    Share share = {aggregate, arena_alloc_raw(generator->scratch, passes, sizeof(PassBounds))};
    int64_t *parts = arena_alloc_raw(generator->scratch, aggregate->kind == EXPR_SUM ? passes : 0,
                                     sizeof *parts);
    // The same stream for every sum over the scope, so that a case is large in all or in none.
    Random random = generator_stream(generator->design->seed, STREAM_SHARES + scope);
    for (size_t pass = 0; pass < passes; pass++) {
        share.limits[pass] = unlimited;
    }
    for (size_t index = 0; index < input_group_count(generator->input, scope); index++) {
        Group group;
        if (!generator_enter(generator, scope, index, &group)) {
            return false;
        }
        if (group.start < group.end && aggregate->kind == EXPR_SUM) {
            split_sum(generator, &random, &share, group, parts);
        } else if (group.start < group.end) {
            choose_witness(generator, &random, &share, group);
        }
    }
    if (aggregate->kind == EXPR_SUM && aggregate->left->kind == EXPR_VARIABLE) {
        generator->proposals[aggregate->left->variable] = parts;
    }
    generator->shares[generator->solver.share_count++] = share;
    return true;
}

bool fill_shares(Generator *generator, int scope) {
    for (int i = 0; i < generator->rules->aggregate_count; i++) {
        const Expr *aggregate = generator->rules->aggregates[i];
        if (aggregate->over != scope || aggregate->kind == EXPR_COUNT || expr_is_tally(aggregate) ||
            set_has(generator->shared, i) || !(aggregate->variables & ~generator->solver.known)) {
            continue;
        }
        // A sum is shared only among the passes that have a part, so it waits for the tags.
        Guard guard = aggregate->left->guard;
        if (aggregate->kind == EXPR_SUM && guard.branches &&
            !set_has(generator->solver.known, guard.tag)) {
            continue;
        }
        bool binds = false;
        generator_focus(generator, aggregate->variables & ~generator->solver.known, scope);
        generator->solver.filling = 0;
        if (!find_binding(generator, aggregate, &binds) ||
            (binds && !share_out(generator, aggregate))) {
            return false;
        }
        generator->shared |= binds ? SET_OF(i) : 0;
    }
    return true;
}
