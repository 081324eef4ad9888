// Chooses tests by the main solution alone: the signals take turns, and so do the subtasks.
#pragma once

#include "search/harden/choice/chooser.h"

enum { AIMED_TESTS = 32 }; // in a subtask, over all runs; only what is new takes it further

// Takes inputs that kill a surviving mutant or take a new branch, while there are any.
void turns_choose_new(Chooser *chooser);
// Takes more, up to AIMED_TESTS.
void turns_fill(Chooser *chooser);
