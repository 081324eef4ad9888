// Decides which lanes each stage of running needs, and makes use of their outcomes.
#include "judge/run_matrix.h"
#include "problem/units.h"

#include <math.h>

enum { OPEN_TIME_LIMIT = 30 * SECOND, CROSS_CHECK_SHARE = 15 };

typedef struct {
    Lane *items;
    size_t count;
} Lanes;

static const Outcome skipped = {.verdict = VERDICT_SK, .known = true};

// Outcomes for a solution, with the tests that cannot be judged filled in already.
static Outcome *new_runs(Arena *arena, const ProblemResult *subject, const SolutionResult *result) {
    Outcome *runs = ARENA_NEW(arena, Outcome, subject->test_count);
    for (size_t t = 0; t < subject->test_count; t++) {
        const Test *test = &subject->tests[t];
        if (test->main_failed && result->solution->role == SOLUTION_MAIN) {
            runs[t] = *test->main_failed;
        } else if (!result->program || !test->has_answer) {
            runs[t] = skipped;
            runs[t].message = result->program ? "the main solution wrote no answer" : NULL;
        }
    }
    return runs;
}

static bool derive_time_limit(Judging *judging, ProblemResult *subject) {
    Problem *problem = subject->problem;
    Lanes lanes = {0};
    for (size_t i = 0; i < subject->pacer_count; i++) {
        SolutionResult *pacer = &subject->pacers[i];
        *ARENA_PUSH(judging->arena, lanes.items, lanes.count) =
            (Lane){subject, pacer->program, new_runs(judging->arena, subject, pacer), false,
                   OPEN_TIME_LIMIT};
    }
    if (!lanes_run(judging, lanes.items, lanes.count)) {
        return false;
    }
    int64_t slowest = 0;
    for (size_t i = 0; i < lanes.count; i++) {
        for (size_t t = 0; t < subject->test_count; t++) {
            const Outcome *run = &lanes.items[i].runs[t];
            slowest = run->stopped ? slowest : MAX(slowest, run->cpu_us);
        }
    }
    LimitRule rule = problem->limit_rule;
    double steps = ceil((double)slowest * rule.factor / (double)rule.step_us);
    problem->limits.time_us = (int64_t)MAX(steps, 1) * rule.step_us;
    notes_add(judging->arena, &subject->notes, NOTE_ASSUMED, "derived_time_limit",
              "the time limit is %s: the slowest accepted run, %s, times %g, rounded up",
              figure_time(problem->limits.time_us).text, figure_time(slowest).text, rule.factor);
    return true;
}

bool stage_time_limits(Judging *judging) {
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        ProblemResult *subject = &judging->results->problems[p];
        if (subject->pacer_count > 0 && !derive_time_limit(judging, subject)) {
            return false;
        }
    }
    return true;
}

// A verdict that a package requires of some run may be hiding among the skipped tests.
static bool reopen_if_unproven(const ProblemResult *subject, SolutionResult *result) {
    VerdictSet required = result->solution->expected.required;
    VerdictSet seen = 0;
    for (size_t t = 0; t < subject->test_count; t++) {
        seen |= VERDICT_BIT(result->runs[t].verdict);
    }
    if (!required || (seen & required) || !verdict_in(VERDICT_SK, seen)) {
        return false;
    }
    for (size_t t = 0; t < subject->test_count; t++) {
        result->runs[t].known =
            result->runs[t].verdict != VERDICT_SK || !subject->tests[t].has_answer;
    }
    return true;
}

static Lanes open_lanes(Judging *judging, bool second_pass) {
    Lanes lanes = {0};
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        ProblemResult *subject = &judging->results->problems[p];
        for (size_t i = 0; i < subject->solution_count; i++) {
            SolutionResult *result = &subject->solutions[i];
            result->runs = second_pass ? result->runs : new_runs(judging->arena, subject, result);
            if (result->program && (!second_pass || reopen_if_unproven(subject, result))) {
                *ARENA_PUSH(judging->arena, lanes.items, lanes.count) =
                    (Lane){subject, result->program, result->runs,
                           second_pass || judging->options->all, 0};
            }
        }
    }
    return lanes;
}

bool stage_runs(Judging *judging) {
    for (int pass = 0; pass < (judging->options->purpose == PURPOSE_CHECK ? 2 : 1); pass++) {
        Lanes lanes = open_lanes(judging, pass > 0);
        if (!lanes_run(judging, lanes.items, lanes.count)) {
            return false;
        }
    }
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        ProblemResult *subject = &judging->results->problems[p];
        for (size_t i = 0; i < subject->solution_count; i++) {
            score_solution(judging->arena, subject, &subject->solutions[i]);
            for (size_t t = 0; t < subject->test_count; t++) {
                judging->results->stored_runs += subject->solutions[i].runs[t].cached;
            }
        }
    }
    return true;
}

static void add_cross_check(Judging *judging, ProblemResult *subject, SolutionResult *naive,
                            Lanes *lanes) {
    naive->cross_check = new_runs(judging->arena, subject, naive);
    for (size_t t = 0; t < subject->test_count; t++) {
        if (naive->runs[t].verdict != VERDICT_SK) {
            naive->cross_check[t] = skipped;
        }
    }
    // With the usual margin for stopping, that is a tenth of the limit.
    int64_t limit = MAX(subject->problem->limits.time_us / CROSS_CHECK_SHARE, 1);
    *ARENA_PUSH(judging->arena, lanes->items, lanes->count) =
        (Lane){subject, naive->program, naive->cross_check, true, limit};
}

bool stage_cross_check(Judging *judging) {
    Lanes lanes = {0};
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        ProblemResult *subject = &judging->results->problems[p];
        for (size_t i = 0; i < subject->solution_count; i++) {
            SolutionResult *result = &subject->solutions[i];
            if (result->solution->role == SOLUTION_NAIVE && result->program) {
                add_cross_check(judging, subject, result, &lanes);
            }
        }
    }
    return lanes_run(judging, lanes.items, lanes.count);
}
