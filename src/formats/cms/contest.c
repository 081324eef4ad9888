#include "formats/cms/contest.h"

#include "base/path.h"
#include "base/translate.h"
#include "formats/cms/reading.h"

// They concern the contest's name, its times, its users and what they are allowed to do.
static const char *const harmless_keys[] = {"name",
                                            "nome_breve",
                                            "description",
                                            "nome",
                                            "allowed_localizations",
                                            "submissions_download_allowed",
                                            "allow_questions",
                                            "allow_user_tests",
                                            "block_hidden_participations",
                                            "allow_password_authentication",
                                            "allow_registration",
                                            "ip_restriction",
                                            "ip_autologin",
                                            "start",
                                            "inizio",
                                            "stop",
                                            "fine",
                                            "timezone",
                                            "per_user_time",
                                            "analysis_enabled",
                                            "analysis_start",
                                            "analysis_stop",
                                            "main_group",
                                            "groups",
                                            "users",
                                            "utenti",
                                            "teams",
                                            NULL};

static const Node *find_tasks(const Node *root) {
    const Node *tasks = node_get(root, "tasks");
    return tasks ? tasks : node_get(root, "problemi");
}

// A folder without its task.yaml would be read as a plain folder, and scored by the wrong rules.
static bool expect_task(const Tree *tree, const Node *task) {
    const char *name = task->phrase.text;
    if (!node_expect(task, NODE_TEXT, "the name of a task's folder", tree->error)) {
        return false;
    }
    const char *folder = path_is_plain_name(name) ? tree_look_up(tree, tree->folder, name) : NULL;
    if (!folder || file_kind(folder) != FILE_FOLDER) {
        error_at(tree->error, task->phrase.place, _("there is no folder `%s` beside this file"),
                 name);
        return error_remedy(tree->error, _("give each task a folder of its name"));
    }
    if (!tree_look_up(tree, folder, "task.yaml")) {
        error_at(tree->error, task->phrase.place, _("there is no %s/task.yaml"), name);
        return error_remedy(tree->error, _("add it; an old contest has it here as %s.yaml"), name);
    }
    return true;
}

bool cms_read_contest(const Tree *tree, const char *path, CmsContest *contest, Notes *notes) {
    *contest = (CmsContest){0};
    const Node *root = yaml_read_last_wins(tree->arena, path, &(DroppedKeys){0}, &(Error){0});
    if (!find_tasks(root) || node_get(root, "problems")) {
        return true;
    }
    root = cms_read_yaml(tree, path, notes);
    const Node *tasks = find_tasks(root);
    if (!root || !node_expect(tasks, NODE_LIST, "[sum, maze]", tree->error)) {
        return false;
    }
    for (size_t i = 0; i < tasks->count; i++) {
        if (!expect_task(tree, &tasks->items[i])) {
            return false;
        }
    }
    bool *used = ARENA_NEW(tree->arena, bool, root->count);
    used[tasks - root->items] = true;
    cms_name_unused_keys(tree->arena, root, used, harmless_keys, notes);
    const char *name = node_get_text(root, "name");
    *contest = (CmsContest){name ? name : node_get_text(root, "nome_breve"), tasks};
    return true;
}
