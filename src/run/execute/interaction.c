#include "run/execute/interaction.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>

enum { READ_END, WRITE_END };

// Its arrays are indexed by RunRole.
typedef struct {
    RoleRunner *runners;
    SandboxFactory *sandboxes;
    const RunRequest *requests;
    RunResult *results;
    int pipes[RUN_ROLE_COUNT][2]; // by the role that reads from each
    int wait_times;               // a file in memory that holds a SharedWaitTimes
} Interaction;

// Sets errno on failure.
static bool open_pipes(Interaction *interaction) {
    interaction->wait_times = memfd_create("wait-times", MFD_CLOEXEC);
    if (interaction->wait_times < 0 ||
        ftruncate(interaction->wait_times, sizeof(SharedWaitTimes)) != 0) {
        return false;
    }
    for (size_t i = 0; i < RUN_ROLE_COUNT; i++) {
        if (pipe2(interaction->pipes[i], O_CLOEXEC) != 0) {
            return false;
        }
    }
    return true;
}

static void close_pipes(Interaction *interaction) {
    for (size_t i = 0; i < RUN_ROLE_COUNT; i++) {
        file_close(&interaction->pipes[i][READ_END]);
        file_close(&interaction->pipes[i][WRITE_END]);
    }
    file_close(&interaction->wait_times);
}

// Starts one program. The judge's copy of its output pipe is then closed, or the partner would
// never see the end of its input.
static bool begin(Interaction *interaction, RunRole role, Error *error) {
    int *output = &interaction->pipes[run_role_partner(role)][WRITE_END];
    Descriptors piped = {{[PIPED_INPUT] = interaction->pipes[role][READ_END],
                          [PIPED_OUTPUT] = *output,
                          [PIPED_WAIT_TIMES] = interaction->wait_times},
                         PIPED_FD_COUNT};
    bool begun = role_runner_begin(&interaction->runners[role], interaction->sandboxes, role,
                                   &interaction->requests[role], &piped, error);
    file_close(output);
    return begun;
}

static bool finish(Interaction *interaction, RunRole role, Error *error) {
    return role_runner_finish(&interaction->runners[role], &interaction->requests[role],
                              &interaction->results[role], error);
}

// Reads and drops what comes down the pipe to a program that has ended, until its partner's socket
// is readable. The partner then meets neither SIGPIPE nor a full pipe, so its result does not
// depend on which of the two was quicker.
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

static RunRole first_to_end(const Interaction *interaction) {
    struct pollfd events[RUN_ROLE_COUNT];
    for (size_t i = 0; i < RUN_ROLE_COUNT; i++) {
        events[i] = (struct pollfd){role_runner_socket(&interaction->runners[i]), POLLIN, 0};
    }
    while (poll(events, RUN_ROLE_COUNT, -1) < 0 && errno == EINTR) {
    }
    return events[ROLE_SOLUTION].revents ? ROLE_SOLUTION : ROLE_TOOL;
}

static bool run_both(Interaction *interaction, Error *error) {
    if (!open_pipes(interaction)) {
        return error_system(error, FAULT_JUDGE, "cannot make the pipes of an interaction");
    }
    if (!begin(interaction, ROLE_TOOL, error) || !begin(interaction, ROLE_SOLUTION, error)) {
        return false;
    }
    RunRole first = first_to_end(interaction);
    RunRole second = run_role_partner(first);
    if (!finish(interaction, first, error)) {
        return false;
    }
    discard_until_ready(interaction->pipes[first][READ_END],
                        role_runner_socket(&interaction->runners[second]));
    return finish(interaction, second, error);
}

bool interaction_run(RoleRunner runners[RUN_ROLE_COUNT], SandboxFactory *sandboxes,
                     const RunRequest requests[RUN_ROLE_COUNT], RunResult results[RUN_ROLE_COUNT],
                     Error *error) {
    Interaction interaction = {.runners = runners,
                               .sandboxes = sandboxes,
                               .requests = requests,
                               .results = results,
                               .pipes = {{-1, -1}, {-1, -1}},
                               .wait_times = -1};
    bool done = run_both(&interaction, error);
    close_pipes(&interaction);
    return done;
}
