#include "formats/common/reader.h"

#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/common/name_table.h"
#include "problem/problem_file.h"

#include <string.h>

Problem *reader_new_problem(const Tree *tree) {
    const char *name = text_printable(tree->arena, slice_of(tree->name), SIZE_MAX);
    return problem_new(tree->arena, *name ? name : "problem", tree_shown(tree, tree->folder));
}

const char *reader_test_name(Arena *arena, const char *path) {
    char *name = text_printable(arena, slice_of(text_composed(arena, path)), SIZE_MAX);
    for (char *c = name; *c; c++) {
        if (strchr("/\\\t\n", *c)) {
            *c = '-';
        }
    }
    return *name ? name : "test";
}

bool reader_has_duplicate_names(const Problem *problem) {
    SCOPED_ARENA Arena scratch = {0};
    NameTable names = name_table_new(&scratch, problem->entry_count);
    for (size_t i = 0; i < problem->entry_count; i++) {
        if (name_table_add(&names, problem->entries[i].name, i) != i) {
            return true;
        }
    }
    return false;
}

// Keeps the order among the samples and among the other entries. A sample is in no subtask.
static void move_samples_first(Arena *scratch, Problem *problem) {
    TestEntry *samples = NULL;
    size_t count = 0;
    for (size_t i = problem->entry_count; i-- > 0;) {
        if (problem->entries[i].sample) {
            *ARENA_PUSH(scratch, samples, count) = problem->entries[i];
        } else if (count > 0) {
            problem->entries[i + count] = problem->entries[i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        problem->entries[i] = samples[count - 1 - i];
        problem->entries[i].subtasks = (SubtaskSet){0};
    }
}

void reader_order_entries(Arena *arena, Problem *problem) {
    SCOPED_ARENA Arena scratch = {0};
    move_samples_first(&scratch, problem);
    NameTable names = name_table_new(&scratch, problem->entry_count);
    for (size_t i = 0; i < problem->entry_count; i++) {
        TestEntry *entry = &problem->entries[i];
        while (name_table_add(&names, entry->name, i) != i) {
            entry->name = arena_format(arena, "%s-%zu", entry->name, i + 1);
        }
    }
}

static bool advise_tests(const Tree *tree) {
    return error_remedy(tree->error, _("setjudge would not score as the package says. To use only "
                                       "its tests, give it to --tests with a problem file"));
}

bool reader_refuse_file(const Tree *tree, const char *path, const char *feature) {
    error_in(tree->error, path, _("%s is not supported"), feature);
    return advise_tests(tree);
}

bool reader_refuse(const Tree *tree, const Node *node, const char *feature) {
    error_at(tree->error, node->key.text ? node->key.place : node->phrase.place,
             _("%s is not supported"), feature);
    return advise_tests(tree);
}

bool reader_text(const Tree *tree, const char *name, size_t limit, const Source **source) {
    const char *path = NULL;
    if (!tree_find(tree, tree->folder, name, &path)) {
        return false;
    }
    *source = path ? file_read_source(tree->arena, path, limit, tree->error) : NULL;
    return *source || !path;
}

bool reader_yaml(const Tree *tree, const char *folder, const char *name, const Node **root) {
    const char *path = NULL;
    *root = NULL;
    if (!tree_find(tree, folder, name, &path)) {
        return false;
    }
    if (!path) {
        return true;
    }
    *root = yaml_read_with_aliases(tree->arena, path, tree->error);
    return *root && node_expect(*root, NODE_MAP, "key: value", tree->error);
}

bool reader_list(const Tree *tree, const char *name, const char **folder, Listing *listing) {
    const char *path = NULL;
    *listing = (Listing){0};
    if (!tree_find(tree, tree->folder, name, &path)) {
        return false;
    }
    if (folder) {
        *folder = path;
    }
    return !path || file_kind(path) != FILE_FOLDER || tree_list(tree, path, listing);
}

bool reader_is_blank(const Node *node) {
    static const char *const blanks[] = {"", "~", "null", "Null", "NULL", NULL};
    return !node || (node->kind == NODE_TEXT && text_is_among(node->phrase.text, blanks));
}

static bool is_quote_at(Slice text, size_t offset) {
    return offset < text.size && (text.data[offset] == '"' || text.data[offset] == '\'');
}

bool reader_is_quoted(const Node *node) {
    Place place = node->phrase.place;
    return is_quote_at(place.source->text, place.offset) ||
           (place.offset > 0 && is_quote_at(place.source->text, place.offset - 1));
}

bool reader_file_name(const Tree *tree, const Node *node, const char **name) {
    if (reader_is_blank(node)) {
        *name = node ? NULL : *name;
        return true;
    }
    if (!node_expect(node, NODE_TEXT, "input.txt", tree->error)) {
        return false;
    }
    *name = node->phrase.text;
    if (!path_is_plain_name(*name)) {
        error_at(tree->error, node->phrase.place, _("`%s` cannot be a file's name"), *name);
        return error_remedy(tree->error,
                            _("write it without a folder, and without a dot in front"));
    }
    return true;
}

Subtask *reader_add_subtask(const Tree *tree, Problem *problem, double points, Scoring scoring) {
    Subtask *subtask = problem_add_subtask(tree->arena, problem, points, scoring);
    if (!subtask) {
        error_in(tree->error, tree->folder, _("it has more than %d groups of tests"),
                 SUBTASK_LIMIT);
        error_remedy(tree->error, _("merge some of them"));
    }
    return subtask;
}

void reader_settle_gates(Problem *problem, bool partial_credit) {
    for (size_t s = 0; s < problem->subtask_count; s++) {
        Subtask *subtask = &problem->subtasks[s];
        for (size_t earlier = s; earlier-- > 0;) {
            if (subtasks_have(&subtask->gates, earlier)) {
                subtasks_join(&subtask->gates, &problem->subtasks[earlier].gates);
                subtask->gated_by_samples |= problem->subtasks[earlier].gated_by_samples;
            }
        }
    }
    for (size_t s = 0; s < problem->subtask_count && !partial_credit; s++) {
        Subtask *subtask = &problem->subtasks[s];
        if (subtask->scoring == SCORING_SUBTASK) {
            subtask->needs = subtask->gates;
            subtask->gates = (SubtaskSet){0};
        }
    }
}

SolutionTag reader_find_tag(const Tree *tree, Problem *problem, const SolutionTag *known,
                            size_t count, const char *name, const char *owner) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(name, known[i].name) == 0) {
            return known[i];
        }
    }
    notes_add(tree->arena, &problem->notes, NOTE_WARNING, "expectation_not_checked",
              _("the tag `%s` of %s is not known, and so is not checked"), name, owner);
    return (SolutionTag){.name = name};
}

bool reader_is_source(const Tree *tree, const char *path) {
    return languages_for_file(tree->context.languages, path) != NULL;
}

bool reader_has_beside(const Tree *tree, Words names) {
    while (*names && !tree_look_up(tree, tree->folder, *names)) {
        names++;
    }
    return *names != NULL;
}

bool reader_is_problem_file(const Tree *tree, const char *path) {
    SCOPED_ARENA Arena arena = {0};
    Error ignored = {0};
    Tree quiet = *tree;
    quiet.error = &ignored;
    return tree_holds(&quiet, path) && problem_read(&arena, path, &ignored);
}
