#include "run/build/builder.h"

#include "base/text.h"
#include "base/translate.h"

bool builder_open(ProgramBuilder *builder, const char *programs_folder, SandboxFactory *sandboxes,
                  Error *error) {
    *builder = (ProgramBuilder){.programs_folder = programs_folder, .sandboxes = sandboxes};
    pthread_mutex_init(&builder->lock, NULL);
    precompiled_store_open(&builder->precompiled, programs_folder, sandboxes->scratch_folder);
    if (!languages_load(&builder->arena, &builder->languages, error)) {
        return false;
    }
    builder->installed =
        ARENA_NEW(&builder->arena, const InstalledLanguage *, builder->languages.count);
    return true;
}

void builder_close(ProgramBuilder *builder) {
    precompiled_store_close(&builder->precompiled);
    pthread_mutex_destroy(&builder->lock);
    arena_free(&builder->arena);
}

const Language *builder_language(const ProgramBuilder *builder, const char *name, Error *error) {
    const Languages *languages = &builder->languages;
    const Language *language = languages_named(languages, name);
    if (!language) {
        SCOPED_ARENA Arena arena = {0};
        error_set(error, FAULT_INPUT, _("unknown language `%s`"), name);
        error_remedy(error, _("use %s, or add it to languages.yaml"),
                     text_list(&arena, languages_names(&arena, languages)));
    }
    return language;
}

const InstalledLanguage *builder_installed(ProgramBuilder *builder, const Language *language,
                                           Error *error) {
    pthread_mutex_lock(&builder->lock);
    const InstalledLanguage **known = &builder->installed[language - builder->languages.items];
    if (!*known) {
        InstalledLanguage *installed = ARENA_NEW(&builder->arena, InstalledLanguage, 1);
        if (installed_language_find(&builder->arena, language, builder->programs_folder, installed,
                                    error)) {
            *known = installed;
        }
    }
    const InstalledLanguage *installed = *known;
    pthread_mutex_unlock(&builder->lock);
    return installed;
}
