#include "search/slow/slow_stress.h"

#include "base/translate.h"
#include "judge/build_plan.h"
#include "trial/tasks/evaluate.h"

const char *slow_entry(Arena *arena, const Problem *problem, const SlowResult *result,
                       const SlowInput *input) {
    SCOPED_BUFFER Buffer keys = {0};
    SCOPED_BUFFER Buffer entry = {0};
    if (problem->subtask_count > 1) {
        buffer_format(&keys, "subtask: %zu\n", result->subtask);
    }
    recipe_print(problem->grammar, input->recipe, input->seed, &keys);
    for (Slice rest = buffer_slice(&keys); rest.size;) {
        Slice line = slice_cut(&rest, '\n');
        buffer_format(&entry, "%s%.*s", entry.size ? ", " : "", SLICE_ARGS(line));
    }
    return arena_format(arena, "{%s}", buffer_string(&entry));
}

static bool build_programs(Engine *engine, Arena *arena, SlowRequest *slow, Error *error) {
    const Problem *problem = slow->gate.problem;
    const Solution *main = problem_solution(problem, SOLUTION_MAIN);
    const Program *promiser = NULL;
    Toolbox *toolbox = ARENA_NEW(arena, Toolbox, 1);
    SolutionResult built = {.solution = slow->solution};
    BuildPlan plan = {.arena = arena, .purpose = PURPOSE_JUDGE};
    build_plan_add_solution(&plan, problem, &built);
    if (main && problem_has_promises(problem)) {
        build_plan_add_main(&plan, problem, main, &promiser);
    }
    build_plan_add_judges(&plan, problem, toolbox);
    build_plan_add_input_tools(&plan, problem, toolbox);
    if (!build_plan_run(&plan, engine, error)) {
        return false;
    }
    if (!built.program) {
        return error_set(error, built.verdict == VERDICT_CE ? FAULT_FINDING : FAULT_JUDGE,
                         _("%s cannot be compiled (%s):\n%s"), slow->solution->name,
                         verdict_names[built.verdict],
                         built.message ? translate_message(arena, built.message) : "");
    }
    slow->trial = trial_new(arena, problem, toolbox, NULL, built.program);
    slow->gate = (Gate){problem, toolbox, trial_for_answers(slow->trial, promiser)};
    return true;
}

static void add_notes(Arena *arena, const Problem *problem, const SlowResult *result,
                      Notes *notes) {
    const SlowInput *broken = &result->broken;
    if (result->refused) {
        notes_add(arena, notes, NOTE_WARNING, "rejected_rounds",
                  _("%zu recipes gave no valid input, and were passed over; the first: %s"),
                  result->refused, result->refusal);
    }
    if (broken->recipe) {
        notes_add(arena, notes, NOTE_WARNING, "slow_search_failure", _("it gets %s on %s: %s"),
                  verdict_names[broken->outcome.verdict],
                  slow_entry(arena, problem, result, broken),
                  broken->outcome.message ? translate_message(arena, broken->outcome.message) : "");
    }
}

bool slow_stress_run(Engine *engine, Arena *arena, const StressRequest *request, SlowResult *result,
                     Notes *notes, Error *error) {
    const Problem *problem = request->problem;
    SlowRequest slow = {.gate.problem = problem,
                        .solution = &request->solution,
                        .subtask = request->subtask,
                        .seed = request->seed,
                        .recipe_limit = request->round_limit,
                        .time_limit_us = request->time_limit_us,
                        .no_fast = request->no_fast};
    if (!build_programs(engine, arena, &slow, error) ||
        !slow_search(engine, arena, &slow, result, error)) {
        return false;
    }
    if (!result->slowest.recipe) {
        error_set(error, FAULT_JUDGE, _("no input of full size could be timed: %s"),
                  result->refusal);
        return error_remedy(error, _("mend what makes the inputs, or narrow them with --subtask"));
    }
    add_notes(arena, problem, result, notes);
    notes_append(arena, notes, &engine->notes);
    return true;
}
