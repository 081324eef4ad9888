#include "base/file.h"
#include "base/translate.h"
#include "cli/commands.h"
#include "cli/contest/tasks.h"
#include "problem/bundled.h"

// Adds what an operand names. The contest keeps its name only while it is the one operand.
static bool add_operand(Session *session, const char *argument, Contest *all) {
    Contest contest;
    if (!tasks_read(session, argument, PREFER_ONE_PROBLEM, &contest)) {
        return false;
    }
    if (all->task_count == 0) {
        *all = contest;
        return true;
    }
    all->name = NULL;
    all->is_one_problem = false;
    notes_append(&session->arena, &all->notes, &contest.notes);
    for (size_t i = 0; i < contest.task_count; i++) {
        *ARENA_PUSH(&session->arena, all->tasks, all->task_count) = contest.tasks[i];
    }
    return true;
}

static bool add_default_problems(Session *session, Contest *all) {
    if (file_kind("problem.yaml") != FILE_MISSING || contest_file_is_at(".")) {
        return add_operand(session, ".", all);
    }
    for (const char *const *name = bundled_problems(&session->arena); *name; name++) {
        if (!add_operand(session, bundled_path(&session->arena, *name), all)) {
            return false;
        }
    }
    if (all->task_count == 0) {
        error_set(&session->error, FAULT_JUDGE, _("the bundled problems are missing"));
        return error_remedy(&session->error, _("install setjudge again, or name a problem"));
    }
    return true;
}

static bool run(Session *session) {
    const Arguments *arguments = &session->arguments;
    Contest contest = {0};
    if (arguments->operand_count == 0 && !add_default_problems(session, &contest)) {
        return false;
    }
    for (size_t i = 0; i < arguments->operand_count; i++) {
        if (!add_operand(session, arguments->operands[i], &contest)) {
            return false;
        }
    }
    Assignment *assignments = ARENA_NEW(&session->arena, Assignment, contest.task_count);
    for (size_t i = 0; i < contest.task_count; i++) {
        const Problem *problem = contest.tasks[i].problem;
        if (problem) {
            assignments[i] = (Assignment){problem, problem->solutions, problem->solution_count};
        }
    }
    Results results;
    if (!tasks_judge(session, PURPOSE_CHECK, &contest, assignments, &results)) {
        return false;
    }
    notes_append(&session->arena, &results.notes, &contest.notes);
    return session_report(session, &results, PURPOSE_CHECK) && tasks_finish(session, &contest);
}

const Command check_command = {
    .name = "check",
    .operands = "[PROBLEM|CONTEST...]",
    .most_operands = SIZE_MAX,
    .summary = N_("Generate the tests, and hold every solution to its expected score"),
    .details =
        N_("Given nothing, it takes ./problem.yaml or ./contest.yaml, or else the bundled\n"
           "problems. A CONTEST is a contest.yaml, or a folder of problems.\n"
           "Each cell of the table has the verdict and points, and below them the worst time\n"
           "and its share of the limit. `>` marks a run that was stopped, and `~` a borderline\n"
           "one. The peak memory is under the solution's name. After the table come the\n"
           "smallest and largest values in each subtask's tests.\n\n"
           "Exits with 1 if an expectation is missed or a test is invalid.\n"),
    .options = {JUDGING_OPTIONS, OPTION_ALL, OPTION_TESTS, OPTION_SANITIZE, OPTION_UPDATE_DIGESTS,
                OPTION_VERBOSE, OPTION_HTML},
    .run = run,
};
