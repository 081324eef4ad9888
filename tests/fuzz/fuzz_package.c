// Feeds the readers a package, and checks that what they accept is a sound problem that they can
// also write. The bytes are files between `~`, each a line that picks its name and then its text.
#include "base/file.h"
#include "base/install.h"
#include "base/path.h"
#include "formats/export.h"
#include "formats/package.h"
#include "formats/registry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const names[] = {
    "Settings.cfg",
    "T1/A.INP",
    "T1/A.OUT",
    "init.yml",
    "1.in",
    "1.out",
    "b.2-1.in",
    "check.c",
    "problem.yaml",
    ".timelimit",
    "domjudge-problem.ini",
    "data/testdata.yaml",
    "data/sample/1.in",
    "data/sample/testdata.yaml",
    "data/secret/1.in",
    "data/secret/1.ans",
    "data/secret/1.yaml",
    "data/secret/testdata.yaml",
    "data/secret/test_group.yaml",
    "data/secret/a/1.in",
    "data/secret/a/2.in",
    "data/secret/a/testdata.yaml",
    "data/secret/a/test_group.yaml",
    "data/secret/b/1.in",
    "data/secret/b/testdata.yaml",
    "data/secret/b/test_group.yaml",
    "output_validators/v.c",
    "submissions/accepted/a.c",
    "submissions/submissions.yaml",
    "problem.xml",
    "tests/01",
    "tests/01.a",
    "files/a.c",
    "problem.json",
    "subtasks.json",
    "solutions.json",
    "subtasks/01-a.json",
    "gen/data",
    "gen/a.c",
    "gen/manual/a.in",
    "tests/mapping",
    "tests/1.in",
    "tests/1.out",
    "solution/a.c",
    "validator/a.c",
};

static char *no_scratch(void *context, Error *error) {
    (void)context;
    error_set(error, FAULT_INPUT, "no archives here");
    return NULL;
}

static bool load_nothing(void *context, size_t test, bool answer, Slice *bytes, Error *error) {
    (void)context, (void)test, (void)answer, (void)error;
    *bytes = slice_of("");
    return true;
}

static bool build_nothing(void *context, const Tool *tool, Buffer *executable, Error *error) {
    (void)context, (void)tool, (void)executable, (void)error;
    return true;
}

// The bundled languages, read once.
static const Languages *bundled_languages(void) {
    static Arena arena;
    static Languages languages;
    Error error;
    if (languages.count == 0 &&
        !languages_read(&arena, install_data_path(&arena, "configs/languages.yaml"), &languages,
                        &error)) {
        abort();
    }
    return &languages;
}

// One of the formats that can be written, chosen by any number.
static const Format *pick_format(Arena *arena, size_t number) {
    const Format **writable = NULL;
    size_t count = 0;
    for (const Format *const *format = registry_formats; *format; format++) {
        if ((*format)->write) {
            *ARENA_PUSH(arena, writable, count) = *format;
        }
    }
    if (count == 0) {
        abort();
    }
    return writable[number % count];
}

static void exercise(Arena *arena, const Problem *problem, const char *out, const Format *format) {
    if (!problem->subtask_count || !problem->entry_count || !isfinite(problem_points(problem)) ||
        problem->limits.time_us <= 0 || problem->limits.memory_bytes <= 0) {
        abort();
    }
    MadeTest *tests = ARENA_NEW(arena, MadeTest, problem->entry_count);
    for (size_t i = 0; i < problem->entry_count; i++) {
        const TestEntry *entry = &problem->entries[i];
        bool has_input = entry->input_path || entry->generator.path;
        if (!has_input || !*entry->name || strchr(entry->name, '/')) {
            abort();
        }
        tests[i] = (MadeTest){entry->name, entry, problem_counted_in(problem, entry->subtasks)};
    }
    Export export = {.problem = problem,
                     .format = format,
                     .languages = bundled_languages(),
                     .path = out,
                     .tests = tests,
                     .test_count = problem->entry_count,
                     .reading.scratch = {no_scratch, NULL},
                     .load = load_nothing,
                     .build = build_nothing};
    Error error;
    if (!export_write(arena, &export, &(Notes){0}, &error) && error.fault != FAULT_INPUT) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    SCOPED_ARENA Arena arena = {0};
    const char *parent = getenv("TMPDIR");
    const char *folder =
        mkdtemp(arena_format(&arena, "%s/setjudge-fuzz-XXXXXX", parent ? parent : "/tmp"));
    if (!folder) {
        abort();
    }
    const char *package = path_join(&arena, folder, "p");
    Error error;
    for (Slice rest = {(const char *)data, size}; rest.size;) {
        Slice text = slice_cut(&rest, '~');
        size_t pick = strtoul(arena_copy(&arena, slice_cut(&text, '\n')), NULL, 10);
        file_write(path_join(&arena, package, names[pick % COUNT_OF(names)]), text, 0600, &error);
    }
    PackageContext context = {.scratch = {no_scratch, NULL}, .languages = bundled_languages()};
    const Problem *problem = package_read(&arena, package, context, &error);
    if (problem && !problem->source) {
        exercise(&arena, problem, path_join(&arena, folder, "out"), pick_format(&arena, size));
    }
    folder_remove(folder);
    return 0;
}
