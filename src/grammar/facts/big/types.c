// This runs before the layout is parsed, so it goes by names. In `1 <= k <= a <= 10^30; k <= 100`,
// a is big and k is not.
#include "grammar/facts/big/types.h"

#include "grammar/facts/big/constants.h"

#include <string.h>

enum { BELOW, ABOVE, SIDES };

// How far from zero a name reaches on one side, as far as the facts so far tell.
#define UNBOUNDED WIDE_LIMIT
#define FAR ((Wide)1 << 100)
#define EDGE ((Wide)1 << 63)

typedef struct {
    const char *name; // null for a constant or an expression
    Wide reach[SIDES];
    bool is_far[SIDES]; // a constant itself bounds it past 64 bits
    bool is_computed;   // it is an expression, or a name that is used in one
} Operand;

typedef struct {
    size_t ends[SIDES]; // the lesser operand, and the greater
    int gap;
} Link;

typedef struct {
    Arena *arena;
    Operand *operands;
    size_t operand_count;
    Link *links;
    size_t link_count;
} Survey;

static size_t add_operand(Survey *survey, Operand operand) {
    for (size_t i = 0; operand.name && i < survey->operand_count; i++) {
        if (survey->operands[i].name && strcmp(survey->operands[i].name, operand.name) == 0) {
            survey->operands[i].is_computed |= operand.is_computed;
            return i;
        }
    }
    *ARENA_PUSH(survey->arena, survey->operands, survey->operand_count) = operand;
    return survey->operand_count - 1;
}

static size_t note_operand(Survey *survey, const Token *first, const Token *end) {
    bool indexed = end - first == 4 && token_is(first + 1, "[") && token_is(first + 2, "i");
    if (first->kind == TOKEN_NAME && (end - first == 1 || indexed)) {
        return add_operand(survey, (Operand){first->text, .reach = {UNBOUNDED, UNBOUNDED}});
    }
    SCOPED_INTEGER(value);
    Constancy constancy = constant_evaluate(first, end, value);
    if (constancy != NOT_CONSTANT) {
        Wide near = FAR;
        if (constancy == CONSTANT && mpz_sizeinbase(value, 2) <= 64) {
            near = mpz_get_ui(value);
        }
        near *= (constancy == CONSTANT ? mpz_sgn(value) < 0 : token_is(first, "-")) ? -1 : 1;
        return add_operand(survey, (Operand){.reach = {-near, near}});
    }
    for (const Token *token = first; token < end; token++) {
        if (token->kind == TOKEN_NAME && !(token - first >= 2 && token_is(token - 2, "len"))) {
            add_operand(survey,
                        (Operand){token->text, {UNBOUNDED, UNBOUNDED}, .is_computed = true});
        }
    }
    return add_operand(survey, (Operand){.reach = {EDGE, EDGE - 1}, .is_computed = true});
}

typedef struct {
    size_t items[VARIABLE_LIMIT];
    size_t count;
} OperandList;

static const Token *note_list(Survey *survey, const Token *token, OperandList *list) {
    for (list->count = 0;; token++) {
        const Token *end = chain_operand_end(token);
        list->items[list->count++] = note_operand(survey, token, end);
        token = end;
        if (!token_is(token, ",") || list->count == VARIABLE_LIMIT) {
            return token;
        }
    }
}

static void link_lists(Survey *survey, const OperandList *lesser, const OperandList *greater,
                       int gap) {
    for (size_t i = 0; i < lesser->count * greater->count; i++) {
        *ARENA_PUSH(survey->arena, survey->links, survey->link_count) =
            (Link){{lesser->items[i / greater->count], greater->items[i % greater->count]}, gap};
    }
}

// Notes the fact at the token if it is a chain of comparisons and nothing else.
static void note_chain(Survey *survey, const Token *token) {
    const Token *end = chain_operand_end(token);
    bool compares = false;
    for (; token_is(end, ",") || chain_sign(end); end = chain_operand_end(end + 1)) {
        compares |= chain_sign(end) != NULL;
    }
    if (!compares || !token_ends_fact(end)) {
        return;
    }
    OperandList before;
    OperandList after;
    token = note_list(survey, token, &before);
    for (const ChainSign *sign; (sign = chain_sign(token)) && survey->link_count <= 2 * FACT_LIMIT;
         before = after) {
        token = note_list(survey, token + 1, &after);
        if (sign->relation != UNEQUAL) {
            link_lists(survey, sign->flipped ? &after : &before, sign->flipped ? &before : &after,
                       sign->relation == LESS);
        }
        if (sign->relation == EQUAL) {
            link_lists(survey, &after, &before, 0);
        }
    }
}

// Passes the bound on one side along a link. An expression keeps a name within 64 bits, unless a
// constant has put it beyond.
static void tighten(Survey *survey, Link link, int side, bool constants_only) {
    Operand *bounded = &survey->operands[link.ends[!side]];
    const Operand *bound = &survey->operands[link.ends[side]];
    bool is_expression = !bound->name && bound->is_computed;
    if (!bounded->name || bound->reach[side] == UNBOUNDED ||
        (is_expression && (constants_only || bounded->is_far[side]))) {
        return;
    }
    bounded->is_far[side] |= !bound->name && bound->reach[side] > EDGE + 1;
    bounded->reach[side] = MIN(bounded->reach[side], bound->reach[side] - link.gap);
}

// In `x <= 2^63; x*y <= 100`, arithmetic keeps x off the one value that 64 bits lack.
static bool is_big(const Operand *operand) {
    Wide slack = operand->is_computed;
    return (operand->reach[ABOVE] != UNBOUNDED && operand->reach[ABOVE] >= EDGE + slack) ||
           (operand->reach[BELOW] != UNBOUNDED && operand->reach[BELOW] > EDGE + slack);
}

bool big_note_types(Parser *parser, Where where, Types *types) {
    SCOPED_ARENA Arena scratch = {0};
    Survey survey = {.arena = &scratch};
    for (size_t i = 0; i < where.count; i++) {
        if (!parser_start(parser, where.phrases[i])) {
            return false;
        }
        for (const Token *token = parser->token; token->kind != TOKEN_END; token++) {
            bool starts = token == parser->token || token_is(token - 1, ";");
            if (starts && survey.operand_count <= 4 * FACT_LIMIT) { // more are refused later
                note_chain(&survey, token);
            }
        }
    }
    for (int round = 0; round <= VARIABLE_LIMIT; round++) {
        for (size_t i = 0; i < survey.link_count; i++) {
            tighten(&survey, survey.links[i], BELOW, round == 0);
            tighten(&survey, survey.links[i], ABOVE, round == 0);
        }
    }
    for (size_t i = 0; i < survey.operand_count; i++) {
        if (survey.operands[i].name && is_big(&survey.operands[i])) {
            *ARENA_PUSH(parser->maker.arena, types->items, types->count) =
                (Type){survey.operands[i].name, .is_big = true};
        }
    }
    return true;
}
