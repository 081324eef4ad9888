#include "run/build/build_key.h"

#include "language/graders.h"
#include "run/source/grader_files.h"
#include "run/source/resources.h"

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
    if (sources->grader_files) {
        digest_add_list(&key, sources->grader_files);
    }
    return key;
}

bool build_inputs_complete(ProgramBuilder *builder, bool sanitize, BuildInputs *inputs,
                           Error *error) {
    const Language *language = inputs->sources.language;
    inputs->fast = false;
    inputs->driver_file_count = 0;
    inputs->plain_flags = inputs->flags;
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
    Sources *sources = &inputs->sources;
    static const char source[] = "#include <stdio.h>\n"
                                 "__attribute__((constructor(101))) static void unbuffer(void) {\n"
                                 "    setvbuf(stdout, NULL, _IONBF, 0);\n"
                                 "}\n";
    const char *name[] = {"setjudge-unbuffered.c", NULL};
    // As a part of the grader, it is not given the header that is included ahead of a solution.
    if (sources->grader_files) {
        name[0] = arena_format(arena, "setjudge-unbuffered%s", sources->language->extensions[0]);
        sources->grader_files = words_join(arena, sources->grader_files, name);
        sources->compiled = words_join(arena, sources->compiled, name);
    } else {
        inputs->flags = words_join(arena, inputs->flags, name);
    }
    *ARENA_PUSH(arena, sources->files, sources->file_count) = (RunFile){name[0], slice_of(source)};
}

// Adds the files and flags of the grader for the solution's language, or sets `refusal`.
static bool add_grader(Arena *arena, const Languages *languages, const BuildRequest *request,
                       BuildInputs *inputs, Error *error) {
    const GraderSet *set = &request->graders;
    const Language *language = inputs->sources.language;
    const Grader *grader = grader_for(set, languages, language);
    if (!grader) {
        inputs->refusal = set->optional ? NULL : grader_lack(arena, set, language);
        return true;
    }
    inputs->flags = words_join(arena, inputs->flags, grader->flags);
    return grader_files_add(arena, languages, grader, set->problem_name, request->path,
                            &inputs->sources, error);
}

bool build_inputs_read(Arena *arena, ProgramBuilder *builder, const BuildRequest *request,
                       BuildInputs *inputs, Error *error) {
    const Language *language = NULL;
    *inputs = (BuildInputs){0};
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
    SourceSearch search = {.arena = arena,
                           .languages = &builder->languages,
                           .path = request->path,
                           .sources = &inputs->sources,
                           .error = error};
    if (!resources_gather(&search, request->resources)) {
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
    inputs->rerun = request->rerun;
    Words named_flags = language_flags(arena, inputs->sources.language, request->flag_sets);
    inputs->flags = words_join(arena, named_flags, request->flags);
    if (request->graders.count && !add_grader(arena, &builder->languages, request, inputs, error)) {
        return false;
    }
    if (inputs->refusal) {
        return true;
    }
    for (Words set = request->flag_sets; set && *set; set++) {
        if (strcmp(*set, FLAG_SET_UNBUFFERED) == 0 && inputs->sources.language->c_family) {
            add_unbuffering(arena, inputs);
        }
    }
    return build_inputs_complete(builder, request->sanitize, inputs, error);
}
