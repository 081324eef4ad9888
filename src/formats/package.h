// Reads packages: problems and test sets in any format of formats/registry.h, as folders or
// archives.
#pragma once

#include "formats/common/tree.h"

// Whether the path is a folder or an archive, rather than a single problem file or test.
bool package_is_at(const char *path);
// Detects the format and reads the problem. A folder whose problem.yaml is a setjudge problem file
// is read as that. What had to be assumed is in the problem's notes.
Problem *package_read(Arena *arena, const char *path, PackageContext context, Error *error);
// The same for a tree that is open. It is moved to the package, if that lies further down.
Problem *package_read_tree(Tree *tree);
// Opens a folder or archive that was found from `tree`. In an archive, a folder stays bound to it.
bool package_open_within(const Tree *tree, const char *path, Tree *inner);
// Reads a problem file, or the bundled problem of that name.
Problem *package_read_file(Arena *arena, const char *path, Error *error);
// Reads whatever may stand for a problem: a package, a problem file or a bundled name.
Problem *package_read_any(Arena *arena, const char *path, PackageContext context, Error *error);
// After a folder has failed to be read as a package: whether `name` means the bundled problem. A
// folder called `maze` may just hold someone's solutions to it, unless it has a package's marker.
bool package_may_be_solutions(const Tree *tree, const char *name);
// Puts the tests of a package in place of the problem's own, samples included.
bool package_replace_tests(Arena *arena, Problem *problem, const char *path, PackageContext context,
                           Error *error);
// The inputs of a package, as entries, whether or not they have answers.
bool package_list_inputs(Arena *arena, const char *path, PackageContext context,
                         const TestEntry **entries, size_t *count, Error *error);
