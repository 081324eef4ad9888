// The subtasks of a TPS task, and their validators.
#include "base/path.h"
#include "base/translate.h"
#include "formats/tps/reading.h"
#include "problem/file/paths.h"

#include <stdlib.h>
#include <string.h>

static bool add_subtask(Tps *tps, const char *name, const Node *node, Words known_keys) {
    const Tree *tree = tps->tree;
    if (tps->subtask_count == SUBTASK_LIMIT) {
        error_at(tree->error, node->phrase.place, _("there are more than %d subtasks"),
                 SUBTASK_LIMIT);
        return error_remedy(tree->error, _("merge some of them"));
    }
    if (!node_expect(node, NODE_MAP, "{\"index\": 1, \"score\": 20}", tree->error)) {
        return false;
    }
    TpsSubtask subtask = {.name = name, .node = node, .index = (long long)tps->subtask_count};
    const Node *index = node_get(node, "index");
    const Node *score = tps_require(tps, node, "score");
    if (!score || !node_real(score, 0, MOST_POINTS, &subtask.score, tree->error) ||
        (index && !node_integer(index, 0, INT32_MAX, &subtask.index, tree->error))) {
        return false;
    }
    tps_note_unknown_keys(tps, node, known_keys);
    // The list stays sorted by index. Equal indices keep the order of the file.
    size_t place = tps->subtask_count;
    ARENA_PUSH(tree->arena, tps->subtasks, tps->subtask_count)->index = 0;
    for (; place > 0 && tps->subtasks[place - 1].index > subtask.index; place--) {
        tps->subtasks[place] = tps->subtasks[place - 1];
    }
    tps->subtasks[place] = subtask;
    return true;
}

static bool read_subtasks_file(Tps *tps) {
    static const char *const top_keys[] = {"subtasks", "global_validators",
                                           "subtask_sensitive_validators", NULL};
    static const char *const keys[] = {"index", "score", "validators", NULL};
    const Tree *tree = tps->tree;
    if (!tps_read_json(tps, "subtasks.json", &tps->subtasks_root)) {
        return false;
    }
    const Node *map = tps_require(tps, tps->subtasks_root, "subtasks");
    if (!map || !node_expect(map, NODE_MAP, "{\"full\": {\"score\": 100}}", tree->error)) {
        return false;
    }
    tps_note_unknown_keys(tps, tps->subtasks_root, top_keys);
    for (size_t i = 0; i < map->count; i++) {
        if (!add_subtask(tps, map->items[i].key.text, &map->items[i], keys)) {
            return false;
        }
    }
    return true;
}

// An export has a file for each subtask, such as subtasks/01-small.json.
static bool read_subtasks_folder(Tps *tps) {
    static const char *const keys[] = {"score", "testcases", NULL};
    const Tree *tree = tps->tree;
    const char *folder = NULL;
    Listing listing;
    if (!reader_list(tree, "subtasks", &folder, &listing)) {
        return false;
    }
    for (size_t i = 0; i < listing.count; i++) {
        const char *stem = path_stem(tree->arena, listing.entries[i].name);
        size_t digits = strspn(stem, "0123456789");
        const char *name = stem[digits] == '-' ? stem + digits + 1 : stem;
        const Node *node = NULL;
        if (!tps_read_json(tps, path_join(tree->arena, "subtasks", listing.entries[i].name),
                           &node) ||
            (node && !add_subtask(tps, name, node, keys))) {
            return false;
        }
    }
    return true;
}

bool tps_read_subtasks(Tps *tps) {
    if (!(tps->is_export ? read_subtasks_folder(tps) : read_subtasks_file(tps))) {
        return false;
    }
    if (tps->subtask_count == 0) {
        error_in(tps->tree->error, tps->tree->folder, _("the task has no subtasks"));
        return error_remedy(tps->tree->error, _("list them in subtasks.json"));
    }
    return true;
}

// Validators

static const char *with_subtask(Arena *arena, const char *word, const char *name) {
    static const char marker[] = "{subtask}";
    SCOPED_BUFFER Buffer text = {0};
    for (const char *found = strstr(word, marker); found; found = strstr(word, marker)) {
        buffer_format(&text, "%.*s%s", (int)(found - word), word, name);
        word = found + strlen(marker);
    }
    buffer_add_text(&text, word);
    return arena_copy(arena, buffer_slice(&text));
}

// Leaves the tool without a path, and warns, for a shell script or a command such as `grep`.
static bool read_validator(const Tps *tps, const Node *command, Tool *tool) {
    const Tree *tree = tps->tree;
    *tool = (Tool){0};
    if (!node_expect(command, NODE_TEXT, "\"validator.cpp\"", tree->error)) {
        return false;
    }
    Words words = problem_split_command(tree->arena, command->phrase, true, tree->error);
    if (!words) {
        return false;
    }
    if (strcmp(path_extension(words[0]), ".sh") == 0 || !reader_is_source(tree, words[0])) {
        notes_add(tree->arena, &tps->problem->notes, NOTE_WARNING, "validator_not_run",
                  _("the validator `%s` is not run: it is no source in a known language"),
                  command->phrase.text);
        return true;
    }
    if (!tps_find_file(tps, path_join(tree->arena, "validator", words[0]), &tool->path)) {
        return false;
    }
    if (!tool->path) {
        error_at(tree->error, command->phrase.place, _("there is no file validator/%s"), words[0]);
        return error_remedy(tree->error, _("put it there, or remove it from this list"));
    }
    tool->arguments = words + 1;
    return true;
}

static void add_group_validator(const Tps *tps, size_t group, Tool tool) {
    Arena *arena = tps->tree->arena;
    Problem *problem = tps->problem;
    size_t count = words_count(tool.arguments);
    const char **arguments = ARENA_NEW(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        arguments[i] = with_subtask(arena, tool.arguments[i], tps->subtasks[group].name);
    }
    tool.arguments = arguments;
    *ARENA_PUSH(arena, problem->group_validators, problem->group_validator_count) =
        (GroupValidator){group, tool};
}

// Each validator of the list is for the subtasks from `first` to before `end`. If there are none,
// it is for every test.
static bool read_validator_list(const Tps *tps, const Node *list, size_t first, size_t end) {
    Problem *problem = tps->problem;
    size_t count = 0;
    const Node *commands = node_items(list, &count);
    for (size_t i = 0; i < count; i++) {
        Tool tool;
        if (!read_validator(tps, &commands[i], &tool)) {
            return false;
        }
        if (tool.path && first == end) {
            *ARENA_PUSH(tps->tree->arena, problem->validators, problem->validator_count) = tool;
        }
        for (size_t group = first; tool.path && group < end; group++) {
            add_group_validator(tps, group, tool);
        }
    }
    return true;
}

bool tps_read_validators(const Tps *tps) {
    const Node *root = tps->subtasks_root;
    tps->problem->rules.validators_get_no_number = true;
    if (!read_validator_list(tps, node_get(root, "global_validators"), 0, 0) ||
        !read_validator_list(tps, node_get(root, "subtask_sensitive_validators"), 0,
                             tps->subtask_count)) {
        return false;
    }
    for (size_t i = 0; i < tps->subtask_count && root; i++) {
        if (!read_validator_list(tps, node_get(tps->subtasks[i].node, "validators"), i, i + 1)) {
            return false;
        }
    }
    return true;
}
