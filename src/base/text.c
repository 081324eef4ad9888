#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xfffd, LONGEST_WORD = 40 };

// Decodes one character and advances; a stray byte gives -1.
static int32_t next_character(Slice text, size_t *offset) {
    int32_t code = -1;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text.data + *offset,
                                               (utf8proc_ssize_t)(text.size - *offset), &code);
    *offset += length > 0 ? (size_t)length : 1;
    return length > 0 ? code : -1;
}

static void add_character(Buffer *out, int32_t code) {
    uint8_t *end = (uint8_t *)buffer_reserve(out, 4);
    out->size += (size_t)utf8proc_encode_char(code, end);
}

static int32_t utf16_unit(const unsigned char *bytes, bool little) {
    return little ? bytes[0] | bytes[1] << 8 : bytes[0] << 8 | bytes[1];
}

// Without a BOM, UTF-16 is told by a start of ASCII characters that alternate with zeros.
static bool starts_as_utf16(const unsigned char *bytes, size_t size, bool little) {
    if (utf16_unit(bytes, little) == 0xfeff) {
        return true;
    }
    for (size_t i = 0; i + 1 < MIN(size, 8); i += 2) {
        int32_t unit = utf16_unit(bytes + i, little);
        if (unit < '\t' || unit > '~') {
            return false;
        }
    }
    return size >= 4;
}

bool text_from_utf16(Buffer *text) {
    const unsigned char *bytes = (const unsigned char *)text->data;
    if (text->size < 2 || text->size % 2) {
        return false;
    }
    bool little = starts_as_utf16(bytes, text->size, true);
    if (!little && !starts_as_utf16(bytes, text->size, false)) {
        return false;
    }
    Buffer out = {0};
    buffer_reserve(&out, text->size / 2);
    for (size_t i = utf16_unit(bytes, little) == 0xfeff ? 2 : 0; i < text->size; i += 2) {
        int32_t code = utf16_unit(bytes + i, little);
        int32_t low = i + 2 < text->size ? utf16_unit(bytes + i + 2, little) : 0;
        if ((code & 0xfc00) == 0xd800 && (low & 0xfc00) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
            i += 2;
        }
        add_character(&out, code >= 0xd800 && code <= 0xdfff ? REPLACEMENT : code);
    }
    buffer_free(text);
    *text = out;
    return true;
}

bool text_normalize(Buffer *text) {
    bool decoded = text_from_utf16(text);
    size_t from = slice_starts_with(buffer_slice(text), "\xef\xbb\xbf") ? 3 : 0;
    if (text->size == 0 || (from == 0 && !memchr(text->data, '\r', text->size))) {
        return decoded;
    }
    bool old_mac = !memchr(text->data, '\n', text->size) && memchr(text->data, '\r', text->size);
    size_t kept = 0;
    for (size_t i = from; i < text->size; i++) {
        // Files converted twice end their lines in CR CR LF.
        while (text->data[i] == '\n' && kept > 0 && text->data[kept - 1] == '\r') {
            kept--;
        }
        text->data[kept++] = (char)(old_mac && text->data[i] == '\r' ? '\n' : text->data[i]);
    }
    bool changed = decoded || old_mac || kept != text->size;
    text->size = kept;
    return changed;
}

char *text_printable(Arena *arena, Slice text, size_t limit) {
    SCOPED_BUFFER Buffer out = {0};
    size_t offset = 0;
    while (offset < text.size && out.size < limit) {
        int32_t code = next_character(text, &offset);
        bool control =
            code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0xfffe || code == 0xffff;
        if (code != '\r') {
            add_character(&out, control && code != '\n' && code != '\t' ? REPLACEMENT : code);
        }
    }
    buffer_add_text(&out, offset < text.size ? "..." : "");
    return arena_copy(arena, buffer_slice(&out));
}

static char *mapped(Arena *arena, const char *name, int options) {
    uint8_t *result = NULL;
    utf8proc_option_t all = UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    utf8proc_map((const uint8_t *)name, 0, &result, all | (utf8proc_option_t)options);
    char *copy = arena_string(arena, result ? (const char *)result : name);
    free(result);
    return copy;
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80) {
        text++;
    }
    return !*text;
}

char *text_composed(Arena *arena, const char *name) {
    return is_ascii(name) ? arena_string(arena, name) : mapped(arena, name, 0);
}

char *text_folded(Arena *arena, const char *name) {
    char *key = is_ascii(name) ? arena_string(arena, name) : mapped(arena, name, UTF8PROC_CASEFOLD);
    for (char *c = key; *c; c++) {
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    }
    return key;
}

size_t text_width(Slice text) {
    size_t width = 0;
    for (size_t offset = 0; offset < text.size;) {
        int32_t code = next_character(text, &offset);
        width += code < 0x80 ? 1 : (size_t)utf8proc_charwidth(code);
    }
    return width;
}

size_t text_boundary(Slice text, size_t offset) {
    if (offset >= text.size) {
        return text.size;
    }
    for (int steps = 0; steps < 3 && offset > 0 && (text.data[offset] & 0xc0) == 0x80; steps++) {
        offset--;
    }
    return offset;
}

// Compares the numbers that start at both, and advances past them.
static int compare_numbers(const char **a, const char **b) {
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    size_t a_digits = strspn(*a, "0123456789");
    size_t b_digits = strspn(*b, "0123456789");
    int order = a_digits == b_digits ? memcmp(*a, *b, a_digits) : a_digits < b_digits ? -1 : 1;
    *a += a_digits;
    *b += b_digits;
    return order;
}

int text_compare_natural(const char *a, const char *b) {
    const char *x = a;
    const char *y = b;
    while (*x && *y) {
        int order = char_is_digit(*x) && char_is_digit(*y)
                        ? compare_numbers(&x, &y)
                        : tolower((unsigned char)*x++) - tolower((unsigned char)*y++);
        if (order) {
            return order;
        }
    }
    return *x || *y ? (*x ? 1 : -1) : strcmp(a, b);
}

// Edits between two words, a swap of neighbours counting as one.
static size_t edit_distance(Slice a, Slice b) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool same = (a.data[i - 1] | 0x20) == (b.data[j - 1] | 0x20);
            size_t best = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + !same);
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] &&
                a.data[i - 2] == b.data[j - 1]) {
                best = MIN(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[a.size][b.size];
}

const char *text_nearest(const char *word, const char *const *choices) {
    Slice typed = slice_part(slice_of(word), 0, LONGEST_WORD);
    const char *nearest = NULL;
    size_t least = typed.size / 3 + 1 + (typed.size == 2);
    for (; *choices; choices++) {
        size_t distance = edit_distance(typed, slice_part(slice_of(*choices), 0, LONGEST_WORD));
        if (distance < least) {
            least = distance;
            nearest = *choices;
        }
    }
    return nearest;
}

char *text_list(Arena *arena, const char *const *choices) {
    SCOPED_BUFFER Buffer out = {0};
    for (size_t i = 0; choices[i]; i++) {
        buffer_format(&out, "%s%s", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    }
    return arena_copy(arena, buffer_slice(&out));
}

const char *text_plural(size_t count) {
    return count == 1 ? "" : "s";
}
