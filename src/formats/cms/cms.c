#include "formats/cms/cms.h"

#include "formats/common/reader.h"

// Other tools use the name task.yaml too, so what lies beside it decides.
static bool owns_marker(const Tree *tree, const char *path, bool *owned) {
    *owned = reader_has_beside(tree, (const char *const[]){"input", "gen", NULL}) &&
             !reader_is_problem_file(tree, path);
    return true;
}

const Format cms_format = {
    .name = "CMS",
    .marker_file = "task.yaml",
    .owns_marker = owns_marker,
    .read = cms_read,
    .folders_without_tests = (const char *const[]){"att", "statement", "testo", NULL},
};
