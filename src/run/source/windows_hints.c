#include "run/source/windows_hints.h"

#include "base/translate.h"

#include <ctype.h>
#include <string.h>

// A note applies if the source holds one of its marks. Marks are in lower case and without spaces.
static const struct {
    const char *marks[4];
    const char *note;
} hints[] = {
    // xgettext:no-c-format
    {{"%i64d", "%i64u", "%i64i", "%i64x"},
     NC_("stored", "`%I64d` is a Windows format: write `%lld`")},
    {{"<conio.h>", "\"conio.h\""},
     NC_("stored", "`conio.h` exists only on Windows: remove it, and `getch()`")},
    {{"<windows.h>", "\"windows.h\""},
     NC_("stored", "`windows.h` exists only on Windows: remove it")},
    {{"system(\"pause", "system('pause"},
     NC_("stored", "`system(\"pause\")` is a Windows command: remove it")},
    {{"system(\"cls", "system('cls"},
     NC_("stored", "`system(\"cls\")` is a Windows command: remove it")},
    {{"<bits\\stdc++.h>"},
     NC_("stored", "`bits\\stdc++.h` is a Windows path: write `bits/stdc++.h`")},
    {{"__int64"}, NC_("stored", "`__int64` is a Windows type: write `long long`")},
    {{"scanf_s("}, NC_("stored", "`scanf_s` exists only on Windows: write `scanf`")},
    {{"_getchar_nolock"},
     NC_("stored", "`_getchar_nolock` exists only on Windows: write `getchar_unlocked`")},
    {{"dirname(__file__", "abspath(__file__", "realpath(__file__", "path(__file__)."},
     NC_("stored", "a test's files are not beside the script, where `__file__` points: open them "
                   "by name alone")},
};

// The source in lower case, without spaces or C-style comments.
static void squeeze(Slice source, Buffer *out) {
    for (size_t at = 0; at < source.size;) {
        Slice rest = slice_part(source, at, source.size);
        const char *end = NULL; // of the comment that starts here
        if (slice_starts_with(rest, "//")) {
            end = "\n";
        } else if (slice_starts_with(rest, "/*")) {
            end = "*/";
        }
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

// Whether a quoted text starts with a drive and names a test's file, as "d:\\exam\\sum.inp" does.
static bool names_file_on_drive(Slice text) {
    for (const char *at = text.data; at + 3 < text.data + text.size; at++) {
        if ((*at != '"' && *at != '\'') || !islower((unsigned char)at[1]) || at[2] != ':' ||
            (at[3] != '\\' && at[3] != '/')) {
            continue;
        }
        Slice rest = slice_part(text, (size_t)(at + 1 - text.data), text.size);
        Slice path = slice_cut(&rest, *at);
        if (slice_contains(path, ".in") || slice_contains(path, ".out") ||
            slice_contains(path, ".txt")) {
            return true;
        }
    }
    return false;
}

void windows_hints_add(Buffer *notes, const char *note) {
    if (note && !slice_contains(buffer_slice(notes), note)) {
        buffer_format(notes, "%s%s", notes->size ? "; " : "", note);
    }
}

const char *windows_hint_for_warnings(const char *messages) {
    if (!strstr(messages, "warning: no return statement in function returning non-void") &&
        !strstr(messages, "warning: control reaches end of non-void function")) {
        return NULL;
    }
    return NC_(
        "stored",
        "a function can end without `return`, which old compilers forgive and this one turns "
        "into a crash or an endless loop: return a value, or make the function `void`");
}

const char *windows_hint_for(Arena *arena, Slice source) {
    SCOPED_BUFFER Buffer text = {0};
    SCOPED_BUFFER Buffer note = {0};
    squeeze(source, &text);
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        for (size_t j = 0; j < COUNT_OF(hints[i].marks) && hints[i].marks[j]; j++) {
            if (slice_contains(buffer_slice(&text), hints[i].marks[j])) {
                windows_hints_add(&note, hints[i].note);
                break;
            }
        }
    }
    if (text.size && names_file_on_drive(buffer_slice(&text))) {
        windows_hints_add(&note, NC_("stored", "a file is opened by its path on a Windows drive: "
                                               "open it by name alone"));
    }
    return note.size ? arena_copy(arena, buffer_slice(&note)) : NULL;
}
