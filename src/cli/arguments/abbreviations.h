// An option may be shortened to any prefix that fits no other. A newer option can make such a
// prefix ambiguous, so those that the first release accepted are kept here: users' scripts rely on
// them.
#pragma once

#include <stddef.h>

// The size of the shortest prefix that meant this option of this command in the first release, or 0
// if the command did not have the option.
size_t abbreviation_released(const char *command, const char *option);
