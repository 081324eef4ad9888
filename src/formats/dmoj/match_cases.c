// The default naming rule of DMOJ: the last number in a file's name is its case, and a number
// before that, at the start of a word, is its batch. So sum.2.5.in is case 5 of batch 2.
#include "base/path.h"
#include "formats/dmoj/reading.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *name;
    unsigned long long group; // the batch, or else the case
    unsigned long long number;
    bool batched;
    bool is_output;
} Match;

typedef struct {
    Arena *arena;
    Match *items;
    size_t count;
} Matches;

// Goes back from `end` over digits, or over other characters but spaces, and gives where they
// start.
static size_t skip_back(const char *name, size_t end, bool digits) {
    while (end > 0 && char_is_digit(name[end - 1]) == digits && !char_is_space(name[end - 1])) {
        end--;
    }
    return end;
}

static bool match_file(void *context, const Visit *visit) {
    Matches *matches = context;
    const char *name = path_join(matches->arena, visit->folder, visit->name);
    bool is_input = strncasecmp(name, "in", 2) == 0 || strcasestr(name, ".in");
    bool is_output = strncasecmp(name, "out", 3) == 0 || strcasestr(name, ".out");
    size_t end = skip_back(name, strlen(name), false);
    size_t start = skip_back(name, end, true);
    if (start == end || !(is_input || is_output)) {
        return true;
    }
    size_t batch_end = skip_back(name, start, false);
    size_t batch = skip_back(name, batch_end, true);
    bool batched =
        batch < batch_end &&
        (batch == 0 || !(isalpha((unsigned char)name[batch - 1]) || name[batch - 1] == '_'));
    *ARENA_PUSH(matches->arena, matches->items, matches->count) =
        (Match){name, strtoull(name + (batched ? batch : start), NULL, 10),
                strtoull(name + start, NULL, 10), batched, is_output};
    return true;
}

static int compare_matches(const void *left, const void *right) {
    const Match *a = left;
    const Match *b = right;
    if (a->group != b->group) {
        return a->group < b->group ? -1 : 1;
    }
    if (a->number != b->number) {
        return a->number < b->number ? -1 : 1;
    }
    return a->is_output != b->is_output ? a->is_output - b->is_output : strcmp(a->name, b->name);
}

static Node *add_node(Arena *arena, Node *parent, const char *key, NodeKind kind,
                      const char *text) {
    Node *node = ARENA_PUSH(arena, parent->items, parent->count);
    *node = (Node){.kind = kind, .key.text = key, .phrase.text = text};
    return node;
}

static bool add_points(const Tree *data, const Node *list, size_t index, Node *map) {
    if (list && (list->kind != NODE_LIST || index >= list->count)) {
        error_at(data->error, list->phrase.place, "`case_points` is shorter than the cases");
        return error_remedy(data->error, "list the points of every case or batch: [10, 20, 70]");
    }
    if (list) {
        add_node(data->arena, map, "points", NODE_TEXT, "")->phrase = list->items[index].phrase;
    }
    return true;
}

const Node *dmoj_match_cases(const Tree *data, const Node *test_cases) {
    Arena *arena = data->arena;
    const Node *format = node_get(test_cases, "input_format");
    if (!format) {
        format = node_get(test_cases, "output_format");
    }
    if (format) {
        reader_refuse(data, format, "matching cases with a pattern of one's own");
        return NULL;
    }
    Matches matches = {.arena = arena};
    if (!tree_walk(data, data->folder, match_file, &matches)) {
        return NULL;
    }
    if (matches.count > 1) {
        qsort(matches.items, matches.count, sizeof(Match), compare_matches);
    }
    Node *list = ARENA_NEW(arena, Node, 1);
    *list = (Node){.kind = NODE_LIST, .phrase.text = ""};
    Node *batch = NULL;
    Node *test = NULL;
    for (size_t i = 0; i < matches.count; i++) {
        const Match *match = &matches.items[i];
        // Whether this file is the first of a new batch, or of a new case outside any batch.
        bool starts = i == 0 || match[-1].group != match->group;
        if (!starts &&
            (match[-1].batched != match->batched ||
             (match[-1].number == match->number && match[-1].is_output == match->is_output))) {
            error_in(data->error, data->origin, "%s and %s have the same number", match[-1].name,
                     match->name);
            error_remedy(data->error, "list the cases under `test_cases`");
            return NULL;
        }
        if (starts) {
            test = add_node(arena, list, NULL, NODE_MAP, "");
            if (!add_points(data, node_get(test_cases, "case_points"), list->count - 1, test)) {
                return NULL;
            }
            batch = match->batched ? add_node(arena, test, "batched", NODE_LIST, "") : NULL;
        }
        if (batch && (starts || match[-1].number != match->number)) {
            test = add_node(arena, batch, NULL, NODE_MAP, "");
        }
        add_node(arena, test, match->is_output ? "out" : "in", NODE_TEXT, match->name);
    }
    return list;
}
