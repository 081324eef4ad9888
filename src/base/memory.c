#include "base/memory.h"

#include "base/fatal.h"

#include <stdlib.h>

static void *checked(void *block) {
    if (!block) {
        fatal_exit("out of memory", "try fewer workers with -j, or raise `ulimit -v` and `-d`");
    }
    return block;
}

void *memory_new(size_t count, size_t size) {
    return checked(calloc(MAX(count, 1), MAX(size, 1)));
}

void *memory_resize(void *block, size_t count, size_t size) {
    return checked(reallocarray(block, MAX(count, 1), MAX(size, 1)));
}
