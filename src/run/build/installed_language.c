#include "run/build/installed_language.h"

#include "base/file.h"
#include "base/path.h"
#include "base/translate.h"
#include "run/build/executables.h"
#include "run/build/library_digest.h"

#include <glob.h>
#include <string.h>

// The folders of a prefix such as /usr that programs may read. `share`, `src` and `etc` are left
// out, since a contest may be kept there.
static const char *const prefix_parts[] = {"bin",     "lib",     "lib64",
                                           "libexec", "include", "*-linux-gnu"};
static const char *const system_paths[] = {"/bin", "/lib", "/lib64", "/etc/alternatives",
                                           "/etc/ld.so.cache"};

bool language_command_missing(const Language *language, const char *command, Error *error) {
    error_set(error, FAULT_JUDGE, _("`%s` is not installed, and programs in %s need it"), command,
              language->name);
    if (!language->package) {
        return error_remedy(error, _("install it, or give its full path in languages.yaml"));
    }
    return error_remedy(error, _("install the package %s: sudo apt install %s"), language->package,
                        language->package);
}

// Makes a path readable, unless it is missing or lies within one that is readable already.
static void allow_path(Arena *arena, ReadablePaths *readable, const char *path) {
    for (size_t i = 0; i < readable->count; i++) {
        size_t length = strlen(readable->paths[i]);
        if (strncmp(path, readable->paths[i], length) == 0 &&
            (!path[length] || path[length] == '/')) {
            return;
        }
    }
    if (file_kind(path) != FILE_MISSING) {
        *ARENA_PUSH(arena, readable->paths, readable->count) = arena_string(arena, path);
    }
}

static void allow_pattern(Arena *arena, ReadablePaths *readable, const char *pattern) {
    glob_t found;
    if (!strchr(pattern, '*')) {
        allow_path(arena, readable, pattern);
    } else if (glob(pattern, 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++) {
            allow_path(arena, readable, found.gl_pathv[i]);
        }
        globfree(&found);
    }
}

static void allow_prefix(Arena *arena, ReadablePaths *readable, const char *prefix) {
    for (size_t i = 0; i < COUNT_OF(prefix_parts); i++) {
        allow_pattern(arena, readable, path_join(arena, prefix, prefix_parts[i]));
    }
}

// Makes an executable readable. If it is in the `bin` of a prefix of its own, as with pyenv, conda
// or a JDK, the libraries and settings of that prefix are too.
static void allow_executable(Arena *arena, ReadablePaths *readable, const char *executable) {
    const char *folder = path_parent(arena, executable);
    const char *prefix = path_parent(arena, folder);
    if (strcmp(path_name(folder), "bin") == 0 && strcmp(prefix, "/usr") != 0) {
        allow_prefix(arena, readable, prefix);
        allow_path(arena, readable, path_join(arena, prefix, "conf"));
    }
    allow_path(arena, readable, executable);
}

// Adds each path that matches the pattern to a digest.
static void digest_matches(Digest *key, const char *pattern, void add(Digest *, const char *)) {
    glob_t found;
    if (!strchr(pattern, '*')) {
        add(key, pattern);
    } else if (glob(pattern, 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++) {
            add(key, found.gl_pathv[i]);
        }
        globfree(&found);
    }
}

// Adds all of the language's `reads`, and its `libraries` under the system's prefixes and its own.
static void digest_libraries(Arena *arena, const Language *language, const char *own_prefix,
                             Digest *key) {
    for (Words pattern = language->reads; *pattern; pattern++) {
        digest_matches(key, *pattern, library_digest_tree);
    }
    const char *const prefixes[] = {"/usr", "/usr/local", own_prefix};
    size_t count = COUNT_OF(prefixes) - (strcmp(own_prefix, "/usr") == 0);
    for (size_t i = 0; i < count; i++) {
        for (Words pattern = language->libraries; *pattern; pattern++) {
            digest_matches(key, path_join(arena, prefixes[i], *pattern), library_digest_top);
        }
    }
}

// A compiler runs the linker NAME as ld.NAME, which it looks for on the PATH that it is given.
static void find_linker(Arena *arena, const Language *language, const char *compiler_folder,
                        InstalledLanguage *installed) {
    const char *const folders[] = {compiler_folder, "/usr/local/bin", "/usr/bin"};
    for (Words name = language->linkers; *name; name++) {
        for (size_t i = 0; i < COUNT_OF(folders); i++) {
            const char *path = arena_format(arena, "%s/ld.%s", folders[i], *name);
            if (file_kind(path) == FILE_REGULAR) {
                installed->linker = *name;
                executable_add_identity(&installed->digest, path);
                return;
            }
        }
    }
}

// Fills in the readable paths, the digest and the environment, once the executables are found.
static void describe(Arena *arena, const Language *language, InstalledLanguage *installed) {
    allow_prefix(arena, &installed->readable, "/usr");
    allow_prefix(arena, &installed->readable, "/usr/local");
    for (size_t i = 0; i < COUNT_OF(system_paths); i++) {
        allow_path(arena, &installed->readable, system_paths[i]);
    }
    for (Words pattern = language->reads; *pattern; pattern++) {
        allow_pattern(arena, &installed->readable, *pattern);
    }
    const char *const all[] = {installed->sanitizer, installed->interpreter, installed->compiler};
    const char *folder = "/usr/bin";
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (all[i]) {
            allow_executable(arena, &installed->readable, all[i]);
            executable_add_identity(&installed->digest, all[i]);
            folder = path_parent(arena, all[i]);
        }
    }
    find_linker(arena, language, folder, installed);
    digest_libraries(arena, language, path_parent(arena, folder), &installed->digest);
    const char *path = arena_format(arena, "PATH=%s:" SYSTEM_PATH, folder);
    installed->environment = words_join(arena, language->environment, (const char *[]){path, NULL});
}

// The executable for a command's first word, or null. The compiler is not looked up twice.
static const char *find_command(Arena *arena, const Language *language, Words command,
                                const char *cache_folder, const InstalledLanguage *installed) {
    if (!command[0]) {
        return NULL;
    }
    if (installed->compiler && strcmp(command[0], language->compile[0]) == 0) {
        return installed->compiler;
    }
    return executable_find(arena, command[0], language->locate, cache_folder);
}

bool installed_language_find(Arena *arena, const Language *language, const char *cache_folder,
                             InstalledLanguage *installed, Error *error) {
    *installed = (InstalledLanguage){0};
    installed->compiler = find_command(arena, language, language->compile, cache_folder, installed);
    if (language->compile[0] && !installed->compiler) {
        return language_command_missing(language, language->compile[0], error);
    }
    installed->interpreter = find_command(arena, language, language->run, cache_folder, installed);
    if (language->run[0] && !installed->interpreter) {
        return language_command_missing(language, language->run[0], error);
    }
    // A missing sanitiser is an error only once a build asks for it.
    installed->sanitizer =
        find_command(arena, language, language->sanitize, cache_folder, installed);
    describe(arena, language, installed);
    return true;
}
