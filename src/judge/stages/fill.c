#include "judge/stages/fill.h"

#include "judge/stages/stages.h"

#include <stdlib.h>
#include <string.h>

// After this many rounds a subtask must have few inputs, so that equal tests are kept.
enum { ROUNDS_FOR_DISTINCT = 12 };

// The default plan of one subtask.
typedef struct {
    const Recipe *recipes;
    size_t recipe_count;
    const size_t *ranked;
    size_t worth_repeating;
    size_t taken;  // tests listed so far, including those dropped since
    size_t wanted; // tests still to list
} Supply;

struct Filling {
    Arena *arena;
    ProblemResult *judged;
    const TestEntry *entry;
    uint64_t seed;
    Supply *supplies; // per subtask
    size_t round;
    size_t settled; // the tests before this one stay
};

Filling *filling_new(Arena *arena, ProblemResult *judged, uint64_t seed) {
    const Problem *problem = judged->problem;
    const TestEntry *entry = problem_default_entry(problem);
    if (!problem->test_count || !entry) {
        return NULL;
    }
    Filling *filling = ARENA_NEW(arena, Filling, 1);
    *filling = (Filling){.arena = arena,
                         .judged = judged,
                         .entry = entry,
                         .seed = seed,
                         .supplies = ARENA_NEW(arena, Supply, problem->subtask_count)};
    for (size_t s = 0; s < problem->subtask_count; s++) {
        Supply *supply = &filling->supplies[s];
        supply->recipes = judged->subtasks[s].plan.recipes;
        supply->recipe_count = judged->subtasks[s].plan.count;
        supply->ranked =
            plan_rank(arena, supply->recipes, supply->recipe_count, &supply->worth_repeating);
    }
    return filling;
}

// Finds how many tests each subtask lacks, given those of the other entries.
static void share_out(Filling *filling) {
    const ProblemResult *judged = filling->judged;
    const Problem *problem = judged->problem;
    const size_t *have = tests_per_subtask(filling->arena, judged);
    size_t *shares = ARENA_NEW(filling->arena, size_t, problem->subtask_count);
    memcpy(shares, have, problem->subtask_count * sizeof *shares);
    problem_share_tests(problem, shares);
    for (size_t s = 0; s < problem->subtask_count; s++) {
        filling->supplies[s].wanted = shares[s] - have[s];
    }
}

static void drop_repeats(Filling *filling) {
    ProblemResult *judged = filling->judged;
    size_t kept = filling->settled;
    for (size_t t = kept; t < judged->test_count; t++) {
        const Test *test = &judged->tests[t];
        if (!test->fault && test_repeats_earlier(judged, kept, test)) {
            filling->supplies[test->made_for - 1].wanted++;
        } else {
            judged->tests[kept++] = *test;
        }
    }
    judged->test_count = kept;
}

// Every recipe that is not trivial is taken once, then the trivial ones, and then the others again.
static void take_recipe(Filling *filling, size_t subtask) {
    Supply *supply = &filling->supplies[subtask];
    size_t rank = supply->taken++;
    size_t number = 1;
    if (rank >= supply->recipe_count) {
        number = 2 + (rank - supply->recipe_count) / supply->worth_repeating;
        rank = (rank - supply->recipe_count) % supply->worth_repeating;
    }
    plan_add_default_test(filling->arena, filling->judged, filling->entry, subtask,
                          &supply->recipes[supply->ranked[rank]], number, filling->seed);
}

// By entry, and within the default plan by subtask and then as the plan has them, smallest first.
static int compare_tests(const void *a, const void *b) {
    const Test *x = a;
    const Test *y = b;
    if (x->entry != y->entry) {
        return x->entry < y->entry ? -1 : 1;
    }
    if (x->made_for != y->made_for) {
        return x->made_for < y->made_for ? -1 : 1;
    }
    if (x->recipe != y->recipe) {
        return x->recipe < y->recipe ? -1 : 1;
    }
    return (x->number > y->number) - (x->number < y->number);
}

bool filling_add_tests(Filling *filling) {
    ProblemResult *judged = filling->judged;
    if (filling->round == 0) {
        share_out(filling);
    } else if (filling->round <= ROUNDS_FOR_DISTINCT) {
        drop_repeats(filling);
    }
    filling->round++;
    filling->settled = judged->test_count;
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        for (Supply *supply = &filling->supplies[s]; supply->wanted > 0; supply->wanted--) {
            take_recipe(filling, s);
        }
    }
    if (judged->test_count > filling->settled) {
        return true;
    }
    qsort(judged->tests, judged->test_count, sizeof *judged->tests, compare_tests);
    return false;
}
