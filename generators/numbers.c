#include "generators/numbers.h"

#include "base/memory.h"

bool numbers_are_related(Shape shape) {
    return shape_is_for_values(shape) && !shape_definitions[shape].draw_number;
}

int64_t numbers_draw(Random *random, Shape shape, int64_t low, int64_t high) {
    DrawNumber *draw = shape_definitions[shape].draw_number;
    return draw ? draw(random, low, high) : random_between(random, low, high);
}

void numbers_fill(Random *random, Shape shape, Numbers numbers) {
    FillNumbers *fill = shape_definitions[shape].fill_numbers;
    if (fill) {
        fill(random, numbers);
        return;
    }
    for (size_t i = 0; i < numbers.count; i++) {
        numbers.values[i] = numbers_draw(random, shape, numbers.low, numbers.high);
    }
}

void numbers_fill_distinct(Random *random, Shape shape, Numbers numbers) {
    if (numbers.count == 0) {
        return;
    }
    // In these shapes the order of the values is the point.
    if (shape >= SHAPE_NARROW && shape <= SHAPE_FIBONACCI) {
        numbers_fill(random, shape, numbers);
        numbers_separate(numbers);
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
    if (shape == SHAPE_REVERSED) {
        numbers_reverse(numbers.values, numbers.count);
    } else if (!ordered) {
        numbers_shuffle(random, numbers.values, numbers.count);
    }
}

// Multiplies each value's distance from `end` by wanted / present, which is under 1.
static void scale_towards(Numbers numbers, int64_t end, __int128 wanted, __int128 present) {
    // Halving both keeps the product below within 128 bits.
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
    // Rounding left the sum a little short: spread the rest evenly, from a random place on.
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
