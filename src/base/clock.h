// Time, in microseconds.
#pragma once

#include <stdint.h>
#include <time.h>

#define MILLISECOND 1000LL
#define SECOND 1000000LL

// Microseconds on a clock that never goes back.
static inline int64_t clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec / 1000;
}

static inline void clock_sleep(int64_t duration) {
    nanosleep(&(struct timespec){duration / SECOND, duration % SECOND * 1000}, NULL);
}
