#include "formats/dmoj/dmoj.h"

#include "base/path.h"
#include "base/translate.h"
#include "formats/dmoj/writing.h"

// init.yml must give the language of each program, by DMOJ's name for it.
static const char *find_unnamed_language(Arena *arena, const Export *export, const Tool *tool) {
    if (!tool->path || file_kind(tool->path) == FILE_FOLDER) {
        return NULL;
    }
    const Language *language = languages_for_file(export->languages, tool->path);
    if (language && language->dmoj_name) {
        return NULL;
    }
    return arena_format(arena, _("%s, whose language has no `dmoj_name` in languages.yaml"),
                        path_name(tool->path));
}

static const char *find_task_obstacle(const Problem *problem) {
    Protocol interactor = problem->interactor.protocol;
    switch (problem->task) {
    case TASK_BATCH:
        break;
    case TASK_INTERACTIVE:
        if (interactor == PROTOCOL_CMS) {
            return _("an interactor in the protocol of CMS");
        }
        return problem->grader_count ? _("a grader together with an interactor") : NULL;
    case TASK_OUTPUT_ONLY:
        return problem->grader_count ? _("a grader in an output-only task") : NULL;
    case TASK_COMMUNICATION:
        return problem->manager.uses_streams ? NULL
                                             : _("a solution that reaches its manager by FIFOs, "
                                                 "and not the standard streams");
    }
    return NULL;
}

static const char *find_obstacle(Arena *arena, const Export *export) {
    const Problem *problem = export->problem;
    const Tool *tools[] = {&problem->checker.program, &problem->interactor,
                           &problem->manager.program};
    const char *found = find_task_obstacle(problem);
    for (size_t i = 0; i < COUNT_OF(tools) && !found; i++) {
        found = find_unnamed_language(arena, export, tools[i]);
    }
    return found ? found : dmoj_find_grader_obstacle(arena, export);
}

const Format dmoj_format = {
    .name = "DMOJ",
    .marker_file = "init.yml",
    .read = dmoj_read,
    .export_names = (const char *const[]){"dmoj", "vnoj", NULL},
    .write = dmoj_write,
    .protocols = PROTOCOL_BIT(PROTOCOL_TESTLIB) | PROTOCOL_BIT(PROTOCOL_THEMIS) |
                 PROTOCOL_BIT(PROTOCOL_CMS) | PROTOCOL_BIT(PROTOCOL_COCI) |
                 PROTOCOL_BIT(PROTOCOL_PEG),
    .keeps_flags = true,
    .has_own_arguments = true,
    .has_graders = true,
    .has_output_only = true,
    .has_communication = true,
    .find_obstacle = find_obstacle,
};
