#include "base/file.h"
#include "run/role.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { ROLE_COUNT = 2, ATTEMPTS = 3 };

struct Runner {
    Toolchain *toolchain;
    Role roles[ROLE_COUNT];
};

// The pipes of an interaction, by the role that reads from each.
typedef struct {
    int pipes[ROLE_COUNT][2];
    int duet;
} Wiring;

Runner *runner_new(Toolchain *toolchain) {
    Runner *runner = memory_new(1, sizeof *runner);
    runner->toolchain = toolchain;
    return runner;
}

void runner_free(Runner *runner) {
    if (!runner) {
        return;
    }
    // Told first, the supervisors all end at the same time.
    for (size_t i = 0; i < ROLE_COUNT; i++) {
        role_dismiss(&runner->roles[i]);
    }
    for (size_t i = 0; i < ROLE_COUNT; i++) {
        role_free(&runner->roles[i]);
    }
    free(runner);
}

Toolchain *runner_toolchain(const Runner *runner) {
    return runner->toolchain;
}

bool runner_run(Runner *runner, RunRole role, const RunRequest *request, RunResult *result,
                Error *error) {
    Role *side = &runner->roles[role];
    for (int attempt = 1;; attempt++) {
        if (role_begin(side, runner->toolchain, role, request, NULL, error) &&
            role_finish(side, request, result, error)) {
            return true;
        }
        role_abandon(side);
        if (!side->lost_folder || attempt == ATTEMPTS) {
            return false;
        }
    }
}

static bool wiring_open(Wiring *wiring, Error *error) {
    *wiring = (Wiring){{{-1, -1}, {-1, -1}}, memfd_create("duet", MFD_CLOEXEC)};
    return (wiring->duet >= 0 && ftruncate(wiring->duet, sizeof(Duet)) == 0 &&
            pipe2(wiring->pipes[0], O_CLOEXEC) == 0 && pipe2(wiring->pipes[1], O_CLOEXEC) == 0) ||
           error_system(error, FAULT_JUDGE, "cannot make the pipes of an interaction");
}

static void wiring_close(Wiring *wiring) {
    for (size_t i = 0; i < ROLE_COUNT; i++) {
        file_close(&wiring->pipes[i][0]);
        file_close(&wiring->pipes[i][1]);
    }
    file_close(&wiring->duet);
}

static bool begin_side(Runner *runner, RunRole role, const RunRequest *request, Wiring *wiring,
                       Error *error) {
    int *output = &wiring->pipes[!role][1];
    Descriptors piped = {{[PIPED_INPUT] = wiring->pipes[role][0],
                          [PIPED_OUTPUT] = *output,
                          [PIPED_DUET] = wiring->duet},
                         PIPED_FDS};
    bool begun = role_begin(&runner->roles[role], runner->toolchain, role, request, &piped, error);
    file_close(output);
    return begun;
}

// What is written to a program that has ended is read and dropped here. Its partner then meets
// neither SIGPIPE nor a full pipe, and ends the same way whoever was quicker.
static void discard_until_ready(int pipe, int socket) {
    struct pollfd events[] = {{socket, POLLIN, 0}, {pipe, POLLIN, 0}};
    char dropped[16 << 10];
    while (!events[0].revents) {
        if (poll(events, COUNT_OF(events), -1) < 0 && errno != EINTR) {
            return;
        }
        if (events[1].revents && read(pipe, dropped, sizeof dropped) <= 0) {
            events[1].fd = -1;
        }
    }
}

static RunRole first_to_end(const Runner *runner) {
    struct pollfd events[ROLE_COUNT];
    for (size_t i = 0; i < ROLE_COUNT; i++) {
        events[i] = (struct pollfd){runner->roles[i].berth->sandbox.socket, POLLIN, 0};
    }
    while (poll(events, ROLE_COUNT, -1) < 0 && errno == EINTR) {
    }
    return events[ROLE_SOLUTION].revents ? ROLE_SOLUTION : ROLE_TOOL;
}

static bool interact(Runner *runner, const RunRequest requests[2], RunResult results[2],
                     Wiring *wiring, Error *error) {
    if (!begin_side(runner, ROLE_TOOL, &requests[ROLE_TOOL], wiring, error) ||
        !begin_side(runner, ROLE_SOLUTION, &requests[ROLE_SOLUTION], wiring, error)) {
        return false;
    }
    RunRole first = first_to_end(runner);
    RunRole second = first == ROLE_SOLUTION ? ROLE_TOOL : ROLE_SOLUTION;
    if (!role_finish(&runner->roles[first], &requests[first], &results[first], error)) {
        return false;
    }
    discard_until_ready(wiring->pipes[first][0], runner->roles[second].berth->sandbox.socket);
    return role_finish(&runner->roles[second], &requests[second], &results[second], error);
}

bool runner_interact(Runner *runner, const RunRequest requests[2], RunResult results[2],
                     Error *error) {
    for (int attempt = 1;; attempt++) {
        Wiring wiring;
        bool done =
            wiring_open(&wiring, error) && interact(runner, requests, results, &wiring, error);
        wiring_close(&wiring);
        if (done) {
            return true;
        }
        bool lost_folder = false;
        for (size_t i = 0; i < ROLE_COUNT; i++) {
            role_abandon(&runner->roles[i]);
            lost_folder = lost_folder || runner->roles[i].lost_folder;
        }
        if (!lost_folder || attempt == ATTEMPTS) {
            return false;
        }
    }
}
