#include "generators/shapes/number_shapes.h"

#include "base/memory.h"

#include <stdbool.h>

enum { NEAR = 8, MOST_FEW = 5 };

int64_t number_uniform(Random *random, int64_t low, int64_t high) {
    return random_between(random, low, high);
}

// From 0 to `most`, where every length in bits is as likely as any other.
static uint64_t log_up_to(Random *random, uint64_t most) {
    uint64_t bits = random_up_to(random, most ? 64 - (uint64_t)__builtin_clzll(most) : 0);
    if (bits == 0) {
        return 0;
    }
    uint64_t least = 1ULL << (bits - 1);
    return least + random_up_to(random, MIN(least - 1, most - least));
}

int64_t number_log(Random *random, int64_t low, int64_t high) {
    int64_t origin = MIN(MAX(low, 0), high);
    bool downwards = origin == high || (origin > low && random_next(random) % 2);
    uint64_t step =
        log_up_to(random, downwards ? numbers_width(low, origin) : numbers_width(origin, high));
    return (int64_t)((uint64_t)origin + (downwards ? -step : step));
}

int64_t number_min(Random *random, int64_t low, int64_t high) {
    (void)random, (void)high;
    return low;
}

int64_t number_max(Random *random, int64_t low, int64_t high) {
    (void)random, (void)low;
    return high;
}

int64_t number_extreme(Random *random, int64_t low, int64_t high) {
    return random_next(random) % 2 ? high : low;
}

int64_t number_low(Random *random, int64_t low, int64_t high) {
    return low + (int64_t)random_up_to(random, MIN(numbers_width(low, high), NEAR));
}

int64_t number_high(Random *random, int64_t low, int64_t high) {
    return high - (int64_t)random_up_to(random, MIN(numbers_width(low, high), NEAR));
}

void array_uniform(Random *random, Numbers numbers) {
    // A local copy can stay in a register. The original might overlap the array, for all that the
    // compiler knows.
    Random local = *random;
    for (size_t i = 0; i < numbers.count; i++) {
        numbers.values[i] = random_between(&local, numbers.low, numbers.high);
    }
    *random = local;
}

void array_extremes(Random *random, Numbers numbers) {
    for (size_t i = 0; i < numbers.count; i++) {
        numbers.values[i] = number_extreme(random, numbers.low, numbers.high);
    }
    if (numbers.count > 1) {
        size_t first = random_below(random, numbers.count);
        size_t second = (first + 1 + random_below(random, numbers.count - 1)) % numbers.count;
        numbers.values[first] = numbers.low;
        numbers.values[second] = numbers.high;
    }
}

// Draws a pool of values, not all equal, and repeats them in turn or at random.
static void fill_from_pool(Random *random, Numbers numbers, size_t size, bool in_turn) {
    int64_t pool[LONGEST_PERIOD] = {0};
    array_uniform(random, (Numbers){pool, size, numbers.low, numbers.high});
    if (size > 1 && pool[0] == pool[1]) {
        pool[1] = pool[0] == numbers.low ? numbers.high : numbers.low;
    }
    for (size_t i = 0, turn = 0; i < numbers.count; i++) {
        numbers.values[i] = pool[in_turn ? turn : random_below(random, size)];
        turn = turn + 1 < size ? turn + 1 : 0;
    }
}

void array_equal(Random *random, Numbers numbers) {
    fill_from_pool(random, numbers, 1, true);
}

void array_few(Random *random, Numbers numbers) {
    fill_from_pool(random, numbers, 2 + random_below(random, MOST_FEW - 1), false);
}

void array_periodic(Random *random, Numbers numbers) {
    fill_from_pool(random, numbers, 2 + random_below(random, LONGEST_PERIOD - 1), true);
}

void array_sorted(Random *random, Numbers numbers) {
    array_uniform(random, numbers);
    numbers_sort(numbers.values, numbers.count);
}

void array_reversed(Random *random, Numbers numbers) {
    array_sorted(random, numbers);
    numbers_reverse(numbers.values, numbers.count);
}

void array_palindrome(Random *random, Numbers numbers) {
    array_uniform(random, numbers);
    for (size_t i = 0; i < numbers.count / 2; i++) {
        numbers.values[numbers.count - 1 - i] = numbers.values[i];
    }
}
