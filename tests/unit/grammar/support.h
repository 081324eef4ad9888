// What the tests of the grammar share. Each function fails the test if its work fails.
#pragma once

#include "description.h"
#include "tests/unit/unit.h"

// A problem file from `input` items between slashes, where `[[` and `]]` enclose a block.
const char *support_yaml(Arena *arena, const char *input, const char *where);
Description support_parse(Arena *arena, const char *yaml);
// The same with 2e3 for 2e5 and the like, so that every recipe can be run quickly.
Description support_parse_scaled(Arena *arena, const char *yaml);
// The whole of a grammar, or the part that meets `within`, which may be null.
Region support_region(Arena *arena, const char *input, const char *where, const char *within);
const Facts *support_facts(Arena *arena, const Grammar *grammar, const char *where);
// `shape` is written as in a problem file, or null.
const Input *support_generate(Arena *arena, const Region *region, const char *shape,
                              SizeChoice size, uint64_t seed);
const Input *support_read(Arena *arena, const Grammar *grammar, const char *text);
char *support_text(Arena *arena, const Input *input);
// All the words of an input, as whole numbers.
const int64_t *support_numbers(Arena *arena, const Input *input, size_t *count);
// The input prints as a clean test that reads back as itself, and lies in the region.
void support_check(const Region *region, const Input *input);
// Checks every recipe of the default plan, and that together they reach every wanted bound. With
// `bounds_only`, leaves out the recipes that are there for their shape.
void support_check_plan(const Region *region, bool bounds_only);
// Checks samples, and every candidate of shrinking some of them.
void support_check_stress(const Region *region, size_t samples);
