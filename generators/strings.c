#include "generators/strings.h"

#include "base/memory.h"
#include "generators/numbers.h"

#include <string.h>

enum { LONGEST_PERIOD = 7, RARE = 16 };

static char any_letter(Random *random, Slice alphabet) {
    return alphabet.data[random_below(random, alphabet.size)];
}

static void fill_uniform(Random *random, Slice alphabet, char *text, size_t length) {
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

static void fill_periodic(Random *random, Slice alphabet, char *text, size_t length) {
    size_t period = 2 + random_below(random, LONGEST_PERIOD - 1);
    fill_uniform(random, alphabet, text, MIN(period, length));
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

static void fill_arranged(Random *random, Shape shape, Slice alphabet, char *text, size_t length) {
    fill_uniform(random, alphabet, text, length);
    if (shape == SHAPE_SORTED || shape == SHAPE_REVERSED) {
        sort_letters(text, length, alphabet, shape == SHAPE_REVERSED);
    }
    for (size_t i = 0; shape == SHAPE_PALINDROME && i < length / 2; i++) {
        text[length - 1 - i] = text[i];
    }
}

void strings_fill(Random *random, Shape shape, Slice alphabet, char *text, size_t length) {
    const char ends[] = {alphabet.data[0], alphabet.data[alphabet.size - 1]};
    switch (shape) {
    case SHAPE_MIN:
    case SHAPE_MAX:
        memset(text, ends[shape == SHAPE_MAX], length);
        break;
    case SHAPE_EQUAL:
        memset(text, any_letter(random, alphabet), length);
        break;
    case SHAPE_EXTREMES:
        fill_uniform(random, (Slice){ends, 2}, text, length);
        break;
    case SHAPE_FEW:
        fill_uniform(random, slice_part(alphabet, 0, 2), text, length);
        break;
    case SHAPE_LOW:
    case SHAPE_HIGH:
        fill_mostly(random, alphabet, ends[shape == SHAPE_HIGH], text, length);
        break;
    case SHAPE_LOG:
        for (size_t i = 0; i < length; i++) {
            text[i] = alphabet.data[numbers_draw(random, shape, 0, (int64_t)alphabet.size - 1)];
        }
        break;
    case SHAPE_PERIODIC:
        fill_periodic(random, alphabet, text, length);
        break;
    default:
        fill_arranged(random, shape, alphabet, text, length);
    }
}
