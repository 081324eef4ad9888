// Writes a Kattis package in the legacy version, the one that its tools and judges all read.
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/common/emit.h"
#include "formats/common/writer.h"
#include "formats/kattis/kattis.h"
#include "problem/units.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

typedef struct {
    const Writer *writer;
    const Tool *tool; // the interactor, or else the checker
    bool interactive;
    bool scoring;             // the package has points, rather than being pass-fail
    bool custom;              // it has an output validator of its own
    bool custom_scores;       // that validator reports a score
    const char **first_paths; // per test: where it was first written, from data/secret
    size_t group_count;
    double total; // of the groups so far, as the grader will add them up
    int group_width;
    Buffer fingerprints; // the size and CRC of each input, as lines of known_inputs.py
} Writing;

// The tests of a subtask from `first` to before `end`.
typedef struct {
    size_t subtask;
    size_t first;
    size_t end;
    size_t count;
} Stretch;

static bool write_test(Writing *writing, size_t test, const char *folder) {
    const Writer *writer = writing->writer;
    const char *stem = writer_test_stem(writer, test);
    const char *input = arena_format(writer->arena, "data/%s/%s.in", folder, stem);
    const char *answer = arena_format(writer->arena, "data/%s/%s.ans", folder, stem);
    const char *first = writing->first_paths[test];
    // A test in several groups is a link to its first copy. A zip gets a full copy each time, since
    // not every unpacker makes links.
    if (first && !writer->staging->zip) {
        return staging_link(writer->staging, input,
                            arena_format(writer->arena, "../%s.in", first)) &&
               staging_link(writer->staging, answer,
                            arena_format(writer->arena, "../%s.ans", first));
    }
    Slice bytes;
    if (!writer->export->load(writer->export->context, test, false, &bytes, writer->error)) {
        return false;
    }
    if (!first) {
        buffer_format(&writing->fingerprints, "    (%zu, 0x%08lX),\n", bytes.size,
                      crc32_z(0, (const Bytef *)bytes.data, bytes.size));
    }
    writing->first_paths[test] = path_join(writer->arena, path_name(folder), stem);
    return staging_add(writer->staging, input, bytes) &&
           writer_add_test(writer, test, true, answer);
}

// Writes a group's testdata.yaml. `points` is the most that the group can score, and `worth` the
// score of one accepted test, or negative for a group that holds only groups.
static bool write_settings(Writing *writing, const char *folder, const char *flags, double points,
                           double worth) {
    const Writer *writer = writing->writer;
    Emitter yaml;
    emit_begin(&yaml);
    emit_text(&yaml, "on_reject", strcmp(flags, "min") == 0 ? "break" : "continue");
    emit_text(&yaml, "grader_flags", flags);
    // The grader prints six decimals, and what it prints must lie within the range.
    double most = round(points * 1e6) / 1e6;
    if (worth >= 0) {
        writing->total += most;
    }
    emit_text(&yaml, "range", arena_format(writer->arena, "0 %s", emit_decimal(most).text));
    if (worth >= 0) {
        emit_number(&yaml, "accept_score", worth);
    }
    if (worth >= 0 && writing->custom_scores && writing->tool->protocol != PROTOCOL_KATTIS) {
        emit_text(&yaml, "output_validator_flags", emit_decimal(worth).text);
    }
    return writer_add_text(writer, arena_format(writer->arena, "%s/testdata.yaml", folder),
                           emit_end(&yaml));
}

static bool write_group(Writing *writing, Stretch stretch, double weight) {
    const Writer *writer = writing->writer;
    const Subtask *subtask = &writer->problem->subtasks[stretch.subtask];
    const MadeTest *tests = writer->export->tests;
    const char *folder = "secret";
    if (writing->scoring) {
        writing->group_count++;
        folder = arena_format(writer->arena, "secret/group%0*zu", writing->group_width,
                              writing->group_count);
    }
    for (size_t t = stretch.first; t < stretch.end; t++) {
        if (subtasks_have(&tests[t].counted_in, stretch.subtask) &&
            !write_test(writing, t, folder)) {
            return false;
        }
    }
    if (!writing->scoring) {
        return true;
    }
    const char *path = path_join(writer->arena, "data", folder);
    if (subtask->scoring == SCORING_SUBTASK) {
        return write_settings(writing, path, "min", subtask->points, subtask->points);
    }
    double each = weight > 0 ? subtask->points * tests[stretch.first].entry->weight / weight : 0;
    return write_settings(writing, path, "sum first_error accept_if_any_accepted",
                          points_round(each * (double)stretch.count), each);
}

// The tests of a Kattis group are all worth the same, so a subtask whose tests differ in weight
// becomes several groups.
static bool write_subtask(Writing *writing, size_t index) {
    const Writer *writer = writing->writer;
    const Subtask *subtask = &writer->problem->subtasks[index];
    const MadeTest *tests = writer->export->tests;
    size_t count = 0;
    double weight = writer_weight(writer, index, &count);
    Stretch stretch = {.subtask = index};
    for (size_t t = 0; t < writer->export->test_count; t++) {
        if (!subtasks_have(&tests[t].counted_in, index)) {
            continue;
        }
        if (stretch.count > 0 && subtask->scoring == SCORING_TEST &&
            tests[t].entry->weight != tests[stretch.first].entry->weight) {
            if (!write_group(writing, stretch, weight)) {
                return false;
            }
            stretch.count = 0;
        }
        if (stretch.count == 0) {
            stretch.first = t;
        }
        stretch.end = t + 1;
        stretch.count++;
    }
    if (writing->scoring && (subtask->gated_by_samples || !subtasks_empty(&subtask->gates))) {
        writer_warn(writer, "no_dependencies",
                    _("in this version of the format, subtask %zu scores even if the tests that it "
                      "depends on fail"),
                    index + 1);
    }
    return stretch.count == 0 || write_group(writing, stretch, weight);
}

static bool write_data(Writing *writing) {
    const Writer *writer = writing->writer;
    const Problem *problem = writer->problem;
    size_t samples = 0;
    bool uneven = false;
    for (size_t t = 0; t < writer->export->test_count; t++) {
        const TestEntry *entry = writer->export->tests[t].entry;
        samples += entry->sample;
        uneven |= entry->weight != writer->export->tests[0].entry->weight;
        if (entry->sample && !write_test(writing, t, "sample")) {
            return false;
        }
    }
    writing->group_width = snprintf(
        NULL, 0, "%zu", problem->subtask_count * (uneven ? writer->export->test_count : 1));
    for (size_t s = 0; s < problem->subtask_count; s++) {
        if (!write_subtask(writing, s)) {
            return false;
        }
    }
    if (!writing->scoring && samples > 0 && !problem->subtasks[0].gated_by_samples) {
        writer_warn(writer, "samples_count",
                    _("in a pass-fail problem of Kattis, a solution must pass the samples too"));
    }
    if (!writing->scoring) {
        return true;
    }
    double points = writing->total;
    if (!write_settings(writing, "data", "ignore_sample", points, -1) ||
        !write_settings(writing, "data/secret", "first_error accept_if_any_accepted", points, -1)) {
        return false;
    }
    return samples == 0 || write_settings(writing, "data/sample", "first_error", 0, 0);
}

static const char *validator_flags(const Writing *writing) {
    const Checker *checker = &writing->writer->problem->checker;
    SCOPED_BUFFER Buffer flags = {0};
    for (const char *const *word = checker->program.arguments; word && *word; word++) {
        buffer_format(&flags, "%s ", *word);
    }
    if (!writing->custom) {
        buffer_format(&flags, "%s%s", checker->ignore_case ? "" : "case_sensitive ",
                      checker->comparison == COMPARE_EXACT ? "space_change_sensitive " : "");
    }
    if (!writing->custom && checker->tolerant) {
        bool both = checker->absolute_tolerance == checker->relative_tolerance;
        buffer_format(&flags, "float_%stolerance %.15g ", both ? "" : "absolute_",
                      checker->absolute_tolerance);
        if (!both) {
            buffer_format(&flags, "float_relative_tolerance %.15g", checker->relative_tolerance);
        }
    }
    return arena_copy(writing->writer->arena, slice_trim(buffer_slice(&flags)));
}

// A UUID that stays the same from one export of the problem to the next.
static const char *uuid_of(const Writing *writing) {
    Digest digest = digest_of(buffer_slice(&writing->fingerprints));
    digest_add_text(&digest, writing->writer->problem->name);
    DigestHex hex = digest_hex(digest);
    return arena_format(writing->writer->arena, "%.8s-%.4s-8%.3s-8%.3s-%.12s", hex.text,
                        hex.text + 8, hex.text + 13, hex.text + 17, hex.text + 20);
}

static bool write_metadata(const Writing *writing) {
    const Writer *writer = writing->writer;
    const Problem *problem = writer->problem;
    const char *flags = validator_flags(writing);
    Emitter yaml;
    emit_begin(&yaml);
    emit_text(&yaml, "name", problem->name);
    emit_text(&yaml, "uuid", uuid_of(writing));
    emit_text(&yaml, "type", writing->scoring ? "scoring" : "pass-fail");
    emit_text(&yaml, "validation",
              arena_format(writer->arena, "%s%s%s", writing->custom ? "custom" : "default",
                           writing->interactive ? " interactive" : "",
                           writing->custom_scores ? " score" : ""));
    if (*flags) {
        emit_text(&yaml, "validator_flags", flags);
    }
    if (writing->scoring) {
        emit_map(&yaml, "grading", false);
        emit_true(&yaml, "show_test_data_groups");
        emit_map_end(&yaml);
    }
    emit_map(&yaml, "limits", false);
    emit_number(&yaml, "memory", ceil((double)problem->limits.memory_bytes / MIB));
    emit_number(&yaml, "output", ceil((double)problem->limits.output_bytes / MIB));
    if (problem->limit_rule.factor > 0) {
        emit_number(&yaml, "time_multiplier", problem->limit_rule.factor);
    }
    emit_map_end(&yaml);
    if (!writer_add_text(writer, "problem.yaml", emit_end(&yaml))) {
        return false;
    }
    if (problem->limit_rule.factor > 0) {
        return true;
    }
    writer_warn(writer, "time_limit_file",
                _("the time limit of %s is in .timelimit, which DOMjudge reads; Kattis itself "
                  "derives a limit from the accepted submissions"),
                figure_time(problem->limits.time_us).text);
    Buffer text = {0};
    buffer_format(&text, "%s\n", emit_decimal((double)problem->limits.time_us / SECOND).text);
    return writer_add_text(writer, ".timelimit", text);
}

static bool write_statement(const Writer *writer) {
    Buffer text = {0};
    buffer_add_text(&text, "\\problemname{");
    for (const char *c = writer->problem->name; *c; c++) {
        buffer_add_char(&text, (char)(strchr("#$%&_{}~^\\", *c) ? ' ' : *c));
    }
    buffer_add_text(&text, "}\n\nThe statement has yet to be written.\n\n"
                           "\\section*{Input}\n\n\\section*{Output}\n");
    writer_warn(
        writer, "no_statement",
        _("problem_statement/problem.en.tex has only the title: write the statement there"));
    return writer_add_text(writer, "problem_statement/problem.en.tex", text);
}

static bool write_input_validator(const Writing *writing) {
    static const char marker[] = "    # INPUTS\n";
    const Writer *writer = writing->writer;
    Buffer text = {0};
    if (!writer_fill_template(writer, "known_inputs.py", marker,
                              buffer_slice(&writing->fingerprints), &text)) {
        return false;
    }
    writer_warn(writer, "input_validator",
                _("input_validators/known_inputs.py accepts exactly the exported inputs, and knows "
                  "nothing of their format"));
    return writer_add_text(writer, "input_validators/known_inputs.py", text);
}

static bool write_output_validator(const Writing *writing) {
    static const char folder[] = "output_validators/validator";
    const Writer *writer = writing->writer;
    const Tool *tool = writing->tool;
    if (!tool->path) {
        return !writing->custom ||
               writer_add_comparer(writer, path_join(writer->arena, folder, "compare.c"),
                                   PROTOCOL_KATTIS, "");
    }
    ProgramCopy copy = {.path = tool->path,
                        .name = writer_safe_name(writer->arena, path_name(tool->path))};
    if (writing->interactive && (tool->unbuffered || writer->problem->rules.unbuffered)) {
        writer_warn(
            writer, "must_flush",
            _("Kattis does not turn off buffers, so %s and the solutions must flush their output"),
            path_name(tool->path));
    }
    if (tool->protocol != PROTOCOL_KATTIS) {
        return writer_copy_bridged(writer, folder, &copy,
                                   (Bridge){.checker = &writer->problem->checker,
                                            .interactor = writing->interactive ? tool : NULL,
                                            .to = PROTOCOL_KATTIS});
    }
    const Checker *checker = &writer->problem->checker;
    if (writing->scoring && tool->protocol == PROTOCOL_KATTIS &&
        (writing->custom_scores ? !checker->partial || checker->score_scale == 0
                                : checker->score_scale == 0)) {
        writer_warn(
            writer, "partial_credit",
            _("this version of the format reads partial credit from %s only in score.txt, as "
              "points out of the group's `accept_score`. It requires that file under "
              "`validation: custom score`, and forbids it otherwise"),
            path_name(tool->path));
    }
    return writer_copy_program(writer, folder, &copy);
}

// Decides the package's `type` and `validation`.
static void choose_kind(Writing *writing) {
    const Problem *problem = writing->writer->problem;
    const Checker *checker = &problem->checker;
    switch (problem->task) {
    case TASK_BATCH:
    case TASK_OUTPUT_ONLY:
    case TASK_COMMUNICATION:
        writing->tool = &checker->program;
        break;
    case TASK_INTERACTIVE:
        writing->tool = &problem->interactor;
        writing->interactive = true;
        break;
    }
    const Tool *tool = writing->tool;
    writing->custom = tool->path || checker->comparison == COMPARE_LINES ||
                      checker->comparison == COMPARE_FILLED_LINES;
    bool scaled = checker->partial;
    for (size_t i = 0; i < problem->entry_count; i++) {
        scaled |= problem_checker(problem, &problem->entries[i])->score_scale > 0;
    }
    // A CMS package does not say whether its checker gives partial credit, and any may.
    bool is_cms_package = tool->protocol == PROTOCOL_CMS && !problem->source;
    writing->custom_scores =
        (tool->path && tool->protocol != PROTOCOL_KATTIS && (checker->partial || is_cms_package)) ||
        (tool->path && tool->protocol == PROTOCOL_KATTIS && scaled);
    writing->scoring = writing->custom_scores || problem->subtask_count > 1 ||
                       problem->subtasks[0].scoring == SCORING_TEST ||
                       problem->subtasks[0].points != 100;
}

static void warn_of_names(const Writer *writer) {
    const Problem *problem = writer->problem;
    const char *name = path_name(writer->staging->target);
    name = writer->staging->zip ? path_stem(writer->arena, name) : name;
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789")]) {
        writer_warn(writer, "folder_name",
                    _("Kattis wants only a to z and digits in a package's name, unlike `%s`"),
                    name);
    }
    if ((problem->input_file || problem->output_file) && !problem->streams_too) {
        writer_warn(writer, "no_files",
                    _("Kattis has only the standard streams, so solutions cannot open %s there"),
                    problem->input_file ? problem->input_file : problem->output_file);
    }
    writer_warn_of_test_limits(writer);
}

static bool write_files(Writing *writing) {
    // The tests go first: the UUID and the input validator are made from their fingerprints.
    if (!write_data(writing) || !write_metadata(writing) || !write_statement(writing->writer)) {
        return false;
    }
    if (!write_input_validator(writing) || !write_output_validator(writing)) {
        return false;
    }
    return kattis_write_includes(writing->writer) &&
           kattis_write_submissions(writing->writer, writing->scoring);
}

bool kattis_write(const Writer *writer) {
    Writing writing = {.writer = writer,
                       .first_paths =
                           ARENA_NEW(writer->arena, const char *, writer->export->test_count)};
    choose_kind(&writing);
    warn_of_names(writer);
    bool written = write_files(&writing);
    buffer_free(&writing.fingerprints);
    return written;
}
