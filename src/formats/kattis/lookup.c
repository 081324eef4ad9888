// Small look-ups that every part of the Kattis reader uses.
#include "base/translate.h"
#include "formats/kattis/reading.h"

#include <string.h>

const Node *kattis_read_yaml(const Kattis *kattis, const char *path) {
    const Tree *tree = kattis->tree;
    DroppedKeys dropped = {0};
    const Node *root = yaml_read_last_wins(tree->arena, path, &dropped, tree->error);
    for (size_t i = 0; i < dropped.count; i++) {
        notes_add(tree->arena, &kattis->problem->notes, NOTE_WARNING, "key_not_used",
                  _("`%s` is repeated in %s, and only its last value is used"),
                  dropped.items[i].text, tree_shown(tree, path));
    }
    return root && node_expect(root, NODE_MAP, "key: value", tree->error) ? root : NULL;
}

bool kattis_find_yaml(const Kattis *kattis, const char *folder, const char *name,
                      const Node **root) {
    const char *path = NULL;
    if (!tree_find(kattis->tree, folder, name, &path)) {
        return false;
    }
    *root = path ? kattis_read_yaml(kattis, path) : NULL;
    return !path || *root;
}

const char *const *kattis_words(Arena *arena, const char *const *first, const Node *node) {
    const char **words = NULL;
    size_t count = 0;
    for (; first && *first; first++) {
        *ARENA_PUSH(arena, words, count) = *first;
    }
    for (size_t i = 0; node && node->kind == NODE_LIST && i < node->count; i++) {
        *ARENA_PUSH(arena, words, count) = node->items[i].phrase.text;
    }
    const char *rest = node ? node->phrase.text : "";
    rest += strspn(rest, " \t\n");
    while (*rest) {
        Slice word = {rest, strcspn(rest, " \t\n")};
        *ARENA_PUSH(arena, words, count) = arena_copy(arena, word);
        rest += word.size;
        rest += strspn(rest, " \t\n");
    }
    if (count > 0) {
        *ARENA_PUSH(arena, words, count) = NULL;
    }
    return words;
}

bool kattis_has_word(const char *const *words, const char *word) {
    while (words && *words && strcmp(*words, word) != 0) {
        words++;
    }
    return words && *words;
}

const Node *kattis_setting(const KattisGroup *group, const char *key) {
    for (; group; group = group->parent) {
        const Node *node = node_get(group->settings, key);
        if (node) {
            return node;
        }
    }
    return NULL;
}

bool kattis_list_either(const Tree *tree, const char *name, const char *other, const char **folder,
                        Listing *listing) {
    *listing = (Listing){0};
    if (!tree_find(tree, tree->folder, name, folder)) {
        return false;
    }
    if (!*folder && !tree_find(tree, tree->folder, other, folder)) {
        return false;
    }
    return !*folder || tree_list(tree, *folder, listing);
}

const Language *kattis_language(const Tree *tree, const char *code) {
    static const char *const extensions[][2] = {{"rust", "rs"},    {"kotlin", "kt"},
                                                {"csharp", "cs"},  {"javascript", "js"},
                                                {"haskell", "hs"}, {"ruby", "rb"}};
    const Languages *languages = tree->context.languages;
    for (size_t i = 0; i < languages->count; i++) {
        if (slice_equal(slice_of(languages->items[i].kattis_name), slice_of(code))) {
            return &languages->items[i];
        }
    }
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (strcmp(code, extensions[i][0]) == 0) {
            code = extensions[i][1];
        }
    }
    return languages_for_file(languages, arena_format(tree->arena, "a.%s", code));
}
