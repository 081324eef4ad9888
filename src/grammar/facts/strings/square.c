// One square of a grid: `g[1][1] = "."`, `g[h][w] != "#"`, `g[r][c] in ".S"`. An index that is just
// `i` stands for every row or column. A square outside the grid says nothing.
#include "grammar/facts/strings/shared.h"
#include "grammar/generate/text_draft.h"

// The fact's details. Its `left` is the row and its `right` the column, or null for all of them.
typedef struct {
    Letters letters;
    int site; // the scope in each pass of which the indices name a square
} Square;

static const Square *square_of(const Fact *fact) {
    return (const Square *)(const void *)fact->details.data;
}

// Of `count` things numbered from `first`, those that an index names.
static Group named(Cursor *cursor, const Expr *index, Wide first, size_t count) {
    if (!index) {
        return (Group){0, count};
    }
    cursor->undefined = false;
    Wide at = cursor_evaluate(cursor, index) - first;
    return at >= 0 && at < (Wide)count && !cursor->undefined ? (Group){(size_t)at, (size_t)at + 1}
                                                             : (Group){0};
}

// The passes that are the named rows of the grid at the cursor.
static Group named_rows(Cursor *cursor, const Fact *fact) {
    const Grammar *grammar = cursor->input->grammar;
    int scope = grammar->variables[fact->subjects[0]].scope;
    Group rows = input_group(cursor->input, scope, cursor->pass[grammar->scopes[scope].parent]);
    Group some = named(cursor, fact->left, grammar->scopes[scope].first, rows.end - rows.start);
    return (Group){rows.start + some.start, rows.start + some.end};
}

static bool squares_fit(Cursor *cursor, const Fact *fact, Violation *violation) {
    Group rows = named_rows(cursor, fact);
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        Slice text = column_text(&cursor->input->columns[fact->subjects[0]], pass);
        Group columns = named(cursor, fact->right, 1, text.size);
        for (size_t at = columns.start; at < columns.end; at++) {
            if (!square_of(fact)->letters.has[(uint8_t)text.data[at]]) {
                violation->letter = at;
                return violation_at(violation, pass, NULL);
            }
        }
    }
    return true;
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    int site = square_of(fact)->site;
    violation->in_string = true;
    violation->scope = cursor->input->grammar->variables[fact->subjects[0]].scope;
    for (size_t pass = 0; pass < cursor->input->extents[site].passes; pass++) {
        cursor_seek(cursor, site, pass);
        if (cursor_passes(cursor, fact->guard) && !squares_fit(cursor, fact, violation)) {
            return false;
        }
    }
    return true;
}

static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    const Grammar *grammar = cursor->input->grammar;
    int grid = violation->fact->subjects[0];
    const Scope *scope = &grammar->scopes[violation->scope];
    Group rows = input_group(cursor->input, violation->scope, cursor->pass[scope->parent]);
    buffer_format(out, "`%s[%lld][%zu]` is ", grammar->variables[grid].name,
                  (long long)(violation->pass - rows.start) + scope->first, violation->letter + 1);
    explain_character(out, cursor->input->columns[grid].texts[violation->pass][violation->letter]);
}

static Set variables_of(const Expr *index) {
    return index ? index->variables : 0;
}

// If the indices are known by now, the squares are made to fit them.
static void plant(TextDraft *draft, const Fact *fact) {
    Generator *generator = draft->generator;
    Cursor *cursor = &generator->cursor;
    const Square *square = square_of(fact);
    int holder =
        generator->grammar->scopes[generator->grammar->variables[fact->subjects[0]].scope].parent;
    if ((variables_of(fact->left) | variables_of(fact->right)) & ~generator->solver.known ||
        !set_has(generator->opened, square->site)) {
        return;
    }
    Group sites = input_passes_within(generator->input, square->site, holder, cursor->pass[holder]);
    for (size_t site = sites.start; site < sites.end; site++) {
        cursor_seek(cursor, square->site, site);
        Group rows = cursor_passes(cursor, fact->guard) ? named_rows(cursor, fact) : (Group){0};
        for (size_t pass = rows.start; pass < rows.end; pass++) {
            Group columns = named(cursor, fact->right, 1, (size_t)draft->column->values[pass]);
            for (size_t column = columns.start; column < columns.end; column++) {
                size_t at = draft_offset(draft, pass, column);
                if (!square->letters.has[(uint8_t)draft->text[at]]) {
                    char letter = draft_pick(draft, &square->letters);
                    draft->text[at] = letter ? letter : draft->text[at];
                }
                draft->locked[at] = true;
            }
        }
    }
}

// Indices that are drawn after the grid are made to fit it: a row must have a square that fits, and
// then the column must name one.
typedef struct {
    const Fact *fact;
    bool has_column;
    Cursor cursor;
} Filter;

static void *start(Arena *arena, const Input *input, const Fact *fact, Set filling, Set known) {
    int scope = input->grammar->variables[set_first(filling)].scope;
    bool has_column = !(variables_of(fact->right) & ~(filling | known));
    if (!set_has(known, fact->subjects[0]) || variables_of(fact->left) & ~(filling | known) ||
        scope != square_of(fact)->site) {
        return NULL;
    }
    Filter *filter = ARENA_NEW(arena, Filter, 1);
    filter->fact = fact;
    filter->has_column = has_column;
    cursor_start(&filter->cursor, input);
    return filter;
}

static bool allows(void *state, const Cursor *at) {
    Filter *filter = state;
    const Fact *fact = filter->fact;
    Cursor *cursor = &filter->cursor;
    cursor_seek(cursor, square_of(fact)->site, at->pass[square_of(fact)->site]);
    if (!cursor_passes(cursor, fact->guard)) {
        return true;
    }
    if (filter->has_column) {
        return squares_fit(cursor, fact, &(Violation){0});
    }
    Group rows = named_rows(cursor, fact);
    Slice text = rows.start < rows.end
                     ? column_text(&cursor->input->columns[fact->subjects[0]], rows.start)
                     : slice_of("");
    for (size_t i = 0; i < text.size; i++) {
        if (square_of(fact)->letters.has[(uint8_t)text.data[i]]) {
            return true;
        }
    }
    return text.size == 0;
}

static const PlantOps planting = {plant, PLANT_SQUARES};
static const RowFilterOps filter_ops = {start, allows};

static const FactKind kind =
    FACT_KIND("square", check, explain, .planting = &planting, .filter = &filter_ops);

static const char remedy[] = "write it like g[1][1] = \".\"";

// Takes `[index]`, and moves `site` inwards to where the index has one value.
static bool parse_square_index(Parser *parser, const Variable *grid, int *site,
                               const Expr **index) {
    const Grammar *grammar = parser->maker.grammar;
    const Token *start = ++parser->token;
    if (token_is(start, "i") && token_is(start + 1, "]")) {
        parser->token += 2;
        return true;
    }
    *index = parse_expr(parser);
    *index = *index ? bind_expr(parser, start, *index, NONE) : NULL;
    if (!*index) {
        return false;
    }
    int deeper = scope_deeper(grammar, *site, (*index)->scope);
    if ((*index)->decimals || set_has((*index)->variables, grid->expr->variable) ||
        !scope_encloses(grammar, *site, deeper) ||
        !scope_encloses(grammar, (*index)->scope, deeper)) {
        return parser_fail(parser, start, remedy, "this is not a row or a column of `%s`",
                           grid->name);
    }
    *site = deeper;
    return parser_expect(parser, "]", remedy);
}

static bool parse(Parser *parser) {
    const Variable *grid = parse_grid(parser, remedy);
    if (!grid) {
        return false;
    }
    Square *square = ARENA_NEW(parser->maker.arena, Square, 1);
    square->site = parser->maker.grammar->scopes[grid->scope].parent;
    Fact fact = {.kind = &kind,
                 .subjects = &grid->expr->variable,
                 .subject_count = 1,
                 .details = {(const char *)square, sizeof *square},
                 .scope = grid->scope};
    const Letters *letters = parse_square_index(parser, grid, &square->site, &fact.left) &&
                                     parse_square_index(parser, grid, &square->site, &fact.right)
                                 ? parse_letter_test(parser, remedy)
                                 : NULL;
    if (!letters) {
        return false;
    }
    square->letters = *letters;
    fact.constrains =
        (variables_of(fact.left) | variables_of(fact.right)) & ~parser->maker.grammar->strings;
    parser_add(parser, fact);
    return true;
}

static size_t recognise(const Parser *parser) {
    if (!parser_at_string(parser, parser->token) || !token_is(parser->token + 1, "[")) {
        return 0;
    }
    const Token *second = token_after_index(parser->token + 1);
    return token_is(second, "[") ? (size_t)(second - parser->token) + 1 : 0;
}

const FactSyntax square_syntax = {.recognise = recognise, .parse = parse};
