#include "run/supervisor/fifos.h"

#include "run/protocol/scratch.h"
#include "run/supervisor/probe.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// Programs that have all been idle for this many samples are taken to be waiting for each other.
enum { STALLED_SAMPLES = 5 };

// How a program has its FIFOs open. Bit i stands for FIFO i.
typedef struct {
    const Supervisor *supervisor;
    const SupervisedRun *run;
    uint32_t reading;
    uint32_t writing;
} OpenFifos;

static void let_go(int *fd) {
    if (*fd >= 0) {
        close(*fd);
    }
    *fd = -1;
}

bool fifos_name(const Supervisor *supervisor, SupervisedRun *run) {
    for (int i = 0; i < run->fifo_count; i++) {
        HeldFifo *fifo = &run->fifos[i];
        struct stat status;
        snprintf(fifo->name, sizeof fifo->name, "self/fd/%d", fifo->writer);
        fifo->inherited =
            (int)TRUSTED(supervisor->token, SYS_openat, supervisor->proc, fifo->name, O_PATH);
        if (fifo->inherited < 0 ||
            TRUSTED(supervisor->token, SYS_fstat, fifo->writer, &status) != 0) {
            return failure_set(&run->reply->failure, "name a FIFO");
        }
        fifo->device = status.st_dev;
        fifo->inode = status.st_ino;
        snprintf(fifo->name, sizeof fifo->name, "/proc/self/fd/%d", fifo->inherited);
        run->arguments[run->request->first_fifo_argument + i] = fifo->name;
    }
    run->calls_unseen = supervisor->listener < 0;
    return true;
}

void fifos_see_call(SupervisedRun *run, const FileCall *call) {
    if (!call->has_name) {
        run->calls_unseen = true;
        return;
    }
    for (int i = 0; i < run->fifo_count && call->flags != NOT_OPENING; i++) {
        HeldFifo *fifo = &run->fifos[i];
        if (strcmp(call->name, fifo->name) != 0) {
            continue;
        }
        fifo->opened = true;
        fifo->found_closed = false;
        if ((call->flags & O_ACCMODE) == O_RDONLY) {
            let_go(&fifo->writer);
        }
    }
}

// A link in /proc/PID/fd has the permissions with which its descriptor was opened.
static bool add_descriptor(void *context, int folder, const char *name) {
    OpenFifos *open = context;
    SyscallToken token = open->supervisor->token;
    struct stat file;
    struct stat link;
    if (TRUSTED(token, SYS_newfstatat, folder, name, &file, 0) != 0 || !S_ISFIFO(file.st_mode) ||
        TRUSTED(token, SYS_newfstatat, folder, name, &link, AT_SYMLINK_NOFOLLOW) != 0) {
        return true;
    }
    for (int i = 0; i < open->run->fifo_count; i++) {
        const HeldFifo *fifo = &open->run->fifos[i];
        if (fifo->device == file.st_dev && fifo->inode == file.st_ino) {
            open->reading |= link.st_mode & S_IRUSR ? 1U << i : 0;
            open->writing |= link.st_mode & S_IWUSR ? 1U << i : 0;
        }
    }
    return true;
}

static OpenFifos find_open_fifos(const Supervisor *supervisor, const SupervisedRun *run) {
    OpenFifos open = {.supervisor = supervisor, .run = run};
    char path[32];
    snprintf(path, sizeof path, "%d/fd", run->pid);
    int folder = scratch_enter(supervisor->token, supervisor->proc, path);
    if (folder >= 0) {
        scratch_each(folder, add_descriptor, &open);
        close(folder);
    }
    return open;
}

static bool all_are_stalled(const SupervisedRun *run) {
    for (int i = 0; i < run->request->party_count; i++) {
        const PartyState *party = &run->shared->parties[i];
        if (!party->ended && party->idle_streak < STALLED_SAMPLES) {
            return false;
        }
    }
    return true;
}

// Where calls cannot be seen, a program may open a FIFO, write and close it between two samples.
// The supervisor then keeps its end open, the reader waits for ever, and soon everyone does. This
// supposes that it happened to the first FIFO never seen open, whose end the next samples close.
static void guess_opened_fifo(SupervisedRun *run) {
    for (int i = 0; i < run->fifo_count; i++) {
        if (!run->fifos[i].opened) {
            run->fifos[i].opened = true;
            run_own_state(run)->idle_streak = 0;
            return;
        }
    }
}

void fifos_sample(const Supervisor *supervisor, SupervisedRun *run) {
    OpenFifos open = find_open_fifos(supervisor, run);
    run_own_state(run)->written_fifos = open.writing & ~open.reading;
    for (int i = 0; i < run->fifo_count; i++) {
        HeldFifo *fifo = &run->fifos[i];
        fifo->opened = fifo->opened || ((open.reading | open.writing) >> i & 1);
        // It takes two samples in a row, since a program that is exiting closes everything too.
        bool closed = fifo->opened && !(open.writing >> i & 1);
        if (closed && fifo->found_closed) {
            let_go(&fifo->writer);
        }
        fifo->found_closed = closed;
    }
    // A program in `sleep` will wake by itself, so it is not waiting for the others.
    if (run->calls_unseen && probe_is_pausing(supervisor, run->pid)) {
        run_own_state(run)->idle_streak = 0;
    } else if (run->calls_unseen && all_are_stalled(run)) {
        guess_opened_fifo(run);
    }
}

void fifos_close(SupervisedRun *run) {
    for (int i = 0; i < run->fifo_count; i++) {
        let_go(&run->fifos[i].writer);
        let_go(&run->fifos[i].inherited);
    }
}
