// `count(row(g), "#") <= 2`, `count(column(g), "#") = 1`: how many squares of each row, or of each
// column, of a grid have these characters.
#include "grammar/facts/strings/grid_lines.h"

#include "grammar/facts/strings/shared.h"
#include "grammar/parse/parse_bounded.h"
#include "grammar/shrink/shrinker.h"
#include "grammar/validate/explain.h"

#include <string.h>

// Points at the start of a faulty row, or at the top of a faulty column.
static bool check_grid(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                       Violation *violation) {
    const Column *column = &cursor->input->columns[fact->subjects[0]];
    bool of_columns = counted_by(fact)->of_columns;
    violation->in_string = true;
    for (size_t pass = rows.start; of_columns && pass < rows.end; pass++) {
        if (column->values[pass] != column->values[rows.start]) {
            return violation_at(violation, pass, "differs from the first row's");
        }
    }
    LineCounts tally = line_counts_new(scratch, column, rows, &counted_by(fact)->letters);
    Range allowed = bounded_range(cursor, fact);
    size_t lines = of_columns ? grid_width(column, rows) : rows.end - rows.start;
    for (size_t line = 0; line < lines; line++) {
        if (!range_has(allowed, tally.counts[of_columns][line])) {
            violation->letter = of_columns ? line : 0;
            return violation_at(violation, rows.start + (of_columns ? 0 : line), NULL);
        }
    }
    return true;
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_grid);
}

static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    const Fact *fact = violation->fact;
    if (violation->reason) {
        explain_variable(out, cursor, fact->subjects[0]);
        return;
    }
    SCOPED_ARENA Arena scratch = {0};
    const Input *input = cursor->input;
    bool of_columns = counted_by(fact)->of_columns;
    Group rows =
        input_group(input, fact->scope, cursor->pass[input->grammar->scopes[fact->scope].parent]);
    LineCounts tally = line_counts_new(&scratch, &input->columns[fact->subjects[0]], rows,
                                       &counted_by(fact)->letters);
    size_t line = of_columns ? violation->letter : violation->pass - rows.start;
    buffer_format(out, "the count in %s %zu of `%s` is ", of_columns ? "column" : "row", line + 1,
                  input->grammar->variables[fact->subjects[0]].name);
    explain_number(out, tally.counts[of_columns][line], 0);
}

// The first fact of this kind that a grid breaks mends it for them all.
static void plant(TextDraft *draft, const Fact *fact) {
    SCOPED_ARENA Arena scratch = {0};
    Violation unused;
    if (!check_grid(&scratch, &draft->generator->cursor, fact, draft->rows, &unused)) {
        grid_lines_mend(draft, fact);
    }
}

// Drops some rows of a grid, and the columns that then have too few.
static void try_dropping(Shrinker *shrinker, const Fact *fact, size_t index, Group gone) {
    InputEdit edit = shrink_new_edit(shrinker);
    int variable = fact->subjects[0];
    const Column *old = &shrinker->best->columns[variable];
    Cursor cursor;
    cursor_start(&cursor, shrinker->best);
    Group rows = cursor_enter(&cursor, fact->scope, index);
    Wide least = bounded_range(&cursor, fact).low;
    const Letters *letters = &counted_by(fact)->letters;
    const int64_t *had = line_counts_new(edit.arena, old, rows, letters).counts[COLUMNS];
    const int64_t *lost = line_counts_new(edit.arena, old, gone, letters).counts[COLUMNS];
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        char *text = edit_text(&edit, variable, pass);
        int64_t length = 0;
        for (int64_t at = 0; at < old->values[pass]; at++) {
            text[length] = text[at];
            length += had[at] - lost[at] >= least;
        }
        edit_column(&edit, variable)->values[pass] = length;
        if (pass >= gone.start && pass < gone.end) {
            edit_mark(&edit, fact->scope, pass);
        }
    }
    edit_column(&edit, edit.rules->grammar->scopes[fact->scope].count->variable)->values[index] -=
        (int64_t)(gone.end - gone.start);
    shrink_offer(shrinker, &edit);
}

// Under a least count in each column, a row can often go only together with some columns.
static void shrink(Shrinker *shrinker, const Fact *fact) {
    const Scope *scope = &shrinker->rules->grammar->scopes[fact->scope];
    bool applies = counted_by(fact)->of_columns && fact->left &&
                   scope->count->kind == EXPR_VARIABLE && scope->count->scope == scope->parent;
    for (size_t index = 0; applies && index < input_group_count(shrinker->best, fact->scope);
         index++) {
        Group rows = input_group(shrinker->best, fact->scope, index);
        for (size_t size = (rows.end - rows.start) / 2;
             size && shrink_allows(shrinker, rows.end - rows.start, size); size /= 2) {
            for (size_t at = rows.start; at + size <= rows.end && shrink_goes_on(shrinker);
                 at += size) {
                try_dropping(shrinker, fact, index, (Group){at, at + size});
                rows = input_group(shrinker->best, fact->scope, index);
            }
        }
    }
}

static const PlantOps planting = {plant, PLANT_LINES};

static const FactKind kind =
    FACT_KIND("grid lines", check, explain, .planting = &planting, .shrink = shrink);

static const char usage[] =
    "write it like count(row(g), \"#\") <= 2, or count(column(g), \"#\") = 1";

static size_t starts_call(const Token *token) {
    bool starts = token_is(token, "count") && token_is(token + 1, "(") &&
                  (token_is(token + 2, "row") || token_is(token + 2, "column")) &&
                  token_is(token + 3, "(");
    return starts ? 4 : 0;
}

static bool parse_call(Parser *parser, Fact *fact) {
    Counted *counted = ARENA_NEW(parser->maker.arena, Counted, 1);
    counted->of_columns = token_is(parser->token + 2, "column");
    fact->details = (Slice){(const char *)counted, sizeof *counted};
    parser->token += 4;
    return parse_grid_count(parser, usage, fact, &counted->letters);
}

static const BoundedCall call = {"count", usage, starts_call, .parse = parse_call};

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

// Adds that `left <= right` in each grid that has a row, as following from the fact.
static void imply_with_rows(Parser *parser, const Fact *fact, const Expr *left, const Expr *right) {
    Fact fields = fact_comparison(parser->maker.grammar, left, LESS_OR_EQUAL, right);
    fields.implied = true;
    fields.scope = fact->scope;
    parser->origin = *fact;
    parser_add(parser, fields);
}

// How many of the fact's lines a grid has, and how long each is.
static const Expr *extent_of(const Grammar *grammar, const Fact *fact, bool across) {
    return counted_by(fact)->of_columns != across ? grammar->variables[fact->subjects[0]].expr
                                                  : grammar->scopes[fact->scope].count;
}

// What all the fact's lines have together, if each has `bound`.
static const Expr *total_of(Maker maker, const Fact *fact, const Expr *bound) {
    return expr_binary(maker, EXPR_MULTIPLY, bound, extent_of(maker.grammar, fact, false));
}

// What follows for the sizes from two facts: the totals by rows and by columns are the same, and
// are what `count` gives for the whole grid.
static void imply_from_pair(Parser *parser, const Fact *fact, const Fact *other) {
    Maker maker = parser->maker;
    const Counted *counted = counted_by(fact);
    const Expr *whole = expr_new(
        maker, (Expr){EXPR_COUNT, fact->subjects[0], fact->scope, .letters = &counted->letters});
    if (other->relation != NO_RELATION &&
        (expr_contains(other->left, whole) || expr_contains(other->right, whole))) {
        if (fact->left) {
            imply_with_rows(parser, fact, total_of(maker, fact, fact->left), whole);
        }
        if (fact->right) {
            imply_with_rows(parser, fact, whole, total_of(maker, fact, fact->right));
        }
    } else if (other->kind == &kind && other->constrains == fact->constrains && fact->left &&
               other->right && counted_by(other)->of_columns != counted->of_columns &&
               memcmp(&counted_by(other)->letters, &counted->letters, sizeof(Letters)) == 0) {
        imply_with_rows(parser, fact, total_of(maker, fact, fact->left),
                        total_of(maker, other, other->right));
    }
}

// A subtask's facts are paired with each other and with the problem's.
static bool finish(Parser *parser) {
    Maker maker = parser->maker;
    const FactList lists[] = {maker.grammar->facts.list, parser->facts};
    FactList stated = {0};
    size_t first_own = 0;
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        first_own = stated.count;
        for (size_t i = 0; i < lists[list].count; i++) {
            if (!lists[list].items[i]->implied) {
                fact_list_add(maker.arena, &stated, lists[list].items[i]);
            }
        }
    }
    for (size_t i = 0; i < stated.count; i++) {
        const Fact *fact = stated.items[i];
        if (fact->kind != &kind) {
            continue;
        }
        if (i >= first_own && counted_by(fact)->of_columns) {
            imply_with_rows(parser, fact, expr_number(maker, 1),
                            extent_of(maker.grammar, fact, false));
        }
        if (i >= first_own && fact->left) {
            imply_with_rows(parser, fact, fact->left, extent_of(maker.grammar, fact, true));
        }
        for (size_t k = i >= first_own ? 0 : first_own; k < stated.count; k++) {
            imply_from_pair(parser, fact, stated.items[k]);
        }
    }
    return true;
}

const FactSyntax grid_lines_syntax = {.recognise = recognise, .parse = parse, .finish = finish};
