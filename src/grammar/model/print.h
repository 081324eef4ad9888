// Printing a part of an input. input_print, in input.h, prints the whole.
#pragma once

#include "grammar/model/columns.h"

// Appends one line, in a pass of the scope around it, as this alternative has it.
void input_print_branch(const Input *input, const Branch *branch, size_t pass, Buffer *out);
