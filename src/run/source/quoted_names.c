#include "run/source/quoted_names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { QUOTED_NAMES_LIMIT = 16 << 10 };

static bool in_name(unsigned char c) {
    return isalnum(c) || c == '.' || c == '_' || c == '-' || c >= 0x80;
}

void quoted_names_gather(Slice source, Buffer *quoted_names) {
    for (size_t at = 0; at < source.size && quoted_names->size < QUOTED_NAMES_LIMIT;) {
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
            buffer_add(quoted_names, slice_part(source, start, at));
            buffer_add_char(quoted_names, '\n');
        }
    }
}

const char *quoted_names_match(Arena *arena, const char *quoted_names, const char *name) {
    size_t stem = strcspn(name, ".");
    const char *best = name;
    for (Slice rest = slice_of(quoted_names); rest.size;) {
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
