// Lets a testlib checker or interactor, in C or C++, run on another judge. `setjudge export` puts
// the settings before this, and the program's own source after it. The bridge calls that `main`
// with the arguments of testlib, and translates its verdict when it exits. It needs glibc.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef BRIDGE_SCALE
#define BRIDGE_SCALE 1.0 // what the program's points are out of
#define BRIDGE_KATTIS 1  // else DMOJ, with points as a percentage
#define BRIDGE_INTERACTIVE 0
#endif

enum { BRIDGE_BROKEN = 3, BRIDGE_POINTS = 7, BRIDGE_PATH = 4096, BRIDGE_MESSAGE = 1 << 16 };

extern int bridge_main(int argc, char **argv) __asm__("main");

static int bridge_argc;
static char **bridge_argv;
static int bridge_errors[2]; // a pipe that catches what the program says
static int bridge_real_errors;

static char *bridge_feedback_path(char *path, const char *name) {
    snprintf(path, BRIDGE_PATH, "%s/%s", bridge_argv[3], name);
    return path;
}

// The share of the test's points that the program gave, from 0 to 1; negative if it failed.
static double bridge_credit(int code, const char *message) {
    const char *percent = strstr(message, "partially correct (");
    const char *points = strstr(message, "points ");
    if (percent == message) {
        return strtod(strchr(percent, '(') + 1, NULL) / 100;
    }
    if (code == BRIDGE_POINTS) {
        return strtod(points ? strchr(points, ' ') : message, NULL) / BRIDGE_SCALE;
    }
    if (code == 0) {
        return 1;
    }
    // testlib's wrong answer, presentation error, extra output and unexpected end of file.
    return code == 1 || code == 2 || code == 4 || code == 8 ? 0 : -1;
}

static void bridge_write_feedback(const char *name, const char *text) {
    char path[BRIDGE_PATH];
    FILE *file = fopen(bridge_feedback_path(path, name), "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0) {
        _exit(BRIDGE_BROKEN);
    }
}

// Runs when the program exits, and exits in its place with the verdict in the other judge's terms.
static void bridge_finish(int code, void *unused) {
    static char message[BRIDGE_MESSAGE];
    (void)unused;
    fflush(NULL);
    ssize_t size = read(bridge_errors[0], message, sizeof message - 1);
    message[size > 0 ? size : 0] = '\0';
    double credit = bridge_credit(code, message);
    if (!(credit >= 0 && credit <= 1 + 1e-9)) {
        dprintf(bridge_real_errors, "%s", message);
        _exit(BRIDGE_BROKEN);
    }
    if (!BRIDGE_KATTIS) {
        int status = credit >= 1 ? 0 : 1;
        if (credit > 0 && credit < 1) {
            dprintf(bridge_real_errors, "points %.10f\n", 100 * credit);
            status = BRIDGE_POINTS;
        }
        dprintf(bridge_real_errors, "checker: %s", message);
        _exit(status);
    }
    // In a problem with scores, the fourth argument is what the test is worth.
    int scored = bridge_argc > 4;
    bridge_write_feedback("judgemessage.txt", message);
    if (scored && credit > 0) {
        snprintf(message, sizeof message, "%.15g\n", credit * strtod(bridge_argv[4], NULL));
        bridge_write_feedback("score.txt", message);
    }
    _exit(credit >= 1 || (scored && credit > 0) ? 42 : 43);
}

// Kattis gives the contestant's output on standard input, and testlib wants it in a file.
static void bridge_save_output(const char *path) {
    char block[BRIDGE_PATH];
    FILE *file = fopen(path, "wb");
    for (size_t size; file && (size = fread(block, 1, sizeof block, stdin)) > 0;) {
        fwrite(block, 1, size, file);
    }
    if (!file || ferror(file) || fclose(file) != 0) {
        _exit(BRIDGE_BROKEN);
    }
}

__attribute__((constructor(101))) static void bridge_prepare(int argc, char **argv) {
    bridge_argc = argc;
    bridge_argv = argv;
    bridge_real_errors = dup(STDERR_FILENO);
    if (argc < 4 || pipe(bridge_errors) != 0 || dup2(bridge_errors[1], STDERR_FILENO) < 0) {
        _exit(BRIDGE_BROKEN);
    }
    fcntl(bridge_errors[0], F_SETFL, O_NONBLOCK);
    fcntl(bridge_errors[1], F_SETFL, O_NONBLOCK);
    on_exit(bridge_finish, NULL);
}

#ifndef __cplusplus
__attribute__((constructor(102)))
#endif
// In C++ the last line of the file calls this, once the program's own globals are ready.
static int
bridge_run(void) {
    static char output[BRIDGE_PATH];
    if (!BRIDGE_KATTIS) {
        exit(bridge_main(bridge_argc, bridge_argv));
    }
    char *arguments[] = {bridge_argv[0], bridge_argv[1], bridge_feedback_path(output, "output"),
                         bridge_argv[2], NULL};
    if (!BRIDGE_INTERACTIVE) {
        bridge_save_output(output);
    }
    exit(bridge_main(4, arguments));
}
