// A package on disk, as the readers see it: without litter, with names matched in any letter case,
// and with no way out through a link. Functions here fail through `tree->error`.
#pragma once

#include "base/file.h"
#include "formats/package.h"

enum { TREE_DEPTH_LIMIT = 32, TREE_FILE_LIMIT = 2 * TEST_COUNT_LIMIT + 100000 };

typedef struct {
    Arena *arena;
    Error *error;
    ScratchSource scratch;
    const char *origin; // the folder or archive that the user named
    const char *top;    // that folder, or where the archive was unpacked
    const char *bound;  // the real path that links must stay within
    const char *folder; // where the layout starts
    const char *name;   // for the problem, if the layout gives none
    bool tests_only;    // the package's programs are not wanted, so none is refused
} Tree;

// A file met by tree_walk. Its strings last only for the visit.
typedef struct {
    const char *folder; // from where the walk began; "" at the top
    const char *name;
    bool is_link; // which the visitor must pass to tree_holds before it is used
} Visit;

typedef bool Visitor(void *context, const Visit *visit);

// Opens a folder, or unpacks an archive.
bool tree_open(Arena *arena, const char *path, ScratchSource scratch, Error *error, Tree *tree);
// The same package, starting at one of its subfolders.
Tree tree_enter(const Tree *tree, const char *name);
// Whether a name is what file managers and archivers leave behind, or is hidden.
bool tree_is_litter(const char *name);
// A folder's entries in natural order, without litter.
bool tree_list(const Tree *tree, const char *folder, Listing *listing);
// Whether the path is the folder or lies below it, going by their text alone.
bool tree_is_within(const char *path, const char *folder);
// Whether a folder is a link to one that holds `parent`, so that following it would never end.
bool tree_loops(const char *parent, const char *folder);
// Fails if the path leads nowhere, out of the package, or to a device or pipe.
bool tree_holds(const Tree *tree, const char *path);
// The same for a program, which may be a folder.
bool tree_holds_all(const Tree *tree, const char *path);
// Sets `path` to a file or folder within `folder`, or to null if there is none.
bool tree_find(const Tree *tree, const char *folder, const char *name, const char **path);
// Visits every file below a folder, in no particular order and without a call per file.
bool tree_walk(const Tree *tree, const char *folder, Visitor *visitor, void *context);
// A path as the user knows it: within their archive, and not where that was unpacked.
const char *tree_shown(const Tree *tree, const char *path);
// Rewrites the place of the error with tree_shown.
void tree_locate_error(const Tree *tree);
