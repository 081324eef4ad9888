// `x in {1, 2, 5}`: a number or a tag is one of a list of values.
#include "generators/numbers.h"
#include "grammar/parse/parser.h"
#include "grammar/solve/solver.h"
#include "grammar/validate/explain.h"

#include <string.h>

// The fact's details are its values, ascending.
static const int64_t *all_members(const Fact *fact, size_t *count) {
    *count = fact->details.size / sizeof(int64_t);
    return (const int64_t *)(const void *)fact->details.data;
}

static const int64_t *list(const Fact *fact, Range range, size_t *count) {
    size_t total = 0;
    const int64_t *members = all_members(fact, &total);
    size_t start = numbers_rank(members, total, range.low);
    size_t end = numbers_rank(members, total, wide_add(range.high, 1));
    *count = end > start ? end - start : 0;
    return members + start;
}

static bool first(const Fact *fact, Range range, Direction direction, Wide *value) {
    size_t count = 0;
    const int64_t *members = list(fact, range, &count);
    if (count == 0) {
        return false;
    }
    *value = members[direction == DESCENDING ? count - 1 : 0];
    return true;
}

static Wide count_members(const Fact *fact, Range range, Wide enough) {
    (void)range;
    (void)enough;
    size_t count = 0;
    all_members(fact, &count);
    return (Wide)count;
}

static bool narrow(Solver *solver, const Fact *fact) {
    size_t count = 0;
    const int64_t *members = list(fact, solver_range(solver, fact->left), &count);
    return count > 0 && solver_narrow(solver, fact->left, (Range){members[0], members[count - 1]});
}

static bool holds_here(Cursor *cursor, const Fact *fact) {
    size_t count = 0;
    const int64_t *members = all_members(fact, &count);
    int64_t value = cursor_value(cursor, fact->subjects[0]);
    size_t rank = numbers_rank(members, count, value);
    return rank < count && members[rank] == value;
}

static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    explain_variable(out, cursor, violation->fact->subjects[0]);
}

static const ValueSetOps values = VALUE_SET_OPS(first, count_members, .list = list);

static const FactKind kind =
    FACT_KIND("members", check_each_pass, explain, .holds_here = holds_here, .narrow = narrow,
              .values = &values);

static void add_members(Parser *parser, const Variable *variable, int64_t *members, size_t count,
                        bool implied) {
    numbers_sort(members, count);
    parser_add(parser, (Fact){.kind = &kind,
                              .left = variable->expr,
                              .subjects = &variable->expr->variable,
                              .subject_count = 1,
                              .details = {(const char *)members, count * sizeof *members},
                              .implied = implied});
}

static bool parse_member(Parser *parser, const Variable *variable, int64_t *value) {
    if (variable->words) {
        return parse_word(parser, variable, value);
    }
    const Token *start = parser->token;
    const Expr *expr = parse_expr(parser);
    expr = expr ? expr_scaled(parser->maker, expr, variable->decimals) : NULL;
    if (!expr) {
        return false;
    }
    *value = wide_clamp(expr->value);
    return (expr->kind == EXPR_NUMBER && expr->decimals == variable->decimals &&
            *value == expr->value && variable->kind != VARIABLE_STRING) ||
           parser_fail(parser, start, "list numbers, like x in {1, 2, 5}",
                       "`%s` cannot have this value", variable->name);
}

static bool parse_members(Parser *parser, const Variable *variable) {
    int64_t *members = NULL;
    size_t count = 0;
    do {
        if (!parse_member(parser, variable, ARENA_PUSH(parser->maker.arena, members, count))) {
            return false;
        }
    } while (parser_accept(parser, ","));
    add_members(parser, variable, members, count, false);
    return parser_expect(parser, "}", "write it like x in {1, 2, 5}");
}

static size_t recognise(const Parser *parser) {
    const Token *after = token_after_names(parser->token);
    return token_is(after, "in") && token_is(after + 1, "{") ? (size_t)(after - parser->token) + 2
                                                             : 0;
}

// The list is read once for each variable, since its words and decimals are that variable's.
static bool parse(Parser *parser) {
    Set variables = 0;
    if (!parse_names(parser, &variables)) {
        return false;
    }
    const Token *first_member = parser->token + 2;
    FOR_EACH(index, variables) {
        parser->token = first_member;
        if (!parse_members(parser, &parser->maker.grammar->variables[index])) {
            return false;
        }
    }
    return true;
}

// A tag is one of the values that its alternatives give it.
static void add_tacit(Parser *parser, const Variable *variable) {
    if (variable->kind == VARIABLE_TAG) {
        int64_t *members = ARENA_NEW(parser->maker.arena, int64_t, variable->tag_count);
        memcpy(members, variable->tags, variable->tag_count * sizeof *members);
        add_members(parser, variable, members, variable->tag_count, true);
    }
}

const FactSyntax members_syntax = {.recognise = recognise, .parse = parse, .add_tacit = add_tacit};
