// Whole numbers past 64 bits, as in `1 <= a <= b <= 10^1000`. Such a variable is called big. It is
// held as a string, so the reader, the printer and the solver know only its text and its length.
#include "grammar/facts/big/bounds.h"
#include "grammar/facts/big/constants.h"
#include "grammar/facts/big/draw.h"
#include "grammar/facts/big/shrink_big.h"
#include "grammar/facts/big/types.h"
#include "grammar/validate/check.h"

#include <string.h>

// Each big variable has one fact of this kind: it is written as a number.
static bool is_written_plainly(Cursor *cursor, const Fact *fact) {
    return digits_are_plain(big_text(cursor, fact->subjects[0]));
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    violation->reason = "is not a whole number without `+` or a leading zero,";
    return check_each_pass(cursor, fact, violation);
}

static Set variables(const Grammar *grammar, const Fact *fact) {
    (void)grammar;
    return fact->constrains;
}

static const ConstructionOps construction = CONSTRUCTION_OPS(variables, big_fill, );

static const FactKind kind = FACT_KIND("big", check, big_explain, .holds_here = is_written_plainly,
                                       .construction = &construction, .shrink = big_shrink);

typedef struct {
    const Token *start;
    int big;          // the variable, or NONE
    const Expr *expr; // null for a constant
    Slice constant;
    const Expr *number; // the constant too, if it fits 64 bits
} Operand;

typedef struct {
    Operand items[VARIABLE_LIMIT];
    size_t count;
} Operands;

// The big variable that the operand at `first` is, as `a` or `a[i]`, or NONE.
static int big_operand(const Grammar *grammar, const Token *first) {
    int variable = first->kind == TOKEN_NAME ? grammar_find(grammar, first->text) : NONE;
    if (variable == NONE || !grammar->variables[variable].is_big) {
        return NONE;
    }
    ptrdiff_t size = chain_operand_end(first) - first;
    bool indexed = size == 4 && token_is(first + 1, "[") && token_is(first + 2, "i");
    return size == 1 || indexed ? variable : NONE;
}

static bool parse_operand(Parser *parser, Operand *operand) {
    const Token *start = parser->token;
    const Token *end = chain_operand_end(start);
    *operand = (Operand){start, .big = big_operand(parser->maker.grammar, start)};
    if (operand->big != NONE) {
        operand->expr = parser->maker.grammar->variables[operand->big].expr;
        parser->token = end;
        return true;
    }
    SCOPED_INTEGER(value);
    Constancy constancy = constant_evaluate(start, end, value);
    if (constancy == CONSTANT_TOO_LARGE) {
        return parser_fail(parser, start, "use a smaller bound", "this number is past 10^%d",
                           BIG_DIGIT_LIMIT);
    }
    if (constancy == CONSTANT) {
        operand->constant = integer_text(parser->maker.arena, value);
        operand->number =
            mpz_fits_slong_p(value) ? expr_number(parser->maker, mpz_get_si(value)) : NULL;
        parser->token = end;
        return true;
    }
    operand->expr = parse_expr(parser);
    operand->expr = operand->expr ? bind_expr(parser, start, operand->expr, NONE) : NULL;
    return operand->expr != NULL;
}

static bool parse_operands(Parser *parser, Operands *operands) {
    operands->count = 0;
    do {
        if (operands->count == COUNT_OF(operands->items)) {
            return parser_fail(parser, parser->token, "split it into several facts",
                               "this list is too long");
        }
        Operand *operand = &operands->items[operands->count++];
        if (!parse_operand(parser, operand)) {
            return false;
        }
        if (operands->count > 1 && !(operand->expr && operands->items[0].expr)) {
            return parser_fail(parser, operand->start - 1,
                               "separate facts with `;`, and write numbers without commas",
                               "a comma joins variables that share their bounds");
        }
    } while (parser_accept(parser, ","));
    return true;
}

// A link of the chain between two values of 64 bits.
static bool add_ordinary(Parser *parser, const Operand *lesser, Relation relation,
                         const Operand *greater) {
    const Expr *left = lesser->expr ? lesser->expr : lesser->number;
    const Expr *right = greater->expr ? greater->expr : greater->number;
    if (!left || !right) {
        return parser_fail(parser, left ? greater->start : lesser->start,
                           "bound the larger variable in a fact of its own",
                           "this bounds a value that the other facts keep within 64 bits");
    }
    return bind_comparison(parser, lesser->start,
                           fact_comparison(parser->maker.grammar, left, relation, right));
}

static bool is_plain_arithmetic(const Expr *expr) {
    if (expr_form(expr) != FORM_OPERATION) {
        return expr->kind == EXPR_NUMBER || expr->kind == EXPR_VARIABLE;
    }
    return is_plain_arithmetic(expr->left) && (!expr->right || is_plain_arithmetic(expr->right));
}

static bool check_comparable(Parser *parser, const Operand *big, const Operand *other) {
    const Grammar *grammar = parser->maker.grammar;
    const char *name = grammar->variables[big->big].name;
    const Expr *expr = other->expr;
    Guard both;
    if (!expr) {
        return true;
    }
    if (expr->decimals || !is_plain_arithmetic(expr)) {
        return parser_fail(parser, other->start, "use whole numbers and variables, with + - * /",
                           "`%s` can pass 64 bits, so it cannot be compared with this", name);
    }
    bool nested = scope_encloses(grammar, expr->scope, big->expr->scope) ||
                  (other->big != NONE && scope_encloses(grammar, big->expr->scope, expr->scope));
    return (nested && guard_meet(expr->guard, big->expr->guard, &both)) ||
           parser_fail(parser, other->start,
                       "compare it with a value of its own row, or an outer one",
                       "`%s` can pass 64 bits, and this does not have one value beside it", name);
}

static bool add_link(Parser *parser, const Operand *lesser, Relation relation,
                     const Operand *greater) {
    if (lesser->big == NONE && greater->big == NONE) {
        return add_ordinary(parser, lesser, relation, greater);
    }
    const Operand *big = greater->big != NONE ? greater : lesser;
    const Operand *other = big == greater ? lesser : greater;
    if (!check_comparable(parser, big, other)) {
        return false;
    }
    Arena *arena = parser->maker.arena;
    size_t size = sizeof(BigComparison) + other->constant.size;
    BigComparison *comparison = arena_alloc(arena, size, 1);
    comparison->relation = relation;
    comparison->big[LESSER] = lesser->big;
    comparison->big[GREATER] = greater->big;
    if (other->constant.data) {
        memcpy(comparison->constant, other->constant.data, other->constant.size);
    }
    parser_add(parser, (Fact){&big_comparison_kind, lesser->expr, greater->expr,
                              .subjects = comparison->big + (lesser->big == NONE),
                              .subject_count = other->big == NONE ? 1 : 2,
                              .details = {(const char *)comparison, size}});
    return true;
}

static bool parse(Parser *parser) {
    Operands sides[2];
    if (!parse_operands(parser, &sides[0])) {
        return false;
    }
    size_t links = 0;
    for (const ChainSign *sign; (sign = chain_sign(parser->token)); links++) {
        parser->token++;
        if (!parse_operands(parser, &sides[1 - links % 2])) {
            return false;
        }
        const Operands *lesser = &sides[(links + sign->flipped) % 2];
        const Operands *greater = &sides[(links + !sign->flipped) % 2];
        for (size_t i = 0; i < lesser->count * greater->count && parser->facts.count <= FACT_LIMIT;
             i++) {
            if (!add_link(parser, &lesser->items[i / greater->count], sign->relation,
                          &greater->items[i % greater->count])) {
                return false;
            }
        }
    }
    return links > 0 || parser_unexpected(parser, "a comparison", "write it like 1 <= a <= 10^100");
}

// A chain in which a big variable stands alone, or an element of one starts.
static size_t recognise(const Parser *parser) {
    const Variable *first = parser_peek_variable(parser);
    if (first && first->is_big && token_is(parser->token + 1, "[")) {
        return 3;
    }
    for (const Token *token = parser->token;; token++) {
        if (big_operand(parser->maker.grammar, token) != NONE) {
            return 2;
        }
        token = chain_operand_end(token);
        if (!token_is(token, ",") && !chain_sign(token)) {
            return 0;
        }
    }
}

static bool refuse(Parser *parser, const Fact *fact, int variable, const char *cause,
                   const char *remedy) {
    error_at(parser->error, fact->place, "`%s` %s `%s`", fact->text, cause,
             parser->maker.grammar->variables[variable].name);
    return error_remedy(parser->error, "%s", remedy);
}

// The big variable whose characters the expression counts, or NONE.
static int counted_in(const Expr *expr, Set big) {
    if (!expr || (expr->kind == EXPR_COUNT && set_has(big, expr->variable))) {
        return expr ? expr->variable : NONE;
    }
    int counted = counted_in(expr->left, big);
    return counted != NONE ? counted : counted_in(expr->right, big);
}

// Gives orders their meaning for numbers, and refuses the facts that would take one for a string.
static bool adapt_facts(Parser *parser, Set big) {
    for (size_t i = 0; i < parser->facts.count; i++) {
        const Fact *fact = parser->facts.items[i];
        int subject = set_first(fact->constrains & big);
        int as_text = fact->alphabet || fact->kind->mend_text ? subject : NONE;
        as_text = MAX(as_text, MAX(counted_in(fact->left, big), counted_in(fact->right, big)));
        if (subject != NONE && fact->direction != UNORDERED) {
            Fact order = *fact;
            order.kind = &big_order_kind;
            parser->facts.items[i] = fact_new(parser->maker, order);
        } else if (as_text != NONE) {
            return refuse(parser, fact, as_text,
                          "is about text, but a bound past 64 bits makes a number of",
                          "describe it as a number or as a string, not as both");
        }
    }
    return true;
}

static bool check_ends(Parser *parser, const BigBounds *bounds, FactList all, int index) {
    const Variable *variable = &parser->maker.grammar->variables[index];
    for (int side = LESSER; side <= GREATER; side++) {
        if (!bounds->sources[index][side]) {
            error_at(parser->error, variable->place, "`%s` has no %s bound: it needs finite bounds",
                     variable->name, side == LESSER ? "lower" : "upper");
            return error_remedy(parser->error, "add a fact like 1 <= %s <= 10^100 to `where`",
                                variable->name);
        }
    }
    const Fact *last = bounds->sources[index][GREATER];
    for (size_t i = 0; i < all.count; i++) {
        last = all.items[i] == bounds->sources[index][LESSER] ||
                       all.items[i] == bounds->sources[index][GREATER]
                   ? all.items[i]
                   : last;
    }
    if (mpz_cmp(bounds->ends[index][LESSER], bounds->ends[index][GREATER]) > 0) {
        return refuse(parser, last, index, "contradicts the other facts: it leaves no value for",
                      "check its bounds; a subtask can only narrow those of the problem");
    }
    return !big_must_be_prime(all, index) ||
           integer_length(bounds->ends[index][GREATER]) <= BIG_PRIME_DIGIT_LIMIT ||
           refuse(parser, bounds->sources[index][GREATER], index,
                  "allows too many digits for the prime",
                  arena_format(parser->maker.arena, "a prime can have at most %d digits",
                               BIG_PRIME_DIGIT_LIMIT));
}

// Tells the solver the lengths that the bounds allow.
static void imply_lengths(Parser *parser, const BigBounds *bounds, int index) {
    const Expr *length = parser->maker.grammar->variables[index].expr;
    const mpz_t *ends = bounds->ends[index];
    size_t lengths[] = {integer_length(ends[LESSER]), integer_length(ends[GREATER])};
    int longer = lengths[GREATER] >= lengths[LESSER] ? GREATER : LESSER;
    int nearer = mpz_sgn(ends[GREATER]) < 0 ? GREATER : LESSER;
    bool has_zero = mpz_sgn(ends[LESSER]) <= 0 && mpz_sgn(ends[GREATER]) >= 0;
    parser->origin = *bounds->sources[index][nearer];
    parser_imply(parser, expr_number(parser->maker, has_zero ? 1 : (Wide)lengths[nearer]),
                 LESS_OR_EQUAL, length);
    parser->origin = *bounds->sources[index][longer];
    parser_imply(parser, length, LESS_OR_EQUAL, expr_number(parser->maker, (Wide)lengths[longer]));
}

static void imply_bound(Parser *parser, const Expr *expr, int side, Relation relation,
                        const mpz_t end) {
    if (mpz_fits_slong_p(end)) {
        const Expr *number = expr_number(parser->maker, mpz_get_si(end));
        parser_imply(parser, side == LESSER ? number : expr, relation,
                     side == LESSER ? expr : number);
    }
}

// Where a big variable's bounds are small, as in a subtask, they limit the ordinary values that it
// is compared with, and the number of its values that can differ.
static void imply_from(Parser *parser, const BigBounds *bounds, const Fact *fact, Set big) {
    if (fact->subject_count != 1 || !(fact->constrains & big) || fact->guard.branches) {
        return;
    }
    const mpz_t *ends = bounds->ends[fact->subjects[0]];
    const BigComparison *comparison = big_comparison(fact);
    parser->origin = *fact;
    if (fact->no_repeats) {
        SCOPED_INTEGER(width);
        mpz_sub(width, ends[GREATER], ends[LESSER]);
        mpz_add_ui(width, width, 1);
        imply_bound(parser, parser->maker.grammar->scopes[fact->scope].count, GREATER,
                    LESS_OR_EQUAL, width);
    } else if (comparison && comparison->relation != UNEQUAL) {
        int ordinary = comparison->big[LESSER] == NONE ? LESSER : GREATER;
        const Expr *expr = big_side(fact, ordinary);
        for (int side = LESSER; side <= GREATER && expr && expr->scope == fact->scope; side++) {
            if (side != ordinary || comparison->relation == EQUAL) {
                imply_bound(parser, expr, side, comparison->relation == LESS ? LESS : LESS_OR_EQUAL,
                            ends[side]);
            }
        }
    }
}

// These come first in the list, so that the other facts are checked on plain numbers only.
static void add_number_facts(Parser *parser, const BigBounds *bounds, Set big) {
    Letters *digits = ARENA_NEW(parser->maker.arena, Letters, 2); // without and with the minus
    memset(digits[0].has + '0', true, 10);
    digits[1] = digits[0];
    digits[1].has['-'] = true;
    FactList others = parser->facts;
    parser->facts = (FactList){0};
    FOR_EACH(index, big) {
        parser->origin = *bounds->sources[index][GREATER];
        parser_add(parser,
                   (Fact){.kind = &kind,
                          .subjects = &parser->maker.grammar->variables[index].expr->variable,
                          .subject_count = 1,
                          .alphabet = &digits[mpz_sgn(bounds->ends[index][LESSER]) < 0]});
    }
    for (size_t i = 0; i < others.count; i++) {
        fact_list_add(parser->maker.arena, &parser->facts, others.items[i]);
    }
}

static bool finish(Parser *parser) {
    const Grammar *grammar = parser->maker.grammar;
    Set big = big_variables(grammar);
    if (!big || !adapt_facts(parser, big)) {
        return !big;
    }
    FactList all = {0}; // of the problem, and of the subtask or test if this is one
    Range ranges[VARIABLE_LIMIT];
    for (int variable = 0; variable < grammar->variable_count; variable++) {
        ranges[variable] = RANGE_ALL;
    }
    size_t inherited = grammar->facts.list.count;
    for (size_t i = 0; i < inherited + parser->facts.count; i++) {
        const Fact *fact =
            i < inherited ? grammar->facts.list.items[i] : parser->facts.items[i - inherited];
        Range range;
        int bounded = fact_bound(fact, &range);
        if (bounded != NONE) {
            ranges[bounded] = range_meet(ranges[bounded], range);
        }
        fact_list_add(parser->maker.arena, &all, fact);
    }
    SCOPED_BIG_BOUNDS BigBounds bounds;
    big_bounds_find(&bounds, grammar, all, ranges, false);
    Fact origin = parser->origin;
    FOR_EACH(index, big) {
        if (!check_ends(parser, &bounds, all, index)) {
            return false;
        }
        imply_lengths(parser, &bounds, index);
    }
    for (size_t i = 0; i < all.count; i++) {
        imply_from(parser, &bounds, all.items[i], big);
    }
    if (!inherited) {
        add_number_facts(parser, &bounds, big);
    }
    parser->origin = origin;
    return true;
}

const FactSyntax big_syntax = {
    .recognise = recognise, .parse = parse, .note_joint_types = big_note_types, .finish = finish};
