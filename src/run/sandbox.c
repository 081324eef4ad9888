#include "run/sandbox.h"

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
    for (*count = 0; words[*count]; ++*count) {
        if (*count == WORD_LIMIT || !add_string(strings, used, words[*count])) {
            return false;
        }
    }
    return true;
}

size_t order_finish(Order *order, const char *input_name, const char *const *arguments,
                    const char *const *variables, Error *error) {
    size_t used = 0;
    if (add_string(order->strings, &used, input_name ? input_name : "") &&
        add_words(order->strings, &used, arguments, &order->argument_count) &&
        add_words(order->strings, &used, variables, &order->variable_count)) {
        return offsetof(Order, strings) + used;
    }
    error_set(error, FAULT_INPUT,
              "a program's command line is over the limit of %d words or %d KiB", WORD_LIMIT,
              STRINGS_LIMIT >> 10);
    return error_remedy(error, "give it fewer arguments");
}

// A session of its own keeps the terminal's Ctrl-C from the supervisor, which must live to clean
// up.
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

static bool report(const Failure *failure, Error *error) {
    errno = failure->number;
    return error_system(error, FAULT_JUDGE, "the supervisor cannot %s", failure->step);
}

static bool lost_contact(ssize_t size, Error *error) {
    if (size < 0 && errno != EPIPE && errno != ECONNRESET) {
        return error_system(error, FAULT_JUDGE, "cannot talk to a supervisor");
    }
    error_set(error, FAULT_JUDGE, "a supervisor process ended unexpectedly");
    return error_remedy(error, "run the command again; if the machine is short of memory, use "
                               "fewer workers");
}

static bool send_setup(const Sandbox *sandbox, const SandboxOptions *options, Error *error) {
    Setup setup;
    memset(&setup, 0, offsetof(Setup, strings));
    setup.isolation = options->isolation;
    setup.builds = options->builds;
    setup.landlock_abi = options->landlock_abi;
    setup.view_count = (int)options->view.count;
    size_t used = 0;
    bool fits = options->view.count <= VIEW_LIMIT &&
                add_string(setup.strings, &used, options->scratch_parent);
    for (size_t i = 0; fits && i < options->view.count; i++) {
        fits = add_string(setup.strings, &used, options->view.paths[i]);
    }
    if (!fits) {
        error_set(error, FAULT_JUDGE, "a language reads more than %d paths", VIEW_LIMIT);
        return error_remedy(error, "in languages.yaml, name the folders that hold them");
    }
    return message_send(NO_PASS, sandbox->socket, &setup, offsetof(Setup, strings) + used, NULL) ||
           lost_contact(-1, error);
}

static bool await_greeting(Sandbox *sandbox, Error *error) {
    Greeting greeting;
    ssize_t size =
        message_receive(NO_PASS, sandbox->socket, &greeting, sizeof greeting, &sandbox->held);
    if (size != sizeof greeting) {
        return lost_contact(size, error);
    }
    sandbox->listens = greeting.listens;
    sandbox->disk_failed = greeting.failure.on_disk;
    memcpy(sandbox->home, greeting.home, sizeof sandbox->home);
    return !greeting.failure.step[0] || report(&greeting.failure, error);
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
    if (send_setup(sandbox, options, error) && await_greeting(sandbox, error)) {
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
    if (status != 0 && sandbox->on_disk && sandbox->home[0]) {
        folder_remove(sandbox->home);
    }
    sandbox->pid = 0;
}

bool sandbox_lost_folder(const Sandbox *sandbox) {
    for (int i = GREETING_WORK; sandbox->on_disk && i <= GREETING_PROGRAM; i++) {
        struct stat status;
        if (fstat(sandbox->held.fds[i], &status) != 0 || status.st_nlink == 0) {
            return true;
        }
    }
    return false;
}

bool sandbox_send(Sandbox *sandbox, const Order *order, size_t size, const Descriptors *passed,
                  Error *error) {
    sandbox->room = order->laid_bytes + order->input_bytes + order->output_bytes;
    return message_send(NO_PASS, sandbox->socket, order, size, passed) || lost_contact(-1, error);
}

bool sandbox_receive(Sandbox *sandbox, Outcome *outcome, Error *error) {
    ssize_t size = message_receive(NO_PASS, sandbox->socket, outcome, sizeof *outcome, NULL);
    if (size < (ssize_t)offsetof(Outcome, errors)) {
        return lost_contact(size, error);
    }
    return !outcome->failure.step[0] || report(&outcome->failure, error);
}
