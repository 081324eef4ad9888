// The commands, one file each, and the way in to all of them.
#pragma once

#include "cli/session.h"

extern const Command check_command;
extern const Command gen_command;
extern const Command validate_command;
extern const Command judge_command;
extern const Command stress_command;
extern const Command bench_command;
extern const Command grade_command;
extern const Command export_command;
extern const Command new_command;
extern const Command doctor_command;
extern const Command cache_command;

// Sets the signals, limits and environment that the commands rely on. Call it first.
void cli_prepare_process(void);
// Whether it has --json, even if it cannot be parsed.
bool cli_wants_json(int argc, char **argv);
// Runs the command line and returns the exit code. `engine_options` may name a cluster.
int cli_run(int argc, char **argv, EngineOptions engine_options);

// The names of the bundled problems, ended by a null.
const char *const *bundled_problems(Arena *arena);
// A bundled problem's file.
const char *bundled_path(Arena *arena, const char *name);
// Whether the problem was read by its bundled name.
bool bundled_is(Arena *arena, const Problem *problem);
