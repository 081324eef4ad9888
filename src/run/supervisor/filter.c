#include "run/supervisor/filter.h"

#include "run/supervisor/compiled_filters.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "an argument's low half comes first");

// BPF instructions. `then` and `otherwise` are how many instructions to skip.
#define LOAD(offset) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, (offset))
#define IF_EQUAL(value, then, otherwise)                                                           \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)(value), (then), (otherwise))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, (action))

enum { TOKEN_CHECK_LENGTH = 6 };

static long install(SyscallToken token, struct sock_filter *code, size_t length,
                    unsigned long flags) {
    struct sock_fprog program = {(unsigned short)length, code};
    // Kernels before 5.16 would otherwise slow every program down with a Spectre mitigation.
    return TRUSTED(token, SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                   flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
}

// Installs a filter after replacing each of its refusals with a jump to a check of the token. With
// `listen` it returns the listener's descriptor, and otherwise 0; or -1 on failure.
//
// The token is checked only on the way to a refusal. A call that is always allowed then never reads
// an argument, so the kernel remembers the answer and does not run the filter for it.
static long install_with_token(SyscallToken token, Filter filter, bool listen) {
    struct sock_filter code[FILTER_LENGTH_LIMIT * (1 + TOKEN_CHECK_LENGTH)];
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
        if (action == FILTER_ASK_OR_REFUSE) {
            action = listen ? SECCOMP_RET_USER_NOTIF : SECCOMP_RET_ERRNO | EPERM;
        }
        const struct sock_filter check[TOKEN_CHECK_LENGTH] = {
            LOAD(offsetof(struct seccomp_data, args[5])),
            IF_EQUAL(token, 0, 3),
            LOAD(offsetof(struct seccomp_data, args[5]) + 4),
            IF_EQUAL(token >> 32, 0, 1),
            RETURN(SECCOMP_RET_ALLOW),
            RETURN(action),
        };
        code[i] = (struct sock_filter)BPF_STMT(BPF_JMP | BPF_JA, (uint32_t)(length - i - 1));
        memcpy(code + length, check, sizeof check);
        length += TOKEN_CHECK_LENGTH;
    }
    return install(token, code, length, listen ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0);
}

bool filter_install(Supervisor *supervisor, SupervisorFailure *failure) {
    bool confined = supervisor->isolation != ISOLATION_NONE;
    FilterKind kind = supervisor->for_compiler ? FILTER_BUILD : FILTER_RUN;
    Filter filter = filters[confined ? kind : FILTER_WATCH];
    // A process can have only one listener, and some containers have taken it.
    if (!supervisor->for_compiler) {
        supervisor->listener = (int)install_with_token(supervisor->token, filter, true);
    }
    if (supervisor->listener >= 0 || !confined) {
        return true;
    }
    if (install_with_token(supervisor->token, filter, false) != 0) {
        return failure_set(failure, "install a seccomp filter");
    }
    return true;
}

// Refuses kill and tgkill unless their target is the caller or 0, its own process group. The
// inherited filter already refuses every other call that sends a signal, and the calls of other
// architectures.
bool filter_signals(SyscallToken token) {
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
    return install(token, code, COUNT_OF(code), 0) == 0;
}
