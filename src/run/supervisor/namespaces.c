#include "run/supervisor/namespaces.h"

#include "run/protocol/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/mount.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define HOME "setjudge"

// <sys/mount.h> has MNT_DETACH, but in some releases cannot be included beside <linux/mount.h>.
enum { UNMOUNT_DETACH = 2, INNER_ID = 1000, DEVICE_COUNT = 3 };

// A copy of a mount from the old root, waiting for its place in the new one.
typedef struct {
    const char *path;
    int tree;
} DetachedMount;

static bool write_text(const char *path, const char *text) {
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    bool written = fd >= 0 && write(fd, text, strlen(text)) == (ssize_t)strlen(text);
    return written && close(fd) == 0;
}

static bool map_id(const char *path, unsigned outer) {
    char line[32];
    snprintf(line, sizeof line, "%d %u 1", INNER_ID, outer);
    return write_text(path, line);
}

bool namespaces_enter(SupervisorFailure *failure) {
    uid_t user = geteuid();
    gid_t group = getegid();
    long flags =
        CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS;
    pid_t inner = (pid_t)syscall(SYS_clone, flags | SIGCHLD, 0, 0, 0, 0);
    if (inner < 0) {
        // ENOSPC here means that no more namespaces are allowed, not that a disk is full.
        if (errno == ENOSPC) {
            errno = EPERM;
        }
        return failure_set(failure, "create user namespaces");
    }
    if (inner > 0) {
        waitpid(inner, NULL, 0);
        _exit(0);
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    setsid();
    bool mapped = write_text("/proc/self/setgroups", "deny") &&
                  map_id("/proc/self/uid_map", user) && map_id("/proc/self/gid_map", group);
    if (!mapped) {
        return failure_set(failure, "map the user into its namespace");
    }
    return true;
}

static bool mount_new(const char *type, const char *target, long flags, const char *options) {
    return syscall(SYS_mount, type, target, type, flags | MS_NOSUID | MS_NODEV, options) == 0;
}

// Mounts a tmpfs, with huge pages if the kernel has them: they make a large output several times
// cheaper to write.
static bool mount_memory(const char *target, long flags) {
    return mount_new("tmpfs", target, flags, "mode=700,huge=within_size") ||
           mount_new("tmpfs", target, flags, "mode=700");
}

static bool make_read_only(int folder, const char *path, unsigned flags) {
    struct mount_attr attributes = {.attr_set = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID};
    return syscall(SYS_mount_setattr, folder, path, flags, &attributes, sizeof attributes) == 0;
}

// Returns a read-only copy of the mounts at a path, not yet attached anywhere; or -1.
static int copy_tree(const char *path) {
    int tree = (int)syscall(SYS_open_tree, AT_FDCWD, path,
                            OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE);
    if (tree < 0 || !make_read_only(tree, "", AT_EMPTY_PATH | AT_RECURSIVE)) {
        return -1;
    }
    return tree;
}

static void make_parents(const char *path) {
    char parent[PATH_MAX];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        mkdir(parent, 0755);
    }
}

static bool attach(int tree, const char *target) {
    return syscall(SYS_move_mount, tree, "", AT_FDCWD, target, MOVE_MOUNT_F_EMPTY_PATH) == 0 &&
           close(tree) == 0;
}

// Attaches a copy at its old path below the current folder, which is the new root.
static bool place(DetachedMount copy) {
    const char *target = copy.path + 1;
    struct stat status;
    if (fstat(copy.tree, &status) != 0) {
        return false;
    }
    make_parents(target);
    int made = S_ISDIR(status.st_mode) ? mkdir(target, 0755) : mknod(target, S_IFREG | 0644, 0);
    if (made == 0) {
        return attach(copy.tree, target);
    }
    // A target that exists already came with an earlier copy, as /usr/lib/jvm does with /usr/lib.
    return errno == EEXIST && close(copy.tree) == 0;
}

// Mounts the work and program folders. The program folder is then covered by a read-only copy of
// itself: programs see the copy, while the judge writes through a descriptor that was opened
// before.
static bool build_home(Supervisor *supervisor) {
    make_parents(HOME "/work/");
    make_parents(HOME "/program/");
    if (!mount_memory(HOME "/work", MS_NOEXEC) || !mount_memory(HOME "/program", 0)) {
        return false;
    }
    snprintf(supervisor->home, sizeof supervisor->home, "/" HOME);
    supervisor->work = scratch_enter(NO_TOKEN, AT_FDCWD, HOME "/work");
    supervisor->program = scratch_enter(NO_TOKEN, AT_FDCWD, HOME "/program");
    if (supervisor->work < 0 || supervisor->program < 0) {
        return false;
    }
    return attach(copy_tree(HOME "/program"), HOME "/program");
}

// Mounts a /proc that shows a program only itself, and makes the links of /dev that lead into it.
static bool build_proc(void) {
    static const char *const links[][2] = {{"/proc/self/fd", "dev/fd"},
                                           {"fd/0", "dev/stdin"},
                                           {"fd/1", "dev/stdout"},
                                           {"fd/2", "dev/stderr"}};
    if (mkdir("proc", 0755) != 0 ||
        !mount_new("proc", "proc", MS_RDONLY | MS_NOEXEC, "subset=pid,hidepid=ptraceable")) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        if (symlink(links[i][0], links[i][1]) != 0) {
            return false;
        }
    }
    return true;
}

// Makes the current folder the root, read-only, and drops the old root.
static bool enter_root(void) {
    if (syscall(SYS_pivot_root, ".", ".") != 0) {
        return false;
    }
    if (syscall(SYS_umount2, ".", UNMOUNT_DETACH) != 0) {
        return false;
    }
    return make_read_only(AT_FDCWD, "/", 0);
}

bool namespaces_build_root(Supervisor *supervisor, const char *const *paths, size_t count,
                           SupervisorFailure *failure) {
    static const char *const devices[DEVICE_COUNT] = {"/dev/null", "/dev/random", "/dev/urandom"};
    if (syscall(SYS_mount, NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0) {
        return failure_set(failure, "mount in a user namespace");
    }
    DetachedMount copies[DEVICE_COUNT + READABLE_LIMIT];
    size_t copy_count = 0;
    for (size_t i = 0; i < DEVICE_COUNT + count; i++) {
        const char *path = i < DEVICE_COUNT ? devices[i] : paths[i - DEVICE_COUNT];
        copies[copy_count] = (DetachedMount){path, copy_tree(path)};
        if (copies[copy_count].tree >= 0) {
            copy_count++;
        } else if (errno != ENOENT) {
            return failure_set(failure, "mount a read-only copy of a system folder");
        }
    }
    // The new root is built over /dev, which every machine has.
    if (!mount_new("tmpfs", "/dev", 0, "mode=755") || chdir("/dev") != 0) {
        return failure_set(failure, "mount a new root");
    }
    for (size_t i = 0; i < copy_count; i++) {
        if (!place(copies[i])) {
            return failure_set(failure, "mount a system folder in the new root");
        }
    }
    if (!build_home(supervisor) || !build_proc()) {
        return failure_set(failure, "mount the work folder and /proc");
    }
    if (!enter_root()) {
        return failure_set(failure, "enter the new root");
    }
    return true;
}

bool namespaces_size_folder(Supervisor *supervisor, const LaunchRequest *request,
                            SupervisorFailure *failure) {
    // A little over the limit, so that a program that fills the folder is seen to have passed it.
    int64_t bytes = (work_folder_limit(request) / FOLDER_SLACK + 2) * FOLDER_SLACK;
    if (bytes == supervisor->folder_bytes) {
        return true;
    }
    char options[64];
    snprintf(options, sizeof options, "size=%lld,nr_inodes=%d", (long long)bytes,
             2 * FOLDER_ENTRY_LIMIT);
    supervisor->folder_bytes = bytes;
    long flags = MS_REMOUNT | MS_NOSUID | MS_NODEV | MS_NOEXEC;
    if (TRUSTED(supervisor->token, SYS_mount, NULL, "/" HOME "/work", NULL, flags, options) != 0) {
        return failure_set(failure, "cap the work folder");
    }
    return true;
}
