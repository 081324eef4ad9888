// `sorted(a)`, `increasing(a)`, `nonincreasing(a)` and `decreasing(a)`; also `a[i-1] < a[i]`.
#include "grammar/parse/parse_subjects.h"
#include "grammar/validate/explain.h"

static bool is_in_order(const Column *column, const Fact *fact, size_t earlier, size_t later) {
    int order = fact->direction == DESCENDING ? column_compare(column, later, earlier)
                                              : column_compare(column, earlier, later);
    return order < 0 || (order == 0 && !fact->no_repeats);
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    const Column *column = &cursor->input->columns[fact->subjects[0]];
    for (size_t index = 0; index < input_group_count(cursor->input, fact->scope); index++) {
        Group rows = cursor_enter(cursor, fact->scope, index);
        size_t previous = SIZE_MAX;
        for (size_t pass = rows.start; pass < rows.end; pass++) {
            cursor->pass[fact->scope] = pass;
            if (!cursor_passes(cursor, fact->guard)) {
                continue;
            }
            if (previous != SIZE_MAX && !is_in_order(column, fact, previous, pass)) {
                return violation_at(violation, pass, "is out of order");
            }
            previous = pass;
        }
    }
    return true;
}

// The solver and the builders go by the promises `direction` and `no_repeats`.
static const FactKind kind = FACT_KIND("order", check, explain_subjects, );

static bool parse(Parser *parser) {
    const Token *name = parser->token;
    parser->token += 2;
    bool descending = token_is(name, "decreasing") || token_is(name, "nonincreasing");
    Fact fact = {.kind = &kind,
                 .direction = descending ? DESCENDING : ASCENDING,
                 .no_repeats = token_is(name, "increasing") || token_is(name, "decreasing")};
    if (!parse_subject(parser, &fact) || !parser_require_repeats(parser, name + 2, &fact)) {
        return false;
    }
    parser_add(parser, fact);
    return parse_closing(parser);
}

// Whether `earlier` is the element before the variable `later`.
static bool precedes(const Grammar *grammar, const Expr *earlier, const Expr *later) {
    Wide offset = 0;
    return earlier->kind == EXPR_ELEMENT && later->kind == EXPR_VARIABLE &&
           earlier->variable == later->variable && !set_has(grammar->strings, later->variable) &&
           !later->guard.branches && position_offset(earlier->left, &offset) && offset == -1;
}

static bool adopt(Parser *parser, const Fact *comparison, bool independent) {
    (void)independent;
    const Grammar *grammar = parser->maker.grammar;
    bool ascending = precedes(grammar, comparison->left, comparison->right);
    bool descending = precedes(grammar, comparison->right, comparison->left);
    if (!relation_is_less(comparison->relation) || (!ascending && !descending)) {
        return false;
    }
    parser_add(parser, (Fact){.kind = &kind,
                              .subjects = &comparison->left->variable,
                              .subject_count = 1,
                              .direction = descending ? DESCENDING : ASCENDING,
                              .no_repeats = comparison->relation == LESS});
    return true;
}

static const char *const keywords[] = {"sorted", "increasing", "nonincreasing", "decreasing", NULL};

const FactSyntax order_syntax = {.keywords = keywords, .parse = parse, .adopt = adopt};
