// The checker, the interactor and the validators of a Polygon package.
#include "base/translate.h"
#include "formats/polygon/reading.h"

#include <string.h>

// The built-in comparisons that come nearest to testlib's standard checkers.
static const struct {
    const char *name;
    Comparison comparison;
    bool ignore_case;
    double tolerance;
} standard_checkers[] = {
    {"std::wcmp.cpp", COMPARE_TOKENS, false, 0},
    {"std::ncmp.cpp", COMPARE_TOKENS, false, 0},
    {"std::hcmp.cpp", COMPARE_TOKENS, false, 0},
    {"std::lcmp.cpp", COMPARE_LINES, false, 0},
    {"std::fcmp.cpp", COMPARE_LINES, false, 0},
    {"std::yesno.cpp", COMPARE_TOKENS, true, 0},
    {"std::nyesno.cpp", COMPARE_TOKENS, true, 0},
    {"std::rcmp4.cpp", COMPARE_TOKENS, false, 1e-4},
    {"std::rcmp6.cpp", COMPARE_TOKENS, false, 1e-6},
    {"std::rcmp9.cpp", COMPARE_TOKENS, false, 1e-9},
};

static bool use_built_in_checker(const Polygon *polygon, const char *name) {
    for (size_t i = 0; i < COUNT_OF(standard_checkers); i++) {
        if (strcmp(name, standard_checkers[i].name) != 0) {
            continue;
        }
        double tolerance = standard_checkers[i].tolerance;
        polygon->problem->checker = (Checker){.comparison = standard_checkers[i].comparison,
                                              .ignore_case = standard_checkers[i].ignore_case,
                                              .tolerant = tolerance > 0,
                                              .absolute_tolerance = tolerance,
                                              .relative_tolerance = tolerance};
        notes_add(
            polygon->tree->arena, &polygon->problem->notes, NOTE_ASSUMED, "polygon_checker",
            _("the package lacks the source of %s, so a built-in comparison stands in for it"),
            name);
        return true;
    }
    return false;
}

static bool read_checker(Polygon *polygon) {
    const Tree *tree = polygon->tree;
    Problem *problem = polygon->problem;
    const Node *node = node_get(polygon->assets, "checker");
    const Node *type = node_get(node, "type");
    const char *name = xml_attribute(node, "name", "");
    if (!node) {
        if (!node_get(polygon->assets, "interactor")) {
            notes_add(tree->arena, &problem->notes, NOTE_ASSUMED, "polygon_checker",
                      _("the package has no checker, so outputs are compared token by token"));
        }
        return true;
    }
    if (type && strcmp(type->phrase.text, "testlib") != 0) {
        return reader_refuse(
            tree, type, arena_format(tree->arena, _("a checker of type `%s`"), type->phrase.text));
    }
    PolygonSource source = {0};
    if (node_get(node, "source") && !polygon_read_source(polygon, node, &source)) {
        return false;
    }
    if (!source.path && use_built_in_checker(polygon, name)) {
        problem->rules.compares_interactor_output = true;
        return true;
    }
    polygon->may_give_points = !slice_starts_with(slice_of(name), "std::");
    return polygon_read_tool(polygon, node, &problem->checker.program);
}

static bool read_interactor(Polygon *polygon) {
    const Node *node = node_get(polygon->assets, "interactor");
    if (!node) {
        return true;
    }
    XML_EACH (run, node_get(node, "runs"), "run") {
        if (strcmp(run->phrase.text, "1") != 0) {
            return reader_refuse(polygon->tree, run, _("a second run of a solution on one test"));
        }
    }
    polygon->may_give_points = true;
    polygon->problem->task = TASK_INTERACTIVE;
    return polygon_read_tool(polygon, node, &polygon->problem->interactor);
}

// No score depends on these, so they are only named.
static void note_own_tests(const Polygon *polygon, const Node *node) {
    if (xml_next(node_get(node_get(node, "testset"), "tests"), "test", NULL)) {
        notes_add(polygon->tree->arena, &polygon->problem->notes, NOTE_WARNING, "unread_tests",
                  _("the package's tests of its <%s> are not run"), node->key.text);
    }
}

// One that cannot be built is left out, since no score depends on it.
static bool read_validators(const Polygon *polygon, const Node *parent) {
    Arena *arena = polygon->tree->arena;
    Problem *problem = polygon->problem;
    XML_EACH (node, parent, "validator") {
        PolygonSource source;
        if (!polygon_read_source(polygon, node, &source)) {
            return false;
        }
        note_own_tests(polygon, node);
        if (source.obstacle) {
            notes_add(arena, &problem->notes, NOTE_WARNING, "validator_not_run",
                      _("the validator %s is not run: %s"), source.name, source.obstacle);
            continue;
        }
        Tool *validator = ARENA_PUSH(arena, problem->validators, problem->validator_count);
        if (!polygon_read_tool(polygon, node, validator)) {
            return false;
        }
    }
    return true;
}

bool polygon_read_programs(Polygon *polygon) {
    if (!read_checker(polygon) || !read_interactor(polygon)) {
        return false;
    }
    note_own_tests(polygon, node_get(polygon->assets, "checker"));
    if (polygon->points_are_percent) {
        polygon->problem->checker.score_scale = 100;
        polygon->problem->checker.partial = polygon->may_give_points;
    }
    // Old packages have their one validator directly under <assets>.
    return read_validators(polygon, polygon->assets) &&
           read_validators(polygon, node_get(polygon->assets, "validators"));
}
