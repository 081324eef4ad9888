// The solutions of a Polygon package, and what their tags expect of them.
#include "base/path.h"
#include "base/translate.h"
#include "formats/polygon/reading.h"

#include <string.h>

enum {
    PASSED = VERDICT_BIT(VERDICT_AC),
    WRONG = VERDICT_BIT(VERDICT_WA) | VERDICT_BIT(VERDICT_PC) | VERDICT_BIT(VERDICT_OLE),
    SLOW = VERDICT_BIT(VERDICT_TLE),
    LARGE = VERDICT_BIT(VERDICT_MLE),
    CRASHED = VERDICT_BIT(VERDICT_RE),
    FAILED = WRONG | SLOW | LARGE | CRASHED,
};

static const SolutionTag tags[] = {
    {"main", PASSED, 0},
    {"accepted", PASSED, 0},
    {"rejected", PASSED | FAILED, FAILED},
    {"failed", PASSED | FAILED, FAILED},
    {"wrong-answer", PASSED | WRONG, WRONG},
    {"presentation-error", PASSED | WRONG, WRONG},
    {"runtime-error", PASSED | CRASHED | LARGE, CRASHED},
    {"time-limit-exceeded", PASSED | SLOW, SLOW},
    {"memory-limit-exceeded", PASSED | LARGE, LARGE},
    {"time-limit-exceeded-or-accepted", PASSED | SLOW, 0},
    {"time-limit-exceeded-or-memory-limit-exceeded", PASSED | SLOW | LARGE, SLOW | LARGE},
    {"do-not-run", PASSED | FAILED, 0},
};

static SolutionTag read_tag(const Polygon *polygon, const Node *node, const Solution *solution) {
    SolutionTag tag = reader_find_tag(polygon->tree, polygon->problem, tags, COUNT_OF(tags),
                                      xml_attribute(node, "tag", ""), solution->name);
    // The groups' tags add to this set, so an unknown tag must name every verdict.
    tag.permitted = tag.permitted ? tag.permitted : PASSED | FAILED;
    return tag;
}

// An extra tag is for a whole test set, or for one group of it.
static void read_extra_tag(const Polygon *polygon, const Node *node, Solution *solution) {
    Arena *arena = polygon->tree->arena;
    Expectation *expected = &solution->expected;
    const char *group_name = node_get_text(node, "group");
    if (strcmp(xml_attribute(node, "testset", polygon->testset_name), polygon->testset_name) != 0) {
        return;
    }
    SolutionTag tag = read_tag(polygon, node, solution);
    if (!group_name) {
        *expected = (Expectation){.permitted = tag.permitted,
                                  .required = tag.required,
                                  .label = tag.name,
                                  .tags = expected->tags,
                                  .tag_count = expected->tag_count};
        return;
    }
    size_t group = polygon_find_group(polygon, group_name);
    if (group == SIZE_MAX) {
        notes_add(arena, &polygon->problem->notes, NOTE_WARNING, "expectation_not_checked",
                  _("%s has a tag for the group `%s`, which the tests do not have"), solution->name,
                  group_name);
        return;
    }
    *ARENA_PUSH(arena, expected->tags, expected->tag_count) =
        (GroupTag){.group = group,
                   .label = arena_format(arena, _("%s in group %s"), tag.name, group_name),
                   .permitted = tag.permitted,
                   .required = tag.required};
}

static void read_expectation(const Polygon *polygon, const Node *node, Solution *solution) {
    Expectation *expected = &solution->expected;
    SolutionTag tag = read_tag(polygon, node, solution);
    *expected =
        (Expectation){.permitted = tag.permitted, .required = tag.required, .label = tag.name};
    if (strcmp(tag.name, "main") == 0 && !problem_solution(polygon->problem, SOLUTION_MAIN)) {
        solution->role = SOLUTION_MAIN;
    }
    XML_EACH (extra, node_get(node, "extra-tags"), "extra-tag") {
        read_extra_tag(polygon, extra, solution);
    }
    // A verdict that a group's tag asks for does not break the solution's own tag.
    for (size_t i = 0; i < expected->tag_count; i++) {
        expected->permitted |= expected->tags[i].permitted;
    }
}

static bool read_solution(const Polygon *polygon, const Node *node) {
    Arena *arena = polygon->tree->arena;
    Problem *problem = polygon->problem;
    PolygonSource source;
    if (!polygon_read_source(polygon, node, &source)) {
        return false;
    }
    if (strcmp(xml_attribute(node, "tag", ""), "do-not-run") == 0) {
        source.obstacle = _("it is tagged do-not-run");
    }
    if (source.obstacle) {
        notes_add(arena, &problem->notes, NOTE_WARNING, "submission_not_run",
                  _("%s is not judged: %s"), source.name, source.obstacle);
        return true;
    }
    BuildOptions *build = ARENA_NEW(arena, BuildOptions, 1);
    *build = source.build;
    Solution solution = {.name = path_name(source.path),
                         .path = source.path,
                         .language = source.language,
                         .build = build};
    read_expectation(polygon, node, &solution);
    *ARENA_PUSH(arena, problem->solutions, problem->solution_count) = solution;
    return true;
}

bool polygon_read_solutions(const Polygon *polygon) {
    XML_EACH (node, node_get(polygon->assets, "solutions"), "solution") {
        if (!read_solution(polygon, node)) {
            return false;
        }
    }
    return true;
}
