// Gathers the files of one program. Its compiler gets copies of these and can read no other file of
// the user's, so they are all that a build depends on.
#pragma once

#include "run/source/source_files.h"

// Reads a source and the headers that it names, or every file of a folder. With a null `language`,
// the extensions choose it.
bool sources_gather(Arena *arena, const Languages *languages, const Language *language,
                    const char *path, Sources *sources, Error *error);
// Makes the program that was gathered from `path` start at `entry_point`: a class for `main:
// class`, else a source of its folder, with or without the extension. A lone file always starts at
// itself.
bool sources_start_at(Arena *arena, const char *path, const char *entry_point, Sources *sources,
                      Error *error);
// Whether the file is a source or a header of any language. Other files are copied as they are.
bool sources_is_text(const Languages *languages, const char *name);
// The name among `files` of a word of `compiled`.
const char *sources_file_name(const char *word);
// The file of that name, or null.
const RunFile *sources_find(const Sources *sources, const char *name);
// The same, or else a file whose name differs only in letter case.
const RunFile *sources_find_in_any_case(const Sources *sources, const char *name);
// Whether their language has this extension, such as ".py", which Python and PyPy share.
bool sources_are_in(const Sources *sources, const char *extension);
bool sources_is_grader_file(const Sources *sources, const char *name);
// The lone source of a program, or the largest source of a folder.
RunFile *sources_principal(const Sources *sources);
