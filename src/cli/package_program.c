#include "cli/package_program.h"

#include "base/translate.h"
#include "trial/tool.h"

enum { PROGRAM_TIME = 30 * SECOND };

static bool build_and_run(Runner *runner, const char *path, size_t limit, Buffer *output,
                          Error *error) {
    SCOPED_ARENA Arena arena = {0};
    const Program *program = program_build(runner, &(BuildRequest){.path = path}, error);
    if (!program) {
        return false;
    }
    if (!program_info(program)->compiled) {
        return error_in(error, path, _("it does not compile:\n%s"),
                        program_info(program)->messages);
    }
    RunRequest request = tool_request(&arena, &(Tool){0}, program, PROGRAM_TIME, NULL, NULL);
    request.output_bytes = (int64_t)limit;
    RunResult result;
    if (!runner_run(runner, ROLE_TOOL, &request, &result, error)) {
        return false;
    }
    if (result.end != RUN_EXITED || result.code != 0) {
        error_in(error, path, _("it failed: %s"), tool_describe_end(&arena, &request, &result));
        return error_remedy(error,
                            _("mend it; it is run alone, without the package's other files"));
    }
    buffer_add(output, result.output);
    return true;
}

bool package_program_run(const ToolchainOptions *options, const char *path, size_t limit,
                         Buffer *output, Error *error) {
    Toolchain *toolchain = toolchain_open(options, error);
    if (!toolchain) {
        return false;
    }
    Runner *runner = runner_new(toolchain);
    bool done = build_and_run(runner, path, limit, output, error);
    runner_free(runner);
    toolchain_close(toolchain);
    return done;
}
