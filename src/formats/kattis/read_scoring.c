// From the groups of a Kattis package to subtasks, where subtasks can score as the groups do.
#include "base/translate.h"
#include "formats/kattis/reading.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// What must be passed before a group is run.
typedef struct {
    SubtaskSet subtasks;
    bool samples;
} Gates;

static bool is_sample(const KattisGroup *group) {
    return strcasecmp(group->name, "sample") == 0;
}

// Refuses a feature, pointing at the group's setting `key` if it has one, or else at its folder.
static bool refuse(const Kattis *kattis, const KattisGroup *group, const char *key,
                   const char *feature) {
    const Node *node = kattis_setting(group, key);
    return node ? reader_refuse(kattis->tree, node, feature)
                : reader_refuse_file(kattis->tree, group->path, feature);
}

// Puts a stretch of entries into the last subtask. `scale` is what the validator's score for one
// test is out of.
static void fill_subtask(const Kattis *kattis, size_t first, size_t count, double scale) {
    Problem *problem = kattis->problem;
    for (TestEntry *entry = problem->entries + first; entry < problem->entries + first + count;
         entry++) {
        subtasks_add(&entry->subtasks, problem->subtask_count - 1);
        if (kattis->custom_scores && scale > 0) {
            Checker *checker = ARENA_NEW(kattis->tree->arena, Checker, 1);
            *checker = *entry->checker;
            checker->score_scale = scale;
            // The legacy version bounds only a group's sum: two tests may give 30 and 70 of 100.
            if (kattis->legacy &&
                problem->subtasks[problem->subtask_count - 1].scoring == SCORING_TEST) {
                checker->score_ceiling = scale * (double)count;
            }
            entry->checker = checker;
        }
    }
}

static bool add_group(const Kattis *kattis, KattisGroup *group, double points, Scoring scoring,
                      double scale, Gates gates) {
    Subtask *subtask = reader_add_subtask(kattis->tree, kattis->problem, points, scoring);
    if (!subtask) {
        return false;
    }
    const char *slash = strchr(group->name, '/');
    subtask->name = slash ? reader_test_name(kattis->tree->arena, slash + 1) : NULL;
    subtask->gates = gates.subtasks;
    subtask->gated_by_samples = gates.samples;
    group->subtask = kattis->problem->subtask_count;
    fill_subtask(kattis, group->first_entry, group->entry_count, scale);
    for (size_t i = 0; i < group->entry_count; i++) {
        kattis->problem->entries[group->first_entry + i].sample = false;
    }
    return true;
}

// The last of the grader's flags that is one of `modes`, or the first of `modes`.
static const char *grader_mode(const Kattis *kattis, const KattisGroup *group,
                               const char *const *modes) {
    const char *mode = modes[0];
    const char *const *flags =
        kattis_words(kattis->tree->arena, NULL, kattis_setting(group, "grader_flags"));
    for (; flags && *flags; flags++) {
        if (kattis_has_word(modes, *flags)) {
            mode = *flags;
        }
    }
    return mode;
}

static bool scores_by(const Kattis *kattis, const KattisGroup *group, const char *mode) {
    return strcmp(grader_mode(kattis, group, (const char *[]){"sum", "avg", "min", "max", NULL}),
                  mode) == 0;
}

static bool has_flag(const Kattis *kattis, const KattisGroup *group, const char *flag) {
    const Node *flags = kattis_setting(group, "grader_flags");
    return kattis_has_word(kattis_words(kattis->tree->arena, NULL, flags), flag);
}

// Whether the group stops at its first rejected test or subgroup: `on_reject: break`, the default.
static bool breaks(const KattisGroup *group) {
    const Node *node = kattis_setting(group, "on_reject");
    return !node || strcasecmp(node->phrase.text, "continue") != 0;
}

// What one test of a legacy group is worth at most.
static bool read_worth(const Kattis *kattis, const KattisGroup *group, double *worth) {
    const Node *accept = kattis_setting(group, "accept_score");
    const Node *reject = kattis_setting(group, "reject_score");
    const Node *policy = kattis_setting(group, "on_reject");
    *worth = 1;
    if (policy && !node_choice(policy, (const char *[]){"break", "continue", NULL}, &(int){0},
                               kattis->tree->error)) {
        return false;
    }
    if (reject && strtod(reject->phrase.text, NULL) != 0) {
        return reader_refuse(kattis->tree, reject, _("a `reject_score` other than 0"));
    }
    if (accept && !node_real(accept, 0, 1e9, worth, kattis->tree->error)) {
        return false;
    }
    const char *const *range =
        kattis_words(kattis->tree->arena, NULL, kattis_setting(group, "range"));
    double most = range && range[1] ? strtod(range[1], NULL) : INFINITY;
    double count = scores_by(kattis, group, "sum") ? (double)group->entry_count : 1;
    // With a scoring validator, the top of `range` says what the tests are worth. It has only the
    // six decimals that the grader prints, so `accept_score` is kept if it agrees that far.
    if (kattis->custom_scores && most >= 0 && most <= 1e9 && fabs(*worth * count - most) > 1e-6) {
        *worth = most / count;
    }
    return true;
}

// Whether the group can be one all-or-nothing subtask: it and every group below it take the minimum
// of their tests, and all those tests have this worth.
static bool is_flat_minimum(const Kattis *kattis, const KattisGroup *group, double worth) {
    double own = 0;
    bool flat = read_worth(kattis, group, &own) && (own == worth || group->own_count == 0) &&
                (scores_by(kattis, group, "min") || group->entry_count == 1);
    for (size_t i = 0; flat && i < group->child_count; i++) {
        flat = is_flat_minimum(kattis, group->children[i], worth);
    }
    return flat;
}

static bool score_legacy(const Kattis *kattis, KattisGroup *group, double share, Gates gates);

// Under `on_reject: break`, what follows a group is run only if that group is accepted.
static bool add_gate(const Kattis *kattis, const KattisGroup *group, Gates *gates) {
    if (has_flag(kattis, group, "always_accept")) {
        return true;
    }
    if ((!group->subtask && !is_sample(group)) ||
        (has_flag(kattis, group, "accept_if_any_accepted") && group->entry_count > 1)) {
        return refuse(kattis, group->parent, "on_reject",
                      _("`on_reject: break` after a group that may be accepted in part"));
    }
    gates->samples |= !group->subtask;
    if (group->subtask) {
        subtasks_add(&gates->subtasks, group->subtask - 1);
    }
    return true;
}

static bool score_children(const Kattis *kattis, KattisGroup *group, double share, Gates gates) {
    bool skips_sample = !group->parent && has_flag(kattis, group, "ignore_sample");
    size_t count = group->child_count;
    if (skips_sample && is_sample(group->children[0])) {
        count--;
    }
    if (group->own_count > 0) {
        return refuse(kattis, group, "", _("a scored group with both tests and groups in it"));
    }
    if (count > 1 && !scores_by(kattis, group, "sum") && !scores_by(kattis, group, "avg")) {
        return refuse(kattis, group, "grader_flags", _("the `min` or `max` of several groups"));
    }
    if (scores_by(kattis, group, "avg")) {
        share /= (double)MAX(count, 1);
    }
    for (size_t i = 0; i < group->child_count; i++) {
        KattisGroup *child = group->children[i];
        bool scored = !(skips_sample && is_sample(child));
        if (scored && !score_legacy(kattis, child, share, gates)) {
            return false;
        }
        bool gates_the_rest = breaks(group) && i + 1 < group->child_count;
        if (gates_the_rest && !add_gate(kattis, child, &gates)) {
            return false;
        }
    }
    return true;
}

// Turns a group with testdata.yaml into subtasks. `share` is the part of its score that reaches the
// total: less than 1 below a group that averages.
static bool score_legacy(const Kattis *kattis, KattisGroup *group, double share, Gates gates) {
    const KattisGroup *lowest = group;
    while (lowest->own_count == 0) {
        lowest = lowest->children[0];
    }
    double worth = 0;
    if (!read_worth(kattis, group, &worth) || !read_worth(kattis, lowest, &worth)) {
        return false;
    }
    if (is_sample(group) && worth == 0) {
        return true;
    }
    if (group->parent && is_flat_minimum(kattis, group, worth)) {
        return add_group(kattis, group, share * worth, SCORING_SUBTASK, worth, gates);
    }
    if (group->child_count > 0) {
        return score_children(kattis, group, share, gates);
    }
    if (scores_by(kattis, group, "max")) {
        return refuse(kattis, group, "grader_flags", _("the grader flag `max`"));
    }
    if (breaks(group) && worth > 0) {
        return refuse(kattis, group, "on_reject",
                      _("adding up tests under `on_reject: break`, which is the default,"));
    }
    double count = scores_by(kattis, group, "sum") ? (double)group->entry_count : 1;
    return add_group(kattis, group, points_round(share * worth * count), SCORING_TEST, worth,
                     gates);
}

// A group's own setting under its name in 2025-09, or else under its name in the `scoring` map of
// that version's drafts.
static const Node *score_setting(const KattisGroup *group, const char *key, const char *draft_key) {
    const Node *draft = node_get(group->settings, "scoring");
    const Node *node = node_get(group->settings, key);
    if (!node) {
        node = node_get(draft, key);
    }
    return node ? node : node_get(draft, draft_key);
}

// Adds the groups that `require_pass` names to the gates.
static bool read_required(const Kattis *kattis, const KattisGroup *group, Gates *gates) {
    size_t count = 0;
    const Node *list = node_items(score_setting(group, "require_pass", "require-pass"), &count);
    for (size_t i = 0; i < count; i++) {
        const char *name = list[i].phrase.text;
        size_t found = 0;
        for (size_t c = 0; c < group->parent->child_count; c++) {
            const KattisGroup *other = group->parent->children[c];
            const char *slash = strchr(other->name, '/');
            bool same = strcmp(name, other->name) == 0 || (slash && strcmp(name, slash + 1) == 0);
            if (same) {
                found = other->subtask;
            }
        }
        if (found) {
            subtasks_add(&gates->subtasks, found - 1);
        } else if (strcmp(name, "sample") == 0) {
            gates->samples = true;
        } else {
            error_at(kattis->tree->error, list[i].phrase.place, _("there is no earlier group `%s`"),
                     name);
            return error_remedy(kattis->tree->error,
                                _("write `sample`, or a name like secret/group1"));
        }
    }
    return true;
}

// Turns a group with test_group.yaml, of the 2025-09 version, into subtasks.
static bool score_new(const Kattis *kattis, KattisGroup *group, bool is_secret, Gates gates) {
    enum { PASS_FAIL, SUM, MINIMUM };
    static const char *const modes[] = {
        [PASS_FAIL] = "pass-fail", [SUM] = "sum", [MINIMUM] = "min", NULL};
    const Node *most = score_setting(group, "max_score", "score");
    const Node *aggregation = score_setting(group, "score_aggregation", "aggregation");
    double points = DEFAULT_POINTS;
    int mode = is_secret ? SUM : PASS_FAIL;
    // Only data/secret itself has a default `max_score`.
    bool unbounded = most ? strcmp(most->phrase.text, "unbounded") == 0 : !is_secret;
    if (unbounded) {
        return refuse(kattis, group, most ? "max_score" : "",
                      _("a group with an unbounded `max_score`"));
    }
    if ((most && !node_real(most, 0, 1e9, &points, kattis->tree->error)) ||
        (aggregation && !node_choice(aggregation, modes, &mode, kattis->tree->error)) ||
        !read_required(kattis, group, &gates)) {
        return false;
    }
    bool has_groups = false;
    for (size_t i = 0; is_secret && mode != PASS_FAIL && i < group->child_count; i++) {
        has_groups |= group->children[i]->settings != NULL;
    }
    if (!has_groups && mode == SUM) {
        // One draft means the score of each test by it, and another that of the whole group.
        if (most && strcmp(most->key.text, "score") == 0 && group->entry_count > 1) {
            return reader_refuse(kattis->tree, most, _("a draft's `score` for a sum of tests"));
        }
        double each = points / (double)group->entry_count;
        return add_group(kattis, group, points, SCORING_TEST, each, gates);
    }
    if (!has_groups) {
        double scale = mode == PASS_FAIL ? 0 : points;
        return add_group(kattis, group, points, SCORING_SUBTASK, scale, gates);
    }
    if (mode != SUM || group->own_count > 0) {
        return refuse(kattis, group, "score_aggregation",
                      mode != SUM ? _("the `min` of several groups")
                                  : _("a scored group with both tests and groups in it"));
    }
    for (size_t i = 0; i < group->child_count; i++) {
        if (!score_new(kattis, group->children[i], false, gates)) {
            return false;
        }
    }
    return true;
}

// Under `--tests`, only which group each test is in matters, so no way of scoring is refused.
static bool list_groups(const Kattis *kattis, KattisGroup *secret) {
    if (secret->own_count > 0 || secret->child_count > SUBTASK_LIMIT) {
        return add_group(kattis, secret, DEFAULT_POINTS, SCORING_SUBTASK, 0, (Gates){0});
    }
    for (size_t i = 0; i < secret->child_count; i++) {
        add_group(kattis, secret->children[i], 1, SCORING_SUBTASK, 0, (Gates){0});
    }
    return true;
}

bool kattis_read_scoring(Kattis *kattis) {
    // The last child of data/ is secret, or sample if there is no other: then the samples are the
    // tests.
    KattisGroup *secret = kattis->data->children[kattis->data->child_count - 1];
    if (kattis->tree->tests_only) {
        return list_groups(kattis, secret);
    }
    // Drafts of the new version still used testdata.yaml, at first with the legacy keys.
    bool legacy = !kattis->has_new_groups &&
                  (kattis->legacy || (kattis->has_old_groups && !kattis->has_new_scoring));
    if (!kattis_check_group_keys(kattis, kattis->data, legacy)) {
        return false;
    }
    if (!kattis->scoring) {
        // Under `on_reject: break` a failed sample ends the judging, even if it is to be ignored.
        bool samples = breaks(kattis->data) || !has_flag(kattis, kattis->data, "ignore_sample");
        notes_add(kattis->tree->arena, &kattis->problem->notes, NOTE_ASSUMED, "kattis_pass_fail",
                  samples ? _("a pass-fail Kattis problem: passing every test, samples too, counts "
                              "as %d points")
                          : _("a pass-fail Kattis problem: passing every test counts as %d points"),
                  DEFAULT_POINTS);
        return add_group(kattis, secret, DEFAULT_POINTS, SCORING_SUBTASK, 0,
                         (Gates){.samples = samples});
    }
    kattis->custom_scores |= !legacy && kattis->custom;
    bool scored = legacy ? score_legacy(kattis, kattis->data, 1, (Gates){0})
                         : score_new(kattis, secret, true, (Gates){0});
    if (!scored) {
        return false;
    }
    reader_settle_gates(kattis->problem, kattis->custom_scores);
    if (kattis->problem->subtask_count == 0) {
        return add_group(kattis, secret, 0, SCORING_SUBTASK, 0, (Gates){0});
    }
    return true;
}
