// `distinct(a)`, `distinct(x, y)` and `permutation(p)`: no value, or no tuple, occurs twice.
#include "grammar/model/row_set.h"
#include "grammar/parse/parse_subjects.h"
#include "grammar/validate/explain.h"

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    SCOPED_ARENA Arena scratch = {0};
    RowSet seen = {.input = cursor->input, .fact = fact};
    for (size_t index = 0; index < input_group_count(cursor->input, fact->scope); index++) {
        Group rows = cursor_enter(cursor, fact->scope, index);
        row_set_clear(&scratch, &seen, rows.end - rows.start);
        for (size_t pass = rows.start; pass < rows.end; pass++) {
            cursor->pass[fact->scope] = pass;
            if (!cursor_passes(cursor, fact->guard)) {
                continue;
            }
            if (row_set_has(&seen, pass)) {
                return violation_at(violation, pass, "came before");
            }
            row_set_add(&seen, pass);
        }
    }
    return true;
}

// The solver and the builders go by the promise `no_repeats`.
static const FactKind kind = FACT_KIND("distinct", check, explain_subjects, );

// Single numbers are distinct from each other.
static void add_unequal_pairs(Parser *parser, const Fact *fact) {
    for (size_t later = 1; later < fact->subject_count; later++) {
        for (size_t earlier = 0; earlier < later; earlier++) {
            parser_compare(parser, parser_subject(parser, fact, earlier)->expr, UNEQUAL,
                           parser_subject(parser, fact, later)->expr);
        }
    }
}

static bool parse_distinct(Parser *parser, const Token *name) {
    Fact fact = {.kind = &kind, .no_repeats = true};
    bool strings = false;
    do {
        if (!parse_subject(parser, &fact)) {
            return false;
        }
        strings |= parser_subject(parser, &fact, fact.subject_count - 1)->kind == VARIABLE_STRING;
    } while (parser_accept(parser, ","));
    if (parser_subject(parser, &fact, 0)->scope == ROOT && fact.subject_count > 1 && !strings) {
        add_unequal_pairs(parser, &fact);
        return true;
    }
    if (!parser_require_repeats(parser, name + 2, &fact)) {
        return false;
    }
    parser_add(parser, fact);
    return true;
}

static bool parse_permutation(Parser *parser) {
    Fact fact = {.kind = &kind, .no_repeats = true};
    if (!parse_index(parser, &fact)) {
        return false;
    }
    const Variable *variable = parser_subject(parser, &fact, 0);
    const Expr *count = parser->maker.grammar->scopes[variable->scope].count;
    parser_compare(parser, expr_number(parser->maker, 1), LESS_OR_EQUAL, variable->expr);
    parser_compare(parser, variable->expr, LESS_OR_EQUAL, count);
    parser_add(parser, fact);
    return true;
}

static bool parse(Parser *parser) {
    const Token *name = parser->token;
    parser->token += 2;
    bool parsed =
        token_is(name, "permutation") ? parse_permutation(parser) : parse_distinct(parser, name);
    return parsed &&
           parser_expect(parser, ")", "name only variables here, and then close the bracket");
}

static const char *const keywords[] = {"distinct", "permutation", NULL};

const FactSyntax distinct_syntax = {.keywords = keywords, .parse = parse};
