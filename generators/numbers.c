#include "generators/numbers.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { NEAR = 8, MOST_FEW = 5, LONGEST_PERIOD = 7, SHORT_ARRAY = 48, RADIX_BITS = 10 };

static uint64_t width_of(int64_t low, int64_t high) {
    return (uint64_t)high - (uint64_t)low;
}

// Every number of bits is as likely as any other.
static uint64_t log_up_to(Random *random, uint64_t most) {
    uint64_t bits = random_up_to(random, most ? 64 - (uint64_t)__builtin_clzll(most) : 0);
    if (bits == 0) {
        return 0;
    }
    uint64_t least = 1ULL << (bits - 1);
    return least + random_up_to(random, MIN(least - 1, most - least));
}

// The scale starts at the value nearest to zero.
static int64_t draw_log(Random *random, int64_t low, int64_t high) {
    int64_t origin = MIN(MAX(low, 0), high);
    bool downwards = origin == high || (origin > low && random_next(random) % 2);
    uint64_t step = log_up_to(random, downwards ? width_of(low, origin) : width_of(origin, high));
    return (int64_t)((uint64_t)origin + (downwards ? -step : step));
}

bool numbers_are_related(Shape shape) {
    return (shape >= SHAPE_EQUAL && shape <= SHAPE_REVERSED) || shape == SHAPE_PERIODIC ||
           shape == SHAPE_PALINDROME;
}

int64_t numbers_draw(Random *random, Shape shape, int64_t low, int64_t high) {
    switch (shape) {
    case SHAPE_LOG:
        return draw_log(random, low, high);
    case SHAPE_MIN:
        return low;
    case SHAPE_MAX:
        return high;
    case SHAPE_EXTREMES:
        return random_next(random) % 2 ? high : low;
    case SHAPE_LOW:
        return low + (int64_t)random_up_to(random, MIN(width_of(low, high), NEAR));
    case SHAPE_HIGH:
        return high - (int64_t)random_up_to(random, MIN(width_of(low, high), NEAR));
    default:
        return random_between(random, low, high);
    }
}

static void fill_uniform(Random *random, Numbers numbers) {
    Random local = *random; // in a register: the values could alias the original
    for (size_t i = 0; i < numbers.count; i++) {
        numbers.values[i] = random_between(&local, numbers.low, numbers.high);
    }
    *random = local;
}

// Draws a pool of values, not all equal, and repeats them in turn or at random.
static void fill_from_pool(Random *random, Numbers numbers, size_t size, bool in_turn) {
    int64_t pool[LONGEST_PERIOD] = {0};
    fill_uniform(random, (Numbers){pool, size, numbers.low, numbers.high});
    if (size > 1 && pool[0] == pool[1]) {
        pool[1] = pool[0] == numbers.low ? numbers.high : numbers.low;
    }
    for (size_t i = 0, turn = 0; i < numbers.count; i++) {
        numbers.values[i] = pool[in_turn ? turn : random_below(random, size)];
        turn = turn + 1 < size ? turn + 1 : 0;
    }
}

static void fill_related(Random *random, Shape shape, Numbers numbers) {
    if (shape == SHAPE_EQUAL) {
        fill_from_pool(random, numbers, 1, true);
    } else if (shape == SHAPE_FEW) {
        fill_from_pool(random, numbers, 2 + random_below(random, MOST_FEW - 1), false);
    } else if (shape == SHAPE_PERIODIC) {
        fill_from_pool(random, numbers, 2 + random_below(random, LONGEST_PERIOD - 1), true);
    } else if (shape == SHAPE_PALINDROME) {
        fill_uniform(random, numbers);
        for (size_t i = 0; i < numbers.count / 2; i++) {
            numbers.values[numbers.count - 1 - i] = numbers.values[i];
        }
    } else {
        fill_uniform(random, numbers);
        numbers_sort(numbers.values, numbers.count);
        numbers_reverse(numbers.values, shape == SHAPE_REVERSED ? numbers.count : 0);
    }
}

void numbers_fill(Random *random, Shape shape, Numbers numbers) {
    if (numbers_are_related(shape)) {
        fill_related(random, shape, numbers);
        return;
    }
    if (shape == SHAPE_UNIFORM) {
        fill_uniform(random, numbers);
        return;
    }
    for (size_t i = 0; i < numbers.count; i++) {
        numbers.values[i] = numbers_draw(random, shape, numbers.low, numbers.high);
    }
    if (shape == SHAPE_EXTREMES && numbers.count > 1) {
        size_t first = random_below(random, numbers.count);
        size_t second = (first + 1 + random_below(random, numbers.count - 1)) % numbers.count;
        numbers.values[first] = numbers.low;
        numbers.values[second] = numbers.high;
    }
}

void numbers_fill_distinct(Random *random, Shape shape, Numbers numbers) {
    if (numbers.count == 0) {
        return;
    }
    // Sorted values that may repeat become distinct when each is raised by its position.
    numbers.high -= (int64_t)numbers.count - 1;
    bool ordered = shape == SHAPE_SORTED || shape == SHAPE_REVERSED;
    numbers_fill(random, ordered ? SHAPE_UNIFORM : shape, numbers);
    numbers_sort(numbers.values, numbers.count);
    for (size_t i = 0; i < numbers.count; i++) {
        numbers.values[i] += (int64_t)i;
    }
    numbers_reverse(numbers.values, shape == SHAPE_REVERSED ? numbers.count : 0);
    numbers_shuffle(random, numbers.values, ordered ? 0 : numbers.count);
}

__int128 numbers_total(const int64_t *values, size_t count) {
    __int128 total = 0;
    for (size_t i = 0; i < count; i++) {
        total += values[i];
    }
    return total;
}

// Multiplies each value's distance from `end` by wanted / present, which is under 1.
static void scale_towards(Numbers numbers, int64_t end, __int128 wanted, __int128 present) {
    for (; present > INT64_MAX; present = present / 2 + 1) {
        wanted /= 2;
    }
    for (size_t i = 0; i < numbers.count; i++) {
        numbers.values[i] = (int64_t)(end + ((__int128)numbers.values[i] - end) * wanted / present);
    }
}

void numbers_fit_total(Random *random, Numbers numbers, __int128 total) {
    __int128 count = (__int128)numbers.count;
    total = MIN(MAX(total, count * numbers.low), count * numbers.high);
    __int128 present = numbers_total(numbers.values, numbers.count);
    if (present == total) {
        return;
    }
    int64_t end = present > total ? numbers.low : numbers.high;
    int sign = present > total ? 1 : -1;
    scale_towards(numbers, end, sign * (total - count * end), sign * (present - count * end));
    // Rounding left a little over: hand it out evenly, from a random place on.
    __int128 missing = sign * (total - numbers_total(numbers.values, numbers.count));
    size_t at = random_below(random, numbers.count);
    for (__int128 each = missing / count + 1; missing > 0; each *= 2) {
        for (size_t i = 0; i < numbers.count && missing > 0; i++) {
            int64_t *value = &numbers.values[(at + i) % numbers.count];
            __int128 room =
                sign > 0 ? (__int128)numbers.high - *value : (__int128)*value - numbers.low;
            __int128 step = MIN(MIN(each, missing), room);
            *value = (int64_t)(*value + sign * step);
            missing -= step;
        }
    }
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

static void radix_pass(Numbers from, int64_t *to, unsigned shift) {
    const uint64_t mask = (1 << RADIX_BITS) - 1;
    size_t starts[(1 << RADIX_BITS) + 1] = {0};
    for (size_t i = 0; i < from.count; i++) {
        starts[(width_of(from.low, from.values[i]) >> shift & mask) + 1]++;
    }
    for (size_t digit = 0; digit < mask; digit++) {
        starts[digit + 1] += starts[digit];
    }
    for (size_t i = 0; i < from.count; i++) {
        to[starts[width_of(from.low, from.values[i]) >> shift & mask]++] = from.values[i];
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
    uint64_t width = width_of(from.low, from.high);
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
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (sorted[middle] < value) {
            low = middle + 1;
        } else {
            count = middle;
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
