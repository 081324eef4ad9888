// One input, parsed: reading, printing, generating and shrinking it.
#pragma once

#include "base/buffer.h"
#include "grammar/grammar.h"

// The values of one input, which meet the facts of its grammar.
typedef struct Input Input;

typedef enum { SIZE_LARGEST, SIZE_SMALLEST, SIZE_RANDOM } SizeChoice;

// How far an input may depart from its recipe. What is let go gets shapes and scales from the seed.
typedef enum {
    VARY_NOTHING,
    VARY_UNSHAPED, // the values that the recipe gives no shape
    VARY_SHAPES,   // all but the sizes
    VARY_SIZES,
} Variation;

// How to make a test within a region.
typedef struct {
    const char *name;    // of a default recipe, such as "max-sorted"
    const Facts *narrow; // holds as well
    const Shapes *shapes;
    SizeChoice size;
    Variation variation; // set by recipe_varied
    size_t size_cap;     // sizes stay within about this, unless it is 0
    bool first_plan; // of `plan: 1`, whose tests keep their bytes even where they could be larger
    bool packs;      // its input comes from input_pack, if that gives one
} Recipe;

// Parses and validates the bytes of a test; the error has the line, the column and the fact broken.
// A BOM, CRLF, stray blanks and a missing last newline are accepted, and the first of them is
// described in `blemish`, if that is not null; its fault is FAULT_NONE for a clean file.
// The input may point into the source, which must outlive it.
const Input *input_read(Arena *arena, const Grammar *grammar, const Source *source, Error *blemish,
                        Error *error);
// Whether the input meets further facts.
bool input_meets(const Input *input, const Facts *facts);
// Appends the input as a clean test.
void input_print(const Input *input, Buffer *out);
// How many numbers and characters it holds.
size_t input_size(const Input *input);

// Makes an input. The same arguments give the same input on every machine.
const Input *input_generate(Arena *arena, const Region *region, const Recipe *recipe, uint64_t seed,
                            Error *error);
// Makes an input for stress testing, with shapes and value scales drawn from the seed. Its sizes
// stay within about `size_cap`, or are the least that the region allows.
const Input *input_sample(Arena *arena, const Region *region, size_t size_cap, uint64_t seed,
                          Error *error);
// Whether it asks for any shape.
bool recipe_has_shapes(const Recipe *recipe);
// A recipe that departs from another, with sizes within about `size_cap` unless that is 0.
Recipe recipe_varied(Arena *arena, const Recipe *recipe, Variation variation, size_t size_cap);
// The recipes of plan 1 for one subtask, smallest first. For the newest plan, see plan.h.
const Recipe *plan_default(Arena *arena, const Region *region, size_t *count);
// The indices of a plan's recipes, in the order in which to take them if not all are wanted: large
// and varied ones first. The first `worth_repeating` are not trivial.
size_t *plan_rank(Arena *arena, const Recipe *plan, size_t count, size_t *worth_repeating);

typedef enum { SHRINK_REJECT, SHRINK_ACCEPT, SHRINK_STOP } ShrinkReply;
// Says whether a candidate, valid and within the region, still fails in the same way.
typedef ShrinkReply ShrinkTest(void *context, const Input *candidate);
// Takes accepted steps until no single step helps, or the test says to stop.
const Input *input_shrink(Arena *arena, const Region *region, const Input *input, ShrinkTest *test,
                          void *context);

// A test that can also try many candidates at once.
typedef struct {
    ShrinkTest *test;
    // Is shown, in order, the candidates that will come next if none of them is accepted.
    void (*add)(void *context, const Input *candidate);
    // Says how many of those, from the first, `test` would reject, and forgets them. It may say
    // fewer. `test` is not asked about that many.
    size_t (*screen)(void *context);
    void *context;
} ShrinkJudge;
// The same as input_shrink, with the same result.
const Input *input_shrink_in_batches(Arena *arena, const Region *region, const Input *input,
                                     const ShrinkJudge *judge);
