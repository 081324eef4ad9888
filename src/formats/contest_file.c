#include "formats/contest_file.h"

#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "base/windows_path.h"
#include "formats/cms/contest.h"
#include "formats/native/native.h"
#include "formats/package.h"
#include "problem/bundled.h"
#include "problem/overrides.h"
#include "problem/problem_file.h"

#include <string.h>
#include <strings.h>

bool contest_is_yaml_name(const char *name) {
    return words_have_extension((const char *const[]){".yaml", ".yml", NULL}, name);
}

YamlKind contest_yaml_kind(const char *path) {
    static const char *const problem_keys[] = {"input", "tests", "samples", "solutions",
                                               "subtasks"};
    SCOPED_ARENA Arena arena = {0};
    Error ignored = {0};
    const Node *root = yaml_read_last_wins(&arena, path, &(DroppedKeys){0}, &ignored);
    if (node_get(root, "problems")) {
        return YAML_OF_CONTEST;
    }
    for (size_t i = 0; i < COUNT_OF(problem_keys); i++) {
        if (node_get(root, problem_keys[i])) {
            return YAML_OF_PROBLEM;
        }
    }
    if (strcasecmp(path_name(path), CONTEST_FILE) == 0) {
        return YAML_OF_CONTEST;
    }
    return root ? YAML_OF_OTHER : YAML_OF_PROBLEM;
}

// The file or folder that an entry's `path` names, or null.
static const char *find_path(const Tree *tree, Phrase listed) {
    const char *path = NULL;
    if (problem_find_path(tree->arena, tree->folder, listed, &path, tree->error)) {
        return !tree_is_archive(tree) || tree_holds(tree, path) ? path : NULL;
    }
    path = bundled_find(tree->arena, listed.text);
    if (!path && windows_path_refuse(listed, tree->error)) {
        error_at(tree->error, listed.place, _("there is no problem file, folder or archive `%s`"),
                 listed.text);
        if (slice_starts_with(slice_of(listed.text), "path:")) {
            error_remedy(tree->error, _("write a space after `path:`"));
            return NULL;
        }
        error_remedy(tree->error,
                     _("paths start from the contest file's folder; or name a bundled problem: %s"),
                     text_list(tree->arena, bundled_problems(tree->arena)));
    }
    return path;
}

// Reads the problem as it is by itself, and names the task after it.
static Problem *read_listed(const Tree *tree, Phrase listed, Task *task) {
    const char *path = find_path(tree, listed);
    const char *bundled = bundled_find(tree->arena, listed.text);
    task->path = path ? tree_shown(tree, path) : task->path;
    Problem *problem = NULL;
    Tree inner;
    if (path && package_is_at(path)) {
        if (!package_open_within(tree, path, &inner)) {
            return NULL;
        }
        task->name = inner.name;
        problem = package_read_tree(&inner);
        if (problem || !package_may_be_solutions(&inner, listed.text)) {
            return problem;
        }
        path = bundled;
        task->path = bundled;
    }
    if (path) {
        problem = bundled && strcmp(path, bundled) == 0
                      ? problem_read(tree->arena, path, tree->error)
                      : native_read(tree, path);
    }
    task->name = problem ? problem->name : task->name;
    return problem;
}

static Task read_task(const Tree *contest_tree, const Node *entry, Phrase listed) {
    Arena *arena = contest_tree->arena;
    Error error = {0};
    Tree tree = *contest_tree;
    tree.error = &error;
    Task task = {.name = listed.text, .path = listed.text};
    Problem *problem = read_listed(&tree, listed, &task);
    if (problem) {
        problem = overrides_apply(arena, problem, entry, &error);
    }
    if (problem && tree_is_archive(&tree) && overrides_name_files(entry) &&
        !native_stays_in_archive(&tree, problem)) {
        problem = NULL;
    }
    const char *name = node_get_text(entry, "name");
    task.name = text_composed(arena, name && *name ? name : task.name);
    task.problem = problem;
    if (!problem) {
        tree_locate_error(&tree);
        task_fail(arena, &task, &error);
    }
    return task;
}

static bool read_entry(const Tree *tree, const Node *entry, Contest *contest) {
    Error *error = tree->error;
    const Node *listed = entry->kind == NODE_MAP ? node_get(entry, "path") : entry;
    if (!listed) {
        error_at(error, entry->phrase.place, _("`path` is missing here"));
        return error_remedy(error, _("add it, as in `path: Tasks/SUM`"));
    }
    if (!node_expect(listed, NODE_TEXT, "Tasks/SUM", error)) {
        return false;
    }
    Task task = read_task(tree, entry, listed->phrase);
    if (contest_find(contest, task.name)) {
        error_at(error, listed->phrase.place, _("two of the contest's problems are named %s"),
                 task.name);
        return error_remedy(error, _("give this one a `name` of its own"));
    }
    *ARENA_PUSH(tree->arena, contest->tasks, contest->task_count) = task;
    return true;
}

static bool read_header(const Node *root, Contest *contest, Error *error) {
    static const char *const keys[] = {"name", "format", "problems", NULL};
    const Node *format = node_get(root, "format");
    const Node *name = node_get(root, "name");
    if (format && strcmp(format->phrase.text, "1") != 0) {
        error_at(error, format->phrase.place, _("this release reads format 1, not `%s`"),
                 format->phrase.text);
        return error_remedy(error, _("upgrade setjudge, or remove this line"));
    }
    if (!node_expect_keys(root, keys, error) ||
        (name && !node_expect(name, NODE_TEXT, "Day 1", error))) {
        return false;
    }
    contest->name = name ? name->phrase.text : contest->name;
    return true;
}

bool contest_file_read(const Tree *tree, const char *path, Contest *contest) {
    Error *error = tree->error;
    if (tree_is_archive(tree) && !tree_holds(tree, path)) {
        return false;
    }
    CmsContest cms;
    if (!cms_read_contest(tree, path, &cms, &contest->notes)) {
        return false;
    }
    const Node *root = cms.tasks ? NULL : yaml_read(tree->arena, path, error);
    if (!cms.tasks && (!root || !read_header(root, contest, error))) {
        return false;
    }
    contest->file = path;
    contest->name = cms.name ? cms.name : contest->name;
    const Node *list = cms.tasks ? cms.tasks : node_get(root, "problems");
    size_t count = 0;
    const Node *entries = node_items(list, &count);
    if (count == 0) {
        error_at(error, list ? list->key.place : root->phrase.place,
                 _("the contest file lists no problems"));
        return error_remedy(error, _("list them under `problems:`, each like this: "
                                     "- {path: SUM, points: 6}"));
    }
    if (count > TASK_LIMIT) {
        error_at(error, list->key.place, _("a contest has at most %d problems"), TASK_LIMIT);
        return error_remedy(error, _("split it into several contests"));
    }
    for (size_t i = 0; i < count; i++) {
        if (!read_entry(tree, &entries[i], contest)) {
            return false;
        }
    }
    return true;
}
