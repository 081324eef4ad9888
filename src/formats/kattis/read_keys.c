// Accounts for the keys of a Kattis package: each is used, known to be harmless, or named.
#include "base/translate.h"
#include "formats/kattis/reading.h"

#include <string.h>

// The first item of a map whose key is not among `known`, after `previous`; or null.
static const Node *next_unknown(const Node *map, const char *const *known, const Node *previous) {
    if (!map || map->kind != NODE_MAP) {
        return NULL;
    }
    for (size_t i = previous ? (size_t)(previous - map->items) + 1 : 0; i < map->count; i++) {
        if (!kattis_has_word(known, map->items[i].key.text)) {
            return &map->items[i];
        }
    }
    return NULL;
}

static void note_key(const Kattis *kattis, const Node *node, const char *place) {
    notes_add(kattis->tree->arena, &kattis->problem->notes, NOTE_WARNING, "key_not_used",
              _("`%s` in %s is not used"), node->key.text, place);
}

static void note_unknown(const Kattis *kattis, const Node *map, const char *const *known) {
    for (const Node *node = next_unknown(map, known, NULL); node;
         node = next_unknown(map, known, node)) {
        note_key(kattis, node, "problem.yaml");
    }
}

static bool refuse_key(const Kattis *kattis, const Node *node) {
    return reader_refuse(kattis->tree, node,
                         arena_format(kattis->tree->arena, _("the key `%s` here"), node->key.text));
}

static bool refuse_unknown(const Kattis *kattis, const Node *map, const char *const *known) {
    const Node *node = next_unknown(map, known, NULL);
    return !node || refuse_key(kattis, node);
}

bool kattis_check_problem_keys(const Kattis *kattis) {
    static const char *const top[] = {
        "problem_format_version", "type", "validation", "validator_flags", "limits", "grading",
        "scoring", "constants",
        // These have no bearing on a score.
        "name", "uuid", "version", "author", "credits", "source", "source_url", "license",
        "rights_owner", "embargo_until", "keywords", "allow_file_writing", NULL};
    static const char *const limits[] = {
        "time_limit", "time_resolution", "time_multiplier", "time_multipliers", "memory", "output",
        "validation_time", "validation_memory",
        // These bound the package's own programs and margins, and not a submission's run.
        "time_safety_margin", "validation_output", "compilation_time", "compilation_memory", NULL};
    static const char *const multipliers[] = {"ac_to_time_limit", "time_limit_to_tle", NULL};
    static const char *const scoring[] = {"objective", "show_test_data_groups", NULL};
    const Node *stated = node_get(kattis->root, "limits");
    note_unknown(kattis, kattis->root, top);
    note_unknown(kattis, stated, limits);
    return refuse_unknown(kattis, node_get(stated, "time_multipliers"), multipliers) &&
           (!kattis->scoring ||
            (refuse_unknown(kattis, node_get(kattis->root, "grading"), scoring) &&
             refuse_unknown(kattis, node_get(kattis->root, "scoring"), scoring)));
}

static bool check_grader_flags(const Kattis *kattis, const Node *node) {
    static const char *const known[] = {"sum",         "avg",           "min",
                                        "max",         "worst_error",   "no_errors",
                                        "first_error", "ignore_sample", NULL};
    // These accept a group that has a failed test, which a pass-fail problem cannot express here.
    static const char *const lenient[] = {"always_accept", "accept_if_any_accepted", NULL};
    Arena *arena = kattis->tree->arena;
    for (const char *const *flag = kattis_words(arena, NULL, node); flag && *flag; flag++) {
        if (kattis_has_word(lenient, *flag) && !kattis->scoring) {
            return reader_refuse(kattis->tree, node,
                                 arena_format(arena, _("`%s` in a pass-fail problem"), *flag));
        }
        if (!kattis_has_word(known, *flag) && !kattis_has_word(lenient, *flag)) {
            return reader_refuse(kattis->tree, node,
                                 arena_format(arena, _("the grader flag `%s`"), *flag));
        }
    }
    return true;
}

// Checks the settings of a test or a group. `score_keys` are the keys on scoring that are read
// there, or null.
static bool check_settings(const Kattis *kattis, const Node *settings, const char *name,
                           const char *const *score_keys) {
    static const char *const common[] = {"args", "input_validator_args", "input_validator_flags",
                                         "output_validator_args", "output_validator_flags",
                                         // These have no bearing on a score.
                                         "full_feedback", "hint", "description",
                                         "input_visualizer_args", "output_visualizer_args", NULL};
    for (const Node *node = next_unknown(settings, common, NULL); node;
         node = next_unknown(settings, common, node)) {
        if (kattis_has_word(score_keys, node->key.text)) {
            continue;
        }
        if (kattis->scoring) {
            return refuse_key(kattis, node);
        }
        note_key(kattis, node,
                 arena_format(kattis->tree->arena, _("the settings of data/%s"), name));
    }
    return true;
}

bool kattis_check_test_keys(const Kattis *kattis, const Node *settings, const char *name) {
    return check_settings(kattis, settings, name, NULL);
}

bool kattis_check_group_keys(const Kattis *kattis, const KattisGroup *group, bool legacy) {
    static const char *const old[] = {
        "on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range", NULL};
    static const char *const new[] = {"max_score", "score_aggregation", "require_pass", "scoring",
                                      NULL};
    static const char *const draft[] = {"score", "aggregation", "require_pass", "require-pass",
                                        NULL};
    const Node *settings = group->settings;
    // In 2025-09, only data/secret and the folders directly in it have scores.
    bool has_score = group->parent && strchr(group->name, '/') == strrchr(group->name, '/');
    const char *const *new_keys = has_score ? new : NULL;
    if (!check_settings(kattis, settings, group->name, legacy ? old : new_keys) ||
        !check_grader_flags(kattis, node_get(settings, "grader_flags")) ||
        (kattis->scoring && !refuse_unknown(kattis, node_get(settings, "scoring"), draft))) {
        return false;
    }
    const Node *grading = node_get(settings, "grading");
    if (grading && strcmp(grading->phrase.text, "default") != 0) {
        return reader_refuse(kattis->tree, grading, _("a custom grader"));
    }
    for (size_t i = 0; i < group->child_count; i++) {
        if (!kattis_check_group_keys(kattis, group->children[i], legacy)) {
            return false;
        }
    }
    return true;
}
