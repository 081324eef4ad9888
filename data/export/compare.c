// A checker that compares an output with its answer, for judges that have no such comparison of
// their own. `setjudge export` puts the settings before it. It is plain C that also builds as C++.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TESTLIB 0
#define KATTIS 1
#define THEMIS 2

#define TOKENS 0
#define LINES 1
#define EXACT 2
#define FILLED_LINES 3

#ifndef PROTOCOL
#define PROTOCOL TESTLIB
#define COMPARISON TOKENS
#define IGNORE_CASE 0
#define TOLERANT 0
#define ABSOLUTE_TOLERANCE 0.0
#define RELATIVE_TOLERANCE 0.0
#define OUTPUT_NAME ""
#endif

enum { BROKEN = 3, LONGEST_PATH = 4096 };

typedef struct {
    FILE *file;
    char *word;
    size_t size;
    size_t room;
    size_t lines; // the line ends before the word
} Reader;

// Carriage returns do not count, so that files from Windows match.
static int next_byte(Reader *reader) {
    int c = '\r';
    while (c == '\r') {
        c = reader->file ? getc(reader->file) : EOF;
    }
    return c;
}

// Reads a word, or under EXACT the whole file. At the end, the word is empty.
static void next_word(Reader *reader) {
    int c = next_byte(reader);
    for (reader->lines = 0; COMPARISON != EXACT && isspace(c); c = next_byte(reader)) {
        reader->lines += c == '\n';
    }
    for (reader->size = 0;; c = next_byte(reader)) {
        if (reader->size == reader->room) {
            reader->room = 2 * reader->room + 64;
            char *larger = (char *)realloc(reader->word, reader->room);
            if (!larger) {
                exit(BROKEN);
            }
            reader->word = larger;
        }
        if (c == EOF || (COMPARISON != EXACT && isspace(c))) {
            break;
        }
        reader->word[reader->size++] = (char)(IGNORE_CASE ? tolower(c) : c);
    }
    reader->word[reader->size] = '\0';
    if (c != EOF) {
        ungetc(c, reader->file);
    }
}

static long double magnitude(long double number) {
    return number < 0 ? -number : number;
}

static int read_number(const Reader *reader, long double *number) {
    char *end = NULL;
    *number = strtold(reader->word, &end);
    return strspn(reader->word, "0123456789+-.eE") == reader->size && !*end &&
           magnitude(*number) < 1e4900L;
}

static int words_match(const Reader *answer, const Reader *output) {
    if (answer->size == output->size && memcmp(answer->word, output->word, answer->size) == 0) {
        return 1;
    }
    long double right = 0;
    long double given = 0;
    if (!TOLERANT || !read_number(answer, &right) || !read_number(output, &given)) {
        return 0;
    }
    long double error = magnitude(right - given) / (1 + 1e-9L);
    return error <= ABSOLUTE_TOLERANCE || error <= RELATIVE_TOLERANCE * magnitude(right);
}

static int lines_match(size_t expected, size_t found, int is_first) {
    if (COMPARISON == FILLED_LINES) {
        return is_first || (expected > 0) == (found > 0);
    }
    return COMPARISON != LINES || expected == found;
}

static int files_match(Reader *answer, Reader *output) {
    for (int is_first = 1;; is_first = 0) {
        next_word(answer);
        next_word(output);
        if (answer->size == 0 || output->size == 0) {
            return answer->size == output->size;
        }
        if (!lines_match(answer->lines, output->lines, is_first) || !words_match(answer, output)) {
            return 0;
        }
    }
}

// Themis gives the test's folder and then the output's, a line each.
static FILE *open_in_next_folder(void) {
    char folder[LONGEST_PATH] = "";
    char path[2 * LONGEST_PATH];
    if (!fgets(folder, sizeof folder, stdin)) {
        exit(BROKEN);
    }
    snprintf(path, sizeof path, "%.*s/%s", (int)strcspn(folder, "\r\n"), folder, OUTPUT_NAME);
    return fopen(path, "rb");
}

int main(int argc, char **argv) {
    static Reader answer;
    static Reader output;
    if (PROTOCOL == THEMIS) {
        answer.file = open_in_next_folder();
        output.file = open_in_next_folder();
    } else if (argc >= 4) {
        answer.file = fopen(argv[PROTOCOL == KATTIS ? 2 : 3], "rb");
        output.file = PROTOCOL == KATTIS ? stdin : fopen(argv[2], "rb");
    }
    if (!answer.file) {
        return BROKEN;
    }
    int right = files_match(&answer, &output);
    if (PROTOCOL == THEMIS) {
        puts(right ? "Correct\n1.0" : "Wrong answer\n0.0");
        return 0;
    }
    if (!right) {
        fputs("the output differs from the answer\n", stderr);
    }
    return PROTOCOL == KATTIS ? 43 - right : !right;
}
