#include "base/text.h"

#include "base/translate.h"

#include <ctype.h>
#include <iconv.h>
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

bool text_is_utf16(Slice text) {
    return slice_starts_with(text, "\xff\xfe") || slice_starts_with(text, "\xfe\xff");
}

static bool convert(Buffer *text, const char *from, const char *to) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) {
        return false;
    }
    size_t room = 3 * text->size; // what a code page's byte takes in UTF-8 at most
    Buffer decoded = {0};
    char *out = buffer_reserve(&decoded, room);
    char *in = text->data;
    size_t in_left = text->size;
    // The second call writes the last letter, which CP1258 holds back in case an accent follows.
    bool whole = iconv(converter, &in, &in_left, &out, &room) != (size_t)-1 &&
                 iconv(converter, NULL, NULL, &out, &room) != (size_t)-1;
    iconv_close(converter);
    if (!whole) {
        buffer_free(&decoded);
        return false;
    }
    decoded.size = (size_t)(out - decoded.data);
    buffer_free(text);
    *text = decoded;
    return true;
}

bool text_decode(Buffer *text, const char *encoding) {
    return convert(text, encoding, "UTF-8");
}

bool text_encode(Buffer *text, const char *encoding) {
    return convert(text, "UTF-8", encoding);
}

bool text_from_utf16(Buffer *text) {
    return text_is_utf16(buffer_slice(text)) && text_decode(text, "UTF-16");
}

bool text_is_utf8(Slice text) {
    for (size_t offset = 0; offset < text.size;) {
        if (next_character(text, &offset) < 0) {
            return false;
        }
    }
    return true;
}

bool text_normalize(Buffer *text) {
    bool decoded = text_from_utf16(text);
    size_t mark_size = slice_starts_with(buffer_slice(text), "\xef\xbb\xbf") ? 3 : 0;
    bool has_cr = text->size > 0 && memchr(text->data, '\r', text->size);
    if (mark_size == 0 && !has_cr) {
        return decoded;
    }
    bool only_cr = has_cr && !memchr(text->data, '\n', text->size);
    size_t kept = 0;
    for (size_t i = mark_size; i < text->size; i++) {
        char c = text->data[i];
        // A loop, because files that were converted twice end their lines in CR CR LF.
        while (c == '\n' && kept > 0 && text->data[kept - 1] == '\r') {
            kept--;
        }
        if (only_cr && c == '\r') {
            c = '\n';
        }
        text->data[kept++] = c;
    }
    bool changed = decoded || only_cr || kept != text->size;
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

// The name with each byte outside ASCII written as in a URL: "L%EA".
static char *escaped(Arena *arena, const char *name) {
    SCOPED_BUFFER Buffer out = {0};
    for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
        buffer_format(&out, *c < 0x80 ? "%c" : "%%%02X", *c);
    }
    return arena_copy(arena, buffer_slice(&out));
}

// The name in NFC, after further utf8proc options. One that is not UTF-8 is escaped.
static char *mapped(Arena *arena, const char *name, int options) {
    uint8_t *result = NULL;
    utf8proc_option_t all = UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    utf8proc_map((const uint8_t *)name, 0, &result, all | (utf8proc_option_t)options);
    char *copy = result ? arena_string(arena, (const char *)result) : escaped(arena, name);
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
        if (*c >= 'A' && *c <= 'Z') {
            *c = (char)(*c - 'A' + 'a');
        }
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
    int order = a_digits < b_digits ? -1 : 1;
    if (a_digits == b_digits) {
        order = memcmp(*a, *b, a_digits);
    }
    *a += a_digits;
    *b += b_digits;
    return order;
}

int text_compare_natural(const char *a, const char *b) {
    const char *x = a;
    const char *y = b;
    while (*x && *y) {
        int order = 0;
        if (char_is_digit(*x) && char_is_digit(*y)) {
            order = compare_numbers(&x, &y);
        } else {
            order = tolower((unsigned char)*x++) - tolower((unsigned char)*y++);
        }
        if (order) {
            return order;
        }
    }
    if (*x || *y) {
        return *x ? 1 : -1; // the shorter name comes first
    }
    return strcmp(a, b);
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
    // One slip is allowed for every three letters, and one in a word of two.
    size_t most_slips = typed.size == 2 ? 1 : typed.size / 3;
    size_t least = most_slips + 1;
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
        if (i > 0) {
            buffer_add_text(&out, choices[i + 1] ? ", " : _(" or "));
        }
        buffer_add_text(&out, choices[i]);
    }
    return arena_copy(arena, buffer_slice(&out));
}

char *text_list_english(Arena *arena, const char *const *choices) {
    IN_ENGLISH;
    return text_list(arena, choices);
}

const char *text_plural(size_t count) {
    return count == 1 ? "" : "s";
}

bool text_is_among(const char *word, const char *const *choices) {
    for (; choices && *choices; choices++) {
        if (strcmp(word, *choices) == 0) {
            return true;
        }
    }
    return false;
}
