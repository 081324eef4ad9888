#include "run/supervisor/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>

// What later versions added, which older headers lack.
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
                   Failure *failure) {
    long abi = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (abi < 1) {
        return fail(failure, "use Landlock");
    }
    supervisor->landlock_abi = MIN((int)abi, newest_abi);
    for (size_t i = 0; i < count; i++) {
        int view = open(paths[i], O_PATH | O_CLOEXEC);
        if (view >= 0) {
            supervisor->views[supervisor->view_count++] = view;
        } else if (errno != ENOENT) {
            return fail(failure, "open a system folder");
        }
    }
    return true;
}

static uint64_t known_rights(const Supervisor *supervisor) {
    int abi = supervisor->landlock_abi;
    return (uint64_t)(FIRST_RIGHTS | (abi >= ABI_REFER ? RIGHT_REFER : 0) |
                      (abi >= ABI_TRUNCATE ? RIGHT_TRUNCATE : 0));
}

static bool allow(const Supervisor *supervisor, int ruleset, int fd, uint64_t rights) {
    struct landlock_path_beneath_attr rule = {rights & known_rights(supervisor), fd};
    return TRUSTED(supervisor->pass, SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH,
                   &rule) == 0;
}

static bool allow_path(const Supervisor *supervisor, int ruleset, const char *path,
                       uint64_t rights) {
    int fd = (int)TRUSTED(supervisor->pass, SYS_openat, AT_FDCWD, path, O_PATH | O_CLOEXEC);
    if (fd < 0) {
        return errno == ENOENT;
    }
    bool allowed = allow(supervisor, ruleset, fd, rights);
    close(fd);
    return allowed;
}

static bool allow_views(const Supervisor *supervisor, int ruleset) {
    for (int i = 0; i < supervisor->view_count; i++) {
        struct stat status;
        if (TRUSTED(supervisor->pass, SYS_fstat, supervisor->views[i], &status) != 0 ||
            !allow(supervisor, ruleset, supervisor->views[i],
                   S_ISDIR(status.st_mode) ? READ_FOLDER : READ_FILE)) {
            return false;
        }
    }
    return true;
}

static int build_ruleset(const Supervisor *supervisor, const Order *order) {
    RulesetAttributes attributes = {.files = known_rights(supervisor)};
    if (supervisor->landlock_abi >= ABI_SCOPES) {
        attributes.scopes = SCOPE_ABSTRACT_SOCKETS | SCOPE_SIGNALS;
    }
    int ruleset =
        (int)TRUSTED(supervisor->pass, SYS_landlock_create_ruleset, &attributes, sizeof attributes);
    // An executable in memory takes no rule, and needs none.
    bool built =
        ruleset >= 0 &&
        (!order->by_descriptor || allow(supervisor, ruleset, supervisor->executable, READ_FILE) ||
         errno == EBADFD) &&
        allow(supervisor, ruleset, supervisor->work, WRITE_FOLDER) &&
        allow(supervisor, ruleset, supervisor->program, READ_FOLDER) &&
        allow(supervisor, ruleset, supervisor->nothing, WRITE_FILE) &&
        allow_path(supervisor, ruleset, "/dev/random", LANDLOCK_ACCESS_FS_READ_FILE) &&
        allow_path(supervisor, ruleset, "/dev/urandom", LANDLOCK_ACCESS_FS_READ_FILE) &&
        allow_views(supervisor, ruleset);
    if (!built && ruleset >= 0) {
        close(ruleset);
    }
    return built ? ruleset : -1;
}

// Runtimes and sanitisers read their own part of /proc, and only the child can name that. A static
// program does without, so its rules serve many runs.
static bool needs_own_rules(const Supervisor *supervisor) {
    return supervisor->view_count > 0;
}

bool landlock_prepare(Supervisor *supervisor, const Order *order, Failure *failure) {
    if (needs_own_rules(supervisor) || (supervisor->ruleset >= 0 && !order->new_executable)) {
        return true;
    }
    close(supervisor->ruleset);
    supervisor->ruleset = build_ruleset(supervisor, order);
    return supervisor->ruleset >= 0 || fail(failure, "make the Landlock rules");
}

bool landlock_enter(const Supervisor *supervisor, const Order *order) {
    int ruleset = supervisor->ruleset;
    if (needs_own_rules(supervisor)) {
        ruleset = build_ruleset(supervisor, order);
        if (ruleset < 0 || !allow_path(supervisor, ruleset, "/proc/self", READ_FOLDER)) {
            return false;
        }
    }
    return TRUSTED(supervisor->pass, SYS_landlock_restrict_self, ruleset, 0) == 0 &&
           (supervisor->landlock_abi >= ABI_SCOPES || filter_signals(supervisor->pass));
}
