// Finds the sources of a Polygon package, and what their types say about building them.
#include "base/translate.h"
#include "formats/polygon/reading.h"

#include <string.h>

// The first row whose text starts a type applies to it.
static const struct {
    const char *start;
    const char *language;
    const char *flag_set;
    const char *obstacle;
} types[] = {
    {"cpp", "cpp", NULL, NULL},
    {"c.", "c", NULL, NULL},
    {"java", "java", NULL, NULL},
    {"python.2", NULL, NULL, N_("it is in Python 2")},
    {"python.pypy2", NULL, NULL, N_("it is in Python 2")},
    {"python.pypy3", "pypy", NULL, NULL},
    {"python", "python", NULL, NULL},
    {"pas.dpr", "pascal", "delphi", NULL},
    {"pas.abc", NULL, NULL, N_("it is in PascalABC.NET")},
    {"pas", "pascal", NULL, NULL},
};

// The row of `types`, or their count.
static size_t find_type(const char *type) {
    size_t row = 0;
    while (row < COUNT_OF(types) && !slice_starts_with(slice_of(type), types[row].start)) {
        row++;
    }
    return slice_starts_with(slice_of(type), "javascript") ? COUNT_OF(types) : row;
}

const char *polygon_language(const char *type) {
    size_t row = find_type(type);
    return row < COUNT_OF(types) ? types[row].language : NULL;
}

// "cpp.gcc13-64-winlibs-g++20" gives "c++20". Null if the type names no standard.
static const char *cpp_standard(Arena *arena, const char *type) {
    const char *compiler = strstr(type, "g++");
    return compiler && compiler[3] ? arena_format(arena, "c++%.2s", compiler + 3) : NULL;
}

bool polygon_read_source(const Polygon *polygon, const Node *owner, PolygonSource *source) {
    const Tree *tree = polygon->tree;
    const Node *node = polygon_require(polygon, owner, "source");
    const Node *name = node ? polygon_require(polygon, node, "path") : NULL;
    *source = (PolygonSource){0};
    if (!name || !tree_find(tree, tree->folder, name->phrase.text, &source->path)) {
        return false;
    }
    source->name = name->phrase.text;
    const char *type = xml_attribute(node, "type", "");
    const char *flag_set = cpp_standard(tree->arena, type);
    size_t row = find_type(type);
    if (row < COUNT_OF(types)) {
        source->language = types[row].language;
        source->obstacle = types[row].obstacle ? _(types[row].obstacle) : NULL;
        flag_set = flag_set ? flag_set : types[row].flag_set;
    } else if (!reader_is_source(tree, source->name)) {
        source->obstacle = _("it is in no language of languages.yaml");
    }
    source->build.flag_sets =
        words_join(tree->arena, (const char *[]){"polygon", flag_set, NULL}, NULL);
    source->build.resources = polygon->resources;
    if (!source->path || file_kind(source->path) != FILE_REGULAR) {
        source->path = NULL;
        source->obstacle = _("it is not in the package");
    }
    return true;
}

bool polygon_read_tool(const Polygon *polygon, const Node *owner, Tool *tool) {
    const Tree *tree = polygon->tree;
    PolygonSource source;
    if (!polygon_read_source(polygon, owner, &source)) {
        return false;
    }
    if (source.obstacle) {
        error_at(tree->error, node_get(owner, "source")->key.place,
                 _("the program %s cannot be built: %s"), source.name, source.obstacle);
        return error_remedy(tree->error, "%s",
                            source.path ? _("add its language to languages.yaml, or rewrite it")
                                        : _("put it there, or get the package anew"));
    }
    *tool = (Tool){.path = source.path, .language = source.language, .build = source.build};
    return true;
}
