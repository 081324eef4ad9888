// Parses `a = c or b = d` and `if op = 1 then l < r`. `and` binds tighter than `or`, and brackets
// group. What these join is parsed by the other kinds of fact.
#include "grammar/facts/logic/condition.h"
#include "grammar/parse/parser.h"

enum { NESTING_LIMIT = 16, FARTHEST_AHEAD = 1000 };

// Whether the token, which is not the first of its fact, is this keyword. Where a variable has the
// same name, it is the keyword only after a whole operand.
static bool is_keyword(const Parser *parser, const Token *token, const char *word) {
    if (!token_is(token, word) || grammar_find(parser->maker.grammar, word) == NONE) {
        return token_is(token, word);
    }
    const Token *before = token - 1;
    if (before->kind == TOKEN_SYMBOL) {
        return token_is(before, ")") || token_is(before, "]") || token_is(before, "}");
    }
    if (before->kind == TOKEN_NUMBER) {
        return before->end < token->start; // `2or` is a product
    }
    return before->kind == TOKEN_STRING || token_is(before, "i") ||
           grammar_find(parser->maker.grammar, before->text) != NONE;
}

static bool has_keyword(const Parser *parser, const char *word) {
    for (const Token *token = parser->token; !token_ends_fact(token); token++) {
        if (token > parser->token && is_keyword(parser, token, word)) {
            return true;
        }
    }
    return false;
}

static bool starts_with_if(const Parser *parser) {
    return token_is(parser->token, "if") &&
           (!parser_peek_variable(parser) || has_keyword(parser, "then"));
}

// Whether the bracket at the next token holds a fact, as (a = 1 or b = 1) does and (a + b) does
// not.
static bool opens_fact(const Parser *parser) {
    static const char *const signs[] = {"<", "<=", "=", "!=", ">=", ">"};
    if (!token_is(parser->token, "(")) {
        return false;
    }
    int depth = 1;
    for (const Token *token = parser->token + 1; depth && !token_ends_fact(token); token++) {
        depth += token_is(token, "(") - token_is(token, ")");
        bool found = is_keyword(parser, token, "in") || is_keyword(parser, token, "or") ||
                     is_keyword(parser, token, "and") || is_keyword(parser, token, "matches");
        for (size_t i = 0; i < COUNT_OF(signs); i++) {
            found |= token_is(token, signs[i]);
        }
        for (const FactSyntax *const *syntax = parser->syntaxes; *syntax; syntax++) {
            found |= syntax_is_called(*syntax, token);
        }
        if (found) {
            return true;
        }
    }
    return false;
}

static const Fact *parse_condition(Parser *parser);

// A comparison, a chain or a membership.
static const Fact *parse_simple(Parser *parser) {
    const Token *first = parser->token;
    size_t before = parser->facts.count;
    if (!parse_any_fact(parser)) {
        return NULL;
    }
    FactList parts = {parser->facts.items + before, parser->facts.count - before};
    bool by_rows = parts.count > 0;
    for (size_t i = 0; i < parts.count; i++) {
        by_rows &= parts.items[i]->kind->holds_here != NULL;
    }
    if (!by_rows) {
        parser_fail(parser, first, "make it a fact of its own, after `;`, or a subtask's `where`",
                    "`%s` cannot be joined with `or`, `and` or `if`", parser_text(parser, first));
        return NULL;
    }
    return condition_all(parser->maker, &parser->origin, parts);
}

static const Fact *parse_operand(Parser *parser) {
    if (!opens_fact(parser)) {
        return parse_simple(parser);
    }
    parser->token++;
    const Fact *fact = parse_condition(parser);
    return fact && parser_expect(parser, ")", "close the bracket") ? fact : NULL;
}

static const Fact *parse_conjunction(Parser *parser) {
    FactList parts = {0};
    do {
        const Fact *part = parse_operand(parser);
        if (!part) {
            return NULL;
        }
        fact_list_add(parser->maker.arena, &parts, part);
    } while (parser_accept(parser, "and"));
    return condition_all(parser->maker, &parser->origin, parts);
}

static const Fact *parse_disjunction(Parser *parser) {
    FactList parts = {0};
    do {
        const Fact *part = parse_conjunction(parser);
        if (!part) {
            return NULL;
        }
        fact_list_add(parser->maker.arena, &parts, part);
    } while (parser_accept(parser, "or"));
    return condition_any(parser->maker, &parser->origin, parts);
}

static const Fact *parse_implication(Parser *parser) {
    parser->token++;
    const Fact *premise = parse_disjunction(parser);
    if (!premise || !parser_expect(parser, "then", "write it like: if op = 1 then l < r")) {
        return NULL;
    }
    const Fact *conclusion = parse_condition(parser);
    return conclusion ? condition_if(parser->maker, &parser->origin, premise, conclusion) : NULL;
}

static const Fact *parse_condition(Parser *parser) {
    if (parser->nesting >= NESTING_LIMIT) {
        parser_fail(parser, parser->token, "split it into several facts",
                    "this fact is nested more than %d deep", NESTING_LIMIT);
        return NULL;
    }
    parser->nesting++;
    const Fact *fact =
        starts_with_if(parser) ? parse_implication(parser) : parse_disjunction(parser);
    parser->nesting--;
    return fact;
}

// Fails unless all the parts can be looked at in one row, on a line that has all their variables.
static bool check_parts(Parser *parser, const Token *at, const Fact *fact) {
    for (size_t i = 0; i < fact->parts.count; i++) {
        const Fact *part = fact->parts.items[i];
        Guard both;
        if (!scope_encloses(parser->maker.grammar, part->scope, fact->scope)) {
            return parser_fail(parser, at, "speak of each as a whole, like max(a) <= 2",
                               "these values repeat apart from each other, so no row has them all");
        }
        if (!guard_meet(fact->guard, part->guard, &both)) {
            return parser_fail(parser, at, "give each alternative a fact of its own",
                               "these variables are in different alternatives");
        }
        if (!check_parts(parser, at, part)) {
            return false;
        }
    }
    return true;
}

// The scope that `i` counts is that of the variables indexed by it, or else the innermost. The
// shift is the greatest k in a[i+k], if the fact reaches that scope's rows only through indices.
static SharedRow survey_row(const Parser *parser) {
    const Grammar *grammar = parser->maker.grammar;
    int innermost = ROOT;
    int indexed = ROOT;
    Set plain = 0;
    Wide ahead = 0;
    for (const Token *token = parser->token; !token_ends_fact(token); token++) {
        int variable = token->kind == TOKEN_NAME ? grammar_find(grammar, token->text) : NONE;
        if (variable == NONE) {
            continue;
        }
        int scope = grammar->variables[variable].scope;
        innermost = scope_deeper(grammar, innermost, scope);
        if (!token_is(token + 1, "[")) {
            plain |= SET_OF(variable);
        } else if (token_is(token + 2, "i")) {
            indexed = scope_deeper(grammar, indexed, scope);
            if (token_is(token + 3, "+") && token[4].kind == TOKEN_NUMBER) {
                ahead = MAX(ahead, MIN(token[4].value, FARTHEST_AHEAD));
            }
        }
    }
    int scope = indexed == ROOT ? innermost : indexed;
    return (SharedRow){scope, plain & variables_within(grammar, scope) ? 0 : ahead};
}

// Parses the fact that starts at `first`, and leaves the parser's list as it was.
static const Fact *parse_whole(Parser *parser, const Token *first, SharedRow row) {
    FactList earlier = parser->facts;
    parser->facts = (FactList){0};
    parser->token = first;
    parser->row = &row;
    const Fact *fact = parse_condition(parser);
    size_t count = parser->facts.count;
    parser->row = NULL;
    parser->facts = earlier;
    if (fact && count > FACT_LIMIT) {
        parser_fail(parser, first, "describe the rest with a `validator:` program",
                    "this fact has more than %d comparisons", FACT_LIMIT);
        return NULL;
    }
    return fact && check_parts(parser, first, fact) ? fact : NULL;
}

// A fact about a[i+1] can be met only while a[i+1] is drawn. So it is added once more, as seen
// from that later row.
static bool add_shifted(Parser *parser, const Token *first, SharedRow row) {
    Maker maker = parser->maker;
    const Expr *position = expr_new(maker, (Expr){EXPR_POSITION, .over = row.scope});
    const Expr *start = expr_number(maker, maker.grammar->scopes[row.scope].first + row.shift);
    const Fact *sides[] = {fact_implied(maker, &parser->origin, position, LESS, start),
                           parse_whole(parser, first, row)};
    if (sides[1]) {
        fact_list_add(maker.arena, &parser->facts,
                      condition_any(maker, &parser->origin, (FactList){sides, 2}));
    }
    return sides[1] != NULL;
}

static bool parse(Parser *parser) {
    const Token *first = parser->token;
    SharedRow row = survey_row(parser);
    const Fact *fact = parse_whole(parser, first, (SharedRow){row.scope, 0});
    if (!fact) {
        return false;
    }
    FactList facts = condition_conjuncts(&fact);
    for (size_t i = 0; i < facts.count; i++) {
        fact_list_add(parser->maker.arena, &parser->facts, facts.items[i]);
    }
    return !row.shift || add_shifted(parser, first, row);
}

static size_t recognise(const Parser *parser) {
    return !parser->row && (starts_with_if(parser) || has_keyword(parser, "or") ||
                            has_keyword(parser, "and"))
               ? SIZE_MAX
               : 0;
}

const FactSyntax alternatives_syntax = {.recognise = recognise, .parse = parse};
