// Lets a checker or interactor, in C or C++, run on a judge with another protocol. `setjudge
// export` puts the settings before this, and the program's own source after it. The bridge calls
// that `main` with the arguments that it expects, and translates its verdict when it exits.
//
// It needs GCC or Clang. A bridge to Themis also builds on Windows, with MinGW; the others need
// glibc, which hands a constructor the program's arguments.
#ifdef __cplusplus
#include <cstdlib>
#include <iostream>
#endif
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

enum {
    BRIDGE_TESTLIB, // as a target: DMOJ's use of it, with points as a percentage
    BRIDGE_KATTIS,
    BRIDGE_THEMIS,
    BRIDGE_CMS,
};

// Stand-ins for the settings, so that the file builds on its own.
#ifndef BRIDGE_FROM
static int bridge_from = BRIDGE_TESTLIB;
static int bridge_to = BRIDGE_KATTIS;
#define BRIDGE_FROM bridge_from
#define BRIDGE_TO bridge_to
#define BRIDGE_INTERACTIVE 0
#define BRIDGE_SCALE 1.0 // what the program's points are out of; negative if score.txt is ignored
#define BRIDGE_INPUT_NAME "" // of the files in Themis's folders
#define BRIDGE_OUTPUT_NAME ""
#define BRIDGE_MORE_ARGUMENTS // each followed by a comma
#endif

enum {
    BRIDGE_BROKEN = 3,
    BRIDGE_POINTS = 7,
    BRIDGE_KATTIS_RIGHT = 42,
    BRIDGE_KATTIS_WRONG = 43,
    BRIDGE_PATH = 4096,
    BRIDGE_TEXT = 1 << 16,
    BRIDGE_SHOWN = 500,
};

// 32-bit Windows puts "_" before the names of functions.
#define BRIDGE_QUOTED(text) #text
#define BRIDGE_SYMBOL(prefix, name) BRIDGE_QUOTED(prefix) name
extern int bridge_main(int argc, char **argv) __asm__(BRIDGE_SYMBOL(__USER_LABEL_PREFIX__, "main"));

// One of the program's standard streams, led into a pipe.
typedef struct {
    int original; // the judge's
    int reading_end;
    char text[BRIDGE_TEXT];
} BridgeStream;

static int bridge_argc;
static char **bridge_argv;
static int bridge_exit_code = -1;
static BridgeStream bridge_output;
static BridgeStream bridge_errors;

// Catching what the program says

// Nobody reads the pipe until the program has ended, so a full one must not hold it up.
static void bridge_catch(BridgeStream *stream, int fd) {
    int ends[2];
#ifdef _WIN32
    int failed = _pipe(ends, 1 << 26, _O_BINARY);
#else
    int failed =
        pipe(ends) || fcntl(ends[0], F_SETFL, O_NONBLOCK) || fcntl(ends[1], F_SETFL, O_NONBLOCK);
#endif
    stream->original = dup(fd);
    if (failed || dup2(ends[1], fd) < 0) {
        _exit(BRIDGE_BROKEN);
    }
    close(ends[1]);
    stream->reading_end = ends[0];
}

// Keeps the start of what was written.
static void bridge_release(BridgeStream *stream, int fd) {
    close(fd);
    long got = 1;
    for (long size = 0; got > 0; size += got) {
        got = read(stream->reading_end, stream->text + size, (unsigned)(BRIDGE_TEXT - 1 - size));
    }
}

// Writes to the judge. It does without `stdout` and `stderr`, which the program may have closed.
static void bridge_say(const BridgeStream *stream, const char *format, ...) {
    static char text[2 * BRIDGE_TEXT];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (write(stream->original, text, (unsigned)size) < 0) {
        _exit(BRIDGE_BROKEN);
    }
}

// The start of a file, or "" if there is none. It lasts until the next call.
static char *bridge_read(const char *path) {
    static char text[BRIDGE_TEXT];
    FILE *file = fopen(path, "rb");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = '\0';
    if (file) {
        fclose(file);
    }
    return text;
}

// Reading its verdict. Each of these gives a share from 0 to 1, or a negative one if it failed.

static double bridge_share(const char *text, double full) {
    char *end = NULL;
    double score = strtod(text, &end);
    return end == text || !strchr(") \t\r\n", *end) ? -1 : score / full;
}

// From the lines that start with `prefix`, or `otherwise` if there is none. If two differ, one may
// be quoted from the solution's output, so neither is believed.
static double bridge_stated_share(const char *prefix, double full, double otherwise) {
    int found = 0;
    double share = otherwise;
    for (const char *line = bridge_errors.text; *line; line += *line != '\0') {
        if (strncmp(line, prefix, strlen(prefix)) == 0) {
            double stated = bridge_share(line + strlen(prefix), full);
            share = found && stated != share ? -1 : stated;
            found = 1;
        }
        line += strcspn(line, "\n");
    }
    return share;
}

static double bridge_testlib_share(int code) {
    static const char partial[] = "partially correct (";
    const char *said = bridge_errors.text;
    if (strncmp(said, partial, strlen(partial)) == 0) {
        return bridge_share(said + strlen(partial), 100);
    }
    switch (code) {
    case 1: // wrong answer
    case 2: // presentation error
    case 4: // extra output
    case 8: // unexpected end of file
        return 0;
    case BRIDGE_POINTS:
        return bridge_stated_share("points ", BRIDGE_SCALE, bridge_share(said, BRIDGE_SCALE));
    default:
        break;
    }
    // _pc(N) exits with N, perhaps after lines of the program's own.
    double share = bridge_stated_share(partial, 100, -1);
    if (share == code / 100.0) {
        return share;
    }
    return code == 0 ? 1 : -1;
}

static double bridge_kattis_share(int code) {
    if (code != BRIDGE_KATTIS_RIGHT) {
        return code == BRIDGE_KATTIS_WRONG ? 0 : -1;
    }
    const char *text = bridge_read("score_multiplier.txt");
    if (*text) {
        return bridge_share(text, 1);
    }
    text = bridge_read("score.txt");
    return *text && BRIDGE_SCALE > 0 ? bridge_share(text, BRIDGE_SCALE) : 1;
}

static double bridge_given_share(int code) {
    if (BRIDGE_FROM == BRIDGE_CMS) {
        return code == 0 ? bridge_share(bridge_output.text, BRIDGE_SCALE) : -1;
    }
    return BRIDGE_FROM == BRIDGE_KATTIS ? bridge_kattis_share(code) : bridge_testlib_share(code);
}

// Telling the judge. Each of these returns the exit code.

// The message becomes one line, so that no part of it is taken for the line with the points.
static int bridge_tell_dmoj(double share, char *message) {
    for (char *end = strchr(message, '\n'); end; end = strchr(end, '\n')) {
        *end = ' ';
    }
    if (share > 0 && share < 1) {
        bridge_say(&bridge_errors, "points %.10f\n", 100 * share);
    }
    bridge_say(&bridge_errors, "checker: %s\n", message);
    if (share > 0) {
        return share < 1 ? BRIDGE_POINTS : 0;
    }
    return 1;
}

static char *bridge_feedback_path(const char *name) {
    static char path[BRIDGE_PATH];
    snprintf(path, sizeof path, "%s/%s", bridge_argv[3], name);
    return path;
}

static void bridge_write_feedback(const char *name, const char *text) {
    FILE *file = fopen(bridge_feedback_path(name), "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0) {
        _exit(BRIDGE_BROKEN);
    }
}

// In a problem with scores, the fourth argument is what the test is worth.
static int bridge_tell_kattis(double share, const char *message) {
    int scored = bridge_argc > 4 && share > 0;
    bridge_write_feedback("judgemessage.txt", message);
    if (scored) {
        char score[64];
        snprintf(score, sizeof score, "%.15g\n", share * strtod(bridge_argv[4], NULL));
        bridge_write_feedback("score.txt", score);
    }
    return share >= 1 || scored ? BRIDGE_KATTIS_RIGHT : BRIDGE_KATTIS_WRONG;
}

static int bridge_tell_themis(double share, const char *message) {
    bridge_say(&bridge_output, "%s\n%.10f\n", message, share);
    return 0;
}

// The checker's message may give the answer away, so the contestant gets a stock one. CMS refuses a
// message with control characters.
static int bridge_tell_cms(double share, char *message) {
    for (char *c = message; *c; c++) {
        *c = *c >= ' ' && *c <= '~' ? *c : ' ';
    }
    const char *stock = share > 0 ? "partial" : "wrong";
    bridge_say(&bridge_output, "%.12f\n", share);
    bridge_say(&bridge_errors, "translate:%s\nADMIN_MESSAGE: %.*s\n", share < 1 ? stock : "success",
               (int)BRIDGE_SHOWN, message);
    return 0;
}

static int bridge_tell(double share, char *message) {
    if (!(share >= 0 && share <= 1 + 1e-9)) {
        bridge_say(&bridge_errors, "no valid score, and exit code %d: %s", bridge_exit_code,
                   message);
        return BRIDGE_BROKEN;
    }
    share = share > 1 - 1e-9 ? 1 : share;
    switch (BRIDGE_TO) {
    case BRIDGE_KATTIS:
        return bridge_tell_kattis(share, message);
    case BRIDGE_THEMIS:
        return bridge_tell_themis(share, message);
    case BRIDGE_CMS:
        return bridge_tell_cms(share, message);
    default:
        return bridge_tell_dmoj(share, message);
    }
}

// Starting and ending

// Runs after the program's own destructors, and exits in its place.
__attribute__((noreturn)) static void bridge_finish(void) {
#ifdef __cplusplus
    std::cout.flush();
    std::clog.flush();
#endif
    fflush(NULL);
    if (!BRIDGE_INTERACTIVE) {
        bridge_release(&bridge_output, 1);
    }
    bridge_release(&bridge_errors, 2);
    double share = bridge_given_share(bridge_exit_code);
    char *message = bridge_errors.text;
    if (BRIDGE_FROM == BRIDGE_KATTIS && *bridge_read("judgemessage.txt")) {
        message = bridge_read("judgemessage.txt");
    }
    _exit(bridge_tell(share, message));
}

// The program's calls of `exit` come here. testlib may make a second one from a destructor.
__attribute__((noreturn)) static void bridge_exit(int code) {
    int is_exiting = bridge_exit_code >= 0;
    bridge_exit_code = code & 0xff;
    if (is_exiting) {
        bridge_finish();
    }
    exit(code);
}

__attribute__((constructor(101))) static void bridge_prepare(int argc, char **argv) {
    bridge_argc = argc;
    bridge_argv = argv;
    if (BRIDGE_TO != BRIDGE_THEMIS && argc < 4) {
        _exit(BRIDGE_BROKEN);
    }
    if (!BRIDGE_INTERACTIVE) {
        bridge_catch(&bridge_output, 1);
    }
    bridge_catch(&bridge_errors, 2);
    atexit(bridge_finish);
}

typedef struct {
    const char *input;
    const char *answer;
    const char *output;
} BridgeFiles;

// Kattis gives the contestant's output on standard input.
static BridgeFiles bridge_kattis_files(void) {
    static char output[BRIDGE_PATH];
    BridgeFiles files = {bridge_argv[1], bridge_argv[2], output};
    snprintf(output, sizeof output, "%s", bridge_feedback_path("output"));
    if (BRIDGE_INTERACTIVE) {
        return files;
    }
    char block[BRIDGE_PATH];
    FILE *file = fopen(output, "wb");
    for (size_t size; file && (size = fread(block, 1, sizeof block, stdin)) > 0;) {
        fwrite(block, 1, size, file);
    }
    if (!file || ferror(file) || fclose(file) != 0) {
        _exit(BRIDGE_BROKEN);
    }
    return files;
}

// Themis gives the test's folder and then the output's on standard input, a line each.
static BridgeFiles bridge_themis_files(void) {
    static const char *const names[] = {BRIDGE_INPUT_NAME, BRIDGE_OUTPUT_NAME, BRIDGE_OUTPUT_NAME};
    static char paths[3][2 * BRIDGE_PATH];
    char folder[BRIDGE_PATH];
    for (int i = 0; i < 3; i++) {
        if (i != 1 && !fgets(folder, sizeof folder, stdin)) {
            _exit(BRIDGE_BROKEN);
        }
        sprintf(paths[i], "%.*s/%s", (int)strcspn(folder, "\r\n"), folder, names[i]);
    }
    BridgeFiles files = {paths[0], paths[1], paths[2]};
    return files;
}

static BridgeFiles bridge_files(void) {
    if (BRIDGE_TO == BRIDGE_THEMIS) {
        return bridge_themis_files();
    }
    if (BRIDGE_TO == BRIDGE_KATTIS) {
        return bridge_kattis_files();
    }
    int answer = BRIDGE_TO == BRIDGE_CMS ? 2 : 3;
    BridgeFiles files = {bridge_argv[1], bridge_argv[answer], bridge_argv[5 - answer]};
    return files;
}

#ifndef __cplusplus
__attribute__((constructor(102)))
#endif
// In C++ the last line of the file calls this, once the program's own globals are ready.
static int
bridge_run(void) {
    BridgeFiles files = bridge_files();
    const char *words[] = {"checker", files.input, files.answer, files.output,
                           BRIDGE_MORE_ARGUMENTS NULL};
    if (BRIDGE_FROM == BRIDGE_TESTLIB) {
        words[2] = files.output;
        words[3] = files.answer;
    }
    if (BRIDGE_FROM == BRIDGE_KATTIS) {
        words[3] = "./";
        remove("judgemessage.txt");
        remove("score.txt");
        remove("score_multiplier.txt");
        if (!freopen(files.output, "rb", stdin)) {
            _exit(BRIDGE_BROKEN);
        }
    }
    // A program may write to its arguments.
    static char copies[sizeof words / sizeof *words][2 * BRIDGE_PATH];
    static char *arguments[sizeof words / sizeof *words];
    int count = 0;
    for (; words[count]; count++) {
        arguments[count] = strncpy(copies[count], words[count], sizeof *copies - 1);
    }
    bridge_exit(bridge_main(count, arguments));
}

#ifdef __cplusplus
namespace std {
using ::bridge_exit;
} // namespace std
#endif
#define exit bridge_exit
#undef THEMIS // some versions of testlib would speak Themis's protocol themselves
