#include "run/tools.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin"

enum { ANSWER_WAIT_MS = 30000, ANSWER_LIMIT = 4096 };

// Programs, libraries and headers, but no `share`, `src` or `etc`, where a contest may be kept.
static const char *const prefix_parts[] = {"bin",     "lib",     "lib64",
                                           "libexec", "include", "*-linux-gnu"};
static const char *const system_paths[] = {"/bin", "/lib", "/lib64", "/etc/alternatives",
                                           "/etc/ld.so.cache"};

static void read_answer(int fd, Buffer *answer) {
    struct pollfd event = {fd, POLLIN, 0};
    for (ssize_t got = 1; got > 0 && answer->size < ANSWER_LIMIT;) {
        got = poll(&event, 1, ANSWER_WAIT_MS) > 0
                  ? read(fd, buffer_reserve(answer, ANSWER_LIMIT), ANSWER_LIMIT)
                  : 0;
        answer->size += (size_t)MAX(got, 0);
    }
}

const char *tool_ask(Arena *arena, const char *path, Words arguments) {
    int ends[2];
    if (!arguments[0] || pipe2(ends, O_CLOEXEC) != 0) {
        return NULL;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    Words command = words_join(arena, (const char *[]){path, NULL}, arguments);
    pid_t pid = 0;
    int problem = posix_spawn(&pid, path, &actions, NULL, (char *const *)command, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    SCOPED_BUFFER Buffer answer = {0};
    if (!problem) {
        read_answer(ends[0], &answer);
        kill(pid, SIGKILL);
        waitpid(pid, NULL, 0);
    }
    close(ends[0]);
    Slice rest = slice_trim(buffer_slice(&answer));
    return rest.size ? arena_copy(arena, slice_trim(slice_cut(&rest, '\n'))) : NULL;
}

bool tool_missing(const Language *language, const char *command, Error *error) {
    error_set(error, FAULT_JUDGE, "`%s` is not installed, and programs in %s need it", command,
              language->name);
    if (!language->package) {
        return error_remedy(error, "install it, or give its full path in languages.yaml");
    }
    return error_remedy(error, "install the package %s: sudo apt install %s", language->package,
                        language->package);
}

static bool is_executable(const char *path) {
    return access(path, X_OK) == 0 && file_kind(path) == FILE_REGULAR;
}

// ccache is passed over: its cache is outside the sandbox.
static const char *search_path(Arena *arena, const char *command) {
    if (strchr(command, '/')) {
        return is_executable(command) ? command : NULL;
    }
    const char *variable = getenv("PATH");
    for (Slice rest = slice_of(variable ? variable : SYSTEM_PATH); rest.size;) {
        Slice folder = slice_cut(&rest, ':');
        const char *path = arena_format(arena, "%.*s/%s", SLICE_ARGS(folder), command);
        const char *real = folder.size && is_executable(path) ? file_real_path(arena, path) : NULL;
        if (real && strcmp(path_name(real), "ccache") != 0) {
            return path;
        }
    }
    return NULL;
}

// The tool in its true folder, under the name it was called by if that is there too: clang++ and
// clang are one file, and behave differently.
static const char *settle(Arena *arena, const char *path) {
    const char *real = file_real_path(arena, path);
    if (!real) {
        return NULL;
    }
    const char *named = path_join(arena, path_parent(arena, real), path_name(path));
    const char *named_real = file_real_path(arena, named);
    return named_real && strcmp(named_real, real) == 0 ? named : real;
}

static void add_identity(Digest *key, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    digest_add_text(key, path);
    digest_add_number(key, status.st_size);
    digest_add_number(key, status.st_mtim.tv_sec);
    digest_add_number(key, status.st_mtim.tv_nsec);
}

static bool is_shim(Arena *arena, const char *path) {
    char start[2] = {0};
    SCOPED_FD int fd = open(path, O_RDONLY | O_CLOEXEC);
    return (read(fd, start, sizeof start) == sizeof start && memcmp(start, "#!", 2) == 0) ||
           strcmp(path_name(path_parent(arena, path)), "shims") == 0;
}

// Everything by which pyenv, asdf and mise choose a version.
static Digest shim_key(Arena *arena, const char *shim) {
    static const char *const variables[] = {"PATH", "PYENV_VERSION", "ASDF_PYTHON_VERSION",
                                            "MISE_PYTHON_VERSION"};
    static const char *const choices[] = {".python-version", ".tool-versions", "mise.toml"};
    Digest key = digest_of(slice_of("shim"));
    add_identity(&key, shim);
    add_identity(&key, path_join(arena, path_parent(arena, shim), "../version"));
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        digest_add_text(&key, value ? value : "");
    }
    for (const char *folder = file_real_path(arena, "."); folder;
         folder = folder[1] ? path_parent(arena, folder) : NULL) {
        for (size_t i = 0; i < COUNT_OF(choices); i++) {
            const char *choice = path_join(arena, folder, choices[i]);
            if (file_kind(choice) == FILE_REGULAR) {
                add_identity(&key, choice);
            }
        }
    }
    return key;
}

static const char *behind_shim(Arena *arena, const Language *language, const char *shim,
                               const char *entry_folder) {
    const char *entry = path_join(arena, entry_folder, digest_hex(shim_key(arena, shim)).text);
    SCOPED_BUFFER Buffer known = {0};
    Error ignored;
    if (file_read(entry, ANSWER_LIMIT, &known, &ignored) && is_executable(buffer_string(&known))) {
        utimensat(AT_FDCWD, entry, NULL, 0);
        return arena_string(arena, buffer_string(&known));
    }
    const char *answer = tool_ask(arena, shim, language->locate);
    if (!answer || !is_executable(answer)) {
        return NULL;
    }
    file_write(entry, slice_of(answer), 0644, &ignored);
    return answer;
}

static const char *find_tool(Arena *arena, const Language *language, const char *command,
                             const char *entry_folder) {
    const char *path = search_path(arena, command);
    if (path && language->locate[0] && is_shim(arena, path)) {
        path = behind_shim(arena, language, path, entry_folder);
    }
    return path ? settle(arena, path) : NULL;
}

static void show_path(Arena *arena, View *view, const char *path) {
    for (size_t i = 0; i < view->count; i++) {
        size_t length = strlen(view->paths[i]);
        if (strncmp(path, view->paths[i], length) == 0 && (!path[length] || path[length] == '/')) {
            return;
        }
    }
    if (file_kind(path) != FILE_MISSING) {
        *ARENA_PUSH(arena, view->paths, view->count) = arena_string(arena, path);
    }
}

static void show_pattern(Arena *arena, View *view, const char *pattern) {
    glob_t found;
    if (!strchr(pattern, '*')) {
        show_path(arena, view, pattern);
    } else if (glob(pattern, 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++) {
            show_path(arena, view, found.gl_pathv[i]);
        }
        globfree(&found);
    }
}

static void show_prefix(Arena *arena, View *view, const char *prefix) {
    for (size_t i = 0; i < COUNT_OF(prefix_parts); i++) {
        show_pattern(arena, view, path_join(arena, prefix, prefix_parts[i]));
    }
}

static void show_tool(Arena *arena, View *view, const char *tool) {
    const char *folder = path_parent(arena, tool);
    const char *prefix = path_parent(arena, folder);
    if (strcmp(path_name(folder), "bin") == 0 && strcmp(prefix, "/usr") != 0) {
        show_prefix(arena, view, prefix);
        show_path(arena, view, path_join(arena, prefix, "conf"));
    }
    show_path(arena, view, tool);
}

static void describe(Arena *arena, const Language *language, Tools *tools) {
    show_prefix(arena, &tools->view, "/usr");
    show_prefix(arena, &tools->view, "/usr/local");
    for (size_t i = 0; i < COUNT_OF(system_paths); i++) {
        show_path(arena, &tools->view, system_paths[i]);
    }
    for (Words pattern = language->reads; *pattern; pattern++) {
        show_pattern(arena, &tools->view, *pattern);
    }
    const char *const all[] = {tools->sanitizer, tools->interpreter, tools->compiler};
    const char *folder = "/usr/bin";
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (all[i]) {
            show_tool(arena, &tools->view, all[i]);
            add_identity(&tools->digest, all[i]);
            folder = path_parent(arena, all[i]);
        }
    }
    const char *path = arena_format(arena, "PATH=%s:" SYSTEM_PATH, folder);
    tools->environment = words_join(arena, language->environment, (const char *[]){path, NULL});
}

bool tools_find(Arena *arena, const Language *language, const char *entry_folder, Tools *tools,
                Error *error) {
    *tools = (Tools){0};
    const char *const commands[] = {language->compile[0], language->run[0], language->sanitize[0]};
    const char **found[] = {&tools->compiler, &tools->interpreter, &tools->sanitizer};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!commands[i]) {
            continue;
        }
        bool repeated = i > 0 && commands[0] && strcmp(commands[i], commands[0]) == 0;
        *found[i] =
            repeated ? tools->compiler : find_tool(arena, language, commands[i], entry_folder);
        if (!*found[i] && found[i] != &tools->sanitizer) {
            return tool_missing(language, commands[i], error);
        }
    }
    describe(arena, language, tools);
    return true;
}
