// System calls that a supervisor may make and its programs may not.
//
// Installing a seccomp filter costs as much as a whole small run, so a supervisor installs one on
// itself and its programs inherit it. The supervisor still needs calls that the filter refuses, so
// the filter allows any call whose sixth argument is a secret token: 64 random bits, held only in
// memory that programs cannot read. The judge has no filter, and gives NO_TOKEN to the code that it
// shares with the supervisor.
#pragma once

#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef uint64_t SyscallToken;

#define NO_TOKEN ((SyscallToken)0)

// Like syscall(), for calls of up to five arguments: TRUSTED(token, SYS_kill, pid, SIGKILL).
#define TRUSTED(token, ...) TRUSTED_PADDED(token, __VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define TRUSTED_PADDED(token, number, a, b, c, d, e, ...)                                          \
    syscall((number), (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (token))
