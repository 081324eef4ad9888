#include "base/translation/catalogue.h"

#include "base/buffer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// The 32-bit words at the start of the file. A "pieced" text is one with a macro such as PRId64 in
// it, whose spelling depends on the system; files without any end their header before those words.
enum {
    HEADER_MAGIC,
    HEADER_REVISION,
    HEADER_COUNT,
    HEADER_ORIGINALS,
    HEADER_TRANSLATIONS,
    HEADER_MACROS = 8,
    HEADER_PIECED_COUNT,
    HEADER_PIECED_ORIGINALS,
    HEADER_PIECED_TRANSLATIONS,
};

#define MAGIC 0x950412deU
#define LAST_PIECE 0xffffffffU

typedef struct {
    Arena *arena;
    Slice file;
    bool damaged;
} Reader;

static Slice bytes_at(Reader *reader, size_t offset, size_t size) {
    Slice bytes = slice_part(reader->file, offset, offset + size);
    reader->damaged |= bytes.size != size;
    return bytes;
}

static size_t word_at(Reader *reader, size_t table, size_t index) {
    uint32_t word = 0;
    Slice bytes = bytes_at(reader, table + index * sizeof word, sizeof word);
    if (!reader->damaged) {
        memcpy(&word, bytes.data, sizeof word);
    }
    return word;
}

// A text from one of the header's tables of sizes and offsets.
static Slice plain_text(Reader *reader, size_t field, size_t index) {
    size_t table = word_at(reader, 0, field);
    size_t size = word_at(reader, table, 2 * index);
    return bytes_at(reader, word_at(reader, table, 2 * index + 1), size);
}

// Spells a macro such as PRIu64. Up to 32 bits, printf needs only the letter.
static void add_macro(Reader *reader, Slice name, Buffer *out) {
    if (!slice_starts_with(name, "PRI") || name.size < 4) {
        reader->damaged = true;
        return;
    }
    if (slice_contains(name, "64")) {
        buffer_add(out, (Slice){PRId64, strlen(PRId64) - 1});
    }
    buffer_add_char(out, name.data[3]);
}

// Its record is the offset of its bytes, then for each piece a size and the macro that follows.
static Slice pieced_text(Reader *reader, size_t field, size_t index) {
    size_t record = word_at(reader, word_at(reader, 0, field), index);
    size_t offset = word_at(reader, record, 0);
    SCOPED_BUFFER Buffer text = {0};
    for (size_t i = 1; !reader->damaged; i += 2) {
        size_t size = word_at(reader, record, i);
        size_t macro = word_at(reader, record, i + 1);
        // The last piece counts the final NUL.
        buffer_add(&text, bytes_at(reader, offset, size - (macro == LAST_PIECE && size > 0)));
        if (macro == LAST_PIECE) {
            break;
        }
        add_macro(reader, plain_text(reader, HEADER_MACROS, macro), &text);
        offset += size;
    }
    return (Slice){arena_copy(reader->arena, buffer_slice(&text)), text.size};
}

// An original is "context\4english\0plural", where only the English is always there.
static void add_entry(Arena *arena, Slice original, Slice translation, Catalogue *catalogue) {
    if (original.size == 0) {
        return; // the header of the .po file
    }
    CatalogueEntry *entry = ARENA_PUSH(arena, catalogue->entries, catalogue->count);
    entry->context =
        slice_contains(original, "\4") ? arena_copy(arena, slice_cut(&original, '\4')) : "";
    entry->english = arena_copy(arena, slice_cut(&original, '\0'));
    entry->english_plural = original.size ? arena_copy(arena, original) : NULL;
    entry->translation = arena_copy(arena, translation);
}

static int compare_entries(const void *first, const void *second) {
    const CatalogueEntry *a = first;
    const CatalogueEntry *b = second;
    int order = strcmp(a->english, b->english);
    return order ? order : strcmp(a->context, b->context);
}

bool catalogue_parse(Arena *arena, Slice file, Catalogue *catalogue) {
    Reader reader = {.arena = arena, .file = file};
    Catalogue read = {0};
    if (word_at(&reader, 0, HEADER_MAGIC) != MAGIC) {
        return false;
    }
    size_t count = word_at(&reader, 0, HEADER_COUNT);
    for (size_t i = 0; i < count && !reader.damaged; i++) {
        add_entry(arena, plain_text(&reader, HEADER_ORIGINALS, i),
                  plain_text(&reader, HEADER_TRANSLATIONS, i), &read);
    }
    count = word_at(&reader, 0, HEADER_REVISION) ? word_at(&reader, 0, HEADER_PIECED_COUNT) : 0;
    for (size_t i = 0; i < count && !reader.damaged; i++) {
        add_entry(arena, pieced_text(&reader, HEADER_PIECED_ORIGINALS, i),
                  pieced_text(&reader, HEADER_PIECED_TRANSLATIONS, i), &read);
    }
    if (reader.damaged || read.count == 0) {
        return false;
    }
    qsort(read.entries, read.count, sizeof *read.entries, compare_entries);
    *catalogue = read;
    return true;
}

const char *catalogue_find(const Catalogue *catalogue, const char *context, const char *english) {
    CatalogueEntry key = {.context = context, .english = english};
    const CatalogueEntry *found =
        bsearch(&key, catalogue->entries, catalogue->count, sizeof key, compare_entries);
    return found ? found->translation : NULL;
}
