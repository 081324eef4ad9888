#include "run/windows_hints.h"

#include "base/buffer.h"

#include <ctype.h>
#include <string.h>

// The marks are in lower case and without spaces.
static const struct {
    const char *marks[4];
    const char *note;
} habits[] = {
    {{"%i64d", "%i64u", "%i64i", "%i64x"}, "`%I64d` is a Windows format: write `%lld`"},
    {{"<conio.h>", "\"conio.h\""}, "`conio.h` exists only on Windows: remove it, and `getch()`"},
    {{"<windows.h>", "\"windows.h\""}, "`windows.h` exists only on Windows: remove it"},
    {{"system(\"pause", "system('pause"}, "`system(\"pause\")` is a Windows command: remove it"},
    {{"system(\"cls", "system('cls"}, "`system(\"cls\")` is a Windows command: remove it"},
    {{"<bits\\stdc++.h>"}, "`bits\\stdc++.h` is a Windows path: write `bits/stdc++.h`"},
    {{"__int64"}, "`__int64` is a Windows type: write `long long`"},
    {{"scanf_s("}, "`scanf_s` exists only on Windows: write `scanf`"},
    {{"_getchar_nolock"}, "`_getchar_nolock` exists only on Windows: write `getchar_unlocked`"},
};

// The source in lower case, without spaces or C-style comments.
static void squeeze(Slice source, Buffer *out) {
    for (size_t at = 0; at < source.size;) {
        Slice rest = slice_part(source, at, source.size);
        const char *end = slice_starts_with(rest, "//")   ? "\n"
                          : slice_starts_with(rest, "/*") ? "*/"
                                                          : NULL;
        if (end) {
            const char *found = memmem(rest.data + 2, rest.size - 2, end, strlen(end));
            at += found ? (size_t)(found - rest.data) + strlen(end) : rest.size;
            continue;
        }
        if (!char_is_space(source.data[at])) {
            buffer_add_char(out, (char)tolower((unsigned char)source.data[at]));
        }
        at++;
    }
}

const char *windows_hint_for(Arena *arena, Slice source) {
    SCOPED_BUFFER Buffer text = {0};
    SCOPED_BUFFER Buffer note = {0};
    squeeze(source, &text);
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        for (size_t j = 0; j < COUNT_OF(habits[i].marks) && habits[i].marks[j]; j++) {
            if (slice_contains(buffer_slice(&text), habits[i].marks[j])) {
                buffer_format(&note, "%s%s", note.size ? "; " : "", habits[i].note);
                break;
            }
        }
    }
    return note.size ? arena_copy(arena, buffer_slice(&note)) : NULL;
}
