#include "grammar/facts/big/shrink_big.h"

#include "grammar/facts/big/bounds.h"

// Values with no more digits than this are also lowered bit by bit.
enum { FEW_DIGITS = 40 };

typedef struct {
    Shrinker *shrinker;
    BigBounds *bounds;
    Set variables; // of one scope
    Group passes;
} Lowering;

// Divides each value by `divisor` unless that is 0, or else takes `amount` off its magnitude. Then
// moves it to one that its bounds allow.
static bool try_lowering(const Lowering *lowering, const mpz_t divisor, const mpz_t amount) {
    Shrinker *shrinker = lowering->shrinker;
    if (!shrink_goes_on(shrinker)) {
        return false;
    }
    InputEdit edit = shrink_new_edit(shrinker);
    SCOPED_INTEGER(value);
    FOR_EACH(variable, lowering->variables) {
        Column *column = edit_column(&edit, variable);
        mpz_t *ends = lowering->bounds->ends[variable];
        bool prime = big_must_be_prime(shrinker->rules->constraints[variable].facts, variable);
        for (size_t pass = lowering->passes.start; pass < lowering->passes.end; pass++) {
            if (column->values[pass] == 0) {
                continue; // its alternative lacks the variable
            }
            integer_from_text(value, column_text(column, pass));
            if (mpz_sgn(divisor)) {
                mpz_tdiv_q(value, value, divisor);
            } else if (mpz_cmpabs(value, amount) > 0) {
                (mpz_sgn(value) < 0 ? mpz_add : mpz_sub)(value, value, amount);
            }
            integer_clamp(value, ends[LESSER], ends[GREATER]);
            if (prime) {
                integer_seek_prime(value, ends[LESSER]);
            }
            Slice text = integer_text(edit.arena, value);
            column->texts[pass] = text.data;
            column->values[pass] = (int64_t)text.size;
        }
    }
    return shrink_offer(shrinker, &edit);
}

static size_t longest(const Lowering *lowering) {
    int64_t most = 0;
    FOR_EACH(variable, lowering->variables) {
        for (size_t pass = lowering->passes.start; pass < lowering->passes.end; pass++) {
            most = MAX(most, lowering->shrinker->best->columns[variable].values[pass]);
        }
    }
    return (size_t)most;
}

// Drops all the digits, then the last half of them, the last quarter, and so on.
static void drop_digits(const Lowering *lowering) {
    SCOPED_INTEGER(divisor);
    SCOPED_INTEGER(zero);
    for (size_t digits = longest(lowering); digits > 0;) {
        mpz_ui_pow_ui(divisor, 10, digits);
        digits =
            try_lowering(lowering, divisor, zero) ? MIN(digits, longest(lowering)) : digits / 2;
    }
}

// Takes off as much as a short value can lose, by bisection, unless it cannot even lose 1.
static void subtract_bits(const Lowering *lowering) {
    SCOPED_INTEGER(amount);
    SCOPED_INTEGER(zero);
    mpz_set_ui(amount, 1);
    if (longest(lowering) > FEW_DIGITS || !try_lowering(lowering, zero, amount)) {
        return;
    }
    for (mpz_mul_2exp(amount, amount, longest(lowering) * 10 / 3); mpz_sgn(amount);
         mpz_tdiv_q_2exp(amount, amount, 1)) {
        try_lowering(lowering, zero, amount);
    }
}

void big_shrink(Shrinker *shrinker, const Fact *fact) {
    const Rules *rules = shrinker->rules;
    SCOPED_BIG_BOUNDS BigBounds bounds;
    big_bounds_find(&bounds, rules->grammar, rules->all, rules->ranges, false);
    size_t passes = shrinker->best->extents[fact->scope].passes;
    Set together = big_variables(rules->grammar) & rules->grammar->scopes[fact->scope].variables;
    // The variables go together first, since the failure may need them to stay close.
    if (together != fact->constrains && set_first(together) == fact->subjects[0]) {
        drop_digits(&(Lowering){shrinker, &bounds, together, {0, passes}});
    }
    drop_digits(&(Lowering){shrinker, &bounds, fact->constrains, {0, passes}});
    for (size_t pass = 0; pass < passes && shrink_allows(shrinker, passes, 1); pass++) {
        Lowering one = {shrinker, &bounds, fact->constrains, {pass, pass + 1}};
        drop_digits(&one);
        subtract_bits(&one);
    }
}
