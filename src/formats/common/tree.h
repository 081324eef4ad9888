// A package on disk, as the readers see it. Litter such as .DS_Store is hidden, names match in any
// letter case, and a link may not lead out of the package. Functions here fail through
// `tree->error`.
#pragma once

#include "base/file.h"
#include "formats/archive/unpack.h"
#include "formats/common/name_finder.h"
#include "language/language.h"
#include "problem/problem.h"

enum { TREE_DEPTH_LIMIT = UNPACK_DEPTH_LIMIT, TREE_FILE_LIMIT = 2 * TEST_COUNT_LIMIT + 100000 };

// Runs one of a package's programs, confined, and adds what it prints to `output`; see reader_run.
typedef struct {
    bool (*run)(void *context, const char *path, size_t limit, Buffer *output, Error *error);
    void *context;
} ProgramRunner;

// What reading a package needs from the command that asks for it.
typedef struct {
    ScratchSource scratch;      // where archives are unpacked
    const Languages *languages; // which tell the sources from other files
    const char *code_page;      // of names in an archive that are not UTF-8; or null
    ProgramRunner runner;       // may be left empty
} PackageContext;

typedef struct {
    Arena *arena;
    Error *error;
    PackageContext context;
    const char *origin; // the folder or archive that the user named
    const char *top;    // that folder, or where the archive was unpacked
    const char *bound;  // the real path that links must stay within
    const char *folder; // the folder being read: `top`, or one below it
    const char *name;   // for the problem, if the package gives none
    bool tests_only;    // only the tests are wanted, so no unsupported program is refused
    Notes notes;        // from unpacking it
    NameFinder *finder; // shared by the copies of this tree
} Tree;

// A file met by tree_walk. Its strings last only for the visit.
typedef struct {
    const char *folder; // relative to where the walk began; "" at the top
    const char *name;
    bool is_link; // or is a device or pipe; the visitor must check it with tree_holds before use
} Visit;

typedef bool Visitor(void *context, const Visit *visit);

// Whether the path is a folder, or a file that is named like an archive.
bool tree_can_open(const char *path);
// Opens a folder, or unpacks an archive.
bool tree_open(Arena *arena, const char *path, PackageContext context, Error *error, Tree *tree);
// Whether the tree was unpacked from an archive, rather than being the user's own folder.
bool tree_is_archive(const Tree *tree);
// The same package, starting at one of its subfolders.
Tree tree_enter(const Tree *tree, const char *name);
// Whether a name is hidden, or is one that file managers and archivers leave, such as __MACOSX.
bool tree_is_litter(const char *name);
// A folder's entries in natural order, without litter.
bool tree_list(const Tree *tree, const char *folder, Listing *listing);
// Whether the path is the folder or lies below it, going by their text alone.
bool tree_is_within(const char *path, const char *folder);
// Whether `folder` is a link to `parent` or to a folder above it, so that a walk would never end.
bool tree_loops(const char *parent, const char *folder);
// Fails if the path leads nowhere, out of the package, or to a device or pipe.
bool tree_holds(const Tree *tree, const char *path);
// The same for a program, and for every file in it if it is a folder.
bool tree_holds_all(const Tree *tree, const char *path);
// The path of the file or folder `name` within `folder`, or null if there is none. The name may be
// in any letter case, and may have backslashes for slashes. The path may lead out of the package.
const char *tree_look_up(const Tree *tree, const char *folder, const char *name);
// Sets `path` in the same way, and fails unless the tree holds it.
bool tree_find(const Tree *tree, const char *folder, const char *name, const char **path);
// Visits every file below a folder, in no particular order. Plain files cost no system call each.
bool tree_walk(const Tree *tree, const char *folder, Visitor *visitor, void *context);
// A path as the user knows it: "tests.zip/1.in", and not where that was unpacked.
const char *tree_shown(const Tree *tree, const char *path);
// Rewrites the file named in `tree->error` with tree_shown.
void tree_locate_error(const Tree *tree);
