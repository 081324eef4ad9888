#include "report/results/results_wording.h"

#include "base/path.h"
#include "base/translate.h"
#include "problem/units.h"

#include <stdlib.h>

const char *results_expectation(Arena *arena, const SolutionResult *result) {
    const Expectation *expected = &result->expected;
    if (expected->has_score) {
        return arena_string(arena, figure_range(expected->low, expected->high).text);
    }
    return expected->label;
}

const char *results_shown_expectation(Arena *arena, const SolutionResult *result) {
    const char *expected = results_expectation(arena, result);
    if (expected) {
        return expected;
    }
    return result->expected.by_subtask ? _("verdicts") : "-";
}

size_t results_sample_count(const ProblemResult *judged) {
    size_t samples = 0;
    for (size_t t = 0; t < judged->test_count; t++) {
        samples += judged->tests[t].entry->sample;
    }
    return samples;
}

const char *results_summary(Arena *arena, const ProblemResult *judged) {
    size_t samples = results_sample_count(judged);
    size_t count = judged->test_count - samples;
    const char *tests = arena_format(arena, ngettext_("%zu test", "%zu tests", count), count);
    if (samples) {
        tests = arena_format(arena, ngettext_("%s and %zu sample", "%s and %zu samples", samples),
                             tests, samples);
    }
    const char *text = arena_format(arena, "%s, %s, %s", figure_time(judged->limits.time_us).text,
                                    figure_size(judged->limits.memory_bytes).text, tests);
    if (judged->problem->task == TASK_OUTPUT_ONLY) {
        text = arena_format(arena, _("output-only, %s"), tests);
    } else if (judged->speed != 1) {
        text = arena_format(arena, _("%s, estimated at speed %g"), text, judged->speed);
    }
    bool per_test = judged->problem->scoring == SCORING_TEST;
    return per_test ? arena_format(arena, "%s, %s", text, _("scored per test")) : text;
}

static const char *points_or_unknown(Arena *arena, double points, bool known) {
    return known ? arena_string(arena, figure_points(points).text) : "?";
}

StyledText results_score(Arena *arena, const ProblemResult *judged, const SolutionResult *result) {
    TextStyle style = result->met ? STYLE_GOOD : STYLE_BAD;
    return (StyledText){points_or_unknown(arena, result->score, result->score_known),
                        judged->purpose == PURPOSE_JUDGE ? style : STYLE_BOLD};
}

StyledText results_expectation_met(const SolutionResult *result) {
    const Expectation *expected = &result->expected;
    if (!result->met) {
        return (StyledText){_("MISSED"), STYLE_BAD};
    }
    bool is_stated = expected->has_score || expected->by_subtask || expected->label ||
                     result->solution->role == SOLUTION_NAIVE;
    return is_stated ? (StyledText){_("met"), STYLE_GOOD} : (StyledText){"-", STYLE_DIM};
}

// Null for a solution without one.
static const char *role_name(SolutionRole role) {
    switch (role) {
    case SOLUTION_OTHER:
        return NULL;
    case SOLUTION_MAIN:
        return "main";
    case SOLUTION_NAIVE:
        return "naive";
    }
    abort();
}

const char *results_role_and_memory(Arena *arena, const ProblemResult *judged,
                                    const SolutionResult *result, bool brief) {
    int64_t peak_kib = 0;
    for (size_t t = 0; t < judged->test_count; t++) {
        peak_kib = MAX(peak_kib, result->runs[t].memory_kib);
    }
    const char *memory =
        peak_kib ? arena_string(arena, figure_size(peak_kib * KIB).text) : _("not run");
    const char *role = brief ? NULL : role_name(result->solution->role);
    return role ? arena_format(arena, "%s, %s", role, memory) : memory;
}

const char *results_subtask_title(Arena *arena, const ProblemResult *judged, size_t subtask) {
    return arena_format(arena, _("#%zu: %s pts"), subtask + 1,
                        figure_points(judged->problem->subtasks[subtask].points).text);
}

const char *results_subtask_label(Arena *arena, const ProblemResult *judged, size_t subtask) {
    const Problem *problem = judged->problem;
    const Subtask *own = &problem->subtasks[subtask];
    if (own->name || own->where) {
        return own->name ? own->name : own->where;
    }
    if (own->validator.path) {
        const char *command = path_name(own->validator.path);
        for (const char *const *word = own->validator.arguments; word && *word; word++) {
            command = arena_format(arena, "%s %s", command, *word);
        }
        return command;
    }
    if (!problem->grammar || problem->subtask_count == 1) {
        return "";
    }
    return problem->scoring == SCORING_TEST ? _("the rest") : _("any input");
}

// `unexpected` is whether a finding points to this result.
static TextStyle verdict_style(const ProblemResult *judged, const SolutionResult *result,
                               Verdict verdict, bool unexpected) {
    if (judged->purpose != PURPOSE_CHECK) {
        return style_of_verdict(verdict);
    }
    if (unexpected || verdict == VERDICT_JE) {
        return STYLE_BAD;
    }
    if (verdict != VERDICT_AC) {
        return STYLE_DIM;
    }
    return result->met ? STYLE_GOOD : STYLE_PLAIN;
}

TextStyle results_run_style(const ProblemResult *judged, const SolutionResult *result,
                            size_t test) {
    Verdict verdict = result->runs[test].verdict;
    bool failed = verdict != VERDICT_AC && verdict != VERDICT_SK;
    bool unexpected = false;
    for (size_t s = 0; failed && !result->met && s < judged->problem->subtask_count; s++) {
        unexpected |= result->subtasks[s].unexpected && subtasks_have(&judged->counted_in[test], s);
    }
    return verdict_style(judged, result, verdict, unexpected);
}

StyledText results_subtask_verdict(Arena *arena, const ProblemResult *judged,
                                   const SolutionResult *result, size_t index, bool brief) {
    const SubtaskResult *subtask = &result->subtasks[index];
    size_t test = subtask->scoring_test;
    bool is_later = test != SIZE_MAX && test != subtask->deciding_test;
    Verdict verdict = is_later ? result->runs[test].verdict : subtask->verdict;
    const char *text = arena_format(arena, "%s %s", verdict_names[verdict],
                                    points_or_unknown(arena, subtask->score, subtask->score_known));
    if (is_later && !brief) {
        text =
            arena_format(arena, C_("verdict and test", "%s on %s"), text, judged->tests[test].name);
    }
    if (subtask->borderline || subtask->unexpected) {
        text = arena_format(arena, "%s%s%s%s", text, brief ? "" : " ",
                            subtask->borderline ? "~" : "", subtask->unexpected ? "!" : "");
    }
    return (StyledText){text, verdict_style(judged, result, verdict, subtask->unexpected)};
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

const char *results_run_time(Arena *arena, const Outcome *run) {
    return arena_format(arena, "%s%s", run->stopped ? ">" : "", figure_time(run->cpu_us).text);
}

const char *results_subtask_time(Arena *arena, const ProblemResult *judged,
                                 const SubtaskResult *subtask, bool brief) {
    if (subtask->run_count == 0) {
        return "-";
    }
    Outcome worst = {.cpu_us = subtask->max_cpu_us, .stopped = subtask->stopped};
    const char *time = results_run_time(arena, &worst);
    Figure share = figure_share(subtask->max_cpu_us, judged->limits.time_us);
    return brief ? time : arena_format(arena, "%s %s", time, share.text);
}

const char *results_workers(Arena *arena, size_t count) {
    return arena_format(arena, ngettext_("%zu worker", "%zu workers", count), count);
}

const char *results_throughput(Arena *arena, const Results *results) {
    const Throughput *figures = &results->throughput;
    SCOPED_BUFFER Buffer line = {0};
    if (figures->runs) {
        size_t count = (size_t)figures->runs;
        const char *runs = arena_format(arena, ngettext_("%zu run", "%zu runs", count), count);
        const char *workers = results_workers(arena, figures->workers);
        buffer_format(&line, _("%s in %s on %s: %.0f runs/s, %.1f MB/s, %.0f%% core use."), runs,
                      figure_time(figures->wall_us).text, workers, figures->runs_per_second,
                      figures->mb_per_second, 100 * figures->core_use);
        buffer_add_char(&line, ' ');
    }
    if (results->stored_runs) {
        buffer_format(
            &line,
            ngettext_("%zu stored result used.", "%zu stored results used.", results->stored_runs),
            results->stored_runs);
        buffer_add_char(&line, ' ');
    }
    buffer_format(&line, _("%s in all; isolation: %s."), figure_time(results->total_us).text,
                  results->isolation);
    return arena_copy(arena, buffer_slice(&line));
}
