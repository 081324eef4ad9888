#include "base/file.h"
#include "base/install.h"
#include "base/path.h"
#include "base/text.h"
#include "run/internal.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>

enum { STALE_SECONDS = 60 };

const char *isolation_name(Isolation isolation) {
    static const char *const names[] = {"auto", "namespaces", "landlock", "none"};
    return names[isolation];
}

Toolchain *toolchain_open(const ToolchainOptions *options, Error *error) {
    Toolchain *toolchain = memory_new(1, sizeof *toolchain);
    Arena *arena = &toolchain->arena;
    pthread_mutex_init(&toolchain->lock, NULL);
    // Supervisors change folder, so their paths must be absolute.
    const char *here = file_real_path(arena, ".");
    const char *cache = path_join(arena, here ? here : "/", options->cache_folder);
    toolchain->programs_folder = path_join(arena, cache, "programs");
    toolchain->scratch_folder = path_join(arena, cache, "tmp");
    toolchain->supervisor = install_helper_path(arena, "setjudge-supervisor");
    toolchain->wanted = options->isolation;
    const char *abi = getenv("SETJUDGE_LANDLOCK_ABI");
    toolchain->landlock_abi = abi && abi[0] ? (int)MIN(MAX(strtol(abi, NULL, 10), 1), 99) : INT_MAX;
    if (!languages_load(arena, &toolchain->languages, error)) {
        toolchain_close(toolchain);
        return NULL;
    }
    toolchain->tools = ARENA_NEW(arena, const Tools *, toolchain->languages.count);
    return toolchain;
}

void toolchain_close(Toolchain *toolchain) {
    if (!toolchain) {
        return;
    }
    while (toolchain->programs) {
        Program *program = toolchain->programs;
        toolchain->programs = program->next;
        entry_close(&program->entry);
        arena_free(&program->arena);
        free(program);
    }
    sandbox_stop(&toolchain->trial);
    pthread_mutex_destroy(&toolchain->lock);
    arena_free(&toolchain->arena);
    free(toolchain);
}

static SandboxOptions sandbox_options(const Toolchain *toolchain, Isolation isolation) {
    return (SandboxOptions){.supervisor = toolchain->supervisor,
                            .scratch_parent = toolchain->scratch_folder,
                            .isolation = isolation,
                            .landlock_abi = toolchain->landlock_abi};
}

// A supervisor removes its own folder, unless it is killed together with its judge. A live one
// holds a lock, from a moment after it makes the folder.
static void sweep_scratch(const char *folder) {
    SCOPED_ARENA Arena arena = {0};
    Listing listing = {0};
    Error ignored;
    folder_list(&arena, folder, &listing, &ignored);
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        const char *path = path_join(&arena, folder, name);
        SCOPED_FD int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        struct stat status;
        if (fd >= 0 && strncmp(name, "run-", 4) == 0 && fstat(fd, &status) == 0 &&
            (status.st_nlink > 2 || time(NULL) - status.st_mtime > STALE_SECONDS) &&
            flock(fd, LOCK_EX | LOCK_NB) == 0) {
            folder_remove(path);
        }
    }
}

static bool try_isolation(Toolchain *toolchain, Isolation isolation, Error *error) {
    SandboxOptions options = sandbox_options(toolchain, isolation);
    if (isolation != ISOLATION_NONE && !sandbox_start(&toolchain->trial, &options, error)) {
        return false;
    }
    sandbox_dismiss(&toolchain->trial);
    sweep_scratch(toolchain->scratch_folder);
    toolchain->isolation = isolation;
    return true;
}

// Whether the last trial failed for a reason that is no fault of the isolation mode.
static bool failed_otherwise(const Toolchain *toolchain) {
    return toolchain->trial.disk_failed || file_kind(toolchain->supervisor) == FILE_MISSING;
}

static bool choose_isolation(Toolchain *toolchain, Error *error) {
    Isolation wanted = toolchain->wanted;
    if (try_isolation(toolchain, wanted == ISOLATION_AUTO ? ISOLATION_NAMESPACES : wanted, error)) {
        return true;
    }
    if (failed_otherwise(toolchain)) {
        return false;
    }
    if (wanted != ISOLATION_AUTO) {
        error_prefix(error, "isolation by %s is not available: ", isolation_name(wanted));
        return error_remedy(error, "use --isolation auto, or --no-sandbox for programs you trust");
    }
    Error first = *error;
    if (try_isolation(toolchain, ISOLATION_LANDLOCK, error)) {
        return true;
    }
    if (failed_otherwise(toolchain)) {
        return false;
    }
    error_prefix(error, "programs cannot be isolated on this machine: %s; ", first.cause);
    return error_remedy(error, "allow user namespaces or use a kernel with Landlock (5.13 or "
                               "later); or pass --no-sandbox if you trust every program");
}

bool toolchain_isolation(Toolchain *toolchain, Isolation *isolation, Error *error) {
    pthread_mutex_lock(&toolchain->lock);
    bool known = toolchain->isolation != ISOLATION_AUTO || choose_isolation(toolchain, error);
    *isolation = toolchain->isolation;
    pthread_mutex_unlock(&toolchain->lock);
    return known;
}

bool toolchain_start_sandbox(Toolchain *toolchain, const View *view, bool builds, Sandbox *sandbox,
                             Error *error) {
    SandboxOptions options = sandbox_options(toolchain, ISOLATION_AUTO);
    options.builds = builds;
    options.view = view ? *view : (View){0};
    return toolchain_isolation(toolchain, &options.isolation, error) &&
           sandbox_start(sandbox, &options, error);
}

const Tools *toolchain_tools(Toolchain *toolchain, const Language *language, Error *error) {
    pthread_mutex_lock(&toolchain->lock);
    const Tools **known = &toolchain->tools[language - toolchain->languages.items];
    if (!*known) {
        Tools *tools = ARENA_NEW(&toolchain->arena, Tools, 1);
        if (tools_find(&toolchain->arena, language, toolchain->programs_folder, tools, error)) {
            *known = tools;
        }
    }
    const Tools *tools = *known;
    pthread_mutex_unlock(&toolchain->lock);
    return tools;
}

const Language *toolchain_language(const Toolchain *toolchain, const char *name, Error *error) {
    const Languages *languages = &toolchain->languages;
    const Language *language = languages_named(languages, name);
    if (!language) {
        SCOPED_ARENA Arena arena = {0};
        const char **names = ARENA_NEW(&arena, const char *, languages->count + 1);
        for (size_t i = 0; i < languages->count; i++) {
            names[i] = languages->items[i].name;
        }
        error_set(error, FAULT_INPUT, "unknown language `%s`", name);
        error_remedy(error, "use %s, or add it to languages.yaml", text_list(&arena, names));
    }
    return language;
}

bool toolchain_is_source(const Toolchain *toolchain, const char *path) {
    return languages_for_file(&toolchain->languages, path) != NULL;
}

const LanguageInfo *toolchain_languages(Toolchain *toolchain, Arena *arena, size_t *count) {
    *count = toolchain->languages.count;
    LanguageInfo *all = ARENA_NEW(arena, LanguageInfo, *count);
    for (size_t i = 0; i < *count; i++) {
        const Language *language = &toolchain->languages.items[i];
        Error ignored;
        const Tools *tools = toolchain_tools(toolchain, language, &ignored);
        all[i].name = language->name;
        all[i].package = language->package ? language->package : language->name;
        if (tools) {
            all[i].path = tools->compiler ? tools->compiler : tools->interpreter;
            const char *version = tool_ask(arena, all[i].path, language->version);
            all[i].version = version ? text_printable(arena, slice_of(version), 200) : NULL;
        }
    }
    return all;
}
