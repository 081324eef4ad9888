#include "grammar/validate/check.h"

bool check_here(Cursor *cursor, const Fact *fact) {
    return !cursor_passes(cursor, fact->guard) || fact->kind->holds_here(cursor, fact);
}

bool check_each_pass(Cursor *cursor, const Fact *fact, Violation *violation) {
    const Input *input = cursor->input;

    for (size_t index = 0; index < input_group_count(input, fact->scope); index++) {
        Group group = cursor_enter(cursor, fact->scope, index);
        for (size_t pass = group.start; pass < group.end; pass++) {
            cursor->pass[fact->scope] = pass;
            if (!check_here(cursor, fact)) {
                violation->pass = pass;
                return false;
            }
        }
    }
    return true;
}

bool check_each_group(Cursor *cursor, const Fact *fact, Violation *violation, GroupCheck *check) {
    SCOPED_ARENA Arena scratch = {0};
    for (size_t index = 0; index < input_group_count(cursor->input, fact->scope); index++) {
        Group group = cursor_enter(cursor, fact->scope, index);
        arena_reset(&scratch);
        if (!check(&scratch, cursor, fact, group, violation)) {
            return false;
        }
    }
    return true;
}

bool check_fact(const Input *input, const Fact *fact, Violation *violation) {
    Cursor cursor;
    cursor_start(&cursor, input);
    *violation = (Violation){.fact = fact, .scope = fact->scope};
    return fact->kind->check(&cursor, fact, violation);
}

// A tree or a graph is listed after the bounds that it implies, so its check can rely on its
// vertices being in range.
bool check_facts(const Input *input, FactList facts, Violation *violation) {
    for (size_t i = 0; i < facts.count; i++) {
        if (!check_fact(input, facts.items[i], violation)) {
            return false;
        }
    }
    return true;
}

bool input_meets(const Input *input, const Facts *facts) {
    Violation violation;
    return !facts || check_facts(input, facts->list, &violation);
}

const Fact *region_broken_fact(const Region *region, const Facts *narrow, const Input *input) {
    static const Fact nothing = {.text = "not any input"};
    const Facts *required[] = {&region->grammar->facts, region->within, narrow};
    Violation violation;
    for (size_t i = 0; i < COUNT_OF(required); i++) {
        if (required[i] && !check_facts(input, required[i]->list, &violation)) {
            return violation.fact;
        }
    }
    for (size_t i = 0; i < region->outside_count; i++) {
        if (input_meets(input, region->outside[i])) {
            return region->outside[i] ? &region->outside[i]->opposite : &nothing;
        }
    }
    return NULL;
}
