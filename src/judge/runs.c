// Decides which lanes each stage of running needs, and makes use of their outcomes.
#include "judge/run_matrix.h"
#include "problem/units.h"

#include <math.h>

enum { OPEN_TIME_LIMIT = 30 * SECOND, CROSS_CHECK_SHARE = 15 };

typedef struct {
    MatrixRow *items;
    size_t count;
} Lanes;

static const Outcome skipped = {.verdict = VERDICT_SK, .known = true};

// Outcomes for a solution, with the tests that cannot be judged filled in already.
static Outcome *new_runs(Arena *arena, const ProblemResult *judged, const SolutionResult *result) {
    Outcome *runs = ARENA_NEW(arena, Outcome, judged->test_count);
    for (size_t t = 0; t < judged->test_count; t++) {
        const Test *test = &judged->tests[t];
        if (test->main_failed && result->solution->role == SOLUTION_MAIN) {
            runs[t] = *test->main_failed;
        } else if (!result->program || !test->has_answer) {
            runs[t] = skipped;
            runs[t].message = result->program ? "the main solution wrote no answer" : NULL;
        }
    }
    return runs;
}

static bool derive_time_limit(Judging *judging, ProblemResult *judged) {
    Problem *problem = judged->problem;
    Lanes rows = {0};
    for (size_t i = 0; i < judged->limit_setter_count; i++) {
        SolutionResult *pacer = &judged->limit_setters[i];
        *ARENA_PUSH(judging->arena, rows.items, rows.count) =
            (MatrixRow){judged, pacer->program, new_runs(judging->arena, judged, pacer), false,
                        OPEN_TIME_LIMIT};
    }
    if (!run_matrix_fill(judging, rows.items, rows.count)) {
        return false;
    }
    int64_t slowest = 0;
    for (size_t i = 0; i < rows.count; i++) {
        for (size_t t = 0; t < judged->test_count; t++) {
            const Outcome *run = &rows.items[i].runs[t];
            slowest = run->stopped ? slowest : MAX(slowest, run->cpu_us);
        }
    }
    LimitRule rule = problem->limit_rule;
    double steps = ceil((double)slowest * rule.factor / (double)rule.step_us);
    problem->limits.time_us = (int64_t)MAX(steps, 1) * rule.step_us;
    judged->limits.time_us = problem->limits.time_us;
    notes_add(judging->arena, &judged->notes, NOTE_ASSUMED, "derived_time_limit",
              "the time limit is %s: the slowest accepted run, %s, times %g, rounded up",
              figure_time(problem->limits.time_us).text, figure_time(slowest).text, rule.factor);
    return true;
}

bool stage_time_limits(Judging *judging) {
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        ProblemResult *judged = &judging->results->problems[p];
        if (judged->limit_setter_count > 0 && !derive_time_limit(judging, judged)) {
            return false;
        }
    }
    return true;
}

// A verdict that a package requires of some run may be hiding among the skipped tests.
static bool reopen_if_unproven(const ProblemResult *judged, SolutionResult *result) {
    VerdictSet required = result->solution->expected.required;
    VerdictSet seen = 0;
    for (size_t t = 0; t < judged->test_count; t++) {
        seen |= VERDICT_BIT(result->runs[t].verdict);
    }
    if (!required || (seen & required) || !verdict_in(VERDICT_SK, seen)) {
        return false;
    }
    for (size_t t = 0; t < judged->test_count; t++) {
        result->runs[t].known =
            result->runs[t].verdict != VERDICT_SK || !judged->tests[t].has_answer;
    }
    return true;
}

static Lanes open_lanes(Judging *judging, bool second_pass) {
    Lanes rows = {0};
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        ProblemResult *judged = &judging->results->problems[p];
        for (size_t i = 0; i < judged->solution_count; i++) {
            SolutionResult *result = &judged->solutions[i];
            result->runs = second_pass ? result->runs : new_runs(judging->arena, judged, result);
            if (result->program && (!second_pass || reopen_if_unproven(judged, result))) {
                *ARENA_PUSH(judging->arena, rows.items, rows.count) = (MatrixRow){
                    judged, result->program, result->runs, second_pass || judging->options->all, 0};
            }
        }
    }
    return rows;
}

bool stage_runs(Judging *judging) {
    for (int pass = 0; pass < (judging->options->purpose == PURPOSE_CHECK ? 2 : 1); pass++) {
        Lanes rows = open_lanes(judging, pass > 0);
        if (!run_matrix_fill(judging, rows.items, rows.count)) {
            return false;
        }
    }
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        ProblemResult *judged = &judging->results->problems[p];
        for (size_t i = 0; i < judged->solution_count; i++) {
            score_solution(judging->arena, judged, &judged->solutions[i]);
            for (size_t t = 0; t < judged->test_count; t++) {
                judging->results->stored_runs += judged->solutions[i].runs[t].cached;
            }
        }
    }
    return true;
}

static void add_cross_check(Judging *judging, ProblemResult *judged, SolutionResult *naive,
                            Lanes *rows) {
    naive->cross_check = new_runs(judging->arena, judged, naive);
    for (size_t t = 0; t < judged->test_count; t++) {
        if (naive->runs[t].verdict != VERDICT_SK) {
            naive->cross_check[t] = skipped;
        }
    }
    // With the usual margin for stopping, that is a tenth of the limit.
    int64_t limit = MAX(judged->problem->limits.time_us / CROSS_CHECK_SHARE, 1);
    *ARENA_PUSH(judging->arena, rows->items, rows->count) =
        (MatrixRow){judged, naive->program, naive->cross_check, true, limit};
}

bool stage_cross_check(Judging *judging) {
    Lanes rows = {0};
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        ProblemResult *judged = &judging->results->problems[p];
        for (size_t i = 0; i < judged->solution_count; i++) {
            SolutionResult *result = &judged->solutions[i];
            if (result->solution->role == SOLUTION_NAIVE && result->program) {
                add_cross_check(judging, judged, result, &rows);
            }
        }
    }
    return run_matrix_fill(judging, rows.items, rows.count);
}
