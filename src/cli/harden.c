#include "search/harden/harden.h"

#include "base/file.h"
#include "base/path.h"
#include "base/translate.h"
#include "cli/commands.h"
#include "cli/contest/tasks.h"
#include "problem/bundled.h"
#include "problem/overrides.h"
#include "problem/problem_file.h"
#include "report/harden_report.h"
#include "trial/tasks/task_type.h"

#include <unistd.h>

enum { DEFAULT_SEARCH_TIME = 60 * SECOND };

// Finds out before the search whether its tests could be added.
static bool check_editable(Session *session, const Problem *problem) {
    Error *error = &session->error;
    if (!problem->source) {
        error_in(error, problem->path, _("this package has no problem file to add tests to"));
        return error_remedy(error,
                            _("write one that describes the `input` and lists the solutions; "
                              "`setjudge new NAME` starts one"));
    }
    const Node *key = overrides_find_test_key(problem);
    if (key) {
        error_at(error, key->key.place,
                 _("with `%s` set here, new tests might not fit the problem's own file"),
                 key->key.text);
        return error_remedy(error, _("move this key into %s, or harden that file by itself"),
                            problem->path);
    }
    SCOPED_BUFFER Buffer text = {0};
    buffer_add(&text, problem->source->text);
    if (!problem_text_add_tests(problem, &(NewEntry){"count: 1", "a trial"}, 1, &text, error)) {
        return false;
    }
    if (session_option(session, OPTION_DRY_RUN)) {
        return true;
    }
    if (bundled_is(&session->arena, problem)) {
        error_set(error, FAULT_INPUT, _("the bundled problem %s is not yours to change"),
                  problem->name);
        return error_remedy(error, _("add --dry-run, or harden a copy of its problem file"));
    }
    if (access(problem->path, W_OK) != 0 ||
        access(path_parent(&session->arena, problem->path), W_OK) != 0) {
        error_system(error, FAULT_INPUT, _("cannot add tests to %s"), problem->path);
        return error_remedy(error, _("make the file and its folder writable, or add --dry-run"));
    }
    return true;
}

static bool read_options(Session *session, HardenRequest *request) {
    *request = (HardenRequest){
        .seed = 1,
        .time_limit_us = session_option(session, OPTION_ROUNDS) ? 0 : DEFAULT_SEARCH_TIME};
    return session_number(session, OPTION_SEED, 0, INT64_MAX, &request->seed) &&
           session_number(session, OPTION_ROUNDS, 1, INT64_MAX, &request->round_limit) &&
           session_time(session, OPTION_HARDEN_FOR, SECOND * 3600 * 24 * 365,
                        &request->time_limit_us);
}

static bool complete_request(Session *session, const Problem *problem, HardenRequest *request) {
    PackageContext context;
    if (!task_require_programs(problem, "harden", &session->error) ||
        !check_editable(session, problem) || !session_package_context(session, &context)) {
        return false;
    }
    request->problem = problem;
    request->languages = context.languages;
    request->scratch = context.scratch.create(context.scratch.context, &session->error);
    return request->scratch != NULL;
}

// What was found is shown even if it cannot be saved.
static bool save(Session *session, HardenReport *report) {
    const HardenResult *result = report->result;
    if (result->dispute.solution) {
        Slice input = result->dispute.input;
        const char *file = arena_format(&session->arena, "%s/blobs/harden-%.8s.in",
                                        session->cache.folder, digest_hex(digest_of(input)).text);
        report->dispute_file = file_write(file, input, 0666, &session->error) ? file : NULL;
        return report->dispute_file != NULL;
    }
    if (session_option(session, OPTION_DRY_RUN) || result->added_count == 0) {
        return true;
    }
    report->is_saved = harden_save(report->problem, result, &session->error);
    return report->is_saved;
}

static void summarize(Table *summary, const HardenResult *result) {
    size_t too_much = 0;
    for (size_t i = 0; i < result->score_count; i++) {
        too_much += result->scores[i].scores_too_much;
    }
    table_cell(summary, STYLE_PLAIN, "%zu", result->added_count);
    table_cell(summary, STYLE_PLAIN, _("%zu of %zu"), result->killed_after, result->mutant_count);
    table_cell(summary, too_much ? STYLE_BAD : STYLE_PLAIN, "%zu", too_much);
    if (result->dispute.solution) {
        table_cell(summary, STYLE_BAD, "%s", _("the trusted solutions disagree"));
    }
}

// What every task is asked, and the reports so far.
typedef struct {
    HardenRequest request;
    HardenReport *reports;
    size_t report_count;
} Searches;

static bool harden_task(Session *session, const Task *task, Table *summary, void *context) {
    Arena *arena = &session->arena;
    Searches *searches = context;
    HardenRequest request = searches->request;
    HardenResult *result = ARENA_NEW(arena, HardenResult, 1);
    if (!complete_request(session, task->problem, &request) || !session_engine(session) ||
        !harden_run(session->engine, arena, &request, result, &session->error)) {
        return false;
    }
    session_quiet(session);
    session->fault = notes_fault(&result->notes);
    HardenReport *report = ARENA_PUSH(arena, searches->reports, searches->report_count);
    *report = (HardenReport){.problem = task->problem, .result = result};
    bool saved = save(session, report);
    if (session->json) {
        harden_write_json(session->json, report);
    } else {
        harden_print(&session->out, report);
    }
    if (saved && summary) {
        summarize(summary, result);
    }
    return saved;
}

static bool run(Session *session) {
    Searches searches = {0};
    Contest contest;
    Table summary =
        contest_summary_new(&session->arena, (const char *[]){_("new tests"), _("mutants killed"),
                                                              _("scoring too much"), NULL});
    if (!read_options(session, &searches.request) ||
        !tasks_read(session, session->arguments.operands[0], PREFER_ONE_PROBLEM, &contest) ||
        !session_guard(session, OPTION_HTML, OUTPUT_REPORT) ||
        !tasks_each(session, &contest, &summary, harden_task, &searches)) {
        return false;
    }
    tasks_summarize(session, &contest, &summary);
    const char *page = session_option(session, OPTION_HTML);
    const char *name = contest.is_one_problem ? contest.stem : contest.name;
    return (!page || harden_write_page(page, name, contest.is_one_problem ? NULL : &summary,
                                       searches.reports, searches.report_count, &session->error)) &&
           tasks_finish(session, &contest);
}

const Command harden_command = {
    .name = "harden",
    .operands = "PROBLEM|CONTEST",
    .least_operands = 1,
    .most_operands = 1,
    .summary = N_("Search for tests that the problem lacks, and add them"),
    .details =
        N_("It tries many inputs, and keeps those that stop a listed solution that scores too\n"
           "much, kill mutants of the main solution, take rare paths through it, or give rare\n"
           "answers. Small tests go into hardened/ beside the problem file, and large ones\n"
           "become recipes. Only the `tests` list of the file changes.\n"
           "In a contest, each problem gets the whole of --for.\n\n"
           "Exits with 1 if a listed solution still scores more than is expected, or if the\n"
           "trusted solutions disagree; then nothing is added.\n"),
    .options = {OPTION_HARDEN_FOR, OPTION_ROUNDS, OPTION_SEED, OPTION_DRY_RUN, OPTION_HTML,
                PROBLEM_OPTIONS, OPTION_TIME_LIMIT, OPTION_MEMORY_LIMIT, OPTION_IO},
    .run = run,
};
