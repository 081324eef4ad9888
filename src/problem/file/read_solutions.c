#include "base/translate.h"
#include "problem/file/reader.h"
#include "problem/units.h"

#include <stdlib.h>
#include <string.h>

static bool parse_points(ProblemReader *reader, Slice text, double *points) {
    const char *copy = arena_copy(reader->arena, slice_trim(text));
    char *end = NULL;
    *points = strtod(copy, &end);
    return end != copy && !*end && *points >= 0;
}

// Reads "40" or "0..40".
static bool read_score(ProblemReader *reader, const Node *node, Expectation *expected) {
    Slice text = slice_of(node->phrase.text);
    const char *dots = strstr(text.data, "..");
    Slice low = text;
    Slice high = text;
    if (dots) {
        low = slice_part(text, 0, (size_t)(dots - text.data));
        high = slice_of(dots + 2);
    }
    double total = problem_points(reader->problem);
    expected->has_score = true;
    if (parse_points(reader, low, &expected->low) && parse_points(reader, high, &expected->high) &&
        expected->low <= expected->high && expected->low <= total) {
        return true;
    }
    error_at(reader->error, node->phrase.place, _("`%s` is not a score that can be reached"),
             text.data);
    return error_remedy(reader->error, _("write a number from 0 to %s, or a range such as 0..40"),
                        figure_points(total).text);
}

static bool read_verdict_set(ProblemReader *reader, const Node *node, VerdictSet *set) {
    static const char *const allowed[] = {
        [VERDICT_AC] = "AC",   [VERDICT_PC] = "PC",   [VERDICT_WA] = "WA",
        [VERDICT_TLE] = "TLE", [VERDICT_MLE] = "MLE", [VERDICT_OLE] = "OLE",
        [VERDICT_RE] = "RE",   [VERDICT_CE] = "CE",   NULL};
    size_t count = 0;
    const Node *list = node_items(node, &count);
    for (size_t i = 0; i < count; i++) {
        int verdict = 0;
        if (!node_choice(&list[i], allowed, &verdict, reader->error)) {
            return false;
        }
        *set |= VERDICT_BIT(verdict);
    }
    if (count == 0) {
        error_at(reader->error, node->key.place, _("no verdict is given for this subtask"));
        return error_remedy(reader->error, _("write it as {1: AC, 2: [WA, RE]}"));
    }
    return true;
}

static bool read_verdicts(ProblemReader *reader, const Node *map, Expectation *expected) {
    size_t count = reader->problem->subtask_count;
    VerdictSet *sets = ARENA_NEW(reader->arena, VerdictSet, count);
    expected->by_subtask = sets;
    if (!node_expect(map, NODE_MAP, "{1: AC, 2: [WA, RE]}", reader->error)) {
        return false;
    }
    for (size_t i = 0; i < map->count; i++) {
        size_t number = 0;
        if (!reader_subtask_number(reader, map->items[i].key, count, &number) ||
            !read_verdict_set(reader, &map->items[i], &sets[number - 1])) {
            return false;
        }
    }
    return true;
}

static bool read_role(ProblemReader *reader, const Node *node, Solution *solution) {
    static const char *const roles[] = {
        [SOLUTION_OTHER] = "other", [SOLUTION_MAIN] = "main", [SOLUTION_NAIVE] = "naive", NULL};
    int role = SOLUTION_OTHER;
    if (!node_choice(node, roles, &role, reader->error)) {
        return false;
    }
    const Solution *main = problem_solution(reader->problem, SOLUTION_MAIN);
    if (role == SOLUTION_MAIN && main) {
        error_at(reader->error, node->phrase.place, _("%s is the main solution already"),
                 main->name);
        return error_remedy(reader->error, _("give this one `score: %s` in place of the role"),
                            figure_points(problem_points(reader->problem)).text);
    }
    solution->role = (SolutionRole)role;
    return true;
}

static bool read_solution(ProblemReader *reader, const Node *node, Solution *solution) {
    static const char *const keys[] = {"file", "role", "score", "verdicts", "language", NULL};
    if (node->kind != NODE_TEXT && !node_expect_keys(node, keys, reader->error)) {
        return false;
    }
    const Node *file =
        node->kind == NODE_TEXT ? node : reader_require(reader, node, "file", "main.cpp");
    const Node *role = node_get(node, "role");
    const Node *score = node_get(node, "score");
    const Node *verdicts = node_get(node, "verdicts");
    if (!file || !reader_path(reader, file, &solution->path)) {
        return false;
    }
    solution->name = file->phrase.text;
    solution->language = node_get_text(node, "language");
    return (!role || read_role(reader, role, solution)) &&
           (!score || read_score(reader, score, &solution->expected)) &&
           (!verdicts || read_verdicts(reader, verdicts, &solution->expected));
}

bool reader_solutions(ProblemReader *reader) {
    Problem *problem = reader->problem;
    size_t count = 0;
    const Node *list = node_items(node_get(reader->root, "solutions"), &count);
    for (size_t i = 0; i < count; i++) {
        Solution *solution = ARENA_PUSH(reader->arena, problem->solutions, problem->solution_count);
        if (!read_solution(reader, &list[i], solution)) {
            return false;
        }
    }
    return true;
}
