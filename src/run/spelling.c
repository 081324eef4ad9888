#include "run/spelling.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { SPELLINGS_LIMIT = 16 << 10 };

static bool in_name(unsigned char c) {
    return isalnum(c) || c == '.' || c == '_' || c == '-' || c >= 0x80;
}

void spellings_gather(Slice source, Buffer *spellings) {
    for (size_t at = 0; at < source.size && spellings->size < SPELLINGS_LIMIT;) {
        char quote = source.data[at++];
        if (quote != '"' && quote != '\'') {
            continue;
        }
        size_t start = at;
        bool upper = false;
        bool lower = false;
        for (; at < source.size && in_name((unsigned char)source.data[at]); at++) {
            upper = upper || isupper((unsigned char)source.data[at]);
            lower = lower || islower((unsigned char)source.data[at]);
        }
        if (upper && lower && at < source.size && source.data[at] == quote) {
            buffer_add(spellings, slice_part(source, start, at));
            buffer_add_char(spellings, '\n');
        }
    }
}

const char *spelling_for(Arena *arena, const char *spellings, const char *name) {
    size_t stem = strcspn(name, ".");
    const char *best = name;
    for (Slice rest = slice_of(spellings); rest.size;) {
        Slice word = slice_cut(&rest, '\n');
        if (strncasecmp(word.data, name, word.size) != 0) {
            continue;
        }
        if (word.size == strlen(name)) {
            return arena_copy(arena, word);
        }
        if (word.size == stem) {
            best = arena_format(arena, "%.*s%s", SLICE_ARGS(word), name + stem);
        }
    }
    return best;
}
