#include "base/file.h"
#include "base/path.h"
#include "base/translate.h"
#include "cli/commands.h"
#include "problem/bundled.h"
#include "problem/problem_file.h"
#include "report/stress_report.h"
#include "trial/tasks/task_type.h"

enum { DEFAULT_SEARCH_TIME = 10 * SECOND, DEFAULT_SLOW_SEARCH_TIME = 30 * SECOND };

// The solution to test, and the one of --against.
static bool read_solutions(Session *session, StressRequest *request) {
    if (!session_solution(session, session->arguments.operands[1], &request->solution)) {
        return false;
    }
    const char *against = session_option(session, OPTION_AGAINST);
    if (!against) {
        return true;
    }
    Solution *reference = ARENA_NEW(&session->arena, Solution, 1);
    if (!session_solution(session, against, reference)) {
        return false;
    }
    reference->language = NULL; // --language applies only to the solution under test
    request->against = reference;
    return true;
}

static bool read_numbers(Session *session, StressRequest *request) {
    uint64_t subtask = 0;
    request->seed = 1;
    int64_t usual_us =
        session_option(session, OPTION_SLOW) ? DEFAULT_SLOW_SEARCH_TIME : DEFAULT_SEARCH_TIME;
    request->time_limit_us = session_option(session, OPTION_RUNS) ? 0 : usual_us;
    if (!session_number(session, OPTION_SEED, 0, INT64_MAX, &request->seed) ||
        !session_number(session, OPTION_RUNS, 1, INT64_MAX, &request->round_limit) ||
        !session_number(session, OPTION_ROUND, 1, INT64_MAX, &request->only_round) ||
        !session_number(session, OPTION_SUBTASK, 1, request->problem->subtask_count, &subtask)) {
        return false;
    }
    if (request->only_round && request->from) {
        error_set(&session->error, FAULT_INPUT,
                  _("--round and --from each name the input to play"));
        return error_remedy(&session->error, _("give only one of them"));
    }
    request->subtask = (size_t)subtask;
    return session_time(session, OPTION_FOR, SECOND * 3600 * 24 * 365, &request->time_limit_us);
}

static bool read_request(Session *session, StressRequest *request) {
    *request = (StressRequest){.problem = session_problem(session, session->arguments.operands[0]),
                               .from = session_option(session, OPTION_FROM),
                               .no_fast = session_option(session, OPTION_NO_FAST),
                               .sanitize = session_option(session, OPTION_SANITIZE)};
    if (!request->problem || !task_require_programs(request->problem, "stress", &session->error) ||
        !read_solutions(session, request)) {
        return false;
    }
    const char *generator = session_option(session, OPTION_GENERATOR);
    if (generator && !problem_parse_command(&session->arena, ".", (Phrase){.text = generator},
                                            &request->generator, &session->error)) {
        return false;
    }
    if (!read_numbers(session, request)) {
        return false;
    }
    if (session_option(session, OPTION_KEEP) &&
        (!request->problem->source || bundled_is(&session->arena, request->problem))) {
        error_set(&session->error, FAULT_INPUT, _("--keep needs a problem file of your own"));
        return error_remedy(&session->error, _("save the input with --out instead"));
    }
    guard_add_input(&session->arena, &session->guard, request->from,
                    _("the input that --from names"));
    guard_add_program(&session->arena, &session->guard, request->generator.path,
                      _("the generator"));
    return session_guard(session, OPTION_OUT, OUTPUT_TEST);
}

// Whether writing the input there loses nothing.
static bool is_free_for(const char *path, Slice input) {
    SCOPED_BUFFER Buffer present = {0};
    Error ignored;
    return file_kind(path) == FILE_MISSING || (file_read(path, input.size, &present, &ignored) &&
                                               slice_equal(buffer_slice(&present), input));
}

// A test that was kept before and has been edited since stays, and this one gets a number.
static bool keep_as_test(Session *session, const Problem *problem, Slice input, const char **file) {
    Arena *arena = &session->arena;
    const char *folder = path_parent(arena, problem->path);
    const char *stem = arena_format(arena, "cases/stress-%.8s", digest_hex(digest_of(input)).text);
    const char *name = arena_format(arena, "%s.in", stem);
    for (size_t number = 2; !is_free_for(path_join(arena, folder, name), input); number++) {
        name = arena_format(arena, "%s-%zu.in", stem, number);
    }
    *file = path_join(arena, folder, name);
    if (!file_write(*file, input, 0666, &session->error)) {
        return false;
    }
    bool listed = slice_contains(problem->source->text, name);
    NewEntry entry = {.keys = arena_format(arena, "file: %s", name)};
    return listed || problem_file_add_tests(problem, &entry, 1, &session->error);
}

// Writes the failing input where --keep and --out ask, or else into the cache. Sets `file` to the
// path to report.
static bool save(Session *session, const Problem *problem, Slice input, const char **file) {
    if (session_option(session, OPTION_KEEP) && !keep_as_test(session, problem, input, file)) {
        return false;
    }
    const char *out = session_option(session, OPTION_OUT);
    if (!out && *file) {
        return true;
    }
    *file = out ? out
                : arena_format(&session->arena, "%s/blobs/stress-%.8s.in", session->cache.folder,
                               digest_hex(digest_of(input)).text);
    return file_write(*file, input, 0666, &session->error);
}

// A counterexample is shown even if it cannot be saved.
static bool save_and_report(Session *session, const StressRequest *request,
                            const StressResult *result) {
    const char *file = NULL;
    bool saved = true;
    if (result->found) {
        session->fault = FAULT_FINDING;
        saved = save(session, request->problem, buffer_slice(&result->failure.input), &file);
    }
    if (session->json) {
        stress_write_json(session->json, request, result, saved ? file : NULL);
    } else {
        stress_print(&session->out, request, result, saved ? file : NULL);
        if (result->found && saved && session_option(session, OPTION_KEEP)) {
            console_print(&session->out, STYLE_PLAIN, _("It is listed under `tests` in %s.\n"),
                          request->problem->path);
        }
    }
    return saved;
}

static bool suits_slow(Session *session, const Problem *problem) {
    if (session_option(session, OPTION_AGAINST) || session_option(session, OPTION_FROM) ||
        session_option(session, OPTION_GENERATOR) || session_option(session, OPTION_ROUND) ||
        session_option(session, OPTION_SANITIZE) || session_option(session, OPTION_KEEP)) {
        error_set(
            &session->error, FAULT_INPUT,
            _("--slow takes none of --against, --from, --gen, --keep, --round and --sanitize"));
        return error_remedy(
            &session->error,
            _("leave them out; to keep the input, add the entry that it prints to `tests`"));
    }
    if (!problem->grammar) {
        error_in(&session->error, problem->path, _("--slow makes its inputs from `input`"));
        return error_remedy(&session->error, _("use a problem file that describes the input"));
    }
    return true;
}

static bool run_slow(Session *session, const StressRequest *request) {
    const Problem *problem = request->problem;
    SlowResult result;
    Notes notes = {0};
    if (!suits_slow(session, problem) || !session_engine(session) ||
        !slow_stress_run(session->engine, &session->arena, request, &result, &notes,
                         &session->error)) {
        return false;
    }
    session_quiet(session);
    if (result.slowest.outcome.verdict == VERDICT_TLE) {
        session->fault = FAULT_FINDING;
    }
    const char *file = NULL;
    bool saved = save(session, problem, result.text, &file);
    if (session->json) {
        slow_write_json(session->json, problem, &result, &notes, saved ? file : NULL);
    } else {
        slow_print(&session->out, problem, &result, &notes, saved ? file : NULL);
    }
    return saved;
}

static bool run(Session *session) {
    StressRequest request;
    if (!read_request(session, &request)) {
        return false;
    }
    if (session_option(session, OPTION_SLOW)) {
        return run_slow(session, &request);
    }
    if (!session_engine(session)) {
        return false;
    }
    StressResult result = {0};
    bool done = stress_run(session->engine, &session->arena, &request, &result, &session->error);
    session_quiet(session);
    if (done || result.shrinking_failed) {
        done = save_and_report(session, &request, &result) && done;
    }
    stress_result_free(&result);
    return done;
}

const Command stress_command = {
    .name = "stress",
    .operands = "PROBLEM SOLUTION",
    .least_operands = 2,
    .most_operands = 2,
    .summary = N_("Look for an input on which a solution fails, and shrink it"),
    .details =
        N_("Inputs come from the problem's `input`, or else from its `run:` generators that\n"
           "take $seed. They start tiny and grow, with varied shapes and values. Answers come\n"
           "from the naive solution, and from the main one where that runs out.\n\n"
           "Exits with 1 if it finds a WA, RE, TLE, MLE or OLE. With --slow it looks for the\n"
           "slowest input instead, for 30s, and exits with 1 if that passes the time limit.\n"),
    .options = {OPTION_AGAINST, OPTION_RUNS, OPTION_FOR, OPTION_SEED, OPTION_ROUND, OPTION_OUT,
                OPTION_KEEP, OPTION_FROM, OPTION_GENERATOR, OPTION_SUBTASK, PROBLEM_OPTIONS,
                OPTION_TIME_LIMIT, OPTION_MEMORY_LIMIT, OPTION_IO, OPTION_LANGUAGE, OPTION_SANITIZE,
                OPTION_RERUN, OPTION_NO_FAST, OPTION_SLOW},
    .run = run,
};
