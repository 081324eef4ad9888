// Shows what the engine is doing: a live bar on a terminal, an occasional plain line elsewhere.
// It watches from a thread of its own, so workers never wait on it.
#pragma once

#include "engine/engine.h"
#include "report/console.h"

typedef struct ProgressDisplay ProgressDisplay;

// Null if its thread cannot be started; the command then runs without showing progress.
ProgressDisplay *progress_display_start(Engine *engine, Console console);
// Stops it and wipes the bar. Takes null.
void progress_display_stop(ProgressDisplay *display);
