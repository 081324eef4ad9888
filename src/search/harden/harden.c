#include "search/harden/harden.h"

#include "base/translate.h"
#include "engine/work_source.h"
#include "search/harden/choice/turns.h"
#include "search/harden/dispute.h"
#include "search/harden/entries.h"
#include "search/harden/explore.h"
#include "search/harden/outcome.h"
#include "search/harden/packs.h"
#include "search/harden/prepare.h"
#include "search/harden/stoppers.h"
#include "search/harden/survey.h"
#include "search/harden/sweep.h"

#include <string.h>

// How much of the search's time has passed when each stage ends, in percent. The rest is for slow
// inputs, which matter more while a listed solution scores too much.
enum { SURVEY_END = 20, EXPLORING_END = 80 };
enum { SURVEY_END_WITH_GOALS = 8, EXPLORING_END_WITH_GOALS = 50, SWEEP_END = 65 };
// What the last survey may take, as a part of the search's time.
enum { LAST_SURVEY_DIVISOR = 8 };

static bool judge_as_it_stands(Hardening *hardening) {
    const ProblemResult *before = hardening->before = outcome_judge(hardening, hardening->problem);
    if (!before) {
        return false;
    }
    const Solution *main = problem_solution(hardening->problem, SOLUTION_MAIN);
    hardening->main = &before->solutions[main - hardening->problem->solutions];
    if (!hardening->main->program) {
        return error_set(hardening->error, FAULT_FINDING,
                         _("the main solution %s does not compile:\n%s"), main->name,
                         hardening->main->message ? hardening->main->message : "");
    }
    for (const Note *note = before->notes.items; note < before->notes.items + before->notes.count;
         note++) {
        if (strcmp(note->code, "invalid_test") == 0) {
            notes_add(hardening->arena, &hardening->result->notes, NOTE_WARNING, note->code, "%s",
                      note->message);
        }
    }
    return dispute_find_in(hardening, before);
}

static void open_choice(Hardening *hardening) {
    pool_open(&hardening->pool, &hardening->setup);
    hardening->chooser = (Chooser){.arena = hardening->arena,
                                   .pool = &hardening->pool,
                                   .judged = hardening->before,
                                   .mutants = hardening->mutants,
                                   .goals = hardening->goals,
                                   .goal_count = hardening->goal_count};
    chooser_open(&hardening->chooser);
}

static void note_limits(const Hardening *hardening) {
    const Problem *problem = hardening->problem;
    Notes *notes = &hardening->result->notes;
    size_t replaceable = 0;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        replaceable += hardening->chooser.defaults[s];
    }
    if (problem->test_count && replaceable == 0) {
        notes_add(hardening->arena, notes, NOTE_WARNING, "no_room",
                  _("`test_count` is %zu, and no default test is left to replace, so none can be "
                    "added\n  remedy: list `default` under `tests`, and raise `test_count`"),
                  problem->test_count);
    }
}

static void note_signals(const Hardening *hardening) {
    bool has_edges = false;
    for (size_t i = 0; i < hardening->pool.count && !has_edges; i++) {
        const Prospect *prospect = &hardening->pool.items[i]->prospect;
        for (size_t f = 0; f < prospect->feature_count; f++) {
            has_edges |= feature_signal(prospect->features[f]) == SIGNAL_EDGE;
        }
    }
    if (!has_edges) {
        notes_add(
            hardening->arena, &hardening->result->notes, NOTE_ASSUMED, "no_coverage",
            _("the paths through %s cannot be traced, so tests are chosen by the other signals"),
            solution_short_name(hardening->before, hardening->main));
    }
}

static bool search(Hardening *hardening, bool *killed) {
    HardenResult *result = hardening->result;
    bool has_goals = false;
    for (size_t g = 0; g < hardening->goal_count; g++) {
        has_goals |= solution_scores_too_much(hardening->problem, hardening->goals[g].result);
    }
    int end = has_goals ? EXPLORING_END_WITH_GOALS : EXPLORING_END;
    int survey_end = has_goals ? SURVEY_END_WITH_GOALS : SURVEY_END;
    hardening->started_at = clock_now();
    // Without a grammar there is no search for slow inputs, so these stages take its time.
    int slack = hardening->problem->grammar ? 0 : 100 - (has_goals ? SWEEP_END : EXPLORING_END);
    int64_t sweep_end = hardening_deadline(hardening, SWEEP_END + slack);
    bool done = survey_before(hardening, hardening_deadline(hardening, survey_end), killed) &&
                explore(hardening, hardening_deadline(hardening, end + slack)) &&
                (dispute_is_found(hardening) || sweep_pool(hardening, sweep_end)) &&
                (dispute_is_found(hardening) || stoppers_take(hardening)) &&
                (dispute_is_found(hardening) || stoppers_take_slow(hardening));
    result->search_us = clock_now() - hardening->started_at;
    result->workers = work_source_worker_count(hardening->engine);
    return done;
}

static void count_mutants(Hardening *hardening, const bool *before, const bool *after) {
    HardenResult *result = hardening->result;
    result->mutant_count = hardening->mutant_count;
    for (size_t m = 0; m < hardening->mutant_count; m++) {
        result->killed_before += before[m];
        result->killed_after += after[m];
        if (!after[m]) {
            *ARENA_PUSH(hardening->arena, result->survivors, result->survivor_count) =
                (SurvivingMutant){hardening->mutants[m].line, hardening->mutants[m].change};
        }
    }
}

// Gives the judging with the new tests, which is the first one if there are none; or null.
static const ProblemResult *strengthen(Hardening *hardening) {
    if (!prepare_programs(hardening)) {
        return NULL;
    }
    open_choice(hardening);
    note_limits(hardening);
    bool *killed_before = ARENA_NEW(hardening->arena, bool, hardening->mutant_count);
    bool *killed_after = ARENA_NEW(hardening->arena, bool, hardening->mutant_count);
    if (!search(hardening, killed_before)) {
        return NULL;
    }
    const ProblemResult *after = hardening->before;
    if (!dispute_is_found(hardening)) {
        note_signals(hardening);
        engine_begin(hardening->engine, "choosing", 0);
        turns_choose_new(&hardening->chooser);
        if (!packs_take(hardening)) {
            return NULL;
        }
    }
    if (!dispute_is_found(hardening)) {
        turns_fill(&hardening->chooser);
        after = outcome_settle(hardening);
    }
    if (!after || (after != hardening->before && !dispute_find_in(hardening, after))) {
        return NULL;
    }
    if (dispute_is_found(hardening) || after == hardening->before) {
        hardening->result->added_count = 0;
        count_mutants(hardening, killed_before, killed_before);
        return hardening->before;
    }
    int64_t limit_us = hardening->request->time_limit_us;
    int64_t deadline = limit_us ? clock_now() + limit_us / LAST_SURVEY_DIVISOR : 0;
    if (!survey_after(hardening, after, deadline, killed_after)) {
        return NULL;
    }
    count_mutants(hardening, killed_before, killed_after);
    return after;
}

bool harden_run(Engine *engine, Arena *arena, const HardenRequest *request, HardenResult *result,
                Error *error) {
    *result = (HardenResult){0};
    Hardening hardening = {.engine = engine,
                           .arena = arena,
                           .request = request,
                           .problem = request->problem,
                           .result = result,
                           .error = error};
    const ProblemResult *after = NULL;
    if (prepare_sources(&hardening) && judge_as_it_stands(&hardening)) {
        after = dispute_is_found(&hardening) ? hardening.before : strengthen(&hardening);
    }
    if (after) {
        outcome_compare(&hardening, after);
    }
    engine_begin(engine, NULL, 0);
    chooser_close(&hardening.chooser);
    pool_close(&hardening.pool);
    harden_setup_free(&hardening.setup);
    return after != NULL;
}

bool harden_save(const Problem *problem, const HardenResult *result, Error *error) {
    return result->added_count == 0 || entries_save(problem, result, error);
}
