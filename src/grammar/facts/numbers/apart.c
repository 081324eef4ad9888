// `a != b` for two variables that repeat apart from each other: no value is in both.
#include "generators/numbers.h"
#include "grammar/parse/parser.h"
#include "grammar/validate/explain.h"

// The fact's details. Its subject is the later of the two variables.
typedef struct {
    int earlier;
    int holder; // the innermost scope around both; the fact holds within each of its passes
} Apart;

// Holds the values of one variable against those of the other, whose column is complete.
typedef struct {
    int variable;
    int other;
    int holder;
    size_t pass;    // of the holder, for which `taken` was collected
    int64_t *taken; // the other's values, ascending
    size_t count;
} Filter;

static void *start(Arena *arena, const Input *input, const Fact *fact, Set filling, Set known) {
    int variable = set_first(fact->constrains & filling);
    int other = set_first(fact->constrains & known);
    if (other == NONE) {
        return NULL;
    }
    const Apart *apart = (const Apart *)(const void *)fact->details.data;
    size_t passes = input->extents[input->grammar->variables[other].scope].passes;
    Filter *filter = ARENA_NEW(arena, Filter, 1);
    *filter = (Filter){variable, other, apart->holder, SIZE_MAX,
                       .taken = arena_alloc_raw(arena, passes, sizeof(int64_t))};
    return filter;
}

static void collect_taken(Filter *filter, const Input *input, size_t holder_pass) {
    const Variable *other = &input->grammar->variables[filter->other];
    Group group = input_passes_within(input, other->scope, filter->holder, holder_pass);
    Cursor cursor;
    cursor_start(&cursor, input);
    filter->pass = holder_pass;
    filter->count = 0;
    for (size_t pass = group.start; pass < group.end; pass++) {
        cursor_seek(&cursor, other->scope, pass);
        if (cursor_passes(&cursor, other->guard)) {
            filter->taken[filter->count++] = cursor_value(&cursor, filter->other);
        }
    }
    numbers_sort(filter->taken, filter->count);
}

static bool allows(void *state, const Cursor *cursor) {
    Filter *filter = state;
    if (filter->pass != cursor->pass[filter->holder]) {
        collect_taken(filter, cursor->input, cursor->pass[filter->holder]);
    }
    int64_t value = cursor_value(cursor, filter->variable);
    size_t rank = numbers_rank(filter->taken, filter->count, value);
    return rank == filter->count || filter->taken[rank] != value;
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    SCOPED_ARENA Arena scratch = {0};
    Set later = SET_OF(fact->subjects[0]);
    void *filter = start(&scratch, cursor->input, fact, later, ~later);
    for (size_t index = 0; filter && index < input_group_count(cursor->input, fact->scope);
         index++) {
        Group rows = cursor_enter(cursor, fact->scope, index);
        for (size_t pass = rows.start; pass < rows.end; pass++) {
            cursor->pass[fact->scope] = pass;
            if (cursor_passes(cursor, fact->guard) && !allows(filter, cursor)) {
                return violation_at(violation, pass, "came before");
            }
        }
    }
    return true;
}

static const RowFilterOps filter_ops = {start, allows};

static const FactKind kind = FACT_KIND("apart", check, explain_subjects, .filter = &filter_ops);

static bool adopt(Parser *parser, const Fact *comparison, bool independent) {
    const Grammar *grammar = parser->maker.grammar;
    const Expr *left = comparison->left;
    const Expr *right = comparison->right;
    if (!independent || comparison->relation != UNEQUAL || left->kind != EXPR_VARIABLE ||
        right->kind != EXPR_VARIABLE || left->decimals != right->decimals ||
        (left->direct | right->direct) & grammar->strings) {
        return false;
    }
    Apart *apart = ARENA_NEW(parser->maker.arena, Apart, 1);
    apart->earlier = MIN(left->variable, right->variable);
    if (left->scope == right->scope) {
        apart->holder = grammar->scopes[left->scope].parent;
    } else {
        apart->holder =
            set_last(grammar->scopes[left->scope].chain & grammar->scopes[right->scope].chain);
    }
    const Expr *later = left->variable > right->variable ? left : right;
    parser_add(parser, (Fact){.kind = &kind,
                              .subjects = &later->variable,
                              .subject_count = 1,
                              .details = {(const char *)apart, sizeof *apart},
                              .constrains = SET_OF(apart->earlier)});
    return true;
}

const FactSyntax apart_syntax = {.adopt = adopt};
