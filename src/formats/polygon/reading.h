// What the files of the Polygon reader share. Functions fail through `tree->error`.
#pragma once

#include "formats/common/programs.h"
#include "formats/common/reader.h"
#include "formats/common/unused.h"
#include "formats/common/xml.h"
#include "problem/contest.h"

typedef struct {
    const char *name; // "" for the tests that are in no group
    const Node *node; // its <group>, or null
    bool is_complete; // its points are for all of its tests together, and not for each
    double points;
    size_t test_count;
    size_t sample_count; // of the tests that the statement shows
    Words arguments;     // that tell a testlib program of the test set and the group
} PolygonGroup;

// What problem.xml says of one test, beyond its entry.
typedef struct {
    size_t group;
    double points;
    bool is_shown; // in the statement
} PolygonTest;

typedef struct {
    const Tree *tree;
    Problem *problem;
    const Node *root;
    const Node *assets;  // or null
    const Node *testset; // the one that is read
    const char *testset_name;
    Words resources;         // the paths of those that any program may use
    bool states_points;      // its tests have points, even if they are all 0
    bool points_are_percent; // a checker's points are a percentage of the test's
    bool may_give_points;    // there is an interactor, or a checker of the author's own
    PolygonGroup *groups;
    size_t group_count;
    PolygonTest *tests; // one for each entry
} Polygon;

// A program's <source>.
typedef struct {
    const char *name; // as problem.xml has it
    const char *path; // or null if the package lacks the file
    const char *language;
    BuildOptions build;
    const char *obstacle; // why it cannot be built, such as "it is in Python 2"; or null
} PolygonSource;

Problem *polygon_read(const Tree *tree, const char *marker_path);
// See `list_contest` in format.h.
bool polygon_list_contest(const Tree *tree, const char *path, Contest *contest, Listing *listing);

// Warns of the elements and attributes that are not used, and refuses those that may bear on a
// score.
bool polygon_check_keys(const Polygon *polygon);
// The child element or attribute with this name. If there is none, it fails and gives null.
const Node *polygon_require(const Polygon *polygon, const Node *element, const char *name);

// The language of languages.yaml for a type such as "cpp.g++17" or a pattern such as "cpp.*"; or
// null.
const char *polygon_language(const char *type);
// Reads the <source> within `owner`.
bool polygon_read_source(const Polygon *polygon, const Node *owner, PolygonSource *source);
// The same for a program that the problem cannot do without.
bool polygon_read_tool(const Polygon *polygon, const Node *owner, Tool *tool);

// Reads the groups of the test set, and gives each test an entry.
bool polygon_read_tests(Polygon *polygon);
// The index of the group with this name, or SIZE_MAX.
size_t polygon_find_group(const Polygon *polygon, const char *name);
// Turns the groups into subtasks. The checker must have been read.
bool polygon_read_scoring(const Polygon *polygon);
// Reads the checker, the interactor and the validators.
bool polygon_read_programs(Polygon *polygon);
// Lists the resources that are not meant for certain programs.
bool polygon_list_resources(Polygon *polygon);
// Reads the graders, and the files that those programs find when they run.
bool polygon_read_resources(const Polygon *polygon);
bool polygon_read_solutions(const Polygon *polygon);
