#include "base/file.h"
#include "cli/commands.h"

static bool assign(Session *session, const char *argument, Assignment **assignments,
                   size_t *count) {
    Problem *problem = session_problem(session, argument);
    if (problem) {
        *ARENA_PUSH(&session->arena, *assignments, *count) =
            (Assignment){problem, problem->solutions, problem->solution_count};
    }
    return problem != NULL;
}

static bool assign_defaults(Session *session, Assignment **assignments, size_t *count) {
    if (file_kind("problem.yaml") != FILE_MISSING) {
        return assign(session, ".", assignments, count);
    }
    for (const char *const *name = bundled_problems(&session->arena); *name; name++) {
        if (!assign(session, bundled_path(&session->arena, *name), assignments, count)) {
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
    bool read = arguments->operand_count > 0 || assign_defaults(session, &assignments, &count);
    for (size_t i = 0; i < arguments->operand_count && read; i++) {
        read = assign(session, arguments->operands[i], &assignments, &count);
    }
    Results results;
    return read && session_judge(session, PURPOSE_CHECK, assignments, count, &results) &&
           session_report(session, &results, PURPOSE_CHECK);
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
