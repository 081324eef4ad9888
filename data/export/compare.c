// A checker that compares an output with its answer, for judges that have no such comparison of
// their own. `setjudge export` puts the settings before it, and setjudge's own comparison in place
// of its header. It is plain C that also builds as C++.
#include "../../src/trial/compare_core.h"

#include <stdio.h>

#define TESTLIB 0
#define KATTIS 1
#define THEMIS 2
#define CMS 3

// Stand-ins for the settings, so that the file builds on its own.
#ifndef PROTOCOL
#define PROTOCOL TESTLIB
#define COMPARISON MATCH_TOKENS
#define IGNORE_CASE 0
#define TOLERANT 0
#define ABSOLUTE_TOLERANCE 0.0
#define RELATIVE_TOLERANCE 0.0
#define OUTPUT_NAME ""
#endif

enum { BROKEN = 3, KATTIS_RIGHT = 42, KATTIS_WRONG = 43, LONGEST_PATH = 4096 };

// The file's text without its carriage returns, so that files from Windows match. A null file is
// an empty text.
static MatchText read_text(FILE *file) {
    char *data = NULL;
    size_t size = 0;
    size_t room = 0;
    for (;;) {
        if (size == room) {
            room = 2 * room + 4096;
            char *larger = (char *)realloc(data, room);
            if (!larger) {
                exit(BROKEN);
            }
            data = larger;
        }
        int c = file ? getc(file) : EOF;
        if (c == EOF) {
            MatchText text = {data, size};
            return text;
        }
        if (c != '\r') {
            data[size++] = (char)c;
        }
    }
}

// Themis gives the test's folder and then the output's on standard input, a line each.
static FILE *open_in_next_folder(void) {
    char folder[LONGEST_PATH] = "";
    char path[2 * LONGEST_PATH];
    if (!fgets(folder, sizeof folder, stdin)) {
        exit(BROKEN);
    }
    snprintf(path, sizeof path, "%.*s/%s", (int)strcspn(folder, "\r\n"), folder, OUTPUT_NAME);
    return fopen(path, "rb");
}

// Gives the verdict as the protocol wants it, and returns the exit code.
static int report(bool right) {
    if (PROTOCOL == THEMIS) {
        puts(right ? "Correct\n1.0" : "Wrong answer\n0.0");
        return 0;
    }
    if (PROTOCOL == CMS) {
        puts(right ? "1.0" : "0.0");
        fputs(right ? "translate:success\n" : "translate:wrong\n", stderr);
        return 0;
    }
    if (!right) {
        fputs("the output differs from the answer\n", stderr);
    }
    if (PROTOCOL == KATTIS) {
        return right ? KATTIS_RIGHT : KATTIS_WRONG;
    }
    return right ? 0 : 1;
}

int main(int argc, char **argv) {
    static const MatchRules rules = {COMPARISON,         IGNORE_CASE,        TOLERANT,
                                     ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE, NULL};
    static FILE *answer_file;
    static FILE *output_file;
    static MatchText answer;
    static MatchText output;
    if (PROTOCOL == THEMIS) {
        answer_file = open_in_next_folder();
        output_file = open_in_next_folder();
    } else if (PROTOCOL == KATTIS && argc >= 4) {
        answer_file = fopen(argv[2], "rb");
        output_file = stdin;
    } else if (PROTOCOL == CMS && argc >= 4) {
        answer_file = fopen(argv[2], "rb");
        output_file = fopen(argv[3], "rb");
    } else if (argc >= 4) {
        answer_file = fopen(argv[3], "rb");
        output_file = fopen(argv[2], "rb");
    }
    if (!answer_file) {
        return BROKEN;
    }
    answer = read_text(answer_file);
    output = read_text(output_file);
    MatchDifference difference;
    return report(match_output(&rules, answer, output, &difference));
}
