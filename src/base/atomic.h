// What <stdatomic.h> lacks.
#pragma once

#include <stdatomic.h>
#include <stddef.h>

// Lowers the value to `limit`, unless it is lower already.
static inline void atomic_lower(atomic_size_t *value, size_t limit) {
    size_t seen = atomic_load(value);
    while (limit < seen && !atomic_compare_exchange_weak(value, &seen, limit)) {
    }
}
