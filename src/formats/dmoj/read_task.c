// The kind of task, with its grader, interactor or manager.
#include "base/path.h"
#include "base/translate.h"
#include "formats/dmoj/reading.h"
#include "problem/process_limit.h"

// DMOJ builds `entry` in the language of the solution, be that C or C++.
static bool read_c_graders(const DmojFiles *files, const Node *map, bool allows_main,
                           Problem *problem) {
    static const char *const languages[] = {"cpp", "c"};
    static const char *const flags[] = {"-DSIGNATURE_GRADER", NULL};
    const Tree *tree = files->tree;
    const Node *entry = dmoj_get(&(DmojScope){map, NULL}, "entry");
    const Node *header = dmoj_get(&(DmojScope){map, NULL}, "header");
    if (!entry && !header && node_get(map, "java")) {
        return true;
    }
    if (!entry || !header) {
        error_at(tree->error, map->key.place, _("`%s` has no `%s`"), map->key.text,
                 entry ? "header" : "entry");
        return error_remedy(tree->error, _("name both files: {entry: grader.cpp, header: task.h}"));
    }
    const char **paths = ARENA_NEW(tree->arena, const char *, 3);
    if (!dmoj_find_data(files, entry, &paths[0]) || !dmoj_find_data(files, header, &paths[1])) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        *ARENA_PUSH(tree->arena, problem->graders, problem->grader_count) =
            (Grader){.language = languages[i],
                     .files = paths,
                     .flags = flags,
                     .entry_point = path_name(paths[0]),
                     .forced_header = path_name(paths[1]),
                     .renames_main = !allows_main};
    }
    return true;
}

static bool read_java_grader(const DmojFiles *files, const Node *map, bool allows_main,
                             Problem *problem) {
    const Tree *tree = files->tree;
    const Node *java = dmoj_get(&(DmojScope){map, NULL}, "java");
    const Node *entry = node_get(java, "entry");
    if (!java) {
        return true;
    }
    if (!entry) {
        error_at(tree->error, java->key.place, _("`java` has no `entry`"));
        return error_remedy(tree->error, _("name its grader: java: {entry: grader.java}"));
    }
    const char **paths = ARENA_NEW(tree->arena, const char *, 2);
    *ARENA_PUSH(tree->arena, problem->graders, problem->grader_count) =
        (Grader){.language = "java", .files = paths, .is_library = allows_main};
    return dmoj_find_data(files, entry, &paths[0]);
}

// Reads `signature_grader`, or the `signature` of a communication task.
static bool read_graders(const DmojFiles *files, const Node *map, Problem *problem) {
    Error *error = files->tree->error;
    const Node *allow_main = dmoj_get(&(DmojScope){map, NULL}, "allow_main");
    bool allows_main = false;
    return node_expect(map, NODE_MAP, "{entry: grader.cpp, header: task.h}", error) &&
           (!allow_main || node_flag(allow_main, &allows_main, error)) &&
           read_c_graders(files, map, allows_main, problem) &&
           read_java_grader(files, map, allows_main, problem);
}

static bool read_output_only(const DmojFiles *files, const Node *node, Problem *problem) {
    (void)files;
    (void)node;
    problem->task = TASK_OUTPUT_ONLY;
    return true;
}

static bool read_interactive(const DmojFiles *files, const Node *map, Problem *problem) {
    problem->task = TASK_INTERACTIVE;
    return dmoj_interactor(files->tree, map, &problem->interactor);
}

static bool read_communication(const DmojFiles *files, const Node *map, Problem *problem) {
    const Tree *tree = files->tree;
    const Node *processes = dmoj_get(&(DmojScope){map, NULL}, "num_processes");
    const Node *signature = dmoj_get(&(DmojScope){map, NULL}, "signature");
    long long count = 1;
    if (!node_expect(map, NODE_MAP, "{type: cms, manager: {files: manager.cpp}}", tree->error) ||
        (processes && !node_integer(processes, 1, PROCESS_LIMIT, &count, tree->error))) {
        return false;
    }
    problem->task = TASK_COMMUNICATION;
    problem->manager = (Manager){.process_count = (size_t)count, .uses_streams = true};
    return dmoj_manager(tree, map, &problem->manager.program) &&
           (!signature || read_graders(files, signature, problem));
}

bool dmoj_read_task(const DmojFiles *files, const Node *root, Problem *problem) {
    static const struct {
        const char *key;
        bool (*read)(const DmojFiles *files, const Node *node, Problem *problem);
    } kinds[] = {{"signature_grader", read_graders},
                 {"interactive", read_interactive},
                 {"output_only", read_output_only},
                 {"communication", read_communication}};
    const Tree *tree = files->tree;
    const Node *found = NULL;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const Node *node = node_get(root, kinds[i].key);
        if (!node || dmoj_is_off(node)) {
            continue;
        }
        if (found) {
            error_at(tree->error, node->key.place, _("DMOJ ignores `%s` beside `%s`"),
                     node->key.text, found->key.text);
            return error_remedy(tree->error, _("remove one of the two"));
        }
        found = node;
        if (!kinds[i].read(files, node, problem)) {
            return false;
        }
    }
    return true;
}
