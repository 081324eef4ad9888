// What a report opens or ends with: how each problem did, and what is wrong.
#pragma once

#include "judge/results.h"
#include "report/table.h"

// Of each problem's findings, a summary lists this many.
enum { SUMMARY_FINDINGS = 5 };

// A row for each problem that was checked and then for each that was left out, with its name first.
Table summary_of_problems(Arena *arena, const Results *results);
// A row for each solution that was judged, with its name first.
Table summary_of_solutions(Arena *arena, const ProblemResult *judged);
// A problem's errors and then its findings. Under PURPOSE_JUDGE, each solution that loses points
// is one too.
Notes summary_findings(Arena *arena, const ProblemResult *judged);
// The excerpts of the run that a note is about, or null.
const Excerpts *summary_excerpts(const ProblemResult *judged, const Note *note);
// "... and 3 more findings", for a problem with more than SUMMARY_FINDINGS; else null.
const char *summary_more_findings(Arena *arena, const Notes *findings);
// Whether the check passed, or how the judged solutions did, in a sentence.
StyledText summary_conclusion(Arena *arena, const Results *results, Purpose purpose);
