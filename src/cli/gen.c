#include "base/file.h"
#include "base/text.h"
#include "cli/commands.h"
#include "problem/units.h"
#include "report/results_report.h"

#include <string.h>

typedef struct {
    const ProblemResult *judged;
    const char *folder;
} GenOutput;

static bool write_blob(Worker *worker, const GenOutput *output, const Test *test, const Blob *blob,
                       const char *extension) {
    char *name = arena_string(&worker->scratch, test->name);
    for (char *slash = strchr(name, '/'); slash; slash = strchr(slash, '/')) {
        *slash = '-';
    }
    const char *path = arena_format(&worker->scratch, "%s/%s.%s", output->folder, name, extension);
    return blob_load(worker, blob, &worker->input) &&
           file_write(path, buffer_slice(&worker->input.bytes), 0666, &worker->error);
}

static bool write_test(Worker *worker, void *context, size_t index) {
    const GenOutput *output = context;
    const Test *test = &output->judged->tests[index];
    return write_blob(worker, output, test, &test->input, "in") &&
           (!test->has_answer || write_blob(worker, output, test, &test->answer, "ans"));
}

static void report(Session *session, const GenOutput *output) {
    const ProblemResult *judged = output->judged;
    if (session->json) {
        writer_members(session->json,
                       json_pack("{so so so}", "out", value_text(output->folder), "warnings",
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
}

static bool run(Session *session) {
    Assignment assignment = {.problem = session_problem(session, session->arguments.operands[0])};
    Results results;
    if (!assignment.problem || !session_judge(session, PURPOSE_TESTS, &assignment, 1, &results)) {
        return false;
    }
    const char *out = session_option(session, OPTION_OUT);
    GenOutput output = {
        results.problems,
        out && *out ? out : arena_format(&session->arena, "%s-tests", assignment.problem->name)};
    if (!folder_create(output.folder, &session->error) ||
        !engine_each(session->engine, output.judged->test_count, write_test, &output,
                     &session->error)) {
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
    .details = "The folder is PROBLEM-tests unless --out names another. The same problem and seed\n"
               "give the same bytes on every machine and with any number of workers.\n\n"
               "Exits with 1 if a test is invalid; that test is not written.\n",
    .options = {OPTION_OUT, OPTION_SEED, PROBLEM_OPTIONS, OPTION_RERUN},
    .run = run,
};
