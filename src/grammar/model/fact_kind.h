// The operations of a kind of fact. Each kind is one file in facts/, which keeps its table to
// itself; the solver, the validator, the generator and the shrinker reach it through `fact->kind`.
// How a kind is written in a `where` is in parse/syntax.h.
#pragma once

#include "base/buffer.h"
#include "generators/random.h"
#include "grammar/model/cursor.h"
#include "grammar/model/expr.h"

typedef struct Violation Violation;               // validate/check.h
typedef struct Solver Solver;                     // solve/solver.h
typedef struct Generator Generator;               // generate/generator.h
typedef struct StructureBuilder StructureBuilder; // generate/fill_structure.h
typedef struct TextDraft TextDraft;               // generate/text_draft.h
typedef struct Shrinker Shrinker;                 // shrink/shrinker.h
typedef struct GraphOps GraphOps;                 // facts/graphs/graph.h
typedef struct Contraction Contraction;           // edit/contract.h

// For a fact that allows its subject only some of the values in its range, as `x in {1, 2, 5}`
// does. The generator draws from these values, and the shrinker steps through them.
typedef struct {
    // The least allowed value in the range or, going DESCENDING, the greatest. False if none is.
    bool (*first)(const Fact *fact, Range range, Direction direction, Wide *value);
    // No less than the number of allowed values in the range. It need not be close if there are
    // `enough` of them.
    Wide (*count)(const Fact *fact, Range range, Wide enough);
    // Optional: the allowed values in the range, ascending, so that each can be equally likely.
    const int64_t *(*list)(const Fact *fact, Range range, size_t *count);
} ValueSetOps;

#define VALUE_SET_OPS(first_, count_, ...)                                                         \
    { .first = (first_), .count = (count_), __VA_ARGS__ }

// For a fact that refuses single rows while they are drawn, so that they are drawn again.
typedef struct {
    // The state for `allows`, when the columns of `filling` are about to be drawn and those of
    // `known` are complete. Null if the fact cannot judge these rows.
    void *(*start)(Arena *arena, const Input *input, const Fact *fact, Set filling, Set known);
    // Whether the row at the cursor may stay.
    bool (*allows)(void *state, const Cursor *cursor);
} RowFilterOps;

// For a structure: a tree or a graph, whose variables are built and edited together.
typedef struct {
    // Fills the subjects in one group of rows.
    bool (*build)(StructureBuilder *builder);
    // Takes the vertices of a cut out of one group of rows. False if that cannot be done.
    bool (*contract)(Contraction *contraction);
    // Optional: opens the scopes whose counts the structure decides, before it is built.
    bool (*open)(Generator *generator, const Fact *fact);
    // Optional: one fact that promises what both do. Without this, the earlier one is built.
    const Fact *(*merge)(Arena *arena, const Fact *earlier, const Fact *later);
    // Optional: adds the comparisons that follow from it and the other facts of the rules.
    void (*imply)(Arena *arena, const Rules *rules, const Fact *fact, FactList *list);
    bool rows_are_edges; // and so the number of rows makes the graph sparse or dense
} StructureOps;

#define STRUCTURE_OPS(build_, contract_, ...)                                                      \
    { .build = (build_), .contract = (contract_), __VA_ARGS__ }

// For a fact whose variables cannot be drawn one at a time, such as the corners of a polygon.
typedef struct {
    // The variables that it fills.
    Set (*variables)(const Grammar *grammar, const Fact *fact);
    // Adds their columns to the generator's input, and fills every pass. Their scopes are open, and
    // the outer variables that bound them are known. False gives up the attempt.
    bool (*fill)(Generator *generator, const Fact *fact);
    // Optional: adds the comparisons that follow from it and the other facts of the rules.
    void (*imply)(Arena *arena, const Rules *rules, const Fact *fact, FactList *list);
    bool overrules; // it also meets the constructions of the facts before it, and replaces them
} ConstructionOps;

#define CONSTRUCTION_OPS(variables_, fill_, ...)                                                   \
    { .variables = (variables_), .fill = (fill_), __VA_ARGS__ }

// For a fact about a whole grid. Single squares are planted first, and counts in rows and columns
// last.
typedef enum { PLANT_SQUARES, PLANT_EDGES, PLANT_PATHS, PLANT_LINES, PLANT_STAGES } PlantStage;

typedef struct {
    // Rewrites characters of one grid of the first subject so that it holds, and locks those that
    // it relies on. The counts of characters are met before and after each stage.
    void (*plant)(TextDraft *draft, const Fact *fact);
    PlantStage stage;
} PlantOps;

struct FactKind {
    const char *name; // tells kinds apart in digests
    // Whether the fact holds in the whole of the cursor's input. If not, sets where it is broken.
    bool (*check)(Cursor *cursor, const Fact *fact, Violation *violation);
    // Appends the values at the cursor that break it, such as "`n` is 7".
    void (*explain)(Buffer *out, Cursor *cursor, const Violation *violation);

    // The rest is optional. A fact that has none of it, and makes none of the promises in Fact,
    // is met only by chance: the generator checks each input, and tries again.

    // For a fact about single passes: whether it holds at the cursor, where its guard is met.
    bool (*holds_here)(Cursor *cursor, const Fact *fact);
    // The kind that says the opposite about the same subjects, if there is one.
    const FactKind *opposite;
    // Narrows the solver's ranges to values that can meet it in a pass. False if none can.
    bool (*narrow)(Solver *solver, const Fact *fact);
    // Rewrites characters of `text`, the subject's string at the cursor, so that it holds there.
    void (*mend_text)(Cursor *cursor, const Fact *fact, Random *random, Shape shape, Slice alphabet,
                      char *text);
    const PlantOps *planting;
    // Sets the generator's `proposals` for all the subjects, before the first of them is drawn.
    bool (*propose)(Generator *generator, const Fact *fact);
    // A fact that breaks this one in the first pass of its scope, or in the last. It takes an input
    // out of a subtask.
    const Fact *(*breach)(Maker maker, const Fact *fact, bool in_last);
    const ValueSetOps *values;
    const RowFilterOps *filter;
    const StructureOps *structure;
    const GraphOps *graph;
    const ConstructionOps *construction;
    // Offers the shrinker steps that keep the fact true where its usual ones would not, such as
    // dropping a pair of brackets.
    void (*shrink)(Shrinker *shrinker, const Fact *fact);
};

// Tables are written with these macros, so that one without its required operations does not
// compile. The optional ones follow by name:
//
//     static const FactKind kind = FACT_KIND("even", check, explain, .narrow = narrow);
#define FACT_KIND(name_, check_, explain_, ...)                                                    \
    { .name = (name_), .check = (check_), .explain = (explain_), __VA_ARGS__ }
