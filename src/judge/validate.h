// Checks input files against a problem's grammar, validator programs and promises.
#pragma once

#include "engine/engine.h"
#include "problem/problem.h"

typedef struct {
    const char *name; // as it is to be shown
    const char *path;
    bool valid;
    SubtaskSet counted_in;
    const char *message; // why it is invalid, or its blemish if it is valid; or null
} Validation;

// Whether that takes a run of any program.
bool validate_runs_programs(const Problem *problem);
// Fills in the rest of each Validation from its name and path. A blemish is a flaw of form that
// judging puts right, such as CRLF or a BOM; with `strict`, it makes a file invalid.
// The engine may be null if no program is run.
bool validate_files(Engine *engine, Arena *arena, const Problem *problem, bool strict,
                    Validation *files, size_t count, Error *error);
