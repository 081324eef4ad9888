#include "formats/output_files.h"

#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"

#include <stdlib.h>

typedef struct {
    const Tree *tree;
    const char *prefix;
    OutputFiles *outputs;
} Gathering;

static bool add_visited(void *context, const Visit *visit) {
    const Gathering *gathering = context;
    const Tree *tree = gathering->tree;
    OutputFiles *outputs = gathering->outputs;
    const char *name = path_join(tree->arena, visit->folder, visit->name);
    const char *path = path_join(tree->arena, tree->folder, name);
    name = path_join(tree->arena, gathering->prefix, name);
    if (outputs->count + outputs->notes.count >= OUTPUT_FILE_LIMIT) {
        error_in(tree->error, tree->origin, _("this holds more than %d files"), OUTPUT_FILE_LIMIT);
        return error_remedy(tree->error, _("keep only the outputs in it"));
    }
    if (visit->is_link && !tree_holds(tree, path)) {
        notes_add(tree->arena, &outputs->notes, NOTE_WARNING, "link_refused",
                  _("%s is not a file within the folder of outputs, so it is not used"), name);
    } else {
        *ARENA_PUSH(tree->arena, outputs->files, outputs->count) = (OutputFile){name, path};
    }
    return true;
}

static int compare_files(const void *left, const void *right) {
    return text_compare_natural(((const OutputFile *)left)->name,
                                ((const OutputFile *)right)->name);
}

bool output_files_add(Arena *arena, const char *path, const char *prefix, PackageContext context,
                      OutputFiles *outputs, Error *error) {
    if (!tree_can_open(path) && file_kind(path) == FILE_REGULAR) {
        *ARENA_PUSH(arena, outputs->files, outputs->count) =
            (OutputFile){path_join(arena, prefix, path_name(path)), path};
        return true;
    }
    Tree tree;
    if (!tree_open(arena, path, context, error, &tree) ||
        !tree_walk(&tree, tree.folder, add_visited, &(Gathering){&tree, prefix, outputs})) {
        return false;
    }
    notes_append(arena, &outputs->notes, &tree.notes);
    if (outputs->count > 0) {
        qsort(outputs->files, outputs->count, sizeof(OutputFile), compare_files);
    }
    return true;
}

static bool is_program(const OutputFiles *outputs, const Languages *languages) {
    bool has_source = false;
    for (size_t i = 0; i < outputs->count; i++) {
        if (languages_for_file(languages, outputs->files[i].name)) {
            has_source = true;
        } else if (output_name_is_likely(outputs->files[i].name)) {
            return false;
        }
    }
    return has_source;
}

bool output_files_open(Arena *arena, PackageContext context, Solution *solution, Error *error) {
    bool is_folder = file_kind(solution->path) == FILE_FOLDER;
    bool is_archive = !is_folder && tree_can_open(solution->path);
    if (solution->outputs || (solution->language && !is_folder && !is_archive)) {
        return true;
    }
    OutputFiles *outputs = ARENA_NEW(arena, OutputFiles, 1);
    if (!output_files_add(arena, solution->path, "", context, outputs, error)) {
        return false;
    }
    if (is_archive || !is_program(outputs, context.languages)) {
        solution->outputs = outputs;
    }
    return true;
}
