// Makes a valid input from the grammar: draws one, has it repaired, admits it (see admit.h), and
// draws again if it is refused. The result depends only on the arguments and the problem's
// programs.
#pragma once

#include "trial/admit.h"

typedef struct {
    const Region *region;
    const Recipe *recipe; // or null for a sample, as input_sample makes
    size_t size_cap;      // of a sample
    uint64_t seed;
    Demand demand;
    bool gives_up_early; // it makes only the first few draws, which all keep to the recipe
} Draw;

typedef enum {
    DRAW_AS_ASKED,
    DRAW_OTHER_SHAPES, // every input with the recipe's shapes was refused
    DRAW_OTHER_SIZE,   // every input of the recipe's size was refused
    DRAW_REFUSED,      // every input was; the candidate's `fault` says why
    DRAW_UNMADE,       // the grammar's generator gave up; `worker->error` says why
} DrawEnd;

// These leave the input's text in the worker's input buffer, and the rest of the candidate in its
// scratch arena. They fail, through `worker->error`, only when the judge or one of the problem's
// programs is at fault.

// Resets the scratch arena, so nothing that it is given may lie there.
bool input_draw(Worker *worker, const Gate *gate, const Draw *draw, Candidate *candidate,
                DrawEnd *end);
// Replaces the text in the worker's input buffer with what a repair program makes of it, and parses
// that. Sets the candidate's `fault` if the program gives up, or prints what the grammar refuses.
bool input_repair(Worker *worker, const Gate *gate, const Tool *repair, uint64_t seed,
                  Candidate *candidate);
