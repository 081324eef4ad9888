// Single parts of the judge as programs, to be timed whole beside a baseline that does the same.
//
//     parts generate PROBLEM-FILE     prints a maximal test
//     parts validate PROBLEM-FILE     validates the file on standard input
//     parts compare ANSWER            compares the file on standard input with it
#include "base/file.h"
#include "judge/compare.h"
#include "problem/problem_file.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static Slice map(int fd) {
    size_t size = (size_t)lseek(fd, 0, SEEK_END);
    const char *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, fd, 0);
    return data == MAP_FAILED ? slice_of("unreadable") : (Slice){data, size};
}

static bool run(Arena *arena, const char *part, const char *path, Error *error) {
    if (strcmp(part, "compare") == 0) {
        const char *difference =
            compare_output(arena, &(Checker){0}, map(open(path, O_RDONLY)), map(STDIN_FILENO));
        return !difference || error_set(error, FAULT_FINDING, "%s", difference);
    }
    const Problem *problem = problem_read(arena, path, error);
    if (!problem) {
        return false;
    }
    if (strcmp(part, "validate") == 0) {
        Source source = {"the input", map(STDIN_FILENO)};
        return input_read(arena, problem->grammar, &source, NULL, error);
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
