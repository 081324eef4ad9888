#include "formats/dmoj/dmoj.h"

#include "base/path.h"
#include "formats/common/writer.h"

// init.yml must give the language of each program, by DMOJ's name for it.
static const char *find_unnamed_language(Arena *arena, const Export *export, const Tool *tool) {
    if (!tool->path || file_kind(tool->path) == FILE_FOLDER) {
        return NULL;
    }
    const Language *language = languages_for_file(export->languages, tool->path);
    if (language && language->dmoj_name) {
        return NULL;
    }
    return arena_format(arena, "%s, whose language has no `dmoj_name` in languages.yaml",
                        path_name(tool->path));
}

static const char *find_obstacle(Arena *arena, const Export *export) {
    const Problem *problem = export->problem;
    const char *found = find_unnamed_language(arena, export, &problem->checker.program);
    return found ? found : find_unnamed_language(arena, export, &problem->interactor);
}

const Format dmoj_format = {
    .name = "DMOJ",
    .marker_file = "init.yml",
    .read = dmoj_read,
    .export_names = (const char *const[]){"dmoj", "vnoj", NULL},
    .write = dmoj_write,
    .protocols = PROTOCOL_BIT(PROTOCOL_TESTLIB) | PROTOCOL_BIT(PROTOCOL_THEMIS),
    .find_obstacle = find_obstacle,
};
