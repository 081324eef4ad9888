#include "grammar/model/marker.h"

#include <string.h>

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t')) {
        at++;
    }
    return at;
}

static bool at_line_end(const char *at, const char *end) {
    return at == end || *at == '\n' || *at == '\r';
}

const char *marker_match(Marker marker, const char *at, const char *end) {
    const char *text = marker.text;
    bool after_space = false;
    while (*text) {
        size_t spaces = strspn(text, " \t");
        const char *next = spaces ? skip_blanks(at, end) : at + (at < end && *at == *text);
        // An editor may have trimmed the spaces at the end of a line.
        if (next == at && !(spaces && at_line_end(at, end))) {
            return NULL;
        }
        after_space = spaces > 0;
        text += after_space ? spaces : 1;
        at = next;
    }
    const char *rest = skip_blanks(at, end);
    bool ends_word = marker.is_glued || after_space || rest > at;
    return at_line_end(rest, end) || (ends_word && !marker.ends_line) ? at : NULL;
}

bool marker_find(Marker marker, const char *at, const char *end) {
    marker.text += strspn(marker.text, " \t");
    return marker_match(marker, skip_blanks(at, end), end) != NULL;
}
