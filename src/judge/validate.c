#include "judge/validate.h"

#include "base/file.h"
#include "base/text.h"
#include "base/translate.h"
#include "judge/build_plan.h"
#include "trial/tasks/evaluate.h"

enum { WORTH_MAPPING = 256 * KIB };

typedef struct {
    const Problem *problem;
    Toolbox toolbox;
    Gate gate;
    bool runs_programs;
    bool strict;
    Validation *files;
} ValidationJobs;

// What is wrong with the form of the text at this offset, or null.
static const char *blemish_at(Slice text, size_t offset) {
    if (offset == 0 && slice_starts_with(text, "\xef\xbb\xbf")) {
        return _("the file starts with a BOM");
    }
    char c = text.data[offset];
    bool ends_file = offset + 1 == text.size;
    bool ends_line = ends_file || text.data[offset + 1] == '\n';
    if (!ends_line || c == '\n') {
        return NULL;
    }
    if (char_is_space(c)) {
        return c == '\r' ? _("the line ends in CRLF") : _("the line ends in a blank");
    }
    return ends_file ? _("the last line has no newline") : NULL;
}

// For a problem without a grammar. With one, input_read finds the first blemish as it reads.
static void find_blemish(const Source *source, Error *blemish) {
    for (size_t i = 0; i < source->text.size; i++) {
        const char *what = blemish_at(source->text, i);
        if (what) {
            error_at(blemish, (Place){source, i}, "%s", what);
            return;
        }
    }
}

// Fills in the Validation by the grammar and the blemishes alone, and gives the parsed input if
// any.
static const Input *check_text(Worker *worker, const ValidationJobs *jobs, Slice text,
                               bool was_utf16, Validation *file) {
    const Problem *problem = jobs->problem;
    Source source = {file->name, text};
    Error blemish = {0};
    const Input *input = NULL;
    if (problem->grammar) {
        input = input_read(&worker->scratch, problem->grammar, &source, &blemish, &worker->error);
        if (!input) {
            file->valid = false;
            file->message = error_render(&worker->kept, &worker->error);
            return NULL;
        }
    } else {
        find_blemish(&source, &blemish);
    }
    if (was_utf16) {
        error_at(&blemish, (Place){&source, 0}, _("the file is in UTF-16"));
        error_remedy(&blemish, _("save it as UTF-8"));
    }
    file->valid = true;
    if (blemish.fault) {
        file->valid = !jobs->strict;
        file->message = error_render(&worker->kept, &blemish);
    }
    return input;
}

static bool admit(Worker *worker, const ValidationJobs *jobs, Candidate candidate,
                  Validation *file) {
    Demand demand = {.classifies = true};
    if (jobs->problem->subtask_count == 1) {
        subtasks_add(&demand.stated, 0);
    }
    if (!input_admit(worker, &jobs->gate, &demand, &candidate)) {
        return false;
    }
    if (candidate.fault) {
        file->valid = false;
        file->message = arena_format(&worker->kept, "%s: %s", file->name, candidate.fault);
        return true;
    }
    if (candidate.unanswered && jobs->gate.main.solution) {
        file->message = arena_format(&worker->kept,
                                     _("%s: the main solution fails on it, so the promises about "
                                       "`answer` are not held"),
                                     file->name);
    }
    file->counted_in = problem_counted_in(jobs->problem, candidate.members);
    return true;
}

// Unless programs are to read it, a large file is mapped, which saves copying it.
static bool validate_one(Worker *worker, void *context, size_t index) {
    const ValidationJobs *jobs = context;
    Validation *file = &jobs->files[index];
    if (!jobs->runs_programs) {
        __attribute__((cleanup(file_unmap))) Slice mapped =
            file_map(file->path, WORTH_MAPPING, TEST_SIZE_LIMIT);
        if (mapped.size > 0 && !text_is_utf16(mapped)) {
            const Input *input = check_text(worker, jobs, mapped, false, file);
            return !file->valid || admit(worker, jobs, (Candidate){.input = input}, file);
        }
    }
    Buffer *bytes = &worker->input.bytes;
    if (!file_read(file->path, TEST_SIZE_LIMIT, bytes, &worker->error)) {
        return false;
    }
    bool was_utf16 = text_from_utf16(bytes);
    Candidate candidate = {.input = check_text(worker, jobs, buffer_slice(bytes), was_utf16, file)};
    // The input may point into the bytes as they are, so the programs get a copy.
    SCOPED_BUFFER Buffer clean = {0};
    if (jobs->runs_programs) {
        buffer_add(&clean, buffer_slice(bytes));
        text_normalize(&clean);
        candidate.text = buffer_slice(&clean);
    }
    return !file->valid || admit(worker, jobs, candidate, file);
}

// The grammar alone runs no program, so it needs no engine: a bare Worker lends its buffers, and
// keeps the messages in the caller's arena.
static bool validate_without_engine(Arena *arena, ValidationJobs *jobs, size_t count,
                                    Error *error) {
    Worker worker = {.kept = *arena};
    bool done = true;
    for (size_t i = 0; i < count && done; i++) {
        arena_reset(&worker.scratch);
        done = validate_one(&worker, jobs, i);
    }
    *error = worker.error;
    *arena = worker.kept;
    arena_free(&worker.scratch);
    buffer_free(&worker.input.bytes);
    return done;
}

// The solution that the promises about the answer are held against, if there are both.
static const Solution *promise_keeper(const Problem *problem) {
    return problem_has_promises(problem) ? problem_solution(problem, SOLUTION_MAIN) : NULL;
}

bool validate_runs_programs(const Problem *problem) {
    bool runs = problem->validator_count > 0 || promise_keeper(problem);
    for (size_t i = 0; i < problem->subtask_count; i++) {
        runs |= problem->subtasks[i].validator.path != NULL;
    }
    return runs;
}

bool validate_files(Engine *engine, Arena *arena, const Problem *problem, bool strict,
                    Validation *files, size_t count, Error *error) {
    ValidationJobs jobs = {.problem = problem,
                           .gate = {.problem = problem, .toolbox = &jobs.toolbox},
                           .runs_programs = validate_runs_programs(problem),
                           .strict = strict,
                           .files = files};
    if (!jobs.runs_programs) {
        return validate_without_engine(arena, &jobs, count, error);
    }
    BuildPlan plan = {.arena = arena, .purpose = PURPOSE_TESTS};
    const Program *main = NULL;
    build_plan_add_input_tools(&plan, problem, &jobs.toolbox);
    if (promise_keeper(problem)) {
        build_plan_add_main(&plan, problem, promise_keeper(problem), &main);
    }
    if (!build_plan_run(&plan, engine, error)) {
        return false;
    }
    if (main) {
        jobs.gate.main =
            trial_for_answers(trial_new(arena, problem, &jobs.toolbox, NULL, main), main);
    }
    engine_begin(engine, "validating", count);
    return engine_each(engine, count, validate_one, &jobs, error);
}
