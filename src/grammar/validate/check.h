// Whether an input meets facts, and where it does not.
#pragma once

#include "grammar/model/fact.h"

// The first place where a fact is broken.
struct Violation {
    const Fact *fact;
    int scope;
    size_t pass;
    const char *reason; // optional; completes "`x` is 5, which ...", as "is out of order" does
    bool in_string;     // the fault is one character of the fact's first subject
    size_t letter;      // the offset of that character, else 0
    Set absent;         // optional: the subjects that the row lacks, being of other alternatives
};

// Whether a fact holds throughout an input that has been through input_finish.
bool check_fact(const Input *input, const Fact *fact, Violation *violation);
bool check_facts(const Input *input, FactList facts, Violation *violation);
// Whether a fact whose kind has `holds_here` holds at the cursor.
bool check_here(Cursor *cursor, const Fact *fact);

// The first fact of the grammar, `within` or `narrow` that the input breaks, or one of an exclusion
// that it meets; null if it is in the region.
const Fact *region_broken_fact(const Region *region, const Facts *narrow, const Input *input);

// The rest helps a kind of fact to write its `check` operation.

// The whole `check` of a kind that has `holds_here`.
bool check_each_pass(Cursor *cursor, const Fact *fact, Violation *violation);
// Checks one group of the fact's scope. The cursor is in that group, and `scratch` is empty.
typedef bool GroupCheck(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation);
bool check_each_group(Cursor *cursor, const Fact *fact, Violation *violation, GroupCheck *check);

// Notes where and why the fact is broken, and returns false.
static inline bool violation_at(Violation *violation, size_t pass, const char *reason) {
    violation->pass = pass;
    violation->reason = reason;
    return false;
}
