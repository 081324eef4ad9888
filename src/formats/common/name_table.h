// A hash table from names to numbers, of a size that is known beforehand.
#pragma once

#include "base/arena.h"

typedef struct {
    const char *name;
    size_t number;
} NameSlot;

typedef struct {
    NameSlot *slots;
    size_t size;
} NameTable;

// A table for at most `count` names, which it does not copy.
NameTable name_table_new(Arena *arena, size_t count);
// Adds the name with this number, unless it is there already. Returns the number that is stored,
// so a result other than `number` means that the name is a duplicate.
size_t name_table_add(NameTable *names, const char *name, size_t number);
// The name's number, or SIZE_MAX.
size_t name_table_find(const NameTable *names, const char *name);
