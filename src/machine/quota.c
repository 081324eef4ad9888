#include "machine/quota.h"

#include "base/file.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

static const char *read_small(Arena *arena, const char *folder, const char *name) {
    Error ignored;
    const Source *source = file_read_source(arena, path_join(arena, folder, name), MIB, &ignored);
    return source ? source->text.data : "";
}

// The quota of one cgroup in CPUs, or 0. Version 2 ("unified") has the quota and the period in one
// file, and version 1 in two. They write no quota as "max" and "-1".
static double quota_in(Arena *arena, const char *folder, bool unified) {
    char *rest = NULL;
    double quota =
        strtod(read_small(arena, folder, unified ? "cpu.max" : "cpu.cfs_quota_us"), &rest);
    if (quota <= 0) {
        return 0;
    }
    double period = strtod(unified ? rest : read_small(arena, folder, "cpu.cfs_period_us"), NULL);
    return period > 0 ? quota / period : 0;
}

static bool lists_cpu(Slice controllers) {
    while (controllers.size) {
        if (slice_equal(slice_cut(&controllers, ','), slice_of("cpu"))) {
            return true;
        }
    }
    return false;
}

double quota_read(const char *membership_path, const char *cgroup_root) {
    SCOPED_ARENA Arena arena = {0};
    double tightest = 0;
    for (Slice lines = slice_of(read_small(&arena, ".", membership_path)); lines.size;) {
        // A line is ID:CONTROLLERS:PATH, such as "0::/user.slice" or "4:cpu,cpuacct:/docker".
        Slice line = slice_cut(&lines, '\n');
        slice_cut(&line, ':');
        Slice controllers = slice_cut(&line, ':');
        bool unified = controllers.size == 0;
        if (!unified && !lists_cpu(controllers)) {
            continue;
        }
        for (const char *group = arena_copy(&arena, line);; group = path_parent(&arena, group)) {
            const char *folder =
                arena_format(&arena, "%s/%.*s/%s", cgroup_root, SLICE_ARGS(controllers), group);
            double quota = quota_in(&arena, folder, unified);
            if (quota > 0 && (tightest == 0 || quota < tightest)) {
                tightest = quota;
            }
            if (strlen(group) <= 1) {
                break;
            }
        }
    }
    return tightest;
}
