// The validators of a Kattis package, and which of its programs can be built here.
#include "base/path.h"
#include "base/translate.h"
#include "formats/kattis/reading.h"
#include "problem/units.h"

#include <string.h>

enum { SOURCE_LIMIT = 16 << 20, DATA_LIMIT = 16 << 20, DEFAULT_VALIDATION_SECONDS = 60 };

typedef struct {
    const Kattis *kattis;
    const char *folder;
    bool has_source;
    const char *obstacle;
} Survey;

static bool survey_file(void *context, const Visit *visit) {
    Survey *survey = context;
    const Node *constants = node_get(survey->kattis->root, "constants");
    SCOPED_ARENA Arena scratch = {0};
    SCOPED_BUFFER Buffer text = {0};
    Error ignored;
    const char *folder = path_join(&scratch, survey->folder, visit->folder);
    file_read(path_join(&scratch, folder, visit->name), SOURCE_LIMIT, &text, &ignored);
    Slice rest = buffer_slice(&text);
    for (size_t i = 0; constants && constants->kind == NODE_MAP && i < constants->count; i++) {
        if (slice_contains(rest, arena_format(&scratch, "{{%s", constants->items[i].key.text))) {
            survey->obstacle = _("uses `constants`");
        }
    }
    if (slice_starts_with(rest, "#!") && slice_contains(slice_cut(&rest, '\n'), "python2")) {
        survey->obstacle = _("is in Python 2");
    }
    if (strcmp(visit->name, "build") == 0 || strcmp(visit->name, "run") == 0) {
        survey->obstacle = _("has its own `build` or `run` script");
    }
    survey->has_source |= reader_is_source(survey->kattis->tree, visit->name);
    return true;
}

bool kattis_survey_program(const Kattis *kattis, const char *path, const char **obstacle) {
    const Tree *tree = kattis->tree;
    bool is_folder = file_kind(path) == FILE_FOLDER;
    Survey survey = {kattis, is_folder ? path : path_parent(tree->arena, path), false, NULL};
    if (!tree_holds_all(tree, path)) {
        return false;
    }
    if (!is_folder) {
        survey_file(&survey, &(Visit){.folder = "", .name = path_name(path)});
    } else if (!tree_walk(tree, path, survey_file, &survey)) {
        return false;
    }
    *obstacle = survey.obstacle;
    if (!survey.obstacle && !survey.has_source) {
        *obstacle = _("is in no language of languages.yaml");
    }
    return true;
}

typedef struct {
    const Tree *tree;
    Tool *tool;
    ToolFile *files;
    size_t size; // of its files so far
} Gathering;

// Keeps a file of an input validator's folder that is not code, such as a list of words, for it
// to open. The format gives other programs no such files.
static bool gather_file(void *context, const Visit *visit) {
    Gathering *gathering = context;
    const Tree *tree = gathering->tree;
    Tool *tool = gathering->tool;
    if (reader_is_source(tree, visit->name) ||
        languages_is_header(tree->context.languages, visit->name)) {
        return true;
    }
    const char *name = path_join(tree->arena, visit->folder, visit->name);
    const char *path = path_join(tree->arena, tool->path, name);
    if (strchr(visit->folder, '/')) {
        return reader_refuse_file(tree, path, _("a validator's data more than one folder deep"));
    }
    SCOPED_BUFFER Buffer bytes = {0};
    if (!file_read(path, DATA_LIMIT, &bytes, tree->error)) {
        return false;
    }
    Slice data = buffer_slice(&bytes);
    gathering->size += data.size;
    if (gathering->size > DATA_LIMIT) {
        return reader_refuse_file(tree, tool->path, _("a validator with over 16 MiB of data"));
    }
    *ARENA_PUSH(tree->arena, gathering->files, tool->file_count) =
        (ToolFile){name, {arena_copy(tree->arena, data), data.size}};
    tool->files = gathering->files;
    return true;
}

// A validator, built as submissions are, and with the limits that problem.yaml gives validators.
static bool read_validator(const Kattis *kattis, const char *path, Tool *tool) {
    Error *error = kattis->tree->error;
    const Node *limits = node_get(kattis->root, "limits");
    const Node *time = node_get(limits, "validation_time");
    const Node *memory = node_get(limits, "validation_memory");
    double seconds = DEFAULT_VALIDATION_SECONDS;
    *tool = (Tool){
        .path = path, .protocol = PROTOCOL_KATTIS, .build = kattis->problem->rules.solution_build};
    if (time && !node_real(time, 0.001, 86400, &seconds, error)) {
        return false;
    }
    tool->time_us = (int64_t)(seconds * (double)SECOND);
    return !memory || units_parse_size(memory->phrase, &tool->memory_bytes, error);
}

bool kattis_read_output_validator(Kattis *kattis) {
    const Tree *tree = kattis->tree;
    const char *path = NULL;
    const char *obstacle = NULL;
    Listing listing;
    if (!kattis_list_either(tree, "output_validator", "output_validators", &path, &listing)) {
        return false;
    }
    kattis->custom |= !kattis->legacy && listing.count > 0;
    if (!kattis->custom && listing.count > 0) {
        notes_add(tree->arena, &kattis->problem->notes, NOTE_WARNING, "checker_not_used",
                  _("problem.yaml does not say `validation: custom`, so %s is not used"),
                  path_name(path));
    }
    if (!kattis->custom) {
        return true;
    }
    if (listing.count == 0) {
        error_in(tree->error, tree->folder,
                 _("problem.yaml asks for an output validator, but there is none"));
        return error_remedy(tree->error, _("put its source into output_validator%s/"),
                            kattis->legacy ? "s" : "");
    }
    // A lone source or subfolder is the validator. Several are together one program, the folder.
    size_t programs = 0;
    const char *folder = path;
    for (size_t i = 0; i < listing.count; i++) {
        const FolderEntry *entry = &listing.entries[i];
        if (entry->kind == FILE_FOLDER || reader_is_source(tree, entry->name)) {
            programs++;
            path = programs > 1 ? folder : path_join(tree->arena, folder, entry->name);
        }
    }
    // In 2025-09 the folder is the program, so the files beside a lone source belong to it.
    if (!kattis->legacy && listing.count > 1 && file_kind(path) != FILE_FOLDER) {
        path = folder;
    }
    if (programs > 1 && kattis->legacy) {
        return reader_refuse_file(tree, folder, _("more than one output validator"));
    }
    if (!kattis_survey_program(kattis, path, &obstacle)) {
        return false;
    }
    if (obstacle) {
        return reader_refuse_file(
            tree, path, arena_format(tree->arena, _("an output validator that %s"), obstacle));
    }
    Problem *problem = kattis->problem;
    Tool validator;
    if (!read_validator(kattis, path, &validator)) {
        return false;
    }
    problem->checker.partial = kattis->custom_scores && kattis->scoring;
    if (kattis->interactive) {
        problem->task = TASK_INTERACTIVE;
        problem->interactor = validator;
    } else {
        problem->checker.program = validator;
    }
    // score.txt is ignored, unless a group later gives its tests a scale.
    problem->checker.score_scale = -1;
    return true;
}

bool kattis_is_stray(const Tree *tree, const FolderEntry *entry) {
    static const char *const documents[] = {".md", ".txt", ".yaml", NULL};
    if (entry->kind == FILE_FOLDER || reader_is_source(tree, entry->name)) {
        return false;
    }
    return languages_is_header(tree->context.languages, entry->name) ||
           kattis_has_word(documents, path_extension(entry->name));
}

bool kattis_read_input_validators(Kattis *kattis) {
    const Tree *tree = kattis->tree;
    Problem *problem = kattis->problem;
    const char *folder = NULL;
    Listing listing;
    if (!kattis_list_either(tree, "input_validators", "input_format_validators", &folder,
                            &listing)) {
        return false;
    }
    for (size_t i = 0; i < listing.count; i++) {
        const char *path = path_join(tree->arena, folder, listing.entries[i].name);
        const char *obstacle = _("is given its arguments by name");
        if (kattis_is_stray(tree, &listing.entries[i])) {
            continue;
        }
        if (!kattis->has_named_arguments && !kattis_survey_program(kattis, path, &obstacle)) {
            return false;
        }
        if (obstacle) {
            notes_add(tree->arena, &problem->notes, NOTE_WARNING, "validator_not_run",
                      _("the input validator %s is not run, as it %s"), path_name(path), obstacle);
            continue;
        }
        Tool *tool = ARENA_PUSH(tree->arena, problem->validators, problem->validator_count);
        Gathering gathering = {.tree = tree, .tool = tool};
        if (!read_validator(kattis, path, tool) ||
            (file_kind(path) == FILE_FOLDER && !tree_walk(tree, path, gather_file, &gathering))) {
            return false;
        }
    }
    return true;
}
