#include "run/toolchain.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "run/build/executables.h"
#include "run/toolchain_parts.h"

#include <stdlib.h>

Toolchain *toolchain_open(const ToolchainOptions *options, Error *error) {
    Toolchain *toolchain = memory_new(1, sizeof *toolchain);
    Arena *arena = &toolchain->arena;
    pthread_mutex_init(&toolchain->lock, NULL);
    const char *here = file_real_path(arena, ".");
    const char *cache = path_join(arena, here ? here : "/", options->cache_folder);
    sandbox_factory_open(&toolchain->sandboxes, arena, path_join(arena, cache, "tmp"),
                         options->isolation);
    if (!builder_open(&toolchain->builder, path_join(arena, cache, "programs"),
                      &toolchain->sandboxes, error)) {
        toolchain_close(toolchain);
        return NULL;
    }
    return toolchain;
}

void toolchain_close(Toolchain *toolchain) {
    if (!toolchain) {
        return;
    }
    while (toolchain->programs) {
        Program *program = toolchain->programs;
        toolchain->programs = program->next;
        built_program_free(program);
    }
    builder_close(&toolchain->builder);
    sandbox_factory_close(&toolchain->sandboxes);
    pthread_mutex_destroy(&toolchain->lock);
    arena_free(&toolchain->arena);
    free(toolchain);
}

bool toolchain_isolation(Toolchain *toolchain, Isolation *isolation, Error *error) {
    return sandbox_factory_isolation(&toolchain->sandboxes, isolation, error);
}

const LanguageInfo *toolchain_languages(Toolchain *toolchain, Arena *arena, size_t *count) {
    *count = toolchain->builder.languages.count;
    LanguageInfo *all = ARENA_NEW(arena, LanguageInfo, *count);
    for (size_t i = 0; i < *count; i++) {
        const Language *language = &toolchain->builder.languages.items[i];
        Error ignored;
        const InstalledLanguage *installed =
            builder_installed(&toolchain->builder, language, &ignored);
        all[i].name = language->name;
        all[i].package = language->package ? language->package : language->name;
        if (installed) {
            all[i].path = installed->compiler ? installed->compiler : installed->interpreter;
            all[i].linker = installed->linker;
            const char *version = executable_ask(arena, all[i].path, language->version);
            all[i].version = version ? text_printable(arena, slice_of(version), 200) : NULL;
        }
    }
    return all;
}

bool toolchain_take_damage(Toolchain *toolchain) {
    return atomic_exchange(&toolchain->found_damage, false);
}
