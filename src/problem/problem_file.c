#include "problem/problem_file.h"

#include "base/file.h"
#include "base/path.h"
#include "base/translate.h"
#include "problem/file/reader.h"
#include "problem/silence.h"
#include "problem/units.h"

#include <string.h>
#include <strings.h>

static bool read_format(ProblemReader *reader) {
    const Node *node = node_get(reader->root, "format");
    if (!node || strcmp(node->phrase.text, "1") == 0) {
        return true;
    }
    error_at(reader->error, node->phrase.place, _("this release reads format 1, not `%s`"),
             node->phrase.text);
    return error_remedy(reader->error, _("upgrade setjudge, or remove this line"));
}

// 0 if this release has no such plan.
static int plan_numbered(Slice text) {
    int plan = text.size == 1 ? text.data[0] - '0' : 0;
    return plan >= FIRST_PLAN && plan <= NEWEST_PLAN ? plan : 0;
}

// A file that names its plan keeps its default tests, whatever later releases improve.
static bool read_plan(ProblemReader *reader) {
    const Node *node = node_get(reader->root, "plan");
    reader->problem->stated_plan = node ? plan_numbered(slice_of(node->phrase.text)) : 0;
    if (!node || reader->problem->stated_plan) {
        return true;
    }
    error_at(reader->error, node->phrase.place, _("this release has plans 1 and 2, not `%s`"),
             node->phrase.text);
    return error_remedy(reader->error, _("upgrade setjudge, or remove this line"));
}

// So does a file whose tests are recorded.
static bool read_recorded_plan(ProblemReader *reader) {
    Problem *problem = reader->problem;
    if (file_kind(problem->digests_path) != FILE_REGULAR) {
        return true;
    }
    const Source *source =
        file_read_source(reader->arena, problem->digests_path, DIGESTS_FILE_LIMIT, reader->error);
    if (!source) {
        return false;
    }
    for (Slice rest = source->text; rest.size;) {
        Slice line = slice_trim(slice_cut(&rest, '\n'));
        if (!slice_starts_with(line, DIGESTS_PLAN_LINE)) {
            problem->recorded_plan = line.size ? FIRST_PLAN : problem->recorded_plan;
            continue;
        }
        Slice number = slice_part(line, strlen(DIGESTS_PLAN_LINE), line.size);
        problem->recorded_plan = plan_numbered(number);
        if (problem->recorded_plan || problem->stated_plan) {
            return true;
        }
        error_at(reader->error, (Place){source, (size_t)(number.data - source->text.data)},
                 _("this release has plans 1 and 2, not `%.*s`"), SLICE_ARGS(number));
        return error_remedy(reader->error, _("upgrade setjudge, or delete this file and record the "
                                             "tests again with `setjudge check --update-digests`"));
    }
    return true;
}

static bool read_limits(ProblemReader *reader) {
    static const char *const keys[] = {"time", "memory", "output", NULL};
    const Node *map = node_get(reader->root, "limits");
    const Node *time = node_get(map, "time");
    const Node *memory = node_get(map, "memory");
    const Node *output = node_get(map, "output");
    Limits *limits = &reader->problem->limits;
    Error *error = reader->error;
    return (!map || node_expect_keys(map, keys, error)) &&
           (!time || units_parse_time(time->phrase, LONGEST_TIME_LIMIT, &limits->time_us, error)) &&
           (!memory || units_parse_size(memory->phrase, &limits->memory_bytes, error)) &&
           (!output || units_parse_size(output->phrase, &limits->output_bytes, error));
}

static bool read_files(ProblemReader *reader) {
    static const char *const keys[] = {"input", "output", NULL};
    const Node *map = node_get(reader->root, "files");
    Problem *problem = reader->problem;
    if (!map) {
        return true;
    }
    if (!node_expect_keys(map, keys, reader->error) ||
        !reader_plain_name(reader, node_get(map, "input"), &problem->input_file) ||
        !reader_plain_name(reader, node_get(map, "output"), &problem->output_file)) {
        return false;
    }
    if (problem->input_file && problem->output_file &&
        strcasecmp(problem->input_file, problem->output_file) == 0) {
        error_at(reader->error, map->phrase.place,
                 _("the input and the output have the same name"));
        return error_remedy(reader->error, _("use two names, such as SUM.INP and SUM.OUT"));
    }
    return true;
}

static bool read_digests_path(ProblemReader *reader) {
    const Node *node = node_get(reader->root, "digests");
    if (!node) {
        return true;
    }
    reader->problem->digests_path =
        problem_join_path(reader->arena, reader_folder(reader, node), node->phrase.text);
    return node_expect(node, NODE_TEXT, "digests.txt", reader->error) && read_recorded_plan(reader);
}

// The file's name without its extension; for problem.yaml, the name of its folder.
static const char *default_name(Arena *arena, const char *path) {
    const char *stem = path_stem(arena, path);
    const char *folder = file_real_path(arena, path_parent(arena, path));
    bool by_folder = strcasecmp(stem, "problem") == 0 && folder && *path_name(folder);
    return by_folder ? path_name(folder) : stem;
}

static bool start_reader(ProblemReader *reader, const char *path) {
    static const char *const keys[] = {
        "type",  "manager", "name",       "format",    "limits",   "files",
        "input", "hidden",  "where",      "scoring",   "subtasks", "samples",
        "tests", "checker", "interactor", "validator", "digests",  "solutions",
        "plan",  "repair",  "test_count", "silence",   "grader",   NULL};
    if (!reader->root) {
        return false;
    }
    reader->problem = problem_new(reader->arena, "", arena_string(reader->arena, path));
    reader->problem->source = reader->root->phrase.place.source;
    return read_format(reader) && node_expect_keys(reader->root, keys, reader->error) &&
           read_plan(reader);
}

Problem *problem_parse_description(Arena *arena, const char *path, Slice text, Error *error) {
    ProblemReader reader = {
        .arena = arena, .root = yaml_parse(arena, path, text, error), .error = error};
    return start_reader(&reader, path) && reader_description(&reader) ? reader.problem : NULL;
}

Problem *problem_read_tree(Arena *arena, const char *path, const Node *root, Error *error) {
    ProblemReader reader = {.arena = arena, .root = root, .error = error};
    if (!start_reader(&reader, path)) {
        return NULL;
    }
    if (reader.root->count == 0) {
        error_at(error, reader.root->phrase.place, _("the problem file is empty"));
        error_remedy(error, _("`setjudge new NAME` writes one to start from"));
        return NULL;
    }
    reader.problem->name = default_name(arena, path);
    bool read = reader_plain_name(&reader, node_get(reader.root, "name"), &reader.problem->name) &&
                read_limits(&reader) && read_files(&reader) && reader_description(&reader) &&
                reader_tools(&reader) && reader_graders(&reader) && reader_tests(&reader) &&
                reader_solutions(&reader) && read_digests_path(&reader) &&
                silence_read(arena, node_get(root, "silence"), &reader.problem->silenced, error);
    return read ? reader.problem : NULL;
}

bool problem_read_settings(Arena *arena, Problem *problem, const Node *map, Error *error) {
    ProblemReader reader = {.arena = arena, .problem = problem, .root = map, .error = error};
    return reader_plain_name(&reader, node_get(map, "name"), &problem->name) &&
           read_limits(&reader) && read_files(&reader) && reader_tools(&reader) &&
           reader_solutions(&reader) &&
           silence_read(arena, node_get(map, "silence"), &problem->silenced, error);
}

Problem *problem_read(Arena *arena, const char *path, Error *error) {
    return problem_read_tree(arena, path, yaml_read(arena, path, error), error);
}

Problem *problem_parse(Arena *arena, const char *path, Slice text, Error *error) {
    return problem_read_tree(arena, path, yaml_parse(arena, path, text, error), error);
}
