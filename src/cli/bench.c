#include "base/file.h"
#include "base/translate.h"
#include "cli/commands.h"
#include "report/timing_report.h"
#include "trial/tasks/task_type.h"

enum { DEFAULT_REPEATS = 10, MOST_REPEATS = 100000, DEFAULT_SEARCH_TIME = 10 * SECOND };

// The solutions on the command line, or else the problem's. One that is in both keeps its role and
// expected score, because the advice on the time limit depends on which solutions should pass.
static bool choose_solutions(Session *session, Assignment *assignment) {
    const Problem *problem = assignment->problem;
    if (session->arguments.operand_count == 1) {
        assignment->solutions = problem->solutions;
        assignment->solution_count = problem->solution_count;
        if (problem->solution_count == 0) {
            error_in(&session->error, problem->path, _("the problem lists no solutions"));
            return error_remedy(&session->error, _("name the ones to time after it"));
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
        return session_time(session, OPTION_BENCH_FOR, SECOND * 3600 * 24, search_us);
    }
    if (session_option(session, OPTION_BENCH_FOR)) {
        error_set(&session->error, FAULT_INPUT, _("--for bounds the search that --worst makes"));
        return error_remedy(&session->error, _("add --worst, or leave --for out"));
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
        error_in(error, assignment->problem->path, _("--growth makes its inputs from `input`"));
        return error_remedy(error, _("use a problem file that describes the input"));
    }
    if (!session_number(session, OPTION_BENCH_RUNS, 1, MOST_REPEATS, &repeats) ||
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
    timing_find_drops(arena, timing);
    // A solution that is named on the command line is one whose times are wanted.
    if (session->arguments.operand_count == 1) {
        timing_mark_only_wrong(timing);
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

static bool report(Session *session, BenchReport bench) {
    session_quiet(session);
    if (session->json) {
        bench_write_json(session->json, bench);
    } else {
        bench_print(&session->out, bench);
    }
    const char *page = session_option(session, OPTION_HTML);
    return !page || bench_write_page(page, bench, &session->error);
}

static bool read_timings(Session *session, const char *path, TimingRecord *record) {
    guard_add_input(&session->arena, &session->guard, path, _("the timings that are compared"));
    return timings_file_read(&session->arena, path, record, &session->error);
}

// Reads the file of --compare, if there is one, for timings with that many subtasks.
static bool read_saved(Session *session, size_t subtask_count, TimingRecord *saved) {
    const char *path = session_option(session, OPTION_COMPARE);
    if (!path) {
        return true;
    }
    if (!read_timings(session, path, saved)) {
        return false;
    }
    if (saved->subtask_count != subtask_count) {
        error_in(&session->error, path, _("these timings of %s have other subtasks: %zu, not %zu"),
                 saved->problem, saved->subtask_count, subtask_count);
        return error_remedy(&session->error, "%s", _("compare timings of the same problem"));
    }
    return true;
}

static bool refuse_options_of_measuring(Session *session) {
    for (const Option *option = bench_command.options; *option != OPTION_END; option++) {
        if (session_option(session, *option) && *option != OPTION_COMPARE &&
            *option != OPTION_HTML) {
            error_set(&session->error, FAULT_INPUT, _("--%s does not apply to saved timings"),
                      option_name(*option));
            return error_remedy(&session->error, "%s",
                                _("leave it out, or name the problem to time it anew"));
        }
    }
    return true;
}

// The operand is a file of saved timings, and nothing is run.
static bool compare_files(Session *session) {
    const char *path = session->arguments.operands[0];
    TimingRecord saved;
    TimingRecord now;
    if (session->arguments.operand_count > 1 || !session_option(session, OPTION_COMPARE)) {
        error_in(&session->error, path, "%s", _("these are saved timings, and not a problem"));
        return error_remedy(&session->error, "%s",
                            _("to compare two such files: setjudge bench NEW --compare OLD"));
    }
    if (!refuse_options_of_measuring(session) || !read_timings(session, path, &now) ||
        !read_saved(session, now.subtask_count, &saved) ||
        !session_guard(session, OPTION_HTML, OUTPUT_REPORT)) {
        return false;
    }
    Contrast contrast = contrast_records(&session->arena, &saved, &now);
    return report(session, (BenchReport){.contrast = &contrast});
}

// Looks at --save and --compare before any time is spent.
static bool prepare_files(Session *session, const Problem *problem, TimingRecord *saved) {
    if (session_option(session, OPTION_SPEED) &&
        (session_option(session, OPTION_SAVE) || session_option(session, OPTION_COMPARE))) {
        error_set(&session->error, FAULT_INPUT, "%s",
                  _("--save and --compare are for measured times, and --speed gives estimates"));
        return error_remedy(&session->error, "%s", _("leave --speed out"));
    }
    return read_saved(session, problem->subtask_count, saved) &&
           session_guard(session, OPTION_SAVE, OUTPUT_TIMINGS);
}

static bool run(Session *session) {
    if (timings_file_recognize(session->arguments.operands[0])) {
        return compare_files(session);
    }
    const char *save = session_option(session, OPTION_SAVE);
    bool compares = session_option(session, OPTION_COMPARE);
    Assignment assignment = {.problem = session_problem(session, session->arguments.operands[0])};
    Timing timing = {0};
    TimingRecord saved = {0};
    TimingRecord now = {0};
    if (!assignment.problem ||
        !task_require_programs(assignment.problem, "bench", &session->error) ||
        !choose_solutions(session, &assignment) ||
        !prepare_files(session, assignment.problem, &saved) ||
        !measure(session, &assignment, &timing)) {
        return false;
    }
    if ((save || compares) && !timing_record(&session->arena, &timing, &now, &session->error)) {
        return false;
    }
    Contrast contrast = compares ? contrast_records(&session->arena, &saved, &now) : (Contrast){0};
    bool reported = report(session, (BenchReport){&timing, compares ? &contrast : NULL});
    return (!save || timings_file_write(save, &now, &session->error)) && reported;
}

const Command bench_command = {
    .name = "bench",
    .operands = "PROBLEM [SOLUTION...]",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = N_("Time solutions repeatedly, and advise a time limit"),
    .details =
        N_("Without a SOLUTION it times those that the problem lists. It judges them, then\n"
           "repeats each one's slowest tests (10 times, unless --runs says otherwise),\n"
           "interleaved, on one core with the others idle. --subtask applies to --growth.\n"
           "--worst searches for each solution's slowest input for 10s, or as --for says.\n\n"
           "Examples:\n"
           "  setjudge bench pick --save lab.json         on the contest's machine\n"
           "  setjudge bench pick --compare lab.json      on yours\n"
           "  setjudge bench new.json --compare old.json  two saved files\n"),
    .options = {OPTION_BENCH_RUNS, OPTION_GROWTH, OPTION_WORST, OPTION_BENCH_FOR, OPTION_SUBTASK,
                OPTION_SCALING, OPTION_SAVE, OPTION_COMPARE, JUDGING_OPTIONS, OPTION_TESTS,
                OPTION_LANGUAGE, OPTION_HTML},
    .run = run,
};
