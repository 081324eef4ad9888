#include "base/translation/format_match.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Appends the format's own text up to its next conversion, and returns where that starts.
static const char *take_words(const char *format, Buffer *out) {
    for (; *format && (format[0] != '%' || format[1] == '%'); format++) {
        format += format[0] == '%';
        buffer_add_char(out, *format);
    }
    return format;
}

// Returns what follows the conversion at the start of the format.
static const char *skip_conversion(const char *format) {
    format += 1 + strspn(format + 1, "0123456789$#+-. *hljzt");
    return *format ? format + 1 : format;
}

static bool is_number(Slice text) {
    for (size_t i = 0; i < text.size; i++) {
        if (!text.data[i] || !strchr("0123456789abcdefABCDEF+-.", text.data[i])) {
            return false;
        }
    }
    return text.size > 0;
}

// Where the words first stand in the text or, if they are the last, at its end. Else SIZE_MAX.
static size_t find_words(Slice text, Slice words, bool last) {
    if (words.size > text.size) {
        return SIZE_MAX;
    }
    if (last) {
        size_t start = text.size - words.size;
        return slice_equal(slice_part(text, start, text.size), words) ? start : SIZE_MAX;
    }
    const char *found = words.size ? memmem(text.data, text.size, words.data, words.size) : NULL;
    return found ? (size_t)(found - text.data) : SIZE_MAX;
}

bool format_match(const char *format, Slice text, FormatMatch *match) {
    if (text.size == 0 || (format[0] != '%' && format[0] != text.data[0])) {
        return false;
    }
    SCOPED_BUFFER Buffer words = {0};
    format = take_words(format, &words);
    if (!slice_starts_with(text, buffer_string(&words))) {
        return false;
    }
    *match = (FormatMatch){.own_size = words.size};
    text = slice_part(text, words.size, text.size);
    while (*format && match->count < FORMAT_MOST_VALUES) {
        match->quoted[match->count] = words.size && strchr("`\"", words.data[words.size - 1]);
        format = skip_conversion(format);
        bool numeric = !strchr("sc", format[-1]);
        words.size = 0;
        format = take_words(format, &words);
        size_t size = find_words(text, buffer_slice(&words), !*format);
        if (size == SIZE_MAX || (numeric && !is_number(slice_part(text, 0, size)))) {
            return false;
        }
        match->values[match->count++] = slice_part(text, 0, size);
        match->own_size += words.size;
        text = slice_part(text, size + words.size, text.size);
    }
    return !*format && text.size == 0;
}

void format_fill(const char *format, const FormatMatch *match, Buffer *out) {
    format = take_words(format, out);
    for (size_t next = 0; *format; next++) {
        char *end = NULL;
        size_t number = strtoul(format + 1, &end, 10);
        size_t index = *end == '$' ? number - 1 : next;
        if (index < match->count) {
            buffer_add(out, match->values[index]);
        }
        format = take_words(skip_conversion(format), out);
    }
}
