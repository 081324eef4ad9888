#include "run/source/code_page.h"

#include "base/text.h"
#include "base/translate.h"

// Whether one of the first two lines is a comment such as Python's "# coding: cp1258".
static bool declares_encoding(Slice text) {
    for (int i = 0; i < 2; i++) {
        Slice line = slice_trim(slice_cut(&text, '\n'));
        if (slice_starts_with(line, "#") &&
            (slice_contains(line, "coding:") || slice_contains(line, "coding="))) {
            // Editors write this line whatever they save the file in.
            return !slice_contains(line, "utf") && !slice_contains(line, "UTF");
        }
    }
    return false;
}

const char *code_page_convert(Arena *arena, Sources *sources) {
    const Language *language = sources->language;
    if (!language->needs_utf8) {
        return NULL;
    }
    const char *note = NULL;
    RunFile *files = ARENA_NEW(arena, RunFile, sources->file_count);
    for (size_t i = 0; i < sources->file_count; i++) {
        files[i] = sources->files[i];
        if (!words_have_extension(language->extensions, files[i].name) ||
            text_is_utf8(files[i].data) || declares_encoding(files[i].data)) {
            continue;
        }
        SCOPED_BUFFER Buffer text = {0};
        buffer_add(&text, files[i].data);
        if (text_decode(&text, "ISO-8859-1")) {
            files[i].data = (Slice){arena_copy(arena, buffer_slice(&text)), text.size};
            note =
                NC_("stored",
                    "the source is not in UTF-8 and was read as Latin-1, which may change accented "
                    "letters in its strings: save it as UTF-8");
        }
    }
    sources->files = files;
    return note;
}
