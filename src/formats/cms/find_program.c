// Finds the source of one of a task's programs. The executables that lie beside the sources, and
// shell scripts, are never run.
#include "base/translate.h"
#include "formats/cms/reading.h"

#include "base/path.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { SOURCE_LIMIT = 16 << 20, MODULE_LIMIT = 100 };

// A Python script, and the modules beside it that it imports, directly or not.
typedef struct {
    CmsTask *task;
    const Source *sources[MODULE_LIMIT]; // the script first
    size_t count;
    const char *obstacle;
} Script;

const char *cms_short_path(const CmsTask *task, const char *path) {
    const char *folder = task->tree->folder;
    if (!slice_starts_with(slice_of(path), folder)) {
        return path;
    }
    path += strlen(folder);
    return path + strspn(path, "/");
}

static void mark_seen(CmsTask *task, const char *path) {
    *ARENA_PUSH(task->tree->arena, task->sources_seen, task->seen_count) = path;
}

static bool is_inside(const Tree *tree, const char *path) {
    Tree quiet = *tree;
    quiet.error = &(Error){0};
    return tree_holds(&quiet, path);
}

static bool add_module(Script *script, const char *folder, Slice name) {
    const Tree *tree = script->task->tree;
    const char *file = arena_format(tree->arena, "%.*s.py", SLICE_ARGS(name));
    const char *path = path_join(tree->arena, folder, file);
    bool is_new = file_kind(path) == FILE_REGULAR;
    for (size_t i = 0; i < script->count && is_new; i++) {
        is_new = strcmp(script->sources[i]->path, path) != 0;
    }
    if (!is_new) {
        return true;
    }
    if (script->count == MODULE_LIMIT) {
        script->obstacle = arena_format(tree->arena, _("imports over %d modules"), MODULE_LIMIT);
        return true;
    }
    if (!is_inside(tree, path)) {
        script->obstacle =
            arena_format(tree->arena, _("imports %s, a link that leads out of the package"), file);
        return true;
    }
    mark_seen(script->task, path);
    script->sources[script->count] = file_read_source(tree->arena, path, SOURCE_LIMIT, tree->error);
    return script->sources[script->count++] != NULL;
}

// Takes every word of an `import` or `from` line for the name of a module that may lie beside it.
static bool add_imports(Script *script, const Source *source) {
    const char *folder = path_parent(script->task->tree->arena, source->path);
    for (Slice rest = source->text; rest.size;) {
        Slice line = slice_trim(slice_cut(&rest, '\n'));
        if (!slice_starts_with(line, "import ") && !slice_starts_with(line, "from ")) {
            continue;
        }
        line = slice_cut(&line, '#');
        for (size_t start = 0, end = 0; start < line.size; start = ++end) {
            while (end < line.size &&
                   (isalnum((unsigned char)line.data[end]) || line.data[end] == '_')) {
                end++;
            }
            if (end > start && !add_module(script, folder, slice_part(line, start, end))) {
                return false;
            }
        }
    }
    return true;
}

// A lone source is built without its neighbours. A script that imports some is therefore copied
// with them into a folder of its own name, which is then the program.
static bool gather_modules(CmsTask *task, const Source *source, CmsProgram *program) {
    const Tree *tree = task->tree;
    Script script = {.task = task, .sources = {source}, .count = 1};
    for (size_t i = 0; i < script.count; i++) {
        if (!add_imports(&script, script.sources[i])) {
            return false;
        }
    }
    program->obstacle = script.obstacle;
    if (script.count == 1 || script.obstacle) {
        return true;
    }
    const char *scratch = tree->context.scratch.create(tree->context.scratch.context, tree->error);
    if (!scratch) {
        return false;
    }
    Tool *tool = &program->tool;
    const Language *language = languages_named(tree->context.languages, tool->language);
    tool->path = path_join(tree->arena, scratch, path_name(source->path));
    tool->build.entry_point = path_stem(tree->arena, source->path);
    for (size_t i = 0; i < script.count; i++) {
        const char *stem = path_stem(tree->arena, script.sources[i]->path);
        const char *extension = i == 0 ? language->extensions[0] : ".py";
        if (!file_write(arena_format(tree->arena, "%s/%s%s", tool->path, stem, extension),
                        script.sources[i]->text, 0666, tree->error)) {
            return false;
        }
    }
    return true;
}

// The interpreter that a first line such as `#!/usr/bin/env pypy3` names, or "".
static const char *interpreter(Arena *arena, Slice text) {
    if (!slice_starts_with(text, "#!")) {
        return "";
    }
    Slice line = slice_trim(slice_part(slice_cut(&text, '\n'), strlen("#!"), SIZE_MAX));
    const char *name = path_name(arena_copy(arena, slice_cut(&line, ' ')));
    line = slice_trim(line);
    return strcmp(name, "env") == 0 ? arena_copy(arena, slice_cut(&line, ' ')) : name;
}

bool cms_open_program(CmsTask *task, const char *path, CmsProgram *program) {
    const Tree *tree = task->tree;
    const Languages *languages = tree->context.languages;
    *program = (CmsProgram){.file = path, .tool = {.path = path, .protocol = PROTOCOL_CMS}};
    if (!is_inside(tree, path)) {
        program->obstacle = _("is a link that leads out of the package");
        return true;
    }
    const Language *language = languages_for_file(languages, path);
    const Language *python = languages_for_file(languages, "script.py");
    if (language && language != python) {
        return true;
    }
    // Only its first line can tell that a file without an extension is a script.
    const Source *source = file_read_source(tree->arena, path, SOURCE_LIMIT, &(Error){0});
    const char *named = source ? interpreter(tree->arena, source->text) : "";
    bool is_python = language || slice_starts_with(slice_of(named), "python") ||
                     slice_starts_with(slice_of(named), "pypy");
    if (!source || !is_python || !python) {
        program->obstacle = _("has no source in a language of languages.yaml");
        if (strcmp(path_extension(path), ".sh") == 0 || strstr(named, "sh")) {
            program->obstacle = _("is a shell script");
        }
        return true;
    }
    bool is_old = slice_starts_with(slice_of(named), "python2") ||
                  slice_starts_with(slice_of(named), "pypy2") || strcmp(named, "pypy") == 0;
    program->tool.language = is_old ? "python2" : python->name;
    if (is_old && !languages_named(languages, "python2")) {
        program->obstacle = _("is in Python 2 (add it to languages.yaml as `python2`)");
        return true;
    }
    return gather_modules(task, source, program);
}

// Lower for the file that is to be preferred: sources in the order of their languages, then others.
static size_t rank_of(const Languages *languages, const char *name) {
    const Language *language = languages_for_file(languages, name);
    if (language) {
        return (size_t)(language - languages->items);
    }
    return languages->count + (*path_extension(name) != '\0');
}

// Finds the best file for one stem. `best` is null if there is none.
static bool find_stem(CmsTask *task, const char *stem, const char **best) {
    Arena *arena = task->tree->arena;
    const Languages *languages = task->tree->context.languages;
    const char *folder = NULL;
    Listing listing;
    if (!reader_list(task->tree, path_parent(arena, stem), &folder, &listing)) {
        return false;
    }
    *best = NULL;
    size_t source_count = 0;
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        if (listing.entries[i].kind == FILE_FOLDER || languages_is_header(languages, name) ||
            strcasecmp(path_stem(arena, name), path_name(stem)) != 0) {
            continue;
        }
        const char *path = path_join(arena, folder, name);
        mark_seen(task, path);
        source_count += reader_is_source(task->tree, name);
        if (!*best || rank_of(languages, name) < rank_of(languages, *best)) {
            *best = path;
        }
    }
    if (source_count > 1) {
        cms_note(task, NOTE_WARNING, "several_sources",
                 _("of the %zu sources of %s, only %s is used"), source_count, stem,
                 path_name(*best));
    }
    return true;
}

bool cms_find_program(CmsTask *task, Words stems, CmsProgram *program) {
    *program = (CmsProgram){0};
    for (; *stems; stems++) {
        const char *path = NULL;
        if (!find_stem(task, *stems, &path)) {
            return false;
        }
        if (path) {
            return cms_open_program(task, path, program);
        }
    }
    return true;
}
