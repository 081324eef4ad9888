// A grader: the problem's files that are built with every solution of one language. The solution
// then only defines functions, and the grader reads the input, calls them and prints. The stubs of
// a communication task are graders too.
#pragma once

#include "base/error.h"

typedef struct {
    // A key of languages.yaml. The grader also serves the languages with the same extensions that
    // have none of their own, as "python" serves "pypy". Null serves every language that is left.
    const char *language;
    // Sources, headers and any other files, which keep their names. Ends with a null.
    const char *const *files;
    const char *const *flags; // further arguments for the compiler; ends with a null, or is null
    // The file or class that the program starts in. Null for the first source among `files`.
    const char *entry_point;
    bool is_library; // the program starts in the solution, which calls the grader
    // What the solution's file is renamed to, without the extension: the grader imports it by this
    // name. Null for the problem's name. A Java file is named after its public class in any case.
    const char *solution_name;
    bool keeps_solution_name; // it is not renamed: its author has to give it the right name
    // In C and C++:
    const char
        *forced_header; // the name of one of `files`, included ahead of the solution; or null
    bool renames_main;  // the solution may have a `main` of its own, which is never called
    Place place;        // in the problem file
} Grader;

// A problem's graders, as a build needs them.
typedef struct {
    const Grader *items;
    size_t count;
    bool optional; // a solution in a language that has none is built alone
    const char *problem_name;
} GraderSet;
