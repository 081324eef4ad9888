// A Themis task: a folder per test, and perhaps a Settings.cfg.
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/common/name_table.h"
#include "formats/common/reader.h"
#include "formats/themis/settings.h"
#include "formats/themis/themis.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_MEGABYTES = 1024 };

// testlib for Themis speaks that protocol only if THEMIS is defined. Themis does not define it for
// solutions.
static const char *const checker_flags[] = {"themis", NULL};

static bool same_name(const char *a, const char *b) {
    SCOPED_ARENA Arena arena = {0};
    return strcmp(a, b) == 0 || strcmp(text_folded(&arena, a), text_folded(&arena, b)) == 0;
}

// Plain folders use .in too, so that counts only as SUM.IN, or as in sum/test1/sum.in.
static bool is_named_as_input(const Pair *pair) {
    const char *extension = path_extension(pair->input);
    if (strcasecmp(extension, ".in") != 0) {
        return strcasecmp(extension, ".inp") == 0;
    }
    SCOPED_ARENA Arena arena = {0};
    const char *task = path_name(path_parent(&arena, path_parent(&arena, pair->input)));
    return strncasecmp(path_name(pair->folder), "test", 4) == 0 &&
           (strcmp(extension, ".IN") == 0 || same_name(task, pair->stem));
}

bool themis_matches_tests(const Pair *pairs, size_t count) {
    bool has_folders = false;
    for (size_t i = 0; i < count; i++) {
        if (!is_named_as_input(&pairs[i]) || !same_name(pairs[i].stem, pairs[0].stem)) {
            return false;
        }
        has_folders |= *pairs[i].folder != '\0';
    }
    return has_folders;
}

// Drops the pairs that lie beside the test folders: they are the statement's example or a trial
// run.
static Pairs in_folders(Pairs pairs) {
    size_t kept = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        if (*pairs.items[i].folder) {
            pairs.items[kept++] = pairs.items[i];
        }
    }
    pairs.count = kept;
    return pairs;
}

static Limits limits_of(const ThemisCase *test) {
    return (Limits){.time_us = llround(MAX(test->seconds, 0) * SECOND),
                    .memory_bytes = llround(MAX(test->megabytes, 0) * MIB)};
}

static Problem *start_problem(const Tree *tree, const Pairs *pairs, const char *name) {
    Problem *problem = reader_new_problem(tree);
    if (path_is_plain_name(name) && !same_name(name, problem->name)) {
        problem->name = reader_test_name(tree->arena, name);
    }
    problem->limits.memory_bytes = DEFAULT_MEGABYTES * MIB;
    problem->checker = (Checker){.comparison = COMPARE_LINES, .ignore_case = true};
    problem->scoring = SCORING_TEST;
    problem_add_subtask(tree->arena, problem, DEFAULT_POINTS, SCORING_TEST);
    TestEntry *entries = pairs_add_entries(tree, pairs, problem);
    for (size_t i = 0; i < pairs->count; i++) {
        entries[i].name = reader_test_name(tree->arena, path_name(pairs->items[i].folder));
    }
    if (reader_has_duplicate_names(problem)) {
        for (size_t i = 0; i < pairs->count; i++) {
            entries[i].name = reader_test_name(tree->arena, pairs->items[i].folder);
        }
    }
    return problem;
}

// Sets `path` to the source that has the evaluator's name, or else to the only source with "check"
// in its name, or else to null.
static bool find_checker_source(const Tree *tree, const char *evaluator, const char **path) {
    Listing listing;
    if (!tree_list(tree, tree->folder, &listing)) {
        return false;
    }
    const char *stem = path_stem(tree->arena, reader_test_name(tree->arena, evaluator));
    size_t likely = 0;
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        if (!reader_is_source(tree, name)) {
            continue;
        }
        if (same_name(path_stem(tree->arena, name), stem)) {
            *path = path_join(tree->arena, tree->folder, name);
            return tree_holds(tree, *path);
        }
        if (strcasestr(name, "check")) {
            *path = path_join(tree->arena, tree->folder, name);
            likely++;
        }
    }
    if (likely != 1) {
        *path = NULL;
    }
    return !*path || tree_holds(tree, *path);
}

static bool read_evaluator(const Tree *tree, const char *settings_path, const char *evaluator,
                           Problem *problem) {
    Checker *checker = &problem->checker;
    const char *slash = strrchr(evaluator, '\\');
    if (slash) {
        evaluator = slash + 1;
    } else if (!*evaluator) {
        evaluator = themis_evaluators[0].name;
    }
    // The evaluators that come with Themis are known by their number: C3WordsIgnoreCase.dll is the
    // third.
    bool built_in = toupper((unsigned char)evaluator[0]) == 'C' && char_is_digit(evaluator[1]) &&
                    strcasecmp(path_extension(evaluator), ".dll") == 0;
    size_t kind =
        built_in && !char_is_digit(evaluator[2]) ? (size_t)(evaluator[1] - '1') : SIZE_MAX;
    if (kind < THEMIS_EVALUATOR_COUNT) {
        *checker = (Checker){.comparison = themis_evaluators[kind].comparison,
                             .ignore_case = themis_evaluators[kind].ignore_case};
        return true;
    }
    // C7, like an evaluator of the user's own, stands for a checker in the protocol of Themis. The
    // other numbered ones have protocols that are not supported.
    bool external = !built_in || strcasecmp(evaluator, "C7External.dll") == 0;
    checker->program.protocol = PROTOCOL_THEMIS;
    checker->program.build.flag_sets = checker_flags;
    if (external && !find_checker_source(tree, evaluator, &checker->program.path)) {
        return false;
    }
    if (!checker->program.path) {
        error_in(tree->error, settings_path,
                 external ? _("the checker %s is a Windows program, which cannot run here")
                          : _("the checker %s is not supported"),
                 reader_test_name(tree->arena, evaluator));
        return error_remedy(tree->error, "%s",
                            external
                                ? _("put its source beside this file, under the same name or as "
                                    "checker.cpp")
                                : _("choose C1 to C5, or C7 with the checker's source"));
    }
    notes_add(tree->arena, &problem->notes, NOTE_ASSUMED, "themis_checker",
              _("the checker %s is built from %s"), evaluator, path_name(checker->program.path));
    return true;
}

// Gives each test the points ("mark") and the limits that Settings.cfg lists for its folder.
static void read_marks(const Tree *tree, const ThemisSettings *settings, const Pairs *pairs,
                       Problem *problem) {
    SCOPED_ARENA Arena scratch = {0};
    NameTable listed = name_table_new(&scratch, settings->case_count);
    bool *found = ARENA_NEW(&scratch, bool, settings->case_count);
    for (size_t i = 0; i < settings->case_count; i++) {
        // A name that is listed twice counts as found, so that it is not reported missing.
        found[i] = name_table_add(&listed, text_folded(&scratch, settings->cases[i].name), i) != i;
    }
    long double points = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        TestEntry *entry = &problem->entries[i];
        size_t index =
            name_table_find(&listed, text_folded(&scratch, path_name(pairs->items[i].folder)));
        entry->weight = settings->task.mark >= 0 ? settings->task.mark : 1;
        if (index != SIZE_MAX) {
            const ThemisCase *test = &settings->cases[index];
            found[index] = true;
            entry->weight = test->mark >= 0 ? test->mark : entry->weight;
            entry->limits = limits_of(test);
        } else if (settings->case_count > 0) {
            notes_add(tree->arena, &problem->notes, NOTE_ASSUMED, "themis_unlisted_test",
                      _("Settings.cfg does not list %s, so it has the task's mark and limits"),
                      entry->name);
        }
        points += entry->answer_path ? entry->weight : 0;
    }
    problem->subtasks[0].points = points_round((double)points);
    for (size_t i = 0; i < settings->case_count; i++) {
        if (!found[i]) {
            notes_add(tree->arena, &problem->notes, NOTE_WARNING, "missing_test",
                      _("Settings.cfg lists %s, but there is no %s/%s, so it is left out"),
                      settings->cases[i].name, settings->cases[i].name, settings->input_file);
        }
    }
}

static bool read_settings(const Tree *tree, const char *path, ThemisSettings *settings) {
    SCOPED_BUFFER Buffer bytes = {0};
    Arena *arena = tree->arena;
    if (!file_read(path, THEMIS_SETTINGS_LIMIT, &bytes, tree->error) ||
        !themis_settings_parse(arena, path, buffer_slice(&bytes), settings, tree->error)) {
        return false;
    }
    const char *name = *settings->task.name ? settings->task.name : tree->name;
    if (!*settings->input_file) {
        settings->input_file = arena_format(arena, "%s.INP", name);
    }
    if (!*settings->output_file) {
        settings->output_file = arena_format(arena, "%s.OUT", name);
    }
    if (!path_is_plain_name(settings->input_file) || !path_is_plain_name(settings->output_file) ||
        same_name(settings->input_file, settings->output_file)) {
        error_in(tree->error, path,
                 _("InputFile and OutputFile must be two names without a folder"));
        return error_remedy(tree->error, _("correct them in the task's settings in Themis"));
    }
    return true;
}

Problem *themis_read(const Tree *tree, const char *path) {
    SCOPED_ARENA Arena scratch = {0};
    ThemisSettings settings;
    Pairs pairs;
    if (!tree_holds(tree, path) || !read_settings(tree, path, &settings)) {
        return NULL;
    }
    PairNames names = {settings.input_file, settings.output_file};
    if (!pairs_find_named(tree, &scratch, names, &pairs)) {
        return NULL;
    }
    pairs = in_folders(pairs);
    if (pairs.count == 0) {
        error_in(tree->error, path, _("no test folder holds the %s that it names"),
                 settings.input_file);
        error_remedy(tree->error,
                     _("put %s and %s into Test01, Test02 and so on, or delete this file"),
                     settings.input_file, settings.output_file);
        return NULL;
    }
    Problem *problem = start_problem(tree, &pairs, settings.task.name);
    Limits limits = limits_of(&settings.task);
    problem->limits = problem_limits(problem, &(TestEntry){.limits = limits});
    // A checker looks for the files by name, also when the solution uses the streams.
    problem->input_file = settings.input_file;
    problem->output_file = settings.output_file;
    problem->streams_too = settings.uses_stdin || settings.uses_stdout;
    read_marks(tree, &settings, &pairs, problem);
    if (!tree->tests_only && !read_evaluator(tree, path, settings.evaluator, problem)) {
        return NULL;
    }
    pairs.checker = NULL;
    pairs_warn_of_unused(tree, &pairs, problem);
    return problem;
}

Problem *themis_read_tests(const Tree *tree, const Pairs *pairs) {
    Pairs tests = in_folders(*pairs);
    Problem *problem = start_problem(tree, &tests, tests.items[0].stem);
    const Pair *first = &tests.items[0];
    if (strcasecmp(path_extension(first->input), ".in") == 0) {
        problem->input_file = path_name(first->input);
        problem->output_file = arena_format(tree->arena, "%s.OUT", first->stem);
        problem->streams_too = true;
    }
    pairs_warn_of_unused(tree, &tests, problem);
    notes_add(tree->arena, &problem->notes, NOTE_ASSUMED, "themis_defaults",
              _("a Themis task without Settings.cfg, so these are defaults: %d points shared "
                "equally, words compared line by line in any letter case (C1), and 1 s and %d MiB "
                "unless an option sets them"),
              DEFAULT_POINTS, DEFAULT_MEGABYTES);
    return problem;
}
