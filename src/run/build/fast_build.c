#include "run/build/fast_build.h"

#include "base/file.h"
#include "base/install.h"
#include "base/path.h"
#include "run/build/compile.h"
#include "run/build/executables.h"

#include <string.h>

// The two files that a language's `fast` flags may name.
#define DRIVER_OBJECT "setjudge-driver.o"
#define DRIVER_WRAPS "setjudge-wraps.txt"

static bool read_driver_file(Arena *arena, const char *name, Slice *contents, Error *error) {
    SCOPED_BUFFER Buffer bytes = {0};
    if (!file_read(path_join(arena, install_data_path(arena, "data/driver"), name), MIB, &bytes,
                   error)) {
        error->fault = FAULT_JUDGE;
        return false;
    }
    *contents = (Slice){arena_copy(arena, buffer_slice(&bytes)), bytes.size};
    return true;
}

static bool gather_driver(Arena *arena, Sources *sources, Error *error) {
    Listing listing;
    if (!folder_list(arena, install_data_path(arena, "data/driver"), &listing, error)) {
        error->fault = FAULT_JUDGE;
        return false;
    }
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        bool compiled = strcmp(path_extension(name), ".c") == 0;
        if (!compiled && strcmp(path_extension(name), ".h") != 0) {
            continue;
        }
        RunFile *file = ARENA_PUSH(arena, sources->files, sources->file_count);
        file->name = name;
        if (!read_driver_file(arena, name, &file->data, error)) {
            return false;
        }
        if (compiled) {
            sources->compiled = words_join(arena, sources->compiled, (const char *[]){name, NULL});
        }
    }
    return true;
}

// The driver is built as a program of a language of its own, whose result is an object file. C and
// C++ therefore share it.
static const Language *driver_language(Arena *arena, const Language *language) {
    static const char *const none[] = {NULL};
    static const char *const objects[] = {".o", NULL};
    Language *own = ARENA_NEW(arena, Language, 1);
    *own = *language;
    own->compile = language->fast_driver;
    own->extensions = none;
    own->run = objects; // a language with a `run` keeps files, and needs no executable
    own->keep = objects;
    own->digest = digest_of(slice_of(DRIVER_OBJECT));
    digest_add_list(&own->digest, own->compile);
    return own;
}

// Loads or compiles the driver. `object` is left empty if it does not compile.
static bool find_driver(Arena *arena, ProgramBuilder *builder, const BuildInputs *program,
                        Slice *object, Error *error) {
    const Language *language = program->sources.language;
    InstalledLanguage installed = {.readable = program->installed->readable,
                                   .environment = program->installed->environment,
                                   .compiler =
                                       executable_find(arena, language->fast_driver[0],
                                                       language->locate, builder->programs_folder)};
    if (!installed.compiler) {
        return true;
    }
    executable_add_identity(&installed.digest, installed.compiler);
    BuildInputs inputs = {.sources = {.language = driver_language(arena, language), .main = ""},
                          .installed = &installed,
                          .rerun = program->rerun,
                          .flags = words_join(arena, NULL, NULL)};
    if (!gather_driver(arena, &inputs.sources, error)) {
        return false;
    }
    inputs.key = build_key(builder, &inputs);
    CachedProgram made;
    if (!compile_or_recall(arena, builder, &inputs, &made, error)) {
        return false;
    }
    if (made.compiled && made.file_count == 1) {
        *object = made.files[0].data;
    }
    return true;
}

// An interpreter is given the driver as one more file.
static bool add_script(Arena *arena, ProgramBuilder *builder, BuildInputs *inputs, Error *error) {
    Sources *sources = &inputs->sources;
    RunFile script = {.name = FAST_SCRIPT};
    if (!read_driver_file(arena, sources->language->fast_script[0], &script.data, error)) {
        return false;
    }
    *ARENA_PUSH(arena, sources->files, sources->file_count) = script;
    inputs->fast = true;
    inputs->key = build_key(builder, inputs);
    return true;
}

bool fast_build_inputs(Arena *arena, ProgramBuilder *builder, bool coverage, BuildInputs *inputs,
                       Error *error) {
    Sources *sources = &inputs->sources;
    const Language *language = sources->language;
    if (language->fast_script[0] && language->run[0] && !language->keep[0]) {
        return add_script(arena, builder, inputs, error);
    }
    if (inputs->sanitized || !language->fast_driver[0] || !language->fast[0]) {
        return true;
    }
    RunFile object = {.name = DRIVER_OBJECT};
    RunFile wraps = {.name = DRIVER_WRAPS};
    if (!find_driver(arena, builder, inputs, &object.data, error) ||
        !read_driver_file(arena, "wraps.txt", &wraps.data, error)) {
        return false;
    }
    if (!object.data.size) {
        return true;
    }
    *ARENA_PUSH(arena, sources->files, sources->file_count) = object;
    *ARENA_PUSH(arena, sources->files, sources->file_count) = wraps;
    inputs->flags = words_join(arena, inputs->flags, coverage ? language->coverage : NULL);
    inputs->fast = true;
    inputs->driver_file_count = 2;
    inputs->key = build_key(builder, inputs);
    return true;
}
