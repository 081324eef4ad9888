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
} Names;

// A table for at most `count` names, which it does not copy.
Names names_new(Arena *arena, size_t count);
// Adds the name unless it is there, and gives the number that it has.
size_t names_add(Names *names, const char *name, size_t number);
// The name's number, or SIZE_MAX.
size_t names_find(const Names *names, const char *name);
