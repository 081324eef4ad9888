// Sources that were saved in a Windows code page, for languages whose tools take only UTF-8.
#pragma once

#include "run/source/source_files.h"

// Replaces `sources->files` with copies in UTF-8, if the language has `needs_utf8`. The code page
// cannot be known, so each byte is read as in Latin-1. That is harmless in a comment. Returns a
// note that says so, or null if nothing was converted.
const char *code_page_convert(Arena *arena, Sources *sources);
