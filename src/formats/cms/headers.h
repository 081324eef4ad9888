// The files of sol/ that CMS lays beside a solution and its grader when it compiles them.
#pragma once

#include "language/language.h"

// Whether CMS gives the file to the language's compiler: NAME.h for C and C++, NAMElib.pas for
// Pascal.
bool cms_is_header(const Language *language, const char *name);
