// Copies of a solution with one small mistake each, and the constants in its source. A test on
// which a mutant goes wrong is likely to catch a real solution with the same mistake.
#pragma once

#include "engine/engine.h"
#include "grammar/recipes.h"
#include "language/language.h"
#include "problem/problem.h"
#include "run/program.h"

typedef struct {
    size_t line;        // from 1
    const char *change; // one line, such as "i < n → i <= n"
    Slice source;
    const Program *program; // an ordinary build, or null
    const Program *fast;    // a build for fast/batch.h, or null
} Mutant;

// The text of the problem's graders, as `callers` below: what they name in a solution is in use.
Slice mutants_callers(Arena *arena, const Problem *problem);

// At most `most` mutants, in the order of their places. Narrower types and smaller arrays are taken
// first, and the seed spreads the rest over lines and kinds. Of a folder, the largest source is
// changed. There are none if the program cannot be read, or is not in C, C++, Java, Pascal or
// Python.
Mutant *mutants_make(Arena *arena, const Languages *languages, const char *path, Slice callers,
                     size_t most, uint64_t seed, size_t *count);

// Builds each mutant as `original` is built, and drops those that do not compile, or that give the
// same code as the original or an earlier mutant. The rest keep their order.
//
// With `original->fast` it fills in only `fast`, which halves the cost; in a language without fast
// builds it fills in `program` too. Without it, it fills in `program`: ask for that if batches do
// not serve the original, or for the few mutants that need an ordinary run.
bool mutants_build(Engine *engine, const BuildRequest *original, Mutant *mutants, size_t *count,
                   Error *error);

// The different whole numbers, strings and characters in a source, whose path gives its language.
// An expression such as 1e9+7 or 1<<20 gives its value. Unused code and input statements give none.
Literals literals_gather(Arena *arena, const Source *source, Slice callers);
