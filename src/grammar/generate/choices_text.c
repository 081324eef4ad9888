// Writes the strings that the chosen sides of an `or` ask for.
#include "grammar/generate/generator.h"

#include <string.h>

enum { MENDING_ROUNDS = 32 };

// Lets the chosen sides rewrite one string, again if one of them undoes the work of another.
static void spell_string(Generator *generator, int variable, Random *random, char *text,
                         char *before) {
    Cursor *cursor = &generator->cursor;
    Slice alphabet = generator->rules->constraints[variable].alphabet;
    size_t size = (size_t)cursor_value(cursor, variable);
    for (int round = 0; round < MENDING_ROUNDS; round++) {
        memcpy(before, text, size);
        bool changed = false;
        for (size_t i = 0; i < generator->choice_count; i++) {
            const Fact *side = generator->solver.facts.items[generator->choices[i].index];
            if (side != generator->choices[i].fact && set_has(fact_spelled(side), variable) &&
                side->kind->mend_text) {
                side->kind->mend_text(cursor, side, random,
                                      generator->design->styles[variable].content, alphabet, text);
                changed |= memcmp(before, text, size) != 0;
            }
        }
        if (!changed) {
            return;
        }
    }
}

bool choices_spell(Generator *generator, int variable, Random *random) {
    const Variable *declared = &generator->grammar->variables[variable];
    const Column *column = &generator->input->columns[variable];
    bool wanted = false;
    for (size_t i = 0; i < generator->choice_count; i++) {
        wanted |= set_has(fact_spelled(generator->choices[i].fact), variable);
    }
    SCOPED_BUFFER Buffer before = {0};
    for (size_t pass = 0; wanted && pass < generator->input->extents[declared->scope].passes;
         pass++) {
        cursor_seek(&generator->cursor, declared->scope, pass);
        if (!cursor_passes(&generator->cursor, declared->guard) || column->values[pass] == 0) {
            continue;
        }
        if (!generator_reload(generator, declared->scope)) {
            return false;
        }
        generator->solver.ranges[variable] = range_point(column->values[pass]);
        choices_make(generator, declared->scope);
        spell_string(generator, variable, random, (char *)column->texts[pass],
                     buffer_reserve(&before, (size_t)column->values[pass]));
    }
    return true;
}
