// The seccomp programs, which make_filters.c compiles while setjudge is being built.
#pragma once

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>

enum { FILTER_LENGTH_LIMIT = 512 };

typedef enum {
    FILTER_RUN,   // one process, which computes and uses files
    FILTER_BUILD, // a compiler and the processes that it starts
    FILTER_WATCH, // for --no-sandbox: forbids nothing, and only reports calls that name a file
} FilterKind;
enum { FILTER_COUNT = FILTER_WATCH + 1 };

typedef struct {
    const struct sock_filter *code;
    size_t length;
} Filter;

extern const Filter filters[FILTER_COUNT];

// Marks a call that needs the supervisor's consent. filter.c replaces this action: the call goes to
// the listener, or fails with EPERM if there is none.
#define FILTER_ASK_OR_REFUSE SECCOMP_RET_TRACE
