#include "run/sandbox/factory.h"

#include "base/file.h"
#include "base/install.h"
#include "base/path.h"
#include "base/translate.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>

enum { STALE_SECONDS = 60 };

static int newest_landlock_abi(void) {
    const char *text = getenv("SETJUDGE_LANDLOCK_ABI");
    if (!text || !text[0]) {
        return INT_MAX;
    }
    long abi = strtol(text, NULL, 10);
    return (int)MIN(MAX(abi, 1), 99);
}

void sandbox_factory_open(SandboxFactory *factory, Arena *arena, const char *scratch_folder,
                          Isolation wanted) {
    *factory = (SandboxFactory){.supervisor = install_helper_path(arena, "setjudge-supervisor"),
                                .scratch_folder = scratch_folder,
                                .wanted = wanted,
                                .landlock_abi = newest_landlock_abi()};
    pthread_mutex_init(&factory->lock, NULL);
}

void sandbox_factory_close(SandboxFactory *factory) {
    sandbox_stop(&factory->test_sandbox);
    pthread_mutex_destroy(&factory->lock);
}

// A live supervisor holds a lock on its folder. It takes the lock just after making the folder and
// before making the subfolders, so a new folder that is still empty is left alone.
static bool is_abandoned(int folder) {
    struct stat status;
    if (fstat(folder, &status) != 0) {
        return false;
    }
    bool has_subfolders = status.st_nlink > 2;
    bool is_old = time(NULL) - status.st_mtime > STALE_SECONDS;
    if (!has_subfolders && !is_old) {
        return false;
    }
    return flock(folder, LOCK_EX | LOCK_NB) == 0;
}

static SandboxOptions sandbox_options(const SandboxFactory *factory, Isolation isolation) {
    return (SandboxOptions){.supervisor = factory->supervisor,
                            .scratch_parent = factory->scratch_folder,
                            .isolation = isolation,
                            .landlock_abi = factory->landlock_abi};
}

// Removes the folders of supervisors that were killed together with their judge.
static void sweep_scratch(const char *folder) {
    SCOPED_ARENA Arena arena = {0};
    Listing listing = {0};
    Error ignored;
    folder_list(&arena, folder, &listing, &ignored);
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        const char *path = path_join(&arena, folder, name);
        SCOPED_FD int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (fd >= 0 && strncmp(name, "run-", 4) == 0 && is_abandoned(fd)) {
            folder_remove(path);
        }
    }
}

static bool try_isolation(SandboxFactory *factory, Isolation isolation, Error *error) {
    SandboxOptions options = sandbox_options(factory, isolation);
    if (isolation != ISOLATION_NONE && !sandbox_start(&factory->test_sandbox, &options, error)) {
        return false;
    }
    sandbox_dismiss(&factory->test_sandbox);
    sweep_scratch(factory->scratch_folder);
    factory->isolation = isolation;
    return true;
}

// Whether the test sandbox failed because of a bad disk or a missing supervisor, which another
// isolation mode would not mend.
static bool failed_otherwise(const SandboxFactory *factory) {
    return factory->test_sandbox.disk_failed || file_kind(factory->supervisor) == FILE_MISSING;
}

static bool choose_isolation(SandboxFactory *factory, Error *error) {
    Isolation wanted = factory->wanted;
    if (try_isolation(factory, wanted == ISOLATION_AUTO ? ISOLATION_NAMESPACES : wanted, error)) {
        return true;
    }
    if (failed_otherwise(factory)) {
        return false;
    }
    if (wanted != ISOLATION_AUTO) {
        error_prefix(error, _("isolation by %s is not available: "), isolation_name(wanted));
        return error_remedy(error,
                            _("use --isolation auto, or --no-sandbox for programs you trust"));
    }
    Error first = *error;
    if (try_isolation(factory, ISOLATION_LANDLOCK, error)) {
        return true;
    }
    if (failed_otherwise(factory)) {
        return false;
    }
    error_prefix(error, _("programs cannot be isolated on this machine: %s; "), first.cause);
    return error_remedy(error, _("allow user namespaces or use a kernel with Landlock (5.13 or "
                                 "later); or pass --no-sandbox if you trust every program"));
}

bool sandbox_factory_isolation(SandboxFactory *factory, Isolation *isolation, Error *error) {
    pthread_mutex_lock(&factory->lock);
    bool known = factory->isolation != ISOLATION_AUTO || choose_isolation(factory, error);
    *isolation = factory->isolation;
    pthread_mutex_unlock(&factory->lock);
    return known;
}

bool sandbox_factory_start(SandboxFactory *factory, const ReadablePaths *readable,
                           bool for_compiler, Sandbox *sandbox, Error *error) {
    SandboxOptions options = sandbox_options(factory, ISOLATION_AUTO);
    options.for_compiler = for_compiler;
    options.readable = readable ? *readable : (ReadablePaths){0};
    return sandbox_factory_isolation(factory, &options.isolation, error) &&
           sandbox_start(sandbox, &options, error);
}
