#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

static void *checked(void *block) {
    if (!block) {
        fputs("setjudge: out of memory; try fewer workers with -j\n", stderr);
        abort();
    }
    return block;
}

void *memory_new(size_t count, size_t size) {
    return checked(calloc(MAX(count, 1), MAX(size, 1)));
}

void *memory_resize(void *block, size_t count, size_t size) {
    return checked(reallocarray(block, MAX(count, 1), MAX(size, 1)));
}
