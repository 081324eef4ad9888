#include "grammar/parse/parser.h"

#include "base/text.h"
#include "generators/numbers.h"

#include <string.h>

enum { LIST_LIMIT = VARIABLE_LIMIT, MOST_DECIMALS = 18 };

// The expressions between two comparison signs.
typedef struct {
    const Expr *exprs[LIST_LIMIT];
    const Token *starts[LIST_LIMIT];
    const char *names[LIST_LIMIT];
    size_t count;
} Operands;

void parser_add(Parser *parser, Fact fields) {
    fields.text = parser->origin.text;
    fields.place = fields.place.source ? fields.place : parser->origin.place;
    fact_list_add(parser->maker.arena, &parser->facts, fact_new(parser->maker, fields));
}

void parser_imply(Parser *parser, const Expr *left, Relation relation, const Expr *right) {
    fact_list_add(parser->maker.arena, &parser->facts,
                  fact_implied(parser->maker, &parser->origin, left, relation, right));
}

static bool ends_fact(const Token *token) {
    return token->kind == TOKEN_END || token_is(token, ";");
}

// The token after `a, b, c`.
static const Token *skip_names(const Token *token) {
    while (token->kind == TOKEN_NAME && token_is(token + 1, ",")) {
        token += 2;
    }
    return token + (token->kind == TOKEN_NAME);
}

// Whether it is `<= d`, `< d` or `= d` for a possible number of decimals.
static bool read_decimals(const Token *sign, Type *type) {
    if ((!token_is(sign, "<=") && !token_is(sign, "<") && !token_is(sign, "=")) ||
        sign[1].kind != TOKEN_NUMBER || sign[1].decimals) {
        return false;
    }
    Wide decimals = sign[1].value - token_is(sign, "<");
    type->decimals = (int)range_nearest((Range){0, MOST_DECIMALS}, decimals);
    type->all_decimals = token_is(sign, "=");
    return type->decimals == decimals;
}

static void note_types(Arena *arena, const Token *token, Types *types) {
    bool is_decimal = token_is(token, "decimals") && token_is(token + 1, "(");
    const Token *first = is_decimal ? token + 2 : token;
    const Token *after = skip_names(first);
    Type type = {.is_string = !is_decimal};
    if (is_decimal ? token_is(after, ")") && read_decimals(after + 1, &type)
                   : token_is(after, "in") && after[1].kind == TOKEN_STRING) {
        for (const Token *name = first; name < after; name += 2) {
            type.name = name->text;
            *ARENA_PUSH(arena, types->items, types->count) = type;
        }
    }
}

bool parse_types(Parser *parser, Where where, Types *types) {
    for (size_t i = 0; i < where.count; i++) {
        if (!parser_start(parser, where.phrases[i])) {
            return false;
        }
        for (const Token *token = parser->token; token->kind != TOKEN_END; token++) {
            if (token == parser->token || token_is(token - 1, ";")) {
                note_types(parser->maker.arena, token, types);
            }
        }
    }
    return true;
}

static bool parse_names(Parser *parser, Set *variables) {
    do {
        int variable = parser_variable(parser);
        if (variable == NONE) {
            return false;
        }
        *variables |= SET_OF(variable);
    } while (parser_accept(parser, ","));
    return true;
}

// Fewer decimals than the variable has make its scaled value a multiple of a power of ten.
static bool parse_decimals(Parser *parser) {
    const char *remedy = "write it like decimals(x, y) <= 6, with at most 18";
    const Token *start = parser->token;
    Set variables = 0;
    Type type = {0};
    parser->token += 2;
    if (!parse_names(parser, &variables) || !parser_expect(parser, ")", remedy)) {
        return false;
    }
    if (!read_decimals(parser->token, &type)) {
        return parser_unexpected(parser, "`<=` or `=` and a number of decimals", remedy);
    }
    parser->token += 2;
    FOR_EACH(index, variables) {
        const Variable *variable = &parser->maker.grammar->variables[index];
        if (variable->kind != VARIABLE_NUMBER) {
            return parser_fail(parser, start, remedy, "`%s` is not a number", variable->name);
        }
        if (type.decimals < variable->decimals) {
            Maker maker = parser->maker;
            const Expr *unit = expr_new(maker, (Expr){.value = 1, .decimals = type.decimals});
            const Expr *rest = expr_binary(maker, EXPR_REMAINDER, variable->expr, unit);
            parser_add(parser, (Fact){FACT_COMPARE, EQUAL, rest, .right = expr_number(maker, 0)});
        }
    }
    return true;
}

static bool parse_word(Parser *parser, const Variable *tag, int64_t *value) {
    const Token *token = parser->token;
    const char *words[BRANCH_LIMIT + 1] = {0};
    for (size_t i = 0; i < tag->tag_count; i++) {
        words[i] = tag->words[i];
        if (token->kind != TOKEN_END && strcmp(token->text, words[i]) == 0) {
            *value = (int64_t)i;
            parser->token++;
            return true;
        }
    }
    Arena *arena = parser->maker.arena;
    return parser_unexpected(parser, arena_format(arena, "a value of `%s`", tag->name),
                             arena_format(arena, "use %s", text_list(arena, words)));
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
    numbers_sort(members, count);
    parser_add(parser, (Fact){FACT_MEMBER, .left = variable->expr, .members = members,
                              .member_count = count});
    return parser_expect(parser, "}", "write it like x in {1, 2, 5}");
}

static bool parse_in(Parser *parser) {
    Set variables = 0;
    if (!parse_names(parser, &variables)) {
        return false;
    }
    const Token *set = parser->token + 1;
    FOR_EACH(index, variables) {
        const Variable *variable = &parser->maker.grammar->variables[index];
        parser->token = set;
        if (parser_accept(parser, "{")) {
            if (!parse_members(parser, variable)) {
                return false;
            }
            continue;
        }
        const Letters *letters = parser_letters(parser);
        if (!letters) {
            return false;
        }
        if (variable->kind != VARIABLE_STRING) {
            return parser_fail(parser, set, "for numbers and tags, write it like x in {1, 2, 5}",
                               "`%s` is not a string in the problem's own `where`", variable->name);
        }
        parser_add(parser, (Fact){FACT_LETTERS, .subjects = &variable->expr->variable,
                                  .subject_count = 1, .letters = letters});
    }
    return true;
}

// s[1] in "1-9".
static bool parse_letter_at(Parser *parser, const Variable *string) {
    const char *remedy = "write it like s[1] in \"1-9\"";
    const Token *start = parser->token + 2;
    parser->token = start;
    const Expr *index = parse_expr(parser);
    index = index ? bind_expr(parser, start, index, string->scope) : NULL;
    if (!index || !parser_expect(parser, "]", remedy) || !parser_expect(parser, "in", remedy)) {
        return false;
    }
    Guard both;
    bool earlier = !(index->variables >> string->expr->variable > 1);
    if (!earlier || index->decimals ||
        index->positions & ~parser->maker.grammar->scopes[string->scope].chain ||
        !scope_encloses(parser->maker.grammar, index->scope, string->scope) ||
        !guard_meet(index->guard, string->guard, &both)) {
        return parser_fail(parser, start, remedy,
                           "this is not one position in `%s` that is known by then", string->name);
    }
    const Letters *letters = parser_letters(parser);
    if (letters) {
        parser_add(parser, (Fact){FACT_LETTERS, .left = index, .subjects = &string->expr->variable,
                                  .subject_count = 1, .letters = letters});
    }
    return letters != NULL;
}

// op = "ADD" or op != "ADD".
static bool parse_word_comparison(Parser *parser, const Variable *tag) {
    Relation relation = token_is(parser->token + 1, "=") ? EQUAL : UNEQUAL;
    int64_t value = 0;
    parser->token += 2;
    if (!parse_word(parser, tag, &value)) {
        return false;
    }
    parser_add(parser, (Fact){FACT_COMPARE, relation, tag->expr,
                              .right = expr_number(parser->maker, value)});
    return true;
}

static bool parse_operands(Parser *parser, Operands *operands) {
    operands->count = 0;
    do {
        const Token *start = parser->token;
        if (operands->count == LIST_LIMIT) {
            return parser_fail(parser, start, "split it into several facts",
                               "this list is too long");
        }
        const Expr *expr = parse_expr(parser);
        if (!expr) {
            return false;
        }
        if (operands->count && !(expr->variables && operands->exprs[0]->variables) &&
            (expr->kind == EXPR_NUMBER || operands->exprs[0]->kind == EXPR_NUMBER) &&
            (!ends_fact(parser->token) || operands->exprs[0]->kind == EXPR_NUMBER)) {
            return parser_fail(parser, start - 1,
                               "separate facts with `;`, and write numbers without commas",
                               "a comma joins variables that share their bounds");
        }
        operands->exprs[operands->count] = expr;
        operands->starts[operands->count] = start;
        operands->names[operands->count++] = parser_text(parser, start);
    } while (parser_accept(parser, ","));
    return true;
}

// Catches a bound that no 64-bit value can reach, and 100.000 written for 100000.
static bool check_bound(Parser *parser, const Token *at, const Expr *bound, const Expr *other) {
    if (bound->kind != EXPR_NUMBER || other->kind != EXPR_VARIABLE) {
        return true;
    }
    const char *name = parser->maker.grammar->variables[other->variable].name;
    if (bound->decimals && !other->decimals) {
        const char *remedy = arena_format(
            parser->maker.arena, "write a whole number, or allow decimals: decimals(%s) <= %d",
            name, bound->decimals);
        return parser_fail(parser, at, remedy, "`%s` is a whole number, but this bound is not",
                           name);
    }
    Wide value = expr_scaled(parser->maker, bound, other->decimals)->value;
    value /= wide_power(10, MAX(bound->decimals - other->decimals, 0));
    return range_has((Range){(Wide)INT64_MIN - 1, (Wide)INT64_MAX + 1}, value) ||
           parser_fail(parser, at,
                       "values reach about 9.2e18, decimals included; describe a longer number as "
                       "a string in \"0-9\"",
                       "this bound of `%s` overflows 64 bits", name);
}

static bool compare_all(Parser *parser, const Operands *left, Relation relation,
                        const Operands *right, const Token *sign) {
    for (size_t i = 0; i < left->count * right->count; i++) {
        size_t a = i / right->count;
        size_t b = i % right->count;
        Fact fact = {FACT_COMPARE, relation, left->exprs[a], right->exprs[b],
                     .names = {left->names[a], right->names[b]}};
        if (parser->facts.count > FACT_LIMIT) {
            return true; // parse_facts reports it
        }
        fact.place = parser_place(parser, MAX(left->starts[a], right->starts[b]));
        if (!check_bound(parser, left->starts[a], fact.left, fact.right) ||
            !check_bound(parser, right->starts[b], fact.right, fact.left) ||
            !bind_comparison(parser, sign, fact)) {
            return false;
        }
    }
    return true;
}

static bool parse_chain(Parser *parser) {
    static const char *const signs[] = {"<=", "<", "=", "!=", ">=", ">"};
    Operands sides[2];
    if (!parse_operands(parser, &sides[0])) {
        return false;
    }
    for (size_t links = 0;; links++) {
        const Token *sign = parser->token;
        size_t kind = 0;
        while (kind < COUNT_OF(signs) && !parser_accept(parser, signs[kind])) {
            kind++;
        }
        if (kind == COUNT_OF(signs)) {
            return links > 0 ||
                   parser_unexpected(parser, "a comparison",
                                     "write a fact like 1 <= n <= 1e5; between YAML's brackets a "
                                     "comma splits a fact, so put it in quotes there");
        }
        const Operands *before = &sides[links % 2];
        Operands *after = &sides[1 - links % 2];
        bool flipped = kind > UNEQUAL;
        if (!parse_operands(parser, after) ||
            !compare_all(parser, flipped ? after : before, (Relation)(kind % (UNEQUAL + 1)),
                         flipped ? before : after, sign)) {
            return false;
        }
    }
}

static bool parse_fact(Parser *parser) {
    const Token *first = parser->token;
    while (!ends_fact(parser->token)) {
        parser->token++;
    }
    parser->origin =
        (Fact){.text = parser_text(parser, first), .place = parser_place(parser, first)};
    parser->token = first;
    const Grammar *grammar = parser->maker.grammar;
    int variable = first->kind == TOKEN_NAME ? grammar_find(grammar, first->text) : NONE;
    if (token_is(first + 1, "(") && token_is(first, "decimals")) {
        return parse_decimals(parser);
    }
    if (token_is(first + 1, "(") && parse_is_structure(first)) {
        return parse_structure(parser);
    }
    if (token_is(skip_names(first), "in")) {
        return parse_in(parser);
    }
    if (variable != NONE && set_has(grammar->strings, variable) && token_is(first + 1, "[")) {
        return parse_letter_at(parser, &grammar->variables[variable]);
    }
    if (variable != NONE && grammar->variables[variable].words &&
        (token_is(first + 1, "=") || token_is(first + 1, "!="))) {
        return parse_word_comparison(parser, &grammar->variables[variable]);
    }
    return parse_chain(parser);
}

bool parse_facts(Parser *parser, Where where) {
    for (size_t i = 0; i < where.count; i++) {
        if (!parser_start(parser, where.phrases[i])) {
            return false;
        }
        while (parser->token->kind != TOKEN_END) {
            const Token *first = parser->token;
            if (parser_accept(parser, ";")) {
                continue;
            }
            if (!parse_fact(parser)) {
                return false;
            }
            if (!ends_fact(parser->token)) {
                return parser_unexpected(parser, "the end of the fact",
                                         "separate facts with `;`, and multiply with `*`");
            }
            if (parser->facts.count > FACT_LIMIT) {
                return parser_fail(parser, first, "describe the rest with a `validator:` program",
                                   "there are more than %d facts", FACT_LIMIT);
            }
        }
    }
    return true;
}
