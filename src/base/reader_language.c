#include "base/reader_language.h"

#include "base/file.h"
#include "base/install.h"
#include "base/translate.h"

#include <stdlib.h>
#include <string.h>

const char *const reader_languages[] = {"en", "vi", NULL};

// The language of a locale's name, such as "vi_VN.UTF-8", if there are texts in it; or null.
static const char *known_language(Slice name) {
    for (const char *const *code = reader_languages; *code; code++) {
        size_t size = strlen(*code);
        if (slice_starts_with(name, *code) &&
            (name.size == size || strchr("_.@-", name.data[size]))) {
            return *code;
        }
    }
    return NULL;
}

const char *reader_language_of_locale(void) {
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    Slice locale = {0};
    for (size_t i = 0; i < COUNT_OF(variables) && locale.size == 0; i++) {
        locale = slice_of(getenv(variables[i]));
    }
    // As in gettext, LANGUAGE comes first, unless a script has asked for no locale at all.
    bool plain = slice_equal(locale, slice_of("C")) || slice_equal(locale, slice_of("POSIX"));
    Slice preferred = slice_of(plain ? NULL : getenv("LANGUAGE"));
    const char *code = NULL;
    while (!code && preferred.size) {
        code = known_language(slice_cut(&preferred, ':'));
    }
    code = code ? code : known_language(locale);
    return code ? code : "en";
}

bool reader_language_set(const char *code, bool files_only, Error *error) {
    // The texts last as long as the process.
    static Arena arena;
    static Catalogue catalogue;
    translate_use(NULL, NULL, false);
    arena_free(&arena);
    if (strcmp(code, "en") == 0) {
        return true;
    }
    const char *path = install_catalogue_path(&arena, code);
    SCOPED_BUFFER Buffer file = {0};
    if (!path || !file_read(path, 16 * MIB, &file, error) ||
        !catalogue_parse(&arena, buffer_slice(&file), &catalogue)) {
        error_set(error, FAULT_JUDGE, "%s/LC_MESSAGES/setjudge.mo is missing or damaged", code);
        return error_remedy(error, "install setjudge again, or use --lang en");
    }
    translate_use(arena_string(&arena, code), &catalogue, files_only);
    return true;
}
