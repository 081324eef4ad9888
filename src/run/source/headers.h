// Finds the headers that a program uses, without a preprocessor. Any name in the text that has
// one of the language's header extensions counts, whether it follows #include, sits in a macro or
// is in Pascal's {$I name}. Only files in or below the source's folder, or else the user's folder
// of shared headers, are taken.
#pragma once

#include "run/source/source_files.h"

// Adds the headers that the gathered files name, then those that they name, and so on.
bool headers_gather(SourceSearch *search);
