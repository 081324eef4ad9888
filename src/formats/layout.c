// Tells the layouts apart: by the file that describes the problem, or else by the tests' names.
#include "base/path.h"
#include "base/text.h"
#include "formats/readers.h"
#include "problem/problem_file.h"

#include <string.h>

typedef enum { MARK_YAML, MARK_DMOJ, MARK_THEMIS, MARK_KATTIS_DATA, MARK_NONE } Mark;

static const char *const mark_names[] = {"problem.yaml", "init.yml", "Settings.cfg", "data/secret"};

// Looking in any letter case lists the folder, which is left until a walk has shown the need.
static Mark find_mark(const Tree *tree, bool any_case, const char **path) {
    Mark mark = 0;
    for (; mark < MARK_NONE; mark++) {
        *path = path_join(tree->arena, tree->folder, mark_names[mark]);
        if (any_case ? (*path = file_find_any_case(tree->arena, *path)) != NULL
                     : file_kind(*path) != FILE_MISSING) {
            break;
        }
    }
    return mark;
}

static bool has_any_key(const Node *root, const char *const *keys) {
    while (*keys && !node_get(root, *keys)) {
        keys++;
    }
    return *keys != NULL;
}

static bool is_kattis(const Tree *tree, const Node *root) {
    static const char *const ours[] = {"input",   "where", "subtasks", "tests",   "solutions",
                                       "samples", "files", "format",   "checker", NULL};
    static const char *const theirs[] = {
        "problem_format_version", "uuid", "type", "license", "source", "validation", NULL};
    return !has_any_key(root, ours) &&
           (has_any_key(root, theirs) ||
            file_find_any_case(tree->arena, path_join(tree->arena, tree->folder, "data")));
}

static bool holds_if_any(const Tree *tree, const char *path) {
    return !path || tree_holds_all(tree, path);
}

// A problem file on disk is the user's own, and may name any path. One from an archive may not.
static bool stays_in_archive(const Tree *tree, Problem *problem) {
    bool inside = holds_if_any(tree, problem->checker.program.path) &&
                  holds_if_any(tree, problem->interactor.path);
    for (size_t i = 0; inside && i < problem->entry_count; i++) {
        const TestEntry *entry = &problem->entries[i];
        inside = holds_if_any(tree, entry->input_path) && holds_if_any(tree, entry->answer_path) &&
                 holds_if_any(tree, entry->generator.path);
    }
    for (size_t i = 0; inside && i < problem->validator_count; i++) {
        inside = holds_if_any(tree, problem->validators[i].path);
    }
    for (size_t i = 0; inside && i < problem->solution_count; i++) {
        inside = holds_if_any(tree, problem->solutions[i].path);
    }
    if (problem->digests_path && file_kind(problem->digests_path) == FILE_MISSING) {
        problem->digests_path = NULL;
    }
    return inside && holds_if_any(tree, problem->digests_path);
}

Problem *layout_read_problem_file(const Tree *tree, const char *path) {
    if (tree->top == tree->origin) {
        return problem_read(tree->arena, path, tree->error);
    }
    Problem *problem = tree_holds(tree, path) ? problem_read(tree->arena, path, tree->error) : NULL;
    if (!problem) {
        return NULL;
    }
    if (strcmp(problem->name, path_name(tree->bound)) == 0) {
        problem->name = tree->name;
    }
    return stays_in_archive(tree, problem) ? problem : NULL;
}

static bool holds_several(const Tree *tree, const char *first, const char *second) {
    error_in(tree->error, tree->folder, "it holds more than one problem, in %s and %s", first,
             second);
    return error_remedy(tree->error,
                        "name the folder of one, or use `setjudge grade` for them all");
}

static bool is_below(const char *folder, const char *ancestor) {
    return !*ancestor || tree_is_within(folder, ancestor);
}

// Sets `inner` to the one folder that describes a problem, or to null if none does.
static bool find_described(const Tree *tree, const Pairs *pairs, const char **inner) {
    *inner = NULL;
    for (size_t i = 0; i < pairs->described_count; i++) {
        const char *folder = pairs->described[i];
        *inner = *inner && strlen(*inner) <= strlen(folder) ? *inner : folder;
    }
    for (size_t i = 0; *inner && i < pairs->described_count; i++) {
        if (!is_below(pairs->described[i], *inner)) {
            return holds_several(tree, *inner, pairs->described[i]);
        }
    }
    for (size_t i = 0; *inner && i < pairs->count; i++) {
        const Pair *pair = &pairs->items[i];
        if (pair->answer && !is_below(pair->folder, *inner)) {
            return holds_several(tree, *inner, *pair->folder ? pair->folder : "the folder itself");
        }
    }
    return true;
}

// Themis tasks side by side would otherwise be read as one plain folder.
static bool is_one_task(const Tree *tree, const Pairs *pairs) {
    const Pair *first = &pairs->items[0];
    const char *one = path_parent(tree->arena, first->folder);
    size_t size = 1;
    while (size < pairs->count && is_below(first[size].folder, one)) {
        size++;
    }
    bool several = strchr(first->folder, '/') && size < pairs->count &&
                   themis_has_layout(first, size) && !themis_has_layout(first, size + 1);
    return !several || holds_several(tree, one, path_parent(tree->arena, first[size].folder));
}

static Problem *read_pairs(const Tree *tree, const Pairs *pairs) {
    if (pairs->count == 0) {
        error_in(tree->error, tree->folder, "there are no tests here%s",
                 pairs->stray_count ? ", only answers" : "");
        error_remedy(tree->error, "name the files like 1.in and 1.ans, or Test01/SUM.INP and "
                                  "Test01/SUM.OUT; or give a Kattis or DMOJ package");
        return NULL;
    }
    return themis_has_layout(pairs->items, pairs->count) ? themis_read(tree, NULL, pairs)
           : is_one_task(tree, pairs)                    ? plain_read(tree, pairs)
                                                         : NULL;
}

static Problem *read_marked(const Tree *tree, Mark mark, const char *path) {
    const Node *root = NULL;
    if (mark == MARK_DMOJ) {
        return dmoj_read(tree);
    }
    if (mark == MARK_THEMIS) {
        return tree_holds(tree, path) ? themis_read(tree, path, NULL) : NULL;
    }
    bool linked_by_user = tree->top == tree->origin && file_kind(path) == FILE_REGULAR;
    if (mark == MARK_YAML && (!(linked_by_user || tree_holds(tree, path)) ||
                              !(root = yaml_read(tree->arena, path, tree->error)))) {
        return NULL;
    }
    if (mark == MARK_KATTIS_DATA || is_kattis(tree, root)) {
        return tree_holds(tree, path) ? kattis_read(tree, root) : NULL;
    }
    if (!tree->tests_only) {
        return layout_read_problem_file(tree, path);
    }
    SCOPED_ARENA Arena scratch = {0};
    Pairs pairs;
    return pairs_find(tree, &scratch, NULL, &pairs) ? read_pairs(tree, &pairs) : NULL;
}

static Problem *read_unmarked(Tree *tree) {
    SCOPED_ARENA Arena scratch = {0};
    Pairs pairs;
    const char *inner = NULL;
    if (!pairs_find(tree, &scratch, NULL, &pairs) || !find_described(tree, &pairs, &inner)) {
        return NULL;
    }
    if (!inner) {
        return read_pairs(tree, &pairs);
    }
    if (*inner) {
        *tree = tree_enter(tree, inner);
    }
    const char *path = NULL;
    Mark mark = find_mark(tree, true, &path);
    if (mark == MARK_NONE) {
        error_in(tree->error, tree->folder, "the file that describes it is a link to nowhere");
        error_remedy(tree->error, "put the file itself in its place");
        return NULL;
    }
    return read_marked(tree, mark, path);
}

Problem *layout_read(Tree *tree) {
    const char *path = NULL;
    Mark mark = find_mark(tree, false, &path);
    mark = mark == MARK_KATTIS_DATA ? find_mark(tree, true, &path) : mark;
    Problem *problem = mark == MARK_NONE ? read_unmarked(tree) : read_marked(tree, mark, path);
    if (!problem) {
        tree_locate_error(tree);
    } else if (!problem->source) {
        reader_order_entries(tree->arena, problem);
    }
    return problem;
}

bool layout_is_one_problem(const Tree *tree) {
    const char *path = NULL;
    if (find_mark(tree, true, &path) != MARK_NONE) {
        return true;
    }
    SCOPED_ARENA Arena scratch = {0};
    Pairs pairs;
    if (!pairs_find(tree, &scratch, NULL, &pairs) || pairs.count == 0 || pairs.described_count) {
        return false;
    }
    size_t flat = 0;
    size_t shallow = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        flat += !*pairs.items[i].folder;
        shallow += !strchr(pairs.items[i].folder, '/');
    }
    return flat == pairs.count ||
           (shallow == pairs.count && themis_has_layout(pairs.items, pairs.count));
}
