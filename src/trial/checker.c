#include "trial/checker.h"

#include "base/text.h"
#include "trial/tool.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_CHECKER_TIME = 5 * SECOND, SHOWN_MESSAGE = 600 };

typedef enum {
    TESTLIB_OK,
    TESTLIB_WRONG,
    TESTLIB_FORMAT,
    TESTLIB_FAIL,
    TESTLIB_EXTRA_OUTPUT,
    TESTLIB_POINTS = 7,
    TESTLIB_EARLY_END,
} TestlibCode;

typedef enum { JUDGE_MESSAGE, SCORE, SCORE_MULTIPLIER } KattisFile;

// A checker or interactor that has ended.
typedef struct {
    Arena *arena;
    const char *role;
    const RunRequest *request;
    const RunResult *result;
    double scale; // that a reported score is out of
} Ended;

static void add_file(Arena *arena, RunRequest *request, RunFile **files, const char *name,
                     Slice data) {
    *ARENA_PUSH(arena, *files, request->file_count) = (RunFile){name, data};
    request->files = *files;
}

static RunRequest request_for(Arena *arena, const Trial *trial, bool interactive,
                              const Evidence *evidence) {
    static const char *const testlib_arguments[] = {"input", "output", "answer", NULL};
    static const char *const testlib_results[] = {"output", NULL};
    static const char *const kattis_arguments[] = {"input", "answer", "feedback/", NULL};
    static const char *const kattis_results[] = {"feedback/judgemessage.txt", "feedback/score.txt",
                                                 "feedback/score_multiplier.txt", NULL};
    const Tool *tool = interactive ? &trial->interactor : &trial->checker.program;
    const char *const *fixed[] = {testlib_arguments, kattis_arguments, NULL};
    RunRequest request = tool_request(
        arena, interactive ? trial->interactor_program : trial->checker_program,
        MAX(LEAST_CHECKER_TIME, 3 * trial->limits.time_us), fixed[tool->protocol], tool->arguments);
    request.output_bytes = MAX(trial->limits.output_bytes, 64 * MIB);
    RunFile *files = NULL;
    if (tool->protocol == PROTOCOL_THEMIS) {
        const char *input = trial->input_name;
        const char *output = trial->output_name;
        add_file(arena, &request, &files, arena_format(arena, "test/%s", input), evidence->input);
        add_file(arena, &request, &files, arena_format(arena, "test/%s", output), evidence->answer);
        add_file(arena, &request, &files, arena_format(arena, "work/%s", input), evidence->input);
        add_file(arena, &request, &files, arena_format(arena, "work/%s", output), evidence->output);
        request.input = slice_of("test/\nwork/\n");
        return request;
    }
    add_file(arena, &request, &files, "input", evidence->input);
    add_file(arena, &request, &files, "answer", evidence->answer);
    if (tool->protocol == PROTOCOL_KATTIS) {
        add_file(arena, &request, &files, "feedback/", (Slice){0});
        request.collect = kattis_results;
        request.input = evidence->output;
    } else if (interactive) {
        request.collect = testlib_results;
    } else {
        add_file(arena, &request, &files, "output", evidence->output);
    }
    return request;
}

static const char *said(const Ended *ended, Slice text) {
    text = slice_trim(text);
    return text.size ? text_printable(ended->arena, text, SHOWN_MESSAGE) : NULL;
}

static Ruling broken(const Ended *ended) {
    return (Ruling){VERDICT_JE, 0,
                    arena_format(ended->arena, "the %s failed: %s", ended->role,
                                 tool_describe_end(ended->arena, ended->request, ended->result))};
}

static Ruling scored(const Ended *ended, Slice number, double scale, const char *message) {
    const char *text = text_printable(ended->arena, slice_trim(number), 80);
    char *end = NULL;
    double credit = strtod(text, &end) / scale;
    if (end == text || (*end && !char_is_space(*end)) || !(credit >= 0 && credit <= 1 + 1e-9)) {
        return (Ruling){VERDICT_JE, 0,
                        arena_format(ended->arena,
                                     "the %s gave the score `%s`, not one from 0 to %g",
                                     ended->role, text, scale)};
    }
    if (credit >= 1 - 1e-9) {
        return (Ruling){VERDICT_AC, 1, NULL};
    }
    return (Ruling){credit > 0 ? VERDICT_PC : VERDICT_WA, credit, message};
}

static Ruling testlib_ruling(const Ended *ended) {
    static const char partial[] = "partially correct (";
    static const char points[] = "points ";
    const RunResult *result = ended->result;
    Slice errors = slice_trim(result->errors);
    const char *message = said(ended, errors.size ? errors : result->output);
    // _pc(N) is N percent. It exits with N, which can be any of the other codes.
    if (slice_starts_with(errors, partial)) {
        Slice rest = slice_part(errors, sizeof partial - 1, errors.size);
        return scored(ended, slice_cut(&rest, ')'), 100, message);
    }
    switch (result->code) {
    case TESTLIB_OK:
        return (Ruling){VERDICT_AC, 1, NULL};
    case TESTLIB_WRONG:
    case TESTLIB_FORMAT:
    case TESTLIB_EXTRA_OUTPUT:
    case TESTLIB_EARLY_END:
        // An uncaught exception in Python or Java exits with 1 as well.
        if (slice_contains(errors, "Traceback (most recent call last)") ||
            slice_contains(errors, "Exception in thread \"")) {
            return broken(ended);
        }
        return (Ruling){VERDICT_WA, 0, message};
    case TESTLIB_POINTS:
        while (errors.size && !slice_starts_with(errors, points)) {
            slice_cut(&errors, '\n');
        }
        return scored(ended,
                      errors.size ? slice_part(errors, sizeof points - 1, errors.size)
                                  : slice_of(message),
                      ended->scale, message);
    default:
        return broken(ended);
    }
}

static Ruling kattis_ruling(const Ended *ended) {
    const RunResult *result = ended->result;
    const char *message = said(ended, result->collected[JUDGE_MESSAGE]);
    message = message ? message : said(ended, result->errors);
    if (result->code != KATTIS_ACCEPT) {
        return result->code == KATTIS_REJECT ? (Ruling){VERDICT_WA, 0, message} : broken(ended);
    }
    if (result->collected[SCORE_MULTIPLIER].size) {
        return scored(ended, result->collected[SCORE_MULTIPLIER], 1, message);
    }
    if (result->collected[SCORE].size && ended->scale > 0) {
        return scored(ended, result->collected[SCORE], ended->scale, message);
    }
    return (Ruling){VERDICT_AC, 1, NULL};
}

static Ruling themis_ruling(const Ended *ended) {
    if (ended->result->code != 0) {
        return broken(ended);
    }
    Slice text = slice_trim(ended->result->output);
    const char *newline = memrchr(text.data, '\n', text.size);
    size_t last = newline ? (size_t)(newline - text.data) : 0;
    return scored(ended, slice_part(text, last, text.size), ended->scale,
                  said(ended, slice_part(text, 0, last)));
}

static Ruling ruling_of(Ended *ended, const Trial *trial, Protocol protocol) {
    ended->scale = trial->checker.score_scale != 0 ? trial->checker.score_scale : 1;
    if (ended->result->end != RUN_EXITED) {
        return broken(ended);
    }
    Ruling ruling = protocol == PROTOCOL_TESTLIB  ? testlib_ruling(ended)
                    : protocol == PROTOCOL_KATTIS ? kattis_ruling(ended)
                                                  : themis_ruling(ended);
    if (!ruling.message && ruling.verdict != VERDICT_AC) {
        ruling.message =
            arena_format(ended->arena, "the %s gives it %g out of 1", ended->role, ruling.credit);
    }
    return ruling;
}

Ruling checker_run(Worker *worker, const Trial *trial, const Evidence *evidence) {
    RunRequest request = request_for(&worker->scratch, trial, false, evidence);
    RunResult result;
    if (!runner_run(worker->runner, ROLE_TOOL, &request, &result, &worker->error)) {
        return (Ruling){VERDICT_JE, 0, error_render(&worker->scratch, &worker->error)};
    }
    Ended ended = {&worker->scratch, "checker", &request, &result, 0};
    return ruling_of(&ended, trial, trial->checker.program.protocol);
}

RunRequest interactor_request(Arena *arena, const Trial *trial, const Evidence *evidence) {
    return request_for(arena, trial, true, evidence);
}

Ruling interactor_ruling(Arena *arena, const Trial *trial, const RunRequest *request,
                         const RunResult *result) {
    Ended ended = {arena, "interactor", request, result, 0};
    return ruling_of(&ended, trial, trial->interactor.protocol);
}
