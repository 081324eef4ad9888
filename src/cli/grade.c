#include "base/translate.h"
#include "cli/commands.h"
#include "cli/contest/tasks.h"
#include "report/scoreboard.h"

static Assignment assign(Arena *arena, const Contest *contest, size_t task,
                         const Contestant *contestants, size_t count) {
    Solution *solutions = NULL;
    size_t solution_count = 0;
    for (const Contestant *one = contestants; one < contestants + count; one++) {
        if (one->sources[task]) {
            *ARENA_PUSH(arena, solutions, solution_count) =
                (Solution){.name = arena_format(arena, "%s/%s", one->name, one->files[task]),
                           .path = one->sources[task],
                           .outputs = one->outputs[task]};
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
    Contest contest;
    PackageContext context;
    if (!tasks_read(session, session->arguments.operands[0], PREFER_TASKS, &contest)) {
        return false;
    }
    if (contest_sound_count(&contest) == 0) {
        return tasks_finish(session, &contest);
    }
    Notes notes = contest.notes;
    Contestant *contestants = NULL;
    size_t count = 0;
    if (!session_package_context(session, &context) || !session_engine(session) ||
        !contestants_read(arena, session->arguments.operands[1], &contest, context, &contestants,
                          &count, &notes, &session->error)) {
        return false;
    }
    guard_add_input(arena, &session->guard, session->arguments.operands[1],
                    _("the contestants' work"));
    Assignment *assignments = ARENA_NEW(arena, Assignment, contest.task_count);
    size_t source_count = 0;
    for (size_t t = 0; t < contest.task_count; t++) {
        assignments[t] = assign(arena, &contest, t, contestants, count);
        source_count += assignments[t].solution_count;
    }
    if (source_count == 0) {
        notes_add(arena, &notes, NOTE_WARNING, "nothing_handed_in",
                  _("nobody in %s has a source for any task; it should hold a folder for each "
                    "pupil, with files such as %s.cpp"),
                  session->arguments.operands[1], contest.tasks[0].name);
    }
    Results results;
    if (!tasks_judge(session, PURPOSE_GRADE, &contest, assignments, &results)) {
        return false;
    }
    session->fault = MAX(session->fault, notes_fault(&notes));
    for (size_t i = 0; i < count; i++) {
        session->fault = MAX(session->fault, notes_fault(&contestants[i].notes));
    }
    Scoreboard board = scoreboard_rank(arena, &contest, contestants, count, &results, &notes);
    return report(session, &board) && tasks_finish(session, &contest);
}

const Command grade_command = {
    .name = "grade",
    .operands = "TASKS CONTESTANTS",
    .least_operands = 2,
    .most_operands = 2,
    .summary = N_("Score a whole class"),
    .details =
        N_("TASKS has a folder for each task, in any layout, or is a contest.yaml, which can\n"
           "set each task's marks and limits. CONTESTANTS has a folder for each pupil, with a\n"
           "source named after each task. Either may be a zip. Run it again after a late\n"
           "submission: only what has changed is judged.\n\n"
           "Example:\n"
           "  setjudge grade Tasks Contestants --xlsx marks.xlsx --html marks.html\n\n"
           "In the table, `-` is a task without a source and `?` one that the judge failed on.\n"
           "Low scores, absent pupils and misnamed files do not change the exit code.\n"),
    .options = {JUDGING_OPTIONS, OPTION_ALL, OPTION_CSV, OPTION_XLSX, OPTION_HTML},
    .run = run,
};
