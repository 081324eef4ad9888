// The stages that run solutions. Each lists the rows that it needs, has the run matrix fill them
// in, and makes use of the outcomes.
#include "base/translate.h"
#include "judge/group_tags.h"
#include "judge/stages/run_matrix.h"
#include "judge/stages/score.h"
#include "judge/stages/stages.h"
#include "problem/units.h"

#include <math.h>

enum {
    OPEN_TIME_LIMIT = 30 * SECOND, // for the runs that a time limit is derived from
    // A cross-check has the time limit divided by this. A run is stopped at 1.5 times its limit,
    // which makes a tenth of the problem's.
    CROSS_CHECK_DIVISOR = 15,
};

typedef struct {
    MatrixRow *items;
    size_t count;
} RowList;

static const Outcome skipped = {.verdict = VERDICT_SK, .known = true};

static void add_row(Arena *arena, RowList *rows, MatrixRow row) {
    *ARENA_PUSH(arena, rows->items, rows->count) = row;
}

// Outcomes for a solution, with the tests that cannot be judged filled in already.
static Outcome *new_runs(Arena *arena, const ProblemResult *judged, const SolutionResult *result,
                         bool has_program) {
    Outcome *runs = ARENA_NEW(arena, Outcome, judged->test_count);
    for (size_t t = 0; t < judged->test_count; t++) {
        const Test *test = &judged->tests[t];
        if (test->main_failed && result->solution->role == SOLUTION_MAIN) {
            runs[t] = *test->main_failed;
        } else if (!has_program) {
            runs[t] = skipped;
        } else if (result->outputs && result->outputs[t].refusal.known) {
            runs[t] = result->outputs[t].refusal;
        } else if (!test->has_answer) {
            runs[t] = skipped;
            runs[t].message = NC_("stored", "the main solution wrote no answer");
        }
    }
    return runs;
}

// Time limits that packages leave open

static int64_t slowest_finished_run(const RowList *rows) {
    int64_t slowest_us = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const MatrixRow *row = &rows->items[i];
        for (size_t t = 0; t < row->judged->test_count; t++) {
            if (!row->runs[t].stopped) {
                slowest_us = MAX(slowest_us, row->runs[t].cpu_us);
            }
        }
    }
    return slowest_us;
}

static bool limit_is_unknown(Judging *judging, const ProblemResult *judged, const char *why) {
    return error_set(judging->error, FAULT_JUDGE, _("cannot find the time limit of %s: %s"),
                     judged->problem->name, why);
}

// A run that could not be timed may have been the slowest. A limit found without it could fail
// right solutions.
static bool require_all_timed(Judging *judging, const ProblemResult *judged, const RowList *rows) {
    for (size_t i = 0; i < rows->count; i++) {
        for (size_t t = 0; t < judged->test_count; t++) {
            const Outcome *run = &rows->items[i].runs[t];
            if (run->verdict == VERDICT_JE && run->wall_us == 0) {
                return limit_is_unknown(judging, judged, run->message);
            }
        }
    }
    return true;
}

static bool derive_time_limit(Judging *judging, ProblemResult *judged) {
    Arena *arena = judging->arena;
    RowList rows = {0};
    for (size_t i = 0; i < judged->limit_setter_count; i++) {
        const SolutionResult *setter = &judged->limit_setters[i];
        if (setter->verdict == VERDICT_JE) {
            return limit_is_unknown(judging, judged, setter->message);
        }
        if (!setter->program) {
            notes_add(arena, &judged->notes, NOTE_WARNING, "limit_setter_missing",
                      _("%s does not compile, so the time limit is found without it"),
                      setter->solution->name);
            continue;
        }
        add_row(arena, &rows,
                (MatrixRow){.judged = judged,
                            .program = setter->program,
                            .runs = new_runs(arena, judged, setter, true),
                            .all = true,
                            .time_limit_us = OPEN_TIME_LIMIT});
    }
    if (rows.count == 0) {
        notes_add(arena, &judged->notes, NOTE_ASSUMED, "derived_time_limit",
                  _("the time limit is %s, since no accepted solution could be timed"),
                  figure_time(judged->limits.time_us).text);
        return true;
    }
    if (!run_matrix_fill(judging, rows.items, rows.count) ||
        !require_all_timed(judging, judged, &rows)) {
        return false;
    }
    int64_t slowest_us = slowest_finished_run(&rows);
    LimitRule rule = judged->problem->limit_rule;
    double steps = ceil((double)slowest_us * rule.factor / (double)rule.step_us);
    judged->limits.time_us = (int64_t)MAX(steps, 1) * rule.step_us;
    notes_add(arena, &judged->notes, NOTE_ASSUMED, "derived_time_limit",
              _("the time limit is %s: the slowest accepted run, %s, times %g, rounded up"),
              figure_time(judged->limits.time_us).text, figure_time(slowest_us).text, rule.factor);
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

// The solutions' runs

// A row for each solution that has outputs or a program, or may yet get one. Outcomes so far are
// kept.
static RowList list_solutions(Judging *judging) {
    bool compiling = builds_left(&judging->builds->backlog) > 0;
    RowList rows = {0};
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        ProblemResult *judged = &judging->results->problems[p];
        for (size_t i = 0; i < judged->solution_count; i++) {
            SolutionResult *result = &judged->solutions[i];
            const Build *awaited = compiling ? build_plan_awaited(judging->builds, result) : NULL;
            bool has_program = solution_was_judged(result) || awaited;
            if (!result->runs || !has_program) {
                result->runs = new_runs(judging->arena, judged, result, has_program);
            }
            if (has_program) {
                add_row(judging->arena, &rows,
                        (MatrixRow){.judged = judged,
                                    .program = result->program,
                                    .name = result->solution->name,
                                    .outputs = result->outputs,
                                    .awaited = awaited,
                                    .runs = result->runs,
                                    .all = judging->options->all || result->outputs});
            }
        }
    }
    return rows;
}

static bool run_every_solution(Judging *judging) {
    RowList rows = list_solutions(judging);
    if (builds_left(&judging->builds->backlog) > 0) {
        if (!run_matrix_fill_while_compiling(judging, rows.items, rows.count) ||
            !build_plan_finish(judging->builds, judging->error)) {
            return false;
        }
        rows = list_solutions(judging);
    }
    return run_matrix_fill(judging, rows.items, rows.count);
}

// A package may require a verdict of some run: a solution in Kattis's `time_limit_exceeded` must
// get TLE somewhere. If no run has it so far, a skipped one might, and so is made pending again.
// Returns whether there is such a run.
static bool forget_skips(const ProblemResult *judged, Outcome *runs, const GroupTag *tag) {
    if (!group_tag_lacks_verdict(judged, runs, tag)) {
        return false;
    }
    bool has_any = false;
    for (size_t t = 0; t < judged->test_count; t++) {
        if (runs[t].verdict == VERDICT_SK && judged->tests[t].has_answer &&
            group_tag_covers(tag, &judged->tests[t])) {
            runs[t].known = false;
            has_any = true;
        }
    }
    return has_any;
}

static bool forget_skips_for_tags(const ProblemResult *judged, const SolutionResult *result) {
    const Expectation *expected = &result->solution->expected;
    GroupTag overall = group_tag_overall(expected);
    bool has_any = forget_skips(judged, result->runs, &overall);
    for (size_t i = 0; i < expected->tag_count; i++) {
        has_any |= forget_skips(judged, result->runs, &expected->tags[i]);
    }
    return has_any;
}

static bool seek_required_verdicts(Judging *judging) {
    RowList rows = {0};
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        const ProblemResult *judged = &judging->results->problems[p];
        for (size_t i = 0; i < judged->solution_count; i++) {
            const SolutionResult *result = &judged->solutions[i];
            if (result->program && forget_skips_for_tags(judged, result)) {
                add_row(judging->arena, &rows,
                        (MatrixRow){.judged = judged,
                                    .program = result->program,
                                    .runs = result->runs,
                                    .all = true});
            }
        }
    }
    return run_matrix_fill(judging, rows.items, rows.count);
}

bool stage_runs(Judging *judging) {
    if (!run_every_solution(judging)) {
        return false;
    }
    if (judging->options->purpose == PURPOSE_CHECK && !seek_required_verdicts(judging)) {
        return false;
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

// The naive solutions' cross-checks

static MatrixRow start_cross_check(Arena *arena, const ProblemResult *judged,
                                   SolutionResult *naive) {
    naive->cross_check = new_runs(arena, judged, naive, true);
    for (size_t t = 0; t < judged->test_count; t++) {
        bool already_run = naive->runs[t].verdict != VERDICT_SK;
        if (already_run) {
            naive->cross_check[t] = skipped;
        }
    }
    return (MatrixRow){.judged = judged,
                       .program = naive->program,
                       .runs = naive->cross_check,
                       .all = true,
                       .time_limit_us = MAX(judged->limits.time_us / CROSS_CHECK_DIVISOR, 1)};
}

bool stage_cross_check(Judging *judging) {
    RowList rows = {0};
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        ProblemResult *judged = &judging->results->problems[p];
        for (size_t i = 0; i < judged->solution_count; i++) {
            SolutionResult *result = &judged->solutions[i];
            if (result->solution->role == SOLUTION_NAIVE && result->program) {
                add_row(judging->arena, &rows, start_cross_check(judging->arena, judged, result));
            }
        }
    }
    return run_matrix_fill(judging, rows.items, rows.count);
}
