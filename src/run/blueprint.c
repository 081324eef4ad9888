#include "run/blueprint.h"

// Changing how programs are built or stored changes this, which retires every older entry.
#define BUILD_SCHEME "setjudge program 2"

static Digest key_of(const Toolchain *toolchain, const Sources *sources, const Tools *tools,
                     bool sanitized) {
    Digest key = digest_of(slice_of(BUILD_SCHEME));
    digest_add(&key, sources->language->digest);
    digest_add(&key, tools->digest);
    digest_add_number(&key, sanitized);
    // An unconfined compiler may have read files that the key does not cover.
    digest_add_number(&key, toolchain->wanted == ISOLATION_NONE);
    for (size_t i = 0; i < sources->file_count; i++) {
        digest_add_text(&key, sources->files[i].name);
        digest_add_bytes(&key, sources->files[i].data);
    }
    return key;
}

bool blueprint_complete(Toolchain *toolchain, bool sanitize, Blueprint *blueprint, Error *error) {
    const Language *language = blueprint->sources.language;
    blueprint->tools = toolchain_tools(toolchain, language, error);
    if (!blueprint->tools) {
        return false;
    }
    bool sanitized = sanitize && language->sanitize[0];
    if (sanitized && !blueprint->tools->sanitizer) {
        return tool_missing(language, language->sanitize[0], error);
    }
    blueprint->wanted =
        (Entry){.key = key_of(toolchain, &blueprint->sources, blueprint->tools, sanitized),
                .sanitized = sanitized};
    return true;
}

bool blueprint_draw(Arena *arena, Toolchain *toolchain, const BuildRequest *request,
                    Blueprint *blueprint, Error *error) {
    const Language *chosen =
        request->language ? toolchain_language(toolchain, request->language, error) : NULL;
    return (chosen || !request->language) &&
           sources_gather(arena, &toolchain->languages, chosen, request->path, &blueprint->sources,
                          error) &&
           blueprint_complete(toolchain, request->sanitize, blueprint, error);
}
