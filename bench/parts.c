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

static bool compare(Arena *arena, const char *answer_path, Error *error) {
    Slice answer = file_map(answer_path, 1, GIB);
    Slice output = file_map("/dev/stdin", 1, GIB);
    const char *difference = compare_output(arena, &(Checker){0}, answer, output);
    if (difference) {
        return error_set(error, FAULT_FINDING, "%s", difference);
    }
    return true;
}

static bool generate(Arena *arena, const char *problem_path, Error *error) {
    const Problem *problem = problem_read(arena, problem_path, error);
    if (!problem) {
        return false;
    }
    const Input *input =
        input_generate(arena, &(Region){.grammar = problem->grammar}, &(Recipe){0}, 1, error);
    if (!input) {
        return false;
    }
    SCOPED_BUFFER Buffer text = {0};
    input_print(input, &text);
    return file_write_all(STDOUT_FILENO, buffer_slice(&text));
}

static bool run(Arena *arena, const char *part, const char *path, Error *error) {
    return strcmp(part, "compare") == 0 ? compare(arena, path, error)
                                        : generate(arena, path, error);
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
