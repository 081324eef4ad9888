#include "trial/ruling.h"

#include "base/text.h"
#include "base/translate.h"
#include "trial/stated_shares.h"
#include "trial/testlib_report.h"
#include "trial/tool.h"

#include <stdlib.h>
#include <string.h>

enum { SHOWN_MESSAGE = 600, SHOWN_SCORE = 80 };

// A credit this close to 1 is full credit.
#define CREDIT_SLACK 1e-9

// testlib's exit codes.
enum {
    TESTLIB_OK = 0,
    TESTLIB_WRONG = 1,
    TESTLIB_FORMAT = 2,
    TESTLIB_EXTRA_OUTPUT = 4,
    TESTLIB_POINTS = 7,
    TESTLIB_EARLY_END = 8,
    TESTLIB_TESTSYS_PERCENT = 50, // under -DTESTSYS, _pc(N) exits with 50 + N; otherwise with N
};

enum { KATTIS_MESSAGE, KATTIS_SCORE, KATTIS_MULTIPLIER, KATTIS_FILE_COUNT };

const char *const ruling_kattis_files[] = {
    [KATTIS_MESSAGE] = "feedback/judgemessage.txt",
    [KATTIS_SCORE] = "feedback/score.txt",
    [KATTIS_MULTIPLIER] = "feedback/score_multiplier.txt",
    [KATTIS_FILE_COUNT] = NULL,
};

static const Ruling accepted = {.verdict = VERDICT_AC, .credit = 1};

// Null if the text is blank.
static const char *printable_message(Arena *arena, Slice text) {
    text = slice_trim(text);
    return text.size ? text_printable(arena, text, SHOWN_MESSAGE) : NULL;
}

Ruling ruling_of_failure(Arena *arena, const CheckerRun *run) {
    const char *end = tool_describe_end(arena, run->request, run->result);
    return (Ruling){.verdict = VERDICT_JE,
                    .message =
                        arena_format(arena, NC_("stored", "the %s failed: %s"), run->role, end)};
}

// What a reported score is out of.
static double full_score(const CheckerRun *run) {
    return run->checker->score_scale != 0 ? run->checker->score_scale : 1;
}

static Ruling bad_score(Arena *arena, const CheckerRun *run, Slice score, double most) {
    const char *text = text_printable(arena, slice_trim(score), SHOWN_SCORE);
    return (Ruling){.verdict = VERDICT_JE,
                    .message = arena_format(
                        arena, NC_("stored", "the %s gave the score `%s`, not one from 0 to %g"),
                        run->role, text, most)};
}

// The ruling for a text that starts with a score out of `full`.
static Ruling from_score(Arena *arena, const CheckerRun *run, Slice score, double full,
                         const char *message) {
    const char *text = text_printable(arena, slice_trim(score), SHOWN_SCORE);
    char *end = NULL;
    double credit = strtod(text, &end) / full;
    bool is_number = end != text && (*end == '\0' || char_is_space(*end));
    double most = full == full_score(run) ? MAX(full, run->checker->score_ceiling) : full;
    bool in_range = credit >= 0 && credit <= most / full + CREDIT_SLACK;
    if (!is_number || !in_range) {
        return bad_score(arena, run, score, most);
    }
    if (credit > 1 + CREDIT_SLACK) {
        return (Ruling){.verdict = VERDICT_AC, .credit = credit};
    }
    if (credit >= 1 - CREDIT_SLACK) {
        return accepted;
    }
    return (Ruling){
        .verdict = credit > 0 ? VERDICT_PC : VERDICT_WA, .credit = credit, .message = message};
}

static Ruling from_report(Arena *arena, const CheckerRun *run, const TestlibReport *report) {
    const char *message = printable_message(arena, report->message);
    switch (report->kind) {
    case REPORT_ACCEPTED:
        return run->result->code == TESTLIB_OK ? accepted : ruling_of_failure(arena, run);
    case REPORT_WRONG:
        return (Ruling){.verdict = VERDICT_WA, .message = message};
    case REPORT_POINTS:
        return from_score(arena, run, report->score, full_score(run), message);
    case REPORT_PERCENT:
        return from_score(arena, run, report->score, 100, message);
    case REPORT_FAILED:
    case REPORT_UNWRITABLE:
        break;
    }
    RunResult result = *run->result;
    CheckerRun failed = *run;
    result.errors = report->message;
    failed.result = &result;
    Ruling ruling = ruling_of_failure(arena, &failed);
    ruling.unreported = report->kind == REPORT_UNWRITABLE;
    return ruling;
}

// N, if standard error starts with "partially correct (N)"; else empty.
static Slice stated_percent(Slice errors) {
    if (!slice_starts_with(errors, "partially correct (")) {
        return (Slice){0};
    }
    slice_cut(&errors, '(');
    return slice_cut(&errors, ')');
}

// Exit code 7 says that standard error holds the share: on a line "points X", or as its first word.
// If two such lines differ, one may be quoted from the solution, so neither is believed.
static Ruling from_points_line(Arena *arena, const CheckerRun *run, Slice errors,
                               const char *message) {
    static const char prefix[] = "points ";
    Slice share = {0};
    for (Slice rest = errors; rest.size;) {
        Slice line = slice_cut(&rest, '\n');
        if (!slice_starts_with(line, prefix)) {
            continue;
        }
        line = slice_trim(slice_part(line, strlen(prefix), line.size));
        Slice word = slice_cut(&line, ' ');
        if (share.size && !slice_equal(share, word)) {
            return (Ruling){
                .verdict = VERDICT_JE,
                .message = arena_format(
                    arena, NC_("stored", "the %s printed two different `points` lines:") "\n%s",
                    run->role, message)};
        }
        share = word;
    }
    if (!share.size && stated_percent(errors).size) {
        return from_score(arena, run, stated_percent(errors), 100, message);
    }
    return from_score(arena, run, share.size ? share : slice_of(message), full_score(run), message);
}

// Python and Java exit with 1 after an uncaught exception, as a checker does for WA. The runtime's
// heading tells the two apart, unless the solution printed it too and the checker may be quoting.
static bool ended_by_exception(const CheckerRun *run) {
    static const char *const headings[][2] = {{"python", "Traceback (most recent call last)"},
                                              {"pypy", "Traceback (most recent call last)"},
                                              {"java", "Exception in thread \""}};
    const char *language = program_info(run->request->program)->language;
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        const char *heading = headings[i][1];
        if (strcmp(language, headings[i][0]) != 0 || slice_contains(run->judged_output, heading)) {
            continue;
        }
        for (Slice rest = run->result->errors; rest.size; slice_cut(&rest, '\n')) {
            if (slice_starts_with(rest, heading)) {
                return true;
            }
        }
    }
    return false;
}

// For a program that follows testlib's exit codes, but writes no report.
static Ruling from_exit_code(Arena *arena, const CheckerRun *run) {
    const RunResult *result = run->result;
    Slice errors = slice_trim(result->errors);
    const char *message = printable_message(arena, errors.size ? errors : result->output);
    Slice percent = stated_percent(errors);
    int code = result->code;
    if (code == TESTLIB_WRONG && ended_by_exception(run)) {
        return ruling_of_failure(arena, run);
    }
    switch (code) {
    case TESTLIB_WRONG:
    case TESTLIB_FORMAT:
    case TESTLIB_EXTRA_OUTPUT:
    case TESTLIB_EARLY_END:
        return (Ruling){.verdict = VERDICT_WA, .message = message};
    case TESTLIB_POINTS:
        return from_points_line(arena, run, errors, message);
    default:
        break;
    }
    // _pc(N) exits with N. The text only confirms that the code is meant as a percentage.
    if (slice_equal(percent, slice_of(arena_format(arena, "%d", code))) ||
        slice_equal(percent, slice_of(arena_format(arena, "%d", code - TESTLIB_TESTSYS_PERCENT)))) {
        return from_score(arena, run, percent, 100, message);
    }
    if (code == TESTLIB_OK && percent.size) {
        return (Ruling){.verdict = VERDICT_JE,
                        .message = arena_format(
                            arena,
                            NC_("stored", "the %s exited with 0, which accepts, but said: %s"),
                            run->role, message)};
    }
    // Any other code is testlib's _fail, which is 3, or one that it does not use.
    return code == TESTLIB_OK ? accepted : ruling_of_failure(arena, run);
}

static Ruling read_testlib(Arena *arena, const CheckerRun *run) {
    TestlibReport report;
    if (testlib_report_read(arena, run->result->collected[COLLECTED_REPORT], &report)) {
        return from_report(arena, run, &report);
    }
    return from_exit_code(arena, run);
}

static Ruling read_kattis(Arena *arena, const CheckerRun *run) {
    const RunResult *result = run->result;
    const char *message = printable_message(arena, result->collected[KATTIS_MESSAGE]);
    if (!message) {
        message = printable_message(arena, result->errors);
    }
    if (result->code == KATTIS_REJECT) {
        return (Ruling){.verdict = VERDICT_WA, .message = message};
    }
    if (result->code != KATTIS_ACCEPT) {
        return ruling_of_failure(arena, run);
    }
    if (result->collected[KATTIS_MULTIPLIER].size) {
        return from_score(arena, run, result->collected[KATTIS_MULTIPLIER], 1, message);
    }
    if (result->collected[KATTIS_SCORE].size && full_score(run) > 0) {
        return from_score(arena, run, result->collected[KATTIS_SCORE], full_score(run), message);
    }
    return accepted;
}

// The last line of the output is the score, and the lines before it are the message.
static Ruling read_themis(Arena *arena, const CheckerRun *run) {
    if (run->result->code != 0) {
        return ruling_of_failure(arena, run);
    }
    Slice text = slice_trim(run->result->output);
    const char *newline = memrchr(text.data, '\n', text.size);
    size_t last_line = newline ? (size_t)(newline - text.data) : 0;
    const char *message = printable_message(arena, slice_part(text, 0, last_line));
    return from_score(arena, run, slice_part(text, last_line, text.size), full_score(run), message);
}

static Ruling from_stated_share(Arena *arena, const CheckerRun *run, StatedShare stated,
                                const char *message) {
    if (stated.found && !stated.conflicting) {
        Slice share = slice_of(arena_format(arena, "%.15g", stated.share));
        return from_score(arena, run, share, 1, message);
    }
    return (Ruling){.verdict = VERDICT_JE,
                    .message =
                        arena_format(arena, NC_("stored", "the %s printed %s:") "\n%s", run->role,
                                     stated.found ? NC_("stored", "two different scores")
                                                  : NC_("stored", "no line such as `partial 3/10`"),
                                     message ? message : "")};
}

static Ruling read_coci(Arena *arena, const CheckerRun *run) {
    Slice errors = run->result->errors;
    if (run->result->code != TESTLIB_POINTS) {
        return from_exit_code(arena, run);
    }
    return from_stated_share(arena, run, stated_share_coci(errors),
                             printable_message(arena, errors));
}

static Ruling read_peg(Arena *arena, const CheckerRun *run) {
    const RunResult *result = run->result;
    if (result->code != TESTLIB_OK && result->code != TESTLIB_WRONG) {
        return ruling_of_failure(arena, run);
    }
    StatedShare stated = stated_share_peg(result->output);
    if (!stated.found) {
        return from_exit_code(arena, run);
    }
    return from_stated_share(arena, run, stated, printable_message(arena, result->output));
}

// The message, with CMS's stock text in place of a first line such as "translate:wrong".
static const char *cms_message(Arena *arena, Slice errors) {
    static const char *const stock[][2] = {
        {"success", NC_("stored", "Output is correct")},
        {"partial", NC_("stored", "Output is partially correct")},
        {"wrong", NC_("stored", "Output isn't correct")}};
    Slice rest = slice_trim(errors);
    Slice line = slice_cut(&rest, '\n');
    bool asks_for_stock = slice_equal(slice_cut(&line, ':'), slice_of("translate"));
    for (size_t i = 0; asks_for_stock && i < COUNT_OF(stock); i++) {
        if (slice_equal(slice_trim(line), slice_of(stock[i][0]))) {
            const char *more = printable_message(arena, rest);
            return more ? arena_format(arena, "%s\n%s", stock[i][1], more) : stock[i][1];
        }
    }
    return printable_message(arena, errors);
}

// The first line of the output is the score and nothing else, and standard error is the message.
static Ruling read_cms(Arena *arena, const CheckerRun *run) {
    if (run->result->code != 0) {
        return ruling_of_failure(arena, run);
    }
    Slice output = slice_trim(run->result->output);
    Slice score = slice_trim(slice_cut(&output, '\n'));
    const char *message = cms_message(arena, run->result->errors);
    bool is_one_word = !slice_contains(score, " ") && !slice_contains(score, "\t");
    Ruling ruling = is_one_word ? from_score(arena, run, score, full_score(run), message)
                                : bad_score(arena, run, score, full_score(run));
    if (ruling.verdict == VERDICT_JE && message) {
        ruling.message = arena_format(arena, "%s\n%s", ruling.message, message);
    }
    return ruling;
}

static Ruling read_protocol(Arena *arena, const CheckerRun *run) {
    switch (run->protocol) {
    case PROTOCOL_KATTIS:
        return read_kattis(arena, run);
    case PROTOCOL_THEMIS:
        return read_themis(arena, run);
    case PROTOCOL_COCI:
        return read_coci(arena, run);
    case PROTOCOL_PEG:
        return read_peg(arena, run);
    case PROTOCOL_CMS:
        return read_cms(arena, run);
    case PROTOCOL_TESTLIB:
        break;
    }
    return read_testlib(arena, run);
}

Ruling ruling_read(Arena *arena, const CheckerRun *run) {
    if (run->result->end != RUN_EXITED) {
        return ruling_of_failure(arena, run);
    }
    Ruling ruling = read_protocol(arena, run);
    if (!ruling.message && ruling.verdict != VERDICT_AC) {
        ruling.message = arena_format(arena, NC_("stored", "the %s gives it %g out of 1"),
                                      run->role, ruling.credit);
    }
    return ruling;
}

void ruling_apply(Ruling ruling, Outcome *outcome) {
    outcome->verdict = ruling.verdict;
    outcome->credit = ruling.credit;
    outcome->message = ruling.message;
}
