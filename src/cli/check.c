#include "base/file.h"
#include "cli/commands.h"

static bool add_problem(Session *session, const char *argument, Assignment **assignments,
                        size_t *count) {
    Problem *problem = session_problem(session, argument);
    if (problem) {
        *ARENA_PUSH(&session->arena, *assignments, *count) =
            (Assignment){problem, problem->solutions, problem->solution_count};
    }
    return problem != NULL;
}

static bool add_default_problems(Session *session, Assignment **assignments, size_t *count) {
    if (file_kind("problem.yaml") != FILE_MISSING) {
        return add_problem(session, ".", assignments, count);
    }
    for (const char *const *name = bundled_problems(&session->arena); *name; name++) {
        if (!add_problem(session, bundled_path(&session->arena, *name), assignments, count)) {
            return false;
        }
    }
    if (*count == 0) {
        error_set(&session->error, FAULT_JUDGE, "the bundled problems are missing");
        return error_remedy(&session->error, "install setjudge again, or name a problem");
    }
    return true;
}

static bool run(Session *session) {
    const Arguments *arguments = &session->arguments;
    Assignment *assignments = NULL;
    size_t count = 0;
    if (arguments->operand_count == 0 && !add_default_problems(session, &assignments, &count)) {
        return false;
    }
    for (size_t i = 0; i < arguments->operand_count; i++) {
        if (!add_problem(session, arguments->operands[i], &assignments, &count)) {
            return false;
        }
    }
    Results results;
    if (!session_judge(session, PURPOSE_CHECK, assignments, count, &results)) {
        return false;
    }
    return session_report(session, &results, PURPOSE_CHECK);
}

const Command check_command = {
    .name = "check",
    .operands = "[PROBLEM...]",
    .most_operands = SIZE_MAX,
    .summary = "Generate the tests, and hold every solution to its expected score",
    .details =
        "Without a PROBLEM it takes ./problem.yaml, or else the bundled problems.\n"
        "Each cell of the table has the verdict and points, and below them the worst time\n"
        "and its share of the limit. `>` marks a run that was stopped, and `~` a borderline\n"
        "one. The peak memory is under the solution's name. After the table come the\n"
        "smallest and largest values in each subtask's tests.\n\n"
        "Exits with 1 if an expectation is missed or a test is invalid.\n",
    .options = {JUDGING_OPTIONS, OPTION_ALL, OPTION_TESTS, OPTION_SANITIZE, OPTION_UPDATE_DIGESTS,
                OPTION_VERBOSE, OPTION_HTML},
    .run = run,
};
