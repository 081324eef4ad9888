#include "formats/readers.h"

#include "base/digest.h"
#include "base/text.h"

#include <string.h>

// The names seen so far, by open addressing.
typedef struct {
    const char **slots;
    size_t size;
} NameSet;

Problem *reader_new_problem(const Tree *tree) {
    const char *name = text_printable(tree->arena, slice_of(tree->name), SIZE_MAX);
    return problem_new(tree->arena, *name ? name : "problem", tree_shown(tree, tree->folder));
}

const char *reader_test_name(Arena *arena, const char *path) {
    char *name = text_printable(arena, slice_of(text_composed(arena, path)), SIZE_MAX);
    for (char *mark = name; (mark = strpbrk(mark, "/\\\t\n"));) {
        *mark = '-';
    }
    return *name ? name : "test";
}

static NameSet names_new(Arena *arena, size_t count) {
    return (NameSet){ARENA_NEW(arena, const char *, 2 * count + 1), 2 * count + 1};
}

// False if it was there already.
static bool names_add(NameSet *set, const char *name) {
    size_t slot = digest_of(slice_of(name)).low % set->size;
    for (; set->slots[slot]; slot = (slot + 1) % set->size) {
        if (strcmp(set->slots[slot], name) == 0) {
            return false;
        }
    }
    set->slots[slot] = name;
    return true;
}

bool reader_has_twins(const Problem *problem) {
    SCOPED_ARENA Arena scratch = {0};
    NameSet names = names_new(&scratch, problem->entry_count);
    for (size_t i = 0; i < problem->entry_count; i++) {
        if (!names_add(&names, problem->entries[i].name)) {
            return true;
        }
    }
    return false;
}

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
    NameSet names = names_new(&scratch, problem->entry_count);
    for (size_t i = 0; i < problem->entry_count; i++) {
        TestEntry *entry = &problem->entries[i];
        while (!names_add(&names, entry->name)) {
            entry->name = arena_format(arena, "%s-%zu", entry->name, i + 1);
        }
    }
}
