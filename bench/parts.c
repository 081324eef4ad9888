// Single parts of the judge as programs, to be timed whole beside a baseline that does the same.
//
//     parts generate PROBLEM-FILE     prints a maximal test
//     parts compare ANSWER            compares the file on standard input with it
#include "base/file.h"
#include "problem/problem_file.h"
#include "trial/compare.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool run(Arena *arena, const char *part, const char *path, Error *error) {
    if (strcmp(part, "compare") == 0) {
        const char *difference = compare_output(arena, &(Checker){0}, file_map(path, 1, GIB),
                                                file_map("/dev/stdin", 1, GIB));
        return !difference || error_set(error, FAULT_FINDING, "%s", difference);
    }
    const Problem *problem = problem_read(arena, path, error);
    if (!problem) {
        return false;
    }
    SCOPED_BUFFER Buffer text = {0};
    const Input *input =
        input_generate(arena, &(Region){.grammar = problem->grammar}, &(Recipe){0}, 1, error);
    if (input) {
        input_print(input, &text);
    }
    return input && file_write_all(STDOUT_FILENO, buffer_slice(&text));
}

int main(int argc, char **argv) {
    SCOPED_ARENA Arena arena = {0};
    Error error = {0};
    if (argc == 3 && run(&arena, argv[1], argv[2], &error)) {
        return 0;
    }
    fprintf(stderr, "parts: %s\n", error_render(&arena, &error));
    return 1;
}
