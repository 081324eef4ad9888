// A package's resources: headers, modules and units that lie elsewhere in it, and that a program
// may use as if they lay beside it.
#pragma once

#include "run/source/source_files.h"

// Adds those of the files that are in the program's language and that it names, then those that
// they name, and so on. They are not compiled on their own: the program includes or imports them.
bool resources_gather(SourceSearch *search, Words paths);
