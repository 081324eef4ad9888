#include "machine/claims.h"

#include "base/arena.h"
#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>

enum {
    BYTES_PER_CPU = 64, // and so the most jobs that are counted on one
    MOST_WAITS = 200,   // of a millisecond each, for another job to finish choosing
};

typedef struct {
    size_t preference; // its place among the candidates
    unsigned cpu;
    size_t other_jobs;
    off_t free_byte; // where this job can put its mark
} Candidate;

static bool is_marked(int fd, off_t start, off_t length) {
    struct flock probe = {.l_type = F_WRLCK, .l_start = start, .l_len = length};
    return fcntl(fd, F_OFD_GETLK, &probe) == 0 && probe.l_type != F_UNLCK;
}

static void count_other_jobs(int fd, Candidate *candidate) {
    off_t first = (off_t)candidate->cpu * BYTES_PER_CPU;
    candidate->free_byte = first;
    if (!is_marked(fd, first, BYTES_PER_CPU)) {
        return;
    }
    for (off_t byte = first; byte < first + BYTES_PER_CPU; byte++) {
        if (is_marked(fd, byte, 1)) {
            candidate->other_jobs++;
        } else {
            candidate->free_byte = byte;
        }
    }
}

static int compare_candidates(const void *a, const void *b) {
    const Candidate *first = a;
    const Candidate *second = b;
    if (first->other_jobs != second->other_jobs) {
        return first->other_jobs < second->other_jobs ? -1 : 1;
    }
    return first->preference < second->preference ? -1 : 1;
}

// Two jobs that start together must choose in turn, or both would find the same CPU free. The wait
// is bounded, so that a job that is stopped while it chooses holds up no other.
static void wait_for_turn(int fd) {
    for (int waits = 0; waits < MOST_WAITS; waits++) {
        if (flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            return;
        }
        clock_sleep(MILLISECOND);
    }
}

int claims_take(const char *path, const unsigned *candidates, size_t candidate_count,
                unsigned *chosen, size_t worker_count) {
    SCOPED_ARENA Arena arena = {0};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    wait_for_turn(fd);
    Candidate *ranked = ARENA_NEW(&arena, Candidate, candidate_count);
    for (size_t i = 0; i < candidate_count; i++) {
        ranked[i] = (Candidate){.preference = i, .cpu = candidates[i]};
        count_other_jobs(fd, &ranked[i]);
    }
    qsort(ranked, candidate_count, sizeof *ranked, compare_candidates);
    for (size_t i = 0; candidate_count && i < worker_count; i++) {
        const Candidate *taken = &ranked[i % candidate_count];
        chosen[i] = taken->cpu;
        struct flock mark = {.l_type = F_RDLCK, .l_start = taken->free_byte, .l_len = 1};
        fcntl(fd, F_OFD_SETLK, &mark);
    }
    flock(fd, LOCK_UN);
    return fd;
}
