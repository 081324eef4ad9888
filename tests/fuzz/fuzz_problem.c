// The problem-file reader, from the bytes of a file to a Problem or a rendered error.
#include "base/file.h"
#include "problem/problem_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    SCOPED_ARENA Arena arena = {0};
    SCOPED_FD int file = memfd_create("problem", MFD_CLOEXEC);
    Error error = {0};
    // In this folder, the names 0, 1 and 2 are there for the file to refer to.
    const char *path = arena_format(&arena, "/proc/self/fd/%d", file);
    if (!file_write_all(file, (Slice){(const char *)data, size}) ||
        (!problem_read(&arena, path, &error) &&
         (error.fault != FAULT_INPUT || !error.remedy[0] || !error_render(&arena, &error)[0]))) {
        abort();
    }
    return 0;
}
