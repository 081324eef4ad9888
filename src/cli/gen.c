#include "base/path.h"
#include "base/translate.h"
#include "cli/commands.h"
#include "cli/contest/tasks.h"
#include "cli/test_folder.h"
#include "problem/units.h"
#include "report/results_report.h"

typedef struct {
    const ProblemResult *judged;
    const char *folder;
    size_t removed; // files of an earlier set
} GenOutput;

static Figure size_of_tests(const ProblemResult *judged) {
    int64_t bytes = 0;
    for (size_t t = 0; t < judged->test_count; t++) {
        bytes += (int64_t)(judged->tests[t].input.size + judged->tests[t].answer.size);
    }
    return figure_size(bytes);
}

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
    console_notes(&session->out, &judged->notes);
    console_print(&session->out, STYLE_PLAIN,
                  ngettext_("Wrote %zu test (%s) to %s.\n", "Wrote %zu tests (%s) to %s.\n",
                            judged->test_count),
                  judged->test_count, size_of_tests(judged).text, output->folder);
    if (output->removed) {
        console_print(&session->out, STYLE_PLAIN,
                      ngettext_("Removed %zu file that an earlier gen wrote.\n",
                                "Removed %zu files that an earlier gen wrote.\n", output->removed),
                      output->removed);
    }
}

static void summarize(Table *summary, const GenOutput *output) {
    const ProblemResult *judged = output->judged;
    size_t findings =
        notes_count(&judged->notes, NOTE_FINDING) + notes_count(&judged->notes, NOTE_FAILURE);
    table_cell(summary, STYLE_PLAIN, "%zu", judged->test_count);
    table_cell(summary, STYLE_PLAIN, "%s", size_of_tests(judged).text);
    table_cell(summary, findings ? STYLE_BAD : STYLE_PLAIN, "%zu", findings);
    table_cell(summary, STYLE_PLAIN, "%s", output->folder);
}

// The context is the folder to write. In a contest, each task gets a folder of its own there.
static bool generate(Session *session, const Task *task, Table *summary, void *context) {
    const char *folder = summary ? path_join(&session->arena, context, task->name) : context;
    Assignment assignment = {.problem = task->problem};
    Results results;
    if (!test_folder_check(session, folder, task->problem) ||
        !session_judge(session, PURPOSE_TESTS, &assignment, 1, &results)) {
        return false;
    }
    GenOutput output = {.judged = results.problems, .folder = folder};
    if (!test_folder_write(session, folder, results.problems, &output.removed)) {
        return false;
    }
    report(session, &output);
    if (summary) {
        summarize(summary, &output);
    }
    return true;
}

static bool run(Session *session) {
    Arena *arena = &session->arena;
    Contest contest;
    if (!tasks_read(session, session->arguments.operands[0], PREFER_ONE_PROBLEM, &contest)) {
        return false;
    }
    const char *out = session_option(session, OPTION_OUT);
    char *folder = out && *out ? arena_string(arena, out)
                               : arena_format(arena, "%s" GENERATED_SUFFIX, contest.stem);
    Table summary = contest_summary_new(
        arena, (const char *[]){_("tests"), _("size"), _("findings"), _("folder"), NULL});
    if (!tasks_each(session, &contest, &summary, generate, folder)) {
        return false;
    }
    if (session->json && !contest.is_one_problem) {
        writer_members(session->json, json_pack("{so}", "out", value_text(folder)));
    }
    tasks_summarize(session, &contest, &summary);
    return tasks_finish(session, &contest);
}

const Command gen_command = {
    .name = "gen",
    .operands = "PROBLEM|CONTEST",
    .least_operands = 1,
    .most_operands = 1,
    .summary = N_("Write the tests as NAME.in and NAME.ans"),
    .details =
        N_("The folder is PROBLEM-tests unless --out names another. The same problem and seed\n"
           "give the same bytes on every machine and with any number of workers.\n"
           "Tests that an earlier gen left there are removed. Other files are kept, and named.\n"
           "For a contest, that folder gets a folder for each problem.\n\n"
           "Exits with 1 if a test is invalid; that test is not written.\n"),
    .options = {OPTION_OUT, OPTION_SEED, PROBLEM_OPTIONS, OPTION_RERUN},
    .run = run,
};
