// Accounts for the keys of task.yaml and contest.yaml: each is used, known to be harmless, or
// named.
#include "base/translate.h"
#include "formats/cms/reading.h"

#include "base/path.h"

#include <string.h>

enum { NAMED_KEY_LIMIT = 20 };

const Node *cms_read_yaml(const Tree *tree, const char *path, Notes *notes) {
    DroppedKeys dropped = {0};
    const Node *root = tree_holds(tree, path)
                           ? yaml_read_last_wins(tree->arena, path, &dropped, tree->error)
                           : NULL;
    if (!root || !node_expect(root, NODE_MAP, "name: sum", tree->error)) {
        return NULL;
    }
    for (size_t i = 0; i < MIN(dropped.count, NAMED_KEY_LIMIT); i++) {
        notes_add(tree->arena, notes, NOTE_WARNING, "key_not_used",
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

bool cms_is_blank(const Node *node) {
    static const char *const blanks[] = {"", "~", "null", "Null", "NULL", NULL};
    return !node || (node->kind == NODE_TEXT && reader_has_word(blanks, node->phrase.text));
}

// Those on tokens and submissions, which a task and a contest both have.
static bool is_submission_key(const char *key) {
    static const char *const keys[] = {"max_submission_number",   "max_user_test_number",
                                       "min_submission_interval", "min_user_test_interval",
                                       "score_precision",         NULL};
    return slice_starts_with(slice_of(key), "token_") || reader_has_word(keys, key);
}

void cms_name_unused_keys(Arena *arena, const Node *root, const bool *used, Words harmless,
                          Notes *notes) {
    size_t named = 0;
    for (size_t i = 0; i < root->count; i++) {
        Phrase key = root->items[i].key;
        const char *file = path_name(key.place.source->path);
        if (used[i] || reader_has_word(harmless, key.text) || is_submission_key(key.text)) {
            continue;
        }
        if (++named > NAMED_KEY_LIMIT) {
            notes_add(arena, notes, NOTE_WARNING, "key_not_used",
                      _("%s has more keys that are not used"), file);
            return;
        }
        bool is_scoring = slice_starts_with(slice_of(key.text), "score_type");
        notes_add(arena, notes, NOTE_WARNING, "key_not_used", _("`%s` in %s is not used%s"),
                  key.text, file,
                  is_scoring ? _(": CMS needs all of `score_type`, `score_type_parameters` and "
                                 "`n_input`")
                             : "");
    }
}
