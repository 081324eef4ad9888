#include "report/results/summary.h"

#include "base/translate.h"
#include "problem/units.h"
#include "report/note_groups.h"
#include "report/results/results_wording.h"

static size_t count_met(const ProblemResult *judged) {
    size_t count = 0;
    for (size_t i = 0; i < judged->solution_count; i++) {
        count += judged->solutions[i].met;
    }
    return count;
}

static StyledText problem_result(const ProblemResult *judged) {
    Fault fault = results_problem_fault(judged);
    if (fault == FAULT_NONE) {
        return (StyledText){_("passed"), STYLE_GOOD};
    }
    return (StyledText){fault == FAULT_FINDING ? _("FAILED") : _("ERROR"), STYLE_BAD};
}

// "120 ms of 1 s", for the solution's slowest run.
static const char *worst_time(Arena *arena, const ProblemResult *judged,
                              const SolutionResult *result) {
    const Outcome *worst = NULL;
    for (size_t t = 0; result && t < judged->test_count; t++) {
        const Outcome *run = &result->runs[t];
        if (outcome_has_figures(run) && (!worst || run->cpu_us > worst->cpu_us)) {
            worst = run;
        }
    }
    return arena_format(arena, "%s / %s", worst ? results_run_time(arena, worst) : "-",
                        figure_time(judged->limits.time_us).text);
}

// The one with that role, or else the first that passes every test; or null.
static const SolutionResult *main_solution(const ProblemResult *judged) {
    const SolutionResult *accepted = NULL;
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SolutionResult *result = &judged->solutions[i];
        if (result->solution->role == SOLUTION_MAIN) {
            return result;
        }
        if (!accepted && result->verdict == VERDICT_AC) {
            accepted = result;
        }
    }
    return accepted;
}

static void add_problem_row(Table *table, const ProblemResult *judged) {
    Arena *arena = table->arena;
    const Notes *notes = &judged->notes;
    StyledText result = problem_result(judged);
    size_t met = count_met(judged);
    size_t findings = notes_count(notes, NOTE_FINDING) + notes_count(notes, NOTE_FAILURE);
    size_t warnings = notes_count(notes, NOTE_WARNING);
    table_row(table);
    table_cell(table, STYLE_BOLD, "%s", judged->problem->name);
    table_cell(table, result.style, "%s", result.text);
    table_cell(table, met < judged->solution_count ? STYLE_BAD : STYLE_PLAIN, _("%zu of %zu"), met,
               judged->solution_count);
    table_cell(table, findings ? STYLE_BAD : STYLE_DIM, "%zu", findings);
    if (notes->silenced_count) {
        table_cell(table, warnings ? STYLE_WARN : STYLE_DIM, _("%zu (+%zu silenced)"), warnings,
                   notes->silenced_count);
    } else {
        table_cell(table, warnings ? STYLE_WARN : STYLE_DIM, "%zu", warnings);
    }
    table_cell(table, STYLE_PLAIN, "%s", figure_points(problem_points(judged->problem)).text);
    table_cell(table, STYLE_PLAIN, "%zu", judged->test_count - results_sample_count(judged));
    table_cell(table, STYLE_PLAIN, "%s", worst_time(arena, judged, main_solution(judged)));
}

Table summary_of_problems(Arena *arena, const Results *results) {
    Table table = table_with_header(
        arena, (const char *[]){_("problem"), _("result"), _("as expected"), _("findings"),
                                _("warnings"), _("points"), _("tests"), _("main's time"), NULL});
    table.pinned = 1;
    for (size_t p = 0; p < results->problem_count; p++) {
        add_problem_row(&table, &results->problems[p]);
    }
    for (size_t p = 0; p < results->left_out_count; p++) {
        table_row(&table);
        table_cell(&table, STYLE_BOLD, "%s", results->left_out[p]);
        table_cell(&table, STYLE_BAD, "%s", _("ERROR"));
    }
    return table;
}

Table summary_of_solutions(Arena *arena, const ProblemResult *judged) {
    Table table =
        table_with_header(arena, (const char *[]){_("solution"), _("score"), _("verdict"),
                                                  _("tests passed"), _("worst time"), NULL});
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SolutionResult *result = &judged->solutions[i];
        StyledText score = results_score(arena, judged, result);
        Verdict verdict = results_shown_verdict(judged, result);
        size_t passed = 0;
        for (size_t t = 0; t < judged->test_count; t++) {
            passed += !judged->tests[t].entry->sample && result->runs[t].verdict == VERDICT_AC;
        }
        table_row(&table);
        table_cell(&table, STYLE_BOLD, "%s", solution_short_name(judged, result));
        table_cell(&table, score.style, "%s / %s", score.text,
                   figure_points(problem_points(judged->problem)).text);
        table_cell(&table, style_of_verdict(verdict), "%s", verdict_names[verdict]);
        table_cell(&table, STYLE_PLAIN, _("%zu of %zu"), passed,
                   judged->test_count - results_sample_count(judged));
        table_cell(&table, STYLE_PLAIN, "%s", worst_time(arena, judged, result));
    }
    return table;
}

// Adds a finding for a judged solution, if it has itself to blame for its score.
static void add_lost_points(Arena *arena, const ProblemResult *judged, size_t index, Notes *notes) {
    const SolutionResult *result = &judged->solutions[index];
    const char *name = solution_short_name(judged, result);
    size_t test = solution_was_judged(result) ? results_telling_test(judged, result) : SIZE_MAX;
    if (result->verdict == VERDICT_CE) {
        notes_add(arena, notes, NOTE_FINDING, "compile_error", "%s\n%s",
                  arena_format(arena, _("%s does not compile:"), name),
                  result->message ? result->message : "");
    } else if (!result->met && test != SIZE_MAX && result->runs[test].verdict != VERDICT_JE) {
        notes_add(arena, notes, NOTE_FINDING, "unexpected_score", _("%s gets %s"), name,
                  run_describe(arena, &judged->tests[test], &result->runs[test]));
        notes->items[notes->count - 1].test = test + 1;
    } else {
        return;
    }
    notes->items[notes->count - 1].solution = index + 1;
}

Notes summary_findings(Arena *arena, const ProblemResult *judged) {
    static const NoteKind kinds[] = {NOTE_FAILURE, NOTE_FINDING};
    Notes findings = {0};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        for (size_t i = 0; i < judged->notes.count; i++) {
            if (judged->notes.items[i].kind == kinds[k]) {
                *ARENA_PUSH(arena, findings.items, findings.count) = judged->notes.items[i];
            }
        }
    }
    for (size_t i = 0; judged->purpose == PURPOSE_JUDGE && i < judged->solution_count; i++) {
        add_lost_points(arena, judged, i, &findings);
    }
    return findings;
}

const Excerpts *summary_excerpts(const ProblemResult *judged, const Note *note) {
    if (!note->solution || !note->test) {
        return NULL;
    }
    return solution_run(&judged->solutions[note->solution - 1], note->test - 1)->excerpts;
}

const char *summary_more_findings(Arena *arena, const Notes *findings) {
    if (findings->count <= SUMMARY_FINDINGS) {
        return NULL;
    }
    size_t more = findings->count - SUMMARY_FINDINGS;
    return arena_format(arena, ngettext_("and %zu more finding", "and %zu more findings", more),
                        more);
}

static const char *judged_scores(Arena *arena, const ProblemResult *judged) {
    if (judged->solution_count == 1) {
        return arena_format(arena, _("%s scores %s of %s."),
                            solution_short_name(judged, judged->solutions),
                            results_score(arena, judged, judged->solutions).text,
                            figure_points(problem_points(judged->problem)).text);
    }
    return arena_format(arena, _("Full marks for %zu of the %zu solutions."), count_met(judged),
                        judged->solution_count);
}

StyledText summary_conclusion(Arena *arena, const Results *results, Purpose purpose) {
    Fault fault = results_fault(results);
    TextStyle style = fault == FAULT_NONE ? STYLE_GOOD : STYLE_BAD;
    if (fault > FAULT_FINDING) {
        return (StyledText){_("The judging failed: see the errors."), style};
    }
    const char *text =
        fault == FAULT_NONE ? _("The check passed.") : _("The check failed: see the findings.");
    if (purpose == PURPOSE_JUDGE) {
        text = judged_scores(arena, results->problems);
    }
    if (results->problem_count && results->problems->speed != 1) {
        text = arena_format(arena, _("%s This is an estimate, at speed %g."), text,
                            results->problems->speed);
    }
    return (StyledText){text, style};
}
