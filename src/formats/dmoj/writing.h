// What the files of the DMOJ and VNOJ writer share. Functions fail through `writer->error`.
#pragma once

#include "formats/common/emit.h"
#include "formats/common/writer.h"

// Adds the keys and the files of the kind of task, with its checker and other programs.
bool dmoj_write_task(const Writer *writer, Emitter *yaml);
// Why DMOJ cannot have the problem's graders, as for `find_obstacle` in a Format; or null.
const char *dmoj_find_grader_obstacle(Arena *arena, const Export *export);
// Adds the graders' files, and a map of them under `key`. Does nothing if there are none.
bool dmoj_write_graders(const Writer *writer, Emitter *yaml, const char *key);
