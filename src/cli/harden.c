#include "search/harden/harden.h"

#include "base/file.h"
#include "base/path.h"
#include "cli/commands.h"
#include "problem/problem_file.h"
#include "report/harden_report.h"

#include <unistd.h>

enum { DEFAULT_SEARCH_TIME = 60 * SECOND };

// Finds out before the search whether its tests could be added.
static bool check_editable(Session *session, const Problem *problem) {
    Error *error = &session->error;
    if (!problem->source) {
        error_in(error, problem->path, "this package has no problem file to add tests to");
        return error_remedy(error, "write one that describes the `input` and lists the solutions; "
                                   "`setjudge new NAME` starts one");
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
        error_set(error, FAULT_INPUT, "the bundled problem %s is not yours to change",
                  problem->name);
        return error_remedy(error, "add --dry-run, or harden a copy of its problem file");
    }
    if (access(problem->path, W_OK) != 0 ||
        access(path_parent(&session->arena, problem->path), W_OK) != 0) {
        error_system(error, FAULT_INPUT, "cannot add tests to %s", problem->path);
        return error_remedy(error, "make the file and its folder writable, or add --dry-run");
    }
    return true;
}

static bool read_request(Session *session, const char *argument, HardenRequest *request) {
    *request = (HardenRequest){
        .seed = 1,
        .time_limit_us = session_option(session, OPTION_ROUNDS) ? 0 : DEFAULT_SEARCH_TIME};
    if (!session_number(session, OPTION_SEED, 0, INT64_MAX, &request->seed) ||
        !session_number(session, OPTION_ROUNDS, 1, INT64_MAX, &request->round_limit) ||
        !session_time(session, OPTION_HARDEN_FOR, SECOND * 3600 * 24 * 365,
                      &request->time_limit_us)) {
        return false;
    }
    PackageContext context;
    request->problem = session_problem(session, argument);
    if (!request->problem || !check_editable(session, request->problem) ||
        !session_guard(session, OPTION_HTML, OUTPUT_REPORT) ||
        !session_package_context(session, &context)) {
        return false;
    }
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

static bool run(Session *session) {
    HardenRequest request;
    HardenResult result;
    if (!read_request(session, session->arguments.operands[0], &request) ||
        !session_engine(session) ||
        !harden_run(session->engine, &session->arena, &request, &result, &session->error)) {
        return false;
    }
    session_quiet(session);
    session->fault = notes_fault(&result.notes);
    HardenReport report = {.problem = request.problem, .result = &result};
    bool saved = save(session, &report);
    if (session->json) {
        harden_write_json(session->json, &report);
    } else {
        harden_print(&session->out, &report);
    }
    const char *page = session_option(session, OPTION_HTML);
    return saved && (!page || harden_write_page(page, &report, &session->error));
}

const Command harden_command = {
    .name = "harden",
    .operands = "PROBLEM",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Search for tests that the problem lacks, and add them",
    .details = "It tries many inputs, and keeps those that stop a listed solution that scores too\n"
               "much, kill mutants of the main solution, take rare paths through it, or give rare\n"
               "answers. Small tests go into hardened/ beside the problem file, and large ones\n"
               "become recipes. Only the `tests` list of the file changes.\n\n"
               "Exits with 1 if a listed solution still scores more than is expected, or if the\n"
               "trusted solutions disagree; then nothing is added.\n",
    .options = {OPTION_HARDEN_FOR, OPTION_ROUNDS, OPTION_SEED, OPTION_DRY_RUN, OPTION_HTML,
                PROBLEM_OPTIONS, OPTION_TIME_LIMIT, OPTION_MEMORY_LIMIT, OPTION_IO},
    .run = run,
};
