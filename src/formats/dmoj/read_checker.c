// The checkers of DMOJ and VNOJ.
#include "base/install.h"
#include "base/path.h"
#include "base/translate.h"
#include "formats/dmoj/reading.h"
#include "problem/units.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_PRECISION = 6, DEFAULT_CHECKER_TIME = 20 * SECOND };

// `bridged` is DMOJ's name for a checker that is a program of its own.
static bool read_bridged(const Tree *tree, const Node *node, double points, Checker *checker) {
    const Node *arguments = node_get(node, "args");
    const Node *percent = node_get(arguments, "treat_checker_points_as_percentage");
    const Node *time = dmoj_get(&(DmojScope){arguments, NULL}, "time_limit");
    bool is_percent = false;
    checker->program.time_us = DEFAULT_CHECKER_TIME;
    if (!dmoj_checker_program(tree, node, &checker->program) ||
        (time && !units_parse_time(time->phrase, LONGEST_TIME_LIMIT, &checker->program.time_us,
                                   tree->error)) ||
        (percent && !node_flag(percent, &is_percent, tree->error))) {
        return false;
    }
    if (checker->program.protocol == PROTOCOL_TESTLIB) {
        checker->score_scale = is_percent ? 100 : points;
    }
    return true;
}

static bool read_floats(const Tree *tree, const Node *arguments, const char *name,
                        Checker *checker) {
    enum { EITHER, ABSOLUTE, RELATIVE };
    static const char *const modes[] = {
        [EITHER] = "default", [ABSOLUTE] = "absolute", [RELATIVE] = "relative", NULL};
    const Node *precision = node_get(arguments, "precision");
    const Node *mode = node_get(arguments, "error_mode");
    long long digits = DEFAULT_PRECISION;
    int choice = EITHER;
    if (strcmp(name, "floatsabs") == 0) {
        choice = ABSOLUTE;
    } else if (strcmp(name, "floatsrel") == 0) {
        choice = RELATIVE;
    }
    if ((precision && !node_integer(precision, -9, 300, &digits, tree->error)) ||
        (mode && !node_choice(mode, modes, &choice, tree->error))) {
        return false;
    }
    double tolerance = pow(10, (double)-digits);
    *checker = (Checker){.comparison = COMPARE_FILLED_LINES,
                         .tolerant = true,
                         .absolute_tolerance = choice == RELATIVE ? 0 : tolerance,
                         .relative_tolerance = choice == ABSOLUTE ? 0 : tolerance};
    return true;
}

// Those of DMOJ's own checkers that are no built-in comparison are programs in data/dmoj.
static bool use_bundled(const Tree *tree, const char *source, Checker *checker) {
    checker->program.path =
        install_data_path(tree->arena, path_join(tree->arena, "data/dmoj", source));
    checker->program.time_us = DEFAULT_CHECKER_TIME;
    return true;
}

static bool read_sorted(const Tree *tree, const Node *arguments, Checker *checker) {
    static const char *const modes[] = {"lines", "whitespace", NULL};
    static const char *const sources[] = {"sorted_lines.c", "sorted_words.c"};
    const Node *mode = node_get(arguments, "split_on");
    int choice = 0;
    return (!mode || node_choice(mode, modes, &choice, tree->error)) &&
           use_bundled(tree, sources[choice], checker);
}

static bool read_rstripped(const Tree *tree, const Node *arguments, Checker *checker) {
    const Node *filter = node_get(arguments, "filter_new_line");
    if (filter && !dmoj_is_off(filter)) {
        return reader_refuse(tree, filter, "`filter_new_line`");
    }
    return use_bundled(tree, "stripped_lines.c", checker);
}

bool dmoj_checker(const Tree *tree, const Node *node, double points, Checker *checker) {
    *checker = (Checker){0};
    if (!node) {
        return true;
    }
    // Either `checker: floats` or `checker: {name: floats, args: ...}`.
    const Node *named = node->kind == NODE_TEXT ? node : node_get(node, "name");
    const char *name = named ? named->phrase.text : "";
    if (strcmp(name, "standard") == 0) {
        return true;
    }
    if (strcmp(name, "bridged") == 0) {
        return read_bridged(tree, node, points, checker);
    }
    if (strcmp(name, "floats") == 0 || strcmp(name, "floatsabs") == 0 ||
        strcmp(name, "floatsrel") == 0) {
        return read_floats(tree, node_get(node, "args"), name, checker);
    }
    if (strcmp(name, "identical") == 0) {
        checker->comparison = COMPARE_EXACT;
        return true;
    }
    if (strcmp(name, "linecount") == 0) {
        checker->comparison = COMPARE_FILLED_LINES;
        return true;
    }
    if (strcmp(name, "sorted") == 0) {
        return read_sorted(tree, node_get(node, "args"), checker);
    }
    if (strcmp(name, "unordered") == 0) {
        return use_bundled(tree, "sorted_words.c", checker);
    }
    if (strcmp(name, "easy") == 0) {
        return use_bundled(tree, "characters.c", checker);
    }
    if (strcmp(name, "rstripped") == 0) {
        return read_rstripped(tree, node_get(node, "args"), checker);
    }
    return reader_refuse(tree, node, arena_format(tree->arena, _("the checker `%s`"), name));
}
