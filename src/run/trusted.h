// System calls that a supervisor may make and its programs may not.
//
// Installing a seccomp filter costs as much as a whole small run, so a supervisor installs one on
// itself and its programs inherit it. The filter lets any call through whose sixth argument is the
// pass: 64 random bits, held only in memory that programs cannot read. The judge has no filter,
// and passes NO_PASS to the code that it shares with the supervisor.
#pragma once

#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef uint64_t Pass;

#define NO_PASS ((Pass)0)

// Like syscall(), for calls of up to five arguments.
#define TRUSTED(pass, ...) TRUSTED_PADDED(pass, __VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define TRUSTED_PADDED(pass, number, a, b, c, d, e, ...)                                           \
    syscall((number), (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (pass))
