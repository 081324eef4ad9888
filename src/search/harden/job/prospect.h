// A prospect is an input that has been tried, with the features that it showed. A feature is a
// number that stands for one thing seen, such as an edge of the main solution or a rival's failure.
#pragma once

#include "grammar/coverage.h"
#include "grammar/recipes.h"
#include "problem/subtask_set.h"
#include "run/fast/batch.h"

// The kinds of feature.
typedef enum {
    SIGNAL_EDGE,   // an edge of the main solution, with the bucket of its hits
    SIGNAL_ANSWER, // a class of answers
    SIGNAL_TRAIT,  // where the input lies within its bounds
    SIGNAL_RIVAL,  // a rival fails on it
    SIGNAL_COUNT,
} Signal;

// Each signal has a range of features.
enum {
    FIRST_ANSWER_FEATURE = 1 << (EDGE_HASH_BITS + EDGE_BUCKET_BITS),
    FIRST_TRAIT_FEATURE = FIRST_ANSWER_FEATURE + (1 << 14),
    FIRST_RIVAL_FEATURE = FIRST_TRAIT_FEATURE + (1 << 14),
};

// A test of up to this many bytes is stored as a file.
enum { SMALL_TEST_BYTES = 4 * KIB };

// Where inputs come from.
typedef enum {
    LANE_TINY,
    LANE_SMALL,
    LANE_MEDIUM,
    LANE_MAXIMAL,
    LANE_EDITED,    // edits of inputs with rare features
    LANE_BOUNDARY,  // either side of where a number changes the answer
    LANE_GENERATED, // by a generator program
    LANE_COUNT,
} InputLane;

// How to make an input again.
typedef struct {
    InputLane lane;
    size_t subtask; // by index
    uint64_t seed;
    bool by_recipe;       // recipe_draw with `recipe_seed`
    uint64_t recipe_seed; // which is shared by the inputs of one recipe
    size_t size_cap;      // of the recipe
    size_t generator;     // under LANE_GENERATED
    int moved;            // under LANE_BOUNDARY, the variable whose number was moved
    const Recipe *recipe; // in place of a drawn one; or null
} Origin;

typedef struct {
    Origin origin;
    Slice text; // `data` is null once it is dropped, which needs an origin that can remake it
    size_t bytes;
    Digest digest;
    SubtaskSet members;
    Slice answer; // only while its job lasts; `data` is null if there is none
    uint64_t answer_hash;
    int64_t cpu_us; // of the main solution
    uint32_t *features;
    size_t feature_count;
    size_t feature_room;
} Prospect;

Signal feature_signal(uint32_t feature);
uint32_t feature_of_rival(size_t rival);
// These keep the features in the arena.
void prospect_add_feature(Arena *arena, Prospect *prospect, uint32_t feature);
// Stores a copy of the answer, and adds its classes.
void prospect_set_answer(Arena *arena, Prospect *prospect, Slice answer);
// `seen` has the input's span of each of the measures.
void prospect_add_traits(Arena *arena, Prospect *prospect, const BoundsCoverage *bounds,
                         const Span *seen);
// Adds a trait for each two of the solutions' words that the input holds, with their variables.
void prospect_add_words(Arena *arena, Prospect *prospect, const Input *input,
                        const Literals *literals);
bool prospect_has(const Prospect *prospect, uint32_t feature);
// Whether it is to be stored as a recipe or a generator's command, and not as a file.
bool prospect_is_remade(const Prospect *prospect);
// A copy in the arena, without the answer, and without a text that can be remade.
Prospect prospect_copy(Arena *arena, const Prospect *prospect);
