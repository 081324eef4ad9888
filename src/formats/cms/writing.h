// What the parts of the writer of a CMS task share. Functions here fail through `writer->error`.
#pragma once

#include "formats/common/emit.h"
#include "formats/common/writer.h"

// write.c; see Format
bool cms_write(const Writer *writer);
Buffer cms_describe_contest(const char *name, Words tasks);

// obstacles.c

// See Format.
const char *cms_find_obstacle(Arena *arena, const Export *export);
// The name in the characters that CMS allows in that of a task or a contest.
const char *cms_safe_name(Arena *arena, const char *name);
// The task's name, which CMS also gives to a solution's file.
const char *cms_task_name(Arena *arena, const Export *export);
// "grader", or "stub" in a communication task.
const char *cms_grader_stem(const Problem *problem);
// The language that a grader is written for, or null if that cannot be told.
const Language *cms_grader_language(const Languages *languages, const Grader *grader);
// The one source of a grader that CMS compiles, or null.
const char *cms_grader_source(const Language *language, const Grader *grader);
// The one source of a checker or manager, even if that is a folder; or null.
const char *cms_tool_source(Arena *arena, const Languages *languages, const Tool *tool);
// The checker as it is in force for the tests that score.
const Checker *cms_scoring_checker(const Problem *problem);

// write_scoring.c

// Emits the score type and its parameters. `tests` are the export's that the task has, in its
// order.
void cms_emit_scoring(const Writer *writer, const size_t *tests, size_t count, Emitter *yaml);

// write_programs.c

// Writes check/ and sol/.
bool cms_write_programs(const Writer *writer);
