#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/tree.h"
#include "formats/writers.h"

#include <string.h>
#include <sys/stat.h>

static const char *const format_names[] = {"Themis", "DMOJ", "Kattis"};
static const char *const protocol_names[] = {"testlib", "Kattis", "Themis"};

static bool lies_in(Arena *arena, const char *path, const char *folder) {
    const char *real = path ? file_real_path(arena, path) : NULL;
    return real && tree_is_within(real, folder);
}

// Whether replacing it would take away the current folder or any of the problem's own files.
static bool is_needed(Arena *arena, const Problem *problem, const char *target) {
    bool needed = lies_in(arena, ".", target) ||
                  lies_in(arena, problem->checker.program.path, target) ||
                  lies_in(arena, problem->interactor.path, target);
    for (const char *path = problem->path; !needed; path = path_parent(arena, path)) {
        needed = lies_in(arena, path, target);
        if (file_kind(path) != FILE_MISSING) {
            break;
        }
    }
    for (size_t i = 0; i < problem->entry_count && !needed; i++) {
        needed = lies_in(arena, problem->entries[i].input_path, target) ||
                 lies_in(arena, problem->entries[i].generator.path, target);
    }
    for (size_t i = 0; i < problem->solution_count && !needed; i++) {
        needed = lies_in(arena, problem->solutions[i].path, target);
    }
    for (size_t i = 0; i < problem->validator_count && !needed; i++) {
        needed = lies_in(arena, problem->validators[i].path, target);
    }
    return needed;
}

static bool place_is_free(const Export *export, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    struct stat status;
    Listing listing;
    if (lstat(export->path, &status) != 0) {
        return true;
    }
    const char *real = file_real_path(&arena, export->path);
    if (real && (is_needed(&arena, export->problem, real) || file_kind(real) == FILE_OTHER)) {
        error_set(error, FAULT_INPUT, "%s %s", export->path,
                  file_kind(real) == FILE_OTHER
                      ? "is a device or a pipe"
                      : "holds the problem's own files or the current folder");
        return error_remedy(error, "give --out a new name");
    }
    if (export->force || (S_ISDIR(status.st_mode) && !draft_is_zip(export->path) &&
                          folder_list(&arena, export->path, &listing, error) && !listing.count)) {
        return true;
    }
    error_set(error, FAULT_INPUT, "%s exists already", export->path);
    return error_remedy(error, "give --out a new name, or add --force to replace it");
}

static bool same_words(const char *const *a, const char *const *b) {
    while (a && b && *a && *b && strcmp(*a, *b) == 0) {
        a++, b++;
    }
    return (!a || !*a) && (!b || !*b);
}

static bool same_checker(const Checker *a, const Checker *b) {
    return a->comparison == b->comparison && a->ignore_case == b->ignore_case &&
           a->tolerant == b->tolerant && a->absolute_tolerance == b->absolute_tolerance &&
           a->relative_tolerance == b->relative_tolerance &&
           slice_equal(slice_of(a->program.path), slice_of(b->program.path)) &&
           same_words(a->program.arguments, b->program.arguments);
}

// What keeps the format from running one of the problem's programs, or null.
static const char *obstacle(Arena *arena, ExportFormat format, const Tool *tool, const char *role) {
    static const Protocol native[] = {PROTOCOL_THEMIS, PROTOCOL_TESTLIB, PROTOCOL_KATTIS};
    if (!tool->path) {
        return NULL;
    }
    bool bridged = format == EXPORT_KATTIS && tool->protocol == PROTOCOL_TESTLIB;
    bool runs = tool->protocol == native[format] ||
                (format == EXPORT_DMOJ && tool->protocol == PROTOCOL_THEMIS);
    if (!runs && !(bridged && writer_is_c(tool->path))) {
        return arena_format(arena, "the %s %s, which is in the protocol of %s%s", role,
                            path_name(tool->path), protocol_names[tool->protocol],
                            bridged ? " and not a file of C or C++" : "");
    }
    if (format != EXPORT_KATTIS && file_kind(tool->path) == FILE_FOLDER) {
        return arena_format(arena, "the %s %s, which is a folder", role, path_name(tool->path));
    }
    return NULL;
}

static const char *find_obstacle(Arena *arena, const Problem *problem, ExportFormat format) {
    for (size_t i = 0; i < problem->entry_count; i++) {
        if (!problem->entries[i].sample &&
            !same_checker(problem_checker(problem, &problem->entries[i]), &problem->checker)) {
            return "tests that are checked in different ways";
        }
    }
    const Tool *tool = problem->interactor.path ? &problem->interactor : &problem->checker.program;
    bool rescaled = format == EXPORT_KATTIS && writer_gives_partial_credit(tool);
    for (size_t i = 0; rescaled && i < problem->entry_count; i++) {
        if (problem_checker(problem, &problem->entries[i])->score_scale !=
            problem->checker.score_scale) {
            return "a testlib checker that gives each test points out of its own total";
        }
    }
    if (problem->interactor.path && format == EXPORT_THEMIS) {
        return "an interactive problem";
    }
    if (problem->interactor.path && problem->checker.program.path && format == EXPORT_KATTIS) {
        return "both an interactor and a checker";
    }
    const char *found = obstacle(arena, format, &problem->checker.program, "checker");
    return found ? found : obstacle(arena, format, &problem->interactor, "interactor");
}

bool export_is_possible(const Export *export, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    const char *found = find_obstacle(&arena, export->problem, export->format);
    if (found) {
        error_set(error, FAULT_INPUT, "a package for %s cannot have %s",
                  format_names[export->format], found);
        return error_remedy(error,
                            "choose another --to, or write only the tests with `setjudge gen`");
    }
    return place_is_free(export, error);
}

static void warn_of_gaps(const Writer *writer) {
    const Problem *problem = writer->problem;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        size_t count = 0;
        writer_weight(writer, s, &count);
        if (count == 0) {
            writer_warn(writer, "empty_subtask", "subtask %zu has no tests, so its points are lost",
                        s + 1);
        }
    }
    size_t idle = 0;
    for (size_t t = 0; t < writer->export->test_count; t++) {
        const MadeTest *test = &writer->export->tests[t];
        idle += !test->entry->sample && subtasks_empty(&test->counted_in);
    }
    if (idle > 0) {
        writer_warn(writer, "tests_left_out", "left out: %zu test%s in no subtask", idle,
                    text_plural(idle));
    }
    if (problem->limit_rule.factor > 0 && writer->export->format != EXPORT_KATTIS) {
        writer_warn(writer, "open_time_limit",
                    "the problem leaves its time limit open, so the package says 1 s; set it with "
                    "--time-limit");
    }
}

bool export_write(Arena *arena, const Export *export, Notes *notes, Error *error) {
    static bool (*const writers[])(const Writer *) = {themis_write, dmoj_write, kattis_write};
    if (!export_is_possible(export, error)) {
        return false;
    }
    Draft draft;
    Writer writer = {arena, export, export->problem, &draft, notes, error};
    warn_of_gaps(&writer);
    bool written = draft_open(arena, export->path, &draft, error) &&
                   writers[export->format](&writer) && draft_commit(&draft, export->force);
    draft_close(&draft);
    return written;
}

bool writer_add_test(const Writer *writer, size_t test, bool answer, const char *path) {
    Slice bytes;
    return writer->export->load(writer->export->context, test, answer, &bytes, writer->error) &&
           draft_add(writer->draft, path, bytes);
}

bool writer_add_text(const Writer *writer, const char *path, Buffer text) {
    bool added = draft_add(writer->draft, path, buffer_slice(&text));
    buffer_free(&text);
    return added;
}

const char *writer_safe_name(Arena *arena, const char *name) {
    char *safe = arena_copy(arena, slice_part(slice_of(name), 0, 100));
    for (char *c = safe; *c; c++) {
        bool letter = (*c | 0x20) >= 'a' && (*c | 0x20) <= 'z';
        *c = (char)(letter || char_is_digit(*c) || (c > safe && strchr("-.", *c)) ? *c : '_');
    }
    return safe;
}

const char *writer_test_stem(const Writer *writer, size_t test) {
    int width = 2;
    for (size_t count = writer->export->test_count; count >= 100; count /= 10) {
        width++;
    }
    return arena_format(writer->arena, "%0*zu-%s", width, test + 1,
                        writer_safe_name(writer->arena, writer->export->tests[test].name));
}

double writer_weight(const Writer *writer, size_t subtask, size_t *count) {
    long double weight = 0;
    *count = 0;
    for (size_t t = 0; t < writer->export->test_count; t++) {
        if (subtasks_have(&writer->export->tests[t].counted_in, subtask)) {
            weight += writer->export->tests[t].entry->weight;
            ++*count;
        }
    }
    return (double)weight;
}

void writer_warn_of_test_limits(const Writer *writer, const char *format) {
    const Limits *usual = &writer->problem->limits;
    for (size_t t = 0; t < writer->export->test_count; t++) {
        Limits own = problem_limits(writer->problem, writer->export->tests[t].entry);
        if (own.time_us != usual->time_us || own.memory_bytes != usual->memory_bytes) {
            writer_warn(writer, "test_limits",
                        "%s has no limits for single tests, so %s and the like get the problem's",
                        format, writer->export->tests[t].name);
            return;
        }
    }
}
