// The values of init.yml, and the files that they name.
#include "base/path.h"
#include "base/translate.h"
#include "formats/dmoj/reading.h"

#include <string.h>

const Node *dmoj_get(const DmojScope *scope, const char *key) {
    for (; scope; scope = scope->outer) {
        const Node *node = node_get(scope->map, key);
        if (node) {
            return reader_is_blank(node) ? NULL : node;
        }
    }
    return NULL;
}

bool dmoj_is_off(const Node *node) {
    if (node->kind != NODE_TEXT) {
        return node->count == 0;
    }
    bool on = true;
    Error ignored;
    return reader_is_blank(node) || (node_flag(node, &on, &ignored) && !on);
}

bool dmoj_find_data(const DmojFiles *files, const Node *name, const char **path) {
    const Tree *tree = files->tree;
    const Tree *data = &files->archive;
    if (!node_expect(name, NODE_TEXT, "1.in", tree->error)) {
        return false;
    }
    // Looks beside init.yml for the exact name, then in the archive, and only then beside init.yml
    // in any letter case.
    const char *beside = path_join(tree->arena, tree->folder, name->phrase.text);
    bool packed = data->top && file_kind(beside) == FILE_MISSING;
    if (packed && !tree_find(data, data->folder, name->phrase.text, path)) {
        return false;
    }
    if (!*path && !tree_find(tree, tree->folder, name->phrase.text, path)) {
        return false;
    }
    if (!*path || file_kind(*path) != FILE_REGULAR) {
        error_at(tree->error, name->phrase.place, _("there is no file %s"), name->phrase.text);
        return error_remedy(tree->error, data->top
                                             ? _("put it beside init.yml or into the archive")
                                             : _("put it beside init.yml, or name an `archive`"));
    }
    return true;
}
