#include "judge/validate.h"

#include "base/file.h"
#include "base/text.h"
#include "judge/build_plan.h"

enum { WORTH_MAPPING = 256 * KIB };

typedef struct {
    const Problem *problem;
    Toolbox toolbox;
    bool strict;
    Validation *files;
} ValidationJobs;

// What is wrong with the form of the text at this offset, or null.
static const char *blemish_at(Slice text, size_t offset) {
    if (offset == 0 && slice_starts_with(text, "\xef\xbb\xbf")) {
        return "the file starts with a BOM";
    }
    char c = text.data[offset];
    bool ends_file = offset + 1 == text.size;
    bool ends_line = ends_file || text.data[offset + 1] == '\n';
    if (!ends_line || c == '\n') {
        return NULL;
    }
    if (char_is_space(c)) {
        return c == '\r' ? "the line ends in CRLF" : "the line ends in a blank";
    }
    return ends_file ? "the last line has no newline" : NULL;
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

// Fills in the Validation by the grammar and the blemishes alone.
static void check_text(Worker *worker, const ValidationJobs *jobs, Slice text, bool was_utf16,
                       Validation *file) {
    const Problem *problem = jobs->problem;
    Source source = {file->name, text};
    Error blemish = {0};
    if (problem->grammar) {
        const Input *input =
            input_read(&worker->scratch, problem->grammar, &source, &blemish, &worker->error);
        if (!input) {
            file->valid = false;
            file->message = error_render(&worker->kept, &worker->error);
            return;
        }
        file->counted_in = problem_counted_in(problem, problem_membership(problem, input));
    } else {
        find_blemish(&source, &blemish);
        if (problem->subtask_count == 1) {
            subtasks_add(&file->counted_in, 0);
        }
    }
    if (was_utf16) {
        error_at(&blemish, (Place){&source, 0}, "the file is in UTF-16");
        error_remedy(&blemish, "save it as UTF-8");
    }
    file->valid = true;
    if (blemish.fault) {
        file->valid = !jobs->strict;
        file->message = error_render(&worker->kept, &blemish);
    }
}

// If there are validator programs, this leaves the file's bytes in the worker's input for them.
// Otherwise a large file is mapped, which saves copying it.
static bool check_file(Worker *worker, const ValidationJobs *jobs, Validation *file) {
    if (jobs->problem->validator_count == 0) {
        __attribute__((cleanup(file_unmap))) Slice mapped =
            file_map(file->path, WORTH_MAPPING, TEST_SIZE_LIMIT);
        if (mapped.size > 0 && !text_is_utf16(mapped)) {
            check_text(worker, jobs, mapped, false, file);
            return true;
        }
    }
    Buffer *bytes = &worker->input.bytes;
    if (!file_read(file->path, TEST_SIZE_LIMIT, bytes, &worker->error)) {
        return false;
    }
    bool was_utf16 = text_from_utf16(bytes);
    check_text(worker, jobs, buffer_slice(bytes), was_utf16, file);
    return true;
}

static bool run_validators(Worker *worker, const ValidationJobs *jobs, Validation *file) {
    const char *fault = NULL;
    text_normalize(&worker->input.bytes);
    if (!tool_validate(worker, &jobs->toolbox, jobs->problem, NULL,
                       buffer_slice(&worker->input.bytes), &fault)) {
        return false;
    }
    if (fault) {
        file->valid = false;
        file->message = arena_format(&worker->kept, "%s: %s", file->name, fault);
    }
    return true;
}

static bool validate_one(Worker *worker, void *context, size_t index) {
    const ValidationJobs *jobs = context;
    Validation *file = &jobs->files[index];
    if (!check_file(worker, jobs, file)) {
        return false;
    }
    if (file->valid && jobs->problem->validator_count > 0 && !run_validators(worker, jobs, file)) {
        return false;
    }
    if (!file->valid) {
        file->counted_in = (SubtaskSet){0};
    }
    return true;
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

bool validate_files(Engine *engine, Arena *arena, const Problem *problem, bool strict,
                    Validation *files, size_t count, Error *error) {
    ValidationJobs jobs = {.problem = problem, .strict = strict, .files = files};
    if (problem->validator_count == 0) {
        return validate_without_engine(arena, &jobs, count, error);
    }
    BuildPlan plan = {.arena = arena, .purpose = PURPOSE_TESTS};
    build_plan_add_validators(&plan, problem, &jobs.toolbox);
    if (!build_plan_run(&plan, engine, error)) {
        return false;
    }
    engine_begin(engine, "validating", count);
    return engine_each(engine, count, validate_one, &jobs, error);
}
