#include "run/supervisor/landlock.h"

#include "run/supervisor/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>

// Landlock's later versions and the rights that they added, which older kernel headers lack.
enum { ABI_REFER = 2, ABI_TRUNCATE = 3, ABI_SCOPES = 6 };
enum { FIRST_RIGHTS = (1 << 13) - 1, RIGHT_REFER = 1 << 13, RIGHT_TRUNCATE = 1 << 14 };
enum { SCOPE_ABSTRACT_SOCKETS = 1, SCOPE_SIGNALS = 2 };

typedef struct {
    uint64_t files;
    uint64_t network;
    uint64_t scopes;
} RulesetAttributes;

#define READ_FILE (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE)
#define READ_FOLDER (READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define WRITE_FILE (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | RIGHT_TRUNCATE)
#define WRITE_FOLDER                                                                               \
    (WRITE_FILE | LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_REMOVE_DIR |                    \
     LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |  \
     RIGHT_REFER)

bool landlock_open(Supervisor *supervisor, const char *const *paths, size_t count, int newest_abi,
                   SupervisorFailure *failure) {
    long abi = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (abi < 1) {
        return failure_set(failure, "use Landlock");
    }
    supervisor->landlock_abi = MIN((int)abi, newest_abi);
    for (size_t i = 0; i < count; i++) {
        int readable = open(paths[i], O_PATH | O_CLOEXEC);
        if (readable >= 0) {
            supervisor->readable[supervisor->readable_count++] = readable;
        } else if (errno != ENOENT) {
            return failure_set(failure, "open a system folder");
        }
    }
    return true;
}

static uint64_t known_rights(const Supervisor *supervisor) {
    int abi = supervisor->landlock_abi;
    uint64_t rights = FIRST_RIGHTS;
    if (abi >= ABI_REFER) {
        rights |= RIGHT_REFER;
    }
    if (abi >= ABI_TRUNCATE) {
        rights |= RIGHT_TRUNCATE;
    }
    return rights;
}

static bool allow(const Supervisor *supervisor, int ruleset, int fd, uint64_t rights) {
    struct landlock_path_beneath_attr rule = {rights & known_rights(supervisor), fd};
    return TRUSTED(supervisor->token, SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH,
                   &rule) == 0;
}

static bool allow_path(const Supervisor *supervisor, int ruleset, const char *path,
                       uint64_t rights) {
    int fd = (int)TRUSTED(supervisor->token, SYS_openat, AT_FDCWD, path, O_PATH | O_CLOEXEC);
    if (fd < 0) {
        return errno == ENOENT;
    }
    bool allowed = allow(supervisor, ruleset, fd, rights);
    close(fd);
    return allowed;
}

static bool allow_readable(const Supervisor *supervisor, int ruleset) {
    for (int i = 0; i < supervisor->readable_count; i++) {
        struct stat status;
        if (TRUSTED(supervisor->token, SYS_fstat, supervisor->readable[i], &status) != 0 ||
            !allow(supervisor, ruleset, supervisor->readable[i],
                   S_ISDIR(status.st_mode) ? READ_FOLDER : READ_FILE)) {
            return false;
        }
    }
    return true;
}

static bool allow_executable(const Supervisor *supervisor, int ruleset) {
    if (allow(supervisor, ruleset, supervisor->executable, READ_FILE)) {
        return true;
    }
    return errno == EBADFD; // the executable is in memory, where Landlock restricts nothing
}

static bool allow_own_folders(const Supervisor *supervisor, int ruleset) {
    return allow(supervisor, ruleset, supervisor->work, WRITE_FOLDER) &&
           allow(supervisor, ruleset, supervisor->program, READ_FOLDER);
}

static bool allow_devices(const Supervisor *supervisor, int ruleset) {
    return allow(supervisor, ruleset, supervisor->dev_null, WRITE_FILE) &&
           allow_path(supervisor, ruleset, "/dev/random", LANDLOCK_ACCESS_FS_READ_FILE) &&
           allow_path(supervisor, ruleset, "/dev/urandom", LANDLOCK_ACCESS_FS_READ_FILE);
}

static bool add_rules(const Supervisor *supervisor, int ruleset, const LaunchRequest *request) {
    if (request->by_descriptor && !allow_executable(supervisor, ruleset)) {
        return false;
    }
    return allow_own_folders(supervisor, ruleset) && allow_devices(supervisor, ruleset) &&
           allow_readable(supervisor, ruleset);
}

// Returns a descriptor of the rules, or -1.
static int build_ruleset(const Supervisor *supervisor, const LaunchRequest *request) {
    RulesetAttributes attributes = {.files = known_rights(supervisor)};
    if (supervisor->landlock_abi >= ABI_SCOPES) {
        attributes.scopes = SCOPE_ABSTRACT_SOCKETS | SCOPE_SIGNALS;
    }
    int ruleset = (int)TRUSTED(supervisor->token, SYS_landlock_create_ruleset, &attributes,
                               sizeof attributes);
    if (ruleset < 0) {
        return -1;
    }
    if (!add_rules(supervisor, ruleset, request)) {
        close(ruleset);
        return -1;
    }
    return ruleset;
}

// Whether each run needs rules of its own. Interpreters and sanitisers read /proc/self, and only
// the child can open its own to make a rule for it. A static program does without, so one set of
// rules serves all its runs.
static bool needs_own_rules(const Supervisor *supervisor) {
    return supervisor->readable_count > 0;
}

bool landlock_prepare(Supervisor *supervisor, const LaunchRequest *request,
                      SupervisorFailure *failure) {
    if (needs_own_rules(supervisor) || (supervisor->ruleset >= 0 && !request->new_executable)) {
        return true;
    }
    close(supervisor->ruleset);
    supervisor->ruleset = build_ruleset(supervisor, request);
    if (supervisor->ruleset < 0) {
        return failure_set(failure, "make the Landlock rules");
    }
    return true;
}

bool landlock_enter(const Supervisor *supervisor, const LaunchRequest *request) {
    int ruleset = supervisor->ruleset;
    if (needs_own_rules(supervisor)) {
        ruleset = build_ruleset(supervisor, request);
        if (ruleset < 0 || !allow_path(supervisor, ruleset, "/proc/self", READ_FOLDER)) {
            return false;
        }
    }
    if (TRUSTED(supervisor->token, SYS_landlock_restrict_self, ruleset, 0) != 0) {
        return false;
    }
    // Older versions of Landlock do not confine signals, so seccomp must.
    if (supervisor->landlock_abi < ABI_SCOPES) {
        return filter_signals(supervisor->token);
    }
    return true;
}
