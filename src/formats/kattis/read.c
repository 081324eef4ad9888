// A Kattis package, in the legacy version or that of 2025-09: its problem.yaml.
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/kattis/kattis.h"
#include "formats/kattis/reading.h"
#include "problem/units.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_MEMORY = 2048, DEFAULT_OUTPUT = 8, SMALL_FILE_LIMIT = 1 << 16 };

static bool expect_words(const Kattis *kattis, const char *key, const char *const *known,
                         const char *const **words) {
    const Node *node = node_get(kattis->root, key);
    Arena *arena = kattis->tree->arena;
    *words = kattis_words(arena, NULL, node);
    for (const char *const *word = *words; word && *word; word++) {
        if (!kattis_has_word(known, *word)) {
            return reader_refuse(kattis->tree, node, arena_format(arena, "`%s: %s`", key, *word));
        }
    }
    return true;
}

static bool read_type(Kattis *kattis) {
    static const char *const versions[] = {"legacy",  "legacy-icpc",   "2025-09", "2025-09-draft",
                                           "2023-07", "2023-07-draft", NULL};
    static const char *const types[] = {"pass-fail", "scoring", "interactive", NULL};
    static const char *const validations[] = {"default", "custom", "score", "interactive", NULL};
    const char *const *version = NULL;
    const char *const *type = NULL;
    const char *const *validation = NULL;
    if (!expect_words(kattis, "problem_format_version", versions, &version) ||
        !expect_words(kattis, "type", types, &type) ||
        !expect_words(kattis, "validation", validations, &validation)) {
        return false;
    }
    kattis->legacy = !version || strncmp(version[0], "legacy", 6) == 0;
    kattis->scoring = kattis_has_word(type, "scoring");
    kattis->interactive =
        kattis_has_word(type, "interactive") || kattis_has_word(validation, "interactive");
    kattis->custom = kattis_has_word(validation, "custom") || kattis->interactive;
    kattis->custom_scores = kattis_has_word(validation, "score");
    kattis->flags =
        kattis_words(kattis->tree->arena, NULL, node_get(kattis->root, "validator_flags"));
    const Node *grading = node_get(kattis->root, "grading");
    const Node *objective =
        node_get(grading ? grading : node_get(kattis->root, "scoring"), "objective");
    if (objective && strcmp(objective->phrase.text, "max") != 0) {
        return reader_refuse(kattis->tree, objective, _("an `objective` other than max"));
    }
    return true;
}

// A static validator judges a submission's source.
static bool refuse_static_validator(const Kattis *kattis) {
    const Tree *tree = kattis->tree;
    const char *path = NULL;
    Listing listing = {0};
    if (!tree_find(tree, tree->folder, "static_validator", &path) ||
        (path && !tree_list(tree, path, &listing))) {
        return false;
    }
    return listing.count == 0 ||
           reader_refuse_file(tree, path, _("a package with `static_validator/`"));
}

// Reads a time limit from a file of DOMjudge's: the line `key = 2`, or with a null key the number
// alone. Leaves `us` as it is if it is set already, or if there is no such file.
static bool read_time_file(const Kattis *kattis, const char *name, const char *key, int64_t *us) {
    const Tree *tree = kattis->tree;
    const Source *source = NULL;
    if (!reader_text(tree, name, SMALL_FILE_LIMIT, &source)) {
        return false;
    }
    if (!source) {
        return true;
    }
    for (Slice rest = source->text; rest.size && !*us;) {
        Slice line = slice_cut(&rest, '\n');
        if (key && !slice_equal(slice_trim(slice_cut(&line, '=')), slice_of(key))) {
            continue;
        }
        line = slice_trim(line);
        if (line.size >= 2 && strchr("'\"", line.data[0])) {
            line = slice_part(line, 1, line.size - 1);
        }
        Phrase phrase = {arena_copy(tree->arena, line), {source, 0}};
        phrase.place.offset = line.size ? (size_t)(line.data - source->text.data) : 0;
        if (line.size && !units_parse_time(phrase, LONGEST_TIME_LIMIT, us, tree->error)) {
            return false;
        }
    }
    return true;
}

static bool read_time_limit(const Kattis *kattis, const Node *limits) {
    Problem *problem = kattis->problem;
    Error *error = kattis->tree->error;
    const Node *stated = node_get(limits, "time_limit");
    const Node *step = node_get(limits, "time_resolution");
    const Node *factor = node_get(node_get(limits, "time_multipliers"), "ac_to_time_limit");
    if (!factor) {
        factor = node_get(limits, "time_multiplier");
    }
    LimitRule rule = {kattis->legacy ? 5 : 2, SECOND};
    int64_t us = 0;
    if ((stated && !units_parse_time(stated->phrase, LONGEST_TIME_LIMIT, &us, error)) ||
        (step && !units_parse_time(step->phrase, LONGEST_TIME_LIMIT, &rule.step_us, error)) ||
        (factor && !node_real(factor, 1, 1000, &rule.factor, error))) {
        return false;
    }
    if (!read_time_file(kattis, ".timelimit", NULL, &us) ||
        !read_time_file(kattis, "domjudge-problem.ini", "timelimit", &us)) {
        return false;
    }
    problem->limits.time_us = us ? us : SECOND;
    for (size_t i = 0; i < problem->solution_count && !us; i++) {
        if (problem->solutions[i].sets_time_limit) {
            problem->limit_rule = rule;
        }
    }
    if (!us && problem->limit_rule.factor == 0) {
        notes_add(kattis->tree->arena, &problem->notes, NOTE_ASSUMED, "kattis_time_limit",
                  _("the package states no time limit and has no accepted submission to derive one "
                    "from, so it is 1 s unless an option sets it"));
    }
    return true;
}

static bool read_limits(const Kattis *kattis) {
    Problem *problem = kattis->problem;
    Error *error = kattis->tree->error;
    const Node *limits = node_get(kattis->root, "limits");
    const Node *memory = node_get(limits, "memory");
    const Node *output = node_get(limits, "output");
    problem->limits.memory_bytes = DEFAULT_MEMORY * MIB;
    problem->limits.output_bytes = DEFAULT_OUTPUT * MIB;
    if (!memory) {
        notes_add(
            kattis->tree->arena, &problem->notes, NOTE_ASSUMED, "kattis_memory_limit",
            _("the package states no memory limit, so it is the usual %d MiB of Kattis unless "
              "an option sets it"),
            DEFAULT_MEMORY);
    }
    if (memory && !units_parse_size(memory->phrase, &problem->limits.memory_bytes, error)) {
        return false;
    }
    if (output && !units_parse_size(output->phrase, &problem->limits.output_bytes, error)) {
        return false;
    }
    return read_time_limit(kattis, limits);
}

static bool read_tests(Kattis *kattis) {
    return kattis_read_groups(kattis) && kattis_read_scoring(kattis);
}

static bool read_package(Kattis *kattis) {
    static const char *const legacy_flags[] = {"kattis", NULL};
    static const char *const new_flags[] = {"kattis-2025", NULL};
    if (!read_type(kattis) || !kattis_check_problem_keys(kattis) ||
        !refuse_static_validator(kattis)) {
        return false;
    }
    kattis->problem->rules.solution_build.flag_sets = kattis->legacy ? legacy_flags : new_flags;
    // Each test's checker is a copy of the output validator, so that is read first.
    if (!kattis_read_output_validator(kattis) || !read_tests(kattis)) {
        return false;
    }
    if (!kattis_read_input_validators(kattis) || !kattis_read_includes(kattis) ||
        !kattis_read_submissions(kattis)) {
        return false;
    }
    // Last, because a time limit that is left open depends on the submissions.
    return read_limits(kattis);
}

Problem *kattis_read(const Tree *tree, const char *marker_path) {
    Kattis kattis = {.tree = tree, .problem = reader_new_problem(tree)};
    if (!tree_holds(tree, marker_path)) {
        return NULL;
    }
    // The marker is problem.yaml, or data/secret in a package that has none.
    if (file_kind(marker_path) == FILE_REGULAR) {
        kattis.root = kattis_read_yaml(&kattis, marker_path);
        if (!kattis.root) {
            return NULL;
        }
    }
    bool read = tree->tests_only ? read_tests(&kattis) : read_package(&kattis);
    return read ? kattis.problem : NULL;
}
