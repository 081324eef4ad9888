// The programs of a task, which also decide its kind: checker or manager, graders and solutions.
#include "base/translate.h"
#include "formats/cms/reading.h"

#include "base/path.h"
#include "formats/cms/headers.h"
#include "problem/process_limit.h"

#include <string.h>
#include <strings.h>

// The task's sol/ folder.
typedef struct {
    const char *path;
    Listing listing;
} SolFolder;

// Finds the checker or the manager, and refuses one that cannot be run.
static bool read_judge(CmsTask *task, Words stems, const char *role, Tool *tool) {
    const Tree *tree = task->tree;
    CmsProgram program;
    if (!cms_find_program(task, stems, &program)) {
        return false;
    }
    if (program.obstacle) {
        error_in(tree->error, program.file, _("this %s %s, so it cannot be run"), role,
                 program.obstacle);
        return error_remedy(tree->error,
                            _("put its source into the package, as %s.cpp for instance; setjudge "
                              "builds that, and runs none of a package's executables"),
                            stems[0]);
    }
    *tool = program.tool;
    tool->build.flag_sets = program.file ? task->problem->rules.solution_build.flag_sets : NULL;
    return true;
}

static bool read_manager_keys(CmsTask *task) {
    static const char *const ways[] = {"fifo_io", "std_io", NULL};
    Error *error = task->tree->error;
    Problem *problem = task->problem;
    const Node *count = cms_value(task, "num_processes", NULL);
    const Node *way = cms_value(task, "user_io", NULL);
    long long processes = 1;
    int uses_streams = problem->grader_count == 0;
    if ((!reader_is_blank(count) && !node_integer(count, 1, PROCESS_LIMIT, &processes, error)) ||
        (!reader_is_blank(way) && !node_choice(way, ways, &uses_streams, error))) {
        return false;
    }
    problem->manager.process_count = (size_t)processes;
    problem->manager.uses_streams = uses_streams;
    return true;
}

// Adds a grader for each language that has sol/STEM.EXT, with the headers or units of sol/.
static bool read_graders(CmsTask *task, const SolFolder *sol, const char *stem) {
    const Tree *tree = task->tree;
    Problem *problem = task->problem;
    for (size_t i = 0; i < sol->listing.count; i++) {
        const char *name = sol->listing.entries[i].name;
        const Language *language = languages_for_file(tree->context.languages, name);
        if (!language || strcasecmp(name, arena_format(tree->arena, "%s%s", stem,
                                                       language->extensions[0])) != 0) {
            continue;
        }
        const char **files = NULL;
        size_t count = 0;
        *ARENA_PUSH(tree->arena, files, count) = path_join(tree->arena, sol->path, name);
        for (size_t j = 0; j < sol->listing.count; j++) {
            const char *other = sol->listing.entries[j].name;
            if (cms_is_header(language, other)) {
                *ARENA_PUSH(tree->arena, files, count) = path_join(tree->arena, sol->path, other);
            }
        }
        for (size_t j = 0; j < count; j++) {
            if (!tree_holds(tree, files[j])) {
                return false;
            }
        }
        *ARENA_PUSH(tree->arena, files, count) = NULL;
        *ARENA_PUSH(tree->arena, problem->graders, problem->grader_count) =
            (Grader){.language = language->name, .files = files, .solution_name = problem->name};
    }
    return true;
}

static bool has_grader(const Problem *problem, const Language *language) {
    for (size_t i = 0; i < problem->grader_count; i++) {
        if (strcmp(problem->graders[i].language, language->name) == 0) {
            return true;
        }
    }
    return false;
}

// Whether a file of sol/ is something else than a solution or a grader: a header, the skeleton that
// contestants start from, a build product or notes.
static bool is_auxiliary(const Tree *tree, const FolderEntry *entry) {
    static const char *const extensions[] = {".o", ".exe", ".class", ".pyc", ".ppu", ".md", NULL};
    const Languages *languages = tree->context.languages;
    const Language *language = languages_for_file(languages, entry->name);
    return (entry->kind != FILE_FOLDER && !*path_extension(entry->name)) ||
           words_have_extension(extensions, entry->name) ||
           languages_is_header(languages, entry->name) ||
           (language && cms_is_header(language, entry->name)) ||
           strncasecmp(entry->name, "template", strlen("template")) == 0;
}

static bool is_grader_used(const Problem *problem, const char *path) {
    for (size_t i = 0; i < problem->grader_count; i++) {
        if (strcmp(problem->graders[i].files[0], path) == 0) {
            return true;
        }
    }
    return false;
}

// Sets `solution` to a file of sol/, or `obstacle` to why it is none.
static bool open_solution(CmsTask *task, const char *path, Solution *solution,
                          const char **obstacle) {
    const Tree *tree = task->tree;
    const Language *language = languages_for_file(tree->context.languages, path);
    const char *stem = path_stem(tree->arena, path);
    *obstacle = NULL;
    if (!language || file_kind(path) == FILE_FOLDER) {
        *obstacle = _("is in no language of languages.yaml");
    } else if (strcasecmp(stem, "grader") == 0 || strcasecmp(stem, "stub") == 0) {
        *obstacle = _("is not a file that CMS builds with the solutions of this kind of task");
    } else if (task->problem->grader_count > 0 && !has_grader(task->problem, language)) {
        *obstacle = _("is in a language that has no grader or stub");
    }
    if (*obstacle) {
        return true;
    }
    CmsProgram program;
    if (!cms_open_program(task, path, &program)) {
        return false;
    }
    *obstacle = program.obstacle;
    // A contestant hands in one file, so a solution gets no modules either.
    *solution = (Solution){
        .name = cms_short_path(task, path), .path = path, .language = program.tool.language};
    if (strcasecmp(stem, "solution") == 0 || strcasecmp(stem, "soluzione") == 0) {
        solution->expected.has_score = true;
    }
    return true;
}

// Of the official solutions, the one whose language comes first is the main one.
static void choose_main(const CmsTask *task) {
    const Languages *languages = task->tree->context.languages;
    Solution *main = NULL;
    for (size_t i = 0; i < task->problem->solution_count; i++) {
        Solution *solution = &task->problem->solutions[i];
        if (solution->expected.has_score &&
            (!main || languages_for_file(languages, solution->path) <
                          languages_for_file(languages, main->path))) {
            main = solution;
        }
    }
    if (main) {
        main->role = SOLUTION_MAIN;
    }
}

static bool read_solutions(CmsTask *task, const SolFolder *sol) {
    Arena *arena = task->tree->arena;
    Problem *problem = task->problem;
    for (size_t i = 0; i < sol->listing.count; i++) {
        const char *path = path_join(arena, sol->path, sol->listing.entries[i].name);
        if (is_auxiliary(task->tree, &sol->listing.entries[i]) || is_grader_used(problem, path)) {
            continue;
        }
        Solution solution = {0};
        const char *obstacle = NULL;
        if (!open_solution(task, path, &solution, &obstacle)) {
            return false;
        }
        if (obstacle) {
            cms_note(task, NOTE_WARNING, "solution_left_out", _("%s %s, so it is left out"),
                     cms_short_path(task, path), obstacle);
        } else {
            *ARENA_PUSH(arena, problem->solutions, problem->solution_count) = solution;
        }
    }
    choose_main(task);
    return true;
}

// Warns of the sources in check/ or cor/ that CMS has no use for either.
static bool name_unused_sources(CmsTask *task, const char *folder_name) {
    const char *folder = NULL;
    Listing listing;
    if (!reader_list(task->tree, folder_name, &folder, &listing)) {
        return false;
    }
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        const char *path = path_join(task->tree->arena, folder, name);
        if (strncasecmp(name, "controller.", strlen("controller.")) == 0) {
            return reader_refuse_file(task->tree, path, _("an interactive task with a controller"));
        }
        bool is_unused = reader_is_source(task->tree, name);
        for (size_t j = 0; j < task->seen_count && is_unused; j++) {
            is_unused = strcmp(task->sources_seen[j], path) != 0;
        }
        if (is_unused) {
            cms_note(task, NOTE_WARNING, "checker_not_used",
                     _("%s is not the checker or manager that CMS takes, so it is not used"),
                     cms_short_path(task, path));
        }
    }
    return true;
}

// As in CMS, `output_only` comes first, and then a manager makes it a communication task.
static bool read_kind(CmsTask *task, const SolFolder *sol) {
    static const char *const checkers[] = {"check/checker", "cor/correttore", NULL};
    static const char *const managers[] = {"check/manager", "cor/manager", NULL};
    Problem *problem = task->problem;
    if (problem->task != TASK_OUTPUT_ONLY &&
        !read_judge(task, managers, "manager", &problem->manager.program)) {
        return false;
    }
    if (problem->manager.program.path) {
        problem->task = TASK_COMMUNICATION;
        return read_graders(task, sol, "stub") && read_manager_keys(task);
    }
    return read_judge(task, checkers, "checker", &problem->checker.program) &&
           (problem->task == TASK_OUTPUT_ONLY || read_graders(task, sol, "grader"));
}

bool cms_read_programs(CmsTask *task) {
    SolFolder sol;
    return reader_list(task->tree, "sol", &sol.path, &sol.listing) && read_kind(task, &sol) &&
           name_unused_sources(task, "check") && name_unused_sources(task, "cor") &&
           read_solutions(task, &sol);
}
