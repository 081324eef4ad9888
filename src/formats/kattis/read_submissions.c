// The submissions of a Kattis package, and what is expected of each.
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/kattis/reading.h"

#include <fnmatch.h>
#include <string.h>

enum {
    BRACE_LIMIT = 6,
    PASSED = VERDICT_BIT(VERDICT_AC) | VERDICT_BIT(VERDICT_PC),
    WRONG = VERDICT_BIT(VERDICT_WA) | VERDICT_BIT(VERDICT_OLE),
    SLOW = VERDICT_BIT(VERDICT_TLE),
    CRASHED = VERDICT_BIT(VERDICT_RE) | VERDICT_BIT(VERDICT_MLE) | VERDICT_BIT(VERDICT_OLE),
};

// A partial score differs from both 0 and the full score by at least this.
#define SCORE_STEP 0.01

// A folder under submissions/. Every verdict of a solution in it must be permitted, and some
// verdict must be a required one. An empty set asks for nothing.
typedef struct {
    const char *name;
    VerdictSet legacy_permitted;
    VerdictSet permitted;
    VerdictSet required;
} VerdictFolder;

static const VerdictFolder verdict_folders[] = {
    {"accepted", PASSED, PASSED, 0},
    {"partially_accepted", 0, 0, 0},
    {"wrong_answer", PASSED | WRONG, PASSED | WRONG, WRONG},
    {"time_limit_exceeded", PASSED | WRONG | SLOW, PASSED | SLOW, SLOW},
    {"run_time_error", 0, PASSED | CRASHED, CRASHED},
    {"rejected", 0, 0, WRONG | SLOW | CRASHED},
    {"brute_force", PASSED | SLOW | CRASHED, PASSED | SLOW | CRASHED, SLOW | CRASHED},
};

// The verdict folder that has this name, or nearly this name; or null. A name that submissions.yaml
// has a rule for is the package's own, and no misspelling.
static const VerdictFolder *find_verdict_folder(const Kattis *kattis, const char *name,
                                                const Node *rules) {
    const char *names[COUNT_OF(verdict_folders) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(verdict_folders); i++) {
        names[i] = verdict_folders[i].name;
    }
    const char *nearest = text_nearest(name, names);
    bool exact = nearest && strcmp(nearest, name) == 0;
    if (!exact && node_get(rules, name)) {
        return NULL;
    }
    if (!exact) {
        notes_add(kattis->tree->arena, &kattis->problem->notes, NOTE_WARNING, "verdict_folder",
                  _("submissions/%s is no verdict's folder, so %s%s"), name,
                  nearest ? _("it is taken for ") : _("no verdict is expected there"),
                  nearest ? nearest : "");
    }
    for (size_t i = 0; nearest && i < COUNT_OF(verdict_folders); i++) {
        if (names[i] == nearest) {
            return &verdict_folders[i];
        }
    }
    return NULL;
}

// In the legacy version the accepted submissions set the time limit. In 2025-09, every submission
// that may not time out does.
static bool sets_time_limit(const Kattis *kattis, VerdictSet permitted) {
    return kattis->legacy ? permitted == PASSED : permitted && !(permitted & SLOW);
}

static void expect_folder(const Kattis *kattis, const VerdictFolder *folder, Solution *solution) {
    Expectation *expected = &solution->expected;
    double full = problem_points(kattis->problem);
    expected->label = folder->name;
    expected->permitted = kattis->legacy ? folder->legacy_permitted : folder->permitted;
    expected->required = folder->required;
    solution->sets_time_limit = sets_time_limit(kattis, expected->permitted);
    if (strcmp(folder->name, "partially_accepted") == 0 && kattis->scoring) {
        *expected = (Expectation){
            .has_score = true, .low = SCORE_STEP, .high = full - SCORE_STEP, .label = folder->name};
    }
}

// fnmatch with the braces of a shell: {a,b}.py.
static bool glob_matches(Arena *scratch, const char *pattern, const char *name, int depth) {
    const char *close = strchr(pattern, '}');
    const char *open = close ? memrchr(pattern, '{', (size_t)(close - pattern)) : NULL;
    if (!open || depth == BRACE_LIMIT) {
        return fnmatch(pattern, name, FNM_PATHNAME | FNM_LEADING_DIR) == 0;
    }
    for (Slice rest = {open + 1, (size_t)(close - open)}; rest.size;) {
        Slice choice = slice_cut(&rest, ',');
        if (rest.size == 0) {
            choice.size--; // the last choice ends with the brace
        }
        if (glob_matches(scratch,
                         arena_format(scratch, "%.*s%.*s%s", (int)(open - pattern), pattern,
                                      SLICE_ARGS(choice), close + 1),
                         name, depth + 1)) {
            return true;
        }
    }
    return false;
}

static bool read_verdicts(const Tree *tree, const Node *node, VerdictSet *set) {
    static const char *const names[] = {"AC", "WA", "TLE", "RTE", NULL};
    static const VerdictSet sets[] = {PASSED, WRONG, SLOW, CRASHED};
    size_t count = 0;
    const Node *list = node_items(node, &count);
    *set = 0;
    for (size_t i = 0; i < count; i++) {
        int index = 0;
        if (!node_choice(&list[i], names, &index, tree->error)) {
            return false;
        }
        *set |= sets[index];
    }
    return true;
}

// Applies a rule of submissions.yaml. One whose key is just a folder's name replaces the verdicts
// that the folder permits. One with a pattern or a path narrows them.
static bool apply_rule(const Kattis *kattis, const Node *rule, Solution *solution) {
    const Tree *tree = kattis->tree;
    Expectation *expected = &solution->expected;
    bool replaces = !strpbrk(rule->key.text, "/*{");
    VerdictSet permitted = 0;
    VerdictSet required = 0;
    size_t count = 0;
    const Node *score = node_items(node_get(rule, "score"), &count);
    const char *use = node_get_text(rule, "use_for_time_limit");
    if (!read_verdicts(tree, node_get(rule, "permitted"), &permitted) ||
        !read_verdicts(tree, node_get(rule, "required"), &required) ||
        (count > 0 && (!node_real(score, 0, 1e18, &expected->low, tree->error) ||
                       !node_real(&score[count - 1], 0, 1e18, &expected->high, tree->error)))) {
        return false;
    }
    const char *entry_point = node_get_text(rule, "entrypoint");
    if (entry_point) {
        solution->entry_point = entry_point;
    }
    expected->has_score |= count > 0;
    if (required) {
        expected->required = required;
    }
    if (permitted) {
        VerdictSet narrowed = expected->permitted & permitted;
        expected->permitted = replaces || !narrowed ? permitted : narrowed;
        solution->sets_time_limit = sets_time_limit(kattis, expected->permitted);
    }
    if (use && strcmp(use, "true") != 0) {
        solution->sets_time_limit = strcmp(use, "lower") == 0;
    }
    return true;
}

static void note_unchecked_rules(const Kattis *kattis, const Node *rules) {
    static const char *const known[] = {"permitted",          "required",       "score",
                                        "use_for_time_limit", "authors",        "language",
                                        "entrypoint",         "model_solution", NULL};
    for (size_t r = 0; rules && r < rules->count; r++) {
        const Node *rule = &rules->items[r];
        for (size_t i = 0; rule->kind == NODE_MAP && i < rule->count; i++) {
            if (!kattis_has_word(known, rule->items[i].key.text)) {
                notes_add(kattis->tree->arena, &kattis->problem->notes, NOTE_WARNING,
                          "expectation_not_checked",
                          _("what submissions.yaml says of %s under `%s` is not checked"),
                          rule->key.text, rule->items[i].key.text);
            }
        }
    }
}

// Kattis tells some extensions apart by letter case: a.C is C++, where setjudge would take it for
// C. Gives the name of such a file's language, or null to go by the extension as usual.
static const char *language_override(const Languages *languages, const char *path) {
    for (size_t i = 0; i < languages->count; i++) {
        if (kattis_has_word(languages->items[i].kattis_extensions, path_extension(path))) {
            return languages->items[i].name;
        }
    }
    return NULL;
}

static bool add_submission(const Kattis *kattis, const VerdictFolder *verdict, const Node *rules,
                           Solution solution) {
    const Tree *tree = kattis->tree;
    Problem *problem = kattis->problem;
    SCOPED_ARENA Arena scratch = {0};
    const char *obstacle = NULL;
    if (!kattis_survey_program(kattis, solution.path, &obstacle)) {
        return false;
    }
    const char *code = NULL;
    for (size_t i = 0; rules && i < rules->count; i++) {
        const char *stated = node_get_text(&rules->items[i], "language");
        if (stated && glob_matches(&scratch, rules->items[i].key.text, solution.name, 0)) {
            code = stated;
        }
    }
    const Language *language = code ? kattis_language(tree, code) : NULL;
    if (code && !language) {
        obstacle =
            arena_format(&scratch, _("is in `%s`, which is no language of languages.yaml"), code);
    }
    if (obstacle) {
        notes_add(tree->arena, &problem->notes, NOTE_WARNING, "submission_not_run",
                  _("%s is not judged, as it %s"), solution.name, obstacle);
        return true;
    }
    if (verdict) {
        expect_folder(kattis, verdict, &solution);
    }
    for (size_t i = 0; rules && i < rules->count; i++) {
        if (glob_matches(&scratch, rules->items[i].key.text, solution.name, 0) &&
            !apply_rule(kattis, &rules->items[i], &solution)) {
            return false;
        }
    }
    if (solution.expected.permitted == PASSED && !kattis->custom_scores &&
        !problem_solution(problem, SOLUTION_MAIN)) {
        solution.role = SOLUTION_MAIN;
    }
    solution.language =
        language ? language->name : language_override(tree->context.languages, solution.path);
    *ARENA_PUSH(tree->arena, problem->solutions, problem->solution_count) = solution;
    return true;
}

static bool read_verdict_folder(const Kattis *kattis, const char *path, const Node *rules) {
    const Tree *tree = kattis->tree;
    const char *name = path_name(path);
    Listing listing;
    if (!tree_holds(tree, path) || !tree_list(tree, path, &listing)) {
        return false;
    }
    const VerdictFolder *verdict = listing.count ? find_verdict_folder(kattis, name, rules) : NULL;
    for (size_t i = 0; i < listing.count; i++) {
        const char *file = listing.entries[i].name;
        Solution solution = {.name = path_join(tree->arena, name, file),
                             .path = path_join(tree->arena, path, file),
                             .expected.label = name};
        if (!kattis_is_stray(tree, &listing.entries[i]) &&
            !add_submission(kattis, verdict, rules, solution)) {
            return false;
        }
    }
    return true;
}

bool kattis_read_submissions(Kattis *kattis) {
    const Tree *tree = kattis->tree;
    const char *folder = NULL;
    const Node *rules = NULL;
    Listing listing;
    if (!kattis_list_either(tree, "submissions", "submissions", &folder, &listing) ||
        (folder && !kattis_find_yaml(kattis, folder, "submissions.yaml", &rules))) {
        return false;
    }
    note_unchecked_rules(kattis, rules);
    for (size_t i = 0; i < listing.count; i++) {
        const char *path = path_join(tree->arena, folder, listing.entries[i].name);
        if (listing.entries[i].kind == FILE_FOLDER && !read_verdict_folder(kattis, path, rules)) {
            return false;
        }
    }
    return true;
}
