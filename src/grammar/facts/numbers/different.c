// `different(a) <= 2`, `different(x) = k`: how many different values a variable has in a group.
#include "grammar/generate/generator.h"
#include "grammar/model/row_set.h"
#include "grammar/parse/parse_bounded.h"
#include "grammar/parse/parse_subjects.h"
#include "grammar/shrink/shrinker.h"
#include "grammar/validate/explain.h"

#include <string.h>

// Counts the different values in the rows. `excess`, if not null, gets the row at which they become
// more than `most`, and is left alone if they never do.
static Wide count_different(Arena *arena, Cursor *cursor, const Fact *fact, Group rows, Wide most,
                            size_t *excess) {
    RowSet seen = {.input = cursor->input, .fact = fact};
    row_set_clear(arena, &seen, rows.end - rows.start);
    Wide count = 0;
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        cursor->pass[fact->scope] = pass;
        if (cursor_passes(cursor, fact->guard) && row_set_first(&seen, pass) == pass &&
            count++ == most && excess) {
            *excess = pass;
        }
    }
    return count;
}

static bool check_group(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    Range allowed = bounded_range(cursor, fact);
    size_t blamed = rows.end - 1;
    if (range_has(allowed, count_different(scratch, cursor, fact, rows, allowed.high, &blamed))) {
        return true;
    }
    if (rows.start == rows.end) {
        violation->scope = cursor->input->grammar->scopes[fact->scope].parent;
        blamed = cursor->pass[violation->scope];
    }
    return violation_at(violation, blamed, NULL);
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    SCOPED_ARENA Arena scratch = {0};
    const Fact *fact = violation->fact;
    const Grammar *grammar = cursor->input->grammar;
    Cursor own = *cursor;
    Group rows = cursor_enter(&own, fact->scope, own.pass[grammar->scopes[fact->scope].parent]);
    buffer_format(out, "`different(%s)` is ", grammar->variables[fact->subjects[0]].name);
    explain_number(out, count_different(&scratch, &own, fact, rows, 0, NULL), 0);
}

// The variable's range must hold the least number of values.
static bool narrow(Solver *solver, const Fact *fact) {
    if (!fact->left || set_has(solver->fixed, fact->scope)) {
        return true;
    }
    Wide enough = solver_range(solver, solver_scope(solver, fact->scope)->count).high;
    Wide values = solver_value_count(solver, fact->subjects[0], enough);
    return solver_narrow(solver, fact->left, range_up_to(MAX(values, 0)));
}

// The different ones of some values, ascending.
static Numbers kinds_of(Arena *arena, Numbers drawn) {
    Numbers kinds = {.values = arena_alloc_raw(arena, drawn.count, sizeof(int64_t))};
    memcpy(kinds.values, drawn.values, drawn.count * sizeof(int64_t));
    numbers_sort(kinds.values, drawn.count);
    for (size_t i = 0; i < drawn.count; i++) {
        if (i == 0 || kinds.values[i] != kinds.values[kinds.count - 1]) {
            kinds.values[kinds.count++] = kinds.values[i];
        }
    }
    return kinds;
}

// Makes values of neighbouring ranks equal. The order stays, and so do both extremes if they can.
static void merge_kinds(Numbers drawn, Numbers kinds, size_t wanted) {
    for (size_t i = 0; i < drawn.count; i++) {
        size_t block = numbers_rank(kinds.values, kinds.count, drawn.values[i]) * wanted;
        block /= kinds.count;
        drawn.values[i] = kinds.values[block * (kinds.count - 1) / MAX(wanted - 1, 1)];
    }
}

// Gives new values from the palette, which has `wanted` of them, to rows that repeat another.
static void add_kinds(Arena *arena, Random *random, Numbers drawn, Numbers kinds,
                      const int64_t *palette, size_t wanted) {
    bool *seen = ARENA_NEW(arena, bool, kinds.count);
    size_t repeats = drawn.count - kinds.count;
    size_t missing = wanted - kinds.count;
    for (size_t i = 0, next = 0; missing && i < drawn.count; i++) {
        size_t rank = numbers_rank(kinds.values, kinds.count, drawn.values[i]);
        bool changes = seen[rank] && random_below(random, repeats--) < missing;
        seen[rank] = true;
        missing -= changes;
        for (; changes && next < wanted; next++) {
            rank = numbers_rank(kinds.values, kinds.count, palette[next]);
            changes = rank < kinds.count && kinds.values[rank] == palette[next];
            drawn.values[i] = palette[next];
        }
    }
}

// Draws the values in their shape, and then changes as few as gives an allowed number of them.
static void propose_values(Generator *generator, Random *random, const Fact *fact, Numbers drawn) {
    SCOPED_ARENA Arena scratch = {0};
    int variable = fact->subjects[0];
    const Constraints *constraints = &generator->rules->constraints[variable];
    fill_proposals(generator, random, variable, generator->design->styles[variable].number,
                   drawn.values, drawn.count);
    // Under a fact such as prime(a), values would otherwise move, and merge, after this.
    Range whole = generator->solver.ranges[variable];
    for (size_t i = 0; constraints_skip_values(constraints) && i < drawn.count; i++) {
        Wide value = drawn.values[i];
        if (constraints_first_value(constraints, (Range){value, whole.high}, ASCENDING, &value) ||
            constraints_first_value(constraints, whole, DESCENDING, &value)) {
            drawn.values[i] = (int64_t)value;
        }
    }
    Numbers kinds = kinds_of(&scratch, drawn);
    Range allowed = bounded_range_among(&generator->cursor, fact, constraints->facts);
    size_t wanted = (size_t)range_nearest((Range){1, (Wide)drawn.count},
                                          range_nearest(allowed, (Wide)kinds.count));
    if (wanted < kinds.count) {
        merge_kinds(drawn, kinds, wanted);
    } else if (wanted > kinds.count) {
        int64_t *palette = ARENA_NEW(&scratch, int64_t, wanted);
        fill_different(generator, random, variable, whole, palette, wanted);
        add_kinds(&scratch, random, drawn, kinds, palette, wanted);
        fill_sort(constraints_order(constraints), drawn.values, drawn.count);
    }
}

static bool propose(Generator *generator, const Fact *fact) {
    Cursor *cursor = &generator->cursor;
    size_t passes = generator->input->extents[fact->scope].passes;
    Random random = generator_stream(generator->design->seed, STREAM_CONTENT + fact->subjects[0]);
    int64_t *proposals = ARENA_NEW(generator->scratch, int64_t, passes);
    int64_t *pool = arena_alloc_raw(generator->scratch, passes, sizeof *pool);
    generator_focus(generator, fact->constrains, fact->scope);
    for (size_t index = 0; index < input_group_count(generator->input, fact->scope); index++) {
        Group rows;
        if (!generator_enter(generator, fact->scope, index, &rows)) {
            return false;
        }
        Numbers drawn = {.values = pool};
        for (size_t pass = rows.start; pass < rows.end; pass++) {
            cursor->pass[fact->scope] = pass;
            drawn.count += cursor_passes(cursor, fact->guard);
        }
        if (drawn.count) {
            propose_values(generator, &random, fact, drawn);
        }
        for (size_t pass = rows.start, next = 0; pass < rows.end; pass++) {
            cursor->pass[fact->scope] = pass;
            proposals[pass] = cursor_passes(cursor, fact->guard) ? pool[next++] : 0;
        }
    }
    generator->proposals[fact->subjects[0]] = proposals;
    return true;
}

// Keeps only some rows of a group, and sets the variable that states their number of values.
static bool try_keeping(Shrinker *shrinker, const Fact *fact, size_t index, Group kept) {
    InputEdit edit = shrink_new_edit(shrinker);
    const Expr *count = shrinker->rules->grammar->scopes[fact->scope].count;
    Cursor cursor;
    cursor_start(&cursor, shrinker->best);
    Group rows = cursor_enter(&cursor, fact->scope, index);
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        if (pass < kept.start || pass >= kept.end) {
            edit_mark(&edit, fact->scope, pass);
        }
    }
    edit_column(&edit, count->variable)->values[index] = (int64_t)(kept.end - kept.start);
    edit_column(&edit, fact->left->variable)->values[cursor.pass[fact->left->scope]] =
        (int64_t)count_different(edit.arena, &cursor, fact, kept, 0, NULL);
    return shrink_offer(shrinker, &edit);
}

// Under `different(a) = k`, the last row with some value can only go if k falls too.
static void shrink(Shrinker *shrinker, const Fact *fact) {
    const Scope *scope = &shrinker->rules->grammar->scopes[fact->scope];
    if (!fact->left || fact->left->kind != EXPR_VARIABLE || scope->count->kind != EXPR_VARIABLE ||
        scope->count->scope != scope->parent) {
        return;
    }
    for (size_t index = 0; index < input_group_count(shrinker->best, fact->scope); index++) {
        Group rows = input_group(shrinker->best, fact->scope, index);
        for (size_t cut = (rows.end - rows.start) / 2; cut && shrink_goes_on(shrinker); cut /= 2) {
            if (try_keeping(shrinker, fact, index, (Group){rows.start, rows.end - cut}) ||
                try_keeping(shrinker, fact, index, (Group){rows.start + cut, rows.end})) {
                break;
            }
        }
    }
}

static const FactKind kind =
    FACT_KIND("different", check, explain, .narrow = narrow, .propose = propose, .shrink = shrink);

static const char usage[] = "write it like different(a) <= 2, or different(a) = k";

static size_t starts_call(const Token *token) {
    return token_is(token, "different") && token_is(token + 1, "(") ? 2 : 0;
}

static bool parse_call(Parser *parser, Fact *fact) {
    parser->token += 2;
    const Token *name = parser->token;
    if (!parse_subject(parser, fact) || !parser_require_repeats(parser, name, fact)) {
        return false;
    }
    if (parser_subject(parser, fact, 0)->kind == VARIABLE_STRING) {
        return parser_fail(parser, name, "use it on a number of up to 64 bits, or on a tag",
                           "`different` cannot count the values of `%s`", name->text);
    }
    return parser_expect(parser, ")", usage);
}

static const BoundedCall call = {"different", usage, starts_call, .parse = parse_call};

static bool parse(Parser *parser) {
    Fact fact = {.kind = &kind};
    if (!parse_bounded(parser, &call, &fact)) {
        return false;
    }
    parser_add(parser, fact);
    Maker maker = parser->maker;
    const Expr *rows = maker.grammar->scopes[parser_subject(parser, &fact, 0)->scope].count;
    if (fact.left) {
        parser_imply(parser, fact.left, LESS_OR_EQUAL, rows);
    }
    if (fact.right) {
        const Expr *fewest = expr_number(maker, fact.guard.branches ? 0 : 1);
        parser_imply(parser, expr_binary(maker, EXPR_LESSER, rows, fewest), LESS_OR_EQUAL,
                     fact.right);
    }
    return true;
}

static size_t recognise(const Parser *parser) {
    return recognise_bounded(parser, &call);
}

static const char *const keywords[] = {"different", NULL};

const FactSyntax different_syntax = {.keywords = keywords, .recognise = recognise, .parse = parse};
