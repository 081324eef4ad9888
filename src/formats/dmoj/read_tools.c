// The checkers and interactors of DMOJ and VNOJ.
#include "base/path.h"
#include "formats/dmoj/reading.h"
#include "problem/units.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_PRECISION = 6, DEFAULT_CHECKER_TIME = 20 * SECOND };

bool dmoj_is_null(const Node *node) {
    const char *text = node->phrase.text;
    return node->kind == NODE_TEXT &&
           (!*text || strcmp(text, "null") == 0 || strcmp(text, "~") == 0);
}

const Node *dmoj_get(const DmojScope *scope, const char *key) {
    for (; scope; scope = scope->outer) {
        const Node *node = node_get(scope->map, key);
        if (node) {
            return dmoj_is_null(node) ? NULL : node;
        }
    }
    return NULL;
}

// Finds the one source among a program's `files`. The others are headers, which the compiler finds
// beside it.
static bool read_source(const Tree *tree, const Node *owner, const Node *files, const char **path) {
    size_t count = 0;
    const Node *list = node_items(files, &count);
    const Node *source = NULL;
    for (size_t i = 0; i < count; i++) {
        if (languages_is_header(tree->context.languages, list[i].phrase.text)) {
            continue;
        }
        if (source) {
            return reader_refuse(tree, files, "a program of several source files");
        }
        source = &list[i];
    }
    if (source && !tree_find(tree, tree->folder, source->phrase.text, path)) {
        return false;
    }
    if (!source || !*path || file_kind(*path) != FILE_REGULAR) {
        error_at(tree->error, (source ? source : owner)->phrase.place, "there is no source file %s",
                 source ? source->phrase.text : "under `files`");
        return error_remedy(tree->error, "put the program's source beside init.yml");
    }
    return true;
}

Words dmoj_flag_sets(Arena *arena, bool unbuffered) {
    const char *const sets[] = {"dmoj", unbuffered ? FLAG_SET_UNBUFFERED : NULL, NULL};
    return words_join(arena, sets, NULL);
}

static void add_flag_set(Arena *arena, Tool *tool, const char *name) {
    tool->build.flag_sets = words_join(arena, tool->build.flag_sets, (const char *[]){name, NULL});
}

// DMOJ's names for the standards of C and C++, and the flag sets that choose them.
static const struct {
    const char *name;
    const char *flag_set;
} standards[] = {{"C", "c99"},       {"C11", "c11"},     {"C23", "c23"},
                 {"CPP03", "c++03"}, {"CPP11", "c++11"}, {"CPP14", "c++14"},
                 {"CPP17", "c++17"}, {"CPP20", "c++20"}, {"CPP23", "c++23"}};

const char *dmoj_language_name(Arena *arena, const Language *language, Words flag_sets) {
    for (; flag_sets && *flag_sets; flag_sets++) {
        bool applies = *language_flags(arena, language, (const char *[]){*flag_sets, NULL});
        for (size_t i = 0; applies && i < COUNT_OF(standards); i++) {
            if (strcmp(*flag_sets, standards[i].flag_set) == 0) {
                return standards[i].name;
            }
        }
    }
    return language->dmoj_name;
}

// Reads `lang`, which chooses the standard. The language itself goes by the source's extension.
static bool read_language(const Tree *tree, const Node *map, const char *usual, Tool *tool) {
    const Node *node = dmoj_get(&(DmojScope){map, NULL}, "lang");
    const char *name = node ? node->phrase.text : usual;
    if (strcmp(name, "PY2") == 0 || strcmp(name, "PYPY") == 0) {
        return reader_refuse(tree, node, "a program in Python 2");
    }
    for (size_t i = 0; i < COUNT_OF(standards); i++) {
        if (strcmp(name, standards[i].name) == 0) {
            add_flag_set(tree->arena, tool, standards[i].flag_set);
        }
    }
    return true;
}

static bool read_program(const Tree *tree, const Node *owner, const Node *map, bool interactive,
                         Tool *tool) {
    static const char *const unsupported[] = {"args_format_string", "flags"};
    for (size_t i = 0; i < COUNT_OF(unsupported); i++) {
        const Node *node = dmoj_get(&(DmojScope){map, NULL}, unsupported[i]);
        if (node && (node->kind == NODE_TEXT || node->count > 0)) {
            return reader_refuse(tree, node, arena_format(tree->arena, "`%s`", unsupported[i]));
        }
    }
    const Node *node = node_get(map, "type");
    const char *type = node ? node->phrase.text : "default";
    bool themis = !interactive && strcmp(type, "themis") == 0;
    // A `default` checker has the arguments of testlib and two of its exit codes, so it runs as
    // one. A `default` interactor has other arguments.
    bool testlib = strcmp(type, "testlib") == 0 || (!interactive && strcmp(type, "default") == 0);
    if (!themis && !testlib) {
        return reader_refuse(tree, node ? node : owner,
                             arena_format(tree->arena, "%s of type `%s`",
                                          interactive ? "an interactor" : "a checker", type));
    }
    tool->protocol = themis ? PROTOCOL_THEMIS : PROTOCOL_TESTLIB;
    tool->build.flag_sets = dmoj_flag_sets(tree->arena, tool->unbuffered);
    if (themis) {
        add_flag_set(tree->arena, tool, "themis");
    }
    return read_language(tree, map, interactive ? "CPP20" : "CPP17", tool) &&
           read_source(tree, owner, node_get(map, "files"), &tool->path);
}

// `bridged` is DMOJ's name for a checker that is a program of its own.
static bool read_bridged(const Tree *tree, const Node *node, double points, Checker *checker) {
    const Node *arguments = node_get(node, "args");
    const Node *percent = node_get(arguments, "treat_checker_points_as_percentage");
    const Node *time = dmoj_get(&(DmojScope){arguments, NULL}, "time_limit");
    bool is_percent = false;
    checker->program.time_us = DEFAULT_CHECKER_TIME;
    if (!read_program(tree, node, arguments, false, &checker->program) ||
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
    return reader_refuse(tree, node, arena_format(tree->arena, "the checker `%s`", name));
}

bool dmoj_interactor(const Tree *tree, const Node *node, Tool *interactor) {
    const Node *unbuffered = dmoj_get(&(DmojScope){node, NULL}, "unbuffered");
    interactor->unbuffered = true;
    return node_expect(node, NODE_MAP, "{files: interactor.cpp, type: testlib}", tree->error) &&
           (!unbuffered || node_flag(unbuffered, &interactor->unbuffered, tree->error)) &&
           read_program(tree, node, node, true, interactor);
}
