// Finds the files, keys and subtasks of a TPS task.
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/tps/reading.h"

#include <string.h>

bool tps_find_file(const Tps *tps, const char *name, const char **path) {
    if (!tree_find(tps->tree, tps->tree->folder, name, path)) {
        return false;
    }
    if (*path && file_kind(*path) != FILE_REGULAR) {
        *path = NULL;
    }
    return true;
}

const Node *tps_require(const Tps *tps, const Node *map, const char *key) {
    const Node *node = node_get(map, key);
    if (!node) {
        error_fill_at(tps->tree->error, map->phrase.place, _("`%s` is missing here"), key);
        error_fill_remedy(tps->tree->error, _("add it; `tps verify` says what else is missing"));
    }
    return node;
}

void tps_note_unknown_keys(const Tps *tps, const Node *map, Words known) {
    for (size_t i = 0; map->kind == NODE_MAP && i < map->count; i++) {
        Phrase key = map->items[i].key;
        if (!text_is_among(key.text, known)) {
            unused_name_key(tps->tree->arena, &tps->problem->notes, _("`%s` in %s is not used"),
                            key.text, path_name(key.place.source->path));
        }
    }
}

bool tps_find_subtask(const Tps *tps, Phrase name, size_t *index) {
    const char *names[SUBTASK_LIMIT + 1] = {0};
    for (*index = 0; *index < tps->subtask_count; ++*index) {
        names[*index] = tps->subtasks[*index].name;
        if (strcmp(names[*index], name.text) == 0) {
            return true;
        }
    }
    error_at(tps->tree->error, name.place, _("subtasks.json has no subtask `%s`"), name.text);
    return error_remedy(tps->tree->error, _("add it there, or use %s"),
                        text_list(tps->tree->arena, names));
}
