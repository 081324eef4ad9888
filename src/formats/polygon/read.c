// A Polygon package's problem.xml: its test set, limits and file names.
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/polygon/reading.h"
#include "problem/units.h"

#include <string.h>

static bool has_tests(const Node *testset) {
    const Node *count = node_get(testset, "test-count");
    return count ? strcmp(count->phrase.text, "0") != 0
                 : xml_next(node_get(testset, "tests"), "test", NULL) != NULL;
}

// Judges take the set named `tests`. Others, such as `pretests`, are alternatives to it.
static bool choose_testset(Polygon *polygon, const Node *judging) {
    const Tree *tree = polygon->tree;
    XML_EACH (testset, judging, "testset") {
        const char *name = xml_attribute(testset, "name", "tests");
        if (has_tests(testset) && (!polygon->testset || strcmp(name, "tests") == 0)) {
            polygon->testset = testset;
            polygon->testset_name = name;
        }
    }
    if (!polygon->testset) {
        error_at(tree->error, judging->key.place, _("there is no test set with any tests"));
        return error_remedy(tree->error, _("add tests in Polygon, and build the package again"));
    }
    SCOPED_BUFFER Buffer others = {0};
    XML_EACH (testset, judging, "testset") {
        if (testset != polygon->testset && has_tests(testset)) {
            buffer_format(&others, "%s`%s`", others.size ? ", " : "",
                          xml_attribute(testset, "name", "tests"));
        }
    }
    if (others.size) {
        notes_add(tree->arena, &polygon->problem->notes, NOTE_WARNING, "unread_tests",
                  _("only the test set `%s` is used, and not %s"), polygon->testset_name,
                  buffer_string(&others));
    }
    return true;
}

static bool read_limits(const Polygon *polygon) {
    Error *error = polygon->tree->error;
    long long milliseconds = 0;
    long long bytes = 0;
    const Node *time = polygon_require(polygon, polygon->testset, "time-limit");
    const Node *memory = time ? polygon_require(polygon, polygon->testset, "memory-limit") : NULL;
    if (!memory || !node_integer(time, 1, LONGEST_TIME_LIMIT / MILLISECOND, &milliseconds, error) ||
        !node_integer(memory, MIB, 1024 * GIB, &bytes, error)) {
        return false;
    }
    polygon->problem->limits.time_us = milliseconds * MILLISECOND;
    polygon->problem->limits.memory_bytes = bytes;
    return true;
}

// Leaves `name` null if the attribute is empty, or is the name of the stream.
static bool read_file_name(const Polygon *polygon, const Node *node, const char *stream,
                           const char **name) {
    return !node || strcmp(node->phrase.text, stream) == 0 ||
           reader_file_name(polygon->tree, node, name);
}

static bool read_judging(Polygon *polygon, const Node *judging) {
    const Tree *tree = polygon->tree;
    Problem *problem = polygon->problem;
    const Node *runs = node_get(judging, "run-count");
    const Node *percent = node_get(judging, "treat-points-from-checker-as-percent");
    if (runs && strcmp(runs->phrase.text, "1") != 0) {
        return reader_refuse(tree, runs, _("a `run-count` other than 1"));
    }
    if ((percent && !node_flag(percent, &polygon->points_are_percent, tree->error)) ||
        !read_limits(polygon)) {
        return false;
    }
    // The files of an interactive problem are the interactor's.
    if (node_get(polygon->assets, "interactor")) {
        return true;
    }
    return read_file_name(polygon, node_get(judging, "input-file"), "stdin",
                          &problem->input_file) &&
           read_file_name(polygon, node_get(judging, "output-file"), "stdout",
                          &problem->output_file);
}

static bool read_package(Polygon *polygon, const Node *judging) {
    static const char *const flag_sets[] = {"polygon", NULL};
    Problem *problem = polygon->problem;
    const char *name = xml_attribute(polygon->root, "short-name", "");
    if (path_is_plain_name(name)) {
        problem->name = name;
    }
    problem->rules.solution_build.flag_sets = flag_sets;
    problem->rules.validators_get_no_number = true;
    return polygon_check_keys(polygon) && read_judging(polygon, judging) &&
           polygon_read_tests(polygon) && polygon_read_programs(polygon) &&
           polygon_read_resources(polygon) && polygon_read_scoring(polygon) &&
           polygon_read_solutions(polygon);
}

Problem *polygon_read(const Tree *tree, const char *marker_path) {
    Polygon polygon = {.tree = tree, .problem = reader_new_problem(tree)};
    if (!tree_holds(tree, marker_path)) {
        return NULL;
    }
    polygon.root = xml_read(tree->arena, marker_path, tree->error);
    const Node *judging = polygon.root ? polygon_require(&polygon, polygon.root, "judging") : NULL;
    if (!judging || !choose_testset(&polygon, judging)) {
        return NULL;
    }
    polygon.assets = node_get(polygon.root, "assets");
    if (!polygon_list_resources(&polygon)) {
        return NULL;
    }
    bool read = tree->tests_only ? polygon_read_tests(&polygon) && polygon_read_scoring(&polygon)
                                 : read_package(&polygon, judging);
    return read ? polygon.problem : NULL;
}
