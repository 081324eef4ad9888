// Shows a failed run: the start of its input, the expected output and the one found. A line with
// the first difference has ">" after its number.
#pragma once

#include "base/buffer.h"
#include "report/console.h"
#include "trial/excerpt.h"

// Both take null, and then show nothing.
void excerpts_print(const Console *console, const Excerpts *excerpts);
void excerpts_add_to_page(Buffer *page, const Excerpts *excerpts);
