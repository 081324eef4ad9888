// Lets a testlib or Kattis checker, in C or C++, run in CMS. `setjudge export` puts the settings
// before this, and the checker's own source after it. The bridge calls that `main` with the
// arguments of its protocol, and prints its score as CMS expects when it exits. It needs glibc.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef BRIDGE_FROM_KATTIS
#define BRIDGE_FROM_KATTIS 0
#define BRIDGE_FULL_SCORE 1.0 // what its points are out of; negative if score.txt does not count
#define BRIDGE_MORE_ARGUMENTS // each followed by a comma
#endif

// What the checker says goes to this file, where CMS cannot take it for the message.
#define BRIDGE_LOG "bridge-log.txt"

enum { BRIDGE_FAILURE = 3, BRIDGE_TEXT = 1 << 16, BRIDGE_SHOWN = 500 };

extern int bridge_checker(int argc, char **argv) __asm__("main");

static char **bridge_given; // by CMS: the program, the input, the answer and the output
static int bridge_score_fd;
static int bridge_message_fd;

// The start of a file, or "" if there is none. It lasts until the next call.
static char *bridge_read(const char *path) {
    static char text[BRIDGE_TEXT];
    int fd = open(path, O_RDONLY);
    ssize_t size = fd < 0 ? 0 : read(fd, text, sizeof text - 1);
    text[size > 0 ? size : 0] = '\0';
    return text;
}

// The number that a text starts with, as a share of `full`; negative if there is none.
static double bridge_share(const char *text, double full) {
    char *end = NULL;
    double score = strtod(text, &end);
    return end == text ? -1 : score / full;
}

// If two lines "points X" differ, one may be quoted from the output, so neither is believed.
static double bridge_testlib_points(const char *said) {
    static const char prefix[] = "points ";
    const char *stated = NULL;
    for (const char *line = said; *line; line += strcspn(line, "\n"), line += *line != '\0') {
        if (strncmp(line, prefix, strlen(prefix)) != 0) {
            continue;
        }
        if (stated && bridge_share(stated, 1) != bridge_share(line + strlen(prefix), 1)) {
            return -1;
        }
        stated = line + strlen(prefix);
    }
    return bridge_share(stated ? stated : said, BRIDGE_FULL_SCORE);
}

// These two give a share from 0 to 1, or a negative number if the checker failed.

static double bridge_testlib_share(int code) {
    static const char partial[] = "partially correct (";
    const char *said = bridge_read(BRIDGE_LOG);
    if (strncmp(said, partial, strlen(partial)) == 0) {
        return bridge_share(said + strlen(partial), 100);
    }
    switch (code) {
    case 0:
        return 1;
    case 1: // wrong answer
    case 2: // presentation error
    case 4: // extra output
    case 8: // unexpected end of file
        return 0;
    case 7:
        return bridge_testlib_points(said);
    default:
        return -1;
    }
}

static double bridge_kattis_share(int code) {
    if (code != 42) {
        return code == 43 ? 0 : -1;
    }
    const char *text = bridge_read("score_multiplier.txt");
    if (*text) {
        return bridge_share(text, 1);
    }
    text = bridge_read("score.txt");
    return *text && BRIDGE_FULL_SCORE > 0 ? bridge_share(text, BRIDGE_FULL_SCORE) : 1;
}

// Runs when the checker exits, and exits in its place. The checker's message may give the answer
// away, so the contestant gets a stock one. CMS refuses a message with control characters.
static void bridge_end(int code, void *unused) {
    (void)unused;
    fflush(NULL);
    double share = BRIDGE_FROM_KATTIS ? bridge_kattis_share(code) : bridge_testlib_share(code);
    char *message = bridge_read("judgemessage.txt");
    message = *message ? message : bridge_read(BRIDGE_LOG);
    for (char *c = message; *c; c++) {
        *c = *c >= ' ' && *c <= '~' ? *c : ' ';
    }
    if (!(share >= 0 && share <= 1 + 1e-9)) {
        dprintf(bridge_message_fd, "the checker failed with exit code %d: %s\n", code, message);
        _exit(BRIDGE_FAILURE);
    }
    const char *stock = share > 0 ? "partial" : "wrong";
    dprintf(bridge_score_fd, "%.12f\n", share < 1 ? share : 1);
    dprintf(bridge_message_fd, "translate:%s\nADMIN_MESSAGE: %.*s\n", share < 1 ? stock : "success",
            (int)BRIDGE_SHOWN, message);
    _exit(0);
}

__attribute__((constructor(101))) static void bridge_redirect(int argc, char **argv) {
    bridge_given = argv;
    bridge_score_fd = dup(STDOUT_FILENO);
    bridge_message_fd = dup(STDERR_FILENO);
    unlink("judgemessage.txt");
    unlink("score.txt");
    unlink("score_multiplier.txt");
    int log = open(BRIDGE_LOG, O_WRONLY | O_CREAT | O_TRUNC, 0666);

    if (argc < 4 || dup2(log, STDERR_FILENO) < 0 ||
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO) < 0 ||
        (BRIDGE_FROM_KATTIS && dup2(open(argv[3], O_RDONLY), STDIN_FILENO) < 0)) {
        _exit(BRIDGE_FAILURE);
    }
    on_exit(bridge_end, NULL);
}

#ifndef __cplusplus
__attribute__((constructor(102)))
#endif
// In C++ the last line of the file calls this, once the checker's own globals are ready.
static int
bridge_begin(void) {
    const char *second = bridge_given[BRIDGE_FROM_KATTIS ? 2 : 3];
    const char *third = BRIDGE_FROM_KATTIS ? "./" : bridge_given[2];
    const char *words[] = {bridge_given[0], bridge_given[1], second, third,
                           BRIDGE_MORE_ARGUMENTS NULL};
    char *arguments[sizeof words / sizeof *words] = {NULL};
    int count = 0;
    for (; words[count]; count++) {
        arguments[count] = strdup(words[count]);
    }
    exit(bridge_checker(count, arguments));
}
