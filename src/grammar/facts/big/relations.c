#include "grammar/facts/big/relations.h"

#include "grammar/validate/explain.h"

Slice big_constant(const Fact *fact) {
    return slice_part(fact->details, sizeof(BigComparison), fact->details.size);
}

Slice big_text(const Cursor *cursor, int variable) {
    return column_text(&cursor->input->columns[variable],
                       cursor->pass[cursor->input->grammar->variables[variable].scope]);
}

bool big_must_be_prime(FactList facts, int variable) {
    for (size_t i = 0; i < facts.count; i++) {
        if (facts.items[i]->kind == &big_prime_kind && facts.items[i]->subjects[0] == variable) {
            return true;
        }
    }
    return false;
}

void big_explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    const Fact *fact = violation->fact;
    for (size_t i = 0; i < fact->subject_count; i++) {
        buffer_format(out, "%s`%s` is ", i ? " and " : "",
                      cursor->input->grammar->variables[fact->subjects[i]].name);
        digits_show(out, big_text(cursor, fact->subjects[i]));
    }
    FOR_EACH(variable, fact->direct & ~fact->constrains) {
        explain_variable(out, cursor, variable);
    }
}

enum { WIDE_ROOM = 48 };

static Slice side_text(Cursor *cursor, const Fact *fact, int side, char room[WIDE_ROOM]) {
    int variable = big_comparison(fact)->big[side];
    if (variable != NONE) {
        return big_text(cursor, variable);
    }
    if (!big_side(fact, side)) {
        return big_constant(fact);
    }
    SCOPED_INTEGER(value);
    integer_from_wide(value, cursor_evaluate(cursor, big_side(fact, side)));
    return slice_of(mpz_get_str(room, 10, value));
}

static bool comparison_holds(Cursor *cursor, const Fact *fact) {
    char room[2][WIDE_ROOM];
    int order = digits_compare(side_text(cursor, fact, LESSER, room[LESSER]),
                               side_text(cursor, fact, GREATER, room[GREATER]));
    return relation_is_sure(big_comparison(fact)->relation, range_point(order), range_point(0));
}

const FactKind big_comparison_kind =
    FACT_KIND("big compare", check_each_pass, big_explain, .holds_here = comparison_holds);

static bool check_order_in(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                           Violation *violation) {
    (void)scratch;
    Slice previous = {0};
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        cursor->pass[fact->scope] = pass;
        if (!cursor_passes(cursor, fact->guard)) {
            continue;
        }
        Slice text = big_text(cursor, fact->subjects[0]);
        int rise = fact->direction == DESCENDING ? digits_compare(previous, text)
                                                 : digits_compare(text, previous);
        if (previous.size && (rise < 0 || (rise == 0 && fact->no_repeats))) {
            return violation_at(violation, pass, "is out of order");
        }
        previous = text;
    }
    return true;
}

static bool check_order(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_order_in);
}

const FactKind big_order_kind = FACT_KIND("big order", check_order, big_explain, );

static bool prime_holds(Cursor *cursor, const Fact *fact) {
    SCOPED_INTEGER(value);
    integer_from_text(value, big_text(cursor, fact->subjects[0]));
    return integer_is_prime(value);
}

static bool check_prime(Cursor *cursor, const Fact *fact, Violation *violation) {
    violation->reason = "is not a prime";
    return check_each_pass(cursor, fact, violation);
}

const FactKind big_prime_kind =
    FACT_KIND("big prime", check_prime, big_explain, .holds_here = prime_holds);
