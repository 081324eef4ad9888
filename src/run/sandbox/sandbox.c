#include "run/sandbox/sandbox.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

static bool add_string(char strings[STRINGS_LIMIT], size_t *used, const char *text) {
    size_t size = strlen(text) + 1;
    if (size > STRINGS_LIMIT - *used) {
        return false;
    }
    memcpy(strings + *used, text, size);
    *used += size;
    return true;
}

static bool add_words(char strings[STRINGS_LIMIT], size_t *used, const char *const *words,
                      int *count) {
    int i = 0;
    for (; words[i]; i++) {
        if (i == WORD_LIMIT || !add_string(strings, used, words[i])) {
            return false;
        }
    }
    *count = i;
    return true;
}

size_t launch_request_finish(LaunchRequest *request, const char *input_name,
                             const char *const *arguments, const char *const *variables,
                             Error *error) {
    size_t used = 0;
    if (add_string(request->strings, &used, input_name ? input_name : "") &&
        add_words(request->strings, &used, arguments, &request->argument_count) &&
        add_words(request->strings, &used, variables, &request->variable_count)) {
        return offsetof(LaunchRequest, strings) + used;
    }
    error_set(error, FAULT_INPUT,
              "a program's command line is over the limit of %d words or %d KiB", WORD_LIMIT,
              STRINGS_LIMIT >> 10);
    return error_remedy(error, "give it fewer arguments");
}

// Returns 0 or an errno. The supervisor gets a session of its own, so that Ctrl-C in the terminal
// does not reach it: it must outlive the judge to clean up. Its standard streams are copies of its
// socket until it has made the real ones.
static int spawn_supervisor(const char *path, int socket, pid_t *pid) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, SUPERVISOR_SOCKET);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        posix_spawn_file_actions_adddup2(&actions, SUPERVISOR_SOCKET, fd);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    char name[] = "setjudge-supervisor";
    int problem =
        posix_spawn(pid, path, &actions, &attributes, (char *[]){name, NULL}, (char *[]){NULL});
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

// Turns a supervisor's failure, if there is one, into an error.
static bool check_failure(const SupervisorFailure *failure, Error *error) {
    if (!failure_is_set(failure)) {
        return true;
    }
    if (failure->blames_machine) {
        return error_set(error, FAULT_JUDGE, "%s", failure->step);
    }
    errno = failure->number;
    return error_system(error, FAULT_JUDGE, "the supervisor cannot %s", failure->step);
}

// The error for a send or receive that returned `size`.
static bool lost_contact(ssize_t size, Error *error) {
    if (size < 0 && errno != EPIPE && errno != ECONNRESET) {
        return error_system(error, FAULT_JUDGE, "cannot talk to a supervisor");
    }
    error_set(error, FAULT_JUDGE, "a supervisor process ended unexpectedly");
    return error_remedy(error, "run the command again; if the machine is short of memory, use "
                               "fewer workers");
}

static bool send_setup(const Sandbox *sandbox, const SandboxOptions *options, Error *error) {
    SetupRequest setup;
    memset(&setup, 0, offsetof(SetupRequest, strings));
    setup.isolation = options->isolation;
    setup.for_compiler = options->for_compiler;
    setup.landlock_abi = options->landlock_abi;
    setup.readable_count = (int)options->readable.count;
    size_t used = 0;
    bool fits = options->readable.count <= READABLE_LIMIT &&
                add_string(setup.strings, &used, options->scratch_parent);
    for (size_t i = 0; fits && i < options->readable.count; i++) {
        fits = add_string(setup.strings, &used, options->readable.paths[i]);
    }
    if (!fits) {
        error_set(error, FAULT_JUDGE, "a language reads more than %d paths", READABLE_LIMIT);
        return error_remedy(error, "in languages.yaml, name the folders that hold them");
    }
    size_t size = offsetof(SetupRequest, strings) + used;
    if (!message_send(NO_TOKEN, sandbox->socket, &setup, size, NULL)) {
        return lost_contact(-1, error);
    }
    return true;
}

static bool await_setup_reply(Sandbox *sandbox, Error *error) {
    SetupReply reply;
    ssize_t size = message_receive(NO_TOKEN, sandbox->socket, &reply, sizeof reply, &sandbox->held);
    if (size != sizeof reply) {
        return lost_contact(size, error);
    }
    sandbox->has_listener = reply.has_listener;
    sandbox->disk_failed = reply.failure.on_disk;
    memcpy(sandbox->home, reply.home, sizeof sandbox->home);
    return check_failure(&reply.failure, error);
}

bool sandbox_start(Sandbox *sandbox, const SandboxOptions *options, Error *error) {
    *sandbox = (Sandbox){.on_disk = options->isolation != ISOLATION_NAMESPACES};
    if (sandbox->on_disk && !folder_create(options->scratch_parent, error)) {
        sandbox->disk_failed = true;
        return false;
    }
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        error_system(error, FAULT_JUDGE, "cannot make a socket for a supervisor");
        return error_remedy(error, "use fewer workers, or raise `ulimit -n`");
    }
    sandbox->socket = ends[0];
    errno = spawn_supervisor(options->supervisor, ends[1], &sandbox->pid);
    file_close(&ends[1]);
    if (errno) {
        sandbox->pid = 0;
        file_close(&sandbox->socket);
        error_system(error, FAULT_JUDGE, "cannot start %s", options->supervisor);
        return error_remedy(error, "build or install setjudge again if the file is missing");
    }
    if (send_setup(sandbox, options, error) && await_setup_reply(sandbox, error)) {
        return true;
    }
    sandbox_stop(sandbox);
    return false;
}

void sandbox_dismiss(Sandbox *sandbox) {
    if (sandbox->pid) {
        descriptors_close(&sandbox->held);
        file_close(&sandbox->socket);
    }
}

void sandbox_stop(Sandbox *sandbox) {
    if (!sandbox->pid) {
        return;
    }
    sandbox_dismiss(sandbox);
    int status = 0;
    while (waitpid(sandbox->pid, &status, 0) < 0 && errno == EINTR) {
    }
    // A supervisor that was killed could not remove its own folder.
    if (status != 0 && sandbox->on_disk && sandbox->home[0]) {
        folder_remove(sandbox->home);
    }
    sandbox->pid = 0;
}

bool sandbox_lost_folder(const Sandbox *sandbox) {
    if (!sandbox->on_disk) {
        return false;
    }
    for (int i = SANDBOX_FD_WORK; i <= SANDBOX_FD_PROGRAM; i++) {
        struct stat status;
        if (fstat(sandbox->held.fds[i], &status) != 0 || status.st_nlink == 0) {
            return true;
        }
    }
    return false;
}

bool sandbox_send(Sandbox *sandbox, const LaunchRequest *request, size_t size,
                  const Descriptors *passed, Error *error) {
    sandbox->room = request->files_bytes + request->input_bytes + request->output_bytes;
    if (!message_send(NO_TOKEN, sandbox->socket, request, size, passed)) {
        return lost_contact(-1, error);
    }
    return true;
}

bool sandbox_receive(Sandbox *sandbox, LaunchReply *reply, Error *error) {
    ssize_t size = message_receive(NO_TOKEN, sandbox->socket, reply, sizeof *reply, NULL);
    if (size < (ssize_t)offsetof(LaunchReply, errors)) {
        return lost_contact(size, error);
    }
    return check_failure(&reply->failure, error);
}
