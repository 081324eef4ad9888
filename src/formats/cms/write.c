// Writes a task in CMS's Italian format: task.yaml, the tests, the programs and a blank statement.
#include "base/translate.h"
#include "formats/cms/writing.h"

#include <math.h>

// CMS rounds a score to whole points unless it is told otherwise.
enum { SCORE_DECIMALS = 2 };

// The export's tests that the task has, in its order: the samples first, and then by the first
// subtask that they count in, so that the groups are runs of tests wherever that can be.
static size_t *list_tests(const Writer *writer, size_t *count) {
    const Export *export = writer->export;
    size_t *tests = ARENA_NEW(writer->arena, size_t, export->test_count);
    bool *is_listed = ARENA_NEW(writer->arena, bool, export->test_count);
    *count = 0;
    for (size_t place = 0; place <= writer->problem->subtask_count; place++) {
        for (size_t t = 0; t < export->test_count; t++) {
            const MadeTest *test = &export->tests[t];
            bool belongs =
                place == 0 ? test->entry->sample : subtasks_have(&test->counted_in, place - 1);
            if (belongs && !is_listed[t]) {
                is_listed[t] = true;
                tests[(*count)++] = t;
            }
        }
    }
    return tests;
}

// An output-only task keeps its order, by which outputs are named. It has no samples, for which
// CMS would ask outputs too.
static size_t *list_scored_tests(const Writer *writer, size_t *count) {
    const Export *export = writer->export;
    size_t *tests = ARENA_NEW(writer->arena, size_t, export->test_count);
    *count = 0;
    for (size_t t = 0; t < export->test_count; t++) {
        if (!subtasks_empty(&export->tests[t].counted_in)) {
            tests[(*count)++] = t;
        }
    }
    return tests;
}

static void emit_limits(const Writer *writer, Emitter *yaml) {
    const Limits *limits = &writer->problem->limits;
    emit_number(yaml, "time_limit", (double)limits->time_us / SECOND);
    emit_number(yaml, "memory_limit", ceil((double)limits->memory_bytes / MIB));
    if (limits->memory_bytes % MIB != 0) {
        writer_warn(writer, "memory_rounded", _("the memory limit is rounded up to whole MiB"));
    }
    writer_warn_of_test_limits(writer);
}

static void emit_files(const Writer *writer, Emitter *yaml) {
    const Problem *problem = writer->problem;
    bool has_files = !problem->streams_too;
    emit_text(yaml, "infile", has_files && problem->input_file ? problem->input_file : "");
    emit_text(yaml, "outfile", has_files && problem->output_file ? problem->output_file : "");
    if (problem->streams_too && (problem->input_file || problem->output_file)) {
        writer_warn(writer, "streams_only",
                    _("CMS takes either files or the streams, and the package says the streams"));
    }
}

static void emit_kind(const Writer *writer, Emitter *yaml) {
    const Manager *manager = &writer->problem->manager;
    switch (writer->problem->task) {
    case TASK_BATCH:
    case TASK_INTERACTIVE:
        emit_limits(writer, yaml);
        emit_files(writer, yaml);
        break;
    case TASK_OUTPUT_ONLY:
        emit_true(yaml, "output_only");
        emit_limits(writer, yaml); // for the programs in sol/; CMS ignores them
        emit_files(writer, yaml);
        break;
    case TASK_COMMUNICATION:
        emit_limits(writer, yaml);
        emit_number(yaml, "num_processes", (double)manager->process_count);
        emit_text(yaml, "user_io", manager->uses_streams ? "std_io" : "fifo_io");
        break;
    }
}

static void emit_public_tests(const Writer *writer, const size_t *tests, size_t count,
                              Emitter *yaml) {
    SCOPED_BUFFER Buffer numbers = {0};
    for (size_t n = 0; n < count && writer->export->tests[tests[n]].entry->sample; n++) {
        buffer_format(&numbers, "%s%zu", n ? ", " : "", n);
    }
    emit_text(yaml, "public_testcases", buffer_string(&numbers));
}

static bool write_task_file(const Writer *writer, const size_t *tests, size_t count) {
    Emitter yaml;
    emit_begin(&yaml);
    emit_text(&yaml, "name", cms_task_name(writer->arena, writer->export));
    emit_text(&yaml, "title", writer->problem->name);
    emit_text(&yaml, "primary_language", "en");
    emit_kind(writer, &yaml);
    emit_text(&yaml, "token_mode", "disabled");
    emit_text(&yaml, "score_mode", "max_subtask");
    emit_number(&yaml, "score_precision", SCORE_DECIMALS);
    emit_number(&yaml, "n_input", (double)count);
    emit_public_tests(writer, tests, count, &yaml);
    cms_emit_scoring(writer, tests, count, &yaml);
    return writer_add_text(writer, "task.yaml", emit_end(&yaml));
}

// CMS imports no task without one.
static bool write_statement(const Writer *writer) {
    SCOPED_BUFFER Buffer page = {0};
    writer_warn(writer, "no_statement",
                _("statement/statement.pdf only holds the statement's place; replace it"));
    return writer_template(writer, "statement.pdf", &page) &&
           staging_add(writer->staging, "statement/statement.pdf", buffer_slice(&page));
}

bool cms_write(const Writer *writer) {
    size_t count = 0;
    const size_t *tests = writer->problem->task == TASK_OUTPUT_ONLY
                              ? list_scored_tests(writer, &count)
                              : list_tests(writer, &count);
    if (!cms_write_programs(writer) || !write_task_file(writer, tests, count)) {
        return false;
    }
    for (size_t n = 0; n < count; n++) {
        const char *input = arena_format(writer->arena, "input/input%zu.txt", n);
        const char *output = arena_format(writer->arena, "output/output%zu.txt", n);
        if (!writer_add_test(writer, tests[n], false, input) ||
            !writer_add_test(writer, tests[n], true, output)) {
            return false;
        }
    }
    return write_statement(writer);
}

Buffer cms_describe_contest(const char *name, Words tasks) {
    SCOPED_ARENA Arena arena = {0};
    Emitter yaml;
    emit_begin(&yaml);
    emit_text(&yaml, "name", cms_safe_name(&arena, name));
    emit_text(&yaml, "description", name);
    emit_text(&yaml, "token_mode", "disabled");
    emit_number(&yaml, "score_precision", SCORE_DECIMALS);
    emit_list(&yaml, "tasks", false);
    for (; *tasks; tasks++) {
        emit_text(&yaml, NULL, *tasks);
    }
    emit_list_end(&yaml);
    emit_list(&yaml, "users", true);
    emit_list_end(&yaml);
    return emit_end(&yaml);
}
