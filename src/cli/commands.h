// The commands, one file each. dispatch.c lists them.
#pragma once

#include "cli/session.h"

extern const Command check_command;
extern const Command gen_command;
extern const Command validate_command;
extern const Command judge_command;
extern const Command stress_command;
extern const Command harden_command;
extern const Command bench_command;
extern const Command grade_command;
extern const Command export_command;
extern const Command new_command;
extern const Command doctor_command;
extern const Command cache_command;
