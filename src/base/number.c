#include "base/number.h"

#include "base/slice.h"

// These spell out number_quads. UNITS lists ten entries that differ in their last digit, TENS a
// hundred, and HUNDREDS a thousand.
#define UNITS(x)                                                                                   \
    (x), (x) | 1 << 24, (x) | 2 << 24, (x) | 3 << 24, (x) | 4 << 24, (x) | 5 << 24, (x) | 6 << 24, \
        (x) | 7 << 24, (x) | 8 << 24, (x) | 9 << 24
#define TENS(x)                                                                                    \
    UNITS(x), UNITS((x) | 1 << 16), UNITS((x) | 2 << 16), UNITS((x) | 3 << 16),                    \
        UNITS((x) | 4 << 16), UNITS((x) | 5 << 16), UNITS((x) | 6 << 16), UNITS((x) | 7 << 16),    \
        UNITS((x) | 8 << 16), UNITS((x) | 9 << 16)
#define HUNDREDS(x)                                                                                \
    TENS(x), TENS((x) | 1 << 8), TENS((x) | 2 << 8), TENS((x) | 3 << 8), TENS((x) | 4 << 8),       \
        TENS((x) | 5 << 8), TENS((x) | 6 << 8), TENS((x) | 7 << 8), TENS((x) | 8 << 8),            \
        TENS((x) | 9 << 8)

const uint32_t number_quads[10000] = {HUNDREDS(0), HUNDREDS(1), HUNDREDS(2), HUNDREDS(3),
                                      HUNDREDS(4), HUNDREDS(5), HUNDREDS(6), HUNDREDS(7),
                                      HUNDREDS(8), HUNDREDS(9)};

const char *number_scan_plain(const char *text, const char *end, int64_t *value) {
    bool negative = text < end && *text == '-';
    const char *first = text + negative;
    const char *at = first;
    uint64_t size = 0;
    for (; at < end && char_is_digit(*at); at++) {
        if (at - first == 19) {
            return NULL;
        }
        size = size * 10 + (uint64_t)(*at - '0');
    }
    if (at == first || (*first == '0' && at - text > 1) || size > (uint64_t)INT64_MAX + negative) {
        return NULL;
    }
    *value = (int64_t)(negative ? -size : size);
    return at;
}

// Writes at least `width` digits.
static char *print_digits(char *out, uint64_t size, int width) {
    char digits[20];
    int count = 0;
    for (; size || count < width; size /= 10) {
        digits[count++] = (char)('0' + size % 10);
    }
    while (count) {
        *out++ = digits[--count];
    }
    return out;
}

char *number_print_plain(char *out, int64_t value) {
    return number_print_scaled(out, value, 0, false);
}

char *number_print_scaled(char *out, int64_t value, int decimals, bool trim) {
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    for (; trim && decimals && size % 10 == 0; decimals--) {
        size /= 10;
    }
    if (value < 0) {
        *out++ = '-';
    }
    uint64_t unit = (uint64_t)number_power_of_ten(decimals);
    out = print_digits(out, size / unit, 1);
    if (decimals) {
        *out++ = '.';
        out = print_digits(out, size % unit, decimals);
    }
    return out;
}

int64_t number_power_of_ten(int exponent) {
    int64_t power = 1;
    while (exponent-- > 0) {
        power *= 10;
    }
    return power;
}
