// Chooses tests by the main solution alone: the signals take turns, and so do the subtasks.
#pragma once

#include "search/harden/choice/chooser.h"

// Takes inputs that kill a surviving mutant or take a new branch, while there are any.
void turns_choose_new(Chooser *chooser);
// Takes more, until each subtask has MOST_ADDED_TESTS from this run and earlier ones.
void turns_fill(Chooser *chooser);
