// A formula is one variable's part of a recipe: a rule for a column of numbers, or for a string,
// that works at any size. Users write it as `index zigzag low step 107897`; see
// docs/grammar/shapes.md. Problem files hold formulas, so the bytes that one gives must not change.
#pragma once

#include "base/slice.h"
#include "generators/arrays.h"
#include "generators/shape.h"

enum { SEGMENT_LIMIT = 3, MAP_LIMIT = 3, GIVEN_LIMIT = 8 };

// Where a segment's values come from.
typedef enum {
    SOURCE_SHAPE,  // a named shape
    SOURCE_INDEX,  // 0, 1, 2 and so on
    SOURCE_VALUES, // the given numbers in turn
    SOURCE_PICK,   // the given numbers at random
    SOURCE_TEXT,   // the given text, again and again
    SOURCE_COPY,   // another variable's values
} SourceKind;

// Row i takes the source's value number map(i).
typedef enum { MAP_REVERSE, MAP_FOLD, MAP_ZIGZAG, MAP_DIVIDE, MAP_MODULO } MapKind;

typedef struct {
    MapKind kind;
    size_t by; // of MAP_DIVIDE and MAP_MODULO; 0 for the square root of the count
} IndexMap;

// Where in the variable's range the values lie.
typedef enum {
    PLACEMENT_NONE,
    PLACEMENT_LOW,
    PLACEMENT_HIGH,
    PLACEMENT_MIDDLE,
    PLACEMENT_ZERO,
    PLACEMENT_SPREAD,
    PLACEMENT_AROUND,
} Placement;

typedef struct {
    SourceKind source;
    Shape shape;
    int64_t given[GIVEN_LIMIT];
    size_t given_count;
    Slice text;   // of SOURCE_TEXT
    int original; // the variable that SOURCE_COPY copies
    IndexMap maps[MAP_LIMIT];
    size_t map_count;
    Placement placement;
    int64_t centre; // of PLACEMENT_AROUND
    int64_t width;  // how many different values there may be, or 0 for no limit
    int64_t step;   // between neighbouring values, or 0 if not stated
    int64_t plus;   // added to each value
    int64_t noise;  // the percentage of values that are replaced by others at random
    Slice letters;  // the only characters to use, if not empty
} Segment;

// How the rows are shared among the segments.
typedef enum { JOIN_THEN, JOIN_ALTERNATING, JOIN_ACROSS } Join;

typedef struct {
    Segment segments[SEGMENT_LIMIT];
    size_t count;
    Join join;
    bool unshuffled; // a tree or graph keeps its labels and rows in the order of building
} Formula;

// What a formula may need to know of the input so far. Whatever is missing is left to chance.
typedef struct {
    Numbers numbers[SEGMENT_LIMIT]; // that each segment copies
    Slice texts[SEGMENT_LIMIT];
    const uint8_t *families; // of each row's edge, for JOIN_ACROSS
} Surroundings;

// Whether it is a named shape and no more.
bool formula_is_name(const Formula *formula);
// Whether it is a named shape within a part of the range, and no more.
bool formula_is_band(const Formula *formula);
// Narrows the bounds to the part that the segment's placement and width ask for.
Numbers segment_band(const Segment *segment, Numbers bounds);
void formula_fill_numbers(Random *random, const Formula *formula, const Surroundings *surroundings,
                          Numbers numbers);
// The alphabet is in ascending order, and not empty.
void formula_fill_text(Random *random, const Formula *formula, const Surroundings *surroundings,
                       Slice alphabet, char *text, size_t length);
