// gen/data: the commands that make a TPS task's tests, in sets that may include each other.
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/common/name_table.h"
#include "formats/tps/reading.h"
#include "problem/file/paths.h"

#include <string.h>
#include <strings.h>

enum { GEN_DATA_SIZE_LIMIT = 16 * MIB, FRAME_SIZE_LIMIT = MIB, SET_LIMIT = 10000 };

// The tests after a `@subtask` or a `@testset`.
typedef struct {
    const char *name;
    const char *prefix; // of its tests' names
    size_t first_entry;
    size_t *included; // earlier sets
    size_t included_count;
    SubtaskSet groups; // the subtasks that its tests are in
} TestSet;

typedef struct {
    const Tps *tps;
    const char *folder; // gen/
    Listing files;      // in it
    Slice header;
    Slice footer;
    TestSet *sets;
    size_t set_count;
    NameTable set_names;
    size_t subtask_count; // of the `@subtask` lines so far
} GenData;

static bool start_set(GenData *data, Phrase line, Words words, bool is_subtask) {
    const Tree *tree = data->tps->tree;
    const char *name = words[1];
    if (!name) {
        error_at(tree->error, line.place, _("`%s` needs a name"), words[0]);
        return error_remedy(tree->error, _("write it like this: %s small"), words[0]);
    }
    if (data->set_count == SET_LIMIT) {
        error_at(tree->error, line.place, _("there are more than %d sets of tests"), SET_LIMIT);
        return error_remedy(tree->error, _("merge some of them"));
    }
    if (name_table_add(&data->set_names, name, data->set_count) != data->set_count) {
        error_at(tree->error, line.place, _("there is a set of tests named `%s` already"), name);
        return error_remedy(tree->error, _("rename one, or move these lines under the other"));
    }
    TestSet *set = ARENA_PUSH(tree->arena, data->sets, data->set_count);
    *set = (TestSet){.name = name, .prefix = name, .first_entry = data->tps->problem->entry_count};
    size_t group = 0;
    if (!is_subtask) {
        return true;
    }
    if (!tps_find_subtask(data->tps, (Phrase){name, line.place}, &group)) {
        return false;
    }
    set->prefix = arena_format(tree->arena, "%zu", data->subtask_count++);
    subtasks_add(&set->groups, group);
    return true;
}

static bool include_sets(const GenData *data, Phrase line, Words names) {
    const Tree *tree = data->tps->tree;
    TestSet *set = &data->sets[data->set_count - 1];
    for (; *names; names++) {
        size_t index = name_table_find(&data->set_names, *names);
        if (index == SIZE_MAX) {
            error_at(tree->error, line.place, _("no set of tests named `%s` comes before this"),
                     *names);
            return error_remedy(tree->error, _("name an earlier `@subtask` or `@testset`"));
        }
        *ARENA_PUSH(tree->arena, set->included, set->included_count) = index;
    }
    return true;
}

// `manual NAME` takes a file of gen/manual, and `copy PATH` one by its path from gen/.
static bool read_copy(const GenData *data, Words words, TestEntry *entry) {
    const Tree *tree = data->tps->tree;
    if (words_count(words) != 2) {
        error_at(tree->error, entry->place, _("`%s` takes the name of one file"), words[0]);
        return error_remedy(tree->error, _("give each file a line of its own"));
    }
    const char *name = arena_format(tree->arena, "gen/%s%s",
                                    strcmp(words[0], "manual") == 0 ? "manual/" : "", words[1]);
    if (!tps_find_file(data->tps, name, &entry->input_path)) {
        return false;
    }
    if (!entry->input_path) {
        error_at(tree->error, entry->place, _("there is no file %s"), name);
        return error_remedy(tree->error, _("put it there, or remove this line"));
    }
    return true;
}

// The file of gen/ that a command names without its extension. As in TPS, a shell script comes
// first and Python next. Null if there is none.
static const char *find_generator(const GenData *data, const char *command) {
    const char *found = NULL;
    size_t length = strlen(command);
    for (size_t i = 0; i < data->files.count; i++) {
        const char *name = data->files.entries[i].name;
        const char *extension = path_extension(name);
        if (name + length != extension || strncasecmp(name, command, length) != 0) {
            continue;
        }
        if (strcasecmp(extension, ".sh") == 0) {
            return name;
        }
        if (strcasecmp(extension, ".py") == 0 ||
            (!found && reader_is_source(data->tps->tree, name))) {
            found = name;
        }
    }
    return found;
}

// TPS runs a generator in gen/. Here it gets those files of gen/ that its arguments name.
static bool give_named_files(const GenData *data, Tool *generator) {
    const Tree *tree = data->tps->tree;
    for (Words word = generator->arguments; *word; word++) {
        const char *name = slice_starts_with(slice_of(*word), "./") ? *word + 2 : *word;
        // It lies in gen/ or one folder below, and is not hidden.
        bool is_near = !strchr("./", name[0]) && strchr(name, '/') == strrchr(name, '/');
        const char *path = is_near ? tree_look_up(tree, data->folder, name) : NULL;
        if (path && file_kind(path) == FILE_REGULAR &&
            (!tree_holds(tree, path) || !reader_give_file(tree, generator, name, path))) {
            return false;
        }
    }
    return true;
}

static bool read_generator(const GenData *data, Words words, TestEntry *entry) {
    const Tree *tree = data->tps->tree;
    const char *name = find_generator(data, words[0]);
    if (!name) {
        error_at(tree->error, entry->place, _("gen/ has no source for the generator `%s`"),
                 words[0]);
        return error_remedy(tree->error, _("add one, such as gen/%s.cpp"), words[0]);
    }
    if (strcasecmp(path_extension(name), ".sh") == 0) {
        error_at(tree->error, entry->place,
                 _("the generator %s is a shell script, which is not run"), name);
        return error_remedy(tree->error, _("run `tps gen` first, which fills the folder `tests`"));
    }
    entry->kind = ENTRY_PROGRAM;
    entry->generator = (Tool){.path = path_join(tree->arena, data->folder, name),
                              .arguments = words + 1,
                              .has_literal_arguments = true};
    return tree_holds(tree, entry->generator.path) && give_named_files(data, &entry->generator);
}

static bool add_test(const GenData *data, Phrase line, Words words) {
    Arena *arena = data->tps->tree->arena;
    Problem *problem = data->tps->problem;
    const TestSet *set = &data->sets[data->set_count - 1];
    size_t number = problem->entry_count + 1;
    const char *name =
        problem->task == TASK_OUTPUT_ONLY
            ? arena_format(arena, "%02zu", number)
            : arena_format(arena, "%s-%02zu", set->prefix, number - set->first_entry);
    TestEntry *entry = problem_add_entry(arena, problem, ENTRY_FILE, reader_test_name(arena, name));
    entry->place = line.place;
    entry->header = data->header;
    entry->footer = data->footer;
    bool copies = strcmp(words[0], "manual") == 0 || strcmp(words[0], "copy") == 0;
    return copies ? read_copy(data, words, entry) : read_generator(data, words, entry);
}

static bool read_line(GenData *data, Phrase line) {
    Error *error = data->tps->tree->error;
    Words words = problem_split_command(data->tps->tree->arena, line, true, error);
    if (!words) {
        return false;
    }
    bool is_subtask = strcmp(words[0], "@subtask") == 0;
    bool is_include = strcmp(words[0], "@include") == 0;
    if (is_subtask || strcmp(words[0], "@testset") == 0) {
        return start_set(data, line, words, is_subtask);
    }
    if (words[0][0] == '@' && !is_include) {
        error_at(error, line.place, _("`%s` is not known"), words[0]);
        return error_remedy(error, _("use @subtask, @testset or @include"));
    }
    if (data->set_count == 0) {
        error_at(error, line.place, _("this comes before any `@subtask` or `@testset`"));
        return error_remedy(error, _("start with one, such as `@subtask samples`"));
    }
    return is_include ? include_sets(data, line, words + 1) : add_test(data, line, words);
}

// A set includes only earlier ones, so one pass from the last makes inclusion transitive. Tests
// that end up in no subtask are left out.
static void spread_groups(const GenData *data) {
    Problem *problem = data->tps->problem;
    size_t end = problem->entry_count;
    for (size_t s = data->set_count; s-- > 0;) {
        const TestSet *set = &data->sets[s];
        for (size_t i = 0; i < set->included_count; i++) {
            subtasks_join(&data->sets[set->included[i]].groups, &set->groups);
        }
        if (subtasks_empty(&set->groups) && set->first_entry < end) {
            notes_add(data->tps->tree->arena, &problem->notes, NOTE_WARNING, "unread_tests",
                      _("no subtask includes the test set `%s`, so its tests are left out"),
                      set->name);
        }
        while (end > set->first_entry) {
            problem->entries[--end].groups = set->groups;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < problem->entry_count; i++) {
        if (!subtasks_empty(&problem->entries[i].groups)) {
            problem->entries[kept++] = problem->entries[i];
        }
    }
    problem->entry_count = kept;
}

// Leaves `text` empty if there is no such file.
static bool read_frame(const Tps *tps, const char *name, Slice *text) {
    const char *path = NULL;
    if (!tps_find_file(tps, name, &path)) {
        return false;
    }
    const Source *source =
        path ? file_read_source(tps->tree->arena, path, FRAME_SIZE_LIMIT, tps->tree->error) : NULL;
    *text = source ? source->text : (Slice){0};
    return source || !path;
}

// The text of gen/data, or else what gen/data.py prints, as in the tasks of IOI 2022.
static const Source *obtain_text(const Tps *tps) {
    const Tree *tree = tps->tree;
    const char *path = NULL;
    const char *program = NULL;
    if (!tps_find_file(tps, "gen/data", &path) || !tps_find_file(tps, "gen/data.py", &program)) {
        return NULL;
    }
    if (path) {
        return file_read_source(tree->arena, path, GEN_DATA_SIZE_LIMIT, tree->error);
    }
    if (program) {
        return reader_run(tree, program, GEN_DATA_SIZE_LIMIT);
    }
    error_fill_in(tree->error, tree->folder, _("the task has neither tests/mapping nor gen/data"));
    error_fill_remedy(tree->error, _("add gen/data, or the folder `tests` that `tps gen` makes"));
    return NULL;
}

// The files of gen/manual have no answers. Notes may lie among them.
static const char *answer_of_manual(Arena *arena, const char *name) {
    (void)arena;
    return strcmp(path_extension(name), ".md") == 0 ? NULL : "";
}

// Done first, since reading a test looks at the disk, and so many would take long.
static bool expect_few_tests(const Source *source, Error *error) {
    size_t count = 0;
    for (Slice rest = source->text; rest.size;) {
        Place place = {source, source->text.size - rest.size};
        Slice text = slice_trim(slice_cut(&rest, '\n'));
        count += text.size > 0 && text.data[0] != '#' && text.data[0] != '@';
        if (count > TEST_COUNT_LIMIT) {
            error_at(error, place, _("there are more than %d tests"), TEST_COUNT_LIMIT);
            return error_remedy(error, _("leave some out"));
        }
    }
    return true;
}

bool tps_read_gen_data(const Tps *tps) {
    const Tree *tree = tps->tree;
    SCOPED_ARENA Arena scratch = {0};
    GenData data = {.tps = tps, .set_names = name_table_new(&scratch, SET_LIMIT)};
    const Source *source = obtain_text(tps);
    if (!source || !expect_few_tests(source, tree->error) ||
        !tree_find(tree, tree->folder, "gen", &data.folder) ||
        !tree_list(tree, data.folder, &data.files) ||
        !read_frame(tps, "gen/input.header", &data.header) ||
        !read_frame(tps, "gen/input.footer", &data.footer)) {
        return false;
    }
    for (Slice rest = source->text; rest.size;) {
        Slice text = slice_trim(slice_cut(&rest, '\n'));
        if (text.size == 0 || text.data[0] == '#') {
            continue;
        }
        Place place = {source, (size_t)(text.data - source->text.data)};
        if (!read_line(&data, (Phrase){arena_copy(&scratch, text), place})) {
            return false;
        }
    }
    if (!unused_name_inputs(tree, tps->problem, "gen/manual", answer_of_manual)) {
        return false;
    }
    spread_groups(&data);
    tps->problem->rules.main_writes_answers = true;
    return true;
}
