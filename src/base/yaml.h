// A YAML file as a tree whose nodes know their place. Duplicate keys, second documents and
// runaway size or depth are errors, and so are aliases, unless a function says otherwise.
#pragma once

#include "base/arena.h"
#include "base/error.h"

enum { YAML_SIZE_LIMIT = 4 << 20, YAML_DEPTH_LIMIT = 32 };
// How many values the aliases and merge keys of a file may add. A text counts once more for each
// 64 bytes.
enum { YAML_EXPANSION_LIMIT = 1000000 };

typedef enum { NODE_TEXT, NODE_LIST, NODE_MAP } NodeKind;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    Phrase phrase; // the text is "" for a list, a map or a missing value
    Phrase key;    // set on the items of a map
    bool in_flow;  // it is unquoted and within [ ] or { }, where a comma ends a value
    Node *items;
    size_t count;
};

// Reads a file, in any of the encodings of text_normalize. An empty file is an empty map.
const Node *yaml_read(Arena *arena, const char *path, Error *error);
// The same from a file's bytes.
const Node *yaml_parse(Arena *arena, const char *path, Slice bytes, Error *error);
// Reads a file of an outside format, which may have aliases (`*name`) and merge keys (`<<`). The
// tree looks as if they had been written out.
const Node *yaml_read_with_aliases(Arena *arena, const char *path, Error *error);

typedef struct {
    Phrase *items;
    size_t count;
} DroppedKeys;

// The same, but a map may repeat a key, and the last value counts, as in PyYAML. The keys of the
// other values are added to `dropped`.
const Node *yaml_read_last_wins(Arena *arena, const char *path, DroppedKeys *dropped, Error *error);

// A map's value under a key, or null. `map` may be null or no map.
const Node *node_get(const Node *map, const char *key);
// The text under a key, or null.
const char *node_get_text(const Node *map, const char *key);
// Fails unless the node is of the kind. `example` shows a right value.
bool node_expect(const Node *node, NodeKind kind, const char *example, Error *error);
// Fails unless the node is a map with no keys but these. `keys` ends with a null.
bool node_expect_keys(const Node *node, const char *const *keys, Error *error);
// The index of the node's text among `choices`, which ends with a null.
bool node_choice(const Node *node, const char *const *choices, int *index, Error *error);
// true, false, yes, no, on or off.
bool node_flag(const Node *node, bool *value, Error *error);
// A whole number from `low` to `high`.
bool node_integer(const Node *node, long long low, long long high, long long *value, Error *error);
// A number from `low` to `high`.
bool node_real(const Node *node, double low, double high, double *value, Error *error);
// The items of a list. A single value counts as a list of one; null or an empty value has no items.
const Node *node_items(const Node *node, size_t *count);
