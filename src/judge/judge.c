#include "judge/judge.h"

#include "base/translate.h"
#include "engine/work_source.h"
#include "judge/audit/audit.h"
#include "judge/stages/stages.h"

enum { ATTEMPTS = 3 };

static Throughput measure_throughput(Engine *engine, Tally before, int64_t wall_us) {
    Tally after = engine_tally(engine);
    Throughput throughput = {.runs = after.runs - before.runs,
                             .wall_us = wall_us,
                             .workers = work_source_worker_count(engine)};
    double elapsed_us = (double)MAX(wall_us, 1);
    double busy_us = (double)(after.busy_us - before.busy_us);
    throughput.runs_per_second = (double)throughput.runs * SECOND / elapsed_us;
    throughput.mb_per_second = (double)(after.bytes - before.bytes) / elapsed_us;
    throughput.core_use = MIN(busy_us / elapsed_us / (double)throughput.workers, 1);
    return throughput;
}

static bool run_solutions(Judging *judging) {
    Tally before = engine_tally(judging->engine);
    int64_t start = clock_now();
    judging->compiling_us = 0;
    if (!stage_time_limits(judging) || !stage_runs(judging)) {
        return false;
    }
    if (judging->options->purpose == PURPOSE_CHECK && !stage_cross_check(judging)) {
        return false;
    }
    int64_t wall_us =
        clock_now() - start - judging->compiling_us / (int64_t)judging->engine->worker_count;
    judging->results->throughput = measure_throughput(judging->engine, before, wall_us);
    return true;
}

static bool audit(Judging *judging) {
    const JudgeOptions *options = judging->options;
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        ProblemResult *judged = &judging->results->problems[p];
        audit_solutions(judging->arena, judged, options->purpose);
        if (options->purpose == PURPOSE_CHECK &&
            !audit_digests(judging->arena, judged, options, judging->error)) {
            return false;
        }
        audit_tests(judging->arena, judged, options->purpose);
        notes_silence(judging->arena, &judged->notes, judged->problem->silenced);
    }
    return true;
}

// The solutions that set a time limit which the package leaves open.
static void list_limit_setters(Arena *arena, ProblemResult *judged) {
    const Problem *problem = judged->problem;
    for (size_t i = 0; i < problem->solution_count; i++) {
        if (problem->solutions[i].sets_time_limit) {
            *ARENA_PUSH(arena, judged->limit_setters, judged->limit_setter_count) =
                (SolutionResult){.solution = &problem->solutions[i]};
        }
    }
}

static ProblemResult new_result(Arena *arena, const Assignment *assignment) {
    const Problem *problem = assignment->problem;
    ProblemResult judged = {.problem = problem,
                            .limits = problem->limits,
                            .solutions =
                                ARENA_NEW(arena, SolutionResult, assignment->solution_count),
                            .solution_count = assignment->solution_count};
    notes_append(arena, &judged.notes, &problem->notes);
    for (size_t i = 0; i < judged.solution_count; i++) {
        judged.solutions[i].solution = &assignment->solutions[i];
    }
    if (problem->limit_rule.factor > 0 && judged.solution_count > 0) {
        list_limit_setters(arena, &judged);
    }
    return judged;
}

static void set_speed(Arena *arena, ProblemResult *judged, double speed) {
    judged->speed = speed > 0 ? speed : 1;
    if (judged->speed != 1) {
        notes_add(arena, &judged->notes, NOTE_ASSUMED, "estimated",
                  _("times and scores are estimates, for a machine %g times as fast as this one"),
                  speed);
    }
}

static bool attempt(Judging *judging, const Assignment *assignments, size_t count) {
    Results *results = judging->results;
    *results = (Results){.problems = ARENA_NEW(judging->arena, ProblemResult, count),
                         .problem_count = count};
    for (size_t i = 0; i < count; i++) {
        results->problems[i] = new_result(judging->arena, &assignments[i]);
        results->problems[i].purpose = judging->options->purpose;
        set_speed(judging->arena, &results->problems[i], judging->options->speed);
    }
    static bool (*const steps[])(Judging *) = {stage_plan,    stage_build,   stage_choose,
                                               stage_list,    stage_inputs,  stage_outputs,
                                               stage_answers, run_solutions, audit};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (!steps[i](judging)) {
            return false;
        }
    }
    return true;
}

// A damaged test stops the judging. A damaged program only turns its own runs into JE.
static bool met_damage(Engine *engine, bool done) {
    bool damaged_program = engine->toolchain && toolchain_take_damage(engine->toolchain);
    return damaged_program || (!done && atomic_load(&engine->stale));
}

static void describe_machine(Arena *arena, const Engine *engine, Results *results) {
    results->machine = placement_describe(arena, &engine->placement);
    IN_ENGLISH;
    results->machine_in_english = placement_describe(arena, &engine->placement);
}

bool judge_run(Engine *engine, Arena *arena, const JudgeOptions *options,
               const Assignment *assignments, size_t count, Results *results, Error *error) {
    engine->checks_blobs_early = options->purpose == PURPOSE_TESTS;
    int64_t start = clock_now();
    Judging judging = {
        .engine = engine, .arena = arena, .options = options, .results = results, .error = error};
    // A cached file that turns out damaged or deleted is made again by starting over, which costs
    // little, since every result so far is stored.
    bool done = attempt(&judging, assignments, count);
    for (int i = 1; i < ATTEMPTS && met_damage(engine, done); i++) {
        done = attempt(&judging, assignments, count);
    }
    engine_begin(engine, NULL, 0);
    results->total_us = clock_now() - start;
    describe_machine(arena, engine, results);
    results->isolation = isolation_name(engine->isolation);
    notes_append(arena, &results->notes, &engine->notes);
    return done;
}
