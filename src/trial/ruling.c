#include "trial/ruling.h"

#include "base/text.h"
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
};

enum { KATTIS_MESSAGE, KATTIS_SCORE, KATTIS_MULTIPLIER, KATTIS_FILE_COUNT };

const char *const ruling_kattis_files[] = {
    [KATTIS_MESSAGE] = "feedback/judgemessage.txt",
    [KATTIS_SCORE] = "feedback/score.txt",
    [KATTIS_MULTIPLIER] = "feedback/score_multiplier.txt",
    [KATTIS_FILE_COUNT] = NULL,
};

static const Ruling accepted = {VERDICT_AC, 1, NULL};

// Null if the text is blank.
static const char *printable_message(Arena *arena, Slice text) {
    text = slice_trim(text);
    return text.size ? text_printable(arena, text, SHOWN_MESSAGE) : NULL;
}

static Ruling program_failed(Arena *arena, const CheckerRun *run) {
    const char *end = tool_describe_end(arena, run->request, run->result);
    return (Ruling){VERDICT_JE, 0, arena_format(arena, "the %s failed: %s", run->role, end)};
}

// What a reported score is out of.
static double full_score(const CheckerRun *run) {
    return run->score_scale != 0 ? run->score_scale : 1;
}

// The ruling for a text that starts with a score out of `full`.
static Ruling from_score(Arena *arena, const CheckerRun *run, Slice score, double full,
                         const char *message) {
    const char *text = text_printable(arena, slice_trim(score), SHOWN_SCORE);
    char *end = NULL;
    double credit = strtod(text, &end) / full;
    bool is_number = end != text && (*end == '\0' || char_is_space(*end));
    bool in_range = credit >= 0 && credit <= 1 + CREDIT_SLACK;
    if (!is_number || !in_range) {
        return (Ruling){VERDICT_JE, 0,
                        arena_format(arena, "the %s gave the score `%s`, not one from 0 to %g",
                                     run->role, text, full)};
    }
    if (credit >= 1 - CREDIT_SLACK) {
        return accepted;
    }
    return (Ruling){credit > 0 ? VERDICT_PC : VERDICT_WA, credit, message};
}

// What follows "points " on the first line that starts so, or else the whole message.
static Slice find_testlib_points(Slice errors, const char *message) {
    static const char prefix[] = "points ";
    while (errors.size) {
        if (slice_starts_with(errors, prefix)) {
            return slice_part(errors, strlen(prefix), errors.size);
        }
        slice_cut(&errors, '\n');
    }
    return slice_of(message);
}

static Ruling read_testlib(Arena *arena, const CheckerRun *run) {
    static const char partial[] = "partially correct (";
    const RunResult *result = run->result;
    Slice errors = slice_trim(result->errors);
    const char *message = printable_message(arena, errors.size ? errors : result->output);
    // quitf(_pc(N), ...) gives N percent. It exits with N, which can equal any of the other codes,
    // so it is known by its message.
    if (slice_starts_with(errors, partial)) {
        Slice rest = slice_part(errors, strlen(partial), errors.size);
        return from_score(arena, run, slice_cut(&rest, ')'), 100, message);
    }
    switch (result->code) {
    case TESTLIB_OK:
        return accepted;
    case TESTLIB_WRONG:
    case TESTLIB_FORMAT:
    case TESTLIB_EXTRA_OUTPUT:
    case TESTLIB_EARLY_END:
        // An uncaught exception in Python or Java exits with 1 as well.
        if (slice_contains(errors, "Traceback (most recent call last)") ||
            slice_contains(errors, "Exception in thread \"")) {
            return program_failed(arena, run);
        }
        return (Ruling){VERDICT_WA, 0, message};
    case TESTLIB_POINTS:
        return from_score(arena, run, find_testlib_points(errors, message), full_score(run),
                          message);
    default: // testlib's _fail, which is 3, or a code that it does not use
        return program_failed(arena, run);
    }
}

static Ruling read_kattis(Arena *arena, const CheckerRun *run) {
    const RunResult *result = run->result;
    const char *message = printable_message(arena, result->collected[KATTIS_MESSAGE]);
    if (!message) {
        message = printable_message(arena, result->errors);
    }
    if (result->code == KATTIS_REJECT) {
        return (Ruling){VERDICT_WA, 0, message};
    }
    if (result->code != KATTIS_ACCEPT) {
        return program_failed(arena, run);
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
        return program_failed(arena, run);
    }
    Slice text = slice_trim(run->result->output);
    const char *newline = memrchr(text.data, '\n', text.size);
    size_t last_line = newline ? (size_t)(newline - text.data) : 0;
    const char *message = printable_message(arena, slice_part(text, 0, last_line));
    return from_score(arena, run, slice_part(text, last_line, text.size), full_score(run), message);
}

static Ruling read_protocol(Arena *arena, const CheckerRun *run) {
    switch (run->protocol) {
    case PROTOCOL_KATTIS:
        return read_kattis(arena, run);
    case PROTOCOL_THEMIS:
        return read_themis(arena, run);
    case PROTOCOL_TESTLIB:
        break;
    }
    return read_testlib(arena, run);
}

Ruling ruling_read(Arena *arena, const CheckerRun *run) {
    if (run->result->end != RUN_EXITED) {
        return program_failed(arena, run);
    }
    Ruling ruling = read_protocol(arena, run);
    if (!ruling.message && ruling.verdict != VERDICT_AC) {
        ruling.message =
            arena_format(arena, "the %s gives it %g out of 1", run->role, ruling.credit);
    }
    return ruling;
}

void ruling_apply(Ruling ruling, Outcome *outcome) {
    outcome->verdict = ruling.verdict;
    outcome->credit = ruling.credit;
    outcome->message = ruling.message;
}
