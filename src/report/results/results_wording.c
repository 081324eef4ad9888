#include "report/results/results_wording.h"

#include "base/text.h"
#include "problem/units.h"

#include <stdlib.h>

const char *results_expectation(Arena *arena, const SolutionResult *result) {
    const Expectation *expected = &result->expected;
    if (expected->has_score) {
        return arena_string(arena, figure_range(expected->low, expected->high).text);
    }
    return expected->label;
}

const char *results_summary(Arena *arena, const ProblemResult *judged) {
    const Problem *problem = judged->problem;
    size_t samples = 0;
    for (size_t t = 0; t < judged->test_count; t++) {
        samples += judged->tests[t].entry->sample;
    }
    size_t tests = judged->test_count - samples;
    return arena_format(
        arena, "%s, %s, %zu test%s%s%s", figure_time(judged->limits.time_us).text,
        figure_size(judged->limits.memory_bytes).text, tests, text_plural(tests),
        samples ? arena_format(arena, " and %zu sample%s", samples, text_plural(samples)) : "",
        problem->scoring == SCORING_TEST ? ", scored per test" : "");
}

static const char *points_or_unknown(Arena *arena, double points, bool known) {
    return known ? arena_string(arena, figure_points(points).text) : "?";
}

StyledText results_score(Arena *arena, const SolutionResult *result) {
    return (StyledText){points_or_unknown(arena, result->score, result->score_known),
                        result->met ? STYLE_GOOD : STYLE_BAD};
}

StyledText results_expectation_met(const SolutionResult *result) {
    return result->met ? (StyledText){"met", STYLE_DIM} : (StyledText){"MISSED", STYLE_BAD};
}

static const char *role_prefix(SolutionRole role) {
    switch (role) {
    case SOLUTION_OTHER:
        return "";
    case SOLUTION_MAIN:
        return "main, ";
    case SOLUTION_NAIVE:
        return "naive, ";
    }
    abort();
}

const char *results_role_and_memory(Arena *arena, const ProblemResult *judged,
                                    const SolutionResult *result) {
    int64_t peak_kib = 0;
    for (size_t t = 0; t < judged->test_count; t++) {
        peak_kib = MAX(peak_kib, result->runs[t].memory_kib);
    }
    return arena_format(arena, "%s%s", role_prefix(result->solution->role),
                        peak_kib ? figure_size(peak_kib * KIB).text : "not run");
}

const char *results_subtask_title(Arena *arena, const ProblemResult *judged, size_t subtask) {
    return arena_format(arena, "#%zu: %s pts", subtask + 1,
                        figure_points(judged->problem->subtasks[subtask].points).text);
}

StyledText results_subtask_verdict(Arena *arena, const ProblemResult *judged,
                                   const SolutionResult *result, size_t index) {
    const SubtaskResult *subtask = &result->subtasks[index];
    Verdict verdict = subtask->verdict;
    const char *where = "";
    size_t test = subtask->scoring_test;
    if (test != SIZE_MAX && test != subtask->deciding_test) {
        verdict = result->runs[test].verdict;
        where = arena_format(arena, " on %s", judged->tests[test].name);
    }
    const char *points = points_or_unknown(arena, subtask->score, subtask->score_known);
    const char *text = arena_format(arena, "%s %s%s%s", verdict_names[verdict], points, where,
                                    subtask->borderline ? " ~" : "");
    return (StyledText){text, style_of_verdict(verdict)};
}

size_t results_telling_test(const ProblemResult *judged, const SolutionResult *result) {
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        if (result->subtasks[s].scoring_test != SIZE_MAX) {
            return result->subtasks[s].scoring_test;
        }
    }
    return result->deciding_test;
}

Verdict results_shown_verdict(const ProblemResult *judged, const SolutionResult *result) {
    bool misleads = result->verdict == VERDICT_PC && result->score == 0;
    return misleads ? result->runs[results_telling_test(judged, result)].verdict : result->verdict;
}

const char *results_subtask_time(Arena *arena, const ProblemResult *judged,
                                 const SubtaskResult *subtask) {
    if (subtask->run_count == 0) {
        return "-";
    }
    return arena_format(arena, "%s%s %s", subtask->stopped ? ">" : "",
                        figure_time(subtask->max_cpu_us).text,
                        figure_share(subtask->max_cpu_us, judged->limits.time_us).text);
}

const char *results_throughput(Arena *arena, const Results *results) {
    const Throughput *figures = &results->throughput;
    SCOPED_BUFFER Buffer line = {0};
    if (figures->runs) {
        buffer_format(
            &line, "%lld run%s in %s on %zu worker%s: %.0f runs/s, %.1f MB/s, %.0f%% core use. ",
            (long long)figures->runs, text_plural((size_t)figures->runs),
            figure_time(figures->wall_us).text, figures->workers, text_plural(figures->workers),
            figures->runs_per_second, figures->mb_per_second, 100 * figures->core_use);
    }
    if (results->stored_runs) {
        buffer_format(&line, "%zu stored result%s used. ", results->stored_runs,
                      text_plural(results->stored_runs));
    }
    return arena_format(arena, "%s%s in all; isolation: %s.", buffer_string(&line),
                        figure_time(results->total_us).text, results->isolation);
}

StyledText results_conclusion(const Results *results) {
    Fault fault = results_fault(results);
    if (fault == FAULT_NONE) {
        return (StyledText){"The check passed.", STYLE_GOOD};
    }
    if (fault == FAULT_FINDING) {
        return (StyledText){"The check failed: see the findings.", STYLE_BAD};
    }
    return (StyledText){"The judging failed: see the errors.", STYLE_BAD};
}
