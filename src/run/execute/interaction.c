#include "run/execute/interaction.h"

#include "base/file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>

enum { READ_END, WRITE_END };
// Process i has the pipes 2i + TO_TOOL and 2i + TO_PROCESS. A manager gets their names in that
// order, and a process in the other. Two programs that both open them by name may use either pipe
// in either direction, as older CMS tasks do.
enum { TO_TOOL, TO_PROCESS, PIPES_PER_PROCESS };
// How often to look whether a program that is left alone has turned out to write to a FIFO.
enum { RECHECK_MS = 10 };

typedef struct {
    int ends[2];
    bool emptied; // it has been read to its end
} Pipe;

// A party is a process of the solution, by its index, or the tool, which comes last.
typedef struct {
    const Interaction *interaction;
    RoleRunner *const *runners;
    size_t tool; // its party
    bool running[PARTY_LIMIT];
    Pipe pipes[FIFO_LIMIT];
    size_t pipe_count;
    int shared; // a file in memory that holds a SharedParties
} Wiring;

// Sets errno on failure.
static bool open_pipes(Wiring *wiring) {
    wiring->shared = memfd_create("parties", MFD_CLOEXEC);
    if (wiring->shared < 0 || ftruncate(wiring->shared, sizeof(SharedParties)) != 0) {
        return false;
    }
    while (wiring->pipe_count < PIPES_PER_PROCESS * wiring->interaction->process_count) {
        if (pipe2(wiring->pipes[wiring->pipe_count].ends, O_CLOEXEC) != 0) {
            return false;
        }
        wiring->pipe_count++;
    }
    return true;
}

static void close_ends(Wiring *wiring, int end) {
    for (size_t i = 0; i < wiring->pipe_count; i++) {
        file_close(&wiring->pipes[i].ends[end]);
    }
}

static bool uses_fifos(const Wiring *wiring, size_t party) {
    const Interaction *interaction = wiring->interaction;
    return party == wiring->tool ? interaction->tool_uses_fifos : interaction->solution_uses_fifos;
}

// A party's pipe number `place`. With FIFOs that is the order of its arguments; with streams, place
// 0 is its input and place 1 its output.
static size_t pipe_at(const Wiring *wiring, size_t party, size_t place) {
    if (party == wiring->tool) {
        return place;
    }
    return PIPES_PER_PROCESS * party + (place == 0 ? TO_PROCESS : TO_TOOL);
}

static size_t count_pipes(const Wiring *wiring, size_t party) {
    return party == wiring->tool ? wiring->pipe_count : PIPES_PER_PROCESS;
}

static bool begin(Wiring *wiring, size_t party, SandboxFactory *sandboxes, Error *error) {
    RunLinks links = {.party = party,
                      .party_count = wiring->tool + 1,
                      .are_fifos = uses_fifos(wiring, party),
                      .has_manager = wiring->interaction->tool_uses_fifos,
                      .descriptors = {{wiring->shared}, 1}};
    for (size_t place = 0; place < count_pipes(wiring, party); place++) {
        int end = !links.are_fifos && place == PIPED_INPUT ? READ_END : WRITE_END;
        links.descriptors.fds[links.descriptors.count++] =
            wiring->pipes[pipe_at(wiring, party, place)].ends[end];
    }
    wiring->running[party] = true;
    return role_runner_begin(wiring->runners[party], sandboxes,
                             party == wiring->tool ? ROLE_TOOL : ROLE_SOLUTION,
                             &wiring->interaction->requests[party], &links, error);
}

// The places of the pipes that a party is known to write to, as bits.
static uint32_t written_places(const Wiring *wiring, size_t party) {
    if (!uses_fifos(wiring, party)) {
        return 1U << PIPED_OUTPUT;
    }
    uint32_t written = 0;
    size_t offset = party * sizeof(PartyState) + offsetof(PartyState, written_fifos);
    return pread(wiring->shared, &written, sizeof written, (off_t)offset) > 0 ? written : 0;
}

// Asks for the pipes down which a party writes to one that has ended. What comes down those is read
// and dropped, so that the writer meets neither SIGPIPE nor a full pipe, and its result does not
// depend on which of the two was quicker. Returns whether more such pipes may turn up.
static bool watch_orphaned_pipes(const Wiring *wiring, size_t party, struct pollfd *events) {
    bool has_lost_partner = false;
    for (size_t place = 0; place < count_pipes(wiring, party); place++) {
        size_t pipe = pipe_at(wiring, party, place);
        size_t partner = party == wiring->tool ? pipe / PIPES_PER_PROCESS : wiring->tool;
        if (wiring->running[partner] || wiring->pipes[pipe].emptied) {
            continue;
        }
        has_lost_partner = true;
        if (written_places(wiring, party) >> place & 1) {
            events[pipe].fd = wiring->pipes[pipe].ends[READ_END];
        }
    }
    return has_lost_partner && uses_fifos(wiring, party);
}

// Waits until a party that is running has ended, and returns it.
static size_t await_end(Wiring *wiring) {
    size_t party_count = wiring->tool + 1;
    struct pollfd events[PARTY_LIMIT + FIFO_LIMIT];
    struct pollfd *pipe_events = events + party_count;
    char dropped[16 << 10];
    for (;;) {
        bool recheck = false;
        for (size_t i = 0; i < COUNT_OF(events); i++) {
            events[i] = (struct pollfd){-1, POLLIN, 0};
        }
        for (size_t party = 0; party < party_count; party++) {
            if (wiring->running[party]) {
                events[party].fd = role_runner_socket(wiring->runners[party]);
                recheck |= watch_orphaned_pipes(wiring, party, pipe_events);
            }
        }
        poll(events, party_count + wiring->pipe_count, recheck ? RECHECK_MS : -1);
        for (size_t party = 0; party < party_count; party++) {
            if (events[party].revents) {
                return party;
            }
        }
        for (size_t i = 0; i < wiring->pipe_count; i++) {
            if (pipe_events[i].revents && read(pipe_events[i].fd, dropped, sizeof dropped) <= 0) {
                wiring->pipes[i].emptied = true;
            }
        }
    }
}

static bool run_all(Wiring *wiring, SandboxFactory *sandboxes, RunResult *results, Error *error) {
    if (!open_pipes(wiring)) {
        return error_system(error, FAULT_JUDGE, "cannot make the pipes of an interaction");
    }
    if (!begin(wiring, wiring->tool, sandboxes, error)) {
        return false;
    }
    for (size_t party = 0; party < wiring->tool; party++) {
        if (!begin(wiring, party, sandboxes, error)) {
            return false;
        }
    }
    // While the judge has a writing end, no reader sees the end of its input.
    close_ends(wiring, WRITE_END);
    for (size_t ended = 0; ended <= wiring->tool; ended++) {
        size_t party = await_end(wiring);
        wiring->running[party] = false;
        if (!role_runner_finish(wiring->runners[party], &wiring->interaction->requests[party],
                                &results[party], error)) {
            return false;
        }
    }
    return true;
}

bool interaction_run(const Interaction *interaction, RoleRunner *const *runners,
                     SandboxFactory *sandboxes, RunResult *results, Error *error) {
    Wiring wiring = {
        .interaction = interaction, .runners = runners, .tool = interaction->process_count};
    bool done = run_all(&wiring, sandboxes, results, error);
    close_ends(&wiring, WRITE_END);
    close_ends(&wiring, READ_END);
    file_close(&wiring.shared);
    return done;
}
