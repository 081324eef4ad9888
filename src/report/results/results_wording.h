// The words and figures about results that the terminal, the page and the JSON have in common.
//
// In a check, colour says whether an expectation is met: a solution that does as is expected has
// no red, and one that does not has no green. Elsewhere full marks are what is expected.
#pragma once

#include "judge/results.h"
#include "report/style.h"

size_t results_sample_count(const ProblemResult *judged);
// A problem's limits and size: "1 s, 256 MiB, 40 tests".
const char *results_summary(Arena *arena, const ProblemResult *judged);
// "2 workers".
const char *results_workers(Arena *arena, size_t count);
// The sentences on runs per second, stored results, total time and isolation.
const char *results_throughput(Arena *arena, const Results *results);

// A solution's score, "40" or "?".
StyledText results_score(Arena *arena, const ProblemResult *judged, const SolutionResult *result);
// The score expected of it, as "100", "0..40" or a package's label; or null.
const char *results_expectation(Arena *arena, const SolutionResult *result);
// The same for a table, where it may also be "verdicts" or "-".
const char *results_shown_expectation(Arena *arena, const SolutionResult *result);
// "met" or "MISSED"; "-" if nothing is expected of it.
StyledText results_expectation_met(const SolutionResult *result);
// Its role and peak memory: "main, 3.2 MiB", or "not run". If `brief`, only the memory.
const char *results_role_and_memory(Arena *arena, const ProblemResult *judged,
                                    const SolutionResult *result, bool brief);
// The test that best explains a solution's score, or SIZE_MAX: the one that set the score of the
// first subtask with a failure, or else a failed sample.
size_t results_telling_test(const ProblemResult *judged, const SolutionResult *result);
// The verdict to show beside a score. It is the solution's own, except that no zero is called PC.
Verdict results_shown_verdict(const ProblemResult *judged, const SolutionResult *result);

// "#2: 30 pts", for the subtask with index 1.
const char *results_subtask_title(Arena *arena, const ProblemResult *judged, size_t subtask);
// Its name, or else its constraint: "n <= 100". It may be empty.
const char *results_subtask_label(Arena *arena, const ProblemResult *judged, size_t subtask);
// A solution's verdict and points in a subtask: "TLE 0", then "~" if it is borderline and "!" if it
// is not as expected. The verdict is that of the test that set the score. If an earlier one failed
// less badly, the test is named, unless `brief`: "WA 0 on big".
StyledText results_subtask_verdict(Arena *arena, const ProblemResult *judged,
                                   const SolutionResult *result, size_t index, bool brief);
// Its worst time there and, unless `brief`, that time's share of the limit: "120 ms 12%", or "-" if
// nothing ran.
const char *results_subtask_time(Arena *arena, const ProblemResult *judged,
                                 const SubtaskResult *subtask, bool brief);

// The colour of a solution's run on a test.
TextStyle results_run_style(const ProblemResult *judged, const SolutionResult *result, size_t test);
// "12 ms", or ">1.5 s" for a run that was stopped.
const char *results_run_time(Arena *arena, const Outcome *run);
