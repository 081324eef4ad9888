// Writes a DMOJ or VNOJ problem: init.yml, with the tests and programs beside it.
#include "base/path.h"
#include "base/translate.h"
#include "formats/dmoj/dmoj.h"
#include "formats/dmoj/writing.h"
#include "problem/units.h"

#include <math.h>

typedef struct {
    const Writer *writer;
    Emitter yaml;
    bool *written;    // per test: whether its files are in the package yet
    size_t *batch_of; // per subtask: its batch's number, from 1; or 0 if it is no batch
    size_t batch_count;
} Writing;

// Where a test's input or answer goes: 01-big.in, or 01-big/SUM.INP for a checker in the protocol
// of Themis, which opens the files by the task's names.
static const char *case_path(const Writer *writer, size_t test, bool answer) {
    const Problem *problem = writer->problem;
    const char *stem = writer_test_stem(writer, test);
    // VNOJ looks in the contestant's zip for a file with the name of the answer.
    if (answer && problem->task == TASK_OUTPUT_ONLY) {
        const MadeTest *made = &writer->export->tests[test];
        return made->entry->output_name ? made->entry->output_name
                                        : arena_format(writer->arena, "%s.out", made->name);
    }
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
                    _("in DMOJ, subtask %zu scores even if the tests that it depends on fail"),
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
        writer_warn(
            writer, "tests_left_out",
            _("subtask %zu loses the %zu of its tests that are worth nothing, as DMOJ stops "
              "at such a test if it fails"),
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
                _("DMOJ takes the limits and the total from its site, not from init.yml: enter %s, "
                  "%s and %s points there"),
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
    writer_warn(writer, "vnoj_only", _("only VNOJ has `file_io`; DMOJ itself uses the streams"));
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
    if (writer->problem->rules.binary_tests) {
        emit_true(&writing.yaml, "binary_data");
    }
    if (!dmoj_write_task(writer, &writing.yaml) || !write_cases(&writing)) {
        emit_abandon(&writing.yaml);
        return false;
    }
    return writer_add_text(writer, "init.yml", emit_end(&writing.yaml));
}
