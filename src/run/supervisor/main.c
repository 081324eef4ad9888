// setjudge-supervisor: takes orders from the judge until the judge closes the socket or dies.
#include "run/supervisor/supervisor.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

// Left uninitialised, so that only the pages in use count towards a program's peak memory.
typedef struct {
    Order order;
    Outcome outcome;
    char *arguments[WORD_LIMIT + 1];
    char *variables[WORD_LIMIT + 1];
} Exchange;

static char *take_words(char *strings, char **words, int count) {
    for (int i = 0; i < count; i++) {
        words[i] = strings;
        strings += strlen(strings) + 1;
    }
    words[count] = NULL;
    return strings;
}

static bool take_descriptors(Supervisor *supervisor, Run *run, const Descriptors *passed) {
    if (run->order->new_executable) {
        close(supervisor->executable);
        supervisor->executable = passed->fds[passed->count - 1];
    }
    if (!run->order->piped) {
        return true;
    }
    run->pipes[PIPED_INPUT] = passed->fds[PIPED_INPUT];
    run->pipes[PIPED_OUTPUT] = passed->fds[PIPED_OUTPUT];
    // The filter allows no writable shared mapping, and mmap has no argument to spare for the pass.
    void *duet = mmap(NULL, sizeof(Duet), PROT_READ, MAP_SHARED, passed->fds[PIPED_DUET], 0);
    close(passed->fds[PIPED_DUET]);
    run->duet = duet == MAP_FAILED ? NULL : duet;
    return (run->duet && mprotect(duet, sizeof(Duet), PROT_READ | PROT_WRITE) == 0) ||
           fail(&run->outcome->failure, "share memory with the other supervisor");
}

// The pipes close only now that the end has been timed, so a partner that stops because of this
// program's end always ends later.
static void release(Run *run) {
    const int held[] = {run->pipes[PIPED_INPUT], run->pipes[PIPED_OUTPUT], run->memory};
    for (size_t i = 0; i < COUNT_OF(held); i++) {
        if (held[i] >= 0) {
            close(held[i]);
        }
    }
    if (run->duet) {
        munmap(run->duet, sizeof(Duet));
    }
}

static bool serve(Supervisor *supervisor, Exchange *exchange) {
    Order *order = &exchange->order;
    Outcome *outcome = &exchange->outcome;
    Descriptors passed;
    if (message_receive(supervisor->pass, SUPERVISOR_SOCKET, order, sizeof *order, &passed) <= 0) {
        return false;
    }
    memset(outcome, 0, offsetof(Outcome, errors));
    Run run = {.order = order,
               .input_name = order->strings,
               .arguments = exchange->arguments,
               .variables = exchange->variables,
               .pipes = {-1, -1},
               .memory = -1,
               .outcome = outcome};
    char *words = order->strings + strlen(order->strings) + 1;
    words = take_words(words, run.arguments, order->argument_count);
    take_words(words, run.variables, order->variable_count);
    bool ready = take_descriptors(supervisor, &run, &passed) &&
                 (supervisor->isolation != ISOLATION_NAMESPACES ||
                  namespaces_size_folder(supervisor, order, &outcome->failure));
    if (ready && !order->only_room && launch(supervisor, &run)) {
        watch(supervisor, &run);
    }
    release(&run);
    size_t size = offsetof(Outcome, errors) + outcome->head_size + outcome->tail_size;
    return !run.abandoned && message_send(supervisor->pass, SUPERVISOR_SOCKET, outcome, size, NULL);
}

static bool greet(Supervisor *supervisor, const Setup *setup) {
    Greeting greeting = {0};
    Descriptors passed = {0};
    bool ready = supervisor_open(supervisor, setup, &greeting.failure);
    if (ready) {
        greeting.listens = supervisor->listener >= 0;
        memcpy(greeting.home, supervisor->home, sizeof greeting.home);
        passed = (Descriptors){{[GREETING_INPUT] = supervisor->input,
                                [GREETING_OUTPUT] = STDOUT_FILENO,
                                [GREETING_WORK] = supervisor->work,
                                [GREETING_PROGRAM] = supervisor->program},
                               GREETING_FDS};
    }
    if (ready &&
        message_send(supervisor->pass, SUPERVISOR_SOCKET, &greeting, sizeof greeting, &passed)) {
        supervisor_limit_descriptors(supervisor);
        return true;
    }
    if (ready) {
        fail(&greeting.failure, "send its descriptors under this shell's `ulimit -n`");
    }
    message_send(supervisor->pass, SUPERVISOR_SOCKET, &greeting, sizeof greeting, NULL);
    return false;
}

int main(void) {
    Setup setup;
    if (message_receive(NO_PASS, SUPERVISOR_SOCKET, &setup, sizeof setup, NULL) <= 0) {
        fputs("setjudge-supervisor is started by setjudge, and does nothing alone\n", stderr);
        return 2;
    }
    Supervisor supervisor = {.home_lock = -1, .listener = -1, .executable = -1, .ruleset = -1};
    Exchange exchange;
    for (bool going = greet(&supervisor, &setup); going;) {
        going = serve(&supervisor, &exchange);
    }
    supervisor_close(&supervisor);
    return 0;
}
