// DMOJ's `args_format_string`, such as "--strict {input_file} {output_file}": the arguments of a
// checker or an interactor, quoted as for a shell, with placeholders for its files.
#pragma once

#include "language/language.h"

// The arguments, as a Tool with `has_own_arguments` holds them. Null if a quote is left open or a
// placeholder is unknown.
Words dmoj_arguments_read(Arena *arena, const char *format);
// The other way.
const char *dmoj_arguments_write(Arena *arena, Words arguments);
