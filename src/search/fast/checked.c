#include "search/fast/checked.h"

#include "base/clock.h"
#include "run/program.h"

#include <stdlib.h>

enum {
    SAMPLE_EVERY = 256,
    START_TIME = SECOND, // that an ordinary run may need beyond a fast one, as for an interpreter
};

CheckedProgram *checked_new(const Program *plain, BuildRequest source) {
    CheckedProgram *program = memory_new(1, sizeof *program);
    *program = (CheckedProgram){
        .source = source, .plain = plain, .batches = fast_program_new(plain, NULL)};
    return program;
}

void checked_free(CheckedProgram *program) {
    if (program) {
        fast_program_free(program->batches);
        free(program);
    }
}

void checked_use_fast(CheckedProgram *program, const Program *fast) {
    fast_program_free(program->batches);
    program->fast = fast;
    program->batches = fast_program_new(program->plain, fast);
}

static bool build_fast(Worker *worker, void *context, size_t index) {
    CheckedProgram *program = ((CheckedProgram **)context)[index];
    BuildRequest request = program->source;
    request.fast = true;
    Error ignored;
    checked_use_fast(program, program_build(worker->runner, &request, &ignored));
    program->source.path = NULL;
    return true;
}

bool checked_build_fast(Engine *engine, CheckedProgram *const *programs, size_t count,
                        Error *error) {
    SCOPED_ARENA Arena arena = {0};
    CheckedProgram **wanted = NULL;
    size_t wanted_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (programs[i] && programs[i]->source.path) {
            *ARENA_PUSH(&arena, wanted, wanted_count) = programs[i];
        }
    }
    return wanted_count == 0 || engine_each(engine, wanted_count, build_fast, wanted, error);
}

bool checked_is_fast(const CheckedProgram *program) {
    return program && fast_program_way(program->batches) != FAST_PLAIN;
}

void checked_switch_off(CheckedProgram *program) {
    atomic_store(&program->differed, true);
    fast_program_switch_off(program->batches);
}

// Counts runs, and says whether one of them is to be repeated: at each power of two, so that a
// program that always differs is soon found out, and at each multiple of SAMPLE_EVERY.
static bool sample_is_due(atomic_size_t *runs, size_t more) {
    size_t before = atomic_fetch_add(runs, more);
    size_t after = before + more;
    return (before ^ after) > before || before / SAMPLE_EVERY != after / SAMPLE_EVERY;
}

static bool is_clean(const BatchResult *result) {
    return result->finished && result->code == 0;
}

static bool repeat(Worker *worker, CheckedProgram *program, const BatchRequest *request,
                   const BatchResult *results, size_t index) {
    RunRequest run = *request->run;
    run.program = program->plain;
    run.input = request->inputs[index];
    run.cpu_us += START_TIME;
    run.wall_us += START_TIME;
    RunResult ordinary;
    if (!runner_run(worker->runner, ROLE_SOLUTION, &run, &ordinary, &worker->error)) {
        return false;
    }
    const BatchResult *fast = &results[index];
    bool clean = ordinary.end == RUN_EXITED && ordinary.code == 0 && !ordinary.output_missing;
    if (clean != is_clean(fast) || (clean && !slice_equal(ordinary.output, fast->output))) {
        checked_switch_off(program);
    }
    return true;
}

// The last run of each kind is the one repeated, as it has had the most runs before it to leave
// something behind. A run that was stopped for its time or its blocks proves nothing either way.
static bool check_sample(Worker *worker, CheckedProgram *program, const BatchRequest *request,
                         const BatchResult *results, size_t count) {
    size_t clean = 0;
    size_t broken = 0;
    size_t last_clean = 0;
    size_t last_broken = 0;
    for (size_t i = 0; i < count; i++) {
        bool crashed = !request->block_limit && results[i].cpu_us < request->run->cpu_us / 2;
        if (is_clean(&results[i])) {
            clean++;
            last_clean = i;
        } else if (results[i].finished || crashed) {
            broken++;
            last_broken = i;
        }
    }
    if (sample_is_due(&program->clean_runs, clean) &&
        !repeat(worker, program, request, results, last_clean)) {
        return false;
    }
    return !sample_is_due(&program->broken_runs, broken) ||
           repeat(worker, program, request, results, last_broken);
}

bool checked_run(Worker *worker, CheckedProgram *program, const BatchRequest *request, Arena *arena,
                 BatchResult *results, size_t *usable) {
    bool was_fast = checked_is_fast(program);
    if (!batch_run(worker->runner, program->batches, request, arena, results, &worker->error)) {
        return false;
    }
    size_t count = 0;
    while (count < request->count && results[count].ran) {
        count++;
    }
    if (was_fast && !check_sample(worker, program, request, results, count)) {
        return false;
    }
    *usable = was_fast && atomic_load(&program->differed) ? 0 : count;
    return true;
}
