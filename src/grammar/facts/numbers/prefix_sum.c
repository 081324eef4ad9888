// `0 <= prefix_sum(a) <= c`, `prefix_sum(enter - leave) >= 0`: bounds on the sum of a group's rows
// so far, after each row.
//
// The rows are first drawn as if only their total were bounded. They are then put in an order that
// keeps within the bounds, which no fact about single rows or about the whole group notices. Values
// change only where no such order is found.
#include "grammar/generate/generator.h"
#include "grammar/parse/parse_bounded.h"
#include "grammar/parse/parse_subjects.h"
#include "grammar/validate/explain.h"

#include <string.h>

// The fact's details are the set of the subjects that are subtracted.
static int sign_of(const Fact *fact, int variable) {
    return set_has(*(const Set *)(const void *)fact->details.data, variable) ? -1 : 1;
}

// The subjects that the row at the cursor has. One of another alternative counts as 0.
static Set present_at(const Cursor *cursor, const Fact *fact) {
    Set present = 0;
    FOR_EACH(variable, fact->constrains) {
        bool here = cursor_passes(cursor, cursor->input->grammar->variables[variable].guard);
        present |= here ? SET_OF(variable) : 0;
    }
    return present;
}

// Moves to a row of the cursor's group, and gives what it adds to the sum.
static Wide term_at(Cursor *cursor, const Fact *fact, size_t pass) {
    cursor->pass[fact->scope] = pass;
    Wide term = 0;
    FOR_EACH(variable, present_at(cursor, fact)) {
        term += sign_of(fact, variable) * (Wide)cursor_value(cursor, variable);
    }
    return term;
}

// The first row after which the sum is out of range, or the end of the rows.
static size_t find_fault(Cursor *cursor, const Fact *fact, Group rows, Range allowed) {
    Wide sum = 0;
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        sum += term_at(cursor, fact, pass);
        if (!range_has(allowed, sum)) {
            return pass;
        }
    }
    return rows.end;
}

static bool check_group(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    (void)scratch;
    size_t fault = find_fault(cursor, fact, rows, bounded_range(cursor, fact));
    if (fault == rows.end) {
        return true;
    }
    violation->absent = fact->constrains & ~present_at(cursor, fact);
    return violation_at(violation, fault, NULL);
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    const Fact *fact = violation->fact;
    Cursor own = *cursor;
    Group rows =
        cursor_enter(&own, fact->scope, own.pass[own.input->grammar->scopes[fact->scope].parent]);
    Wide sum = 0;
    for (size_t pass = rows.start; pass <= violation->pass; pass++) {
        sum += term_at(&own, fact, pass);
    }
    buffer_format(out, "the sum up to term %zu is ", violation->pass - rows.start + 1);
    explain_number(out, sum, 0);
}

// The mending of one group of rows.
typedef struct {
    Generator *generator;
    const Fact *fact;
    Random *random;
    Arena *arena; // emptied for each group
    Group rows;
    size_t count;
    Range allowed;
    Range total; // what the last sum must be
} Walk;

// Whether whole rows, as far as they are filled, can change places without breaking other facts.
static bool rows_may_move(const Generator *generator, const Fact *fact) {
    const Grammar *grammar = generator->grammar;
    Set known = generator->solver.known & variables_within(grammar, fact->scope);
    for (int scope = fact->scope + 1; scope < grammar->scope_count; scope++) {
        if (set_has(generator->opened, scope) && scope_encloses(grammar, fact->scope, scope)) {
            return false;
        }
    }
    for (size_t i = 0; i < generator->rules->all.count; i++) {
        const Fact *other = generator->rules->all.items[i];
        bool by_place = set_has(other->positions, fact->scope) || other->direction != UNORDERED ||
                        other->kind->structure || other->kind->construction;
        if (by_place && other->kind != fact->kind && other->variables & known) {
            return false;
        }
    }
    return true;
}

// Where to start a rotation of the terms: after their lowest sum if that is too low, and else after
// their highest. By the cycle lemma, a sum with one bound then mostly keeps to it.
static size_t best_start(const Walk *walk, const Wide *terms) {
    Range seen = range_point(terms[0]);
    size_t lowest = 0;
    size_t highest = 0;
    Wide sum = 0;
    for (size_t i = 0; i < walk->count; i++) {
        sum += terms[i];
        lowest = sum < seen.low ? i : lowest;
        highest = sum > seen.high ? i : highest;
        seen = (Range){MIN(seen.low, sum), MAX(seen.high, sum)};
    }
    return (seen.low < walk->allowed.low ? lowest : highest) + 1;
}

// The rows in their new order. Those that raise the sum and the others each keep their order after
// the rotation, and a row that does not fit yet lets one of the other sort go first.
static const size_t *find_order(const Walk *walk) {
    size_t count = walk->count;
    Wide *terms = arena_alloc_raw(walk->arena, count, sizeof *terms);
    for (size_t i = 0; i < count; i++) {
        terms[i] = term_at(&walk->generator->cursor, walk->fact, walk->rows.start + i);
    }
    size_t start = best_start(walk, terms);
    size_t *order = arena_alloc_raw(walk->arena, count, sizeof *order);
    size_t next[2] = {0,
                      0}; // from `start`: the next row that does not raise the sum, and that does
    Wide sum = 0;
    for (size_t i = 0; i < count; i++) {
        bool fits[2];
        for (int raises = 0; raises < 2; raises++) {
            while (next[raises] < count && (terms[(start + next[raises]) % count] > 0) != raises) {
                next[raises]++;
            }
            fits[raises] = next[raises] < count &&
                           range_has(walk->allowed, sum + terms[(start + next[raises]) % count]);
        }
        size_t taken = fits[0] == fits[1] ? next[1] < next[0] : fits[1];
        order[i] = (start + next[taken]++) % count;
        sum += terms[order[i]];
    }
    return order;
}

static void permute(const Walk *walk, const size_t *order, void *column, size_t size) {
    char *items = (char *)column + walk->rows.start * size;
    char *old = arena_alloc_raw(walk->arena, walk->count, size);
    memcpy(old, items, walk->count * size);
    for (size_t i = 0; i < walk->count; i++) {
        memcpy(items + i * size, old + order[i] * size, size);
    }
}

static void reorder_rows(const Walk *walk) {
    Generator *generator = walk->generator;
    const size_t *order = find_order(walk);
    Set known = generator->solver.known | walk->fact->constrains;
    FOR_EACH(variable, known & generator->grammar->scopes[walk->fact->scope].variables) {
        Column *column = &generator->input->columns[variable];
        permute(walk, order, column->values, sizeof *column->values);
        if (column->texts) {
            permute(walk, order, (void *)column->texts, sizeof *column->texts);
        }
    }
}

// Frees the last subject that a row has, and gives the solver its range beside the row's other
// values. Returns the terms that the row can then have. `variable` is NONE if it cannot change.
static Range open_row(const Walk *walk, size_t pass, int *variable) {
    Generator *generator = walk->generator;
    Solver *solver = &generator->solver;
    Wide term = term_at(&generator->cursor, walk->fact, pass);
    *variable = set_last(present_at(&generator->cursor, walk->fact));
    if (*variable == NONE) {
        return range_point(term);
    }
    if (solver->filling != SET_OF(*variable)) {
        solver->known = (solver->known | walk->fact->constrains) & ~SET_OF(*variable);
        generator_focus(generator, SET_OF(*variable), walk->fact->scope);
    }
    if (!generator_reload(generator, walk->fact->scope)) {
        *variable = NONE;
        return range_point(term);
    }
    Range change = range_subtract(solver->ranges[*variable],
                                  range_point(cursor_value(&generator->cursor, *variable)));
    return range_add(range_point(term),
                     sign_of(walk->fact, *variable) > 0 ? change : range_negate(change));
}

static Wide total_of(const Walk *walk) {
    Wide total = 0;
    for (size_t pass = walk->rows.start; pass < walk->rows.end; pass++) {
        total += term_at(&walk->generator->cursor, walk->fact, pass);
    }
    return total;
}

// For each row, the sums after it from which the later rows can still end at the total.
static const Range *find_targets(const Walk *walk) {
    Range *targets = arena_alloc_raw(walk->arena, walk->count, sizeof *targets);
    targets[walk->count - 1] = walk->total;
    for (size_t i = walk->count - 1; i > 0; i--) {
        int variable = NONE;
        Range terms = open_row(walk, walk->rows.start + i, &variable);
        targets[i - 1] = range_meet(walk->allowed, range_subtract(targets[i], terms));
    }
    return targets;
}

// Draws again each value that takes the sum off its target. Where none reaches it, the total moves.
static bool redraw_values(const Walk *walk) {
    Generator *generator = walk->generator;
    Solver *solver = &generator->solver;
    const Range *targets = find_targets(walk);
    Wide sum = 0;
    for (size_t i = 0; i < walk->count; i++) {
        size_t pass = walk->rows.start + i;
        Wide term = term_at(&generator->cursor, walk->fact, pass);
        if (!range_has(targets[i], sum + term)) {
            int variable = NONE;
            Range sums = range_add(range_point(sum), open_row(walk, pass, &variable));
            sums = range_meet(sums, range_is_empty(range_meet(sums, targets[i])) ? walk->allowed
                                                                                 : targets[i]);
            if (range_is_empty(sums)) {
                return false;
            }
            if (variable != NONE) {
                int64_t *value = &generator->input->columns[variable].values[pass];
                Range change = range_subtract(sums, range_point(sum + term));
                Range room =
                    range_add(range_point(*value),
                              sign_of(walk->fact, variable) > 0 ? change : range_negate(change));
                Wide drawn = random_between(walk->random, (int64_t)room.low, (int64_t)room.high);
                solver->ranges[variable] = room;
                if (generator->has_gaps && !solver_settle(solver, variable, drawn, &drawn)) {
                    return false;
                }
                *value = (int64_t)drawn;
            }
        }
        sum += term_at(&generator->cursor, walk->fact, pass);
    }
    return true;
}

static bool is_broken(const Walk *walk) {
    return find_fault(&walk->generator->cursor, walk->fact, walk->rows, walk->allowed) <
           walk->rows.end;
}

// Whether other facts may refuse a value in the variable's range: everywhere, or in some rows.
static bool is_choosy(const Rules *rules, int variable) {
    int scope = rules->grammar->variables[variable].scope;
    bool choosy = constraints_skip_values(&rules->constraints[variable]);
    for (size_t i = 0; i < rules->live.count; i++) {
        const Fact *fact = rules->live.items[i];
        choosy |= set_has(fact->direct, variable) &&
                  (fact->relation == UNEQUAL || set_has(fact->positions, scope));
    }
    return choosy;
}

// The shares of a total may be values that a lone subject cannot have, as 0 under `a in {-1, 1}`.
// This frees its rows from them, and gives each group's possible totals. Null if there is no need.
static const Range *release_shares(Generator *generator, const Fact *fact) {
    int variable = fact->subjects[0];
    bool needed = fact->subject_count == 1 && is_choosy(generator->rules, variable);
    const Share *share = NULL;
    for (size_t i = 0; needed && i < generator->solver.share_count; i++) {
        const Expr *sum = generator->shares[i].aggregate;
        if (sum->kind == EXPR_SUM && sum->left->kind == EXPR_VARIABLE &&
            sum->left->variable == variable) {
            share = &generator->shares[i];
        }
    }
    if (!share) {
        return NULL;
    }
    for (size_t pass = 0; pass < generator->input->extents[fact->scope].passes; pass++) {
        share->limits[pass] = (PassBounds){INT64_MIN, INT64_MAX};
    }
    generator->proposals[variable] = NULL;
    size_t groups = input_group_count(generator->input, fact->scope);
    Range *totals = arena_alloc_raw(generator->scratch, groups, sizeof *totals);
    generator_focus(generator, fact->constrains, fact->scope);
    for (size_t index = 0; index < groups; index++) {
        Group rows;
        bool loaded =
            generator_enter(generator, fact->scope, index, &rows) && rows.start < rows.end;
        totals[index] = loaded ? solver_range(&generator->solver, share->aggregate) : RANGE_ALL;
    }
    return totals;
}

static bool fill(Generator *generator, const Fact *fact) {
    const Range *totals = release_shares(generator, fact);
    if (!generator_fill(generator, fact->constrains)) {
        return false;
    }
    SCOPED_ARENA Arena scratch = {0};
    Solver *solver = &generator->solver;
    Random random = generator_stream(generator->design->seed, STREAM_CONTENT + fact->subjects[0]);
    FactList facts = generator->rules->constraints[fact->subjects[0]].facts;
    bool may_move = rows_may_move(generator, fact);
    // The shares of the total would tie each row to the value that it was first given.
    size_t share_count = solver->share_count;
    solver->share_count = 0;
    solver->filling = 0;
    bool mended = true;
    for (size_t index = 0; mended && index < input_group_count(generator->input, fact->scope);
         index++) {
        Group rows = cursor_enter(&generator->cursor, fact->scope, index);
        Walk walk = {generator, fact, &random, &scratch, rows, .count = rows.end - rows.start};
        walk.allowed = bounded_range_among(&generator->cursor, fact, facts);
        arena_reset(&scratch);
        if (may_move && is_broken(&walk)) {
            reorder_rows(&walk);
        }
        // A total that was met stays, since other facts may be about it.
        Wide total = total_of(&walk);
        walk.total = totals ? range_meet(totals[index], walk.allowed)
                            : range_point(range_nearest(walk.allowed, total));
        mended = !walk.count || (range_has(walk.total, total) && !is_broken(&walk)) ||
                 redraw_values(&walk);
    }
    solver->share_count = share_count;
    solver->blamed = fact;
    // What the cursor remembers of sums and extremes may have changed.
    cursor_start(&generator->cursor, generator->input);
    return mended;
}

static Set variables(const Grammar *grammar, const Fact *fact) {
    (void)grammar;
    return fact->constrains;
}

static const ConstructionOps construction = CONSTRUCTION_OPS(variables, fill, );

static const FactKind kind = FACT_KIND("prefix sum", check, explain, .construction = &construction);

static const char usage[] = "write it like 0 <= prefix_sum(a) <= c or prefix_sum(a - b) >= -s, "
                            "with any starting value in the bounds";

static size_t starts_call(const Token *token) {
    return token_is(token, "prefix_sum") && token_is(token + 1, "(") ? 2 : 0;
}

static bool parse_call(Parser *parser, Fact *fact) {
    Set *subtracted = ARENA_NEW(parser->maker.arena, Set, 1);
    fact->details = (Slice){(const char *)subtracted, sizeof *subtracted};
    parser->token += 2;
    bool minus = parser_accept(parser, "-");
    do {
        const Token *name = parser->token;
        fact->guard = (Guard){0}; // the subjects may be in different alternatives
        if (!parse_subject(parser, fact) || !parser_require_repeats(parser, name, fact)) {
            return false;
        }
        const Variable *added = parser_subject(parser, fact, fact->subject_count - 1);
        if (added->kind != VARIABLE_NUMBER || added->decimals) {
            return parser_fail(parser, name, "use whole numbers of up to 64 bits",
                               "`prefix_sum` cannot add up `%s`", name->text);
        }
        *subtracted |= minus ? SET_OF(added->expr->variable) : 0;
        minus = parser_accept(parser, "-");
    } while (minus || parser_accept(parser, "+"));
    return parser_expect(parser, ")", usage);
}

static const BoundedCall call = {"prefix_sum", usage, starts_call, .parse = parse_call};

// The subjects added up with their signs: in one row or, with `whole`, in a group.
static const Expr *signed_sum(Parser *parser, const Fact *fact, bool whole) {
    Maker maker = parser->maker;
    const Expr *sum = NULL;
    for (size_t i = 0; i < fact->subject_count; i++) {
        const Variable *variable = parser_subject(parser, fact, i);
        int around = maker.grammar->scopes[variable->scope].parent;
        const Expr *part =
            whole ? expr_gathered(maker, EXPR_SUM, variable->expr, around) : variable->expr;
        bool minus = sign_of(fact, fact->subjects[i]) < 0;
        sum = !sum && !minus ? part
                             : expr_binary(maker, minus ? EXPR_SUBTRACT : EXPR_ADD,
                                           sum ? sum : expr_number(maker, 0), part);
    }
    return sum;
}

// The same bound for the total, but 0 where there are no rows.
static const Expr *total_bound(Parser *parser, const Fact *fact, const Expr *bound, bool is_least) {
    Maker maker = parser->maker;
    if (bound->kind == EXPR_NUMBER && (is_least ? bound->value <= 0 : bound->value >= 0)) {
        return bound;
    }
    const Expr *rows = maker.grammar->scopes[parser_subject(parser, fact, 0)->scope].count;
    return expr_binary(maker, EXPR_MULTIPLY, bound,
                       expr_binary(maker, EXPR_LESSER, rows, expr_number(maker, 1)));
}

// The total is within the bounds too. A term is the first sum, or the difference of two.
static void imply_bounds(Parser *parser, const Fact *fact) {
    Maker maker = parser->maker;
    const Expr *zero = expr_number(maker, 0);
    const Expr *total = signed_sum(parser, fact, true);
    bool guarded = false;
    for (size_t i = 0; i < fact->subject_count; i++) {
        guarded |= parser_subject(parser, fact, i)->guard.branches != 0;
    }
    if (fact->left) {
        parser_imply(parser, total_bound(parser, fact, fact->left, true), LESS_OR_EQUAL, total);
    }
    if (fact->right) {
        parser_imply(parser, total, LESS_OR_EQUAL, total_bound(parser, fact, fact->right, false));
    }
    if (!fact->left || !fact->right) {
        return;
    }
    const Expr *least = expr_binary(maker, EXPR_SUBTRACT, fact->left,
                                    expr_binary(maker, EXPR_GREATER, fact->right, zero));
    const Expr *most = expr_binary(maker, EXPR_SUBTRACT, fact->right,
                                   expr_binary(maker, EXPR_LESSER, fact->left, zero));
    if (!guarded || fact->subject_count == 1) {
        parser_imply(parser, least, LESS_OR_EQUAL, signed_sum(parser, fact, false));
        parser_imply(parser, signed_sum(parser, fact, false), LESS_OR_EQUAL, most);
    }
}

static bool parse(Parser *parser) {
    Fact fact = {.kind = &kind};
    if (!parse_bounded(parser, &call, &fact)) {
        return false;
    }
    parser_add(parser, fact);
    imply_bounds(parser, &fact);
    return true;
}

static size_t recognise(const Parser *parser) {
    return recognise_bounded(parser, &call);
}

static const char *const keywords[] = {"prefix_sum", NULL};

const FactSyntax prefix_sum_syntax = {.keywords = keywords, .recognise = recognise, .parse = parse};
