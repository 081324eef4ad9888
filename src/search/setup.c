#include "search/setup.h"

static void add_region(Arena *arena, StressSetup *setup, size_t subtask) {
    const Problem *problem = setup->problem;
    size_t count = setup->region_count;
    *ARENA_PUSH(arena, setup->region_subtasks, count) = subtask + 1;
    *ARENA_PUSH(arena, setup->regions, setup->region_count) =
        (Region){.grammar = problem->grammar, .within = problem->subtasks[subtask].facts};
}

// The last subtask that allows every input; or else the last of all.
static size_t widest_subtask(const Problem *problem) {
    size_t widest = problem->subtask_count - 1;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        if (!subtask_is_restricted(&problem->subtasks[s])) {
            widest = s;
        }
    }
    return widest;
}

static void list_regions(Arena *arena, StressSetup *setup) {
    if (setup->subtask) {
        add_region(arena, setup, setup->subtask - 1);
        return;
    }
    const Problem *problem = setup->problem;
    size_t widest = widest_subtask(problem);
    add_region(arena, setup, widest);
    for (size_t s = 0; s < problem->subtask_count; s++) {
        if (s != widest && subtask_is_restricted(&problem->subtasks[s])) {
            add_region(arena, setup, s);
        }
    }
}

// A random maximal input, and the maximal ones of the widest region's default plan.
static void list_maximal_recipes(Arena *arena, StressSetup *setup) {
    Recipe *recipes = NULL;
    *ARENA_PUSH(arena, recipes, setup->maximal_recipe_count) = (Recipe){.size = SIZE_LARGEST};
    size_t plan_size = 0;
    const Recipe *plan = plan_default(arena, &setup->regions[0], &plan_size);
    for (size_t i = 0; i < plan_size; i++) {
        if (slice_starts_with(slice_of(plan[i].name), "max-")) {
            *ARENA_PUSH(arena, recipes, setup->maximal_recipe_count) = plan[i];
        }
    }
    setup->maximal_recipes = recipes;
}

void stress_setup_prepare(Arena *arena, StressSetup *setup) {
    setup->trial.subtasks = (SubtaskFinder){setup->problem, setup->toolbox, setup->subtask};
    if (setup->problem->grammar) {
        list_regions(arena, setup);
    }
    if (setup->uses_grammar) {
        list_maximal_recipes(arena, setup);
    }
}

void stress_setup_free(StressSetup *setup) {
    for (size_t i = 0; i < STRESS_PROGRAM_COUNT; i++) {
        checked_free(setup->programs[i]);
    }
}

bool stress_setup_is_fast(const StressSetup *setup) {
    bool fast = false;
    for (size_t i = 0; i < STRESS_PROGRAM_COUNT; i++) {
        fast |= checked_is_fast(setup->programs[i]);
    }
    return fast;
}

Gate stress_gate(const StressSetup *setup) {
    return (Gate){setup->problem, &setup->toolbox,
                  trial_for_answers(setup->trial, setup->promiser)};
}
