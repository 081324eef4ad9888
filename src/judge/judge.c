#include "judge/judge.h"

#include "engine/work_source.h"
#include "judge/stages.h"

enum { ATTEMPTS = 3, LEAST_ANSWER_TIME = 10 * SECOND };

TestRef *judging_tests(const Judging *judging, size_t *count) {
    size_t total = 0;
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        total += judging->results->problems[p].test_count;
    }
    TestRef *refs = ARENA_NEW(judging->arena, TestRef, total);
    *count = 0;
    for (size_t p = 0; p < judging->results->problem_count; p++) {
        ProblemResult *judged = &judging->results->problems[p];
        for (size_t t = 0; t < judged->test_count; t++) {
            refs[(*count)++] = (TestRef){judged, &judged->tests[t]};
        }
    }
    return refs;
}

Trial judging_trial(Arena *arena, const ProblemResult *judged, const TestEntry *entry,
                    const Program *program) {
    const Problem *problem = judged->problem;
    const Checker *checker = problem_checker(problem, entry);
    bool enforced = problem->input_file && problem->output_file && !problem->streams_too;
    return (Trial){.solution = program,
                   .limits = problem_limits(problem, entry),
                   .io = enforced ? IO_FILES : IO_EITHER,
                   .input_name = problem->input_file ? problem->input_file
                                                     : arena_format(arena, "%s.INP", problem->name),
                   .output_name = problem->output_file
                                      ? problem->output_file
                                      : arena_format(arena, "%s.OUT", problem->name),
                   .checker = *checker,
                   .checker_program = toolbox_find(&judged->toolbox, &checker->program),
                   .interactor = problem_interactor(problem, entry),
                   .interactor_program = toolbox_find(&judged->toolbox, &problem->interactor)};
}

Trial judging_answer_trial(Arena *arena, const ProblemResult *judged, const TestEntry *entry) {
    Trial usual = judging_trial(arena, judged, entry, judged->main);
    Limits limits = {MAX(2 * usual.limits.time_us, LEAST_ANSWER_TIME),
                     MAX(usual.limits.memory_bytes, GIB),
                     MAX(usual.limits.output_bytes, 256 * MIB)};
    return (Trial){.solution = judged->main,
                   .limits = limits,
                   .io = IO_EITHER,
                   .input_name = usual.input_name,
                   .output_name = usual.output_name};
}

bool judging_measure(Worker *worker, const Trial *trial, const Test *test, Outcome *outcome) {
    if (!blob_load(worker, &test->input, &worker->input) ||
        !blob_load(worker, &test->answer, &worker->answer)) {
        return false;
    }
    *outcome = trial_run(worker, trial, buffer_slice(&worker->input.bytes),
                         buffer_slice(&worker->answer.bytes), NULL);
    outcome->message = outcome->message ? arena_string(&worker->kept, outcome->message) : NULL;
    return true;
}

static bool needs_answers(const ProblemResult *judged) {
    for (size_t t = 0; t < judged->test_count && !judged->problem->interactor.path; t++) {
        if (!judged->tests[t].entry->answer_path) {
            return true;
        }
    }
    return false;
}

static bool start_subject(Judging *judging, const Assignment *assignment, ProblemResult *judged) {
    Arena *arena = judging->arena;
    Problem *problem = assignment->problem;
    judged->problem = problem;
    judged->limits = problem->limits;
    notes_append(arena, &judged->notes, &problem->notes);
    judged->solution_count = assignment->solution_count;
    judged->solutions = ARENA_NEW(arena, SolutionResult, judged->solution_count);
    for (size_t i = 0; i < judged->solution_count; i++) {
        judged->solutions[i].solution = &assignment->solutions[i];
    }
    for (size_t i = 0; i < problem->solution_count && problem->limit_rule.factor > 0; i++) {
        if (problem->solutions[i].sets_time_limit && judged->solution_count > 0) {
            ARENA_PUSH(arena, judged->limit_setters, judged->limit_setter_count)->solution =
                &problem->solutions[i];
        }
    }
    plan_tests(arena, judged, judging->options->seed);
    judged->wants_main = needs_answers(judged);
    if (!judged->wants_main || problem_solution(problem, SOLUTION_MAIN)) {
        return true;
    }
    if (judged->solution_count == 0) {
        notes_add(arena, &judged->notes, NOTE_WARNING, "no_main",
                  "no solution has `role: main`, so the tests have no answers");
        return true;
    }
    Place start = {problem->source, 0};
    error_in(judging->error, problem->path, "no solution has `role: main` to write the answers");
    error_move_to(judging->error, start);
    return error_remedy(judging->error, "list one under `solutions`: {file: main.cpp, role: main}");
}

static Throughput measure_throughput(Engine *engine, Tally before, int64_t wall_us) {
    Tally after = engine_tally(engine);
    Throughput throughput = {.runs = after.runs - before.runs,
                             .wall_us = wall_us,
                             .workers = work_source_worker_count(engine)};
    double span = (double)MAX(wall_us, 1);
    throughput.runs_per_second = (double)throughput.runs * SECOND / span;
    throughput.mb_per_second = (double)(after.bytes - before.bytes) / span;
    throughput.core_use =
        MIN((double)(after.busy_us - before.busy_us) / span / (double)throughput.workers, 1);
    return throughput;
}

static bool run_solutions(Judging *judging) {
    Tally before = engine_tally(judging->engine);
    int64_t start = clock_now();
    bool ran = stage_time_limits(judging) && stage_runs(judging) &&
               (judging->options->purpose != PURPOSE_CHECK || stage_cross_check(judging));
    judging->results->throughput = measure_throughput(judging->engine, before, clock_now() - start);
    return ran;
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
    }
    return true;
}

static bool attempt(Judging *judging, const Assignment *assignments, size_t count) {
    Results *results = judging->results;
    *results = (Results){.problems = ARENA_NEW(judging->arena, ProblemResult, count),
                         .problem_count = count};
    for (size_t i = 0; i < count; i++) {
        if (!start_subject(judging, &assignments[i], &results->problems[i])) {
            return false;
        }
    }
    return stage_build(judging) && stage_inputs(judging) && stage_answers(judging) &&
           run_solutions(judging) && audit(judging);
}

bool judge_run(Engine *engine, Arena *arena, const JudgeOptions *options,
               const Assignment *assignments, size_t count, Results *results, Error *error) {
    int64_t start = clock_now();
    Judging judging = {engine, arena, options, results, error};
    // A cached file that turns out damaged or deleted is made again by starting over, which costs
    // little, since every result so far is stored.
    bool done = attempt(&judging, assignments, count);
    for (int i = 1; i < ATTEMPTS && !done && atomic_load(&engine->stale); i++) {
        done = attempt(&judging, assignments, count);
    }
    engine_begin(engine, NULL, 0);
    results->total_us = clock_now() - start;
    results->machine = placement_describe(arena, &engine->placement);
    results->isolation = isolation_name(engine->isolation);
    notes_append(arena, &results->notes, &engine->notes);
    return done;
}
