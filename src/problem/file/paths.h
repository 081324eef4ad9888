// The files and commands that a problem file names.
#pragma once

#include "problem/problem.h"

// `relative` within `folder`, tidied for messages: "configs" and "../src/a.c" give "src/a.c".
const char *problem_join_path(Arena *arena, const char *folder, const char *relative);
// Finds the file or folder that `name` names, in any letter case and with either slash.
bool problem_find_path(Arena *arena, const char *folder, Phrase name, const char **path,
                       Error *error);
// The words of a command, of which there is at least one, ended by a null; or null on failure.
// Quotes keep spaces together. With `has_escapes` a backslash works as in a shell.
const char *const *problem_split_command(Arena *arena, Phrase command, bool has_escapes,
                                         Error *error);
// Reads a command such as `gen.py 10 $seed`. Its program is looked for in `folder`.
bool problem_parse_command(Arena *arena, const char *folder, Phrase command, Tool *tool,
                           Error *error);
