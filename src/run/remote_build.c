#include "run/remote_build.h"

#include "run/blueprint.h"

void remote_build_request(Toolchain *toolchain, const BuildRequest *request, Buffer *order) {
    SCOPED_ARENA Arena arena = {0};
    Blueprint blueprint;
    Entry cached;
    Error ignored;
    if (!blueprint_draw(&arena, toolchain, request, &blueprint, &ignored)) {
        return;
    }
    if (entry_load(&arena, toolchain->programs_folder, blueprint.wanted.key, &cached)) {
        entry_close(&cached);
        return;
    }
    const Sources *sources = &blueprint.sources;
    wire_put_text(order, sources->language->name);
    wire_put_text(order, sources->main);
    wire_put_text(order, sources->alias);
    wire_put_number(order, (int64_t)words_count(sources->compiled));
    for (Words name = sources->compiled; *name; name++) {
        wire_put_text(order, *name);
    }
    wire_put_number(order, (int64_t)sources->file_count);
    for (size_t i = 0; i < sources->file_count; i++) {
        wire_put_text(order, sources->files[i].name);
        wire_put_bytes(order, sources->files[i].data);
    }
    wire_put_number(order, blueprint.wanted.sanitized);
    wire_put_digest(order, blueprint.wanted.key);
}

static bool read_sources(Arena *arena, const Toolchain *toolchain, Wire *order, Sources *sources) {
    const char *language = wire_text(order, arena);
    sources->language = language ? languages_named(&toolchain->languages, language) : NULL;
    sources->main = wire_text(order, arena);
    sources->alias = wire_text(order, arena);
    size_t count = wire_count(order);
    const char **compiled = ARENA_NEW(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        compiled[i] = wire_text(order, arena);
    }
    sources->compiled = compiled;
    sources->file_count = wire_count(order);
    sources->files = ARENA_NEW(arena, RunFile, sources->file_count);
    for (RunFile *file = sources->files; file < sources->files + sources->file_count; file++) {
        file->name = wire_text(order, arena);
        Slice data = wire_bytes(order);
        file->data = (Slice){arena_copy(arena, data), data.size};
    }
    return sources->language && !order->broken;
}

void remote_build_serve(Toolchain *toolchain, Wire *order, Buffer *reply) {
    SCOPED_ARENA Arena arena = {0};
    Blueprint blueprint;
    Error ignored;
    if (!read_sources(&arena, toolchain, order, &blueprint.sources) ||
        !blueprint_complete(toolchain, wire_number(order), &blueprint, &ignored) ||
        !digest_equal(blueprint.wanted.key, wire_digest(order))) {
        return;
    }
    Compilation compilation = {.entry = blueprint.wanted};
    if (compile_sources(&arena, toolchain, &blueprint.sources, blueprint.tools, &compilation,
                        &ignored) &&
        compilation.repeatable) {
        entry_encode(&compilation.entry, &compilation.executable);
        Slice bytes = buffer_slice(&compilation.executable);
        // Kept here too, so that it need not come back to be run.
        entry_store(toolchain->programs_folder, blueprint.wanted.key, bytes, &ignored);
        wire_put_digest(reply, blueprint.wanted.key);
        buffer_add(reply, bytes);
    }
    buffer_free(&compilation.executable);
}

void remote_build_receive(Toolchain *toolchain, Slice reply) {
    Wire wire = {.rest = reply};
    Digest key = wire_digest(&wire);
    Error ignored;
    if (!wire.broken) {
        entry_store(toolchain->programs_folder, key, wire.rest, &ignored);
    }
}
