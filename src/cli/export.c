#include "formats/export.h"
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "cli/commands.h"
#include "cli/contest/tasks.h"
#include "formats/registry.h"
#include "report/results/results_wording.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    Worker *worker;
    const ProblemResult *judged;
} Loading;

static bool load_test(void *context, size_t index, bool answer, Slice *bytes, Error *error) {
    const Loading *loading = context;
    const Test *test = &loading->judged->tests[index];
    Worker *worker = loading->worker;
    arena_reset(&worker->scratch);
    if (!blob_load(worker, answer ? &test->answer : &test->input, &worker->input)) {
        *error = worker->error;
        return false;
    }
    *bytes = buffer_slice(&worker->input.bytes);
    return true;
}

static bool build_tool(void *context, const Tool *tool, Buffer *executable, Error *error) {
    const Loading *loading = context;
    BuildRequest request = tool_build_request(tool);
    const Program *program = program_build(loading->worker->runner, &request, error);
    if (program && !program_info(program)->compiled) {
        return error_set(error, FAULT_INPUT, _("it does not compile:\n%s"),
                         program_info(program)->messages);
    }
    return program && program_executable(program, executable, error);
}

static bool read_options(Session *session, Export *export) {
    const char *to = session_option(session, OPTION_TO);
    export->path = session_option(session, OPTION_OUT);
    export->force = session_option(session, OPTION_FORCE);
    if (!to || !export->path || !*export->path) {
        error_set(&session->error, FAULT_INPUT, _("export needs --%s"), to ? "out" : "to");
        return error_remedy(&session->error, _("write, for example, --to themis --out Tasks/SUM"));
    }
    export->format = registry_find_export(to);
    if (export->format) {
        return true;
    }
    error_set(&session->error, FAULT_INPUT, _("--to cannot be `%s`"), to);
    return error_remedy(&session->error, _("use %s"), registry_list_exports(&session->arena));
}

// Hands the made tests to the export. Fails if any is invalid or has no answer, since nobody would
// notice that a package lacks a test.
static bool list_tests(Session *session, const ProblemResult *judged, Export *export) {
    for (size_t i = 0; i < judged->notes.count; i++) {
        if (judged->notes.items[i].kind >= NOTE_FINDING) {
            error_set(&session->error, notes_fault(&judged->notes), _("nothing is exported: %s"),
                      judged->notes.items[i].message);
            return error_remedy(&session->error, _("mend it until `setjudge check` passes"));
        }
    }
    MadeTest *tests = ARENA_NEW(&session->arena, MadeTest, judged->test_count);
    bool scored = false;
    for (size_t t = 0; t < judged->test_count; t++) {
        const Test *test = &judged->tests[t];
        if (!test->has_answer) {
            error_set(&session->error, FAULT_INPUT, _("test %s has no answer"), test->name);
            return error_remedy(&session->error,
                                _("list a solution with `role: main` to write it"));
        }
        tests[t] = (MadeTest){test->name, test->entry, judged->counted_in[t]};
        scored |= !subtasks_empty(&tests[t].counted_in);
    }
    export->tests = tests;
    export->test_count = judged->test_count;
    if (!scored) {
        error_set(&session->error, FAULT_INPUT, _("no test of %s is in a subtask"),
                  judged->problem->name);
        return error_remedy(&session->error, _("add some under `tests`"));
    }
    return true;
}

static void note_partial_credit(Arena *arena, const Problem *problem, const Tool *tool,
                                Notes *notes) {
    const char *name = path_name(tool->path);
    if (problem->checker.partial) {
        notes_add(arena, notes, NOTE_ASSUMED, "seen_partial_credit",
                  _("%s gave a listed solution partial credit, so it is exported as giving some"),
                  name);
    } else if (problem->source) {
        notes_add(
            arena, notes, NOTE_ASSUMED, "no_partial_credit",
            _("%s gave no listed solution partial credit, so it is exported as giving none; if "
              "it can, add `partial: true` beside `program`"),
            name);
    } else if (tool->protocol == PROTOCOL_TESTLIB) {
        notes_add(
            arena, notes, NOTE_ASSUMED, "no_partial_credit",
            _("the package does not say that %s gives partial credit, so a format that must "
              "declare it gets none; if it can, export a problem file that has `partial: true` "
              "beside `program`"),
            name);
    }
}

// The other judge must be told whether the checker or interactor gives partial credit. Unless the
// problem says so, this judges its listed solutions on every test, and goes by what they get.
static bool settle_partial_credit(Session *session, const Format *format, Problem *problem,
                                  Notes *notes) {
    const Tool *tool = problem->interactor.path ? &problem->interactor : &problem->checker.program;
    if (!tool->path || tool->protocol == PROTOCOL_THEMIS || problem->checker.partial) {
        return true;
    }
    Assignment assignment = {.problem = problem,
                             .solutions = problem->solutions,
                             .solution_count = problem->solution_count};
    JudgeOptions options;
    Results results;
    if (!session_judge_options(session, PURPOSE_GRADE, &options)) {
        return false;
    }
    options.all = true;
    if (!judge_run(session->engine, &session->arena, &options, &assignment, 1, &results,
                   &session->error)) {
        return false;
    }
    problem->checker.partial = results_partial_credit(results.problems);
    if (!format->takes_any_credit) {
        note_partial_credit(&session->arena, problem, tool, notes);
    }
    return true;
}

static void report(Session *session, const Export *export, const Notes *notes) {
    if (session->json) {
        writer_members(session->json,
                       json_pack("{so so so}", "out", value_text(export->path), "to",
                                 value_text(session_option(session, OPTION_TO)), "warnings",
                                 value_notes(notes, NOTE_ASSUMED, NOTE_WARNING)));
        return;
    }
    console_notes(&session->out, notes);
    console_print(&session->out, STYLE_PLAIN, _("Wrote %s to %s.\n"), export->problem->name,
                  export->path);
}

// The context is the export as the options give it. In a contest, each task gets a folder within
// its path.
static bool export_task(Session *session, const Task *task, Table *summary, void *context) {
    Export export = *(const Export *)context;
    Problem *problem = task->problem;
    export.problem = problem;
    export.path = summary ? path_join(&session->arena, export.path, task->name) : export.path;
    // Checked before the tests are made, which may take long.
    if (!session_guard_path(session, OPTION_OUT, export.path, OUTPUT_PACKAGE) ||
        !export_is_possible(&export, &session->error)) {
        return false;
    }
    Assignment assignment = {.problem = problem};
    Results results;
    if (!session_judge(session, PURPOSE_TESTS, &assignment, 1, &results) ||
        !list_tests(session, results.problems, &export)) {
        return false;
    }
    // Partial credit may be something that the format cannot express, so that is checked again.
    if (!settle_partial_credit(session, export.format, problem, &results.problems->notes) ||
        !export_is_possible(&export, &session->error)) {
        return false;
    }
    export.context = &(Loading){session->engine->workers, results.problems};
    if (!export_write(&session->arena, &export, &results.problems->notes, &session->error)) {
        return false;
    }
    session_quiet(session);
    notes_silence(&session->arena, &results.problems->notes, problem->silenced);
    report(session, &export, &results.problems->notes);
    if (summary) {
        size_t warnings = notes_count(&results.problems->notes, NOTE_WARNING);
        table_cell(summary, STYLE_PLAIN, "%zu",
                   export.test_count - results_sample_count(results.problems));
        table_cell(summary, warnings ? STYLE_WARN : STYLE_PLAIN, "%zu", warnings);
        table_cell(summary, STYLE_PLAIN, "%s", export.path);
    }
    return true;
}

// Checks the folder that is to hold a contest's packages. The other judge would take any other
// folder in it for a task too, so those are named.
static bool check_contest_folder(Session *session, const char *folder, Contest *contest) {
    FileKind kind = file_kind(folder);
    if (staging_is_zip(folder) || kind == FILE_REGULAR || kind == FILE_OTHER) {
        error_set(&session->error, FAULT_INPUT,
                  _("a contest is written as a folder of packages, which %s cannot be"), folder);
        return error_remedy(&session->error, _("give --out the name of a folder, such as Tasks"));
    }
    Listing listing = {0};
    if (kind == FILE_FOLDER && !folder_list(&session->arena, folder, &listing, &session->error)) {
        return false;
    }
    for (size_t i = 0; i < listing.count; i++) {
        const FolderEntry *entry = &listing.entries[i];
        const Task *task = contest_find(contest, entry->name);
        if (entry->kind == FILE_FOLDER && !tree_is_litter(entry->name) &&
            (!task || strcmp(task->name, entry->name) != 0)) {
            notes_add(&session->arena, &contest->notes, NOTE_WARNING, "other_files",
                      _("%s also holds %s, which is no problem of this contest and was left alone"),
                      folder, entry->name);
        }
    }
    return true;
}

// Lists the packages in a file beside them, if the other judge wants one. A file that is there
// already may hold its users and times, so it is never replaced. For that reason none is written
// until every task has its package.
static bool write_contest_file(Session *session, const Export *export, Contest *contest) {
    const Format *format = export->format;
    if (contest->is_one_problem || !format->contest_file ||
        file_kind(export->path) != FILE_FOLDER) {
        return true;
    }
    const char *path = path_join(&session->arena, export->path, format->contest_file);
    if (lstat(path, &(struct stat){0}) == 0) {
        notes_add(&session->arena, &contest->notes, NOTE_WARNING, "other_files",
                  _("%s exists already, and was left alone"), path);
        return true;
    }
    const char **names = ARENA_NEW(&session->arena, const char *, contest->task_count + 1);
    for (size_t i = 0; i < contest->task_count; i++) {
        if (contest->tasks[i].error) {
            notes_add(&session->arena, &contest->notes, NOTE_WARNING, "other_files",
                      _("%s is not written until every problem can be exported"), path);
            return true;
        }
        names[i] = contest->tasks[i].name;
    }
    SCOPED_BUFFER Buffer text = format->describe_contest(contest->name, names);
    return file_write(path, buffer_slice(&text), 0666, &session->error);
}

static bool run(Session *session) {
    Export export = {.load = load_test, .build = build_tool};
    Contest contest;
    if (!read_options(session, &export) ||
        !tasks_read(session, session->arguments.operands[0], PREFER_ONE_PROBLEM, &contest) ||
        !session_package_context(session, &export.reading) ||
        (!contest.is_one_problem && !check_contest_folder(session, export.path, &contest))) {
        return false;
    }
    export.languages = export.reading.languages;
    Table summary = contest_summary_new(
        &session->arena, (const char *[]){_("tests"), _("warnings"), _("package"), NULL});
    if (!tasks_each(session, &contest, &summary, export_task, &export) ||
        !write_contest_file(session, &export, &contest)) {
        return false;
    }
    if (session->json && !contest.is_one_problem) {
        writer_members(session->json, json_pack("{so so}", "out", value_text(export.path), "to",
                                                value_text(session_option(session, OPTION_TO))));
    }
    tasks_summarize(session, &contest, &summary);
    return tasks_finish(session, &contest);
}

const Command export_command = {
    .name = "export",
    .operands = "PROBLEM|CONTEST --to FORMAT --out PATH",
    .least_operands = 1,
    .most_operands = 1,
    .summary = N_("Write a package for Themis, DMOJ/VNOJ, Kattis or CMS"),
    .details = N_("PATH becomes the package's folder, or a zip if it ends in .zip. The package is\n"
                  "written whole or not at all, and what the other judge cannot express is named.\n"
                  "For a contest, PATH is a folder that gets a package for each problem.\n\n"
                  "Examples:\n"
                  "  setjudge export maze --to themis --out Tasks/MAZE\n"
                  "  setjudge export contest.yaml --to themis --out Tasks\n"
                  "  setjudge export Tasks/SUM --to dmoj --out sum.zip\n"),
    .options = {OPTION_TO, OPTION_OUT, OPTION_FORCE, OPTION_SEED, OPTION_TESTS, OPTION_TIME_LIMIT,
                OPTION_MEMORY_LIMIT, PROBLEM_OPTIONS},
    .run = run,
};
