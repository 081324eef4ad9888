#include "run/program.h"

#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "run/build/fast_build.h"
#include "run/build/grader_objects.h"
#include "run/build/precompiled_header.h"
#include "run/toolchain_parts.h"

#include <string.h>
#include <unistd.h>

// A lone source is compiled under an alias such as "source.cpp". This puts its real name back into
// the compiler's messages.
static const char *with_true_name(Arena *arena, const char *messages, const char *alias,
                                  const char *name) {
    SCOPED_BUFFER Buffer text = {0};
    const char *found = alias ? strstr(messages, alias) : NULL;
    while (found) {
        buffer_add(&text, (Slice){messages, (size_t)(found - messages)});
        buffer_add_text(&text, name);
        messages = found + strlen(alias);
        found = strstr(messages, alias);
    }
    buffer_add_text(&text, messages);
    return arena_copy(arena, buffer_slice(&text));
}

// Many packages leave testlib.h out, since their own judge has it installed.
static const char *with_testlib_remedy(Arena *arena, const char *messages, const char *folder) {
    if (!folder || !strstr(messages, " testlib.h: No such file")) {
        return messages;
    }
    return arena_format(
        arena,
        "%s\n" NC_("stored", "put testlib.h, from https://github.com/MikeMirzayanov/testlib, into "
                             "%s, where it serves every problem"),
        messages, folder);
}

// Compiles into `program->cached`, and stores the result if it would be the same another time.
static bool compile_program(Arena *scratch, ProgramBuilder *builder, const BuildInputs *inputs,
                            Program *program, Error *error) {
    Compilation compilation;
    bool built = compile_with_grader(scratch, builder, inputs, &compilation, error);
    if (built) {
        cached_program_encode(&compilation.cached, &compilation.executable);
        const char *folder = compilation.repeatable ? builder->programs_folder : NULL;
        built = cached_program_from_bytes(&program->arena, folder,
                                          buffer_slice(&compilation.executable), &program->cached,
                                          error);
    }
    buffer_free(&compilation.executable);
    return built;
}

static bool build(Toolchain *toolchain, const BuildRequest *request, Program *program,
                  Error *error) {
    SCOPED_ARENA Arena scratch = {0};
    BuildInputs inputs;
    if (!build_inputs_read(&scratch, &toolchain->builder, request, &inputs, error)) {
        return false;
    }
    if (inputs.refusal) {
        program->cached =
            (CachedProgram){.language = inputs.sources.language->name,
                            .main = "",
                            .messages = arena_string(&program->arena, inputs.refusal)};
        return true;
    }
    if (request->fast &&
        !fast_build_inputs(&scratch, &toolchain->builder, request->coverage, &inputs, error)) {
        return false;
    }
    program->language = inputs.sources.language;
    program->installed = inputs.installed;
    if (!compile_recall(&program->arena, &toolchain->builder, &inputs, &program->cached) &&
        !compile_program(&scratch, &toolchain->builder, &inputs, program, error)) {
        return false;
    }
    const char *name = text_printable(&scratch, slice_of(path_name(request->path)), NAME_MAX);
    const char *messages =
        with_true_name(&program->arena, program->cached.messages, inputs.sources.alias, name);
    program->info.messages =
        with_testlib_remedy(&program->arena, messages, toolchain->builder.languages.shared_headers);
    return true;
}

// Hands a finished program to the toolchain, or frees one that is not.
static const Program *publish(Toolchain *toolchain, Program *program, bool finished) {
    const CachedProgram *cached = &program->cached;
    if (!finished) {
        built_program_free(program);
        return NULL;
    }
    const char *messages = program->info.messages ? program->info.messages : cached->messages;
    program->info = (ProgramInfo){.digest = cached->key,
                                  .compiled = cached->compiled,
                                  .fast = cached->fast,
                                  .language = cached->language,
                                  .messages = messages,
                                  .windows_hint = cached->windows_hint};
    if (program->installed && (!cached->executable_size || cached->dynamic)) {
        program->readable = &program->installed->readable;
    }
    pthread_mutex_lock(&toolchain->lock);
    if (cached->executable_size) {
        toolchain->executable_count++;
        // Grading hundreds of programs must not use up the descriptors. Past a quarter of them,
        // executables are mapped, and are copied when a sandbox needs them.
        if (toolchain->executable_count > (size_t)sysconf(_SC_OPEN_MAX) / 4) {
            cached_program_map_executable(&program->cached);
        }
    }
    program->next = toolchain->programs;
    toolchain->programs = program;
    pthread_mutex_unlock(&toolchain->lock);
    return program;
}

const Program *program_build(Runner *runner, const BuildRequest *request, Error *error) {
    Toolchain *toolchain = runner_toolchain(runner);
    Program *program = memory_new(1, sizeof *program);
    return publish(toolchain, program, build(toolchain, request, program, error));
}

BuildForecast program_forecast(Toolchain *toolchain, const BuildRequest *request) {
    SCOPED_ARENA Arena arena = {0};
    ProgramBuilder *builder = &toolchain->builder;
    BuildInputs inputs;
    Error ignored;
    if (!build_inputs_read(&arena, builder, request, &inputs, &ignored) || inputs.refusal ||
        cached_program_exists(builder->programs_folder, inputs.key)) {
        return (BuildForecast){0};
    }
    PrecompiledHeader header = {0};
    inputs = grader_objects_left_out(&arena, &inputs);
    bool wants_header = precompiled_header_for(&arena, builder, &inputs, &header);
    return (BuildForecast){.compiles = true, .wants_header = wants_header, .header = header.key};
}

const ProgramInfo *program_info(const Program *program) {
    return &program->info;
}

bool program_code_digest(const Program *program, Digest *digest, Error *error) {
    const CachedProgram *cached = &program->cached;
    SCOPED_BUFFER Buffer bytes = {0};
    if (!cached_program_to_bytes(cached, &bytes, error)) {
        return false;
    }
    *digest = digest_of(slice_part(buffer_slice(&bytes), 0, cached->executable_size));
    for (size_t i = 0; i < cached->file_count; i++) {
        digest_add_bytes(digest, cached->files[i].data);
    }
    return true;
}

bool program_executable(const Program *program, Buffer *out, Error *error) {
    size_t start = out->size;
    if (!program_pack(program, out, error)) {
        return false;
    }
    out->size = start + program->cached.executable_size;
    return true;
}

bool program_pack(const Program *program, Buffer *out, Error *error) {
    SCOPED_BUFFER Buffer bytes = {0};
    if (!cached_program_to_bytes(&program->cached, &bytes, error)) {
        return false;
    }
    buffer_add(out, buffer_slice(&bytes));
    return true;
}

// For a program that was not built from its sources here: finds its language, and the interpreter
// or libraries that run it. A static executable needs neither.
static bool find_runtime(Toolchain *toolchain, Program *program, Error *error) {
    const CachedProgram *cached = &program->cached;
    program->language = builder_language(&toolchain->builder, cached->language, error);
    bool interpreted = cached->compiled && !cached->executable_size;
    if (!program->language || (interpreted && !program->language->run[0])) {
        error_set(error, FAULT_JUDGE,
                  _("this machine does not run the language `%s` as the other does"),
                  cached->language);
        return error_remedy(error, _("give every machine the same languages.yaml"));
    }
    if (!cached->compiled || (cached->executable_size && !cached->dynamic)) {
        return true;
    }
    program->installed = builder_installed(&toolchain->builder, program->language, error);
    return program->installed != NULL;
}

const Program *program_unpack(Toolchain *toolchain, Slice packed, Error *error) {
    Program *program = memory_new(1, sizeof *program);
    bool adopted = cached_program_from_bytes(&program->arena, toolchain->builder.programs_folder,
                                             packed, &program->cached, error);
    return publish(toolchain, program, adopted && find_runtime(toolchain, program, error));
}

const Program *program_recall(Toolchain *toolchain, Digest digest) {
    Program *program = memory_new(1, sizeof *program);
    bool loaded = cached_program_load(&program->arena, toolchain->builder.programs_folder, digest,
                                      &program->cached);
    return publish(toolchain, program, loaded && find_runtime(toolchain, program, &(Error){0}));
}
