#include "problem/overrides.h"

#include "base/text.h"
#include "base/translate.h"
#include "problem/problem_file.h"

#include <string.h>

#define MOST_POINTS 1e9

// What the entry says for itself, which is no key of a problem file.
static const char *const own_keys[] = {"path", "points", NULL};
// The keys that leave the tests as they are, and so fit a package of any format.
static const char *const package_keys[] = {"path",      "points",  "name",    "limits",
                                           "files",     "checker", "scoring", "validator",
                                           "solutions", "silence", NULL};

const Node *overrides_find_test_key(const Problem *problem) {
    const Node *entry = problem->overrides;
    for (size_t i = 0; entry && i < entry->count; i++) {
        // In a problem file, `scoring` also decides which tests the default plan has.
        if (!text_is_among(entry->items[i].key.text, package_keys) ||
            strcmp(entry->items[i].key.text, "scoring") == 0) {
            return &entry->items[i];
        }
    }
    return NULL;
}

bool overrides_name_files(const Node *entry) {
    static const char *const without_files[] = {"path",    "points",  "name",    "limits", "files",
                                                "scoring", "checker", "silence", NULL};
    for (size_t i = 0; i < entry->count; i++) {
        if (!text_is_among(entry->items[i].key.text, without_files)) {
            return true;
        }
    }
    return node_get(node_get(entry, "checker"), "program") != NULL;
}

void overrides_enforce_limits(Problem *problem, bool time, bool memory) {
    if (time) {
        problem->limit_rule = (LimitRule){0};
    }
    for (size_t i = 0; i < problem->entry_count; i++) {
        Limits *own = &problem->entries[i].limits;
        own->time_us = time ? 0 : own->time_us;
        own->memory_bytes = memory ? 0 : own->memory_bytes;
    }
}

// The items of `over`, and those of `base` that it lacks.
static Node overlay(Arena *arena, const Node *base, const Node *over) {
    Node merged = *base;
    merged.items = NULL;
    merged.count = 0;
    for (size_t i = 0; i < base->count; i++) {
        if (!node_get(over, base->items[i].key.text)) {
            *ARENA_PUSH(arena, merged.items, merged.count) = base->items[i];
        }
    }
    for (size_t i = 0; i < over->count; i++) {
        *ARENA_PUSH(arena, merged.items, merged.count) = over->items[i];
    }
    return merged;
}

// The problem file's tree with the entry's keys in it.
static const Node *merge_entry(Arena *arena, const Node *root, const Node *entry) {
    Node keys = {.kind = NODE_MAP};
    for (const Node *item = entry->items; item < entry->items + entry->count; item++) {
        if (text_is_among(item->key.text, own_keys)) {
            continue;
        }
        const Node *own = node_get(root, item->key.text);
        bool merges = own && item->kind == NODE_MAP && strcmp(item->key.text, "limits") == 0;
        *ARENA_PUSH(arena, keys.items, keys.count) = merges ? overlay(arena, own, item) : *item;
    }
    Node *merged = ARENA_NEW(arena, Node, 1);
    *merged = overlay(arena, root, &keys);
    return merged;
}

static bool scale_points(Problem *problem, const Node *node, Error *error) {
    double points = 0;
    if (!node) {
        return true;
    }
    if (!node_expect(node, NODE_TEXT, "6", error) ||
        !node_real(node, 0, MOST_POINTS, &points, error)) {
        return false;
    }
    double total = problem_points(problem);
    if (total <= 0 || points <= 0) {
        error_at(error, node->phrase.place, "%s",
                 total <= 0 ? _("the problem has no points to scale")
                            : _("the points cannot be 0"));
        return error_remedy(error, "%s",
                            total <= 0 ? _("give its subtasks or tests some points first")
                                       : _("write a number above 0, or leave the problem out"));
    }
    double factor = points / total;
    for (size_t i = 0; i < problem->subtask_count; i++) {
        problem->subtasks[i].points *= factor;
    }
    for (size_t i = 0; i < problem->solution_count; i++) {
        Expectation *expected = &problem->solutions[i].expected;
        expected->low = points_round(expected->low * factor);
        expected->high = points_round(expected->high * factor);
        expected->scale = factor;
    }
    return true;
}

// A grader imports the solution by the problem's own name, whatever the contest calls the problem.
static void keep_solution_names(Problem *renamed, const Problem *original, const Node *entry) {
    if (!node_get(entry, "name") || node_get(entry, "grader")) {
        return;
    }
    for (size_t i = 0; i < MIN(renamed->grader_count, original->grader_count); i++) {
        const char *stated = original->graders[i].solution_name;
        renamed->graders[i].solution_name = stated ? stated : original->name;
    }
}

static Problem *parse_with_entry(Arena *arena, const Problem *problem, Slice text,
                                 const Node *entry, Error *error) {
    const Node *root = yaml_parse(arena, problem->path, text, error);
    Problem *changed =
        root ? problem_read_tree(arena, problem->path, merge_entry(arena, root, entry), error)
             : NULL;
    if (!changed || !scale_points(changed, node_get(entry, "points"), error)) {
        return NULL;
    }
    changed->overrides = entry;
    keep_solution_names(changed, problem, entry);
    if (!node_get(entry, "name")) {
        changed->name = problem->name;
    }
    if (node_get(entry, "digests")) {
        return changed;
    }
    changed->digests_path = problem->digests_path;
    const Node *key = overrides_find_test_key(changed);
    if (key && changed->digests_path) {
        changed->digests_path = NULL;
        notes_add(arena, &changed->notes, NOTE_ASSUMED, "digests_set_aside",
                  _("the contest sets `%s`, so the problem's recorded digests do not apply"),
                  key->key.text);
    }
    return changed;
}

Problem *overrides_parse_again(Arena *arena, const Problem *problem, Slice text, Error *error) {
    return problem->overrides ? parse_with_entry(arena, problem, text, problem->overrides, error)
                              : problem_parse(arena, problem->path, text, error);
}

static bool check_package_keys(const Problem *problem, const Node *entry, Error *error) {
    if (!node_expect_keys(entry, package_keys, error)) {
        return error_prefix(error, _("%s is a package, so only some keys apply: "), problem->name);
    }
    const Node *files = node_get(entry, "files");
    const Node *unfit = files ? files : node_get(entry, "checker");
    if (unfit && (problem->interactor.path || problem->manager.program.path)) {
        error_at(error, unfit->key.place, _("%s is interactive, so its `%s` cannot be replaced"),
                 problem->name, unfit->key.text);
        return error_remedy(error, _("remove this key"));
    }
    return true;
}

// Clears what the entry is about to replace.
static void clear_settings(Problem *problem, const Node *entry) {
    const Node *limits = node_get(entry, "limits");
    overrides_enforce_limits(problem, node_get(limits, "time"), node_get(limits, "memory"));
    for (size_t i = 0; i < problem->entry_count; i++) {
        TestEntry *test = &problem->entries[i];
        test->limits.output_bytes = node_get(limits, "output") ? 0 : test->limits.output_bytes;
        test->checker = node_get(entry, "checker") ? NULL : test->checker;
        test->validator_arguments = node_get(entry, "validator") ? NULL : test->validator_arguments;
    }
    if (node_get(entry, "files")) {
        problem->input_file = NULL;
        problem->output_file = NULL;
        problem->streams_too = false;
    }
    if (node_get(entry, "checker")) {
        problem->checker = (Checker){0};
        notes_withdraw(&problem->notes, "checker_not_used");
    }
    if (node_get(entry, "validator")) {
        problem->validators = NULL;
        problem->validator_count = 0;
        problem->group_validator_count = 0;
    }
    if (node_get(entry, "solutions")) {
        problem->solutions = NULL;
        problem->solution_count = 0;
    }
}

static bool replace_scoring(Problem *problem, const Node *node, Error *error) {
    static const char *const modes[] = {
        [SCORING_SUBTASK] = "subtask", [SCORING_TEST] = "test", NULL};
    int mode = SCORING_SUBTASK;
    if (!node) {
        return true;
    }
    if (!node_choice(node, modes, &mode, error)) {
        return false;
    }
    for (size_t i = 0; i < problem->subtask_count; i++) {
        problem->subtasks[i].scoring = (Scoring)mode;
    }
    return true;
}

// A folder of bare tests has a note on the points, limits and comparison that it was given. That
// note goes if the entry sets all three, and otherwise says which it sets.
static void amend_defaults_note(Arena *arena, Notes *notes, const Node *entry) {
    static const char *const keys[] = {"points", "limits", "checker"};
    SCOPED_BUFFER Buffer set = {0};
    size_t set_count = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (node_get(entry, keys[i])) {
            buffer_format(&set, "%s`%s`", set_count++ ? ", " : "", keys[i]);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < notes->count; i++) {
        Note note = notes->items[i];
        bool is_amended = set_count > 0 && strstr(note.code, "_defaults");
        if (is_amended) {
            note.message =
                arena_format(arena, _("%s. What the contest file sets comes before these: %s"),
                             note.message, buffer_string(&set));
        }
        if (!is_amended || set_count < COUNT_OF(keys)) {
            notes->items[kept++] = note;
        }
    }
    notes->count = kept;
}

// The problem file's reader would refuse `point`, but does not know what to suggest.
static bool check_own_keys(const Node *entry, Error *error) {
    for (const Node *item = entry->items; item < entry->items + entry->count; item++) {
        const char *meant = text_nearest(item->key.text, own_keys);
        if (meant && !text_is_among(item->key.text, own_keys)) {
            error_at(error, item->key.place, _("unknown key `%s`"), item->key.text);
            return error_remedy(error, _("did you mean `%s`?"), meant);
        }
    }
    return true;
}

Problem *overrides_apply(Arena *arena, Problem *problem, const Node *entry, Error *error) {
    if (entry->kind != NODE_MAP || entry->count == 1) {
        return problem;
    }
    if (!check_own_keys(entry, error)) {
        return NULL;
    }
    if (problem->source) {
        return parse_with_entry(arena, problem, problem->source->text, entry, error);
    }
    if (!check_package_keys(problem, entry, error)) {
        return NULL;
    }
    clear_settings(problem, entry);
    keep_solution_names(problem, problem, entry);
    amend_defaults_note(arena, &problem->notes, entry);
    bool applied = replace_scoring(problem, node_get(entry, "scoring"), error) &&
                   problem_read_settings(arena, problem, entry, error) &&
                   scale_points(problem, node_get(entry, "points"), error);
    return applied ? problem : NULL;
}
