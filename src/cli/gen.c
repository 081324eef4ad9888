#include "base/text.h"
#include "cli/commands.h"
#include "cli/test_folder.h"
#include "problem/units.h"
#include "report/results_report.h"

typedef struct {
    const ProblemResult *judged;
    const char *folder;
    size_t removed; // files of an earlier set
} GenOutput;

static void report(Session *session, const GenOutput *output) {
    const ProblemResult *judged = output->judged;
    if (session->json) {
        writer_members(session->json,
                       json_pack("{so sI so so}", "out", value_text(output->folder), "removed",
                                 (json_int_t)output->removed, "warnings",
                                 value_notes(&judged->notes, NOTE_ASSUMED, NOTE_WARNING),
                                 "findings",
                                 value_notes(&judged->notes, NOTE_FINDING, NOTE_FAILURE)));
        results_write_tests(session->json, judged);
        return;
    }
    int64_t bytes = 0;
    for (size_t t = 0; t < judged->test_count; t++) {
        bytes += (int64_t)(judged->tests[t].input.size + judged->tests[t].answer.size);
    }
    console_notes(&session->out, &judged->notes);
    console_print(&session->out, STYLE_PLAIN, "Wrote %zu test%s (%s) to %s.\n", judged->test_count,
                  text_plural(judged->test_count), figure_size(bytes).text, output->folder);
    if (output->removed) {
        console_print(&session->out, STYLE_PLAIN, "Removed %zu file%s that an earlier gen wrote.\n",
                      output->removed, text_plural(output->removed));
    }
}

static bool run(Session *session) {
    Assignment assignment = {.problem = session_problem(session, session->arguments.operands[0])};
    if (!assignment.problem) {
        return false;
    }
    const char *out = session_option(session, OPTION_OUT);
    const char *folder =
        out && *out ? out : arena_format(&session->arena, "%s-tests", assignment.problem->name);
    Results results;
    if (!test_folder_check(session, folder, assignment.problem) ||
        !session_judge(session, PURPOSE_TESTS, &assignment, 1, &results)) {
        return false;
    }
    GenOutput output = {.judged = results.problems, .folder = folder};
    if (!test_folder_write(session, folder, results.problems, &output.removed)) {
        return false;
    }
    report(session, &output);
    return true;
}

const Command gen_command = {
    .name = "gen",
    .operands = "PROBLEM",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write the tests as NAME.in and NAME.ans",
    .details =
        "The folder is PROBLEM-tests unless --out names another. The same problem and seed\n"
        "give the same bytes on every machine and with any number of workers.\n"
        "Tests that an earlier gen left there are removed. Other files are kept, and named.\n\n"
        "Exits with 1 if a test is invalid; that test is not written.\n",
    .options = {OPTION_OUT, OPTION_SEED, PROBLEM_OPTIONS, OPTION_RERUN},
    .run = run,
};
