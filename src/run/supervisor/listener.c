#include "run/supervisor/listener.h"

#include "run/supervisor/fifos.h"
#include "run/supervisor/file_names.h"
#include "run/supervisor/probe.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>

static bool can_signal(int call) {
    return call == SYS_kill || call == SYS_tgkill || call == SYS_timer_create ||
           call == SYS_setrlimit || call == SYS_prlimit64;
}

// Only a batch's driver may fork, in the way that the C library does it, and only while it has no
// child. `notice->pid` names a thread, so one thread alone qualifies and two forks cannot overlap.
// The flags are in a register, where the program cannot change them after this check.
static bool grants_fork(const Supervisor *supervisor, const SupervisedRun *run,
                        const struct seccomp_notif *notice) {
    const uint64_t optional = CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID;
    return run->request->may_fork && (pid_t)notice->pid == run->pid &&
           (notice->data.args[0] & ~optional) == SIGCHLD &&
           probe_is_childless(supervisor, run->pid);
}

static struct seccomp_notif_resp decide(const Supervisor *supervisor, SupervisedRun *run,
                                        const struct seccomp_notif *notice) {
    const struct seccomp_notif_resp go_on = {.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    const struct seccomp_notif_resp refusal = {.error = -EPERM};
    if (notice->data.nr == SYS_clone) {
        return grants_fork(supervisor, run, notice) ? go_on : refusal;
    }
    if (can_signal(notice->data.nr)) {
        run->sent_signal = true;
        return go_on;
    }
    run->reply->folder_touched = true;
    if (!run->fifo_count && !run->request->uses_names) {
        return go_on;
    }
    FileCall call;
    file_names_read_call(supervisor, run, notice, &call);
    if (run->fifo_count) {
        fifos_see_call(run, &call);
    }
    long result =
        run->request->uses_names ? file_names_prepare(supervisor, run, notice, &call) : -1;
    return result < 0 ? go_on : (struct seccomp_notif_resp){.val = result};
}

void listener_answer(const Supervisor *supervisor, SupervisedRun *run) {
    struct seccomp_notif notice = {0};
    if (TRUSTED(supervisor->token, SYS_ioctl, supervisor->listener, SECCOMP_IOCTL_NOTIF_RECV,
                &notice) != 0) {
        return;
    }
    struct seccomp_notif_resp answer = decide(supervisor, run, &notice);
    answer.id = notice.id;
    TRUSTED(supervisor->token, SYS_ioctl, supervisor->listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
}
