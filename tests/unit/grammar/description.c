#include "description.h"

#include <string.h>

static const Item *items_of(Arena *arena, const Node *node, size_t *count) {
    const Node *nodes = node_items(node, count);
    Item *items = ARENA_NEW(arena, Item, *count);
    for (size_t i = 0; i < *count; i++) {
        items[i].line = nodes[i].phrase;
        if (nodes[i].kind == NODE_MAP && nodes[i].count) {
            items[i].line = nodes[i].items[0].key;
            items[i].children = items_of(arena, &nodes[i].items[0], &items[i].child_count);
        }
    }
    return items;
}

Where description_where(Arena *arena, const Node *node) {
    size_t count = 0;
    const Node *nodes = node_items(node, &count);
    Phrase *phrases = ARENA_NEW(arena, Phrase, count);
    for (size_t i = 0; i < count; i++) {
        phrases[i] = nodes[i].phrase;
    }
    return (Where){phrases, count};
}

const Shapes *description_shapes(Arena *arena, const Grammar *grammar, const Node *node,
                                 Error *error) {
    size_t count = node->kind == NODE_MAP ? node->count : 1;
    ShapeChoice *choices = ARENA_NEW(arena, ShapeChoice, count);
    for (size_t i = 0; i < count; i++) {
        choices[i] = node->kind == NODE_MAP
                         ? (ShapeChoice){node->items[i].key, node->items[i].phrase}
                         : (ShapeChoice){{.text = ""}, node->phrase};
    }
    return shapes_parse(arena, grammar, choices, count, error);
}

bool description_parse(Arena *arena, const char *path, Slice yaml, Description *description,
                       Error *error) {
    const Node *root = yaml_parse(arena, path, yaml, error);
    if (!root) {
        return false;
    }
    size_t count = 0;
    const Item *items = items_of(arena, node_get(root, "input"), &count);
    Where hidden = description_where(arena, node_get(root, "hidden"));
    const Grammar *grammar =
        grammar_parse(arena, items, count, (Hidden){hidden.phrases, hidden.count},
                      description_where(arena, node_get(root, "where")), error);
    const Node *subtasks = node_items(node_get(root, "subtasks"), &count);
    const char *scoring = node_get_text(root, "scoring");
    count = MIN(count, MOST_SUBTASKS);
    *description =
        (Description){root, grammar, {0}, MAX(count, 1), scoring && strcmp(scoring, "test") == 0};
    for (size_t i = 0; grammar && i < count; i++) {
        const Node *where = node_get(&subtasks[i], "where");
        description->subtasks[i] =
            where ? facts_parse(arena, grammar, NULL, description_where(arena, where), error)
                  : NULL;
        if (where && !description->subtasks[i]) {
            return false;
        }
    }
    return grammar != NULL;
}

Region description_region(const Description *description, size_t subtask) {
    return (Region){description->grammar, description->subtasks[subtask], description->subtasks,
                    description->exclusive ? subtask : 0};
}
