// Tries the recipes in the pools of the default plans, and keeps those that variety.h picks. Only
// the choice is stored. The tests that are kept are then made like any other.
#include "base/atomic.h"
#include "base/translate.h"
#include "grammar/shortfall.h"
#include "judge/stages/stages.h"
#include "judge/stages/variety.h"
#include "judge/test_run.h"
#include "trial/tasks/task_type.h"

// A recipe with a cap on its sizes is passed over if the facts force more values than this on it.
enum { LARGEST_LESSER_INPUT = 50000 };

// The choice for one subtask.
typedef struct {
    const ProblemResult *judged;
    size_t subtask;
    Plan *plan;
    Gate gate;
    Trial main; // without a `solution` if the tests get no answers from one
    Digest key;
    Contender *contenders; // per recipe
    atomic_bool *answered; // per recipe: its contender is complete, and other workers may read it
    bool *kept;            // per recipe
    bool is_stored;
    // The first job of the problem on which the main solution failed, or SIZE_MAX. That test is
    // kept, so that the failure is reported, and no later one is tried.
    atomic_size_t *first_failure;
} Choice;

typedef struct {
    Choice *choice;
    size_t recipe;
    Test test;
} Audition;

typedef struct {
    Judging *judging;
    Choice *choices;
    size_t choice_count;
    Audition *auditions;
    size_t audition_count;
} Choosing;

static Digest choice_key(const Judging *judging, const Choice *choice) {
    Digest key = inputs_digest(judging->engine, choice->judged, &choice->gate, choice->subtask);
    digest_add_text(&key, "choice");
    digest_add_number(&key, (int64_t)judging->options->seed);
    digest_add_number(&key, (int64_t)choice->plan->count);
    digest_add_bytes(&key, (Slice){(const char *)choice->plan->pools,
                                   choice->plan->pool_count * sizeof *choice->plan->pools});
    if (choice->main.solution) {
        SCOPED_BUFFER Buffer trial = {0};
        trial_write(&choice->main, &trial);
        digest_add_bytes(&key, buffer_slice(&trial));
    }
    return key;
}

static void list_choices(Choosing *choosing, ProblemResult *judged) {
    Arena *arena = choosing->judging->arena;
    atomic_size_t *first_failure = ARENA_NEW(arena, atomic_size_t, 1);
    atomic_init(first_failure, SIZE_MAX);
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        Plan *plan = &judged->subtasks[s].plan;
        if (plan->pool_count == 0) {
            continue;
        }
        Choice *choice = ARENA_PUSH(arena, choosing->choices, choosing->choice_count);
        *choice = (Choice){.judged = judged,
                           .subtask = s,
                           .plan = plan,
                           .gate = test_gate(arena, judged),
                           .contenders = ARENA_NEW(arena, Contender, plan->count),
                           .answered = ARENA_NEW(arena, atomic_bool, plan->count),
                           .kept = ARENA_NEW(arena, bool, plan->count),
                           .first_failure = first_failure};
        // Inputs that are handed out must stay the same when better outputs replace the main ones.
        bool are_public = task_type(judged->problem->task)->takes_outputs;
        if (judged->wants_main && judged->main && !are_public) {
            Trial trial = test_trial(arena, judged, NULL, judged->main);
            choice->main = trial_for_answers(trial, judged->main);
        }
        choice->key = choice_key(choosing->judging, choice);
    }
}

static bool recall_choice(Worker *worker, void *context, size_t index) {
    Choice *choice = &((Choosing *)context)->choices[index];
    Slice stored = {0};
    choice->is_stored =
        store_get(worker->store, choice->key, &stored) && stored.size == choice->plan->count;
    for (size_t i = 0; choice->is_stored && i < stored.size; i++) {
        choice->kept[i] = stored.data[i];
    }
    return true;
}

static void list_auditions(Choosing *choosing, Choice *choice) {
    const Judging *judging = choosing->judging;
    const Plan *plan = choice->plan;
    for (size_t i = 0; i < plan->count; i++) {
        choice->kept[i] = true;
    }
    for (const Pool *pool = plan->pools; pool < plan->pools + plan->pool_count; pool++) {
        for (size_t i = pool->first; i < pool->first + pool->count; i++) {
            choice->kept[i] = false;
            *ARENA_PUSH(judging->arena, choosing->auditions, choosing->audition_count) =
                (Audition){choice, i,
                           plan_default_test(judging->arena, choice->judged, choice->subtask,
                                             &plan->recipes[i], 1, judging->options->seed)};
        }
    }
}

static bool has_its_size(Worker *worker, const Draw *draw, const Input *input) {
    Shortfall unused;
    return draw->recipe->size_cap
               ? input_size(input) <= LARGEST_LESSER_INPUT
               : !input_shortfall(&worker->scratch, input, draw->region, draw->recipe, &unused);
}

// Where there are few inputs, most recipes repeat one, and the main solution need not run again.
static bool recall_answer(const Choice *choice, Contender *contender) {
    for (size_t i = 0; i < choice->plan->count; i++) {
        if (atomic_load(&choice->answered[i]) &&
            digest_equal(choice->contenders[i].input, contender->input)) {
            *contender = choice->contenders[i];
            return true;
        }
    }
    return false;
}

static bool hear_answer(Worker *worker, const Audition *audition, size_t index) {
    const Choice *choice = audition->choice;
    Contender *contender = &choice->contenders[audition->recipe];
    if (recall_answer(choice, contender)) {
        return true;
    }
    Evaluation evaluation = {0};
    if (!task_type(choice->main.task)
             ->write_answer(worker, &choice->main, buffer_slice(&worker->input.bytes),
                            &evaluation)) {
        return false;
    }
    if (evaluation.outcome.verdict == VERDICT_JE) {
        error_set(&worker->error, FAULT_JUDGE, _("the main solution of %s gets JE on test %s: %s"),
                  choice->judged->problem->name, audition->test.name,
                  translate_message(&worker->scratch, evaluation.outcome.message));
        return false;
    }
    if (evaluation.outcome.verdict == VERDICT_AC) {
        variety_describe(evaluation.output, contender);
        atomic_store(&choice->answered[audition->recipe], true);
    } else {
        contender->is_needed = true;
        atomic_lower(choice->first_failure, index);
    }
    return true;
}

static bool try_recipe(Worker *worker, void *context, size_t index) {
    const Audition *audition = &((const Choosing *)context)->auditions[index];
    const Choice *choice = audition->choice;
    if (index > atomic_load(choice->first_failure)) {
        return true;
    }
    Draw draw = inputs_draw(choice->judged, &audition->test);
    draw.gives_up_early = true;
    Candidate candidate = {0};
    DrawEnd end = DRAW_UNMADE;
    if (!input_draw(worker, &choice->gate, &draw, &candidate, &end)) {
        return false;
    }
    if (end != DRAW_AS_ASKED || !has_its_size(worker, &draw, candidate.input)) {
        return true;
    }
    choice->contenders[audition->recipe] =
        (Contender){.is_usable = true, .input = digest_of(candidate.text)};
    return !choice->main.solution || hear_answer(worker, audition, index);
}

// Other workers may have tried later recipes before the failure was seen. Those are dropped, so
// that the choice is the same for any number of workers.
static void drop_after_failure(const Choosing *choosing) {
    for (size_t i = 0; i < choosing->audition_count; i++) {
        const Audition *audition = &choosing->auditions[i];
        if (i > atomic_load(audition->choice->first_failure)) {
            audition->choice->contenders[audition->recipe] = (Contender){0};
        }
    }
}

static bool make_choice(Worker *worker, void *context, size_t index) {
    const Choice *choice = &((const Choosing *)context)->choices[index];
    if (choice->is_stored) {
        return true;
    }
    variety_pick(choice->plan, choice->contenders, choice->kept);
    if (atomic_load(choice->first_failure) == SIZE_MAX) {
        store_put(worker->store, choice->key,
                  (Slice){(const char *)choice->kept, choice->plan->count});
    }
    return true;
}

static void apply_choice(const Choice *choice) {
    Plan *plan = choice->plan;
    size_t count = 0;
    for (size_t i = 0; i < plan->count; i++) {
        if (choice->kept[i]) {
            plan->recipes[count++] = plan->recipes[i];
        }
    }
    *plan = (Plan){.recipes = plan->recipes, .count = count};
}

bool stage_choose(Judging *judging) {
    Engine *engine = judging->engine;
    Choosing choosing = {.judging = judging};
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        list_choices(&choosing, &judging->results->problems[p]);
    }
    if (choosing.choice_count == 0) {
        return true;
    }
    engine_begin(engine, NULL, 0);
    if (!engine_each(engine, choosing.choice_count, recall_choice, &choosing, judging->error)) {
        return false;
    }
    for (size_t i = 0; i < choosing.choice_count; i++) {
        if (!choosing.choices[i].is_stored) {
            list_auditions(&choosing, &choosing.choices[i]);
        }
    }
    engine_begin(engine, "choosing tests", choosing.audition_count);
    if (!engine_each(engine, choosing.audition_count, try_recipe, &choosing, judging->error)) {
        return false;
    }
    drop_after_failure(&choosing);
    engine_begin(engine, NULL, 0);
    if (!engine_each(engine, choosing.choice_count, make_choice, &choosing, judging->error)) {
        return false;
    }
    for (size_t i = 0; i < choosing.choice_count; i++) {
        apply_choice(&choosing.choices[i]);
    }
    return true;
}
