// Whole numbers as decimal text, a machine word at a time. The `_plain` functions do the same a
// digit at a time, on any machine and up to the very end of a text.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// The bytes that number_scan may read, and that number_print may write, from where they start.
enum { NUMBER_ROOM = 32 };

// Reads a number as printf writes it: no plus sign, no leading zero, no "-0", within 64 bits.
// Returns the first byte after it, or null if there is no such number.
const char *number_scan_plain(const char *text, const char *end, int64_t *value);
// Writes a number without a NUL, and returns the first byte after it.
char *number_print_plain(char *out, int64_t value);
// Writes value / 10^decimals. With `trim`, zeros at the end of the fraction are left out.
char *number_print_scaled(char *out, int64_t value, int decimals, bool trim);
// 10^exponent, for an exponent from 0 to 18.
int64_t number_power_of_ten(int exponent);

#define NUMBER_BYTES(byte) (0x0101010101010101ULL * (byte))
#define NUMBER_BY_WORDS (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)

// Eight bytes of text, each digit replaced by its value.
static inline uint64_t number_load(const char *text) {
    uint64_t word = 0;
    memcpy(&word, text, sizeof word);
    return word ^ NUMBER_BYTES('0');
}

// Marks the bytes that are not digits by their top bit. Marks after the first may be wrong.
static inline uint64_t number_stops(uint64_t word) {
    return ((word + NUMBER_BYTES(0x76)) | word) & NUMBER_BYTES(0x80);
}

// The number that eight digits spell, given their values, one in each byte.
static inline uint64_t number_gather(uint64_t word) {
    word = (word * (1 + (10 << 8)) >> 8) & 0x00ff00ff00ff00ffULL;
    word = (word * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffffULL;
    return word * (1 + (10000ULL << 32)) >> 32;
}

// The four digit values of each number under 10^4, in the order in which they are written.
extern const uint32_t number_quads[10000];

// The eight digit values of a number under 10^8.
static inline uint64_t number_spread(uint64_t value) {
    uint32_t upper = (uint32_t)value / 10000;
    return number_quads[upper] | (uint64_t)number_quads[(uint32_t)value - upper * 10000] << 32;
}

// Like number_scan_plain, where NUMBER_ROOM bytes can be read.
static inline const char *number_scan(const char *text, int64_t *value) {
    static const uint32_t scales[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
    if (!NUMBER_BY_WORDS) {
        return number_scan_plain(text, text + NUMBER_ROOM, value);
    }
    bool negative = *text == '-';
    const char *first = text + negative;
    const char *at = first;
    uint64_t size = 0;
    uint64_t word = number_load(at);
    for (int whole = 0; whole < 2 && !number_stops(word); whole++) {
        size = size * 100000000 + number_gather(word);
        at += 8;
        word = number_load(at);
    }
    unsigned rest = (unsigned)__builtin_ctzll(number_stops(word) | 1ULL << 63) / 8;
    size = size * scales[rest] + number_gather(word << 8 << (56 - 8 * rest));
    at += rest;
    size_t length = (size_t)(at - first);
    // The plain function deals with no digits, too many, and a leading zero.
    if (length - 1 >= 19 || size > INT64_MAX || (*first == '0' && at - text > 1)) {
        return number_scan_plain(text, text + NUMBER_ROOM, value);
    }
    *value = negative ? -(int64_t)size : (int64_t)size;
    return at;
}

// Writes all eight digits of a number under 10^8.
static inline char *number_store(char *out, uint64_t value) {
    uint64_t word = number_spread(value) | NUMBER_BYTES('0');
    memcpy(out, &word, sizeof word);
    return out + sizeof word;
}

// Writes digits, given their values, without leading zeros. `last` is the position in bits of the
// last digit's byte: 56 for eight digits, and 24 for four.
static inline char *number_store_leading(char *out, uint64_t word, unsigned last) {
    unsigned skipped = (unsigned)__builtin_ctzll(word | 1ULL << last) & 56;
    word = (word | NUMBER_BYTES('0')) >> skipped;
    memcpy(out, &word, sizeof word);
    return out + (last + 8 - skipped) / 8;
}

// Like number_print_plain, where NUMBER_ROOM bytes can be written.
static inline char *number_print(char *out, int64_t value) {
    const uint64_t block = 100000000;
    if (!NUMBER_BY_WORDS) {
        return number_print_plain(out, value);
    }
    *out = '-';
    out += value < 0;
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    if (size < block) {
        return number_store_leading(out, number_spread(size), 56);
    }
    uint64_t upper = size / block;
    if (upper < 10000) {
        out = number_store_leading(out, number_quads[upper], 24);
    } else if (upper < block) {
        out = number_store_leading(out, number_spread(upper), 56);
    } else {
        uint64_t top = size / (block * block);
        out = number_store(number_store_leading(out, number_quads[top], 24), upper - top * block);
    }
    return number_store(out, size - upper * block);
}
