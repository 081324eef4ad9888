#include "formats/polygon/polygon.h"

#include "formats/polygon/reading.h"

// Other tools use the name problem.xml too, so what lies beside it decides.
static bool owns_marker(const Tree *tree, const char *path, bool *owned) {
    (void)path;
    *owned =
        reader_has_beside(tree, (const char *const[]){"tests", "files", "statements",
                                                      "statement-sections", "solutions", NULL});
    return true;
}

const Format polygon_format = {
    .name = "Polygon",
    .marker_file = "problem.xml",
    .owns_marker = owns_marker,
    .read = polygon_read,
    .folders_without_tests =
        (const char *const[]){"files", "statements", "statement-sections", NULL},
    .problems_file = "contest.xml",
    .problems_folder = "problems",
    .list_contest = polygon_list_contest,
};
