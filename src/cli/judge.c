#include "cli/commands.h"

#include "base/translate.h"

static bool run(Session *session) {
    Assignment assignment = {.problem = session_problem(session, session->arguments.operands[0])};
    if (!assignment.problem || !session_solutions(session, &assignment)) {
        return false;
    }
    Results results;
    if (!session_judge(session, PURPOSE_JUDGE, &assignment, 1, &results)) {
        return false;
    }
    return session_report(session, &results, PURPOSE_JUDGE);
}

const Command judge_command = {
    .name = "judge",
    .operands = "PROBLEM SOLUTION...",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .summary = N_("Score source files"),
    .details = N_("Examples:\n"
                  "  setjudge judge pick mine.cpp\n"
                  "  setjudge judge Tasks/SUM sum.pas --time-limit 2s\n\n"
                  "Exits with 1 if any of them scores less than full marks.\n"),
    .options = {JUDGING_OPTIONS, OPTION_ALL, OPTION_TESTS, OPTION_LANGUAGE, OPTION_SANITIZE,
                OPTION_VERBOSE, OPTION_HTML},
    .run = run,
};
