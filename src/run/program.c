#include "base/path.h"
#include "base/text.h"
#include "run/blueprint.h"

#include <stdlib.h>
#include <string.h>

// Compilers speak of a lone source by its alias.
static const char *with_true_name(Arena *arena, const char *messages, const char *alias,
                                  const char *name) {
    SCOPED_BUFFER Buffer text = {0};
    for (const char *found; alias && (found = strstr(messages, alias));) {
        buffer_add(&text, (Slice){messages, (size_t)(found - messages)});
        buffer_add_text(&text, name);
        messages = found + strlen(alias);
    }
    buffer_add_text(&text, messages);
    return arena_copy(arena, buffer_slice(&text));
}

static bool compile_entry(Arena *scratch, Toolchain *toolchain, const Sources *sources,
                          const Entry *wanted, Program *program, Error *error) {
    Compilation compilation = {.entry = *wanted};
    bool built = compile_sources(scratch, toolchain, sources, program->tools, &compilation, error);
    if (built) {
        entry_encode(&compilation.entry, &compilation.executable);
        built =
            entry_adopt(&program->arena, compilation.repeatable ? toolchain->programs_folder : NULL,
                        buffer_slice(&compilation.executable), &program->entry, error);
    }
    buffer_free(&compilation.executable);
    return built;
}

static bool build(Toolchain *toolchain, const BuildRequest *request, Program *program,
                  Error *error) {
    SCOPED_ARENA Arena scratch = {0};
    Blueprint blueprint;
    if (!blueprint_draw(&scratch, toolchain, request, &blueprint, error)) {
        return false;
    }
    program->language = blueprint.sources.language;
    program->tools = blueprint.tools;
    if (!entry_load(&program->arena, toolchain->programs_folder, blueprint.wanted.key,
                    &program->entry) &&
        !compile_entry(&scratch, toolchain, &blueprint.sources, &blueprint.wanted, program,
                       error)) {
        return false;
    }
    const char *name = text_printable(&scratch, slice_of(path_name(request->path)), NAME_MAX);
    program->info.messages =
        with_true_name(&program->arena, program->entry.messages, blueprint.sources.alias, name);
    return true;
}

// Hands a finished program to the toolchain, or frees one that is not.
static const Program *publish(Toolchain *toolchain, Program *program, bool finished) {
    const Entry *entry = &program->entry;
    if (!finished) {
        entry_close(&program->entry);
        arena_free(&program->arena);
        free(program);
        return NULL;
    }
    const char *messages = program->info.messages ? program->info.messages : entry->messages;
    program->info =
        (ProgramInfo){entry->key, entry->compiled, entry->language, messages, entry->windows_hint};
    if (program->tools && (!entry->executable_size || entry->dynamic)) {
        program->view = &program->tools->view;
    }
    pthread_mutex_lock(&toolchain->lock);
    // A large class must not use up the descriptors. Its later programs cost a copy to start.
    if (entry->executable_size &&
        ++toolchain->executable_count > (size_t)sysconf(_SC_OPEN_MAX) / 4) {
        entry_spare_descriptor(&program->entry);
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

const ProgramInfo *program_info(const Program *program) {
    return &program->info;
}

bool program_pack(const Program *program, Buffer *out, Error *error) {
    SCOPED_BUFFER Buffer bytes = {0};
    if (!entry_export(&program->entry, &bytes, error)) {
        return false;
    }
    buffer_add(out, buffer_slice(&bytes));
    return true;
}

// Finds what this machine runs another one's entry with. A static executable needs no tools.
static bool equip(Toolchain *toolchain, Program *program, Error *error) {
    const Entry *entry = &program->entry;
    program->language = toolchain_language(toolchain, entry->language, error);
    if (!program->language ||
        (entry->compiled && !entry->executable_size && !program->language->run[0])) {
        error_set(error, FAULT_JUDGE,
                  "this machine does not run the language `%s` as the other does", entry->language);
        return error_remedy(error, "give every machine the same languages.yaml");
    }
    if (!entry->compiled || (entry->executable_size && !entry->dynamic)) {
        return true;
    }
    program->tools = toolchain_tools(toolchain, program->language, error);
    return program->tools != NULL;
}

const Program *program_unpack(Toolchain *toolchain, Slice packed, Error *error) {
    Program *program = memory_new(1, sizeof *program);
    bool adopted =
        entry_adopt(&program->arena, toolchain->programs_folder, packed, &program->entry, error);
    return publish(toolchain, program, adopted && equip(toolchain, program, error));
}

const Program *program_recall(Toolchain *toolchain, Digest digest) {
    Program *program = memory_new(1, sizeof *program);
    bool loaded = entry_load(&program->arena, toolchain->programs_folder, digest, &program->entry);
    return publish(toolchain, program, loaded && equip(toolchain, program, &(Error){0}));
}
