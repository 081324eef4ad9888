// From a problem's entries to its list of tests.
#include "base/translate.h"
#include "judge/stages/stages.h"
#include "trial/tasks/task_type.h"

// A test's seed depends on nothing but the job's seed, its entry's name and its place in the entry.
static uint64_t seed_of(uint64_t seed, const char *name, size_t index) {
    Digest digest = {0};
    digest_add_number(&digest, (int64_t)seed);
    digest_add_text(&digest, name);
    digest_add_number(&digest, (int64_t)index);
    return digest.low;
}

static Test *add_test(Arena *arena, ProblemResult *judged, const TestEntry *entry,
                      const char *name) {
    Test *test = ARENA_PUSH(arena, judged->tests, judged->test_count);
    test->name = name;
    test->entry = entry;
    test->recipe = &entry->recipe;
    test->made_for = entry->subtask;
    return test;
}

Test plan_default_test(Arena *arena, const ProblemResult *judged, size_t subtask,
                       const Recipe *recipe, size_t number, uint64_t seed) {
    const char *name = judged->problem->subtask_count > 1
                           ? arena_format(arena, "s%zu-%s-%02zu", subtask + 1, recipe->name, number)
                           : arena_format(arena, "auto-%s-%02zu", recipe->name, number);
    return (Test){.name = name,
                  .entry = problem_default_entry(judged->problem),
                  .recipe = recipe,
                  .made_for = subtask + 1,
                  .number = number,
                  .seed = seed_of(seed, name, 0)};
}

void plan_add_default_test(Arena *arena, ProblemResult *judged, const TestEntry *entry,
                           size_t subtask, const Recipe *recipe, size_t number, uint64_t seed) {
    Test test = plan_default_test(arena, judged, subtask, recipe, number, seed);
    test.entry = entry;
    *ARENA_PUSH(arena, judged->tests, judged->test_count) = test;
}

static int plan_in_force(const Problem *problem, const JudgeOptions *options) {
    if (problem->stated_plan) {
        return problem->stated_plan;
    }
    bool records_anew = options->update_digests && options->seed == RECORDED_SEED;
    return problem->recorded_plan && !records_anew ? problem->recorded_plan : NEWEST_PLAN;
}

static Plan first_plan(Arena *arena, const Region *region) {
    Plan plan = {0};
    const Recipe *recipes = plan_default(arena, region, &plan.count);
    plan.recipes = ARENA_NEW(arena, Recipe, plan.count);
    for (size_t i = 0; i < plan.count; i++) {
        plan.recipes[i] = recipes[i];
        plan.recipes[i].first_plan = true;
    }
    return plan;
}

static void list_recipes(Arena *arena, ProblemResult *judged, uint64_t seed) {
    const Problem *problem = judged->problem;
    size_t *shares = ARENA_NEW(arena, size_t, problem->subtask_count);
    if (problem->test_count) {
        problem_share_tests(problem, shares);
    }
    for (size_t s = 0; s < problem->subtask_count; s++) {
        SubtaskTests *subtask = &judged->subtasks[s];
        PlanRequest request = {.seed = seed_of(seed, "plan", s),
                               .subtask_count = problem->subtask_count,
                               .scores_each_test = problem->subtasks[s].scoring == SCORING_TEST,
                               .test_count = shares[s],
                               .runs_tools = problem->validator_count ||
                                             problem->subtasks[s].validator.path ||
                                             problem_repair(problem, s + 1)->path};
        subtask->plan = judged->plan == FIRST_PLAN ? first_plan(arena, &subtask->region)
                                                   : plan_new(arena, &subtask->region, &request);
    }
}

// Under `test_count` its tests are listed later: see fill.h.
static void add_default_plan(Arena *arena, ProblemResult *judged, const TestEntry *entry,
                             uint64_t seed) {
    for (size_t s = 0; s < judged->problem->subtask_count && !judged->problem->test_count; s++) {
        const Plan *plan = &judged->subtasks[s].plan;
        for (size_t i = 0; i < plan->count; i++) {
            plan_add_default_test(arena, judged, entry, s, &plan->recipes[i], 1, seed);
        }
    }
}

// Finds each subtask's region, and the measures whose bounds its tests should reach.
static void list_measures(Arena *arena, ProblemResult *judged) {
    const Problem *problem = judged->problem;
    judged->subtasks = ARENA_NEW(arena, SubtaskTests, problem->subtask_count);
    for (size_t s = 0; s < problem->subtask_count && problem->grammar; s++) {
        SubtaskTests *subtask = &judged->subtasks[s];
        subtask->region = problem_region(arena, problem, s);
        subtask->coverage = coverage_new(arena, &subtask->region);
        subtask->measures = coverage_measures(subtask->coverage, &subtask->measure_count);
    }
}

static void list_tests(Arena *arena, ProblemResult *judged, uint64_t seed) {
    for (size_t e = 0; e < judged->problem->entry_count; e++) {
        const TestEntry *entry = &judged->problem->entries[e];
        if (entry->kind == ENTRY_DEFAULT) {
            add_default_plan(arena, judged, entry, seed);
        } else if (entry->count == 0) {
            add_test(arena, judged, entry, entry->name);
        }
        for (size_t i = 0; i < entry->count; i++) {
            const char *name =
                arena_format(arena, "%s-%02zu", entry->name, entry->first_number + i + 1);
            Test *test = add_test(arena, judged, entry, name);
            test->number = i + 1;
            test->seed = entry->has_seed ? entry->seed + i : seed_of(seed, entry->name, i);
        }
    }
}

static bool some_answer_is_missing(const ProblemResult *judged) {
    for (size_t e = 0; e < judged->problem->entry_count; e++) {
        const TestEntry *entry = &judged->problem->entries[e];
        if (!entry->answer_path && !entry->generator_answers) {
            return true;
        }
    }
    return false;
}

// Decides whether a main solution has to write answers, and fails if one is needed but not listed.
static bool plan_answers(Judging *judging, ProblemResult *judged) {
    const Problem *problem = judged->problem;
    const Solution *main = problem_solution(problem, SOLUTION_MAIN);
    if (problem_has_promises(problem) && main && main->outputs) {
        notes_add(
            judging->arena, &judged->notes, NOTE_WARNING, "promises_not_held",
            _("the main solution is not a program, so the promises about `answer` are not held"));
    }
    if (problem_has_promises(problem) && !main) {
        notes_add(judging->arena, &judged->notes, NOTE_WARNING, "promises_not_held",
                  _("no solution has `role: main`, so the promises about `answer` are not held"));
    }
    judged->wants_main = task_wants_answers(problem) && some_answer_is_missing(judged);
    if (!judged->wants_main || main) {
        return true;
    }
    if (judged->solution_count == 0) {
        notes_add(judging->arena, &judged->notes, NOTE_WARNING, "no_main",
                  _("no solution has `role: main`, so the tests have no answers"));
        return true;
    }
    error_in(judging->error, problem->path, _("no solution has `role: main` to write the answers"));
    error_move_to(judging->error, (Place){problem->source, 0});
    return error_remedy(judging->error,
                        _("list one under `solutions`: {file: main.cpp, role: main}"));
}

bool stage_plan(Judging *judging) {
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        ProblemResult *judged = &judging->results->problems[p];
        judged->plan = plan_in_force(judged->problem, judging->options);
        list_measures(judging->arena, judged);
        if (problem_default_entry(judged->problem)) {
            list_recipes(judging->arena, judged, judging->options->seed);
        }
        if (!plan_answers(judging, judged)) {
            return false;
        }
    }
    return true;
}

bool stage_list(Judging *judging) {
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        list_tests(judging->arena, &judging->results->problems[p], judging->options->seed);
    }
    return true;
}
