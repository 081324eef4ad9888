// The fork way for C and C++: each input runs in a child of the loaded program.
#pragma once

#include "batch_format.h"

// Call it before any constructor, once the header has been read from standard input. It returns
// only in a child, which has the standard streams and the files of one input and goes on to start
// the program. The first process writes the records and exits.
void setjudge_fork_inputs(const BatchHeader *header);
