// The part of a page that lists one solution's runs.
#include "base/translate.h"
#include "problem/units.h"
#include "report/html.h"
#include "report/results/excerpts.h"
#include "report/results/results_page.h"
#include "report/results/results_wording.h"

// Of one solution. A run that set a subtask's score has its excerpts in any case.
enum { SHOWN_RUNS = 500, SHOWN_EXCERPTS = 10 };

static bool sets_a_score(const ProblemResult *judged, const SolutionResult *result, size_t test) {
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        if (result->subtasks[s].scoring_test == test) {
            return true;
        }
    }
    return false;
}

static void add_run(Buffer *page, const ProblemResult *judged, const SolutionResult *result,
                    size_t test, const Excerpts *excerpts) {
    SCOPED_ARENA Arena arena = {0};
    const Outcome *run = &result->runs[test];
    const char *verdict = verdict_names[run->verdict];
    const char *message = translate_message(&arena, run->message ? run->message : "");
    bool ran = outcome_has_figures(run);
    buffer_add_text(page, "\n<tr>");
    html_element(page, "td", "%s", judged->tests[test].name);
    html_styled(page, "td", results_run_style(judged, result, test), "%s",
                run->borderline ? arena_format(&arena, _("%s (borderline)"), verdict) : verdict);
    html_element(page, "td", "%s", ran ? results_run_time(&arena, run) : "");
    html_element(page, "td", "%s", ran ? figure_size(run->memory_kib * KIB).text : "");
    buffer_add_text(page, "<td class=wide>");
    if (excerpts) {
        buffer_add_text(page, "<details>");
        html_element(page, "summary", "%s", *message ? message : verdict);
        excerpts_add_to_page(page, excerpts);
        buffer_add_text(page, "</details>");
    } else {
        html_text(page, message);
    }
    buffer_add_text(page, "</td></tr>");
}

void results_page_add_runs(Buffer *page, const ProblemResult *judged,
                           const SolutionResult *result) {
    SCOPED_ARENA Arena arena = {0};
    if (result->message) {
        html_element(page, "pre", "%s", translate_message(&arena, result->message));
    }
    if (result->windows_hint) {
        html_element(page, "p class=warn", "%s", translate_message(&arena, result->windows_hint));
    }
    if (!solution_was_judged(result)) {
        return;
    }
    buffer_add_text(page, "\n<div class=scroll><table class=runs><tr>");
    const char *titles[] = {_("test"), _("verdict"), _("time"), _("memory"), _("message")};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        html_element(page, "th", "%s", titles[i]);
    }
    buffer_add_text(page, "</tr>");
    size_t shown = 0;
    size_t failures = 0;
    for (size_t t = 0; t < judged->test_count && shown < SHOWN_RUNS; t++) {
        const Outcome *run = &result->runs[t];
        bool failed = run->verdict != VERDICT_AC && run->verdict != VERDICT_SK;
        failures += failed;
        if (judged->test_count <= SHOWN_RUNS || failed) {
            bool in_full = failures <= SHOWN_EXCERPTS || sets_a_score(judged, result, t);
            add_run(page, judged, result, t, in_full ? run->excerpts : NULL);
            shown++;
        }
    }
    buffer_add_text(page, "</table></div>\n");
    if (shown < judged->test_count) {
        html_element(page, "p class=dim", _("Of %zu tests, only the first %d failures are listed."),
                     judged->test_count, SHOWN_RUNS);
    }
}
