#include "run/supervisor/filters.h"
#include "run/supervisor/supervisor.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "an argument's low half comes first");

#define LOAD(offset) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, (offset))
#define IF_EQUAL(value, then, otherwise)                                                           \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)(value), (then), (otherwise))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, (action))

enum { PASS_CHECK_LENGTH = 6 };

static long install(Pass pass, struct sock_filter *code, size_t length, unsigned long flags) {
    struct sock_fprog program = {(unsigned short)length, code};
    // Kernels before 5.16 would otherwise slow every program down with a Spectre mitigation.
    return TRUSTED(pass, SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                   flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
}

// The pass is checked only on the way to a refusal. A call that is always allowed then never reads
// an argument, so the kernel remembers the answer and does not run the filter for it.
static long install_with_pass(Pass pass, Filter filter, bool listen) {
    struct sock_filter code[FILTER_LENGTH_LIMIT * (1 + PASS_CHECK_LENGTH)];
    size_t length = filter.length;
    memcpy(code, filter.code, length * sizeof *code);
    for (size_t i = 0; i < filter.length; i++) {
        uint32_t action = code[i].k;
        if (code[i].code != (BPF_RET | BPF_K) || action == SECCOMP_RET_ALLOW) {
            continue;
        }
        if (action == SECCOMP_RET_USER_NOTIF && !listen) {
            code[i].k = SECCOMP_RET_ALLOW;
            continue;
        }
        const struct sock_filter check[PASS_CHECK_LENGTH] = {
            LOAD(offsetof(struct seccomp_data, args[5])),
            IF_EQUAL(pass, 0, 3),
            LOAD(offsetof(struct seccomp_data, args[5]) + 4),
            IF_EQUAL(pass >> 32, 0, 1),
            RETURN(SECCOMP_RET_ALLOW),
            RETURN(action),
        };
        code[i] = (struct sock_filter)BPF_STMT(BPF_JMP | BPF_JA, (uint32_t)(length - i - 1));
        memcpy(code + length, check, sizeof check);
        length += PASS_CHECK_LENGTH;
    }
    return install(pass, code, length, listen ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0);
}

bool filter_install(Supervisor *supervisor, Failure *failure) {
    bool confined = supervisor->isolation != ISOLATION_NONE;
    FilterKind kind = supervisor->builds ? FILTER_BUILD : FILTER_RUN;
    Filter filter = filters[confined ? kind : FILTER_WATCH];
    // A process can have only one listener, and some containers have taken it.
    if (!supervisor->builds) {
        supervisor->listener = (int)install_with_pass(supervisor->pass, filter, true);
    }
    return supervisor->listener >= 0 || !confined ||
           install_with_pass(supervisor->pass, filter, false) == 0 ||
           fail(failure, "install a seccomp filter");
}

// The inherited filter has refused other architectures, and every other call that sends a signal.
bool filter_signals(Pass pass) {
    struct sock_filter code[] = {
        LOAD(offsetof(struct seccomp_data, nr)),
        IF_EQUAL(SYS_kill, 1, 0),
        IF_EQUAL(SYS_tgkill, 0, 4),
        LOAD(offsetof(struct seccomp_data, args[0])),
        IF_EQUAL(getpid(), 2, 0),
        IF_EQUAL(0, 1, 0),
        RETURN(SECCOMP_RET_ERRNO | EPERM),
        RETURN(SECCOMP_RET_ALLOW),
    };
    return install(pass, code, COUNT_OF(code), 0) == 0;
}
