#include "formats/polygon/polygon.h"

#include "formats/common/reader.h"

// Other tools use the name problem.xml too, so what lies beside it decides.
static bool owns_marker(const Tree *tree, const char *path, bool *owned) {
    (void)path;
    *owned =
        reader_has_beside(tree, (const char *const[]){"tests", "files", "statements",
                                                      "statement-sections", "solutions", NULL});
    return true;
}

static Problem *refuse(const Tree *tree, const char *marker_path) {
    return reader_refuse_format(tree, marker_path, polygon_format.name, "its `tests` folder");
}

const Format polygon_format = {
    .name = "Polygon",
    .marker_file = "problem.xml",
    .owns_marker = owns_marker,
    .read = refuse,
    .is_refused = true,
};
