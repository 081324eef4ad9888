// What setjudge knows of one format of package: how to recognise it, read it and write it.
//
// To add a format, give it a folder that defines one `Format`, and list that in formats/registry.c.
// Nothing outside its folder tests which format is at hand.
#pragma once

#include "formats/common/pairs.h"
#include "problem/contest.h"

typedef struct Export Export;
typedef struct Writer Writer;

// A set of protocols, as in `PROTOCOL_BIT(PROTOCOL_TESTLIB) | PROTOCOL_BIT(PROTOCOL_THEMIS)`.
#define PROTOCOL_BIT(protocol) (1U << (protocol))

// A member that does not apply is left null or false. Functions that take a tree fail through
// `tree->error`.
typedef struct {
    const char *name; // as messages spell it, such as "DMOJ"

    // Reading a package that has a marker: a file or folder whose name gives the format away.
    const char *marker_file;   // the file that describes the problem, such as "init.yml"
    const char *marker_folder; // counts only if no format's `marker_file` is there
    // For a `marker_file` whose name a later format also uses: sets whether it is this format's.
    bool (*owns_marker)(const Tree *tree, const char *path, bool *owned);
    Problem *(*read)(const Tree *tree, const char *marker_path);
    Words folders_without_tests; // where an input with an answer is no test that was left out
    // `read` gives no test files, so `--tests` looks for files beside the marker instead.
    bool generates_tests;

    // Reading a folder without a marker, by the names of its tests.
    bool (*matches_tests)(const Pair *pairs, size_t count);
    Problem *(*read_tests)(const Tree *tree, const Pairs *pairs);

    // Reading a package of several problems: a file that lists them, beside a folder that holds
    // them.
    const char *problems_file;
    const char *problems_folder;
    // Gives those entries of the folder, at which `tree` is, that are the contest's problems, in
    // their order. It may name the contest, and add to its notes.
    bool (*list_contest)(const Tree *tree, const char *path, Contest *contest, Listing *listing);

    // Writing.
    Words export_names; // what `export --to` accepts; messages offer the first
    bool (*write)(const Writer *writer);
    // The file that lists a contest's packages, if its judge needs one, and that file's text, which
    // the caller frees. `tasks` are the names of the packages' folders.
    const char *contest_file;
    Buffer (*describe_contest)(const char *name, Words tasks);
    unsigned protocols;      // of the checkers and interactors that its judge runs as they are
    bool bridges_testlib;    // `write` adapts a testlib program that is one file of C or C++
    bool bridges_cms;        // the same for a checker in the protocol of CMS
    bool takes_any_credit;   // it need not be told whether a checker gives partial credit
    bool has_own_arguments;  // a package can say what a checker's arguments are; see Tool
    bool keeps_flags;        // its programs are built with their own flags for the compiler
    bool has_folder_tools;   // a checker or interactor may be a folder of sources
    bool derives_time_limit; // its judge can set the time limit from the accepted solutions
    // What `write` carries along. Without it, such a problem is refused.
    bool has_graders;
    bool has_output_only;
    bool has_communication;
    // Anything else in the problem that the format cannot express, or null. The text completes
    // "a package for Themis cannot have ...".
    const char *(*find_obstacle)(Arena *arena, const Export *export);
} Format;
