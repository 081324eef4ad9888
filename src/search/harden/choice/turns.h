// Chooses tests by the main solution alone: the signals take turns, and so do the subtasks.
#pragma once

#include "search/harden/choice/chooser.h"

void turns_choose(Chooser *chooser);
