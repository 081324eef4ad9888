#include "run/build/executables.h"

#include "base/file.h"
#include "base/path.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ANSWER_WAIT_MS = 30000, ANSWER_LIMIT = 4096 };

static void read_answer(int fd, Buffer *answer) {
    struct pollfd event = {fd, POLLIN, 0};
    while (answer->size < ANSWER_LIMIT && poll(&event, 1, ANSWER_WAIT_MS) > 0) {
        ssize_t got = read(fd, buffer_reserve(answer, ANSWER_LIMIT), ANSWER_LIMIT);
        if (got <= 0) {
            return;
        }
        answer->size += (size_t)got;
    }
}

const char *executable_ask(Arena *arena, const char *path, Words arguments) {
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

static bool is_executable(const char *path) {
    return access(path, X_OK) == 0 && file_kind(path) == FILE_REGULAR;
}

// Looks a command up as the shell would, but skips links to ccache, whose cache is outside the
// sandbox.
static const char *search_path(Arena *arena, const char *command) {
    if (strchr(command, '/')) {
        return is_executable(command) ? command : NULL;
    }
    const char *variable = getenv("PATH");
    for (Slice rest = slice_of(variable ? variable : SYSTEM_PATH); rest.size;) {
        Slice folder = slice_cut(&rest, ':');
        const char *path = arena_format(arena, "%.*s/%s", SLICE_ARGS(folder), command);
        if (!folder.size || !is_executable(path)) {
            continue;
        }
        const char *real = file_real_path(arena, path);
        if (real && strcmp(path_name(real), "ccache") != 0) {
            return path;
        }
    }
    return NULL;
}

// The path without links, except that it keeps its last part if the real folder has that name too.
// clang++ is a link to clang, which behaves by the name that it is called by.
static const char *resolve_links(Arena *arena, const char *path) {
    const char *real = file_real_path(arena, path);
    if (!real) {
        return NULL;
    }
    const char *named = path_join(arena, path_parent(arena, real), path_name(path));
    const char *named_real = file_real_path(arena, named);
    return named_real && strcmp(named_real, real) == 0 ? named : real;
}

void executable_add_identity(Digest *key, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    digest_add_text(key, path);
    digest_add_number(key, status.st_size);
    digest_add_number(key, status.st_mtim.tv_sec);
    digest_add_number(key, status.st_mtim.tv_nsec);
}

// A script, or any file in a folder named "shims".
static bool is_shim(Arena *arena, const char *path) {
    char start[2] = {0};
    SCOPED_FD int fd = open(path, O_RDONLY | O_CLOEXEC);
    return (read(fd, start, sizeof start) == sizeof start && memcmp(start, "#!", 2) == 0) ||
           strcmp(path_name(path_parent(arena, path)), "shims") == 0;
}

// The key under which a shim's answer is cached. It covers everything by which pyenv, asdf and mise
// choose a version: variables, and files in the current folder and those above it.
static Digest shim_key(Arena *arena, const char *shim) {
    static const char *const variables[] = {"PATH", "PYENV_VERSION", "ASDF_PYTHON_VERSION",
                                            "MISE_PYTHON_VERSION"};
    static const char *const choices[] = {".python-version", ".tool-versions", "mise.toml"};
    Digest key = digest_of(slice_of("shim"));
    executable_add_identity(&key, shim);
    executable_add_identity(&key, path_join(arena, path_parent(arena, shim), "../version"));
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        digest_add_text(&key, value ? value : "");
    }
    for (const char *folder = file_real_path(arena, "."); folder;
         folder = folder[1] ? path_parent(arena, folder) : NULL) {
        for (size_t i = 0; i < COUNT_OF(choices); i++) {
            const char *choice = path_join(arena, folder, choices[i]);
            if (file_kind(choice) == FILE_REGULAR) {
                executable_add_identity(&key, choice);
            }
        }
    }
    return key;
}

// The executable that a shim starts, or null.
static const char *behind_shim(Arena *arena, const char *shim, Words locate,
                               const char *cache_folder) {
    const char *entry = path_join(arena, cache_folder, digest_hex(shim_key(arena, shim)).text);
    SCOPED_BUFFER Buffer known = {0};
    Error ignored;
    if (file_read(entry, ANSWER_LIMIT, &known, &ignored) && is_executable(buffer_string(&known))) {
        utimensat(AT_FDCWD, entry, NULL, 0); // marks it as used
        return arena_string(arena, buffer_string(&known));
    }
    const char *answer = executable_ask(arena, shim, locate);
    if (!answer || !is_executable(answer)) {
        return NULL;
    }
    file_write(entry, slice_of(answer), 0644, &ignored);
    return answer;
}

const char *executable_find(Arena *arena, const char *command, Words locate,
                            const char *cache_folder) {
    const char *path = search_path(arena, command);
    if (path && locate[0] && is_shim(arena, path)) {
        path = behind_shim(arena, path, locate, cache_folder);
    }
    return path ? resolve_links(arena, path) : NULL;
}
