#include "base/translate.h"

#include "base/translation/format_match.h"

#include <string.h>

enum {
    MOST_NESTING = 8, // of messages within messages
    // A format with fewer bytes of its own, such as "%s and %s", would fit other people's text too.
    LEAST_TELLING_SIZE = 12,
};

// Set before any thread starts.
static struct {
    const char *code;
    const Catalogue *catalogue; // null for English
    bool files_only;
} chosen;

static _Thread_local Wording thread_wording;

void translate_use(const char *code, const Catalogue *catalogue, bool files_only) {
    chosen.code = code;
    chosen.catalogue = catalogue;
    chosen.files_only = files_only;
}

Wording translate_enter(Wording wording) {
    Wording outer = thread_wording;
    thread_wording = wording;
    return outer;
}

void translate_leave(const Wording *outer) {
    thread_wording = *outer;
}

static bool translating(void) {
    return chosen.catalogue && (thread_wording == WORDING_READERS ||
                                (thread_wording == WORDING_USUAL && !chosen.files_only));
}

const char *translate_language(void) {
    return translating() ? chosen.code : "en";
}

static const char *translation_or(const char *context, const char *english, const char *otherwise) {
    const char *found = translating() ? catalogue_find(chosen.catalogue, context, english) : NULL;
    return found ? found : otherwise;
}

const char *translate_text(const char *context, const char *text) {
    return text ? translation_or(context ? context : "", text, text) : NULL;
}

const char *translate_count(const char *one, const char *many, size_t count) {
    return translation_or("", one, count == 1 ? one : many);
}

const char *translate_library_text(const char *text) {
    static const char *const texts[] = {
        // libyaml's problems
        N_("could not find expected ':'"),
        N_("did not find expected ',' or ']'"),
        N_("did not find expected ',' or '}'"),
        N_("did not find expected '-' indicator"),
        N_("did not find expected <document start>"),
        N_("did not find expected alphabetic or numeric character"),
        N_("did not find expected comment or line break"),
        N_("did not find expected hexdecimal number"),
        N_("did not find expected key"),
        N_("did not find expected node content"),
        N_("block sequence entries are not allowed in this context"),
        N_("mapping keys are not allowed in this context"),
        N_("mapping values are not allowed in this context"),
        N_("found a tab character that violates indentation"),
        N_("found a tab character where an indentation space is expected"),
        N_("found character that cannot start any token"),
        N_("found unexpected end of stream"),
        N_("found unknown escape character"),
        N_("control characters are not allowed"),
        N_("incomplete UTF-8 octet sequence"),
        N_("invalid leading UTF-8 octet"),
        N_("invalid trailing UTF-8 octet"),
        // libyaml's contexts
        N_("while parsing a block collection"),
        N_("while parsing a block mapping"),
        N_("while parsing a block node"),
        N_("while parsing a flow mapping"),
        N_("while parsing a flow node"),
        N_("while parsing a flow sequence"),
        N_("while parsing a quoted scalar"),
        N_("while scanning a block scalar"),
        N_("while scanning a plain scalar"),
        N_("while scanning a quoted scalar"),
        N_("while scanning a simple key"),
        N_("while scanning an alias"),
        N_("while scanning an anchor"),
        N_("while scanning for the next token"),
        // expat
        N_("duplicate attribute"),
        N_("junk after document element"),
        N_("mismatched tag"),
        N_("no element found"),
        N_("not well-formed (invalid token)"),
        N_("syntax error"),
        N_("unclosed token"),
        // libarchive
        N_("Unrecognized archive format"),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (strcmp(text, texts[i]) == 0) {
            return _(texts[i]);
        }
    }
    return text;
}

static bool is_stored(const CatalogueEntry *entry) {
    return strcmp(entry->context, "stored") == 0;
}

// The translation of the format that explains most of the line, or null. Beside JSON the notes were
// made in English too, so then every format is tried, and not only the stored ones.
static const char *best_format(Slice line, FormatMatch *best) {
    const char *translation = NULL;
    for (size_t i = 0; i < chosen.catalogue->count; i++) {
        const CatalogueEntry *entry = &chosen.catalogue->entries[i];
        bool stored = is_stored(entry);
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

// A stored text that has no values, such as a hint, may be followed by "; " and another. Takes the
// first off the line and returns its translation, or returns null.
static const char *take_fixed_text(Slice *line) {
    for (size_t i = 0; i < chosen.catalogue->count; i++) {
        const CatalogueEntry *entry = &chosen.catalogue->entries[i];
        if (is_stored(entry) && slice_starts_with(*line, entry->english)) {
            Slice rest = slice_part(*line, strlen(entry->english), line->size);
            if (rest.size == 0 || slice_starts_with(rest, "; ")) {
                *line = rest;
                return entry->translation;
            }
        }
    }
    return NULL;
}

// Whether a value is a solution's own words, as in "expected `1`, found `2`".
static bool is_quotation(Slice value) {
    return value.size >= 2 && value.data[0] == '`' && value.data[value.size - 1] == '`';
}

static void add_translated_line(Arena *arena, Slice line, int nesting, Buffer *out) {
    for (const char *text = take_fixed_text(&line); text; text = take_fixed_text(&line)) {
        buffer_format(out, "%s%s", text, line.size ? "; " : "");
        line = slice_part(line, strlen("; "), line.size);
    }
    FormatMatch match = {0};
    const char *format = nesting < MOST_NESTING ? best_format(line, &match) : NULL;
    if (!format) {
        buffer_add(out, line);
        return;
    }
    for (size_t i = 0; i < match.count; i++) {
        Slice value = match.values[i];
        if (!match.quoted[i] && !is_quotation(value)) {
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
