#include "base/file.h"
#include "cli/commands.h"
#include "report/page.h"
#include "report/timing_report.h"

enum { DEFAULT_REPEATS = 10, MOST_REPEATS = 100000, DEFAULT_SEARCH_TIME = 10 * SECOND };

// The solutions on the command line, or else the problem's. One that is in both keeps its role and
// expected score, because the advice on the time limit depends on which solutions should pass.
static bool choose_solutions(Session *session, Assignment *assignment) {
    const Problem *problem = assignment->problem;
    if (session->arguments.operand_count == 1) {
        assignment->solutions = problem->solutions;
        assignment->solution_count = problem->solution_count;
        if (problem->solution_count == 0) {
            error_in(&session->error, problem->path, "the problem lists no solutions");
            return error_remedy(&session->error, "name the ones to time after it");
        }
        return true;
    }
    Solution *named = session_solutions(session, assignment);
    for (size_t i = 0; named && i < assignment->solution_count; i++) {
        for (size_t k = 0; k < problem->solution_count; k++) {
            if (file_is_same(named[i].path, problem->solutions[k].path)) {
                named[i].role = problem->solutions[k].role;
                named[i].expected = problem->solutions[k].expected;
            }
        }
    }
    return named != NULL;
}

// Leaves the time at 0 without --worst.
static bool read_search_time(Session *session, int64_t *search_us) {
    if (session_option(session, OPTION_WORST)) {
        *search_us = DEFAULT_SEARCH_TIME;
        return session_time(session, OPTION_FOR, SECOND * 3600 * 24, search_us);
    }
    if (session_option(session, OPTION_FOR)) {
        error_set(&session->error, FAULT_INPUT, "--for bounds the search that --worst makes");
        return error_remedy(&session->error, "add --worst, or leave --for out");
    }
    return true;
}

static bool measure(Session *session, const Assignment *assignment, Timing *timing) {
    Arena *arena = &session->arena;
    Error *error = &session->error;
    bool growth = session_option(session, OPTION_GROWTH) || session_option(session, OPTION_WORST);
    int64_t search_us = 0;
    uint64_t repeats = DEFAULT_REPEATS;
    uint64_t subtask = 0;
    JudgeOptions options;
    if (growth && !assignment->problem->grammar) {
        error_in(error, assignment->problem->path, "--growth makes its inputs from `input`");
        return error_remedy(error, "use a problem file that describes the input");
    }
    if (!session_number(session, OPTION_RUNS, 1, MOST_REPEATS, &repeats) ||
        !session_number(session, OPTION_SUBTASK, 1, assignment->problem->subtask_count, &subtask) ||
        !read_search_time(session, &search_us) ||
        !session_judge_options(session, PURPOSE_BENCH, &options)) {
        return false;
    }
    if (!session_judge(session, PURPOSE_BENCH, assignment, 1, &timing->results)) {
        return false;
    }
    // Judging has stopped showing progress, and this starts it again.
    Engine *engine = session_engine(session);
    if (!engine || !timing_repeat(engine, arena, (size_t)repeats, timing, error)) {
        return false;
    }
    GrowthOptions ladder = {(size_t)subtask, options.seed, search_us};
    if (growth && !timing_growth(engine, arena, ladder, timing, error)) {
        return false;
    }
    if (session_option(session, OPTION_SCALING)) {
        return timing_scaling(engine, arena, timing, error);
    }
    return true;
}

static bool run(Session *session) {
    Assignment assignment = {.problem = session_problem(session, session->arguments.operands[0])};
    Timing timing = {0};
    if (!assignment.problem || !choose_solutions(session, &assignment)) {
        return false;
    }
    if (!measure(session, &assignment, &timing)) {
        return false;
    }
    session_quiet(session);
    if (session->json) {
        timing_write_json(session->json, &timing);
    } else {
        timing_print(&session->out, &timing);
    }
    const char *page = session_option(session, OPTION_HTML);
    return !page || page_write_timing(page, &timing, &session->error);
}

const Command bench_command = {
    .name = "bench",
    .operands = "PROBLEM [SOLUTION...]",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Time solutions repeatedly, and advise a time limit",
    .details = "Without a SOLUTION it times those that the problem lists. It judges them, then\n"
               "repeats each one's slowest tests (10 times, unless --runs says otherwise),\n"
               "interleaved, on one core with the others idle. --subtask applies to --growth.\n"
               "--worst searches for each solution's slowest input for 10s, or as --for says.\n",
    .options = {OPTION_RUNS, OPTION_GROWTH, OPTION_WORST, OPTION_FOR, OPTION_SUBTASK,
                OPTION_SCALING, JUDGING_OPTIONS, OPTION_TESTS, OPTION_LANGUAGE, OPTION_HTML},
    .run = run,
};
