// Reads JSON as the YAML that it nearly is, which gives each value its place in the file.
#include "formats/tps/reading.h"

#include <string.h>

// Whether an escape is for half of a surrogate pair, from \uD800 to \uDFFF.
static bool is_surrogate(Slice escape) {
    return escape.size >= 4 && escape.data[1] == 'u' && strchr("dD", escape.data[2]) &&
           escape.data[3] >= '8';
}

// Rewrites the two things that YAML refuses, and keeps each byte's place. A tab can only be white
// space in JSON. A surrogate pair can only be in a title or the like, where no score depends on it.
static void make_yaml(char *text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\t') {
            text[i] = ' ';
        } else if (text[i] == '\\') {
            if (is_surrogate((Slice){text + i, size - i})) {
                text[i + 2] = 'e'; // a private-use character
            }
            i++;
        }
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
    char *text = arena_copy(tree->arena, source->text);
    make_yaml(text, source->text.size);
    *root = yaml_parse(tree->arena, source->path, (Slice){text, source->text.size}, tree->error);
    return *root && node_expect(*root, NODE_MAP, "{\"key\": \"value\"}", tree->error);
}
