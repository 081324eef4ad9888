#include "grammar/solve/constraints.h"

Slice alphabet_with(Arena *arena, Slice alphabet, const Letters *letters) {
    char *kept = arena_alloc(arena, sizeof letters->has, 1);
    size_t size = 0;
    for (size_t i = 0; i < (alphabet.data ? alphabet.size : sizeof letters->has); i++) {
        kept[size] = (char)(alphabet.data ? alphabet.data[i] : (char)i);
        size += letters->has[(unsigned char)kept[size]];
    }
    return (Slice){kept, size};
}

bool constraints_add(Arena *arena, Constraints *constraints, const Fact *fact) {
    fact_list_add(arena, &constraints->facts, fact);
    const StructureOps *structure = fact->kind->structure;
    const Fact *earlier = constraints->structure;
    if (structure && !earlier) {
        constraints->structure = fact;
    } else if (structure && structure->merge && earlier->kind == fact->kind) {
        constraints->structure = structure->merge(arena, earlier, fact);
    }
    if (fact->kind->values && fact->kind->values->list) {
        constraints->listed = fact;
    }
    if (fact->alphabet) {
        constraints->alphabet = alphabet_with(arena, constraints->alphabet, fact->alphabet);
        return constraints->alphabet.size > 0;
    }
    return true;
}

const Fact *constraints_order(const Constraints *constraints) {
    const Fact *order = NULL;
    for (size_t i = 0; i < constraints->facts.count && !(order && order->no_repeats); i++) {
        if (constraints->facts.items[i]->direction != UNORDERED) {
            order = constraints->facts.items[i];
        }
    }
    return order;
}

const Fact *constraints_distinct(const Constraints *constraints) {
    const Fact *distinct = NULL;
    for (size_t i = 0; i < constraints->facts.count; i++) {
        const Fact *fact = constraints->facts.items[i];
        if (fact->no_repeats && fact->direction == UNORDERED) {
            distinct = fact;
            if (fact->subject_count == 1) {
                break;
            }
        }
    }
    return distinct;
}

bool constraints_forbid_repeats(const Constraints *constraints) {
    for (size_t i = 0; i < constraints->facts.count; i++) {
        const Fact *fact = constraints->facts.items[i];
        if (fact->no_repeats && fact->subject_count == 1) {
            return true;
        }
    }
    return false;
}

bool constraints_skip_values(const Constraints *constraints) {
    for (size_t i = 0; i < constraints->facts.count; i++) {
        if (constraints->facts.items[i]->kind->values) {
            return true;
        }
    }
    return false;
}

// Each fact in turn moves the end of the range to a value that it allows, until none moves it.
bool constraints_first_value(const Constraints *constraints, Range range, Direction direction,
                             Wide *value) {
    if (range_is_empty(range)) {
        return false;
    }
    Wide *end = direction == DESCENDING ? &range.high : &range.low;
    size_t count = constraints->facts.count;
    for (size_t i = 0, agreed = 0; agreed < count; i = (i + 1) % count) {
        const Fact *fact = constraints->facts.items[i];
        Wide allowed = *end;
        if (fact->kind->values && !fact->kind->values->first(fact, range, direction, &allowed)) {
            return false;
        }
        agreed = allowed == *end ? agreed + 1 : 1;
        *end = allowed;
    }
    *value = *end;
    return true;
}
