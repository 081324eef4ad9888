// Accounts for the keys of task.yaml: each is used, known to be harmless, or named.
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
                  "`%s` is repeated in %s, and only its last value is used", dropped.items[i].text,
                  path_name(path));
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

bool cms_is_submission_key(const char *key) {
    static const char *const keys[] = {"token_mode",
                                       "token_max_number",
                                       "token_min_interval",
                                       "token_gen_initial",
                                       "token_gen_number",
                                       "token_gen_interval",
                                       "token_gen_max",
                                       "token_initial",
                                       "token_total",
                                       "token_gen_time",
                                       "token_max",
                                       "max_submission_number",
                                       "max_user_test_number",
                                       "min_submission_interval",
                                       "min_user_test_interval",
                                       "score_precision",
                                       NULL};
    return reader_has_word(keys, key);
}

void cms_name_unused_keys(CmsTask *task) {
    // They concern the statement, what a contestant is shown, or how several submissions add up.
    static const char *const harmless[] = {"title",
                                           "nome",
                                           "version",
                                           "primary_language",
                                           "feedback_level",
                                           "score_mode",
                                           "difficulty",
                                           "syllabuslevel",
                                           NULL};
    size_t named = 0;
    for (size_t i = 0; i < task->root->count; i++) {
        const char *key = task->root->items[i].key.text;
        if (task->key_used[i] || reader_has_word(harmless, key) || cms_is_submission_key(key)) {
            continue;
        }
        if (++named > NAMED_KEY_LIMIT) {
            cms_note(task, NOTE_WARNING, "key_not_used",
                     "task.yaml has more keys that are not used");
            return;
        }
        bool is_scoring = slice_starts_with(slice_of(key), "score_type");
        cms_note(task, NOTE_WARNING, "key_not_used", "`%s` in task.yaml is not used%s", key,
                 is_scoring ? ": CMS needs all of `score_type`, `score_type_parameters` and "
                              "`n_input`"
                            : "");
    }
}
