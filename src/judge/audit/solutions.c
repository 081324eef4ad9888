// Compares each solution with what is expected of it, and says where it falls short.
#include "base/path.h"
#include "base/translate.h"
#include "judge/audit/audit.h"
#include "judge/group_tags.h"
#include "judge/time_limit_range.h"
#include "problem/units.h"

// The solution being audited.
typedef struct {
    Arena *arena;
    ProblemResult *judged;
    SolutionResult *result;
    const char *name; // as the notes call it
} Audit;

static const char *describe_run(const Audit *audit, size_t test) {
    return run_describe(audit->arena, &audit->judged->tests[test], &audit->result->runs[test]);
}

// Notes that the solution does not do what is expected. `test` shows it, or is SIZE_MAX.
static void note_unmet(const Audit *audit, const char *code, size_t test, const char *message) {
    Notes *notes = &audit->judged->notes;
    audit->result->met = false;
    notes_add(audit->arena, notes, NOTE_FINDING, code, "%s", message);
    notes->items[notes->count - 1].solution =
        (size_t)(audit->result - audit->judged->solutions) + 1;
    notes->items[notes->count - 1].test = test == SIZE_MAX ? 0 : test + 1;
}

// For a solution that should pass every subtask.
static void mark_failed_subtasks(const Audit *audit) {
    for (size_t s = 0; s < audit->judged->problem->subtask_count; s++) {
        SubtaskResult *subtask = &audit->result->subtasks[s];
        subtask->unexpected |= subtask->verdict != VERDICT_AC && subtask->verdict != VERDICT_SK;
    }
}

// For a run that should not have failed as it did.
static void mark_subtasks_of(const Audit *audit, size_t test) {
    for (size_t s = 0; s < audit->judged->problem->subtask_count; s++) {
        audit->result->subtasks[s].unexpected |= subtasks_have(&audit->judged->counted_in[test], s);
    }
}

// "WA or TLE".
static const char *verdict_list(Arena *arena, VerdictSet set) {
    const char *list = NULL;
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (verdict_in(verdict, set)) {
            const char *name = verdict_names[verdict];
            list = list ? arena_format(arena, _("%s or %s"), list, name) : name;
        }
    }
    return list;
}

static void check_score(const Audit *audit) {
    const SolutionResult *result = audit->result;
    const Expectation *expected = &result->expected;
    if (!expected->has_score || !result->score_known) {
        return;
    }
    // A score that only rounds to the full one is not full.
    bool wants_full = expected->low >= problem_points(audit->judged->problem);
    double lowest = wants_full ? expected->low : expected->low - expectation_slack(expected);
    if (result->score >= lowest && result->score <= expected->high + expectation_slack(expected)) {
        return;
    }
    Figure score = figure_points(result->score);
    Figure range = figure_range(expected->low, expected->high);
    size_t test = result->score < expected->low ? result->deciding_test : SIZE_MAX;
    const char *message =
        test == SIZE_MAX
            ? arena_format(audit->arena, _("%s scores %s, not %s"), audit->name, score.text,
                           range.text)
            : arena_format(audit->arena, _("%s scores %s, not %s; it gets %s"), audit->name,
                           score.text, range.text, describe_run(audit, test));
    const Problem *problem = audit->judged->problem;
    if (problem_default_entry(problem) && !problem->stated_plan && !problem->recorded_plan) {
        message =
            arena_format(audit->arena, "%s\n%s", message,
                         _("  remedy: if that score was set on the default tests of an "
                           "earlier release, `plan: 1` in the problem file keeps those tests"));
    }
    note_unmet(audit, "unexpected_score", test, message);
    if (wants_full) {
        mark_failed_subtasks(audit);
    }
}

static void check_subtasks(const Audit *audit) {
    const SolutionResult *result = audit->result;
    if (!result->expected.by_subtask) {
        return;
    }
    for (size_t s = 0; s < audit->judged->problem->subtask_count; s++) {
        SubtaskResult *subtask = &result->subtasks[s];
        VerdictSet allowed = result->expected.by_subtask[s];
        bool was_judged = subtask->score_known && subtask->verdict != VERDICT_SK &&
                          subtask->verdict != VERDICT_JE;
        if (!allowed || !was_judged || verdict_in(subtask->verdict, allowed)) {
            continue;
        }
        size_t test = subtask->deciding_test;
        const char *got =
            test == SIZE_MAX ? verdict_names[subtask->verdict] : describe_run(audit, test);
        subtask->unexpected = true;
        note_unmet(audit, "unexpected_verdict", test,
                   arena_format(audit->arena, _("%s should get %s on subtask %zu, but gets %s"),
                                audit->name, verdict_list(audit->arena, allowed), s + 1, got));
    }
}

static void check_tag(const Audit *audit, const GroupTag *tag) {
    const Outcome *runs = audit->result->runs;
    size_t breach = group_tag_breach(audit->judged, runs, tag);
    if (breach != SIZE_MAX) {
        note_unmet(audit, "unexpected_verdict", breach,
                   arena_format(audit->arena, _("%s is listed as %s, but gets %s"), audit->name,
                                tag->label, describe_run(audit, breach)));
        mark_subtasks_of(audit, breach);
    } else if (group_tag_lacks_verdict(audit->judged, runs, tag)) {
        note_unmet(audit, "unexpected_verdict", SIZE_MAX,
                   arena_format(audit->arena, _("%s is listed as %s, but gets %s on no test"),
                                audit->name, tag->label,
                                verdict_list(audit->arena, tag->required)));
    }
}

// Wherever the naive solution finishes, even too late, its output must be right.
static void check_naive(const Audit *audit) {
    size_t agreed = 0;
    for (size_t t = 0; t < audit->judged->test_count; t++) {
        const Outcome *run = solution_run(audit->result, t);
        if (run->untimed == VERDICT_WA || run->untimed == VERDICT_PC) {
            const Test *test = &audit->judged->tests[t];
            note_unmet(
                audit, "naive_disagrees", t,
                arena_format(audit->arena,
                             test->entry->answer_path
                                 ? _("%s disagrees with the answer on test %s: %s")
                                 : _("%s disagrees with the main solution on test %s: %s"),
                             audit->name, test->name,
                             translate_message(audit->arena, run->message ? run->message : "")));
            mark_subtasks_of(audit, t);
            return;
        }
        agreed += run->verdict != VERDICT_SK && run->untimed == VERDICT_AC;
    }
    if (agreed == 0) {
        notes_add(audit->arena, &audit->judged->notes, NOTE_WARNING, "naive_finishes_nothing",
                  _("%s finishes no test, so it confirms no answer"), audit->name);
    }
}

static void note_slow_passes(const Audit *audit) {
    const ProblemResult *judged = audit->judged;
    const Intent *intents = solution_intents(audit->arena, judged, audit->result);
    int64_t limit = judged->limits.time_us;
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        const SubtaskResult *subtask = &audit->result->subtasks[s];
        if (intents[s] != INTENT_TOO_SLOW || subtask->verdict != VERDICT_AC) {
            continue;
        }
        TimeLimitRange limit_range = time_limit_range_find(audit->arena, judged);
        limit_range.ceiling =
            (WorstTime){.solution = audit->result, .subtask = s, .cpu_us = subtask->max_cpu_us};
        const char *advice = time_limit_range_advice(audit->arena, limit_range);
        if (judged->problem->subtasks[s].scoring == SCORING_TEST &&
            subtask->min_cpu_us > limit_range.floor.cpu_us) {
            advice = arena_format(audit->arena, _("%s It loses every test there only under %s."),
                                  advice, figure_time(subtask->min_cpu_us).text);
        }
        notes_add(audit->arena, &audit->judged->notes, NOTE_WARNING, "slow_solution_passes",
                  _("%s is meant to be too slow for subtask %zu, but passes it in %s of the %s "
                    "limit. %s"),
                  audit->name, s + 1, figure_share(subtask->max_cpu_us, limit).text,
                  figure_time(limit).text, advice);
    }
}

static bool expects_compile_error(const Audit *audit) {
    const VerdictSet *allowed = audit->result->expected.by_subtask;
    for (size_t s = 0; allowed && s < audit->judged->problem->subtask_count; s++) {
        if (verdict_in(VERDICT_CE, allowed[s])) {
            return true;
        }
    }
    return false;
}

// False, with a finding, for a compile error that is not expected.
static bool check_compiled(const Audit *audit) {
    const SolutionResult *result = audit->result;
    if (result->verdict != VERDICT_CE || expects_compile_error(audit)) {
        return true;
    }
    note_unmet(
        audit, "compile_error", SIZE_MAX,
        arena_format(audit->arena, "%s\n%s",
                     arena_format(audit->arena, _("%s does not compile:"), audit->name),
                     translate_message(audit->arena, result->message ? result->message : "")));
    mark_failed_subtasks(audit);
    return false;
}

// For a solution that the problem lists.
static void check_listed(const Audit *audit) {
    const SolutionResult *result = audit->result;
    if (!check_compiled(audit)) {
        return;
    }
    if (result->solution->role == SOLUTION_MAIN && result->deciding_test != SIZE_MAX &&
        result->verdict != VERDICT_JE) {
        note_unmet(audit, "main_fails", result->deciding_test,
                   arena_format(audit->arena, _("%s is the main solution, but gets %s"),
                                audit->name, describe_run(audit, result->deciding_test)));
        mark_failed_subtasks(audit);
        return;
    }
    check_subtasks(audit);
    for (size_t i = 0; i < result->expected.tag_count; i++) {
        check_tag(audit, &result->expected.tags[i]);
    }
    if (result->met) {
        check_score(audit);
    }
    GroupTag overall = group_tag_overall(&result->expected);
    check_tag(audit, &overall);
    if (result->solution->role == SOLUTION_NAIVE) {
        check_naive(audit);
    }
    note_slow_passes(audit);
}

// Null if the judge was never at fault with this solution.
static const char *first_judge_error(const Audit *audit) {
    const SolutionResult *result = audit->result;
    if (!solution_was_judged(result) && result->verdict == VERDICT_JE) {
        return translate_message(audit->arena, result->message);
    }
    for (size_t t = 0; t < audit->judged->test_count; t++) {
        if (result->runs[t].verdict == VERDICT_JE) {
            return describe_run(audit, t);
        }
    }
    return NULL;
}

static void note_judge_error(const Audit *audit) {
    const char *what = first_judge_error(audit);
    if (what) {
        notes_add(audit->arena, &audit->judged->notes, NOTE_FAILURE, "judge_error",
                  _("%s could not be judged: %s"), audit->name, what);
    }
}

static void note_borderline(const Audit *audit) {
    size_t count = 0;
    size_t first = 0;
    for (size_t t = 0; t < audit->judged->test_count; t++) {
        if (audit->result->runs[t].borderline) {
            first = count == 0 ? t : first;
            count++;
        }
    }
    if (count) {
        notes_add(audit->arena, &audit->judged->notes, NOTE_WARNING, "borderline",
                  ngettext_("%s is borderline on %zu test, first %s at %s: another machine may "
                            "judge it otherwise",
                            "%s is borderline on %zu tests, first %s at %s: another machine may "
                            "judge it otherwise",
                            count),
                  audit->name, count, audit->judged->tests[first].name,
                  figure_time(audit->result->runs[first].cpu_us).text);
    }
}

// Whether the way that a solution is listed rules out a WA on the test. A score below the full one
// does not: that is also how a wrong solution is listed.
static bool is_meant_to_be_right(const ProblemResult *judged, const SolutionResult *result,
                                 size_t test) {
    const Expectation *expected = &result->expected;
    for (size_t s = 0; expected->by_subtask && s < judged->problem->subtask_count; s++) {
        VerdictSet allowed = expected->by_subtask[s];
        if (subtasks_have(&judged->counted_in[test], s) && allowed &&
            !verdict_in(VERDICT_WA, allowed)) {
            return true;
        }
    }
    return result->solution->role == SOLUTION_NAIVE ||
           (expected->has_score && expected->low >= problem_points(judged->problem)) ||
           (expected->permitted && !verdict_in(VERDICT_WA, expected->permitted));
}

static size_t count_unexpected_wrong_answers(const ProblemResult *judged, size_t test) {
    size_t count = 0;
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SolutionResult *result = &judged->solutions[i];
        count += !result->met && result->runs[test].verdict == VERDICT_WA &&
                 is_meant_to_be_right(judged, result, test);
    }
    return count;
}

// If the main solution writes a wrong answer, it is the right solutions that get WA.
static void note_main_in_doubt(Arena *arena, ProblemResult *judged) {
    const Solution *main = problem_solution(judged->problem, SOLUTION_MAIN);
    if (!main) {
        return;
    }
    for (size_t t = 0; t < judged->test_count; t++) {
        bool answer_from_file = judged->tests[t].entry->answer_path != NULL;
        size_t count = answer_from_file ? 0 : count_unexpected_wrong_answers(judged, t);
        if (count >= 2) {
            notes_add(
                arena, &judged->notes, NOTE_WARNING, "main_in_doubt",
                _("%zu solutions that miss their expectations get WA on test %s, so the fault may "
                  "be in the main solution, %s, which wrote its answer"),
                count, judged->tests[t].name, path_name(main->name));
            return;
        }
    }
}

static void audit_solution(const Audit *audit, Purpose purpose) {
    SolutionResult *result = audit->result;
    double full = problem_points(audit->judged->problem);
    result->met = true;
    result->expected = result->solution->expected;
    if (purpose == PURPOSE_JUDGE || result->solution->role == SOLUTION_MAIN) {
        result->expected.has_score = true;
        result->expected.low = full;
        result->expected.high = full;
    }
    note_judge_error(audit);
    switch (purpose) {
    case PURPOSE_CHECK:
        check_listed(audit);
        break;
    case PURPOSE_JUDGE:
        result->met = result->score >= full && result->verdict != VERDICT_CE;
        break;
    case PURPOSE_BENCH:
        check_compiled(audit);
        break;
    case PURPOSE_GRADE:
    case PURPOSE_TESTS:
        break;
    }
    result->met &= result->score_known;
    note_borderline(audit);
    if (result->windows_hint) {
        notes_add(audit->arena, &audit->judged->notes, NOTE_WARNING, "windows_habit", "%s: %s",
                  audit->name, translate_message(audit->arena, result->windows_hint));
    }
}

void audit_solutions(Arena *arena, ProblemResult *judged, Purpose purpose) {
    for (size_t i = 0; i < judged->solution_count; i++) {
        SolutionResult *result = &judged->solutions[i];
        const char *name =
            purpose == PURPOSE_GRADE ? result->solution->name : solution_short_name(judged, result);
        audit_solution(&(Audit){arena, judged, result, name}, purpose);
    }
    if (purpose == PURPOSE_CHECK) {
        note_main_in_doubt(arena, judged);
    }
}
