// The input description of a problem: its layout (`input`) and the facts about it (`where`). One
// description drives generation, validation, subtask membership, coverage and shrinking.
// Everything parsed here is immutable, and may be shared between threads.
//
// This header, input.h, recipes.h, promise.h and coverage.h are the whole interface. Each folder
// uses only earlier ones:
//
//     model/     variables, scopes, expressions, facts, and the columns of an input
//     solve/     compiles facts into rules, and narrows ranges by them
//     validate/  reads a test, checks the facts and explains a broken one
//     recipe/    draws, prints and applies the formulas that recipes give to variables
//     generate/  fills an input, a column at a time
//     plan/      the default plan, and the bounds that tests should cover
//     edit/      changes to a parsed input
//     shrink/    the search for a smaller input that still fails
//     parse/     the syntax of `input`, `where` and `shape`
//     facts/     one file for each kind of fact; see model/fact_kind.h and parse/syntax.h
//     load/      puts a Grammar together from all of these
#pragma once

#include "base/arena.h"
#include "base/digest.h"
#include "base/error.h"

// The layout with the facts that every input meets.
typedef struct Grammar Grammar;
// Further facts, of a subtask or a test entry. Null is no facts.
typedef struct Facts Facts;
// Which shape each variable takes. Null is the defaults.
typedef struct Shapes Shapes;

// One item of `input`. YAML splits `repeat n: a b` into a key and a value, so that item has the
// line "repeat n" and the one child "a b"; a block has a child for each of its items. An item whose
// line is empty stands for an empty line.
typedef struct Item Item;
struct Item {
    Phrase line;
    const Item *children;
    size_t child_count;
};

// The entries of a `where`. Each holds facts separated by `;` or newlines.
typedef struct {
    const Phrase *phrases;
    size_t count;
} Where;

// The entries of `hidden`. Each holds names separated by commas or spaces.
typedef struct {
    const Phrase *phrases;
    size_t count;
} Hidden;

// One entry of a `shape`. An empty variable means every variable that the shape suits.
typedef struct {
    Phrase variable;
    Phrase shape;
} ShapeChoice;

// The inputs that meet `within` and none of `outside`: what belongs to a subtask.
typedef struct {
    const Grammar *grammar;
    const Facts *within;
    const Facts *const *outside;
    size_t outside_count;
} Region;

const Grammar *grammar_parse(Arena *arena, const Item *items, size_t item_count, Hidden hidden,
                             Where where, Error *error);
// Also fails if the facts plainly contradict the grammar's, or `within`, which may be null.
const Facts *facts_parse(Arena *arena, const Grammar *grammar, const Facts *within, Where where,
                         Error *error);
const Shapes *shapes_parse(Arena *arena, const Grammar *grammar, const ShapeChoice *choices,
                           size_t count, Error *error);

// Hashes of the meaning, not of spelling or place, for cache keys.
Digest region_digest(const Region *region);
Digest facts_digest(const Facts *facts);
Digest shapes_digest(const Shapes *shapes);
