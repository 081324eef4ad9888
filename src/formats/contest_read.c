#include "formats/contest_read.h"

#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/contest_file.h"
#include "formats/layout.h"
#include "formats/native/native.h"
#include "formats/package.h"
#include "formats/registry.h"
#include "problem/bundled.h"
#include "problem/problem_file.h"

#include <string.h>
#include <strings.h>

static bool is_yaml_of(YamlKind kind, const char *path) {
    return contest_is_yaml_name(path) && file_kind(path) == FILE_REGULAR &&
           contest_yaml_kind(path) == kind;
}

static const char *find_contest_file(Arena *arena, const char *folder) {
    const char *path = file_find_any_case(arena, path_join(arena, folder, CONTEST_FILE));
    return path && is_yaml_of(YAML_OF_CONTEST, path) ? path : NULL;
}

bool contest_file_is_at(const char *path) {
    SCOPED_ARENA Arena arena = {0};
    return is_yaml_of(YAML_OF_CONTEST, path) || find_contest_file(&arena, path);
}

// Whether a folder has tests or a marker, unlike one that holds only statements or programs.
static bool may_be_task(const Tree *tree) {
    SCOPED_ARENA Arena scratch = {0};
    Pairs pairs;
    return !layout_find_pairs(tree, &scratch, &pairs) || pairs.count || pairs.stray_count ||
           pairs.marked_count;
}

// Whether the entry is NAME-tests, where NAME is the folder itself or something else in it.
static bool is_generated(const Tree *tree, const Listing *listing, const char *name) {
    size_t length = strlen(name) - MIN(strlen(name), strlen(GENERATED_SUFFIX));
    if (strcmp(name + length, GENERATED_SUFFIX) != 0) {
        return false;
    }
    Slice stem = {name, length};
    bool is_known = slice_equal(stem, slice_of(tree->name));
    for (size_t i = 0; i < listing->count && !is_known; i++) {
        is_known = slice_equal(stem, slice_of(path_stem(tree->arena, listing->entries[i].name)));
    }
    return is_known;
}

// Notepad adds .txt to a name, and Windows hides it.
static bool is_misnamed_contest_file(const char *path) {
    return strcasecmp(path_name(path), CONTEST_FILE ".txt") == 0 ||
           (strcasecmp(path_name(path), "contest.yml") == 0 && is_yaml_of(YAML_OF_CONTEST, path));
}

// Reads one entry of a folder of tasks. If the entry is no task, `task->problem` is left null.
static bool read_task(const Tree *tree, const FolderEntry *entry, Task *task, Notes *notes) {
    Arena *arena = tree->arena;
    const char *path = path_join(arena, tree->folder, entry->name);
    *task = (Task){.name = text_composed(arena, entry->name), .path = tree_shown(tree, path)};
    if (entry->kind == FILE_REGULAR && is_misnamed_contest_file(path)) {
        notes_add(arena, notes, NOTE_WARNING, "not_a_task",
                  _("%s is not read: a folder's contest file must be named contest.yaml"),
                  task->path);
        return true;
    }
    if (entry->kind == FILE_REGULAR && contest_is_yaml_name(entry->name)) {
        if (contest_yaml_kind(path) != YAML_OF_PROBLEM) {
            notes_add(arena, notes, NOTE_WARNING, "not_a_task",
                      _("%s is not a problem file, so it is no task"), task->path);
            return true;
        }
        task->problem = native_read(tree, path);
        task->name = task->problem ? task->problem->name : path_stem(arena, task->name);
        return task->problem != NULL;
    }
    if (!tree_can_open(path)) {
        return true;
    }
    // A link may not leave an archive. In the user's own folder, it adds a task from elsewhere.
    Tree inner;
    if ((tree_is_archive(tree) && !tree_holds(tree, path)) ||
        !package_open_within(tree, path, &inner)) {
        return false;
    }
    if (!may_be_task(&inner)) {
        notes_add(arena, notes, NOTE_WARNING, "not_a_task",
                  _("%s holds no tests, so it is no task"), task->path);
        return true;
    }
    task->name = entry->kind == FILE_REGULAR ? inner.name : task->name;
    Tree whole = inner;
    task->problem = package_read_tree(&inner);
    if (!task->problem && layout_holds_several(&whole)) {
        notes_add(arena, notes, NOTE_WARNING, "not_a_task",
                  _("%s holds several problems of its own, so it is no task"), task->path);
        return true;
    }
    return task->problem != NULL;
}

// The problem file, among the tasks, that has some of its tests in the folder; or null.
static const Task *find_owner(const Contest *contest, const char *folder) {
    for (const Task *task = contest->tasks; task < contest->tasks + contest->task_count; task++) {
        const Problem *problem = task->problem;
        for (size_t i = 0; problem && problem->source && i < problem->entry_count; i++) {
            const char *input = problem->entries[i].input_path;
            if (input && tree_is_within(input, folder)) {
                return task;
            }
        }
    }
    return NULL;
}

// A folder of bare tests that a problem file uses is a part of that problem. For `grade`, it
// is a task as well, where it can be one.
static bool is_part_of_another(const Tree *tree, const Contest *found, const Task *task,
                               Preference preference) {
    Tree inner = tree_enter(tree, path_name(task->path));
    const Task *owner = layout_has_marker_file(&inner) ? NULL : find_owner(found, inner.folder);
    if (!owner || owner == task) {
        return false;
    }
    return preference == PREFER_ONE_PROBLEM || task->error ||
           strcmp(text_folded(tree->arena, owner->name), text_folded(tree->arena, task->name)) == 0;
}

static Contest read_entries(const Tree *tree, const Listing *listing, Notes *notes) {
    Contest found = {0};
    for (size_t i = 0; i < listing->count; i++) {
        const FolderEntry *entry = &listing->entries[i];
        if (is_generated(tree, listing, entry->name)) {
            notes_add(tree->arena, notes, NOTE_ASSUMED, "not_a_task",
                      _("%s is named as `gen` names its folders, so it is no task"), entry->name);
            continue;
        }
        Error error = {0};
        Tree own = *tree;
        own.error = &error;
        Task task;
        if (!read_task(&own, entry, &task, notes)) {
            tree_locate_error(&own);
            task_fail(tree->arena, &task, &error);
        }
        if (task.problem || task.error) {
            *ARENA_PUSH(tree->arena, found.tasks, found.task_count) = task;
        }
    }
    return found;
}

static bool read_folder(const Tree *tree, const Listing *listing, Preference preference,
                        Contest *contest) {
    Contest found = read_entries(tree, listing, &contest->notes);
    for (size_t i = 0; i < found.task_count; i++) {
        const Task *task = &found.tasks[i];
        if (is_part_of_another(tree, &found, task, preference)) {
            continue;
        }
        if (contest_find(contest, task->name)) {
            error_in(tree->error, tree->origin, _("two of its tasks are named %s"), task->name);
            return error_remedy(tree->error, _("move one of them elsewhere"));
        }
        *ARENA_PUSH(tree->arena, contest->tasks, contest->task_count) = *task;
    }
    if (contest->task_count == 0) {
        error_in(tree->error, tree->origin, _("there are no tasks here"));
        return error_remedy(tree->error,
                            _("give each task a folder, such as SUM with Test01/SUM.INP and "
                              "Test01/SUM.OUT in it"));
    }
    return true;
}

static bool wraps_one_folder(const Listing *listing) {
    return listing->count == 1 && listing->entries[0].kind == FILE_FOLDER &&
           !listing->entries[0].is_link;
}

// Moves `tree` down through folders that only wrap another, as in contest.zip/Day1/Tasks, until it
// is at one problem (`is_one`) or at the folder whose `listing` is the tasks.
static bool find_tasks(Tree *tree, Listing *listing, bool *is_one) {
    for (size_t depth = 0;; depth++) {
        if (!tree_list(tree, tree->folder, listing)) {
            return false;
        }
        *is_one = layout_is_one_problem(tree);
        if (*is_one || depth == TREE_DEPTH_LIMIT || !wraps_one_folder(listing)) {
            return true;
        }
        Tree inner = tree_enter(tree, listing->entries[0].name);
        Tree trial = inner;
        bool wraps = strcasecmp(inner.name, "tasks") == 0 || (depth == 0 && tree_is_archive(tree));
        if (!wraps && layout_read(&trial)) {
            return true;
        }
        *tree = inner;
    }
}

static bool take_one_problem(Tree *tree, Contest *contest) {
    Problem *problem = package_read_tree(tree);
    if (problem) {
        *contest = contest_of_problem(tree->arena, tree->name, problem);
    }
    return problem != NULL;
}

static bool read_as_tasks(Tree *tree, Preference preference, Contest *contest) {
    Listing listing;
    bool is_one = false;
    if (!find_tasks(tree, &listing, &is_one)) {
        return false;
    }
    return is_one ? take_one_problem(tree, contest)
                  : read_folder(tree, &listing, preference, contest);
}

// What a folder that has no marker holds at its top.
typedef struct {
    Tree tree; // below the folders that only wrap another
    Listing listing;
    const char *contest_file;
    size_t problem_files;
    size_t archives;
} Survey;

static bool survey_folder(const Tree *tree, Survey *survey) {
    *survey = (Survey){.tree = *tree};
    for (size_t depth = 0;; depth++) {
        if (layout_has_marker_file(&survey->tree)) {
            return true;
        }
        if (!tree_list(&survey->tree, survey->tree.folder, &survey->listing)) {
            return false;
        }
        if (depth == TREE_DEPTH_LIMIT || !wraps_one_folder(&survey->listing)) {
            break;
        }
        survey->tree = tree_enter(&survey->tree, survey->listing.entries[0].name);
    }
    for (size_t i = 0; i < survey->listing.count; i++) {
        const FolderEntry *entry = &survey->listing.entries[i];
        survey->archives += entry->kind == FILE_REGULAR && unpack_accepts(entry->name);
        if (!contest_is_yaml_name(entry->name)) {
            continue;
        }
        const char *path = path_join(tree->arena, survey->tree.folder, entry->name);
        survey->problem_files += is_yaml_of(YAML_OF_PROBLEM, path);
        if (strcasecmp(entry->name, CONTEST_FILE) == 0 && is_yaml_of(YAML_OF_CONTEST, path)) {
            survey->contest_file = path;
        }
    }
    return true;
}

// Whether the problem files and archives of a folder, with any packages below it, are its problems.
// Beside bare tests, one problem file or any number of archives are more likely to be leftovers.
static bool has_problems_at_top(const Survey *survey) {
    if (survey->problem_files + survey->archives == 0 || layout_is_one_problem(&survey->tree)) {
        return false;
    }
    SCOPED_ARENA Arena scratch = {0};
    Pairs pairs;
    if (survey->problem_files > 1 || !layout_find_pairs(&survey->tree, &scratch, &pairs)) {
        return survey->problem_files > 1;
    }
    return pairs.marked_count ? survey->problem_files > 0 : pairs.count == 0;
}

static bool is_listed(const Contest *contest, const Tree *folder) {
    const char *shown = tree_shown(folder, folder->folder);
    for (const Task *task = contest->tasks; task < contest->tasks + contest->task_count; task++) {
        if (tree_is_within(task->path, shown) || file_is_same(task->path, shown)) {
            return true;
        }
    }
    return find_owner(contest, folder->folder) != NULL;
}

// Names the problems' folders that lie beside the contest file and that it does not list.
static void note_unlisted(const Survey *survey, Contest *contest) {
    for (size_t i = 0; i < survey->listing.count; i++) {
        const FolderEntry *entry = &survey->listing.entries[i];
        Tree inner = tree_enter(&survey->tree, entry->name);
        inner.error = &(Error){0};
        if (entry->kind == FILE_FOLDER && !is_listed(contest, &inner) &&
            !is_generated(&survey->tree, &survey->listing, entry->name) &&
            layout_is_one_problem(&inner)) {
            notes_add(inner.arena, &contest->notes, NOTE_WARNING, "not_a_task",
                      _("%s is not listed in contest.yaml, so it is no task"), entry->name);
        }
    }
}

// The entry with this name in any letter case, as it is spelt on disk; or null.
static const char *find_entry(const Survey *survey, const char *name, FileKind kind) {
    for (size_t i = 0; i < survey->listing.count; i++) {
        const FolderEntry *entry = &survey->listing.entries[i];
        if (entry->kind == kind && strcasecmp(entry->name, name) == 0) {
            return entry->name;
        }
    }
    return NULL;
}

// The format whose package of several problems the folder is, or null.
static const Format *find_contest_format(const Survey *survey) {
    for (const Format *const *format = registry_formats; *format; format++) {
        if ((*format)->list_contest && find_entry(survey, (*format)->problems_file, FILE_REGULAR) &&
            find_entry(survey, (*format)->problems_folder, FILE_FOLDER)) {
            return *format;
        }
    }
    return NULL;
}

static bool read_contest_package(const Survey *survey, const Format *format, Contest *contest) {
    const Tree *tree = &survey->tree;
    const char *path = path_join(tree->arena, tree->folder,
                                 find_entry(survey, format->problems_file, FILE_REGULAR));
    Tree problems = tree_enter(tree, find_entry(survey, format->problems_folder, FILE_FOLDER));
    Listing listing;
    if (!tree_holds(tree, path) || !tree_holds(tree, problems.folder) ||
        !format->list_contest(&problems, path, contest, &listing)) {
        tree_locate_error(tree);
        return false;
    }
    problems.notes = (Notes){0};
    return read_folder(&problems, &listing, PREFER_TASKS, contest);
}

static bool read_tree(Tree *tree, Preference preference, Contest *contest) {
    Survey survey;
    if (!survey_folder(tree, &survey)) {
        return false;
    }
    *contest = (Contest){.name = tree->name, .stem = tree->name};
    notes_append(tree->arena, &contest->notes, &tree->notes);
    if (survey.contest_file) {
        survey.tree.notes = (Notes){0};
        if (!contest_file_read(&survey.tree, survey.contest_file, contest)) {
            return false;
        }
        note_unlisted(&survey, contest);
        return true;
    }
    const Format *format = find_contest_format(&survey);
    if (format) {
        return read_contest_package(&survey, format, contest);
    }
    if (preference == PREFER_TASKS) {
        return read_as_tasks(tree, preference, contest);
    }
    if (has_problems_at_top(&survey)) {
        return read_folder(&survey.tree, &survey.listing, preference, contest);
    }
    Tree whole = *tree;
    return take_one_problem(tree, contest) ||
           (layout_holds_several(&whole) && read_as_tasks(&whole, preference, contest));
}

static bool read_file(Arena *arena, const char *path, PackageContext context, Contest *contest,
                      Error *error) {
    Tree tree;
    if (!tree_open(arena, path_parent(arena, path), context, error, &tree)) {
        return false;
    }
    const char *name = strcasecmp(path_name(path), CONTEST_FILE) == 0
                           ? tree.name
                           : text_composed(arena, path_stem(arena, path));
    *contest = (Contest){.name = name, .stem = name};
    return contest_file_read(&tree, path, contest);
}

bool contest_read(Arena *arena, const char *path, Preference preference, PackageContext context,
                  Contest *contest, Error *error) {
    if (is_yaml_of(YAML_OF_CONTEST, path)) {
        return read_file(arena, path, context, contest, error);
    }
    if (package_is_at(path)) {
        Tree tree;
        if (!tree_open(arena, path, context, error, &tree)) {
            return false;
        }
        if (read_tree(&tree, preference, contest)) {
            return true;
        }
        tree_locate_error(&tree);
        if (!package_may_be_solutions(&tree, path)) {
            return false;
        }
    }
    Problem *problem = package_read_file(arena, path, error);
    if (problem) {
        *contest = contest_of_problem(arena, problem->name, problem);
    }
    return problem != NULL;
}
