#include "generators/shapes/string_shapes.h"

#include "base/memory.h"
#include "generators/shapes/number_shapes.h"

#include <string.h>

// In a string that is mostly one letter, one place in this many is drawn freely.
enum { RARE = 16 };

static char last_letter(Slice alphabet) {
    return alphabet.data[alphabet.size - 1];
}

static char any_letter(Random *random, Slice alphabet) {
    return alphabet.data[random_below(random, alphabet.size)];
}

void string_uniform(Random *random, Slice alphabet, char *text, size_t length) {
    Random local = *random;
    for (size_t i = 0; i < length; i++) {
        text[i] = any_letter(&local, alphabet);
    }
    *random = local;
}

static void sort_letters(char *text, size_t length, Slice alphabet, bool reversed) {
    size_t counts[256] = {0};
    for (size_t i = 0; i < length; i++) {
        counts[(unsigned char)text[i]]++;
    }
    for (size_t i = 0; i < alphabet.size; i++) {
        unsigned char letter = (unsigned char)alphabet.data[reversed ? alphabet.size - 1 - i : i];
        memset(text, letter, counts[letter]);
        text += counts[letter];
    }
}

void string_periodic(Random *random, Slice alphabet, char *text, size_t length) {
    size_t period = 2 + random_below(random, LONGEST_PERIOD - 1);
    string_uniform(random, alphabet, text, MIN(period, length));
    if (length > 1 && text[0] == text[1]) {
        text[1] = alphabet.data[text[0] == alphabet.data[0] ? alphabet.size - 1 : 0];
    }
    for (size_t i = period; i < length; i++) {
        text[i] = text[i - period];
    }
}

static void fill_mostly(Random *random, Slice alphabet, char usual, char *text, size_t length) {
    memset(text, usual, length);
    for (size_t i = 0; i < length; i++) {
        if (random_below(random, RARE) == 0) {
            text[i] = any_letter(random, alphabet);
        }
    }
}

void string_log(Random *random, Slice alphabet, char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        text[i] = alphabet.data[number_log(random, 0, (int64_t)alphabet.size - 1)];
    }
}

void string_min(Random *random, Slice alphabet, char *text, size_t length) {
    (void)random;
    memset(text, alphabet.data[0], length);
}

void string_max(Random *random, Slice alphabet, char *text, size_t length) {
    (void)random;
    memset(text, last_letter(alphabet), length);
}

void string_extremes(Random *random, Slice alphabet, char *text, size_t length) {
    const char ends[] = {alphabet.data[0], last_letter(alphabet)};
    string_uniform(random, (Slice){ends, 2}, text, length);
}

void string_equal(Random *random, Slice alphabet, char *text, size_t length) {
    memset(text, any_letter(random, alphabet), length);
}

void string_few(Random *random, Slice alphabet, char *text, size_t length) {
    string_uniform(random, slice_part(alphabet, 0, 2), text, length);
}

void string_sorted(Random *random, Slice alphabet, char *text, size_t length) {
    string_uniform(random, alphabet, text, length);
    sort_letters(text, length, alphabet, false);
}

void string_reversed(Random *random, Slice alphabet, char *text, size_t length) {
    string_uniform(random, alphabet, text, length);
    sort_letters(text, length, alphabet, true);
}

void string_low(Random *random, Slice alphabet, char *text, size_t length) {
    fill_mostly(random, alphabet, alphabet.data[0], text, length);
}

void string_high(Random *random, Slice alphabet, char *text, size_t length) {
    fill_mostly(random, alphabet, last_letter(alphabet), text, length);
}

void string_palindrome(Random *random, Slice alphabet, char *text, size_t length) {
    string_uniform(random, alphabet, text, length);
    for (size_t i = 0; i < length / 2; i++) {
        text[length - 1 - i] = text[i];
    }
}
