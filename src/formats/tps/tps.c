#include "formats/tps/tps.h"

#include "formats/tps/reading.h"

// Other tools use the name problem.json too, so what lies beside it decides.
static bool owns_marker(const Tree *tree, const char *path, bool *owned) {
    (void)path;
    *owned = reader_has_beside(tree, (const char *const[]){"subtasks.json", "subtasks", NULL});
    return true;
}

const Format tps_format = {
    .name = "TPS",
    .marker_file = "problem.json",
    .owns_marker = owns_marker,
    .read = tps_read,
    .folders_without_tests =
        (const char *const[]){"public", "attachments", "statement", "gen", "sandbox", "logs", NULL},
};
