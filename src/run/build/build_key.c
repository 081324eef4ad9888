#include "run/build/build_key.h"

#include <string.h>

// Change this text whenever programs are built or stored differently. No older one is then found.
#define BUILD_SCHEME "setjudge program 4"

Digest build_key(const ProgramBuilder *builder, const BuildInputs *inputs) {
    const Sources *sources = &inputs->sources;
    Digest key = digest_of(slice_of(BUILD_SCHEME));
    digest_add(&key, sources->language->digest);
    digest_add(&key, inputs->installed->digest);
    digest_add_number(&key, inputs->sanitized);
    digest_add_list(&key, inputs->flags);
    digest_add_text(&key, sources->main ? sources->main : "");
    // An unconfined compiler may have read files that the key does not cover.
    digest_add_number(&key, builder->sandboxes->wanted == ISOLATION_NONE);
    for (size_t i = 0; i < sources->file_count; i++) {
        digest_add_text(&key, sources->files[i].name);
        digest_add_bytes(&key, sources->files[i].data);
    }
    return key;
}

bool build_inputs_complete(ProgramBuilder *builder, bool sanitize, BuildInputs *inputs,
                           Error *error) {
    const Language *language = inputs->sources.language;
    inputs->fast = false;
    inputs->driver_file_count = 0;
    inputs->installed = builder_installed(builder, language, error);
    if (!inputs->installed) {
        return false;
    }
    inputs->sanitized = sanitize && language->sanitize[0];
    if (inputs->sanitized && !inputs->installed->sanitizer) {
        return language_command_missing(language, language->sanitize[0], error);
    }
    inputs->key = build_key(builder, inputs);
    return true;
}

// Programs are linked statically, so no library can be preloaded to turn their buffer off. This
// links in a second source, valid as C and as C++, that does it before any of their own code runs.
static void add_unbuffering(Arena *arena, BuildInputs *inputs) {
    static const char *const name[] = {"setjudge-unbuffered.c", NULL};
    static const char source[] = "#include <stdio.h>\n"
                                 "__attribute__((constructor(101))) static void unbuffer(void) {\n"
                                 "    setvbuf(stdout, NULL, _IONBF, 0);\n"
                                 "}\n";
    *ARENA_PUSH(arena, inputs->sources.files, inputs->sources.file_count) =
        (RunFile){name[0], slice_of(source)};
    inputs->flags = words_join(arena, inputs->flags, name);
}

bool build_inputs_read(Arena *arena, ProgramBuilder *builder, const BuildRequest *request,
                       BuildInputs *inputs, Error *error) {
    const Language *language = NULL;
    if (request->language) {
        language = builder_language(builder, request->language, error);
        if (!language) {
            return false;
        }
    }
    if (!sources_gather(arena, &builder->languages, language, request->path, &inputs->sources,
                        error)) {
        return false;
    }
    if (request->entry_point &&
        !sources_start_at(arena, request->path, request->entry_point, &inputs->sources, error)) {
        return false;
    }
    if (request->replacement.size) {
        sources_principal(&inputs->sources)->data = request->replacement;
    }
    inputs->precompile = request->precompile;
    Words named_flags = language_flags(arena, inputs->sources.language, request->flag_sets);
    inputs->flags = words_join(arena, named_flags, request->flags);
    for (Words set = request->flag_sets; set && *set; set++) {
        if (strcmp(*set, FLAG_SET_UNBUFFERED) == 0 && inputs->sources.language->c_family) {
            add_unbuffering(arena, inputs);
        }
    }
    return build_inputs_complete(builder, request->sanitize, inputs, error);
}
