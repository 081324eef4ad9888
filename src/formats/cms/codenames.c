#include "formats/cms/codenames.h"

#include "base/buffer.h"
#include "base/translate.h"
#include "formats/common/reader.h"

#include <regex.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { PATTERN_LIMIT = 2048, NESTING_LIMIT = 8, WORK_LIMIT = 20000000, COMPILING_WORK = 10000 };

#define DIGITS "0123456789"

// One call of codenames_select.
typedef struct {
    Arena *arena;
    Codenames *codenames;
    const Node *group;
    TestList *list;
    Error *error;
} Selection;

const char *codename_of(Arena *arena, size_t test) {
    return arena_format(arena, "%03zu", test);
}

static int compare_codenames(const void *left, const void *right) {
    return strcmp(((const Codename *)left)->name, ((const Codename *)right)->name);
}

Codenames codenames_new(Arena *arena, size_t test_count) {
    Codename *sorted = ARENA_NEW(arena, Codename, test_count);
    for (size_t i = 0; i < test_count; i++) {
        sorted[i] = (Codename){codename_of(arena, i), i};
    }
    qsort(sorted, test_count, sizeof *sorted, compare_codenames);
    return (Codenames){.sorted = sorted, .count = test_count};
}

static void take(const Selection *selection, const Codename *codename) {
    TestList *list = selection->list;
    *ARENA_PUSH(selection->arena, list->tests, list->count) = codename->test;
    selection->codenames->work++;
}

// Takes the test with this codename, if there is one.
static bool take_named(const Selection *selection, const char *name) {
    const Codenames *codenames = selection->codenames;
    const Codename *found = bsearch(&(Codename){.name = name}, codenames->sorted, codenames->count,
                                    sizeof *found, compare_codenames);
    if (found) {
        take(selection, found);
    }
    return found != NULL;
}

// Rewrites one of Python's regular expressions for POSIX. Returns false for the constructs that the
// two do not share, and for repeats that could take long to compile: that of a group, of another
// repeat, or more than nine times.
static bool translate(const char *pattern, Buffer *posix) {
    bool in_set = false;
    int depth = 0;
    for (const char *at = pattern; *at; at++) {
        bool after_group = at > pattern && at[-1] == ')';
        bool after_repeat = at > pattern && strchr("*+?}", at[-1]);
        bool is_refused = (strchr("*+{", *at) && after_group) ||
                          (strchr("*+?{", *at) && after_repeat) || (*at == '[' && in_set) ||
                          (strchr("{,", *at) && strspn(at + 1, DIGITS) > 1) ||
                          (*at == '^' && at > pattern && at[-1] != '[') || (*at == '$' && at[1]);
        in_set = *at == '[' || (in_set && *at != ']');
        depth += (*at == '(') - (*at == ')');
        if (is_refused || depth < 0 || depth > NESTING_LIMIT || (*at == '\\' && at[1] != 'd')) {
            return false;
        }
        if (*at == '\\') {
            buffer_add_text(posix, in_set ? "0-9" : "[0-9]");
            at++;
            continue;
        }
        buffer_add_char(posix, *at);
        at += strncmp(at, "(?:", strlen("(?:")) == 0 ? strlen("?:") : 0;
    }
    return true;
}

// Takes the tests whose codenames start with a match of the pattern, which has no `|` at its top.
static bool take_alternative(const Selection *selection, const char *pattern) {
    Codenames *codenames = selection->codenames;
    // Most patterns only list codenames. Digits that no codename is longer than need no search.
    size_t digits = strspn(pattern, DIGITS);
    size_t longest = strlen(codename_of(selection->arena, codenames->count - 1));
    if (strcmp(pattern + digits, "$") == 0 || (!pattern[digits] && digits >= longest)) {
        take_named(selection, arena_copy(selection->arena, (Slice){pattern, digits}));
        return true;
    }
    SCOPED_BUFFER Buffer posix = {0};
    regex_t regex;
    buffer_add_text(&posix, *pattern == '^' ? "" : "^");
    if (strlen(pattern) > PATTERN_LIMIT || !translate(pattern, &posix) ||
        regcomp(&regex, buffer_string(&posix), REG_EXTENDED | REG_NOSUB) != 0) {
        error_at(selection->error, selection->group->phrase.place,
                 _("this regular expression is not supported"));
        return error_remedy(selection->error, _("list the group's tests, as in \"000|001|002\""));
    }
    for (size_t i = 0; i < codenames->count; i++) {
        if (regexec(&regex, codenames->sorted[i].name, 0, NULL, 0) == 0) {
            take(selection, &codenames->sorted[i]);
        }
    }
    regfree(&regex);
    codenames->work += codenames->count + COMPILING_WORK;
    return true;
}

static bool take_matching(const Selection *selection) {
    const char *start = selection->group->phrase.text;
    int depth = 0;
    for (const char *at = start;; at++) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (*at && (*at != '|' || depth != 0)) {
            continue;
        }
        Slice alternative = {start, (size_t)(at - start)};
        if (!take_alternative(selection, arena_copy(selection->arena, alternative))) {
            return false;
        }
        if (selection->codenames->work > WORK_LIMIT) {
            error_at(selection->error, selection->group->phrase.place,
                     _("the groups have too many regular expressions for so many tests"));
            return error_remedy(selection->error, _("give each group a number of tests instead"));
        }
        if (!*at) {
            return true;
        }
        start = at + 1;
    }
}

static bool take_listed(const Selection *selection) {
    for (size_t i = 0; i < selection->group->count; i++) {
        const Node *item = &selection->group->items[i];
        if (!take_named(selection, item->phrase.text)) {
            error_at(selection->error, item->phrase.place, _("no test is called `%s`"),
                     item->phrase.text);
            return error_remedy(selection->error, _("write its number from 0, as in \"007\""));
        }
    }
    return true;
}

// Whether YAML takes the value for a number: it has only digits, and no quotes.
static bool is_count(const Node *node) {
    const char *text = node->phrase.text;
    return *text && !text[strspn(text, DIGITS)] && !reader_is_quoted(node);
}

static bool take_next(const Selection *selection) {
    Codenames *codenames = selection->codenames;
    long long count = 0;
    if (!node_integer(selection->group, 0, INT32_MAX, &count, selection->error)) {
        return false;
    }
    for (; count > 0 && codenames->next < codenames->count; count--) {
        take(selection, &codenames->sorted[codenames->next++]);
    }
    return true;
}

bool codenames_select(Arena *arena, Codenames *codenames, const Node *group, TestList *list,
                      Error *error) {
    Selection selection = {arena, codenames, group, list, error};
    *list = (TestList){0};
    bool taken = false;
    if (group->kind == NODE_TEXT) {
        taken = is_count(group) ? take_next(&selection) : take_matching(&selection);
    } else {
        taken =
            node_expect(group, NODE_LIST, "[\"000\", \"001\"]", error) && take_listed(&selection);
    }
    if (taken && list->count == 0) {
        error_at(error, group->phrase.place, _("this group has none of the task's %zu tests"),
                 codenames->count);
        return error_remedy(error, _("give it some, or mend `n_input`"));
    }
    return taken;
}
