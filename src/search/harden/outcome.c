#include "search/harden/outcome.h"

#include "base/text.h"
#include "base/translate.h"
#include "judge/judge.h"
#include "problem/units.h"
#include "search/harden/entries.h"
#include "search/harden/job/inputs.h"

#include <string.h>

enum { SHOWN_INPUT = 400 };

typedef struct {
    Hardening *hardening;
    const Pick *pick;
    AddedTest *added;
} Remaking;

static const ProblemResult *judge(Hardening *hardening, const Problem *problem) {
    JudgeOptions options = {.purpose = PURPOSE_CHECK, .seed = 1};
    Assignment assignment = {problem, problem->solutions, problem->solution_count};
    Results results;
    if (!judge_run(hardening->engine, hardening->arena, &options, &assignment, 1, &results,
                   hardening->error)) {
        return NULL;
    }
    return results.problems;
}

// Fails if the judging did.
static bool check_judging(Hardening *hardening, const ProblemResult *judged) {
    const Notes *notes = &judged->notes;
    for (size_t i = 0; i < notes->count; i++) {
        if (notes->items[i].kind == NOTE_FAILURE) {
            return error_set(hardening->error, FAULT_JUDGE, "%s", notes->items[i].message);
        }
    }
    return true;
}

const ProblemResult *outcome_judge(Hardening *hardening, const Problem *problem) {
    const ProblemResult *judged = judge(hardening, problem);
    return judged && check_judging(hardening, judged) ? judged : NULL;
}

// Its index, or SIZE_MAX.
static size_t find_test(const ProblemResult *judged, const char *name) {
    for (size_t t = 0; t < judged->test_count; t++) {
        if (strcmp(judged->tests[t].name, name) == 0) {
            return t;
        }
    }
    return SIZE_MAX;
}

static bool store_as_file(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    const Remaking *remaking = context;
    Candidate candidate;
    return origin_make(worker, &remaking->hardening->setup, &remaking->pick->item->prospect.origin,
                       &candidate) &&
           (candidate.fault ||
            entry_for(remaking->hardening, remaking->pick, candidate.text, remaking->added));
}

// Where points are shared among tests, a new one that a solution passes gives it points. That must
// not open a subtask in which it is meant to earn nothing. Gives such a solution, or null.
static const SolutionResult *find_let_in(const Hardening *hardening, const ProblemResult *after,
                                         size_t test) {
    const Problem *problem = hardening->problem;
    for (size_t i = 0; i < after->solution_count; i++) {
        const SolutionResult *was = &hardening->before->solutions[i];
        const SolutionResult *now = &after->solutions[i];
        if (!now->program || outcome_credit(&now->runs[test]) == 0 ||
            solution_scores_too_much(problem, was) || !solution_scores_too_much(problem, now)) {
            continue;
        }
        for (size_t s = 0; s < problem->subtask_count; s++) {
            if (subtasks_have(&after->counted_in[test], s) && was->subtasks[s].score == 0 &&
                now->subtasks[s].score > 0) {
                return was;
            }
        }
    }
    return NULL;
}

// Notes it if some solution could not be judged on a new test, as when the checker gives up.
static bool cannot_be_judged(Hardening *hardening, const ProblemResult *after, size_t test,
                             const AddedTest *added) {
    for (size_t i = 0; i < after->solution_count; i++) {
        const SolutionResult *solution = &after->solutions[i];
        if (solution->program && solution->runs[test].verdict == VERDICT_JE) {
            const char *message = solution->runs[test].message;
            const char *input = added->file
                                    ? text_printable(hardening->arena, added->text, SHOWN_INPUT)
                                    : added->keys;
            notes_add(hardening->arena, &hardening->result->notes, NOTE_WARNING, "test_not_judged",
                      _("%s is left out, as %s could not be judged on it: %s\nThe input:\n%s"),
                      added->name, solution->solution->name,
                      message ? translate_message(hardening->arena, message) : "", input);
            return true;
        }
    }
    return false;
}

// Holds each new test against its pick, and mends or drops it. `*changed` says whether any was.
static bool review(Hardening *hardening, const ProblemResult *after, bool *changed) {
    HardenResult *result = hardening->result;
    Pick *picks = hardening->chooser.picks;
    const SolutionResult *let_in = NULL;
    size_t kept = 0;
    size_t too_easy = 0;
    *changed = false;
    for (size_t i = 0; i < result->added_count; i++) {
        AddedTest added = result->added[i];
        size_t test = find_test(after, added.name);
        bool is_same = test != SIZE_MAX && digest_equal(after->tests[test].input.digest,
                                                        picks[i].item->prospect.digest);
        if (is_same && cannot_be_judged(hardening, after, test, &added)) {
            *changed = true;
            continue;
        }
        bool was_file = added.file != NULL;
        if (!is_same && !was_file &&
            !engine_team(hardening->engine, 1, store_as_file,
                         &(Remaking){hardening, &picks[i], &added}, hardening->error)) {
            return false;
        }
        const SolutionResult *passer =
            is_same && !picks[i].stops ? find_let_in(hardening, after, test) : NULL;
        *changed |= !is_same || passer;
        if (passer) {
            let_in = passer;
            too_easy++;
        } else if (!is_same && (was_file || !added.file)) {
            notes_add(hardening->arena, &result->notes, NOTE_WARNING, "test_not_repeatable",
                      _("%s (%s) is left out, as it did not come out the same, or valid, when made "
                        "again; a generator or validator may use chance or a clock"),
                      added.name, added.reason);
        } else {
            picks[kept] = picks[i];
            result->added[kept++] = added;
        }
    }
    result->added_count = kept;
    if (let_in) {
        notes_add(hardening->arena, &result->notes, NOTE_WARNING, "tests_too_easy",
                  ngettext_("%zu test is left out for giving points to solutions, such as %s, in a "
                            "subtask where they are meant to earn none",
                            "%zu tests are left out for giving points to solutions, such as %s, in "
                            "a subtask where they are meant to earn none",
                            too_easy),
                  too_easy, solution_short_name(hardening->before, let_in));
    }
    return true;
}

// The tests that stop a solution go first, and then the files, so that a judging can stop early.
static void order_picks(Arena *arena, Chooser *chooser) {
    enum { STOPS, IS_FILE, IS_REMADE, RANKS };
    Pick *ordered = ARENA_NEW(arena, Pick, chooser->pick_count);
    size_t count = 0;
    for (int rank = 0; rank < RANKS; rank++) {
        for (const Pick *pick = chooser->picks; pick < chooser->picks + chooser->pick_count;
             pick++) {
            int own = pick->item->prospect.text.data ? IS_FILE : IS_REMADE;
            if ((pick->stops ? STOPS : own) == rank) {
                ordered[count++] = *pick;
            }
        }
    }
    chooser->picks = ordered;
}

const ProblemResult *outcome_settle(Hardening *hardening) {
    HardenResult *result = hardening->result;
    Chooser *chooser = &hardening->chooser;
    order_picks(hardening->arena, chooser);
    result->added = ARENA_NEW(hardening->arena, AddedTest, chooser->pick_count);
    for (const Pick *pick = chooser->picks; pick < chooser->picks + chooser->pick_count; pick++) {
        if (!entry_for(hardening, pick, pick->item->prospect.text,
                       &result->added[result->added_count++])) {
            return NULL;
        }
    }
    while (result->added_count) {
        const Problem *problem = entries_try(hardening);
        const ProblemResult *after = problem ? judge(hardening, problem) : NULL;
        bool changed = false;
        if (!after || !review(hardening, after, &changed)) {
            return NULL;
        }
        if (!changed) {
            return check_judging(hardening, after) ? after : NULL;
        }
    }
    return hardening->before;
}

static const char *describe_expected(Arena *arena, const Expectation *expected) {
    return expected->has_score
               ? arena_format(arena,
                              expected->by_subtask ? _("%s is expected, with its `verdicts`")
                                                   : _("%s is expected"),
                              figure_range(expected->low, expected->high).text)
               : _("its `verdicts` are not met");
}

// The first new test that it fails in a subtask where it has lost points, or null.
static const char *find_culprit(const Hardening *hardening, const ProblemResult *after,
                                const ScoreChange *change) {
    const HardenResult *result = hardening->result;
    for (size_t s = 0; s < hardening->problem->subtask_count; s++) {
        for (size_t i = 0; i < result->added_count &&
                           change->after->subtasks[s].score < change->before->subtasks[s].score;
             i++) {
            size_t test = find_test(after, result->added[i].name);
            Verdict verdict = change->after->runs[test].verdict;
            if (subtasks_have(&after->counted_in[test], s) && verdict != VERDICT_AC &&
                verdict != VERDICT_SK) {
                return arena_format(hardening->arena, _("; it gets %s on %s, in subtask %zu"),
                                    verdict_names[verdict], result->added[i].name, s + 1);
            }
        }
    }
    return "";
}

void outcome_compare(Hardening *hardening, const ProblemResult *after) {
    const Problem *problem = hardening->problem;
    HardenResult *result = hardening->result;
    Arena *arena = hardening->arena;
    for (size_t i = 0; i < after->solution_count; i++) {
        ScoreChange *change = ARENA_PUSH(arena, result->scores, result->score_count);
        *change = (ScoreChange){&hardening->before->solutions[i], &after->solutions[i],
                                solution_scores_too_much(problem, &after->solutions[i])};
        const char *name = solution_short_name(after, change->after);
        const char *expected = describe_expected(arena, &change->after->solution->expected);
        Figure score = figure_points(change->after->score);
        if (change->scores_too_much && !result->dispute.solution) {
            notes_add(arena, &result->notes, NOTE_FINDING, "still_scores_too_much",
                      _("%s scores %s, where %s\n  remedy: search for longer with --for, or with "
                        "another --seed; or the solution may be better than is stated"),
                      name, score.text, expected);
        } else if (change->after->score < change->before->score &&
                   solution_scores_too_little(problem, change->after)) {
            notes_add(arena, &result->notes, NOTE_WARNING, "below_stated_score",
                      _("with the new tests %s scores %s, where %s%s\n  remedy: mend the solution, "
                        "or change what is stated"),
                      name, score.text, expected, find_culprit(hardening, after, change));
        }
    }
    if (problem->test_count) {
        result->replaced = hardening->before->test_count + result->added_count - after->test_count;
    }
    if (problem->digests_path && result->added_count) {
        notes_add(arena, &result->notes, NOTE_WARNING, "digests_outdated",
                  _("%s does not record the new tests; once they are added, run `setjudge check "
                    "--update-digests`"),
                  problem->digests_path);
    }
}
