// The programs that init.yml names: their sources, how they are built, and how they are called.
#include "base/path.h"
#include "base/translate.h"
#include "formats/dmoj/arguments.h"
#include "formats/dmoj/reading.h"
#include "problem/units.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_GENERATOR_TIME = 20 * SECOND };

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
            return reader_refuse(tree, files, _("a program of several source files"));
        }
        source = &list[i];
    }
    if (source && !tree_find(tree, tree->folder, source->phrase.text, path)) {
        return false;
    }
    if (!source || !*path || file_kind(*path) != FILE_REGULAR) {
        error_at(tree->error, (source ? source : owner)->phrase.place,
                 _("there is no source file %s"),
                 source ? source->phrase.text : _("among those named"));
        return error_remedy(tree->error, _("put the program's source beside init.yml"));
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

// DMOJ reads a value with PyYAML and passes on what Python prints for it. So `1_000` becomes 1000,
// `010` becomes 8 and `yes` becomes True. A number with a point is passed as it is written.
static const char *as_python_prints(Arena *arena, const Node *node) {
    const char *text = node->phrase.text;
    bool is_true = false;
    if (reader_is_quoted(node)) {
        return text;
    }
    if (node_flag(node, &is_true, &(Error){0})) {
        return is_true ? "True" : "False";
    }
    SCOPED_BUFFER Buffer digits = {0};
    for (Slice rest = slice_of(text); rest.size;) {
        buffer_add(&digits, slice_cut(&rest, '_'));
    }
    char *end = NULL;
    errno = 0;
    long long number = strtoll(buffer_string(&digits), &end, 0);
    bool is_whole = char_is_digit(text[*text == '-' || *text == '+']) && !*end && !errno;
    return is_whole ? arena_format(arena, "%lld", number) : text;
}

// The texts of a list, or a single text. Null if there are none.
static bool read_words(const Tree *tree, const Node *node, const char *example, Words *words) {
    size_t count = 0;
    const Node *items = node_items(node, &count);
    const char **texts = ARENA_NEW(tree->arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        if (!node_expect(&items[i], NODE_TEXT, example, tree->error)) {
            return false;
        }
        texts[i] = as_python_prints(tree->arena, &items[i]);
    }
    *words = count ? texts : NULL;
    return true;
}

// The keys that say how a program is built.
typedef struct {
    const Node *owner; // for errors
    const Node *files;
    const Node *language; // chooses the standard; the language itself goes by the extension
    const Node *flags;
    const char *usual_language;
} BuildKeys;

static bool read_build(const Tree *tree, const BuildKeys *keys, Tool *tool) {
    const char *name = keys->language ? keys->language->phrase.text : keys->usual_language;
    if (strcmp(name, "PY2") == 0 || strcmp(name, "PYPY") == 0) {
        return reader_refuse(tree, keys->language, _("a program in Python 2"));
    }
    if (!read_source(tree, keys->owner, keys->files, &tool->path)) {
        return false;
    }
    if (strcmp(path_extension(tool->path), ".py2") == 0) {
        return reader_refuse(tree, keys->files, _("a program in Python 2"));
    }
    tool->build.flag_sets = dmoj_flag_sets(tree->arena, tool->unbuffered);
    for (size_t i = 0; i < COUNT_OF(standards); i++) {
        if (strcmp(name, standards[i].name) == 0) {
            add_flag_set(tree->arena, tool, standards[i].flag_set);
        }
    }
    // As on DMOJ, only a compiler that makes an executable gets the flags.
    const Language *language = languages_for_file(tree->context.languages, tool->path);
    bool takes_flags = language && words_count(language->run) == 0;
    return !takes_flags || read_words(tree, keys->flags, "-DLOCAL", &tool->build.flags);
}

static bool read_program_build(const Tree *tree, const Node *owner, const Node *map,
                               const char *usual_language, Tool *tool) {
    DmojScope scope = {map, NULL};
    BuildKeys keys = {owner, node_get(map, "files"), dmoj_get(&scope, "lang"),
                      dmoj_get(&scope, "flags"), usual_language};
    return read_build(tree, &keys, tool);
}

typedef enum { AS_CHECKER, AS_INTERACTOR, AS_MANAGER, USE_COUNT } Use;

// What `type` may say. For each use there are the arguments, as in `args_format_string`: "" for
// those of the protocol, or null if the type cannot serve for it. A `default` program has two of
// testlib's exit codes, so it runs as one of testlib's. VNOJ looks for the score of a `cms` or
// `peg` program in its output, of which an interactor has none.
static const struct {
    const char *name;
    Protocol protocol;
    const char *arguments[USE_COUNT];
} types[] = {
    {"testlib", PROTOCOL_TESTLIB, {"", "", ""}},
    {"default", PROTOCOL_TESTLIB, {"", "{input_file} {answer_file}", ""}},
    {"cms", PROTOCOL_CMS, {"", NULL, ""}},
    {"coci", PROTOCOL_COCI, {"", "{input_file} {answer_file}", ""}},
    {"peg", PROTOCOL_PEG, {"{answer_file} {output_file} {input_file}", NULL, ""}},
    {"themis", PROTOCOL_THEMIS, {"", NULL, NULL}},
};

const char *dmoj_type_name(Protocol protocol) {
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (types[i].protocol == protocol) {
            return types[i].name;
        }
    }
    return NULL;
}

// Reads `type` and `args_format_string`.
static bool read_calling(const Tree *tree, const Node *owner, const Node *map, Use use,
                         Tool *tool) {
    static const char *const use_names[] = {N_("a checker"), N_("an interactor"), N_("a manager")};
    const Node *type = dmoj_get(&(DmojScope){map, NULL}, "type");
    const Node *stated = dmoj_get(&(DmojScope){map, NULL}, "args_format_string");
    const char *name = type ? type->phrase.text : "default";
    const char *format = NULL;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(name, types[i].name) == 0) {
            tool->protocol = types[i].protocol;
            format = types[i].arguments[use];
        }
    }
    if (!format) {
        return reader_refuse(
            tree, type ? type : owner,
            arena_format(tree->arena, _("%s of type `%s`"), _(use_names[use]), name));
    }
    if (stated && use != AS_MANAGER && tool->protocol != PROTOCOL_THEMIS) {
        if (!node_expect(stated, NODE_TEXT, "'{input_file} {output_file}'", tree->error)) {
            return false;
        }
        format = stated->phrase.text;
    }
    tool->has_own_arguments = *format != '\0';
    tool->arguments = dmoj_arguments_read(tree->arena, format);
    if (!tool->arguments) {
        error_at(tree->error, (stated ? stated : owner)->phrase.place,
                 _("`args_format_string` has an open quote or an unknown placeholder"));
        return error_remedy(tree->error, "use {input_file}, {output_file} and {answer_file}");
    }
    return true;
}

bool dmoj_checker_program(const Tree *tree, const Node *checker, Tool *tool) {
    const Node *map = node_get(checker, "args");
    if (!read_calling(tree, checker, map, AS_CHECKER, tool) ||
        !read_program_build(tree, checker, map, "CPP17", tool)) {
        return false;
    }
    if (tool->protocol == PROTOCOL_THEMIS) {
        add_flag_set(tree->arena, tool, "themis");
    }
    const Language *language = languages_for_file(tree->context.languages, tool->path);
    if (tool->protocol == PROTOCOL_CMS && language && language->c_family) {
        tool->build.flags =
            words_join(tree->arena, tool->build.flags, (const char *[]){"-DCMS", NULL});
    }
    return true;
}

static bool read_unbuffered(const Tree *tree, const Node *map, Tool *tool) {
    const Node *unbuffered = dmoj_get(&(DmojScope){map, NULL}, "unbuffered");
    tool->unbuffered = true;
    return !unbuffered || node_flag(unbuffered, &tool->unbuffered, tree->error);
}

bool dmoj_interactor(const Tree *tree, const Node *map, Tool *interactor) {
    return node_expect(map, NODE_MAP, "{files: interactor.cpp, type: testlib}", tree->error) &&
           read_unbuffered(tree, map, interactor) &&
           read_calling(tree, map, map, AS_INTERACTOR, interactor) &&
           read_program_build(tree, map, map, "CPP20", interactor);
}

bool dmoj_manager(const Tree *tree, const Node *communication, Tool *manager) {
    const Node *map = dmoj_get(&(DmojScope){communication, NULL}, "manager");
    if (!map) {
        error_at(tree->error, communication->key.place, _("`communication` has no `manager`"));
        return error_remedy(tree->error, _("name its source: manager: {files: manager.cpp}"));
    }
    return node_expect(map, NODE_MAP, "{files: manager.cpp}", tree->error) &&
           read_unbuffered(tree, map, manager) &&
           read_calling(tree, communication, communication, AS_MANAGER, manager) &&
           read_program_build(tree, map, map, "CPP20", manager);
}

bool dmoj_generator(const Tree *tree, const Node *node, const Node *arguments, Tool *generator) {
    DmojScope scope = {node, NULL};
    const Node *time = dmoj_get(&scope, "time_limit");
    BuildKeys keys = {node, node->kind == NODE_MAP ? node_get(node, "source") : node,
                      dmoj_get(&scope, "language"), dmoj_get(&scope, "flags"), "CPP20"};
    if (!arguments || (arguments->kind == NODE_LIST && arguments->count == 0)) {
        arguments = dmoj_get(&scope, "args");
    }
    generator->time_us = DEFAULT_GENERATOR_TIME;
    generator->has_literal_arguments = true;
    return read_build(tree, &keys, generator) &&
           read_words(tree, arguments, "1000", &generator->arguments) &&
           (!time ||
            units_parse_time(time->phrase, LONGEST_TIME_LIMIT, &generator->time_us, tree->error));
}
