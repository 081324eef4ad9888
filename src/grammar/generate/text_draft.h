// What a fact gets to plant something in a grid, such as a path.
#pragma once

#include "grammar/generate/generator.h"

// The rows of one grid. They lie one after another, and may differ in length.
struct TextDraft {
    Generator *generator;
    Random *random;
    Shape shape;
    Slice alphabet;
    const Letters *counted; // the characters that some `count` is about
    const Column *column;
    Group rows;
    char *text;
    bool *locked; // for each character, whether a fact relies on it, so that it must stay
};

static inline size_t draft_offset(const TextDraft *draft, size_t pass, size_t column) {
    return (size_t)(draft->column->texts[pass] - draft->text) + column;
}

// A random character of the set, and one that no `count` is about if it can be. 0 if the alphabet
// has none of the set.
char draft_pick(const TextDraft *draft, const Letters *letters);
