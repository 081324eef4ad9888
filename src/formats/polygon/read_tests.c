// The tests of a Polygon test set: their files, or the commands that make them.
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/polygon/reading.h"
#include "problem/file/paths.h"

#include <stdlib.h>
#include <string.h>

// A path with one number in it, such as "tests/%02d.a".
typedef struct {
    Slice before;
    int width;
    const char *after;
} PathPattern;

typedef struct {
    PathPattern input;
    PathPattern answer;
    size_t generated_count;
} TestFiles;

static bool read_pattern(const Polygon *polygon, const char *key, const char *usual,
                         PathPattern *pattern) {
    const Node *node = node_get(polygon->testset, key);
    const char *text = node ? node->phrase.text : usual;
    const char *percent = strchr(text, '%');
    const char *end = percent ? percent + 1 + strspn(percent + 1, "0123456789") : NULL;
    if (!end || *end != 'd' || end - percent > 3 || strchr(end, '%')) {
        error_at(polygon->tree->error, (node ? node : polygon->testset)->key.place,
                 _("`%s` is no pattern for the tests' files"), text);
        return error_remedy(polygon->tree->error, _("write it like this: %s"), usual);
    }
    *pattern = (PathPattern){.before = {text, (size_t)(percent - text)},
                             .width = (int)strtol(percent + 1, NULL, 10),
                             .after = end + 1};
    return true;
}

static const char *fill_pattern(Arena *arena, const PathPattern *pattern, size_t number) {
    return arena_format(arena, "%.*s%0*zu%s", SLICE_ARGS(pattern->before), pattern->width, number,
                        pattern->after);
}

size_t polygon_find_group(const Polygon *polygon, const char *name) {
    for (size_t i = 0; i < polygon->group_count; i++) {
        if (strcmp(polygon->groups[i].name, name) == 0) {
            return i;
        }
    }
    return SIZE_MAX;
}

static bool find_or_add_group(Polygon *polygon, const Node *node, const char *name, size_t *index) {
    const Tree *tree = polygon->tree;
    *index = polygon_find_group(polygon, name);
    if (*index != SIZE_MAX) {
        return true;
    }
    if (polygon->group_count == SUBTASK_LIMIT) {
        error_at(tree->error, node->key.place, _("there are more than %d groups"), SUBTASK_LIMIT);
        return error_remedy(tree->error, _("merge some of them"));
    }
    const char *const arguments[] = {"--testset", polygon->testset_name, "--group", name, NULL};
    *index = polygon->group_count;
    *ARENA_PUSH(tree->arena, polygon->groups, polygon->group_count) =
        (PolygonGroup){.name = name, .arguments = words_join(tree->arena, arguments, NULL)};
    return true;
}

static bool read_group(Polygon *polygon, const Node *node) {
    enum { EACH_TEST, COMPLETE_GROUP };
    static const char *const policies[] = {
        [EACH_TEST] = "each-test", [COMPLETE_GROUP] = "complete-group", NULL};
    Error *error = polygon->tree->error;
    const Node *name = polygon_require(polygon, node, "name");
    const Node *policy = node_get(node, "points-policy");
    int choice = EACH_TEST;
    size_t index = 0;
    if (!name || (policy && !node_choice(policy, policies, &choice, error)) ||
        !find_or_add_group(polygon, node, name->phrase.text, &index)) {
        return false;
    }
    PolygonGroup *group = &polygon->groups[index];
    if (group->node) {
        error_at(error, node->key.place, _("the group `%s` is described twice"), group->name);
        return error_remedy(error, _("remove one of the two"));
    }
    group->node = node;
    group->is_complete = choice == COMPLETE_GROUP;
    return true;
}

// A complete group may state its points. Otherwise a group has the sum of its tests'.
static bool read_group_points(const Polygon *polygon, PolygonGroup *group) {
    const Node *node = group->is_complete ? node_get(group->node, "points") : NULL;
    double stated = 0;
    if (node && !node_real(node, 0, MOST_POINTS, &stated, polygon->tree->error)) {
        return false;
    }
    group->points = stated > 0 ? stated : points_round(group->points);
    return true;
}

// A command names its generator without the extension.
static bool read_generator(const Polygon *polygon, const Node *command, Tool *generator) {
    const Tree *tree = polygon->tree;
    Words words = problem_split_command(tree->arena, command->phrase, false, tree->error);
    if (!words) {
        return false;
    }
    SCOPED_ARENA Arena scratch = {0};
    XML_EACH (program, node_get(node_get(polygon->root, "files"), "executables"), "executable") {
        const char *path = xml_attribute(node_get(program, "source"), "path", "");
        if (strcmp(path_stem(&scratch, path), words[0]) == 0 ||
            strcmp(path_name(path), words[0]) == 0) {
            bool read = polygon_read_tool(polygon, program, generator);
            generator->arguments = words + 1;
            generator->has_literal_arguments = true;
            return read;
        }
    }
    error_at(tree->error, command->key.place, _("there is no generator `%s` under <executables>"),
             words[0]);
    return error_remedy(tree->error, _("get a full package from Polygon, which holds every test"));
}

// `node` is the test's <test>, or null.
static bool read_files(const Polygon *polygon, TestFiles *files, const Node *node, size_t number,
                       TestEntry *entry) {
    const Tree *tree = polygon->tree;
    const char *input = fill_pattern(tree->arena, &files->input, number);
    const Node *command = node_get(node, "cmd");
    entry->place = (node ? node : polygon->testset)->key.place;
    if (!tree_find(tree, tree->folder, input, &entry->input_path)) {
        return false;
    }
    if (entry->input_path) {
        return tree_find(tree, tree->folder, fill_pattern(tree->arena, &files->answer, number),
                         &entry->answer_path);
    }
    if (!command) {
        error_at(tree->error, entry->place, _("test %zu has no file %s, and no command to make it"),
                 number, input);
        return error_remedy(tree->error, _("put it there, or get the package anew"));
    }
    // An answer in the package is not taken: a generator need not make the same input here.
    files->generated_count++;
    entry->kind = ENTRY_PROGRAM;
    entry->generated_file = node_get_text(node, "from-file");
    return read_generator(polygon, command, &entry->generator);
}

static bool read_test(Polygon *polygon, TestFiles *files, const Node *node) {
    const Tree *tree = polygon->tree;
    size_t index = polygon->problem->entry_count;
    const Node *points = node_get(node, "points");
    const Node *sample = node_get(node, "sample");
    PolygonTest *test = ARENA_PUSH(tree->arena, polygon->tests, index);
    if ((points && !node_real(points, 0, MOST_POINTS, &test->points, tree->error)) ||
        (sample && !node_flag(sample, &test->is_shown, tree->error)) ||
        !find_or_add_group(polygon, node ? node : polygon->testset,
                           xml_attribute(node, "group", ""), &test->group)) {
        return false;
    }
    PolygonGroup *group = &polygon->groups[test->group];
    group->points += test->points;
    polygon->states_points |= points != NULL;
    group->test_count++;
    group->sample_count += test->is_shown;
    size_t number = polygon->problem->entry_count + 1;
    TestEntry *entry = problem_add_entry(tree->arena, polygon->problem, ENTRY_FILE,
                                         arena_format(tree->arena, "%02zu", number));
    entry->validator_arguments = group->arguments;
    subtasks_add(&entry->groups, test->group);
    return read_files(polygon, files, node, number, entry);
}

// A set may have <test-count> alone, or <tests> alone.
static bool count_tests(const Polygon *polygon, size_t *count) {
    Error *error = polygon->tree->error;
    const Node *node = node_get(polygon->testset, "test-count");
    size_t listed = 0;
    XML_EACH (test, node_get(polygon->testset, "tests"), "test") {
        listed++;
    }
    long long stated = (long long)listed;
    if (node && !node_integer(node, 1, TEST_COUNT_LIMIT, &stated, error)) {
        return false;
    }
    *count = (size_t)stated;
    if (node && listed && listed != *count) {
        error_at(error, node->key.place, _("the count is %zu, but <tests> lists %zu"), *count,
                 listed);
        return error_remedy(error, _("make the two agree"));
    }
    return true;
}

// Polygon names an input by its number alone.
static const char *answer_of(Arena *arena, const char *name) {
    return name[strspn(name, "0123456789")] ? NULL : arena_format(arena, "tests/%s.a", name);
}

bool polygon_read_tests(Polygon *polygon) {
    TestFiles files = {0};
    size_t count = 0;
    if (!read_pattern(polygon, "input-path-pattern", "tests/%02d", &files.input) ||
        !read_pattern(polygon, "answer-path-pattern", "tests/%02d.a", &files.answer) ||
        !count_tests(polygon, &count)) {
        return false;
    }
    XML_EACH (group, node_get(polygon->testset, "groups"), "group") {
        if (!read_group(polygon, group)) {
            return false;
        }
    }
    const Node *list = node_get(polygon->testset, "tests");
    const Node *node = NULL;
    for (size_t i = 0; i < count; i++) {
        node = xml_next(list, "test", node);
        if (!read_test(polygon, &files, node)) {
            return false;
        }
    }
    for (size_t i = 0; i < polygon->group_count; i++) {
        if (!read_group_points(polygon, &polygon->groups[i])) {
            return false;
        }
    }
    polygon->problem->rules.main_writes_answers = true; // a standard package has no answers
    if (files.generated_count) {
        notes_add(polygon->tree->arena, &polygon->problem->notes, NOTE_ASSUMED, "tests_generated",
                  _("the package lacks %zu of its %zu tests, so its generators make them; one that "
                    "depends on the compiler, as with rand(), makes other tests than in Polygon"),
                  files.generated_count, count);
    }
    return unused_name_inputs(polygon->tree, polygon->problem, "tests", answer_of);
}
