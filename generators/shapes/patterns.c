#include "generators/shapes/patterns.h"

#include "base/arena.h"

#include <string.h>

enum { END_REACH = 2, NARROW_WIDTH = 16, SKEWED_PERCENT = 30, RARE_PERCENT = 5, SHORT_TEXT = 128 };

int64_t number_other(Random *random, int64_t low, int64_t high, int64_t value) {
    if (low == high) {
        return low;
    }
    int64_t other = random_between(random, low, high - 1);
    return other + (other >= value);
}

char letter_other(Random *random, Slice alphabet, char letter) {
    const char *found = memchr(alphabet.data, letter, alphabet.size);
    return alphabet.data[number_other(random, 0, (int64_t)alphabet.size - 1,
                                      found ? found - alphabet.data : 0)];
}

int64_t number_prime_step(Random *random, uint64_t most) {
    // From 1109 on, these are sizes through which libstdc++'s unordered containers grow, in its
    // older and newer versions.
    static const int64_t primes[] = {2,     3,     7,     13,    1109,   2357,   5087,   10273,
                                     20753, 42043, 53201, 85229, 107897, 126271, 172933, 351061};
    enum { LARGEST_FEW = 7 };
    size_t count = numbers_rank(primes, COUNT_OF(primes), (__int128)most + 1);
    return count ? primes[count - 1 - random_below(random, MIN(count, LARGEST_FEW))] : 1;
}

int64_t number_end(Random *random, int64_t low, int64_t high) {
    int64_t inwards = (int64_t)random_up_to(random, MIN(numbers_width(low, high), END_REACH));
    return random_next(random) % 2 ? high - inwards : low + inwards;
}

static int64_t near_power(Random *random, int base, int64_t low, int64_t high) {
    int64_t any = number_log(random, low, high);
    __int128 magnitude = any < 0 ? -(__int128)any : any;
    __int128 power = 1;
    while (power * base <= magnitude) {
        power *= base;
    }
    // Rounding up as well reaches a power that is the bound itself.
    power *= random_next(random) % 2 ? base : 1;
    __int128 value = (any < 0 ? -power : power) + random_between(random, -1, 1);
    return (int64_t)MAX(MIN(value, high), low);
}

int64_t number_power(Random *random, int64_t low, int64_t high) {
    return near_power(random, 2, low, high);
}

int64_t number_round(Random *random, int64_t low, int64_t high) {
    return near_power(random, 10, low, high);
}

int64_t number_skewed(Random *random, int64_t low, int64_t high) {
    return random_below(random, 100) < SKEWED_PERCENT ? number_other(random, low, high, high)
                                                      : high;
}

int64_t number_rare(Random *random, int64_t low, int64_t high) {
    return random_below(random, 100) < RARE_PERCENT ? number_other(random, low, high, high) : high;
}

void array_narrow(Random *random, Numbers numbers) {
    uint64_t room = numbers_width(numbers.low, numbers.high);
    int64_t width = random_between(random, 1, NARROW_WIDTH);
    width = (int64_t)MIN((uint64_t)width, room - room / 2);
    numbers.low = random_between(random, numbers.low, numbers.high - width);
    numbers.high = numbers.low + width;
    array_uniform(random, numbers);
}

void array_runs(Random *random, Numbers numbers) {
    int64_t value = random_between(random, numbers.low, numbers.high);
    int64_t longest = (int64_t)numbers.count / 2 + 2;
    for (size_t i = 0; i < numbers.count;) {
        size_t end = i + (size_t)number_log(random, 1, longest);
        for (; i < MIN(end, numbers.count); i++) {
            numbers.values[i] = value;
        }
        value = number_other(random, numbers.low, numbers.high, value);
    }
}

// The value of that rank, when the array's values are spread evenly over the bounds.
static int64_t evenly(Numbers numbers, size_t rank) {
    __int128 room = numbers_width(numbers.low, numbers.high);
    return (int64_t)(numbers.low + room * (__int128)rank / (__int128)MAX(numbers.count - 1, 1));
}

void array_zigzag(Random *random, Numbers numbers) {
    (void)random;
    for (size_t i = 0; i < numbers.count; i++) {
        numbers.values[i] = evenly(numbers, i % 2 ? numbers.count - 1 - i / 2 : i / 2);
    }
}

void array_organ_pipe(Random *random, Numbers numbers) {
    (void)random;
    for (size_t i = 0; i < numbers.count; i++) {
        numbers.values[i] = evenly(numbers, MIN(2 * i, 2 * (numbers.count - 1 - i) + 1));
    }
}

void array_prime_steps(Random *random, Numbers numbers) {
    uint64_t room = numbers_width(numbers.low, numbers.high);
    // A table has about as many buckets as keys, so a greater prime would collide in none.
    uint64_t step = (uint64_t)number_prime_step(random, MIN(room, 2 * numbers.count));
    uint64_t offset = 0;
    for (size_t i = 0; i < numbers.count; i++) {
        numbers.values[i] = (int64_t)((uint64_t)numbers.low + offset);
        offset = room - offset >= step ? offset + step : 0;
    }
}

void array_nearly_equal(Random *random, Numbers numbers) {
    array_equal(random, numbers);
    if (numbers.count == 0) {
        return;
    }
    size_t places[] = {0, numbers.count - 1, random_below(random, numbers.count)};
    int64_t *odd = &numbers.values[places[random_below(random, COUNT_OF(places))]];
    bool adjacent = random_next(random) % 2;
    *odd = number_other(random, adjacent && *odd > numbers.low ? *odd - 1 : numbers.low,
                        adjacent && *odd < numbers.high ? *odd + 1 : numbers.high, *odd);
}

void array_thue_morse(Random *random, Numbers numbers) {
    (void)random;
    for (size_t i = 0; i < numbers.count; i++) {
        numbers.values[i] = __builtin_parityll(i) ? numbers.high : numbers.low;
    }
}

// Each Fibonacci word is the one before it and then the one before that, which is also its start.
void array_fibonacci(Random *random, Numbers numbers) {
    (void)random;
    size_t shorter = 1;
    size_t longer = 2;
    for (size_t i = 0; i < numbers.count; i++) {
        if (i == shorter + longer) {
            shorter = longer;
            longer = i;
        }
        int64_t first_two = i ? numbers.high : numbers.low;
        numbers.values[i] = i < 2 ? first_two : numbers.values[i - longer];
    }
}

static void spell_array(Random *random, FillNumbers *fill, Slice alphabet, char *text,
                        size_t length) {
    SCOPED_ARENA Arena scratch = {0};
    int64_t room[SHORT_TEXT];
    int64_t *values =
        length <= SHORT_TEXT ? room : arena_alloc_raw(&scratch, length, sizeof *values);
    fill(random, (Numbers){values, length, 0, (int64_t)alphabet.size - 1});
    for (size_t i = 0; i < length; i++) {
        text[i] = alphabet.data[values[i]];
    }
}

static void spell_each(Random *random, DrawNumber *draw, Slice alphabet, char *text,
                       size_t length) {
    for (size_t i = 0; i < length; i++) {
        text[i] = alphabet.data[draw(random, 0, (int64_t)alphabet.size - 1)];
    }
}

#define STRING_SHAPE(name, spell, numbers)                                                         \
    void name(Random *random, Slice alphabet, char *text, size_t length) {                         \
        spell(random, numbers, alphabet, text, length);                                            \
    }

STRING_SHAPE(string_ends, spell_each, number_end)
STRING_SHAPE(string_powers, spell_each, number_power)
STRING_SHAPE(string_round, spell_each, number_round)
STRING_SHAPE(string_skewed, spell_each, number_skewed)
STRING_SHAPE(string_rare, spell_each, number_rare)
STRING_SHAPE(string_narrow, spell_array, array_narrow)
STRING_SHAPE(string_runs, spell_array, array_runs)
STRING_SHAPE(string_zigzag, spell_array, array_zigzag)
STRING_SHAPE(string_organ_pipe, spell_array, array_organ_pipe)
STRING_SHAPE(string_prime_steps, spell_array, array_prime_steps)
STRING_SHAPE(string_nearly_equal, spell_array, array_nearly_equal)
STRING_SHAPE(string_thue_morse, spell_array, array_thue_morse)
STRING_SHAPE(string_fibonacci, spell_array, array_fibonacci)
