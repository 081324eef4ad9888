// Accounts for the keys of task.yaml and contest.yaml: each is used, known to be harmless, or
// named.
#include "base/text.h"
#include "base/translate.h"
#include "formats/cms/reading.h"

#include "base/path.h"

#include <string.h>

const Node *cms_read_yaml(const Tree *tree, const char *path, Notes *notes) {
    DroppedKeys dropped = {0};
    const Node *root = tree_holds(tree, path)
                           ? yaml_read_last_wins(tree->arena, path, &dropped, tree->error)
                           : NULL;
    if (!root || !node_expect(root, NODE_MAP, "name: sum", tree->error)) {
        return NULL;
    }
    for (size_t i = 0; i < dropped.count; i++) {
        unused_name_key(tree->arena, notes,
                        _("`%s` is repeated in %s, and only its last value is used"),
                        dropped.items[i].text, path_name(path));
    }
    return root;
}

const Node *cms_value(CmsTask *task, const char *english, const char *italian) {
    const Node *node = node_get(task->root, english);
    if (!node && italian) {
        node = node_get(task->root, italian);
    }
    if (node) {
        task->key_used[node - task->root->items] = true;
    }
    return node;
}

// The keys on tokens, submissions and rounding, which a task and a contest both have.
static bool is_submission_key(const char *key) {
    static const char *const keys[] = {"max_submission_number",   "max_user_test_number",
                                       "min_submission_interval", "min_user_test_interval",
                                       "score_precision",         NULL};
    return slice_starts_with(slice_of(key), "token_") || text_is_among(key, keys);
}

void cms_name_unused_keys(Arena *arena, const Node *root, const bool *used, Words harmless,
                          Notes *notes) {
    for (size_t i = 0; i < root->count; i++) {
        Phrase key = root->items[i].key;
        const char *file = path_name(key.place.source->path);
        if (used[i] || text_is_among(key.text, harmless) || is_submission_key(key.text)) {
            continue;
        }
        bool is_scoring = slice_starts_with(slice_of(key.text), "score_type");
        unused_name_key(arena, notes, _("`%s` in %s is not used%s"), key.text, file,
                        is_scoring
                            ? _(": CMS needs all of `score_type`, `score_type_parameters` and "
                                "`n_input`")
                            : "");
    }
}
