// The tests of a TPS task where tests/ holds them, and the subtasks that they count in.
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/common/name_table.h"
#include "formats/tps/reading.h"
#include "problem/file/paths.h"

#include <stdlib.h>
#include <string.h>

enum { MAPPING_SIZE_LIMIT = 64 * MIB };

// A test, and one of the subtasks that it is in.
typedef struct {
    Phrase test;
    size_t group;
} Membership;

typedef struct {
    Membership *items;
    size_t count;
} Memberships;

// Each line of tests/mapping is a subtask's name and a test's.
static bool read_mapping(const Tps *tps, const char *path, Memberships *members) {
    const Tree *tree = tps->tree;
    const Source *source = file_read_source(tree->arena, path, MAPPING_SIZE_LIMIT, tree->error);
    if (!source) {
        return false;
    }
    for (Slice rest = source->text; rest.size;) {
        Slice text = slice_trim(slice_cut(&rest, '\n'));
        if (text.size == 0) {
            continue;
        }
        Phrase line = {arena_copy(tree->arena, text),
                       {source, (size_t)(text.data - source->text.data)}};
        Words words = problem_split_command(tree->arena, line, false, tree->error);
        if (words_count(words) != 2) {
            error_at(tree->error, line.place, _("expected the names of a subtask and of a test"));
            return error_remedy(tree->error, _("write it like this: small 1-01"));
        }
        Membership *member = ARENA_PUSH(tree->arena, members->items, members->count);
        member->test = (Phrase){words[1], line.place};
        if (!tps_find_subtask(tps, (Phrase){words[0], line.place}, &member->group)) {
            return false;
        }
    }
    return true;
}

// In an export, each subtask lists its tests.
static void list_exported_tests(const Tps *tps, Memberships *members) {
    for (size_t group = 0; group < tps->subtask_count; group++) {
        size_t count = 0;
        const Node *names = node_items(node_get(tps->subtasks[group].node, "testcases"), &count);
        for (size_t i = 0; i < count; i++) {
            *ARENA_PUSH(tps->tree->arena, members->items, members->count) =
                (Membership){names[i].phrase, group};
        }
    }
}

static bool add_stored_test(const Tps *tps, Phrase name) {
    const Tree *tree = tps->tree;
    const char *input = arena_format(tree->arena, "tests/%s.in", name.text);
    TestEntry *entry = problem_add_entry(tree->arena, tps->problem, ENTRY_FILE,
                                         reader_test_name(tree->arena, name.text));
    entry->place = name.place;
    if (!tps_find_file(tps, input, &entry->input_path)) {
        return false;
    }
    if (!entry->input_path) {
        error_at(tree->error, name.place, _("there is no file %s"), input);
        return error_remedy(tree->error, "%s",
                            tps->is_export ? _("put it there, or export the task again")
                                           : _("put it there, or delete the folder `tests` so that "
                                               "the tests are made from gen/data"));
    }
    return tps_find_file(tps, arena_format(tree->arena, "tests/%s.out", name.text),
                         &entry->answer_path);
}

static const char *answer_of(Arena *arena, const char *name) {
    return strcmp(path_extension(name), ".in") == 0
               ? arena_format(arena, "tests/%s.out", path_stem(arena, name))
               : NULL;
}

static bool add_stored_tests(const Tps *tps, const Memberships *members) {
    Problem *problem = tps->problem;
    SCOPED_ARENA Arena scratch = {0};
    NameTable names = name_table_new(&scratch, members->count);
    for (size_t i = 0; i < members->count; i++) {
        const Membership *member = &members->items[i];
        size_t index = name_table_add(&names, member->test.text, problem->entry_count);
        if (index == problem->entry_count && !add_stored_test(tps, member->test)) {
            return false;
        }
        subtasks_add(&problem->entries[index].groups, member->group);
    }
    return unused_name_inputs(tps->tree, problem, "tests", answer_of);
}

static bool add_entries(const Tps *tps) {
    const Tree *tree = tps->tree;
    Memberships members = {0};
    const char *mapping = NULL;
    if (tps->is_export) {
        list_exported_tests(tps, &members);
        return add_stored_tests(tps, &members);
    }
    if (!tps_find_file(tps, "tests/mapping", &mapping)) {
        return false;
    }
    if (!mapping) {
        return tps_read_gen_data(tps);
    }
    if (reader_has_beside(tree, (const char *const[]){"gen/data", "gen/data.py", NULL})) {
        notes_add(tree->arena, &tps->problem->notes, NOTE_ASSUMED, "tps_stored_tests",
                  _("the files in tests/ are up to date, so none is made from gen/data"));
    }
    return read_mapping(tps, mapping, &members) && add_stored_tests(tps, &members);
}

static int compare_names(const void *left, const void *right) {
    return text_compare_natural(((const TestEntry *)left)->name, ((const TestEntry *)right)->name);
}

// A first subtask that is worth nothing holds the samples, and is no subtask here. A sample that
// another subtask includes is an ordinary test of that one.
static bool add_subtasks(const Tps *tps) {
    Problem *problem = tps->problem;
    size_t first = tps->subtask_count > 1 && tps->subtasks[0].score == 0;
    for (size_t group = first; group < tps->subtask_count; group++) {
        Subtask *subtask =
            reader_add_subtask(tps->tree, problem, tps->subtasks[group].score, SCORING_SUBTASK);
        if (!subtask) {
            return false;
        }
        subtask->name = tps->subtasks[group].name;
    }
    for (size_t i = 0; i < problem->entry_count; i++) {
        TestEntry *entry = &problem->entries[i];
        for (size_t group = first; group < tps->subtask_count; group++) {
            if (subtasks_have(&entry->groups, group)) {
                subtasks_add(&entry->subtasks, group - first);
            }
        }
        entry->sample = subtasks_empty(&entry->subtasks);
    }
    return true;
}

bool tps_read_tests(const Tps *tps) {
    Problem *problem = tps->problem;
    if (!add_entries(tps)) {
        return false;
    }
    if (problem->entry_count == 0 || problem->entry_count > TEST_COUNT_LIMIT) {
        error_in(tps->tree->error, tps->tree->folder, _("its subtasks have %zu tests"),
                 problem->entry_count);
        return error_remedy(tps->tree->error, _("give it from 1 to %d"), TEST_COUNT_LIMIT);
    }
    // TPS goes by name too, so the first test to fail in a subtask is the same here.
    qsort(problem->entries, problem->entry_count, sizeof *problem->entries, compare_names);
    return add_subtasks(tps);
}
