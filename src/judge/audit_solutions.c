// Holds each solution against what is expected of it, and says where it falls short.
#include "base/path.h"
#include "judge/stages.h"
#include "judge/time_limit_range.h"
#include "problem/units.h"

// Scores are shown to two decimals, so `score: 33.33` must match a third of 100.
#define SCORE_SLACK 0.005

typedef struct {
    Arena *arena;
    ProblemResult *judged;
    SolutionResult *result;
    const char *name;
} Audit;

// "WA on test big-01: line 3: expected ...".
static const char *describe_run(const Audit *audit, const Outcome *runs, size_t test) {
    const Outcome *run = &runs[test];
    return arena_format(audit->arena, "%s on test %s%s%s", verdict_names[run->verdict],
                        audit->judged->tests[test].name, run->message ? ": " : "",
                        run->message ? run->message : "");
}

static void miss(const Audit *audit, const char *code, const char *what) {
    audit->result->met = false;
    notes_add(audit->arena, &audit->judged->notes, NOTE_FINDING, code, "%s %s", audit->name, what);
}

static const char *verdict_list(Arena *arena, VerdictSet set) {
    const char *list = "";
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (verdict_in(verdict, set)) {
            list = arena_format(arena, "%s%s%s", list, *list ? " or " : "", verdict_names[verdict]);
        }
    }
    return list;
}

static void check_score(const Audit *audit) {
    const SolutionResult *result = audit->result;
    const Expectation *expected = &result->expected;
    bool wants_full = expected->low >= problem_points(audit->judged->problem);
    if (!expected->has_score || !result->score_known ||
        (result->score >= expected->low - (wants_full ? 0 : SCORE_SLACK) &&
         result->score <= expected->high + SCORE_SLACK)) {
        return;
    }
    bool failed = result->score < expected->low && result->deciding_test != SIZE_MAX;
    miss(audit, "unexpected_score",
         arena_format(audit->arena, "scores %s, not %s%s%s", figure_points(result->score).text,
                      figure_range(expected->low, expected->high).text, failed ? "; it gets " : "",
                      failed ? describe_run(audit, result->runs, result->deciding_test) : ""));
}

static void check_subtasks(const Audit *audit) {
    const SolutionResult *result = audit->result;
    for (size_t s = 0; result->expected.by_subtask && s < audit->judged->problem->subtask_count;
         s++) {
        const SubtaskResult *subtask = &result->subtasks[s];
        VerdictSet allowed = result->expected.by_subtask[s];
        if (!allowed || verdict_in(subtask->verdict, allowed) || !subtask->score_known ||
            subtask->verdict == VERDICT_SK || subtask->verdict == VERDICT_JE) {
            continue;
        }
        miss(audit, "unexpected_verdict",
             arena_format(audit->arena, "should get %s on subtask %zu, but gets %s",
                          verdict_list(audit->arena, allowed), s + 1,
                          subtask->deciding_test == SIZE_MAX
                              ? verdict_names[subtask->verdict]
                              : describe_run(audit, result->runs, subtask->deciding_test)));
    }
}

// What a package's folder says of every run, and of some run.
static void check_label(const Audit *audit) {
    const SolutionResult *result = audit->result;
    const Expectation *expected = &result->expected;
    VerdictSet neutral = VERDICT_BIT(VERDICT_SK) | VERDICT_BIT(VERDICT_JE);
    VerdictSet seen = 0;
    for (size_t t = 0; t < audit->judged->test_count; t++) {
        seen |= VERDICT_BIT(result->runs[t].verdict);
        if (expected->permitted && (seen & ~(expected->permitted | neutral))) {
            miss(audit, "unexpected_verdict",
                 arena_format(audit->arena, "is listed as %s, but gets %s", expected->label,
                              describe_run(audit, result->runs, t)));
            return;
        }
    }
    if (expected->required && !(seen & expected->required) && !verdict_in(VERDICT_JE, seen)) {
        miss(audit, "unexpected_verdict",
             arena_format(audit->arena, "is listed as %s, but gets %s on no test", expected->label,
                          verdict_list(audit->arena, expected->required)));
    }
}

static void check_naive(const Audit *audit) {
    const SolutionResult *naive = audit->result;
    size_t agreed = 0;
    for (size_t t = 0; t < audit->judged->test_count; t++) {
        bool skipped = naive->runs[t].verdict == VERDICT_SK && naive->cross_check;
        const Outcome *run = skipped ? &naive->cross_check[t] : &naive->runs[t];
        if (run->untimed == VERDICT_WA || run->untimed == VERDICT_PC) {
            const Test *test = &audit->judged->tests[t];
            miss(audit, "naive_disagrees",
                 arena_format(audit->arena, "disagrees with %s on test %s: %s",
                              test->entry->answer_path ? "the answer" : "the main solution",
                              test->name, run->message ? run->message : ""));
            return;
        }
        agreed += run->verdict != VERDICT_SK && run->untimed == VERDICT_AC;
    }
    if (agreed == 0) {
        notes_add(audit->arena, &audit->judged->notes, NOTE_WARNING, "naive_finishes_nothing",
                  "%s finishes no test, so it confirms no answer", audit->name);
    }
}

static void note_slow_passes(const Audit *audit) {
    const ProblemResult *judged = audit->judged;
    const Intent *intents = solution_intents(audit->arena, judged, audit->result);
    int64_t limit = judged->problem->limits.time_us;
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        const SubtaskResult *subtask = &audit->result->subtasks[s];
        if (intents[s] != INTENT_TOO_SLOW || subtask->verdict != VERDICT_AC) {
            continue;
        }
        TimeLimitRange limit_range = {time_limit_range_find(audit->arena, judged).floor,
                                      {audit->result, s, subtask->max_cpu_us, false}};
        const char *rest = "";
        if (judged->problem->subtasks[s].scoring == SCORING_TEST &&
            subtask->min_cpu_us > limit_range.floor.cpu_us) {
            rest = arena_format(audit->arena, " It loses every test there only under %s.",
                                figure_time(subtask->min_cpu_us).text);
        }
        notes_add(audit->arena, &audit->judged->notes, NOTE_WARNING, "slow_solution_passes",
                  "%s is meant to be too slow for subtask %zu, but passes it in %s of the %s "
                  "limit. %s%s",
                  audit->name, s + 1, figure_share(subtask->max_cpu_us, limit).text,
                  figure_time(limit).text, time_limit_range_advice(audit->arena, limit_range),
                  rest);
    }
}

static bool expects_no_build(const Audit *audit) {
    const VerdictSet *allowed = audit->result->expected.by_subtask;
    for (size_t s = 0; allowed && s < audit->judged->problem->subtask_count; s++) {
        if (verdict_in(VERDICT_CE, allowed[s])) {
            return true;
        }
    }
    return false;
}

static bool check_compiled(const Audit *audit) {
    const SolutionResult *result = audit->result;
    if (result->verdict != VERDICT_CE || expects_no_build(audit)) {
        return true;
    }
    miss(audit, "compile_error",
         arena_format(audit->arena, "does not compile:\n%s",
                      result->message ? result->message : ""));
    return false;
}

static void check_listed(const Audit *audit) {
    const SolutionResult *result = audit->result;
    if (!check_compiled(audit)) {
        return;
    }
    if (result->solution->role == SOLUTION_MAIN && result->deciding_test != SIZE_MAX &&
        result->verdict != VERDICT_JE) {
        miss(audit, "main_fails",
             arena_format(audit->arena, "is the main solution, but gets %s",
                          describe_run(audit, result->runs, result->deciding_test)));
        return;
    }
    check_subtasks(audit);
    if (result->met) {
        check_score(audit);
    }
    check_label(audit);
    if (result->solution->role == SOLUTION_NAIVE) {
        check_naive(audit);
    }
    note_slow_passes(audit);
}

// One note for the first fault of the judge in each solution's runs.
static void note_judge_errors(const Audit *audit) {
    SolutionResult *result = audit->result;
    const char *what = !result->program && result->verdict == VERDICT_JE ? result->message : NULL;
    for (size_t t = 0; t < audit->judged->test_count && !what; t++) {
        what = result->runs[t].verdict == VERDICT_JE ? describe_run(audit, result->runs, t) : NULL;
    }
    if (what) {
        notes_add(audit->arena, &audit->judged->notes, NOTE_FAILURE, "judge_error",
                  "%s could not be judged: %s", audit->name, what);
    }
}

static void note_borderline(const Audit *audit) {
    size_t count = 0;
    size_t first = 0;
    for (size_t t = audit->judged->test_count; t-- > 0;) {
        count += audit->result->runs[t].borderline;
        first = audit->result->runs[t].borderline ? t : first;
    }
    if (count) {
        notes_add(audit->arena, &audit->judged->notes, NOTE_WARNING, "borderline",
                  "%s is borderline on %zu test%s, first %s at %s: another machine may judge it "
                  "otherwise",
                  audit->name, count, count == 1 ? "" : "s", audit->judged->tests[first].name,
                  figure_time(audit->result->runs[first].cpu_us).text);
    }
}

// A wrong answer makes the right solutions look wrong.
static void doubt_main(Arena *arena, ProblemResult *judged) {
    const Solution *main = problem_solution(judged->problem, SOLUTION_MAIN);
    for (size_t t = 0; main && t < judged->test_count; t++) {
        size_t dissenters = 0;
        for (size_t i = 0; i < judged->solution_count && !judged->tests[t].answer.path; i++) {
            const SolutionResult *result = &judged->solutions[i];
            dissenters += !result->met && result->runs[t].verdict == VERDICT_WA;
        }
        if (dissenters >= 2) {
            notes_add(
                arena, &judged->notes, NOTE_WARNING, "main_in_doubt",
                "%zu solutions that miss their expectations get WA on test %s, so the fault may "
                "be in the main solution, %s, which wrote its answer",
                dissenters, judged->tests[t].name, path_name(main->name));
            return;
        }
    }
}

void audit_solutions(Arena *arena, ProblemResult *judged, Purpose purpose) {
    double full = problem_points(judged->problem);
    for (size_t i = 0; i < judged->solution_count; i++) {
        SolutionResult *result = &judged->solutions[i];
        Audit audit = {arena, judged, result,
                       purpose == PURPOSE_GRADE ? result->solution->name
                                                : solution_short_name(judged, result)};
        result->met = true;
        result->expected = result->solution->expected;
        if (purpose == PURPOSE_JUDGE || result->solution->role == SOLUTION_MAIN) {
            result->expected.has_score = true;
            result->expected.low = result->expected.high = full;
        }
        note_judge_errors(&audit);
        if (purpose == PURPOSE_CHECK) {
            check_listed(&audit);
        } else if (purpose == PURPOSE_BENCH) {
            check_compiled(&audit);
        } else if (purpose == PURPOSE_JUDGE) {
            result->met = result->score >= full && result->verdict != VERDICT_CE;
        }
        result->met &= result->score_known;
        note_borderline(&audit);
        if (result->windows_hint) {
            notes_add(arena, &judged->notes, NOTE_WARNING, "windows_habit", "%s: %s", audit.name,
                      result->windows_hint);
        }
    }
    if (purpose == PURPOSE_CHECK) {
        doubt_main(arena, judged);
    }
}
