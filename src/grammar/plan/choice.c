// Which recipes of the default plan to take, where a subtask is to have a set number of tests.
#include "grammar/input.h"
#include "grammar/model/model.h"

#include <string.h>

typedef enum {
    WORTH_LARGE,
    WORTH_BOUND,  // takes values to their upper bounds
    WORTH_LESSER, // tells a slow solution from a wrong one
    WORTH_TRIVIAL,
    WORTH_COUNT
} Worth;

// The kinds take turns. When one runs out, the first that is left stands in.
static const Worth turns[] = {WORTH_LARGE, WORTH_BOUND, WORTH_LARGE, WORTH_LESSER};

static Worth worth_of(const Recipe *recipe) {
    Shapes none = {0};
    const Shapes *shapes = recipe->shapes ? recipe->shapes : &none;
    if (recipe->size == SIZE_SMALLEST || shapes->all_values == SHAPE_MIN ||
        shapes->all_values == SHAPE_EQUAL || (shapes->aim && !shapes->aim_is_high)) {
        return WORTH_TRIVIAL;
    }
    if (shapes->aim || shapes->all_values == SHAPE_MAX) {
        return WORTH_BOUND;
    }
    return recipe->size == SIZE_LARGEST && !shapes->size_cap && !recipe->size_cap ? WORTH_LARGE
                                                                                  : WORTH_LESSER;
}

size_t *plan_rank(Arena *arena, const Recipe *plan, size_t count, size_t *worth_repeating) {
    size_t *lists[WORTH_COUNT] = {0};
    size_t lengths[WORTH_COUNT] = {0};
    // The plain maximal test goes first, then the plan's other shapes, then what precedes them.
    size_t first = 0;
    while (first < count && strcmp(plan[first].name, "max") != 0) {
        first++;
    }
    for (size_t i = 0; i < count; i++) {
        size_t index = (first + i) % count;
        Worth worth = worth_of(&plan[index]);
        *ARENA_PUSH(arena, lists[worth], lengths[worth]) = index;
    }
    size_t *ranked = ARENA_NEW(arena, size_t, count);
    size_t taken[WORTH_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        Worth worth = turns[i % COUNT_OF(turns)];
        for (Worth next = WORTH_LARGE; taken[worth] == lengths[worth]; next++) {
            worth = next;
        }
        ranked[i] = lists[worth][taken[worth]++];
    }
    *worth_repeating = MAX(count - lengths[WORTH_TRIVIAL], 1);
    return ranked;
}
