// setjudge-supervisor: runs programs for the judge until the judge closes the socket or dies.
#include "run/supervisor/fifos.h"
#include "run/supervisor/launch.h"
#include "run/supervisor/namespaces.h"
#include "run/supervisor/setup.h"
#include "run/supervisor/watch.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

// Left uninitialised. A program's peak memory starts from the supervisor's, so the supervisor
// touches as few pages as it can.
typedef struct {
    LaunchRequest request;
    LaunchReply reply;
    char *arguments[WORD_LIMIT + 1];
    char *variables[WORD_LIMIT + 1];
    HeldFifo fifos[FIFO_LIMIT];
} MessageBuffers;

// Points `words` at the next `count` strings, and returns where the rest begin.
static char *take_words(char *strings, char **words, int count) {
    for (int i = 0; i < count; i++) {
        words[i] = strings;
        strings += strlen(strings) + 1;
    }
    words[count] = NULL;
    return strings;
}

// Takes over the executable and the pipes that came with a request.
static bool take_descriptors(Supervisor *supervisor, SupervisedRun *run,
                             const Descriptors *passed) {
    if (run->request->new_executable) {
        close(supervisor->executable);
        supervisor->executable = passed->fds[passed->count - 1];
    }
    if (!run->request->party_count) {
        return true;
    }
    const int *pipes = passed->fds + 1;
    if (run->request->piped) {
        run->pipes[PIPED_INPUT] = pipes[PIPED_INPUT];
        run->pipes[PIPED_OUTPUT] = pipes[PIPED_OUTPUT];
    }
    for (; run->fifo_count < run->request->fifo_count; run->fifo_count++) {
        run->fifos[run->fifo_count] = (HeldFifo){.writer = pipes[run->fifo_count], .inherited = -1};
    }
    // The filter refuses a writable shared mapping, and mmap uses all six arguments, which leaves
    // none for the token. So the file is mapped for reading, and then made writable.
    int file = passed->fds[0];
    void *mapping = mmap(NULL, sizeof(SharedParties), PROT_READ, MAP_SHARED, file, 0);
    close(file);
    run->shared = mapping == MAP_FAILED ? NULL : mapping;
    if (!run->shared || mprotect(mapping, sizeof(SharedParties), PROT_READ | PROT_WRITE) != 0) {
        return failure_set(&run->reply->failure, "share memory with the other supervisors");
    }
    return true;
}

// Closes what a run held. In an interaction the partner sees the end of its input only now, after
// this program's end has been timed. So a partner that stops because of it always has the later
// time.
static void release(SupervisedRun *run) {
    const int held[] = {run->pipes[PIPED_INPUT], run->pipes[PIPED_OUTPUT], run->memory};
    for (size_t i = 0; i < COUNT_OF(held); i++) {
        if (held[i] >= 0) {
            close(held[i]);
        }
    }
    fifos_close(run);
    if (run->shared) {
        run_own_state(run)->ended = true;
        munmap(run->shared, sizeof(SharedParties));
    }
}

// Any failure is left in the run's reply.
static void carry_out(Supervisor *supervisor, SupervisedRun *run, const Descriptors *passed) {
    if (!take_descriptors(supervisor, run, passed)) {
        return;
    }
    if (supervisor->isolation == ISOLATION_NAMESPACES &&
        !namespaces_size_folder(supervisor, run->request, &run->reply->failure)) {
        return;
    }
    if (run->request->resize_only) {
        return;
    }
    if (fifos_name(supervisor, run) && launch_program(supervisor, run)) {
        watch_program(supervisor, run);
    }
}

// Answers one LaunchRequest. False once the judge is gone.
static bool serve(Supervisor *supervisor, MessageBuffers *buffers) {
    LaunchRequest *request = &buffers->request;
    LaunchReply *reply = &buffers->reply;
    Descriptors passed;
    if (message_receive(supervisor->token, SUPERVISOR_SOCKET, request, sizeof *request, &passed) <=
        0) {
        return false;
    }
    memset(reply, 0, offsetof(LaunchReply, errors));
    SupervisedRun run = {.request = request,
                         .input_name = request->strings,
                         .arguments = buffers->arguments,
                         .variables = buffers->variables,
                         .pipes = {-1, -1},
                         .fifos = buffers->fifos,
                         .memory = -1,
                         .reply = reply};
    char *words = request->strings + strlen(request->strings) + 1;
    words = take_words(words, run.arguments, request->argument_count);
    take_words(words, run.variables, request->variable_count);
    carry_out(supervisor, &run, &passed);
    release(&run);
    if (run.abandoned) {
        return false;
    }
    size_t size = offsetof(LaunchReply, errors) + reply->head_size + reply->tail_size;
    return message_send(supervisor->token, SUPERVISOR_SOCKET, reply, size, NULL);
}

// Builds the sandbox, and answers the SetupRequest.
static bool set_up(Supervisor *supervisor, const SetupRequest *setup) {
    SetupReply reply = {0};
    if (supervisor_open(supervisor, setup, &reply.failure)) {
        reply.has_listener = supervisor->listener >= 0;
        memcpy(reply.home, supervisor->home, sizeof reply.home);
        Descriptors passed = {{[SANDBOX_FD_INPUT] = supervisor->input,
                               [SANDBOX_FD_OUTPUT] = STDOUT_FILENO,
                               [SANDBOX_FD_WORK] = supervisor->work,
                               [SANDBOX_FD_PROGRAM] = supervisor->program},
                              SANDBOX_FD_COUNT};
        if (message_send(supervisor->token, SUPERVISOR_SOCKET, &reply, sizeof reply, &passed)) {
            supervisor_limit_descriptors(supervisor);
            return true;
        }
        failure_set(&reply.failure, "send its descriptors under this shell's `ulimit -n`");
    }
    message_send(supervisor->token, SUPERVISOR_SOCKET, &reply, sizeof reply, NULL);
    return false;
}

int main(void) {
    SetupRequest setup;
    if (message_receive(NO_TOKEN, SUPERVISOR_SOCKET, &setup, sizeof setup, NULL) <= 0) {
        fputs("setjudge-supervisor is started by setjudge, and does nothing alone\n", stderr);
        return 2;
    }
    Supervisor supervisor = {.home_lock = -1, .listener = -1, .executable = -1, .ruleset = -1};
    MessageBuffers buffers;
    bool going = set_up(&supervisor, &setup);
    while (going) {
        going = serve(&supervisor, &buffers);
    }
    supervisor_close(&supervisor);
    return 0;
}
