// The resources of a Polygon package: headers and modules for any of its programs, graders, and
// files that a checker, an interactor or a validator reads.
#include "base/path.h"
#include "base/translate.h"
#include "formats/polygon/reading.h"

#include <string.h>

typedef struct {
    const Node *node;
    const char *path;
    bool at_compile_time;
    bool at_run_time;
} Resource;

static bool has_stage(const Node *file, const char *name) {
    XML_EACH (stage, node_get(file, "stages"), "stage") {
        if (strcmp(xml_attribute(stage, "name", ""), name) == 0) {
            return true;
        }
    }
    return false;
}

static Grader *grader_for(const Polygon *polygon, const char *language) {
    Problem *problem = polygon->problem;
    for (size_t i = 0; i < problem->grader_count; i++) {
        if (strcmp(problem->graders[i].language, language) == 0) {
            return &problem->graders[i];
        }
    }
    Grader *grader = ARENA_PUSH(polygon->tree->arena, problem->graders, problem->grader_count);
    *grader = (Grader){.language = language, .is_library = true, .solution_name = "solution"};
    return grader;
}

static void add_grader_file(const Polygon *polygon, const Resource *resource,
                            const char *language_name) {
    const Tree *tree = polygon->tree;
    const Language *language = languages_named(tree->context.languages, language_name);
    Grader *grader = grader_for(polygon, language_name);
    for (Words file = grader->files; file && *file; file++) {
        if (*file == resource->path) {
            return; // two of its patterns are of this language
        }
    }
    grader->files = words_join(tree->arena, grader->files, (const char *[]){resource->path, NULL});
    if (!language || !words_have_extension(language->extensions, resource->path)) {
        return;
    }
    // In C and C++ the linker finds `main`, wherever it is.
    const char *name = path_name(resource->path);
    bool is_main = strcmp(xml_attribute(resource->node, "main", ""), "true") == 0 ||
                   strcmp(name, "main.py") == 0;
    if (is_main || language->c_family) {
        grader->is_library = false;
    }
    if (is_main) {
        grader->entry_point = language->main == MAIN_CLASS ? path_stem(tree->arena, name) : name;
    }
}

// `for-types` is one or more patterns of source types, such as "cpp.*".
static bool add_to_graders(const Polygon *polygon, const Resource *resource) {
    const Tree *tree = polygon->tree;
    const char *patterns = xml_attribute(resource->node, "for-types", "");
    if (resource->at_run_time) {
        return reader_refuse(tree, resource->node, _("a resource that solutions read as they run"));
    }
    size_t count = 0;
    for (Slice rest = slice_of(patterns); rest.size;) {
        const char *language =
            polygon_language(arena_copy(tree->arena, slice_trim(slice_cut(&rest, ';'))));
        if (language) {
            add_grader_file(polygon, resource, language);
            count++;
        }
    }
    if (count == 0) {
        notes_add(tree->arena, &polygon->problem->notes, NOTE_WARNING, "key_not_used",
                  _("%s is built with no solution, as `for-types=\"%s\"` names no known language"),
                  path_name(resource->path), patterns);
    }
    return true;
}

static bool add_to_tool(const Polygon *polygon, const Resource *resource, Tool *tool) {
    const Tree *tree = polygon->tree;
    if (resource->at_compile_time && reader_is_source(tree, resource->path)) {
        return reader_refuse(tree, resource->node,
                             _("a second source for a checker, an interactor or a validator"));
    }
    return !resource->at_run_time ||
           reader_give_file(tree, tool, path_name(resource->path), resource->path);
}

static bool add_to_asset(const Polygon *polygon, const Resource *resource, const Node *asset) {
    Problem *problem = polygon->problem;
    const char *name = xml_attribute(asset, "name", "");
    if (strcmp(name, "solution") == 0) {
        return add_to_graders(polygon, resource);
    }
    if (strcmp(name, "checker") == 0) {
        return add_to_tool(polygon, resource, &problem->checker.program);
    }
    if (strcmp(name, "interactor") == 0) {
        return add_to_tool(polygon, resource, &problem->interactor);
    }
    if (strcmp(name, "validator") != 0) {
        return reader_refuse(polygon->tree, asset,
                             arena_format(polygon->tree->arena, _("a resource for `%s`"), name));
    }
    for (size_t i = 0; i < problem->validator_count; i++) {
        if (!add_to_tool(polygon, resource, &problem->validators[i])) {
            return false;
        }
    }
    return true;
}

static bool read_resource(const Polygon *polygon, const Node *file) {
    const Tree *tree = polygon->tree;
    const char *name = xml_attribute(file, "path", "");
    Resource resource = {.node = file,
                         .at_compile_time = has_stage(file, "compile"),
                         .at_run_time = has_stage(file, "run")};
    if (!resource.at_compile_time && !resource.at_run_time) {
        return true;
    }
    if (!tree_find(tree, tree->folder, name, &resource.path)) {
        return false;
    }
    if (!resource.path || file_kind(resource.path) != FILE_REGULAR) {
        error_at(tree->error, file->key.place, _("the resource %s is not in the package"), name);
        return error_remedy(tree->error, _("put it there, or get the package anew"));
    }
    XML_EACH (asset, node_get(file, "assets"), "asset") {
        if (!add_to_asset(polygon, &resource, asset)) {
            return false;
        }
    }
    return true;
}

bool polygon_list_resources(Polygon *polygon) {
    const Tree *tree = polygon->tree;
    const char **paths = NULL;
    size_t count = 0;
    XML_EACH (file, node_get(node_get(polygon->root, "files"), "resources"), "file") {
        const char *name = xml_attribute(file, "path", "");
        const char *path = NULL;
        bool is_code =
            reader_is_source(tree, name) || languages_is_header(tree->context.languages, name);
        if (!is_code || xml_next(node_get(file, "assets"), "asset", NULL)) {
            continue;
        }
        if (!tree_find(tree, tree->folder, name, &path)) {
            return false;
        }
        if (path && file_kind(path) == FILE_REGULAR) {
            *ARENA_PUSH(tree->arena, paths, count) = path;
        }
    }
    *ARENA_PUSH(tree->arena, paths, count) = NULL;
    polygon->resources = paths;
    return true;
}

bool polygon_read_resources(const Polygon *polygon) {
    polygon->problem->rules.graders_optional = true;
    XML_EACH (file, node_get(node_get(polygon->root, "files"), "resources"), "file") {
        if (!read_resource(polygon, file)) {
            return false;
        }
    }
    return true;
}
