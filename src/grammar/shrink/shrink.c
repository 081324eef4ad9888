#include "grammar/shrink/shrinker.h"
#include "grammar/solve/region.h"
#include "grammar/validate/check.h"

// How many parts a list is split into at first, and by how much that grows when no step helps.
enum { FIRST_PIECES = 8, FINER = 8 };

static void shrink_values(Shrinker *shrinker) {
    const Rules *rules = shrinker->rules;
    for (int variable = 0; variable < rules->grammar->variable_count; variable++) {
        shrinker->wasted = 0;
        if (set_has(rules->grammar->strings, variable)) {
            shrink_letters(shrinker, variable);
        } else if (!set_has(rules->sizes, variable)) {
            shrink_numbers(shrinker, variable);
        }
    }
    shrink_sizes(shrinker, true);
}

static void shrink_by_facts(Shrinker *shrinker) {
    FactList facts = shrinker->rules->all;
    for (size_t i = 0; i < facts.count && !shrinker->stopped; i++) {
        if (facts.items[i]->kind->shrink) {
            shrinker->wasted = 0;
            facts.items[i]->kind->shrink(shrinker, facts.items[i]);
        }
    }
}

static void search(Shrinker *shrinker) {
    while (!shrinker->stopped) {
        size_t size = shrinker->best->size;
        shrinker->improved = false;
        shrinker->skipped = false;
        shrink_sizes(shrinker, false);
        shrink_by_facts(shrinker);
        if (shrinker->best->size > size - size / 4 || !shrinker->improved) {
            shrink_values(shrinker);
        }
        if (!shrinker->improved && (!shrinker->skipped || shrinker->pieces > VALUE_LIMIT)) {
            return;
        }
        shrinker->pieces *= shrinker->improved ? 1 : FINER;
    }
}

const Input *input_shrink(Arena *arena, const Region *region, const Input *input, ShrinkTest *test,
                          void *context) {
    return input_shrink_in_batches(arena, region, input, &(ShrinkJudge){test, .context = context});
}

const Input *input_shrink_in_batches(Arena *arena, const Region *region, const Input *input,
                                     const ShrinkJudge *judge) {
    SCOPED_ARENA Arena lasting = {0};
    Error unused;
    const Rules *rules = region_rules(&lasting, region, NULL, &unused);
    if (!rules || region_broken_fact(region, NULL, input)) {
        return input;
    }
    Shrinker *shrinker = ARENA_NEW(&lasting, Shrinker, 1);
    *shrinker = (Shrinker){region, rules, judge, input, .pieces = FIRST_PIECES};
    search(shrinker);
    InputEdit edit = shrink_new_edit(shrinker);
    const Input *result = shrinker->best == input ? input : edit_build(&edit, arena);
    arena_free(&shrinker->kept);
    arena_free(&shrinker->trial);
    arena_free(&shrinker->work);
    return result;
}
