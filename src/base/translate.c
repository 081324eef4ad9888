#include "base/translate.h"

#include "base/catalogue.h"
#include "base/file.h"
#include "base/format_match.h"
#include "base/install.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_NESTING = 4, // of messages within messages
    // A format with fewer bytes of its own, such as "%s and %s", would fit other people's text too.
    LEAST_TELLING_SIZE = 12,
};

const char *const translate_languages[] = {"en", "vi", NULL};

// Set before any thread starts.
static struct {
    Arena arena;
    Catalogue catalogue;
    const char *code; // null for English
    bool files_only;
} chosen;

static _Thread_local Wording thread_wording;

Wording translate_enter(Wording wording) {
    Wording outer = thread_wording;
    thread_wording = wording;
    return outer;
}

void translate_leave(const Wording *outer) {
    thread_wording = *outer;
}

static bool translating(void) {
    return chosen.code && (thread_wording == WORDING_READERS ||
                           (thread_wording == WORDING_USUAL && !chosen.files_only));
}

const char *translate_language(void) {
    return translating() ? chosen.code : "en";
}

static const char *translation_or(const char *context, const char *english, const char *otherwise) {
    const char *found = translating() ? catalogue_find(&chosen.catalogue, context, english) : NULL;
    return found ? found : otherwise;
}

const char *translate_text(const char *context, const char *text) {
    return text ? translation_or(context ? context : "", text, text) : NULL;
}

const char *translate_count(const char *one, const char *many, size_t count) {
    return translation_or("", one, count == 1 ? one : many);
}

// The translation of the format that explains most of the line, or null. Beside JSON the notes were
// made in English too, so then every format is tried, and not only the stored ones.
static const char *best_format(Slice line, FormatMatch *best) {
    const char *translation = NULL;
    for (size_t i = 0; i < chosen.catalogue.count; i++) {
        const CatalogueEntry *entry = &chosen.catalogue.entries[i];
        bool stored = strcmp(entry->context, "stored") == 0;
        FormatMatch match;
        if ((stored || chosen.files_only) &&
            (format_match(entry->english, line, &match) ||
             (entry->english_plural && format_match(entry->english_plural, line, &match))) &&
            (stored || match.own_size >= LEAST_TELLING_SIZE) &&
            (!translation || match.own_size > best->own_size)) {
            *best = match;
            translation = entry->translation;
        }
    }
    return translation;
}

static void add_translated_line(Arena *arena, Slice line, int nesting, Buffer *out) {
    FormatMatch match = {0};
    const char *format = nesting < MOST_NESTING ? best_format(line, &match) : NULL;
    if (!format) {
        buffer_add(out, line);
        return;
    }
    for (size_t i = 0; i < match.count; i++) {
        Slice value = match.values[i];
        if (!match.quoted[i]) {
            SCOPED_BUFFER Buffer inner = {0};
            add_translated_line(arena, value, nesting + 1, &inner);
            match.values[i] = slice_of(arena_copy(arena, buffer_slice(&inner)));
        }
    }
    format_fill(format, &match, out);
}

const char *translate_message(Arena *arena, const char *message) {
    if (!message || !translating()) {
        return message;
    }
    SCOPED_ARENA Arena scratch = {0};
    SCOPED_BUFFER Buffer out = {0};
    while (*message) {
        Slice line = {message, strcspn(message, "\n")};
        Slice gap = {message + line.size, strspn(message + line.size, "\n")};
        add_translated_line(&scratch, line, 0, &out);
        buffer_add(&out, gap);
        message += line.size + gap.size;
    }
    return arena_copy(arena, buffer_slice(&out));
}

// The language of a locale's name, such as "vi_VN.UTF-8", if there are texts in it; or null.
static const char *known_language(Slice name) {
    for (const char *const *code = translate_languages; *code; code++) {
        size_t size = strlen(*code);
        if (slice_starts_with(name, *code) &&
            (name.size == size || strchr("_.@-", name.data[size]))) {
            return *code;
        }
    }
    return NULL;
}

const char *translate_language_of_locale(void) {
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

bool translate_choose(const char *code, bool files_only, Error *error) {
    arena_free(&chosen.arena);
    memset(&chosen, 0, sizeof chosen);
    if (strcmp(code, "en") == 0) {
        return true;
    }
    const char *path = install_catalogue_path(&chosen.arena, code);
    SCOPED_BUFFER Buffer file = {0};
    if (!path || !file_read(path, 16 * MIB, &file, error) ||
        !catalogue_parse(&chosen.arena, buffer_slice(&file), &chosen.catalogue)) {
        error_set(error, FAULT_JUDGE, "%s/LC_MESSAGES/setjudge.mo is missing or damaged", code);
        return error_remedy(error, "install setjudge again, or use --lang en");
    }
    chosen.code = arena_string(&chosen.arena, code);
    chosen.files_only = files_only;
    return true;
}
