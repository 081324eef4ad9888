#include "search/harden/dispute.h"

#include "base/translate.h"
#include "search/harden/job/runs.h"

typedef struct {
    Hardening *hardening;
    Suspicion suspicion;
} Replay;

typedef struct {
    Hardening *hardening;
    const Test *test;
} Loading;

bool dispute_is_found(const Hardening *hardening) {
    return hardening->result->dispute.solution != NULL;
}

static Slice copy_of(Arena *arena, Slice text) {
    return (Slice){arena_copy(arena, text), text.size};
}

static void record(Hardening *hardening, const Solution *solution, const Outcome *outcome,
                   const char *where) {
    bool is_main = solution->role == SOLUTION_MAIN;
    Verdict verdict = solution->role == SOLUTION_NAIVE && outcome->untimed != VERDICT_AC
                          ? outcome->untimed
                          : outcome->verdict;
    hardening->result->dispute.solution = solution;
    notes_add(hardening->arena, &hardening->result->notes, NOTE_FINDING,
              is_main ? "main_fails" : "trusted_disagree",
              is_main ? _("%s, the main solution, gets %s on %s, so no test is added%s%s")
                      : _("%s should agree with the main solution, but gets %s on %s, so no test "
                          "is added%s%s"),
              solution->name, verdict_names[verdict], where, outcome->message ? ": " : "",
              outcome->message ? translate_message(hardening->arena, outcome->message) : "");
}

static bool replay(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    Hardening *hardening = ((Replay *)context)->hardening;
    Suspicion suspicion = ((Replay *)context)->suspicion;
    const HardenSetup *setup = &hardening->setup;
    const Solution *solution = hardening->main->solution;
    Outcome outcome;
    Slice answer = {0};
    if (!runs_main_once(worker, setup, suspicion.input, &outcome, &answer)) {
        return false;
    }
    bool failed = outcome.verdict != VERDICT_AC;
    answer = failed ? (Slice){0} : copy_of(hardening->arena, answer);
    if (!failed && suspicion.rival != SIZE_MAX) {
        const Rival *rival = &setup->rivals[suspicion.rival];
        if (!runs_rival_once(worker, setup, suspicion.rival, suspicion.input, answer, &outcome)) {
            return false;
        }
        solution = hardening->before->solutions[rival->index].solution;
        failed = rival_has_failed(rival->role, &outcome);
    }
    if (failed) {
        record(hardening, solution, &outcome, _("a valid input"));
        hardening->result->dispute.input = copy_of(hardening->arena, suspicion.input);
        hardening->result->dispute.answer = answer;
    }
    return true;
}

bool dispute_confirm(Hardening *hardening, Suspicion suspicion) {
    return !suspicion.input.data || dispute_is_found(hardening) ||
           engine_team(hardening->engine, 1, replay, &(Replay){hardening, suspicion},
                       hardening->error);
}

static bool load_test(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    const Loading *loading = context;
    Arena *arena = loading->hardening->arena;
    Dispute *dispute = &loading->hardening->result->dispute;
    const Test *test = loading->test;
    if (!blob_load(worker, &test->input, &worker->input) ||
        (test->has_answer && !blob_load(worker, &test->answer, &worker->answer))) {
        return false;
    }
    dispute->input = copy_of(arena, buffer_slice(&worker->input.bytes));
    if (test->has_answer) {
        dispute->answer = copy_of(arena, buffer_slice(&worker->answer.bytes));
    }
    return true;
}

// The run on a test that shows the solution to be at fault, or null.
static const Outcome *faulty_run(const ProblemResult *judged, const SolutionResult *result,
                                 size_t test) {
    const Solution *solution = result->solution;
    if (solution->role == SOLUTION_MAIN && judged->tests[test].main_failed) {
        return judged->tests[test].main_failed;
    }
    const Outcome *run = &result->runs[test];
    if (run->verdict == VERDICT_SK && result->cross_check) {
        run = &result->cross_check[test];
    }
    if (!run->known || run->verdict == VERDICT_SK || run->verdict == VERDICT_JE) {
        return NULL;
    }
    if (solution_is_trusted(judged->problem, solution) && run == &result->runs[test]) {
        return rival_has_failed(RIVAL_TRUSTED, run) ? run : NULL;
    }
    return solution->role == SOLUTION_NAIVE && rival_has_failed(RIVAL_NAIVE, run) ? run : NULL;
}

bool dispute_find_in(Hardening *hardening, const ProblemResult *judged) {
    for (size_t t = 0; t < judged->test_count; t++) {
        const Test *test = &judged->tests[t];
        for (size_t i = 0; i < judged->solution_count; i++) {
            const SolutionResult *result = &judged->solutions[i];
            const Outcome *run = result->program ? faulty_run(judged, result, t) : NULL;
            if (!run) {
                continue;
            }
            record(hardening, result->solution, run,
                   judged == hardening->before
                       ? arena_format(hardening->arena, _("test %s"), test->name)
                       : _("a valid input"));
            return engine_team(hardening->engine, 1, load_test, &(Loading){hardening, test},
                               hardening->error);
        }
    }
    return true;
}
