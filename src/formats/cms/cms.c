#include "formats/cms/cms.h"

#include "formats/cms/writing.h"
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
    .marker_folder = "task.yaml.orig", // a file, but it counts only without task.yaml
    .owns_marker = owns_marker,
    .read = cms_read,
    .folders_without_tests = (const char *const[]){"att", "statement", "testo", NULL},
    .export_names = (const char *const[]){"cms", NULL},
    .write = cms_write,
    .contest_file = "contest.yaml",
    .describe_contest = cms_describe_contest,
    // Kattis's is bridged too, where cms_find_obstacle lets it be.
    .protocols = PROTOCOL_BIT(PROTOCOL_CMS) | PROTOCOL_BIT(PROTOCOL_KATTIS),
    .bridges_testlib = true,
    .has_folder_tools = true,
    .keeps_flags = true,
    .has_graders = true,
    .has_output_only = true,
    .has_communication = true,
    .find_obstacle = cms_find_obstacle,
};
