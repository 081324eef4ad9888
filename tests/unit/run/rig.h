// A test rig: a temporary folder with a cache, a toolchain and a runner, for the tests of src/run.
#pragma once

#include "run/program.h"
#include "tests/unit/unit.h"

typedef struct {
    Arena arena;
    const char *folder;
    const char *cache;
    Isolation isolation;
    Toolchain *toolchain;
    Runner *runner;
    Error error;
} Rig;

#define RIGGED(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)

// cmocka's setup and teardown. The test's initial state may point to an Isolation.
int rig_setup(void **state);
int rig_teardown(void **state);
// Opens the toolchain, anew if it is open. Skips the test if the machine lacks the isolation mode.
Rig *rig_open(void **state);
// Writes a file below the rig's folder, and returns its path.
const char *rig_write(Rig *rig, const char *name, const char *text);
// Builds a source that exists, whether or not it compiles.
const Program *rig_build(Rig *rig, const char *path);
// Compiles C, after the usual headers.
const Program *rig_compile(Rig *rig, const char *code);
// A request with generous limits.
RunRequest rig_request(const Program *program, const char *input);
RunResult rig_run(Rig *rig, RunRequest request);
// The slice as a C string.
const char *rig_text(Rig *rig, Slice bytes);
