#include "grammar/facts/big/constants.h"

#include "grammar/parse/parser.h"

enum {
    MOST_TOKENS = 64,    // in one constant, which bounds both the time and the recursion
    MOST_BITS = 3400000, // of a part of it: a little more than BIG_DIGIT_LIMIT digits take
};

const ChainSign *chain_sign(const Token *token) {
    static const ChainSign signs[] = {
        {"<=", LESS_OR_EQUAL, false}, {"<", LESS, false},          {"=", EQUAL, false},
        {"!=", UNEQUAL, false},       {">=", LESS_OR_EQUAL, true}, {">", LESS, true},
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (token_is(token, signs[i].text)) {
            return &signs[i];
        }
    }
    return NULL;
}

const Token *chain_operand_end(const Token *first) {
    const Token *token = first;
    for (int depth = 0; !token_ends_fact(token); token++) {
        depth += token_is(token, "(") || token_is(token, "[") || token_is(token, "{");
        depth -= token_is(token, ")") || token_is(token, "]") || token_is(token, "}");
        bool joins = token > first && (token_is(token, "or") || token_is(token, "then"));
        if (depth < 0 || (depth == 0 && (joins || token_is(token, ",") || chain_sign(token)))) {
            break;
        }
    }
    return token;
}

typedef struct {
    const Token *token;
    const Token *end;
    bool too_large;
} Evaluator;

static bool take(Evaluator *evaluator, const char *symbol) {
    bool found = evaluator->token < evaluator->end && token_is(evaluator->token, symbol);
    evaluator->token += found;
    return found;
}

static bool fits(Evaluator *evaluator, Wide bits) {
    evaluator->too_large |= bits > MOST_BITS;
    return !evaluator->too_large;
}

static bool raise_to(Evaluator *evaluator, mpz_t base, const mpz_t exponent) {
    if (mpz_sgn(exponent) < 0) {
        return false;
    }
    uint64_t times = mpz_fits_ulong_p(exponent) ? mpz_get_ui(exponent) : UINT64_MAX;
    if (!fits(evaluator, (Wide)MAX(mpz_sizeinbase(base, 2) - 1, 1) * times)) {
        return false;
    }
    mpz_pow_ui(base, base, times);
    return fits(evaluator, (Wide)mpz_sizeinbase(base, 2));
}

// A number such as 2.5e100, of which the lexer has kept only the text.
static bool read_long_number(Evaluator *evaluator, const char *text, mpz_t value) {
    SCOPED_BUFFER Buffer digits = {0};
    SCOPED_BUFFER Buffer written_exponent = {0};
    Buffer *part = &digits;
    size_t point = SIZE_MAX;
    for (; *text; text++) {
        point = *text == '.' ? digits.size : point;
        part = *text == 'e' || *text == 'E' ? &written_exponent : part;
        if (char_is_digit(*text) || *text == '-') {
            buffer_add_char(part, *text);
        }
    }
    SCOPED_INTEGER(exponent);
    SCOPED_INTEGER(scale);
    mpz_set_str(exponent, written_exponent.size ? buffer_string(&written_exponent) : "0", 10);
    mpz_sub_ui(exponent, exponent, digits.size - MIN(point, digits.size));
    mpz_set_ui(scale, 10);
    if (!raise_to(evaluator, scale, exponent)) {
        return false;
    }
    integer_from_text(value, buffer_slice(&digits));
    mpz_mul(value, value, scale);
    return true;
}

static bool evaluate_sum(Evaluator *evaluator, mpz_t value);

static bool evaluate_primary(Evaluator *evaluator, mpz_t value) {
    if (take(evaluator, "(")) {
        return evaluate_sum(evaluator, value) && take(evaluator, ")");
    }
    if (take(evaluator, "{")) {
        return evaluate_sum(evaluator, value) && take(evaluator, "}");
    }
    const Token *token = evaluator->token;
    if (token == evaluator->end || token->kind != TOKEN_NUMBER || token->decimals) {
        return false;
    }
    evaluator->token++;
    if (token->value == WIDE_LIMIT && char_is_digit(token->text[0])) {
        return read_long_number(evaluator, token->text, value);
    }
    integer_from_wide(value, token->value);
    return true;
}

static bool evaluate_signed(Evaluator *evaluator, mpz_t value) {
    if (take(evaluator, "-")) {
        bool evaluated = evaluate_signed(evaluator, value);
        mpz_neg(value, value);
        return evaluated;
    }
    take(evaluator, "+");
    SCOPED_INTEGER(exponent);
    return evaluate_primary(evaluator, value) &&
           (!take(evaluator, "^") ||
            (evaluate_signed(evaluator, exponent) && raise_to(evaluator, value, exponent)));
}

static bool evaluate_product(Evaluator *evaluator, mpz_t value) {
    SCOPED_INTEGER(factor);
    if (!evaluate_signed(evaluator, value)) {
        return false;
    }
    while (take(evaluator, "*") || take(evaluator, "/")) {
        bool divides = token_is(evaluator->token - 1, "/");
        if (!evaluate_signed(evaluator, factor) || (divides && mpz_sgn(factor) == 0)) {
            return false;
        }
        (divides ? mpz_fdiv_q : mpz_mul)(value, value, factor);
        if (!fits(evaluator, (Wide)mpz_sizeinbase(value, 2))) {
            return false;
        }
    }
    return true;
}

static bool evaluate_sum(Evaluator *evaluator, mpz_t value) {
    SCOPED_INTEGER(term);
    if (!evaluate_product(evaluator, value)) {
        return false;
    }
    while (take(evaluator, "+") || take(evaluator, "-")) {
        bool subtracts = token_is(evaluator->token - 1, "-");
        if (!evaluate_product(evaluator, term)) {
            return false;
        }
        (subtracts ? mpz_sub : mpz_add)(value, value, term);
    }
    return true;
}

Constancy constant_evaluate(const Token *first, const Token *end, mpz_t value) {
    Evaluator evaluator = {first, end, false};
    if (end - first > MOST_TOKENS || !evaluate_sum(&evaluator, value) || evaluator.token != end) {
        return evaluator.too_large ? CONSTANT_TOO_LARGE : NOT_CONSTANT;
    }
    if (mpz_sizeinbase(value, 10) <= BIG_DIGIT_LIMIT) {
        return CONSTANT;
    }
    SCOPED_INTEGER(limit);
    mpz_ui_pow_ui(limit, 10, BIG_DIGIT_LIMIT);
    return mpz_cmpabs(value, limit) > 0 ? CONSTANT_TOO_LARGE : CONSTANT;
}
