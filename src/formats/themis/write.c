// Writes a Themis task. In a zip, it has a folder of its own.
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/common/writer.h"
#include "formats/themis/settings.h"
#include "formats/themis/themis.h"

#include <stdio.h>
#include <string.h>

static size_t first_subtask(const Problem *problem, const MadeTest *test) {
    size_t first = 0;
    while (first < problem->subtask_count && !subtasks_have(&test->counted_in, first)) {
        first++;
    }
    return first;
}

// Adds a subtask's points to the marks of its tests. Those of an all-or-nothing subtask go only to
// the tests that are in no earlier subtask, if it has any, so that a solution of just the earlier
// subtasks collects none of them.
static void share_points(const Writer *writer, size_t index, double *marks) {
    const Export *export = writer->export;
    const Subtask *subtask = &writer->problem->subtasks[index];
    size_t count = 0;
    size_t own = 0;
    double weight = writer_weight(writer, index, &count);
    for (size_t t = 0; t < export->test_count && subtask->scoring == SCORING_SUBTASK; t++) {
        own += first_subtask(writer->problem, &export->tests[t]) == index;
    }
    for (size_t t = 0; t < export->test_count && weight > 0; t++) {
        const MadeTest *test = &export->tests[t];
        if (own > 0 && first_subtask(writer->problem, test) == index) {
            marks[t] += subtask->points / (double)own;
        } else if (own == 0 && subtasks_have(&test->counted_in, index)) {
            marks[t] += subtask->points * test->entry->weight / weight;
        }
    }
}

static double *find_marks(const Writer *writer) {
    const Problem *problem = writer->problem;
    double *marks = ARENA_NEW(writer->arena, double, writer->export->test_count);
    bool exact = true;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        const Subtask *subtask = &problem->subtasks[s];
        size_t count = 0;
        writer_weight(writer, s, &count);
        share_points(writer, s, marks);
        exact &= (subtask->scoring == SCORING_TEST || count <= 1) && !subtask->gated_by_samples &&
                 subtasks_empty(&subtask->gates);
    }
    if (!exact) {
        writer_warn(
            writer, "no_subtasks",
            _("Themis has no all-or-nothing subtasks: each subtask's points are shared among "
              "its tests, so a solution that fails some of them scores more there"));
    }
    return marks;
}

// The name of the built-in evaluator that compares as the checker does, or null.
static const char *find_evaluator(const Checker *checker) {
    if (checker->program.path || checker->tolerant) {
        return NULL;
    }
    for (size_t i = 0; i < THEMIS_EVALUATOR_COUNT; i++) {
        const ThemisEvaluator *evaluator = &themis_evaluators[i];
        if (evaluator->comparison == checker->comparison &&
            evaluator->ignore_case == checker->ignore_case) {
            return evaluator->name;
        }
    }
    return NULL;
}

static bool write_checker(const Writer *writer, const char *folder, ThemisSettings *settings) {
    const Checker *checker = &writer->problem->checker;
    const char *path = checker->program.path;
    settings->evaluator = find_evaluator(checker);
    if (settings->evaluator) {
        if (checker->comparison == COMPARE_EXACT) {
            writer_warn(
                writer, "line_ends",
                _("the answers end their lines with LF, and C5 compares bytes: a program on "
                  "Windows writes CRLF"));
        }
        return true;
    }
    const char *name =
        arena_format(writer->arena, "checker%s", path ? path_extension(path) : ".cpp");
    settings->evaluator = "C7External.dll";
    writer_warn(
        writer, "build_checker",
        _("Themis runs only a Windows program as its checker: build %s there, and choose it "
          "in the task's settings"),
        name);
    ProgramCopy copy = {.path = path, .name = name};
    if (path && checker->program.protocol == PROTOCOL_THEMIS) {
        return writer_copy_program(writer, folder, &copy);
    }
    if (path) {
        return writer_copy_bridged(writer, folder, &copy,
                                   (Bridge){.checker = checker,
                                            .to = PROTOCOL_THEMIS,
                                            .input_name = settings->input_file,
                                            .output_name = settings->output_file});
    }
    return writer_add_comparer(writer, path_join(writer->arena, folder, name), PROTOCOL_THEMIS,
                               settings->output_file);
}

// A test's figure, or -1, which in Settings.cfg means the same as the task's.
static double unless_usual(double value, double usual) {
    return value == usual ? -1 : value;
}

static bool write_tests(const Writer *writer, const char *folder, ThemisSettings *settings) {
    const Export *export = writer->export;
    const double *marks = find_marks(writer);
    int width = export->test_count < 100 ? 2 : snprintf(NULL, 0, "%zu", export->test_count);
    for (size_t t = 0; t < export->test_count; t++) {
        if (subtasks_empty(&export->tests[t].counted_in)) {
            continue;
        }
        Limits limits = problem_limits(writer->problem, export->tests[t].entry);
        if (settings->case_count == 0) {
            settings->task.mark = marks[t];
        }
        const char *name =
            arena_format(writer->arena, "Test%0*zu", width, settings->case_count + 1);
        *ARENA_PUSH(writer->arena, settings->cases, settings->case_count) =
            (ThemisCase){name, unless_usual(marks[t], settings->task.mark),
                         unless_usual((double)limits.time_us / SECOND, settings->task.seconds),
                         unless_usual((double)limits.memory_bytes / MIB, settings->task.megabytes)};
        const char *test = path_join(writer->arena, folder, name);
        if (!writer_add_test(writer, t, false,
                             path_join(writer->arena, test, settings->input_file)) ||
            !writer_add_test(writer, t, true,
                             path_join(writer->arena, test, settings->output_file))) {
            return false;
        }
    }
    return true;
}

// The problem's name, in the letter case of its input file: "sum" with SUM.INP gives "SUM".
static const char *task_name(Arena *arena, const Problem *problem) {
    const char *name = problem->name;
    const char *stem = problem->input_file ? path_stem(arena, problem->input_file) : "";
    if (strcmp(text_folded(arena, stem), text_folded(arena, name)) == 0) {
        name = stem;
    }
    return path_is_plain_name(name) ? name : "TASK";
}

bool themis_write(const Writer *writer) {
    Arena *arena = writer->arena;
    const Problem *problem = writer->problem;
    const char *name = task_name(arena, problem);
    ThemisSettings settings = {
        .task = {name, 1, (double)problem->limits.time_us / SECOND,
                 (double)problem->limits.memory_bytes / MIB},
        .input_file =
            problem->input_file ? problem->input_file : arena_format(arena, "%s.INP", name),
        .output_file =
            problem->output_file ? problem->output_file : arena_format(arena, "%s.OUT", name),
        .uses_stdin = !problem->input_file || problem->streams_too,
        .uses_stdout = !problem->output_file || problem->streams_too};
    const char *folder = writer->staging->zip ? name : "";
    if (!write_checker(writer, folder, &settings) || !write_tests(writer, folder, &settings)) {
        return false;
    }
    if (!writer->staging->zip && strcmp(text_folded(arena, path_name(writer->staging->target)),
                                        text_folded(arena, name)) != 0) {
        writer_warn(writer, "folder_name",
                    _("Themis names a task after its folder, so call this one %s"), name);
    }
    Buffer bytes = {0};
    themis_settings_print(&settings, &bytes);
    return writer_add_text(writer, path_join(arena, folder, "Settings.cfg"), bytes);
}
