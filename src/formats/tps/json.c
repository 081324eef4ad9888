// Reads JSON as the YAML that it nearly is, which gives each value its place in the file.
#include "formats/tps/reading.h"

#include <stdlib.h>
#include <string.h>

enum {
    ESCAPE_SIZE = 6,
    FIRST_HALF = 0xD800,
    SECOND_HALF = 0xDC00,
    HALF_COUNT = 0x400,
    FIRST_PAIRED_CHARACTER = 0x10000,
};

// Whether the text has at `at` an escape such as \uD83D, for one of the HALF_COUNT codes from
// `first`. If so, `half` is its distance from `first`.
static bool read_half(Slice text, size_t at, unsigned long first, unsigned long *half) {
    Slice escape = slice_part(text, at, at + ESCAPE_SIZE);
    char digits[ESCAPE_SIZE - 1] = {0};
    if (escape.size < ESCAPE_SIZE || !slice_starts_with(escape, "\\u")) {
        return false;
    }
    memcpy(digits, escape.data + 2, sizeof digits - 1);
    *half = strtoul(digits, NULL, 16) - first;
    return *half < HALF_COUNT;
}

// Rewrites the two things that YAML refuses: a tab, which in JSON can only be white space, and a
// character that is escaped as a surrogate pair, such as an emoji. Every line keeps its number.
static void make_yaml(Slice json, Buffer *yaml) {
    for (size_t i = 0; i < json.size;) {
        unsigned long high = 0;
        unsigned long low = 0;
        if (read_half(json, i, FIRST_HALF, &high) &&
            read_half(json, i + ESCAPE_SIZE, SECOND_HALF, &low)) {
            buffer_format(yaml, "\\U%08lX", FIRST_PAIRED_CHARACTER + high * HALF_COUNT + low);
            i += ESCAPE_SIZE + ESCAPE_SIZE;
            continue;
        }
        // A backslash is copied with the character that it escapes.
        size_t size = json.data[i] == '\\' ? 2 : 1;
        buffer_add(yaml, json.data[i] == '\t' ? slice_of(" ") : slice_part(json, i, i + size));
        i += size;
    }
}

bool tps_read_json(const Tps *tps, const char *name, const Node **root) {
    const Tree *tree = tps->tree;
    const Source *source = NULL;
    *root = NULL;
    if (!reader_text(tree, name, YAML_SIZE_LIMIT, &source)) {
        return false;
    }
    if (!source) {
        return true;
    }
    SCOPED_BUFFER Buffer yaml = {0};
    make_yaml(source->text, &yaml);
    *root = yaml_parse(tree->arena, source->path, buffer_slice(&yaml), tree->error);
    return *root && node_expect(*root, NODE_MAP, "{\"key\": \"value\"}", tree->error);
}
