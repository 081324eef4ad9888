// The facts that can be stated of a big variable: comparisons, orders and primality.
#pragma once

#include "grammar/facts/big/integer.h"
#include "grammar/model/fact.h"

enum { LESSER, GREATER };

// The details of a comparison. Each side is a big variable, an ordinary expression or, where the
// fact has no `left` or no `right`, the constant. The fact makes no promise of a relation, because
// to the solver a big variable's expression is its length.
typedef struct {
    Relation relation;
    int big[2];      // the variable on each side, or NONE
    char constant[]; // takes the rest of the details
} BigComparison;

extern const FactKind big_comparison_kind;
extern const FactKind big_order_kind;
extern const FactKind big_prime_kind;

// Null for any other kind of fact.
static inline const BigComparison *big_comparison(const Fact *fact) {
    return fact->kind == &big_comparison_kind ? (const BigComparison *)fact->details.data : NULL;
}

static inline const Expr *big_side(const Fact *fact, int side) {
    return side == LESSER ? fact->left : fact->right;
}

Slice big_constant(const Fact *fact);
// The text of a big variable at the cursor.
Slice big_text(const Cursor *cursor, int variable);
bool big_must_be_prime(FactList facts, int variable);
// The `explain` operation of every fact about big variables.
void big_explain(Buffer *out, Cursor *cursor, const Violation *violation);
