// The parts that every page is made of. A page is one file, with no script and nothing to fetch,
// and follows the reader's choice of light or dark.
#pragma once

#include "base/buffer.h"
#include "judge/results.h"
#include "report/console.h"

// Everything up to and including the page's heading.
void html_begin(Buffer *page, const char *title);
// Closes the page, writes it, and frees the buffer.
bool html_finish(Buffer *page, const char *path, Error *error);

// Text, escaped for an element or a quoted attribute. Null is nothing.
void html_text(Buffer *page, const char *text);
// An element that holds only text. The tag may carry attributes, as in "p class=dim".
void html_element(Buffer *page, const char *tag, const char *format, ...) ERROR_FORMAT(3);
// The class that gives a style its colour: "good", "warn", "bad", "dim", "bold" or "plain".
const char *html_class(Style style);
// A table whose first row is its header.
void html_table(Buffer *page, const Table *table);
void html_notes(Buffer *page, const Notes *notes);
// One solution's compiler messages and runs. Of very many runs, those that passed are left out.
void html_runs(Buffer *page, const ProblemResult *judged, const SolutionResult *result);
