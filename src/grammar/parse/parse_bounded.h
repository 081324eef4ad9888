// Facts that hold one call between bounds, such as `2 <= occurrences(x) <= k`. The fact's `left` is
// the least that the call may be and its `right` the most. Either may be null.
#pragma once

#include "grammar/parse/parser.h"

typedef struct {
    const char *name;  // of the call, for messages
    const char *usage; // the remedy of those messages
    // How many tokens show that the call starts at this one, or 0.
    size_t (*starts)(const Token *token);
    // Takes the whole call, and sets the fact's subjects, which repeat.
    bool (*parse)(Parser *parser, Fact *fact);
    bool takes_aggregates; // a bound may be a sum, a count or an element
} BoundedCall;

// The whole `recognise` of such a fact.
size_t recognise_bounded(const Parser *parser, const BoundedCall *call);
// Takes the call and its bounds into a fact, which is yet to be added.
bool parse_bounded(Parser *parser, const BoundedCall *call, Fact *fact);

// What the bounds allow at the cursor.
static inline Range bounded_range(Cursor *cursor, const Fact *fact) {
    return (Range){fact->left ? cursor_evaluate(cursor, fact->left) : -WIDE_LIMIT,
                   fact->right ? cursor_evaluate(cursor, fact->right) : WIDE_LIMIT};
}

// What they allow together with the other facts of the list that bound the same call.
Range bounded_range_among(Cursor *cursor, const Fact *fact, FactList facts);
