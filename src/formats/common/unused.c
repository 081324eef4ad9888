#include "formats/common/unused.h"

#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/common/name_table.h"
#include "formats/common/reader.h"

#include <stdarg.h>
#include <string.h>

enum { NAMED_KEY_LIMIT = 20 };

void unused_name_key(Arena *arena, Notes *notes, const char *format, ...) {
    SCOPED_ARENA Arena scratch = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&scratch, format, arguments);
    va_end(arguments);
    size_t named = 0;
    for (size_t i = 0; i < notes->count; i++) {
        if (strcmp(notes->items[i].message, message) == 0) {
            return;
        }
        named += strcmp(notes->items[i].code, "key_not_used") == 0;
    }
    if (named <= NAMED_KEY_LIMIT) {
        notes_add(arena, notes, NOTE_WARNING, "key_not_used", "%s",
                  named < NAMED_KEY_LIMIT ? message : _("there are more keys that are not used"));
    }
}

// The names, in lower case and without folders, of the files that the tests are made from.
static NameTable list_used_names(Arena *arena, const Problem *problem) {
    size_t count = problem->entry_count;
    for (size_t i = 0; i < problem->entry_count; i++) {
        count += problem->entries[i].generator.file_count;
    }
    NameTable names = name_table_new(arena, count);
    for (size_t i = 0; i < problem->entry_count; i++) {
        const TestEntry *entry = &problem->entries[i];
        if (entry->input_path) {
            name_table_add(&names, text_folded(arena, path_name(entry->input_path)), i);
        }
        for (size_t k = 0; k < entry->generator.file_count; k++) {
            const char *name = path_name(entry->generator.files[k].name);
            name_table_add(&names, text_folded(arena, name), i);
        }
    }
    return names;
}

bool unused_name_inputs(const Tree *tree, Problem *problem, const char *folder,
                        AnswerNamer *answer_of) {
    SCOPED_ARENA Arena scratch = {0};
    Listing listing;
    if (!reader_list(tree, folder, NULL, &listing)) {
        return false;
    }
    NameTable used = list_used_names(&scratch, problem);
    const char *example = NULL;
    size_t count = 0;
    for (size_t i = 0; i < listing.count; i++) {
        const FolderEntry *entry = &listing.entries[i];
        const char *name = text_folded(&scratch, entry->name);
        if (entry->kind != FILE_REGULAR || name_table_find(&used, name) != SIZE_MAX) {
            continue;
        }
        const char *answer = answer_of(&scratch, name);
        if (answer && !(*answer && tree_look_up(tree, tree->folder, answer))) {
            example = example ? example : entry->name;
            count++;
        }
    }
    if (example) {
        notes_add(tree->arena, &problem->notes, NOTE_WARNING, "unread_files",
                  ngettext_("not among the tests: %zu file of %s/, such as %s",
                            "not among the tests: %zu files of %s/, such as %s", count),
                  count, folder, example);
    }
    return true;
}
