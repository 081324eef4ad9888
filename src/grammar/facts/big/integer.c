#include "grammar/facts/big/integer.h"

#include "base/text.h"

#include <string.h>

enum {
    SHORT_TEXT = 64, // copied to the stack
    SHOWN_WHOLE = 44,
    SHOWN_END = 12,
    PRIME_ROUNDS = 24 // with no more than this, GMP runs the Baillie-PSW test alone
};

void integer_free(mpz_t *integer) {
    mpz_clear(*integer);
}

void integer_from_wide(mpz_t integer, Wide value) {
    mpz_set_si(integer, (int64_t)(value >> 64));
    mpz_mul_2exp(integer, integer, 64);
    mpz_add_ui(integer, integer, (uint64_t)value);
}

void integer_from_text(mpz_t integer, Slice text) {
    SCOPED_ARENA Arena scratch = {0};
    char room[SHORT_TEXT];
    char *copy = text.size < sizeof room ? room : arena_alloc_raw(&scratch, text.size + 1, 1);
    memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    mpz_set_str(integer, copy, 10);
}

Slice integer_text(Arena *arena, const mpz_t integer) {
    char *text = arena_alloc_raw(arena, mpz_sizeinbase(integer, 10) + 2, 1);
    return slice_of(mpz_get_str(text, 10, integer));
}

// GMP's count of digits may be one too high.
size_t integer_length(const mpz_t integer) {
    size_t digits = mpz_sizeinbase(integer, 10);
    SCOPED_INTEGER(power);
    mpz_ui_pow_ui(power, 10, digits - 1);
    return digits - (digits > 1 && mpz_cmpabs(integer, power) < 0) + (mpz_sgn(integer) < 0);
}

void integer_clamp(mpz_t integer, const mpz_t low, const mpz_t high) {
    if (mpz_cmp(integer, low) < 0) {
        mpz_set(integer, low);
    } else if (mpz_cmp(integer, high) > 0) {
        mpz_set(integer, high);
    }
}

bool integer_is_prime(const mpz_t integer) {
    return mpz_sgn(integer) > 0 && mpz_probab_prime_p(integer, PRIME_ROUNDS);
}

bool integer_seek_prime(mpz_t integer, const mpz_t end) {
    bool up = mpz_cmp(integer, end) < 0;
    while (!integer_is_prime(integer)) {
        if (mpz_cmp(integer, end) == 0) {
            return false;
        }
        (up ? mpz_add_ui : mpz_sub_ui)(integer, integer, 1);
    }
    return true;
}

static bool is_negative(Slice text) {
    return text.size && text.data[0] == '-';
}

bool digits_are_plain(Slice text) {
    size_t first = is_negative(text);
    size_t end = first;
    while (end < text.size && char_is_digit(text.data[end])) {
        end++;
    }
    return end == text.size && end > first && (text.data[first] != '0' || text.size == 1);
}

int digits_compare(Slice a, Slice b) {
    if (is_negative(a) != is_negative(b)) {
        return is_negative(a) ? -1 : 1;
    }
    int order = (a.size > b.size) - (a.size < b.size);
    order = order || !a.size ? order : memcmp(a.data, b.data, a.size);
    return is_negative(a) ? -order : order;
}

void digits_show(Buffer *out, Slice text) {
    if (!digits_are_plain(text)) {
        SCOPED_ARENA Arena scratch = {0};
        buffer_format(out, "`%s`", text_printable(&scratch, text, SHOWN_WHOLE));
    } else if (text.size <= SHOWN_WHOLE) {
        buffer_add(out, text);
    } else {
        buffer_format(out, "%.*s...%.*s (%zu digits)", SHOWN_END, text.data, SHOWN_END,
                      text.data + text.size - SHOWN_END, text.size - is_negative(text));
    }
}
