#include "formats/tps/tps.h"

#include "formats/common/reader.h"

// Other tools use the name problem.json too, so what lies beside it decides.
static bool owns_marker(const Tree *tree, const char *path, bool *owned) {
    (void)path;
    *owned = reader_has_beside(tree, (const char *const[]){"subtasks.json", NULL});
    return true;
}

static Problem *refuse(const Tree *tree, const char *marker_path) {
    return reader_refuse_format(tree, marker_path, tps_format.name, "its `tests` folder");
}

const Format tps_format = {
    .name = "TPS",
    .marker_file = "problem.json",
    .owns_marker = owns_marker,
    .read = refuse,
    .is_refused = true,
};
