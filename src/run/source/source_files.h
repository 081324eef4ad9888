// The files of one program, in memory, and the limits on their number and size.
#pragma once

#include "language/language.h"
#include "run/protocol/run_types.h"

typedef struct {
    const Language *language;
    RunFile *files; // sources and headers have been through text_normalize
    size_t file_count;
    Words compiled;   // the names that "{sources}" stands for
    const char *main; // what "{main}" stands for; null if no class declares main
    // The name that a lone source is compiled under, such as "source.cpp", so that its real name
    // cannot matter. Null for a folder.
    const char *alias;
    Words grader_files; // the names of those `files` that are the grader's; null without a grader
} Sources;

// The state of reading one program from disk.
typedef struct {
    Arena *arena;
    const Languages *languages;
    const char *path; // the source or folder that the user named
    Sources *sources;
    size_t total; // bytes read so far
    Error *error;
} SourceSearch;

// Reads the file at `path`, which the compiler will see as `name`.
bool source_search_add(SourceSearch *search, const char *path, const char *name, bool is_text);
