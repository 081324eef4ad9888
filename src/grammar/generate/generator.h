// One attempt at making an input. Variables are filled a whole column at a time, in order, each
// within the range that the solver leaves it. Every function that fails gives up the attempt.
#pragma once

#include "generators/numbers.h"
#include "grammar/recipe/apply.h"
#include "grammar/solve/region.h"
#include "grammar/solve/solver.h"

// The part of its range that a stress test draws a value from.
typedef enum { SCALE_WHOLE, SCALE_TINY, SCALE_MIDDLE, SCALE_TOP, SCALE_BOTTOM } Scale;

// How one variable is drawn in an attempt.
typedef struct {
    Shape number;  // of a number, or of a string's length
    Shape content; // of a string's letters, a tree or a graph
    Scale scale;
    int bits;             // how wide SCALE_MIDDLE is
    bool largest;         // a size at its most; sizes under one bound share it evenly
    const Expr *vertices; // for the edge count of a sparse graph
    const Expr *edges;    // for the vertex count of a dense graph
    // Where the recipe says more of `number` or of `content` than a name; else null.
    const Formula *number_formula;
    const Formula *content_formula;
} Style;

// Each variable draws from a stream of its own, so that its shape does not disturb the others.
enum {
    STREAM_NUMBERS = 0,
    STREAM_CONTENT = 100,
    STREAM_SLACK = 200,
    STREAM_SHARES = 300,
    STREAM_CHOICES = 10000, // one for each fact
    STREAM_STYLES = 400
};

static inline Random generator_stream(uint64_t seed, int stream) {
    return random_new(seed, (uint64_t)stream);
}

// A group of n rows may be drawn again TRIES_PER_ROW * n + SPARE_TRIES times in all.
enum { TRIES_PER_ROW = 64, SPARE_TRIES = 512 };

// The choices for one attempt: its rules, its seed and the style of each variable.
typedef struct {
    const Rules *rules;
    Style styles[VARIABLE_LIMIT];
    uint64_t seed;
    size_t size_cap; // or 0
    bool caps_each;  // no single size may pass the cap, however few values the input then has
    int slack;       // how far sizes may stray from their extreme, after attempts have failed
    // An attempt has failed on a constraint between rows. Distinct tuples that overlap are now
    // drawn as one, and the two sides of `a != b` one after the other.
    bool regroups;
    bool divides; // attempts have failed on a remainder, and multiples.c now takes part
    // The quick ways of drawing have failed. Slower ones now leave room for the values that are
    // still to come: see fill_carefully.
    bool careful;
    int thrift; // after careful attempts have failed, steps in a chain are halved this many times
} Design;

// The solver's ranges in one pass of a scope, kept for all the passes within it.
typedef struct {
    int scope;
    size_t pass;
    Range *ranges;
} Level;

// The facts whose constructions are under way, the innermost first.
typedef struct Underway {
    const Fact *fact;
    const struct Underway *outer;
} Underway;

// A fact that has choices, its place in the solver's list, and the seed for picking among them.
typedef struct {
    const Fact *fact;
    size_t index;
    uint64_t seed;
} Choice;

struct Generator {
    Arena *arena;   // for the input
    Arena *scratch; // for the rest
    const Design *design;
    const Rules *rules;
    const Grammar *grammar;
    Input *input;
    Cursor cursor;
    Solver solver;
    Set opened;    // the scopes whose passes have been counted
    Set shared;    // the aggregates that have shares
    Set linked;    // the variables being filled, and the unknown ones that facts tie to them
    bool local;    // their ranges differ from pass to pass
    bool has_gaps; // a value in range may still fail
    const Underway *underway;
    Choice *choices;
    size_t choice_count;
    Level levels[DEPTH_LIMIT + 1];
    Share shares[AGGREGATE_LIMIT];
    int64_t *proposals[VARIABLE_LIMIT]; // proposed values that add up as a sum needs
    uint8_t *families[SCOPE_LIMIT];     // of the edge in each pass, where a recipe asks for them
    size_t size;                        // so far
    size_t refusals;                    // of rows, so far
    int overflowed;                     // the variable that passed the limit, or NONE
};

// style.c
// The variables that are the ends of ranges, as in `l <= r`.
Set rules_range_ends(const Rules *rules);
// The single numbers that do nothing but bound indices, as n does in `0 <= u, v < n`, if the recipe
// wants them at their largest along with the sizes.
Set recipe_index_bounds(const Recipe *recipe, const Rules *rules);
// The styles of a recipe. `plain` ignores the shapes of values.
void design_from_recipe(Design *design, const Recipe *recipe, bool plain);
// Styles at random, for each variable on its own.
void design_at_random(Design *design);
// Redraws what the recipe's variation lets go, in a design that was made from the recipe.
void design_vary(Design *design, const Recipe *recipe);
// The part of a range to draw from, given the variable's scale and any cap on sizes. It holds at
// least `count` values if it can.
Range generator_window(Generator *generator, int variable, Range range, size_t count);
// For strings that must differ: raises the least length until there are about twice as many strings
// as the `count` needed.
Range generator_lengths_for_distinct(const Generator *generator, int variable, Range range,
                                     size_t count);
// The rules of an attempt: those of the region, with what the recipe's shapes call for.
const Rules *design_rules(Arena *arena, const Region *region, const Rules *rules,
                          const Recipe *recipe, int attempt);

// shortfall.c: the first size that is less in the input than the recipe asks, or NONE.
int recipe_short_size(const Region *region, const Rules *rules, const Recipe *recipe,
                      const Input *input, Wide *asked);

// generator.c
// Gives the solver the facts that bear on these variables, which are of one scope.
void generator_focus(Generator *generator, Set variables, int scope);
// Gives the solver the ranges in the cursor's pass of a scope, after its values or ranges changed.
bool generator_reload(Generator *generator, int scope);
// Moves to a group of a scope and loads the ranges that all of its passes share.
bool generator_enter(Generator *generator, int scope, size_t index, Group *group);
// Counts values against the limit.
bool generator_spend(Generator *generator, int variable, Wide values);
// Sorts the values as the fact asks, if it is not null.
void fill_sort(const Fact *order, int64_t *values, size_t count);

// choices.c
// Lists the choices among the solver's facts.
void choices_find(Generator *generator);
// Picks a side of each for the cursor's pass of a scope, and narrows the ranges by it.
void choices_make(Generator *generator, int scope);
// Gives the solver the whole facts again. The ranges stay.
void choices_undo(Generator *generator);
// choices_text.c: rewrites the characters of a string to meet the sides that are picked for it.
bool choices_spell(Generator *generator, int variable, Random *random);

// multiples.c
// Whether the fact has a remainder in it.
bool multiples_concern(const Fact *fact);
// The variables that these are divided by.
Set multiples_divisors(const Rules *rules, Set dividends);
// Spreads divisors over all magnitudes, so that quotients vary too.
void multiples_design(Design *design);
// For a value that has no solution near it: looks near its half, its quarter and so on.
bool multiples_settle(Generator *generator, int variable, Wide proposal, Wide *value);
// Moves the values of a finished group as little as gives their sum an allowed remainder.
void multiples_fit_sum(Generator *generator, int variable, Group group);

// tuples.c
// The variables to draw together with this one, so that a row that repeats can be drawn again as a
// whole. None if it is not in a distinct tuple, or if the tuple is filled a column at a time.
Set tuple_with(const Generator *generator, int variable);
// Of the distinct tuples that overlap the variable's, the unknown members of the one with the
// fewest possible rows. None if they are not plain numbers that can be drawn together.
Set tuple_scarcest(const Generator *generator, int variable);

// fill_numbers.c
// Draws `count` different values of a variable from a range, in its shape, if there are so many.
void fill_different(Generator *generator, Random *random, int variable, Range whole,
                    int64_t *values, size_t count);

// Proposes values for one group in the variable's shape, sorted and distinct if they must be. The
// caller may still move each into the range of its pass.
void fill_proposals(Generator *generator, Random *random, int variable, Shape shape,
                    int64_t *values, size_t count);
// Fills a variable, or a string's lengths, and the others of a distinct tuple. Returns which.
Set fill_numbers(Generator *generator, int variable);
// Whether a careful design draws any variable in another way.
bool rules_reward_care(Arena *arena, const Rules *rules);
// fill_distinct.c
// Whether a variable's values must differ, and other facts may leave a row few to choose from.
bool rules_may_crowd(const Rules *rules, int variable);
Set fill_distinct(Generator *generator, int variable);
// fill_shares.c: shares out the aggregates over a scope whose bounds limit its variables.
bool fill_shares(Generator *generator, int scope);
// fill_text.c: the letters of a string whose lengths have been filled.
bool fill_text(Generator *generator, int variable);

// fill_input.c
// For a construction: fills those of the variables that are not known yet, as they would be filled
// without it.
bool generator_fill(Generator *generator, Set variables);
// Makes an input, which has yet to be checked. On failure `solver.blamed` may say why.
bool generator_run(Generator *generator, Arena *arena, Arena *scratch, const Design *design);
