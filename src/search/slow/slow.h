// Looks for the input on which a solution is slowest; see docs/slow-inputs.md. Recipes are screened
// at two small sizes, the best are mutated, and the finalists get ordinary runs at full size.
#pragma once

#include "grammar/recipes.h"
#include "trial/draw.h"

typedef struct {
    Gate gate;                // its problem must have a grammar
    const Solution *solution; // whose source gives the literals and the build with coverage
    Trial trial;              // of that solution's ordinary build
    size_t subtask;           // to stay within, from 1; or 0 for the widest
    uint64_t seed;
    // At least one of these is not 0. The time leaves out compiling and the last runs at full size.
    uint64_t recipe_limit;
    int64_t time_limit_us;
    bool no_fast; // start a process for every run
} SlowRequest;

// An input of full size, and an ordinary run on it. input_draw makes it from the recipe and the
// seed, in the region of the result's subtask.
typedef struct {
    const Recipe *recipe; // null if there is no such input
    uint64_t seed;
    Outcome outcome; // the output is not checked, so AC means only that the run ended normally
} SlowInput;

typedef struct {
    SlowInput slowest; // is over the time limit if its verdict is TLE
    Slice text;        // of the slowest
    SlowInput broken;  // the first that gave RE, MLE or OLE
    size_t subtask;    // that the inputs were drawn for, from 1
    int64_t random_us; // the CPU time on a random input of full size, or 0

    size_t screened;     // recipes
    size_t finalists;    // inputs of full size that were run
    size_t refused;      // recipes that gave no valid input
    const char *refusal; // why the first of them did not
    bool counted_blocks; // false if the screening had only CPU time to go by
    int64_t search_us;
    size_t workers;
} SlowResult;

// Ends as soon as an input passes the time limit. The result lies in the arena. Fails only when the
// judge or one of the problem's programs is at fault, or the grammar gives no input.
bool slow_search(Engine *engine, Arena *arena, const SlowRequest *request, SlowResult *result,
                 Error *error);
