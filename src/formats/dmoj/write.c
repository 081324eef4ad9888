// Writes a DMOJ or VNOJ problem: init.yml, with the tests and programs beside it.
#include "base/path.h"
#include "formats/common/emit.h"
#include "formats/common/writer.h"
#include "formats/dmoj/dmoj.h"
#include "formats/dmoj/reading.h"
#include "problem/units.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const Writer *writer;
    Emitter yaml;
    bool *written;    // per test: whether its files are in the package yet
    size_t *batch_of; // per subtask: its batch's number, from 1; or 0 if it is no batch
    size_t batch_count;
} Writing;

static void emit_program(Writing *writing, const ProgramCopy *copy, const Tool *tool) {
    Emitter *yaml = &writing->yaml;
    const Language *language =
        languages_for_file(writing->writer->export->languages, copy->files[0]);
    emit_list(yaml, "files", true);
    for (size_t i = 0; i < copy->file_count; i++) {
        emit_text(yaml, NULL, copy->files[i]);
    }
    emit_list_end(yaml);
    if (language && language->dmoj_name) {
        emit_text(yaml, "lang",
                  dmoj_language_name(writing->writer->arena, language, tool->build.flag_sets));
    }
    emit_text(yaml, "type", tool->protocol == PROTOCOL_THEMIS ? "themis" : "testlib");
}

// `bridged` is DMOJ's name for a checker that is a program of its own.
static void emit_checker_program(Writing *writing, const ProgramCopy *copy, const Tool *tool,
                                 bool percent) {
    Emitter *yaml = &writing->yaml;
    emit_map(yaml, "checker", false);
    emit_text(yaml, "name", "bridged");
    emit_map(yaml, "args", false);
    emit_program(writing, copy, tool);
    if (percent) {
        emit_true(yaml, "treat_checker_points_as_percentage");
    }
    emit_map_end(yaml);
    emit_map_end(yaml);
}

static ProgramCopy copy_of(const Writer *writer, const Tool *tool) {
    return (ProgramCopy){.path = tool->path,
                         .name = writer_safe_name(writer->arena, path_name(tool->path))};
}

static void warn_of_points(const Writer *writer, const Tool *tool) {
    writer_warn(writer, "partial_credit",
                "%s gives partial credit, which DMOJ reads as points out of the case's own",
                path_name(tool->path));
}

static bool write_checker_program(Writing *writing) {
    const Writer *writer = writing->writer;
    const Problem *problem = writer->problem;
    const Tool *tool = &problem->checker.program;
    ProgramCopy copy = copy_of(writer, tool);
    // A problem that came from DMOJ may score each case out of its own points.
    bool own_scales = problem->checker.score_scale > 0 && problem->checker.score_scale != 100;
    bool percent = problem->checker.score_scale == 100;
    bool partial = problem->checker.partial && tool->protocol == PROTOCOL_TESTLIB;
    bool bridged = partial && !percent && !own_scales;
    if (bridged && !writer_is_c(writer->export->languages, tool->path)) {
        warn_of_points(writer, tool);
        bridged = false;
    }
    bool copied = bridged ? writer_copy_bridged(writer, "", &copy, BRIDGE_TO_PERCENT)
                          : writer_copy_program(writer, "", &copy);
    if (!copied) {
        return false;
    }
    emit_checker_program(writing, &copy, tool, bridged || percent);
    return true;
}

// Uses DMOJ's own `floats` checker if that can express the tolerances: it has one, a power of ten.
// Returns whether it did.
static bool emit_floats(Writing *writing, const Checker *checker) {
    double absolute = checker->absolute_tolerance;
    double relative = checker->relative_tolerance;
    double tolerance = MAX(absolute, relative);
    double digits = round(-log10(tolerance));
    if (tolerance == 0 || fabs(tolerance * pow(10, digits) - 1) > 1e-9 ||
        (absolute != relative && absolute * relative != 0)) {
        return false;
    }
    emit_map(&writing->yaml, "checker", true);
    const char *name = "floats";
    if (relative == 0) {
        name = "floatsabs";
    } else if (absolute == 0) {
        name = "floatsrel";
    }
    emit_text(&writing->yaml, "name", name);
    emit_map(&writing->yaml, "args", true);
    emit_number(&writing->yaml, "precision", digits + 0.0); // adding 0 turns -0 into 0
    emit_map_end(&writing->yaml);
    emit_map_end(&writing->yaml);
    if (checker->comparison == COMPARE_TOKENS) {
        writer_warn(writing->writer, "float_lines",
                    "the float checker of DMOJ also wants the numbers on the answer's lines");
    }
    return true;
}

// DMOJ's own checker for a comparison, or null if it has none.
static const char *built_in_checker(Comparison comparison) {
    switch (comparison) {
    case COMPARE_TOKENS:
        return "standard";
    case COMPARE_EXACT:
        return "identical";
    case COMPARE_FILLED_LINES:
        return "linecount";
    case COMPARE_LINES:
        break;
    }
    return NULL;
}

static bool write_checker(Writing *writing) {
    const Checker *checker = &writing->writer->problem->checker;
    if (checker->program.path) {
        return write_checker_program(writing);
    }
    const char *built_in = built_in_checker(checker->comparison);
    if (built_in && !checker->ignore_case) {
        if (!checker->tolerant) {
            emit_text(&writing->yaml, "checker", built_in);
            return true;
        }
        if (emit_floats(writing, checker)) {
            return true;
        }
    }
    const char *name = "compare.c";
    emit_checker_program(writing, &(ProgramCopy){.files = &name, .file_count = 1},
                         &(Tool){.protocol = PROTOCOL_TESTLIB}, false);
    return writer_add_comparer(writing->writer, name, PROTOCOL_TESTLIB, "");
}

static bool write_interactor(Writing *writing) {
    const Writer *writer = writing->writer;
    const Problem *problem = writer->problem;
    ProgramCopy copy = copy_of(writer, &problem->interactor);
    // Beside a checker it gets a folder, since the two may have different headers of one name.
    const char *folder = problem->checker.program.path ? "interactor" : "";
    if (!writer_copy_program(writer, folder, &copy)) {
        return false;
    }
    for (size_t i = 0; i < copy.file_count; i++) {
        copy.files[i] = path_join(writer->arena, folder, copy.files[i]);
    }
    if (problem->checker.score_scale == 0 && problem->checker.partial) {
        warn_of_points(writer, &problem->interactor);
    }
    emit_map(&writing->yaml, "interactive", false);
    emit_program(writing, &copy, &problem->interactor);
    emit_map_end(&writing->yaml);
    const Checker *checker = &problem->checker;
    if (!checker->program.path && !problem->rules.compares_interactor_output) {
        return true;
    }
    if (checker->program.path || checker->comparison != COMPARE_TOKENS || checker->tolerant ||
        checker->ignore_case) {
        return write_checker(writing);
    }
    // The bare word `standard` would mean that nothing is checked after the interactor.
    emit_map(&writing->yaml, "checker", true);
    emit_text(&writing->yaml, "name", "standard");
    emit_map_end(&writing->yaml);
    return true;
}

// Where a test's input or answer goes: 01-big.in, or 01-big/SUM.INP for a checker in the protocol
// of Themis, which opens the files by the task's names.
static const char *case_path(const Writer *writer, size_t test, bool answer) {
    const Problem *problem = writer->problem;
    const char *stem = writer_test_stem(writer, test);
    const char *stated = answer ? problem->output_file : problem->input_file;
    if (!problem->checker.program.path || problem->checker.program.protocol != PROTOCOL_THEMIS) {
        return arena_format(writer->arena, "%s.%s", stem, answer ? "out" : "in");
    }
    if (stated) {
        return path_join(writer->arena, stem, stated);
    }
    return arena_format(writer->arena, "%s/%s.%s", stem, problem->name, answer ? "OUT" : "INP");
}

// Lists a case, and adds its files the first time. `points` is negative within a batch, where a
// case has none of its own.
static bool write_case(Writing *writing, size_t test, double points) {
    const Writer *writer = writing->writer;
    const char *input = case_path(writer, test, false);
    const char *output = case_path(writer, test, true);
    emit_map(&writing->yaml, NULL, true);
    emit_text(&writing->yaml, "in", input);
    emit_text(&writing->yaml, "out", output);
    if (points >= 0) {
        emit_number(&writing->yaml, "points", points);
    }
    emit_map_end(&writing->yaml);
    if (writing->written[test]) {
        return true;
    }
    writing->written[test] = true;
    return writer_add_test(writer, test, false, input) &&
           writer_add_test(writer, test, true, output);
}

static void start_batch(Writing *writing, size_t index) {
    const Subtask *subtask = &writing->writer->problem->subtasks[index];
    writing->batch_count++;
    writing->batch_of[index] = writing->batch_count;
    emit_map(&writing->yaml, NULL, false);
    emit_number(&writing->yaml, "points", subtask->points);
    if (!subtasks_empty(&subtask->gates)) {
        emit_list(&writing->yaml, "dependencies", true);
        for (size_t s = 0; s < index; s++) {
            if (subtasks_have(&subtask->gates, s) && writing->batch_of[s]) {
                emit_number(&writing->yaml, NULL, (double)writing->batch_of[s]);
            }
        }
        emit_list_end(&writing->yaml);
    }
    emit_list(&writing->yaml, "batched", false);
}

// Whether every later subtask depends on this one. DMOJ stops judging when a case that is worth
// nothing fails, so only then can a subtask without points be written.
static bool is_barrier(const Problem *problem, size_t index) {
    for (size_t s = index + 1; s < problem->subtask_count; s++) {
        if (!subtasks_have(&problem->subtasks[s].gates, index) &&
            !subtasks_have(&problem->subtasks[s].needs, index)) {
            return false;
        }
    }
    return true;
}

static void warn_of_gates(const Writer *writer, size_t index, bool samples_first) {
    const Problem *problem = writer->problem;
    const Subtask *subtask = &problem->subtasks[index];
    bool lost = subtask->gated_by_samples && !samples_first;
    for (size_t s = 0; s < index; s++) {
        if (!subtasks_have(&subtask->gates, s)) {
            continue;
        }
        if (problem->subtasks[s].points == 0) {
            lost |= !is_barrier(problem, s);
        } else {
            lost |= subtask->scoring == SCORING_TEST; // only a batch has `dependencies`
        }
    }
    if (lost) {
        writer_warn(writer, "no_dependencies",
                    "in DMOJ, subtask %zu scores even if the tests that it depends on fail",
                    index + 1);
    }
}

static bool write_subtask(Writing *writing, size_t index) {
    const Writer *writer = writing->writer;
    const Subtask *subtask = &writer->problem->subtasks[index];
    size_t count = 0;
    double weight = writer_weight(writer, index, &count);
    bool batched = subtask->scoring == SCORING_SUBTASK;
    bool kept = subtask->points > 0 || is_barrier(writer->problem, index);
    size_t worthless = kept ? 0 : count;
    if (kept && count > 0 && batched) {
        start_batch(writing, index);
    }
    for (size_t t = 0; kept && t < writer->export->test_count; t++) {
        const MadeTest *test = &writer->export->tests[t];
        if (!subtasks_have(&test->counted_in, index)) {
            continue;
        }
        if (!batched && test->entry->weight == 0) {
            worthless++;
            continue;
        }
        double points = batched ? -1 : subtask->points * test->entry->weight / weight;
        if (!write_case(writing, t, points)) {
            return false;
        }
    }
    if (kept && count > 0 && batched) {
        emit_list_end(&writing->yaml);
        emit_map_end(&writing->yaml);
    }
    if (worthless > 0) {
        writer_warn(writer, "tests_left_out",
                    "subtask %zu loses the %zu of its tests that are worth nothing, as DMOJ stops "
                    "at such a test if it fails",
                    index + 1, worthless);
    }
    return true;
}

static bool write_cases(Writing *writing) {
    const Writer *writer = writing->writer;
    const Problem *problem = writer->problem;
    bool samples_first = true;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        samples_first &= problem->subtasks[s].gated_by_samples;
    }
    emit_list(&writing->yaml, "test_cases", false);
    for (size_t t = 0; samples_first && t < writer->export->test_count; t++) {
        if (writer->export->tests[t].entry->sample && !write_case(writing, t, 0)) {
            return false;
        }
    }
    for (size_t s = 0; s < problem->subtask_count; s++) {
        warn_of_gates(writer, s, samples_first);
        if (!write_subtask(writing, s)) {
            return false;
        }
    }
    emit_list_end(&writing->yaml);
    return true;
}

static void emit_limits_and_files(Writing *writing) {
    const Writer *writer = writing->writer;
    const Problem *problem = writer->problem;
    Emitter *yaml = &writing->yaml;
    emit_number(yaml, "time_limit", (double)problem->limits.time_us / SECOND);
    emit_number(yaml, "memory_limit", ceil((double)problem->limits.memory_bytes / KIB));
    emit_number(yaml, "output_limit_length", (double)problem->limits.output_bytes);
    writer_warn(writer, "site_limits",
                "DMOJ takes the limits and the total from its site, not from init.yml: enter %s, "
                "%s and %s points there",
                figure_time(problem->limits.time_us).text,
                figure_size(problem->limits.memory_bytes).text,
                figure_points(problem_points(problem)).text);
    writer_warn_of_test_limits(writer);
    if (problem->streams_too || (!problem->input_file && !problem->output_file)) {
        return;
    }
    emit_map(yaml, "file_io", true);
    if (problem->input_file) {
        emit_text(yaml, "input", problem->input_file);
    }
    if (problem->output_file) {
        emit_text(yaml, "output", problem->output_file);
    }
    emit_map_end(yaml);
    writer_warn(writer, "vnoj_only", "only VNOJ has `file_io`; DMOJ itself uses the streams");
}

// Writes the programs that judge a solution, as the kind of task needs them.
static bool write_tools(Writing *writing) {
    switch (writing->writer->problem->task) {
    case TASK_BATCH:
    case TASK_OUTPUT_ONLY:
    case TASK_COMMUNICATION:
        return write_checker(writing);
    case TASK_INTERACTIVE:
        return write_interactor(writing);
    }
    abort();
}

bool dmoj_write(const Writer *writer) {
    Writing writing = {.writer = writer,
                       .written = ARENA_NEW(writer->arena, bool, writer->export->test_count),
                       .batch_of =
                           ARENA_NEW(writer->arena, size_t, writer->problem->subtask_count)};
    emit_begin(&writing.yaml);
    emit_limits_and_files(&writing);
    if (writer->problem->rules.unbuffered) {
        emit_true(&writing.yaml, "unbuffered");
    }
    if (!write_tools(&writing) || !write_cases(&writing)) {
        emit_abandon(&writing.yaml);
        return false;
    }
    return writer_add_text(writer, "init.yml", emit_end(&writing.yaml));
}
