// Finds the cases by the names of their files. By DMOJ's default rule, the last number in a name is
// its case, and a number before that, at the start of a word, is its batch: sum.2.5.in is case 5 of
// batch 2. `input_format` and `output_format` replace that rule with regular expressions.
#include "base/path.h"
#include "base/translate.h"
#include "formats/dmoj/reading.h"

#define PCRE2_CODE_UNIT_WIDTH 8

#include <ctype.h>
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Steps that a pattern may take on one name. A sensible one takes a few hundred.
enum { PATTERN_STEP_LIMIT = 100000, PATTERN_MESSAGE_SIZE = 256 };

// What a batch or a case is called. Words come before numbers.
typedef struct {
    const char *word; // null for a number
    unsigned long long number;
} Label;

typedef struct {
    const char *name;
    Label group; // the batch, or else the case
    Label test;
    bool batched;
    bool is_output;
} Match;

typedef struct {
    const Node *node; // null for the default rule
    pcre2_code *code;
} Pattern;

typedef struct {
    const Tree *data;
    Pattern patterns[2]; // indexed by `is_output`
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

// Fills in the labels of a match by the default rule. False if the name does not fit it.
static bool follows_default_rule(Match *match) {
    const char *name = match->name;
    bool is_input = strncasecmp(name, "in", 2) == 0 || strcasestr(name, ".in");
    bool is_output = strncasecmp(name, "out", 3) == 0 || strcasestr(name, ".out");
    size_t end = skip_back(name, strlen(name), false);
    size_t start = skip_back(name, end, true);
    if (start == end || !(is_input || is_output) || is_output != match->is_output) {
        return false;
    }
    size_t batch_end = skip_back(name, start, false);
    size_t batch = skip_back(name, batch_end, true);
    match->batched =
        batch < batch_end &&
        (batch == 0 || !(isalpha((unsigned char)name[batch - 1]) || name[batch - 1] == '_'));
    match->test.number = strtoull(name + start, NULL, 10);
    match->group.number = strtoull(name + (match->batched ? batch : start), NULL, 10);
    return true;
}

static bool compile_pattern(const Tree *data, const Node *node, Pattern *pattern) {
    if (!node) {
        return true;
    }
    if (!node_expect(node, NODE_TEXT, "(?P<case>\\d+)\\.in", data->error)) {
        return false;
    }
    int code = 0;
    PCRE2_SIZE offset = 0;
    const char *limited =
        arena_format(data->arena, "(*LIMIT_MATCH=%d)%s", PATTERN_STEP_LIMIT, node->phrase.text);
    pattern->node = node;
    pattern->code = pcre2_compile((PCRE2_SPTR)limited, PCRE2_ZERO_TERMINATED,
                                  PCRE2_ANCHORED | PCRE2_CASELESS | PCRE2_MATCH_INVALID_UTF |
                                      PCRE2_UTF | PCRE2_UCP,
                                  &code, &offset, NULL);
    if (!pattern->code) {
        PCRE2_UCHAR message[PATTERN_MESSAGE_SIZE];
        pcre2_get_error_message(code, message, sizeof message);
        error_at(data->error, node->phrase.place, _("`%s` is no regular expression: %s"),
                 node->key.text, (const char *)message);
        return error_remedy(data->error, _("mend it, or list the cases under `test_cases`"));
    }
    return true;
}

// Reads what a named group has matched. False if it took no part.
static bool read_label(Arena *arena, pcre2_match_data *found, const char *group, Label *label) {
    PCRE2_UCHAR *bytes = NULL;
    PCRE2_SIZE size = 0;
    if (pcre2_substring_get_byname(found, (PCRE2_SPTR)group, &bytes, &size) != 0) {
        return false;
    }
    const char *text = (const char *)bytes;
    bool is_number = size > 0 && strspn(text, "0123456789") == size;
    *label = is_number ? (Label){.number = strtoull(text, NULL, 10)}
                       : (Label){.word = arena_string(arena, text)};
    pcre2_substring_free(bytes);
    return true;
}

// Sets whether the name fits the pattern, and if so fills in the labels of the match.
static bool follows_pattern(const Tree *data, const Pattern *pattern, Match *match, bool *fits) {
    pcre2_match_data *found = pcre2_match_data_create_from_pattern(pattern->code, NULL);
    int result = pcre2_match(pattern->code, (PCRE2_SPTR)match->name, PCRE2_ZERO_TERMINATED, 0, 0,
                             found, NULL);
    *fits = result >= 0 && read_label(data->arena, found, "case", &match->test);
    if (*fits) {
        match->group = match->test;
        match->batched = read_label(data->arena, found, "batch", &match->group);
    }
    pcre2_match_data_free(found);
    if (*fits || result == PCRE2_ERROR_NOMATCH) {
        return true;
    }
    error_at(data->error, pattern->node->phrase.place,
             result < 0 ? _("`%s` takes too long on %s") : _("`%s` finds no `case` in %s"),
             pattern->node->key.text, match->name);
    return error_remedy(data->error,
                        _("write a pattern such as (?P<batch>\\d+)-(?P<case>\\d+)\\.in"));
}

static bool match_file(void *context, const Visit *visit) {
    Matches *matches = context;
    Arena *arena = matches->data->arena;
    const char *name = path_join(arena, visit->folder, visit->name);
    for (size_t side = 0; side < COUNT_OF(matches->patterns); side++) {
        const Pattern *pattern = &matches->patterns[side];
        Match match = {.name = name, .is_output = side};
        bool fits = !pattern->code && follows_default_rule(&match);
        if (pattern->code && !follows_pattern(matches->data, pattern, &match, &fits)) {
            return false;
        }
        if (fits) {
            *ARENA_PUSH(arena, matches->items, matches->count) = match;
        }
    }
    return true;
}

static int compare_labels(Label a, Label b) {
    if (a.word && b.word) {
        return strcmp(a.word, b.word);
    }
    if (a.word || b.word) {
        return a.word ? -1 : 1;
    }
    return (a.number > b.number) - (a.number < b.number);
}

static int compare_matches(const void *left, const void *right) {
    const Match *a = left;
    const Match *b = right;
    int order = compare_labels(a->group, b->group);
    order = order ? order : compare_labels(a->test, b->test);
    order = order ? order : a->is_output - b->is_output;
    return order ? order : strcmp(a->name, b->name);
}

static bool find_matches(const Node *test_cases, Matches *matches) {
    const Tree *data = matches->data;
    DmojScope scope = {test_cases, NULL};
    bool found = compile_pattern(data, dmoj_get(&scope, "input_format"), &matches->patterns[0]) &&
                 compile_pattern(data, dmoj_get(&scope, "output_format"), &matches->patterns[1]) &&
                 tree_walk(data, data->folder, match_file, matches);
    pcre2_code_free(matches->patterns[0].code);
    pcre2_code_free(matches->patterns[1].code);
    if (found && matches->count > 1) {
        qsort(matches->items, matches->count, sizeof(Match), compare_matches);
    }
    return found;
}

static Node *add_node(Arena *arena, Node *parent, const char *key, NodeKind kind,
                      const char *text) {
    Node *node = ARENA_PUSH(arena, parent->items, parent->count);
    *node = (Node){.kind = kind, .key.text = key, .phrase.text = text};
    return node;
}

static bool add_points(const Tree *data, const Node *list, size_t index, Node *map) {
    if (list && (list->kind != NODE_LIST || index >= list->count)) {
        error_at(data->error, list->phrase.place, _("`case_points` is shorter than the cases"));
        return error_remedy(data->error, _("list the points of every case or batch: [10, 20, 70]"));
    }
    if (list) {
        add_node(data->arena, map, "points", NODE_TEXT, "")->phrase = list->items[index].phrase;
    }
    return true;
}

const Node *dmoj_match_cases(const Tree *data, const Node *test_cases) {
    Arena *arena = data->arena;
    Matches matches = {.data = data};
    if (!find_matches(test_cases, &matches)) {
        return NULL;
    }
    Node *list = ARENA_NEW(arena, Node, 1);
    *list = (Node){.kind = NODE_LIST, .phrase.text = ""};
    Node *batch = NULL;
    Node *test = NULL;
    for (size_t i = 0; i < matches.count; i++) {
        const Match *match = &matches.items[i];
        // Whether this file is the first of a new batch, or of a new case outside any batch.
        bool starts = i == 0 || compare_labels(match[-1].group, match->group) != 0;
        bool same_test = !starts && compare_labels(match[-1].test, match->test) == 0;
        if (!starts && (match[-1].batched != match->batched ||
                        (same_test && match[-1].is_output == match->is_output))) {
            error_in(data->error, data->origin, _("%s and %s have the same number"), match[-1].name,
                     match->name);
            error_remedy(data->error, _("list the cases under `test_cases`"));
            return NULL;
        }
        if (starts) {
            test = add_node(arena, list, NULL, NODE_MAP, "");
            if (!add_points(data, node_get(test_cases, "case_points"), list->count - 1, test)) {
                return NULL;
            }
            batch = match->batched ? add_node(arena, test, "batched", NODE_LIST, "") : NULL;
        }
        if (batch && !same_test) {
            test = add_node(arena, batch, NULL, NODE_MAP, "");
        }
        add_node(arena, test, match->is_output ? "out" : "in", NODE_TEXT, match->name);
    }
    return list;
}
