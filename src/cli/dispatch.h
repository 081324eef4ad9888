// The command line as a whole, for the main functions of setjudge and setjudge-mpi.
#pragma once

#include "cli/arguments/options.h"
#include "engine/engine.h"

// The commands, ended by a null, and what `setjudge --help` says before and after their list.
extern const Command *const cli_commands[];
extern const char cli_summary[];
extern const char cli_details[];

// Sets the signals, limits and environment that the commands rely on. Call it first.
void cli_prepare_process(void);
// Whether the command line has --json, even if it cannot be parsed.
bool cli_wants_json(int argc, char **argv);
// Runs the command line and returns the exit code. `engine_options` may name a cluster.
int cli_run(int argc, char **argv, EngineOptions engine_options);
