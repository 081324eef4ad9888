// What a CMS task can hold of a problem's programs, and under which names.
#include "base/file.h"
#include "base/path.h"
#include "base/translate.h"
#include "formats/cms/headers.h"
#include "formats/cms/writing.h"

#include <string.h>

const char *cms_grader_stem(const Problem *problem) {
    return problem->task == TASK_COMMUNICATION ? "stub" : "grader";
}

const Language *cms_grader_language(const Languages *languages, const Grader *grader) {
    if (grader->language) {
        return languages_named(languages, grader->language);
    }
    const Language *language = NULL;
    for (Words file = grader->files; *file && !language; file++) {
        language = languages_for_file(languages, *file);
    }
    return language;
}

const char *cms_grader_source(const Language *language, const Grader *grader) {
    for (Words file = grader->files; *file; file++) {
        if (words_have_extension(language->extensions, *file) && !cms_is_header(language, *file)) {
            return *file;
        }
    }
    return NULL;
}

const char *cms_tool_source(Arena *arena, const Languages *languages, const Tool *tool) {
    Listing listing;
    if (file_kind(tool->path) != FILE_FOLDER) {
        return tool->path;
    }
    if (!folder_list(arena, tool->path, &listing, &(Error){0})) {
        return NULL;
    }
    const char *source = NULL;
    for (size_t i = 0; i < listing.count; i++) {
        if (!languages_for_file(languages, listing.entries[i].name)) {
            continue;
        }
        if (source) {
            return NULL;
        }
        source = path_join(arena, tool->path, listing.entries[i].name);
    }
    return source;
}

const Checker *cms_scoring_checker(const Problem *problem) {
    for (size_t i = 0; i < problem->entry_count; i++) {
        if (!problem->entries[i].sample) {
            return problem_checker(problem, &problem->entries[i]);
        }
    }
    return &problem->checker;
}

// The name by which a grader imports the solution, or null if it only links with it.
static const char *imported_name(const Export *export, const Grader *grader) {
    const Language *language = cms_grader_language(export->languages, grader);
    if (!language || language->c_family) {
        return NULL;
    }
    return grader->solution_name ? grader->solution_name : export->problem->name;
}

const char *cms_safe_name(Arena *arena, const char *name) {
    char *safe = arena_string(arena, writer_safe_name(arena, name));
    for (char *dot = strchr(safe, '.'); dot; dot = strchr(dot, '.')) {
        *dot = '_';
    }
    return safe;
}

const char *cms_task_name(Arena *arena, const Export *export) {
    const Problem *problem = export->problem;
    const char *wanted = NULL;
    for (size_t i = 0; i < problem->grader_count && !wanted; i++) {
        wanted = imported_name(export, &problem->graders[i]);
    }
    return cms_safe_name(arena, wanted ? wanted : problem->name);
}

// What is wrong with a grader, to follow "the cpp grader, which", or null.
static const char *find_grader_flaw(Arena *arena, const Export *export, const Grader *grader,
                                    const Language *language) {
    const char *source = cms_grader_source(language, grader);
    const char *stem = cms_grader_stem(export->problem);
    const char *imported = imported_name(export, grader);
    if (!source) {
        return _("has no source of its own");
    }
    for (Words file = grader->files; *file; file++) {
        if (*file != source && !cms_is_header(language, *file)) {
            return arena_format(
                arena, _("needs %s, while CMS takes only one source, NAME.h and NAMElib.pas"),
                path_name(*file));
        }
    }
    if (grader->is_library && !language->c_family) {
        return _("is a library, while CMS starts the program in the grader");
    }
    if (language->main == MAIN_CLASS && strcmp(path_stem(arena, source), stem) != 0) {
        return arena_format(arena, _("is not the class `%s` that CMS starts"), stem);
    }
    // Here a Java solution is named after its class, whatever the problem is called.
    bool calls_other_class = language->main == MAIN_CLASS && !writer_mentions(source, imported);
    if (imported && (grader->keeps_solution_name || calls_other_class ||
                     strcmp(imported, cms_task_name(arena, export)) != 0)) {
        return arena_format(arena, _("does not know the solution as `%s`, as CMS would name it"),
                            cms_task_name(arena, export));
    }
    return NULL;
}

static const char *find_grader_obstacle(Arena *arena, const Export *export, size_t index) {
    const Grader *graders = export->problem->graders;
    const Language *language = cms_grader_language(export->languages, &graders[index]);
    if (!language) {
        return _("a grader in no language of languages.yaml");
    }
    for (size_t i = 0; i < index; i++) {
        const Language *earlier = cms_grader_language(export->languages, &graders[i]);
        if (strcmp(earlier->extensions[0], language->extensions[0]) == 0) {
            return arena_format(arena, _("different graders for %s and %s"), earlier->name,
                                language->name);
        }
    }
    const char *flaw = find_grader_flaw(arena, export, &graders[index], language);
    return flaw ? arena_format(arena, _("the %s grader, which %s"), language->name, flaw) : NULL;
}

// CMS runs one file by itself, which is an executable or a script.
static const char *find_tool_flaw(Arena *arena, const Export *export, const Tool *tool) {
    const char *source = cms_tool_source(arena, export->languages, tool);
    const Language *language = source ? languages_for_file(export->languages, source) : NULL;
    if (!language || tool->file_count > 0) {
        return _("is not one source file");
    }
    if (tool->protocol != PROTOCOL_CMS) {
        bool lacks_bridge = tool->protocol == PROTOCOL_KATTIS && !language->c_family;
        return lacks_bridge ? _("is in the protocol of Kattis and not in C or C++") : NULL;
    }
    if (language->run[0] && !words_have_extension(language->extensions, "script.py")) {
        return _("is neither in Python nor compiled to an executable");
    }
    return NULL;
}

static const char *find_tool_obstacle(Arena *arena, const Export *export, const Tool *tool,
                                      const char *role) {
    const char *flaw = tool->path ? find_tool_flaw(arena, export, tool) : NULL;
    return flaw ? arena_format(arena, _("the %s %s, which %s"), role, path_name(tool->path), flaw)
                : NULL;
}

// CMS wants a share from 0 to 1, and the bridge divides all scores by one number to get it.
static bool has_one_scale(const Problem *problem) {
    const Checker *usual = cms_scoring_checker(problem);
    if (!usual->program.path || !problem->checker.partial) {
        return true;
    }
    for (size_t i = 0; i < problem->entry_count; i++) {
        const Checker *own = problem_checker(problem, &problem->entries[i]);
        if (!problem->entries[i].sample && (own->score_scale != usual->score_scale ||
                                            own->score_ceiling > MAX(own->score_scale, 0))) {
            return false;
        }
    }
    return true;
}

const char *cms_find_obstacle(Arena *arena, const Export *export) {
    const Problem *problem = export->problem;
    switch (problem->task) {
    case TASK_INTERACTIVE:
        return _("an interactor; make it the `manager` of a communication task");
    case TASK_COMMUNICATION:
        // CMS takes the score from what the manager prints, and no bridge is written for a manager.
        if (problem->checker.program.path || problem->rules.compares_interactor_output) {
            return _("a checker that judges what the manager prints");
        }
        if (problem->manager.program.protocol != PROTOCOL_CMS) {
            return _("a manager in another protocol than its own");
        }
        break;
    case TASK_BATCH:
    case TASK_OUTPUT_ONLY:
        break;
    }
    if (!has_one_scale(problem)) {
        return _("a checker that gives each test points out of its own total");
    }
    const char *found = find_tool_obstacle(arena, export, &problem->checker.program, "checker");
    if (!found) {
        found = find_tool_obstacle(arena, export, &problem->manager.program, "manager");
    }
    for (size_t i = 0; i < problem->grader_count && !found; i++) {
        found = find_grader_obstacle(arena, export, i);
    }
    return found;
}
