// What the checkers in this folder share. Each stands for one of DMOJ's own checkers, and is run as
// testlib's are: with the input, the output and the answer, and with 0 for accepted and 1 for
// wrong. They are valid as C and as C++.
#ifndef DMOJ_COMPARISON_H
#define DMOJ_COMPARISON_H

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_ACCEPTED = 0, EXIT_WRONG = 1, EXIT_CHECKER_FAILED = 3 };

typedef struct {
    char *data;
    size_t size;
} Text;

typedef struct {
    Text *items;
    size_t count;
} Pieces;

static inline void *allocate(size_t size) {
    void *memory = malloc(size + 1);
    if (!memory) {
        exit(EXIT_CHECKER_FAILED);
    }
    return memory;
}

static inline Text read_text(const char *path) {
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size < 0 || fseek(file, 0, SEEK_SET) != 0) {
        exit(EXIT_CHECKER_FAILED);
    }
    Text text = {(char *)allocate((size_t)size), (size_t)size};
    if (fread(text.data, 1, text.size, file) != text.size) {
        exit(EXIT_CHECKER_FAILED);
    }
    fclose(file);
    return text;
}

// Reads the files that the arguments name.
static inline void read_both(int count, char **arguments, Text *output, Text *answer) {
    if (count < 4) {
        exit(EXIT_CHECKER_FAILED);
    }
    *output = read_text(arguments[2]);
    *answer = read_text(arguments[3]);
}

static inline int is_line_end(int byte) {
    return byte == '\n' || byte == '\r';
}

// Cuts the text at every separator. Empty pieces are dropped, unless `keeps_empty`.
static inline Pieces split(Text text, int (*is_separator)(int), int keeps_empty) {
    size_t most = 1;
    for (size_t i = 0; i < text.size; i++) {
        most += is_separator((unsigned char)text.data[i]) != 0;
    }
    Pieces pieces = {(Text *)allocate(most * sizeof(Text)), 0};
    size_t start = 0;
    for (size_t i = 0; i <= text.size; i++) {
        if (i < text.size && !is_separator((unsigned char)text.data[i])) {
            continue;
        }
        if (keeps_empty || i > start) {
            Text piece = {text.data + start, i - start};
            pieces.items[pieces.count++] = piece;
        }
        start = i + 1;
    }
    return pieces;
}

static inline int compare_texts(const void *left, const void *right) {
    const Text *a = (const Text *)left;
    const Text *b = (const Text *)right;
    int order = memcmp(a->data, b->data, a->size < b->size ? a->size : b->size);
    return order ? order : (a->size > b->size) - (a->size < b->size);
}

static inline Pieces sorted(Pieces pieces) {
    qsort(pieces.items, pieces.count, sizeof(Text), compare_texts);
    return pieces;
}

// The exit code. `name` says what the pieces are, such as "lines".
static inline int rule_on(Pieces output, Pieces answer, const char *name) {
    if (output.count != answer.count) {
        fprintf(stderr, "expected %lu %s, found %lu\n", (unsigned long)answer.count, name,
                (unsigned long)output.count);
        return EXIT_WRONG;
    }
    for (size_t i = 0; i < output.count; i++) {
        if (compare_texts(&output.items[i], &answer.items[i]) != 0) {
            fprintf(stderr, "the %s are not those of the answer\n", name);
            return EXIT_WRONG;
        }
    }
    return EXIT_ACCEPTED;
}

#endif
