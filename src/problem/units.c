#include "problem/units.h"

#include "base/clock.h"
#include "base/translate.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *names; // separated by spaces
    int64_t scale;
} Unit;

static bool has_name(const Unit *unit, Slice name) {
    for (Slice names = slice_of(unit->names); names.size;) {
        Slice one = slice_cut(&names, ' ');
        if (one.size == name.size && strncasecmp(one.data, name.data, name.size) == 0) {
            return true;
        }
    }
    return false;
}

// The amount in base units, or NaN. The first unit is that of a bare number.
static double parse_amount(const char *text, const Unit *units, size_t count) {
    char *end = NULL;
    double number = strtod(text, &end);
    Slice name = slice_trim(slice_of(end));
    for (size_t i = 0; i < count && end != text; i++) {
        if (name.size == 0 || has_name(&units[i], name)) {
            return round(number * (double)units[i].scale);
        }
    }
    return NAN;
}

bool units_parse_time(Phrase phrase, int64_t most_us, int64_t *us, Error *error) {
    static const Unit units[] = {{"s sec second seconds gi\u00e2y", SECOND},
                                 {"ms", MILLISECOND},
                                 {"m min", 60 * SECOND},
                                 {"h", 3600 * SECOND}};
    double amount = parse_amount(phrase.text, units, COUNT_OF(units));
    if (amount >= MILLISECOND && amount <= (double)most_us) {
        *us = (int64_t)amount;
        return true;
    }
    error_at(error, phrase.place, _("`%s` is not a time from 1 ms to %lld s"), phrase.text,
             most_us / SECOND);
    return error_remedy(error, _("write it as 1s, 1.5s or 500ms; a bare number is seconds"));
}

bool units_parse_size(Phrase phrase, int64_t *bytes, Error *error) {
    static const Unit units[] = {
        {"MiB MB M", MIB}, {"KiB KB K", KIB}, {"GiB GB G", GIB}, {"B bytes", 1}};
    double amount = parse_amount(phrase.text, units, COUNT_OF(units));
    if (amount >= KIB && amount <= 1024 * GIB) {
        *bytes = (int64_t)amount;
        return true;
    }
    error_at(error, phrase.place, _("`%s` is not a size from 1 KiB to 1024 GiB"), phrase.text);
    return error_remedy(error, _("write it as 256MiB or 1GiB; a bare number is MiB"));
}

// The number with at most that many decimals, without trailing zeros, and then the unit.
static Figure trimmed(double number, int decimals, const char *unit) {
    Figure figure;
    snprintf(figure.text, sizeof figure.text - 8, "%.*f", decimals, number);
    size_t length = strlen(figure.text);
    if (strchr(figure.text, '.')) {
        while (figure.text[length - 1] == '0') {
            length--;
        }
        if (figure.text[length - 1] == '.') {
            length--;
        }
    }
    snprintf(figure.text + length, sizeof figure.text - length, "%s", unit);
    return figure;
}

Figure figure_time(int64_t us) {
    if (us >= SECOND) {
        return trimmed((double)us / SECOND, 2, " s");
    }
    int decimals = 0;
    if (us < MILLISECOND) {
        decimals = 2;
    } else if (us < 10 * MILLISECOND) {
        decimals = 1;
    }
    return trimmed((double)us / MILLISECOND, decimals, " ms");
}

Figure figure_size(int64_t bytes) {
    if (bytes < KIB) {
        return trimmed((double)bytes, 0, " B");
    }
    if (bytes < MIB) {
        return trimmed((double)bytes / KIB, 0, " KiB");
    }
    return trimmed((double)bytes / MIB, bytes < 10 * MIB ? 1 : 0, " MiB");
}

Figure figure_points(double points) {
    return trimmed(points, 2, "");
}

Figure figure_range(double low, double high) {
    Figure range = figure_points(low);
    if (low != high) {
        snprintf(range.text, sizeof range.text, "%.14s..%.14s", figure_points(low).text,
                 figure_points(high).text);
    }
    return range;
}

Figure figure_fixed(int64_t value, int decimals) {
    char digits[24];
    unsigned long long size = value < 0 ? 0 - (unsigned long long)value : (unsigned long long)value;
    int length = snprintf(digits, sizeof digits, "%0*llu", MIN(decimals, 18) + 1, size);
    int whole = length - MIN(decimals, 18);
    while (length > whole && digits[length - 1] == '0') {
        length--;
    }
    Figure figure = {"-"};
    char *out = mempcpy(figure.text + (value < 0), digits, (size_t)whole);
    if (length > whole) {
        *out++ = '.';
        memcpy(out, digits + whole, (size_t)(length - whole));
    }
    return figure;
}

Figure figure_share(int64_t part, int64_t whole) {
    double percent = 100.0 * (double)part / (double)MAX(whole, 1);
    return percent < 1 ? (Figure){"<1%"} : trimmed(percent, 0, "%");
}
