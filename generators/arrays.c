#include "generators/arrays.h"

#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

enum { SHORT_ARRAY = 48, RADIX_BITS = 10 };

__int128 numbers_total(const int64_t *values, size_t count) {
    __int128 total = 0;
    for (size_t i = 0; i < count; i++) {
        total += values[i];
    }
    return total;
}

static void insertion_sort(int64_t *values, size_t count) {
    for (size_t i = 1; i < count; i++) {
        int64_t value = values[i];
        size_t at = i;
        for (; at > 0 && values[at - 1] > value; at--) {
            values[at] = values[at - 1];
        }
        values[at] = value;
    }
}

// Copies the values in the order of the RADIX_BITS bits that start at `shift`; ties keep their
// order.
static void radix_pass(Numbers from, int64_t *to, unsigned shift) {
    const uint64_t mask = (1 << RADIX_BITS) - 1;
    size_t starts[(1 << RADIX_BITS) + 1] = {0};
    for (size_t i = 0; i < from.count; i++) {
        starts[(numbers_width(from.low, from.values[i]) >> shift & mask) + 1]++;
    }
    for (size_t digit = 0; digit < mask; digit++) {
        starts[digit + 1] += starts[digit];
    }
    for (size_t i = 0; i < from.count; i++) {
        to[starts[numbers_width(from.low, from.values[i]) >> shift & mask]++] = from.values[i];
    }
}

void numbers_sort(int64_t *values, size_t count) {
    if (count <= SHORT_ARRAY) {
        insertion_sort(values, count);
        return;
    }
    Numbers from = {values, count, values[0], values[0]};
    for (size_t i = 0; i < count; i++) {
        from.low = MIN(from.low, values[i]);
        from.high = MAX(from.high, values[i]);
    }
    int64_t *spare = memory_resize(NULL, count, sizeof *spare);
    uint64_t width = numbers_width(from.low, from.high);
    for (unsigned shift = 0; shift < 64 && width >> shift; shift += RADIX_BITS) {
        int64_t *to = from.values == values ? spare : values;
        radix_pass(from, to, shift);
        from.values = to;
    }
    memmove(values, from.values, count * sizeof *values);
    free(spare);
}

size_t numbers_rank(const int64_t *sorted, size_t count, __int128 value) {
    size_t low = 0;
    size_t high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (sorted[middle] < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void swap(int64_t *a, int64_t *b) {
    int64_t kept = *a;
    *a = *b;
    *b = kept;
}

void numbers_reverse(int64_t *values, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        swap(&values[i], &values[count - 1 - i]);
    }
}

void numbers_shuffle(Random *random, int64_t *values, size_t count) {
    for (size_t i = 1; i < count; i++) {
        swap(&values[i], &values[random_below(random, i + 1)]);
    }
}

void numbers_separate(Numbers numbers) {
    SCOPED_ARENA Arena scratch = {0};
    size_t count = numbers.count;
    int64_t *sorted = arena_alloc_raw(&scratch, count, sizeof *sorted);
    int64_t *moved = arena_alloc_raw(&scratch, count, sizeof *moved);
    size_t *taken = ARENA_NEW(&scratch, size_t, count); // of each run of equal values
    memcpy(sorted, numbers.values, count * sizeof *sorted);
    numbers_sort(sorted, count);
    for (size_t i = 0; i < count; i++) {
        int64_t most = numbers.high - (int64_t)(count - 1 - i);
        moved[i] = MIN(i ? MAX(sorted[i], moved[i - 1] + 1) : sorted[i], most);
    }
    for (size_t i = 0; i < count; i++) {
        size_t rank = numbers_rank(sorted, count, numbers.values[i]);
        numbers.values[i] = moved[rank + taken[rank]++];
    }
}

size_t count_root(size_t count) {
    size_t root = 0;
    for (size_t bit = (size_t)1 << (63 - __builtin_clzll(count | 1)) / 2; bit; bit /= 2) {
        root += (root + bit) * (root + bit) <= count ? bit : 0;
    }
    return MAX(root, 1);
}
