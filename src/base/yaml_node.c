#include "base/text.h"
#include "base/translate.h"
#include "base/yaml.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const Node *node_get(const Node *map, const char *key) {
    for (size_t i = 0; map && map->kind == NODE_MAP && i < map->count; i++) {
        if (strcmp(map->items[i].key.text, key) == 0) {
            return &map->items[i];
        }
    }
    return NULL;
}

const char *node_get_text(const Node *map, const char *key) {
    const Node *node = node_get(map, key);
    return node && node->kind == NODE_TEXT ? node->phrase.text : NULL;
}

static bool is_missing(const Node *node) {
    return node->kind == NODE_TEXT && !node->phrase.text[0];
}

bool node_expect(const Node *node, NodeKind kind, const char *example, Error *error) {
    static const char *const names[] = {[NODE_TEXT] = N_("a single value"),
                                        [NODE_LIST] = N_("a list"),
                                        [NODE_MAP] = N_("keys with values")};
    if (node->kind == kind && !is_missing(node)) {
        return true;
    }
    error_at(error, node->phrase.place, _("expected %s, found %s"), _(names[kind]),
             is_missing(node) ? _("nothing") : _(names[node->kind]));
    if (kind == NODE_MAP && strchr(node->phrase.text, ':')) {
        return error_remedy(error, _("write a space after the colon"));
    }
    return error_remedy(error, _("write it like this: %s"), example);
}

static bool suggest(const char *word, const char *const *choices, Error *error) {
    SCOPED_ARENA Arena scratch = {0};
    const char *nearest = text_nearest(word, choices);
    if (nearest) {
        return error_remedy(error, _("did you mean `%s`?"), nearest);
    }
    return error_remedy(error, _("use %s"), text_list(&scratch, choices));
}

static int index_of(const char *word, const char *const *choices,
                    int (*compare)(const char *, const char *)) {
    for (int i = 0; choices[i]; i++) {
        if (compare(word, choices[i]) == 0) {
            return i;
        }
    }
    return -1;
}

bool node_expect_keys(const Node *node, const char *const *keys, Error *error) {
    SCOPED_ARENA Arena scratch = {0};
    if (node->kind != NODE_MAP) {
        return node_expect(node, NODE_MAP, arena_format(&scratch, "{%s: ...}", keys[0]), error);
    }
    for (size_t i = 0; i < node->count; i++) {
        const Node *item = &node->items[i];
        if (index_of(item->key.text, keys, strcmp) >= 0) {
            continue;
        }
        error_at(error, item->key.place, _("unknown key `%s`"), item->key.text);
        if (strchr(item->key.text, ':')) {
            return error_remedy(error, _("write a space after the colon"));
        }
        if (i > 0 && item->in_flow && is_missing(item)) {
            return error_remedy(error, _("between braces a comma ends a value: put quotes around "
                                         "the whole value before this"));
        }
        return suggest(item->key.text, keys, error);
    }
    return true;
}

bool node_choice(const Node *node, const char *const *choices, int *index, Error *error) {
    if (!node_expect(node, NODE_TEXT, choices[0], error)) {
        return false;
    }
    *index = index_of(node->phrase.text, choices, strcasecmp);
    if (*index < 0) {
        error_at(error, node->phrase.place, _("unknown value `%s`"), node->phrase.text);
        return suggest(node->phrase.text, choices, error);
    }
    return true;
}

bool node_flag(const Node *node, bool *value, Error *error) {
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off", NULL};
    int index = 0;
    bool known = node_choice(node, words, &index, error);
    *value = index % 2 == 0;
    return known;
}

bool node_integer(const Node *node, long long low, long long high, long long *value, Error *error) {
    const char *text = node->phrase.text;
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    if (end != text && !*end && !errno && *value >= low && *value <= high) {
        return true;
    }
    error_at(error, node->phrase.place, _("`%s` is not allowed here"), text);
    return error_remedy(error, _("write a whole number from %lld to %lld"), low, high);
}

bool node_real(const Node *node, double low, double high, double *value, Error *error) {
    const char *text = node->phrase.text;
    char *end = NULL;
    *value = strtod(text, &end);
    if (end != text && !*end && *value >= low && *value <= high) {
        return true;
    }
    error_at(error, node->phrase.place, _("`%s` is not allowed here"), text);
    return error_remedy(
        error,
        strchr(text, ',')
            ? _("write a number from %.10g to %.10g, with a point before the decimals")
            : _("write a number from %.10g to %.10g"),
        low, high);
}

const Node *node_items(const Node *node, size_t *count) {
    if (node && node->kind == NODE_LIST) {
        *count = node->count;
        return node->items;
    }
    *count = node && !is_missing(node) ? 1 : 0;
    return node;
}
