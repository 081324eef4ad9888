#include "run/remote_build.h"

#include "run/build/fast_build.h"
#include "run/build/grader_objects.h"
#include "run/toolchain_parts.h"

static void put_words(Buffer *out, Words words) {
    wire_put_number(out, (int64_t)words_count(words));
    for (; words && *words; words++) {
        wire_put_text(out, *words);
    }
}

static Words read_words(Arena *arena, Wire *wire) {
    size_t count = wire_count(wire);
    const char **words = ARENA_NEW(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        words[i] = wire_text(wire, arena);
    }
    return words;
}

void remote_build_request(Toolchain *toolchain, const BuildRequest *build, Buffer *request) {
    SCOPED_ARENA Arena arena = {0};
    BuildInputs inputs;
    CachedProgram cached;
    Error ignored;
    if (!build_inputs_read(&arena, &toolchain->builder, build, &inputs, &ignored) ||
        inputs.refusal) {
        return;
    }
    // The driver of a fast build counts in the key, but is not sent: each machine adds its own.
    BuildInputs whole = inputs;
    if (build->fast &&
        !fast_build_inputs(&arena, &toolchain->builder, build->coverage, &whole, &ignored)) {
        return;
    }
    if (cached_program_load(&arena, toolchain->builder.programs_folder, whole.key, &cached)) {
        cached_program_close(&cached);
        return;
    }
    const Sources *sources = &inputs.sources;
    wire_put_text(request, sources->language->name);
    wire_put_text(request, sources->main);
    wire_put_text(request, sources->alias);
    put_words(request, sources->compiled);
    put_words(request, sources->grader_files);
    wire_put_number(request, (int64_t)sources->file_count);
    for (size_t i = 0; i < sources->file_count; i++) {
        wire_put_text(request, sources->files[i].name);
        wire_put_bytes(request, sources->files[i].data);
    }
    put_words(request, inputs.flags);
    wire_put_number(request, inputs.sanitized);
    wire_put_number(request, inputs.precompile);
    wire_put_number(request, build->fast);
    wire_put_number(request, build->coverage);
    wire_put_digest(request, whole.key);
}

static bool read_sources(Arena *arena, const Toolchain *toolchain, Wire *request,
                         Sources *sources) {
    const char *language = wire_text(request, arena);
    sources->language = language ? languages_named(&toolchain->builder.languages, language) : NULL;
    sources->main = wire_text(request, arena);
    sources->alias = wire_text(request, arena);
    sources->compiled = read_words(arena, request);
    Words grader_files = read_words(arena, request);
    sources->grader_files = *grader_files ? grader_files : NULL;
    sources->files = NULL;
    sources->file_count = 0;
    for (size_t left = wire_count(request); left > 0; left--) {
        RunFile *file = ARENA_PUSH(arena, sources->files, sources->file_count);
        file->name = wire_text(request, arena);
        Slice data = wire_bytes(request);
        file->data = (Slice){arena_copy(arena, data), data.size};
    }
    return sources->language && !request->broken;
}

void remote_build_serve(Toolchain *toolchain, Wire *request, Buffer *reply) {
    SCOPED_ARENA Arena arena = {0};
    BuildInputs inputs = {0};
    Error ignored;
    if (!read_sources(&arena, toolchain, request, &inputs.sources)) {
        return;
    }
    inputs.flags = read_words(&arena, request);
    bool sanitize = wire_number(request);
    inputs.precompile = wire_number(request);
    bool fast = wire_number(request);
    bool coverage = wire_number(request);
    Digest wanted = wire_digest(request);
    if (!build_inputs_complete(&toolchain->builder, sanitize, &inputs, &ignored) ||
        (fast && !fast_build_inputs(&arena, &toolchain->builder, coverage, &inputs, &ignored))) {
        return;
    }
    // The keys differ if this machine has another compiler, or other flags.
    if (!digest_equal(inputs.key, wanted)) {
        return;
    }
    Compilation compilation;
    bool built = compile_with_grader(&arena, &toolchain->builder, &inputs, &compilation, &ignored);
    if (built && compilation.repeatable) {
        cached_program_encode(&compilation.cached, &compilation.executable);
        Slice bytes = buffer_slice(&compilation.executable);
        // Stored on this machine too, so that it need not be sent back here to be run.
        cached_program_store(toolchain->builder.programs_folder, inputs.key, bytes, &ignored);
        wire_put_digest(reply, inputs.key);
        buffer_add(reply, bytes);
    }
    buffer_free(&compilation.executable);
}

void remote_build_receive(Toolchain *toolchain, Slice reply) {
    Wire wire = {.rest = reply};
    Digest key = wire_digest(&wire);
    Error ignored;
    if (!wire.broken) {
        cached_program_store(toolchain->builder.programs_folder, key, wire.rest, &ignored);
    }
}
