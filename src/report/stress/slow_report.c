#include "base/translate.h"
#include "problem/units.h"
#include "report/results/results_wording.h"
#include "report/stress_report.h"

void slow_print(const Console *console, const Problem *problem, const SlowResult *result,
                const Notes *notes, const char *file) {
    SCOPED_ARENA Arena arena = {0};
    const Outcome *outcome = &result->slowest.outcome;
    if (result->screened) {
        console_print(
            console, STYLE_PLAIN,
            result->counted_blocks
                ? ngettext_("%zu recipe screened by blocks executed and CPU time, and %zu run at "
                            "full size, in %s on %s.\n",
                            "%zu recipes screened by blocks executed and CPU time, and %zu run at "
                            "full size, in %s on %s.\n",
                            result->screened)
                : ngettext_(
                      "%zu recipe screened by CPU time, and %zu run at full size, in %s on %s.\n",
                      "%zu recipes screened by CPU time, and %zu run at full size, in %s on %s.\n",
                      result->screened),
            result->screened, result->finalists, figure_time(result->search_us).text,
            results_workers(&arena, result->workers));
    }
    console_notes(console, notes);
    if (outcome->verdict == VERDICT_TLE) {
        console_message(console, STYLE_BAD, verdict_names[outcome->verdict],
                        translate_message(&arena, outcome->message));
    } else {
        console_print(console, STYLE_GOOD,
                      _("The slowest input found takes %s; the limit is %s.\n"),
                      figure_time(outcome->cpu_us).text, figure_time(problem->limits.time_us).text);
    }
    if (result->screened && result->random_us) {
        console_print(console, STYLE_PLAIN, _("A random input takes %s.\n"),
                      figure_time(result->random_us).text);
    }
    console_print(console, STYLE_PLAIN, "%s\n  - %s\n", _("As an entry of `tests`:"),
                  slow_entry(&arena, problem, result, &result->slowest));
    if (file) {
        console_print(console, STYLE_PLAIN, _("Saved as %s\n"), file);
    }
}

void slow_write_json(JsonWriter *writer, const Problem *problem, const SlowResult *result,
                     const Notes *notes, const char *file) {
    SCOPED_ARENA Arena arena = {0};
    const Outcome *outcome = &result->slowest.outcome;
    json_t *slowest =
        json_pack("{so so sb sb so so}", "cpu_ms", value_ms(outcome->cpu_us, true), "file",
                  value_text(file), "over_limit", outcome->verdict == VERDICT_TLE, "stopped",
                  outcome->stopped, "random_ms", value_ms(result->random_us, result->random_us > 0),
                  "entry", value_text(slow_entry(&arena, problem, result, &result->slowest)));
    double per_second = (double)result->screened * SECOND / (double)MAX(result->search_us, 1);
    writer_members(writer,
                   json_pack("{sI sf so s[] sn so so}", "runs", (json_int_t)result->screened,
                             "runs_per_second", per_second, "wall_ms",
                             value_ms(result->search_us, true), "programs", "failure", "slowest",
                             slowest, "warnings", value_notes(notes, NOTE_ASSUMED, NOTE_WARNING)));
}
