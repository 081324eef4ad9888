// The contest.xml of a Polygon contest package, whose problems lie in problems/.
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/polygon/reading.h"

#include <strings.h>

// Moves the folder of a <problem> to the place `index` of the listing. The folder's name is the
// last part of the problem's `url`.
static bool put_in_place(const Tree *tree, const Node *problem, size_t index, Listing *listing) {
    const char *name = path_name(xml_attribute(problem, "url", ""));
    for (size_t i = index; i < listing->count; i++) {
        FolderEntry entry = listing->entries[i];
        if (strcasecmp(entry.name, name) == 0) {
            listing->entries[i] = listing->entries[index];
            listing->entries[index] = entry;
            return true;
        }
    }
    error_at(tree->error, problem->key.place, _("there is no folder problems/%s for this problem"),
             name);
    return error_remedy(tree->error, _("put it there, or get the package anew"));
}

bool polygon_list_contest(const Tree *tree, const char *path, Contest *contest, Listing *listing) {
    const Node *root = xml_read(tree->arena, path, tree->error);
    if (!root || !tree_list(tree, tree->folder, listing)) {
        return false;
    }
    size_t count = 0;
    XML_EACH (problem, node_get(root, "problems"), "problem") {
        if (!put_in_place(tree, problem, count++, listing)) {
            return false;
        }
    }
    for (size_t i = count; i < listing->count; i++) {
        notes_add(tree->arena, &contest->notes, NOTE_WARNING, "not_a_task",
                  _("problems/%s is not in contest.xml, so it is no task"),
                  listing->entries[i].name);
    }
    listing->count = count;
    const char *name = xml_attribute(node_get(node_get(root, "names"), "name"), "value", "");
    if (*name) {
        contest->name = text_printable(tree->arena, slice_of(name), SIZE_MAX);
    }
    return true;
}
