#include "cli/commands.h"
#include "report/scoreboard.h"

static bool read_tasks(Session *session, Contest *contest, Notes *notes) {
    Task *tasks = NULL;
    if (!package_read_tasks(&session->arena, session->arguments.operands[0], contest->context,
                            &tasks, &contest->task_count, notes, &session->error)) {
        return false;
    }
    contest->tasks = tasks;
    for (size_t t = 0; t < contest->task_count; t++) {
        if (!session_adjust(session, tasks[t].problem)) {
            return false;
        }
    }
    return true;
}

static Assignment assign(Arena *arena, const Contest *contest, size_t task,
                         const Contestant *contestants, size_t count) {
    Solution *solutions = NULL;
    size_t solution_count = 0;
    for (const Contestant *one = contestants; one < contestants + count; one++) {
        if (one->sources[task]) {
            *ARENA_PUSH(arena, solutions, solution_count) =
                (Solution){.name = arena_format(arena, "%s/%s", one->name, one->files[task]),
                           .path = one->sources[task]};
        }
    }
    return (Assignment){contest->tasks[task].problem, solutions, solution_count};
}

// The scoreboard is printed first, so that a file that cannot be written does not hide it.
static bool report(Session *session, const Scoreboard *board) {
    const char *csv = session_option(session, OPTION_CSV);
    const char *xlsx = session_option(session, OPTION_XLSX);
    const char *html = session_option(session, OPTION_HTML);
    if (session->json) {
        scoreboard_write_json(session->json, board);
    } else {
        scoreboard_print(&session->out, board);
    }
    return (!csv || scoreboard_write_csv(csv, board, &session->error)) &&
           (!xlsx || scoreboard_write_xlsx(xlsx, board, &session->error)) &&
           (!html || scoreboard_write_html(html, board, &session->error));
}

static bool run(Session *session) {
    Arena *arena = &session->arena;
    Contest contest = {0};
    Notes notes = {0};
    if (!session_package_context(session, &contest.context) ||
        !read_tasks(session, &contest, &notes)) {
        return false;
    }
    if (!session_engine(session)) {
        return false;
    }
    Contestant *contestants = NULL;
    size_t count = 0;
    if (!contestants_read(arena, session->arguments.operands[1], &contest, &contestants, &count,
                          &notes, &session->error)) {
        return false;
    }
    guard_add_input(arena, &session->guard, session->arguments.operands[0], "the tasks");
    guard_add_input(arena, &session->guard, session->arguments.operands[1],
                    "the contestants' work");
    Assignment *assignments = ARENA_NEW(arena, Assignment, contest.task_count);
    for (size_t t = 0; t < contest.task_count; t++) {
        assignments[t] = assign(arena, &contest, t, contestants, count);
    }
    Results results;
    if (!session_judge(session, PURPOSE_GRADE, assignments, contest.task_count, &results)) {
        return false;
    }
    session->fault = MAX(session->fault, notes_fault(&notes));
    for (size_t i = 0; i < count; i++) {
        session->fault = MAX(session->fault, notes_fault(&contestants[i].notes));
    }
    Scoreboard board = scoreboard_rank(arena, &contest, contestants, count, &results, &notes);
    return report(session, &board);
}

const Command grade_command = {
    .name = "grade",
    .operands = "TASKS CONTESTANTS",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Score a whole class",
    .details =
        "TASKS has a folder for each task, in any layout, or a problem file. CONTESTANTS\n"
        "has a folder for each pupil, with a source named after each task. Either may be\n"
        "a zip. Run it again after a late submission: only what has changed is judged.\n\n"
        "Example:\n"
        "  setjudge grade Tasks Contestants --xlsx marks.xlsx --html marks.html\n\n"
        "In the table, `-` is a task without a source and `?` one that the judge failed on.\n"
        "Low scores, absent pupils and misnamed files do not change the exit code.\n",
    .options = {JUDGING_OPTIONS, OPTION_ALL, OPTION_CSV, OPTION_XLSX, OPTION_HTML},
    .run = run,
};
