// The problem.json of a TPS task: its name, kind and limits.
#include "base/path.h"
#include "base/translate.h"
#include "formats/tps/reading.h"
#include "problem/process_limit.h"
#include "problem/units.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const char *const known_keys[] = {
    "name", "code", "type", "task_type", "time_limit", "memory_limit", "has_grader", "grader_name",
    "has_checker", "has_manager", "num_processes", "user_io", "type_params", "task_type_params",
    "task_type_parameters",
    // These have no bearing on the score of one solution.
    "title", "description", "tps_web_url", "protocol_version", "score_precision", "score_mode",
    "feedback_level", "cpp_enabled", "java_enabled", "pascal_enabled", "python_enabled", NULL};

static bool read_type(const Tps *tps) {
    static const struct {
        const char *name;
        TaskKind kind;
    } types[] = {{"Batch", TASK_BATCH},
                 {"Communication", TASK_COMMUNICATION},
                 {"OutputOnly", TASK_OUTPUT_ONLY}};
    const Node *node = tps_require(tps, tps->root, tps->is_export ? "task_type" : "type");
    for (size_t i = 0; node && i < COUNT_OF(types); i++) {
        if (strcasecmp(node->phrase.text, types[i].name) == 0) {
            tps->problem->task = types[i].kind;
            return true;
        }
    }
    return node && (tps->tree->tests_only ||
                    reader_refuse(tps->tree, node,
                                  arena_format(tps->tree->arena, _("a task of type `%s`"),
                                               node->phrase.text)));
}

// An export has the memory in bytes, and not in MiB.
static bool read_limits(const Tps *tps) {
    Error *error = tps->tree->error;
    double unit = tps->is_export ? 1 : MIB;
    double seconds = 0;
    double units = 0;
    const Node *time = tps_require(tps, tps->root, "time_limit");
    const Node *memory = time ? tps_require(tps, tps->root, "memory_limit") : NULL;
    if (!memory || !node_real(time, 0.001, (double)LONGEST_TIME_LIMIT / SECOND, &seconds, error) ||
        !node_real(memory, MIB / unit, 1024.0 * GIB / unit, &units, error)) {
        return false;
    }
    tps->problem->limits.time_us = llround(seconds * SECOND);
    tps->problem->limits.memory_bytes = llround(units * unit);
    return true;
}

static bool read_presence(const Tps *tps, const char *key, Presence *presence) {
    const Node *node = node_get(tps->root, key);
    bool is_present = false;
    if (!node) {
        return true;
    }
    bool read = node_flag(node, &is_present, tps->tree->error);
    *presence = is_present ? PART_PRESENT : PART_ABSENT;
    return read;
}

// The next four functions take null for a value that is not stated.

static bool read_process_count(Tps *tps, const Node *node) {
    long long count = 1;
    if (!node) {
        return true;
    }
    bool read = node_integer(node, 1, PROCESS_LIMIT, &count, tps->tree->error);
    tps->problem->manager.process_count = (size_t)count;
    return read;
}

static bool read_user_io(Tps *tps, const Node *node) {
    static const char *const ways[] = {"fifo_io", "std_io", NULL};
    int way = 0;
    if (!node) {
        return true;
    }
    bool read = node_choice(node, ways, &way, tps->tree->error);
    tps->states_user_io = true;
    tps->problem->manager.uses_streams = way == 1;
    return read;
}

static bool read_compilation(Tps *tps, const Node *node) {
    static const char *const ways[] = {"alone", "grader", "stub", NULL};
    int way = 0;
    if (!node) {
        return true;
    }
    bool read = node_choice(node, ways, &way, tps->tree->error);
    tps->grader = way == 0 ? PART_ABSENT : PART_PRESENT;
    return read;
}

static bool read_evaluation(Tps *tps, const Node *node) {
    static const char *const ways[] = {"diff", "comparator", NULL};
    int way = 0;
    if (!node) {
        return true;
    }
    bool read = node_choice(node, ways, &way, tps->tree->error);
    tps->checker = way == 0 ? PART_ABSENT : PART_PRESENT;
    return read;
}

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

// Its key is like "task_type_parameters_Batch_compilation".
static bool read_parameter(Tps *tps, const Node *node) {
    const char *key = node->key.text;
    if (ends_with(key, "_compilation")) {
        return read_compilation(tps, node);
    }
    if (ends_with(key, "_num_processes")) {
        return read_process_count(tps, node);
    }
    if (ends_with(key, "_inputfile")) {
        return reader_file_name(tps->tree, node, &tps->problem->input_file);
    }
    if (ends_with(key, "_outputfile")) {
        return reader_file_name(tps->tree, node, &tps->problem->output_file);
    }
    // `user_managers` is only for the tests that contestants upload.
    return ends_with(key, "_user_managers") ||
           reader_refuse(tps->tree, node, arena_format(tps->tree->arena, "`%s`", key));
}

static const Node *item_of(const Node *list, size_t index) {
    return list && list->kind == NODE_LIST && index < list->count ? &list->items[index] : NULL;
}

// The list that CMS keeps, such as ["grader", ["in.txt", "out.txt"], "comparator"].
static bool read_parameter_list(Tps *tps, const Node *list) {
    Problem *problem = tps->problem;
    switch (problem->task) {
    case TASK_COMMUNICATION:
        return read_process_count(tps, item_of(list, 0)) &&
               read_compilation(tps, item_of(list, 1)) && read_user_io(tps, item_of(list, 2));
    case TASK_OUTPUT_ONLY:
        return read_evaluation(tps, item_of(list, 0));
    case TASK_BATCH:
    case TASK_INTERACTIVE:
        break;
    }
    return read_compilation(tps, item_of(list, 0)) &&
           reader_file_name(tps->tree, item_of(item_of(list, 1), 0), &problem->input_file) &&
           reader_file_name(tps->tree, item_of(item_of(list, 1), 1), &problem->output_file) &&
           read_evaluation(tps, item_of(list, 2));
}

// The parameters of CMS's task type: a list, a map, or a string that holds the JSON of a map.
static bool read_parameters(Tps *tps, const Node *node) {
    const Tree *tree = tps->tree;
    if (node && node->kind == NODE_TEXT && strcmp(node->phrase.text, "null") != 0) {
        node = yaml_parse(tree->arena, node->key.place.source->path, slice_of(node->phrase.text),
                          tree->error);
        if (!node) {
            return false;
        }
    }
    if (node && node->kind == NODE_LIST) {
        return read_parameter_list(tps, node);
    }
    for (size_t i = 0; node && i < node->count; i++) {
        if (!read_parameter(tps, &node->items[i])) {
            return false;
        }
    }
    return true;
}

static bool read_parts(Tps *tps) {
    const Node *root = tps->root;
    Presence manager = PART_UNSTATED;
    tps->problem->manager.process_count = 1;
    if (!read_presence(tps, "has_grader", &tps->grader) ||
        !read_presence(tps, "has_checker", &tps->checker) ||
        !read_presence(tps, "has_manager", &manager)) {
        return false;
    }
    bool communicates = tps->problem->task == TASK_COMMUNICATION;
    if (manager != PART_UNSTATED && (manager == PART_PRESENT) != communicates) {
        return reader_refuse(tps->tree, node_get(root, "has_manager"),
                             _("a `has_manager` that goes against the task's type"));
    }
    return read_process_count(tps, node_get(root, "num_processes")) &&
           read_user_io(tps, node_get(root, "user_io")) &&
           read_parameters(tps, node_get(root, "type_params")) &&
           read_parameters(tps, node_get(root, "task_type_params")) &&
           read_parameters(tps, node_get(root, "task_type_parameters"));
}

bool tps_read_settings(Tps *tps) {
    Problem *problem = tps->problem;
    const char *name = NULL;
    if (!reader_file_name(tps->tree, node_get(tps->root, tps->is_export ? "code" : "name"),
                          &name) ||
        !read_type(tps)) {
        return false;
    }
    problem->name = name ? name : problem->name;
    if (tps->tree->tests_only) {
        return true;
    }
    tps_note_unknown_keys(tps, tps->root, known_keys);
    // CMS has no limits for an output-only task, though its solutions' programs may.
    bool may_lack_limits = tps->is_export && problem->task == TASK_OUTPUT_ONLY;
    return (may_lack_limits || read_limits(tps)) && read_parts(tps);
}
