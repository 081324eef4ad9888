// Whole numbers of any size: as GMP's integers, and as the text that a column holds.
#pragma once

#include "base/buffer.h"
#include "grammar/model/columns.h"

#include <gmp.h>

enum { BIG_DIGIT_LIMIT = 1000000 };

// Declares an integer that is zero, and is freed at the end of the block.
#define SCOPED_INTEGER(name)                                                                       \
    __attribute__((cleanup(integer_free))) mpz_t name;                                             \
    mpz_init(name)

void integer_free(mpz_t *integer);
void integer_from_wide(mpz_t integer, Wide value);
// The text must be plain.
void integer_from_text(mpz_t integer, Slice text);
Slice integer_text(Arena *arena, const mpz_t integer);
// How many characters its text has.
size_t integer_length(const mpz_t integer);
// Moves it to the nearest value from `low` to `high`.
void integer_clamp(mpz_t integer, const mpz_t low, const mpz_t high);
bool integer_is_prime(const mpz_t integer);
// Moves it towards `end` until it is a prime. False if it passes `end` first.
bool integer_seek_prime(mpz_t integer, const mpz_t end);

// Whether the text is a whole number without `+`, leading zeros or a minus before zero.
bool digits_are_plain(Slice text);
// Orders two plain texts as numbers.
int digits_compare(Slice a, Slice b);
// Appends the text for a message, with the middle of a long one left out.
void digits_show(Buffer *out, Slice text);
