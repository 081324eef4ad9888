#include "tests/unit/run/rig.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"

int rig_setup(void **state) {
    Rig *rig = memory_new(1, sizeof *rig);
    const char *temporary = getenv("TMPDIR");
    rig->isolation = *state ? *(Isolation *)*state : ISOLATION_NONE;
    rig->folder = mkdtemp(path_join(&rig->arena, temporary ? temporary : "/tmp", "rig-XXXXXX"));
    require(rig->folder);
    rig->cache = path_join(&rig->arena, rig->folder, "cache");
    setenv("XDG_CONFIG_HOME", rig->folder, 1);
    *state = rig;
    return 0;
}

int rig_teardown(void **state) {
    Rig *rig = *state;
    runner_free(rig->runner);
    toolchain_close(rig->toolchain);
    folder_remove(rig->folder);
    arena_free(&rig->arena);
    free(rig);
    return 0;
}

Rig *rig_open(void **state) {
    Rig *rig = *state;
    runner_free(rig->runner);
    toolchain_close(rig->toolchain);
    rig->runner = NULL;
    rig->toolchain = toolchain_open(&(ToolchainOptions){rig->cache, rig->isolation}, &rig->error);
    require(rig->toolchain);
    rig->runner = runner_new(rig->toolchain);
    Isolation in_force;
    if (!toolchain_isolation(rig->toolchain, &in_force, &rig->error)) {
        assert_contains(rig->error.cause, "is not available");
        print_message("%s\n", rig->error.cause);
        skip();
    }
    return rig;
}

const char *rig_write(Rig *rig, const char *name, const char *text) {
    const char *path = path_join(&rig->arena, rig->folder, name);
    require(file_write(path, slice_of(text), 0755, &rig->error));
    return path;
}

const Program *rig_build(Rig *rig, const char *path) {
    const Program *program = program_build(rig->runner, &(BuildRequest){.path = path}, &rig->error);
    assert_string_equal(program ? "" : rig->error.cause, "");
    require(program);
    return program;
}

const Program *rig_compile(Rig *rig, const char *code) {
    const char *text = arena_format(&rig->arena,
                                    "#include <fcntl.h>\n#include <signal.h>\n#include <stdio.h>\n"
                                    "#include <stdlib.h>\n#include <string.h>\n"
                                    "#include <sys/stat.h>\n#include <unistd.h>\n%s\n",
                                    code);
    const Program *program = rig_build(rig, rig_write(rig, "program.c", text));
    assert_string_equal(program_info(program)->compiled ? "" : program_info(program)->messages, "");
    return program;
}

RunRequest rig_request(const Program *program, const char *input) {
    return (RunRequest){.program = program,
                        .input = slice_of(input),
                        .input_name = "POST.INP",
                        .output_name = "POST.OUT",
                        .cpu_us = 10 * SECOND,
                        .wall_us = 20 * SECOND,
                        .memory_bytes = 256 * MIB,
                        .output_bytes = 16 * MIB};
}

RunResult rig_run(Rig *rig, RunRequest request) {
    RunResult result;
    bool ran = runner_run(rig->runner, ROLE_SOLUTION, &request, &result, &rig->error);
    assert_string_equal(ran ? "" : rig->error.cause, "");
    return result;
}

const char *rig_text(Rig *rig, Slice bytes) {
    return arena_copy(&rig->arena, bytes);
}
