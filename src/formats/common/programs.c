#include "formats/common/programs.h"

#include "base/text.h"
#include "base/translate.h"

#include <string.h>

enum { GIVEN_FILE_LIMIT = 64 * MIB };

bool reader_give_file(const Tree *tree, Tool *tool, const char *name, const char *path) {
    ToolFile *files = ARENA_NEW(tree->arena, ToolFile, tool->file_count + 1);
    for (size_t i = 0; i < tool->file_count; i++) {
        if (strcmp(tool->files[i].name, name) == 0) {
            return true;
        }
        files[i] = tool->files[i];
    }
    SCOPED_BUFFER Buffer bytes = {0};
    if (!file_read(path, GIVEN_FILE_LIMIT, &bytes, tree->error)) {
        return false;
    }
    Slice data = {arena_copy(tree->arena, buffer_slice(&bytes)), bytes.size};
    files[tool->file_count++] = (ToolFile){name, data};
    tool->files = files;
    return true;
}

const Source *reader_run(const Tree *tree, const char *path, size_t limit) {
    ProgramRunner runner = tree->context.runner;
    SCOPED_BUFFER Buffer output = {0};
    if (!runner.run) {
        error_fill_in(tree->error, path, _("no program can be run here"));
        return NULL;
    }
    if (!runner.run(runner.context, path, limit, &output, tree->error)) {
        return NULL;
    }
    text_normalize(&output);
    Source *source = ARENA_NEW(tree->arena, Source, 1);
    *source = (Source){arena_format(tree->arena, _("the output of %s"), tree_shown(tree, path)),
                       {arena_copy(tree->arena, buffer_slice(&output)), output.size}};
    return source;
}
