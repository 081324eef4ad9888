// Picks a side of each `or` in each pass, and has the solver apply that side in place of the whole.
// The pick depends only on the seed and the pass, so all the variables of a row agree on it.
#include "grammar/generate/generator.h"

#include <string.h>

enum {
    ONE_SIDED = 4, // one input in this many prefers the same side in every pass
    MENDING_ROUNDS = 32
};

// A variable with the shape `min` or `max` goes to its extreme, by whichever side allows that.
static bool yields_to_shapes(const Generator *generator, const Fact *fact) {
    Set unknown = fact->variables & ~generator->solver.known;
    FOR_EACH(variable, fact_spelled(fact) & unknown ? 0 : unknown) {
        Shape shape = generator->design->styles[variable].number;
        if (shape == SHAPE_MIN || shape == SHAPE_MAX) {
            return true;
        }
    }
    return false;
}

void choices_find(Generator *generator) {
    FactList live = generator->rules->live;
    generator->choices = NULL;
    generator->choice_count = 0;
    for (size_t i = 0, index = 0; i < live.count && index < generator->solver.facts.count; i++) {
        const Fact *fact = live.items[i];
        if (fact != generator->solver.facts.items[index]) {
            continue;
        }
        if (fact->choices.count && !yields_to_shapes(generator, fact)) {
            Random random = generator_stream(generator->design->seed, STREAM_CHOICES + (int)i);
            *ARENA_PUSH(generator->scratch, generator->choices, generator->choice_count) =
                (Choice){fact, index, random_next(&random)};
        }
        index++;
    }
}

void choices_undo(Generator *generator) {
    for (size_t i = 0; i < generator->choice_count; i++) {
        generator->solver.facts.items[generator->choices[i].index] = generator->choices[i].fact;
    }
}

// Takes the first side that the other facts allow, starting from the preferred one.
static void choose(Generator *generator, const Choice *choice, int scope) {
    Solver *solver = &generator->solver;
    FactList sides = choice->fact->choices;
    uint64_t pass = choice->seed % ONE_SIDED ? generator->cursor.pass[scope] : 0;
    size_t preferred = random_mix(choice->seed + pass) % sides.count;
    size_t size = rules_slot_count(generator->rules) * sizeof(Range);
    Range before[SLOT_LIMIT];
    memcpy(before, solver->ranges, size);
    for (size_t i = 0; i < sides.count; i++) {
        const Fact *side = sides.items[(preferred + i) % sides.count];
        if (!side || !set_has(solver->fixed, side->scope)) {
            break;
        }
        solver->facts.items[choice->index] = side;
        if (solver_propagate(solver)) {
            return;
        }
        memcpy(solver->ranges, before, size);
    }
    solver->facts.items[choice->index] = choice->fact;
}

void choices_make(Generator *generator, int scope) {
    const Solver *solver = &generator->solver;
    Set drawn = solver->filling & generator->grammar->scopes[scope].variables;
    for (size_t i = 0; i < generator->choice_count; i++) {
        const Fact *fact = generator->choices[i].fact;
        bool applies = !fact->guard.branches ||
                       (fact->scope == scope && set_has(solver->known, fact->guard.tag) &&
                        cursor_passes(&generator->cursor, fact->guard));
        // In `k = 0 or a = 1`, the side that is about k has to be picked before the rows of a
        // exist.
        bool is_due =
            fact->scope == scope || (fact->direct & drawn && !set_has(solver->fixed, fact->scope));
        if (applies && is_due) {
            choose(generator, &generator->choices[i], scope);
        }
    }
}
