#include "judge/validate.h"

#include "base/file.h"
#include "base/text.h"
#include "judge/stages.h"

enum { WORTH_MAPPING = 256 * KIB };

typedef struct {
    ProblemResult judged;
    bool strict;
    Validation *files;
} Batch;

// Without a grammar to find it, the first of the blemishes that a grammar would.
static void find_blemish(const Source *source, Error *blemish) {
    Slice text = source->text;
    for (size_t i = 0; i < text.size && !blemish->fault; i++) {
        bool ends_line = i + 1 == text.size || text.data[i + 1] == '\n';
        const char *what = NULL;
        if (i == 0 && slice_starts_with(text, "\xef\xbb\xbf")) {
            what = "the file starts with a BOM";
        } else if (ends_line && char_is_space(text.data[i]) && text.data[i] != '\n') {
            what = text.data[i] == '\r' ? "the line ends in CRLF" : "the line ends in a blank";
        } else if (i + 1 == text.size && text.data[i] != '\n') {
            what = "the last line has no newline";
        }
        if (what) {
            error_at(blemish, (Place){source, i}, "%s", what);
        }
    }
}

// If there are validator programs, leaves the file's bytes in the worker's input for them.
static bool check_grammar(Worker *worker, const Batch *batch, Validation *file) {
    const Problem *problem = batch->judged.problem;
    Buffer *bytes = &worker->input.bytes;
    __attribute__((cleanup(file_unmap))) Slice mapped =
        problem->validator_count ? (Slice){0}
                                 : file_map(file->path, WORTH_MAPPING, TEST_SIZE_LIMIT);
    // UTF-16 has to be converted, and gives itself away by a zero or a BOM.
    bool plain = mapped.size && mapped.data[0] > 0 && mapped.data[0] < 0x7f && mapped.data[1];
    if (!plain && !file_read(file->path, TEST_SIZE_LIMIT, bytes, &worker->error)) {
        return false;
    }
    bool wide = !plain && text_from_utf16(bytes);
    Source source = {file->name, plain ? mapped : buffer_slice(bytes)};
    Error blemish = {0};
    file->valid = true;
    if (problem->grammar) {
        const Input *input =
            input_read(&worker->scratch, problem->grammar, &source, &blemish, &worker->error);
        file->valid = input != NULL;
        file->counted_in = input ? problem_counted_in(problem, problem_membership(problem, input))
                                 : (SubtaskSet){0};
    } else {
        find_blemish(&source, &blemish);
        if (problem->subtask_count == 1) {
            subtasks_add(&file->counted_in, 0);
        }
    }
    if (wide) {
        error_at(&blemish, (Place){&source, 0}, "the file is in UTF-16");
        error_remedy(&blemish, "save it as UTF-8");
    }
    if (!file->valid || blemish.fault) {
        file->message = error_render(&worker->kept, file->valid ? &blemish : &worker->error);
        file->valid &= !batch->strict;
    }
    return true;
}

static bool validate_one(Worker *worker, void *context, size_t index) {
    const Batch *batch = context;
    Validation *file = &batch->files[index];
    const char *fault = NULL;
    if (!check_grammar(worker, batch, file)) {
        return false;
    }
    if (file->valid && batch->judged.problem->validator_count > 0) {
        text_normalize(&worker->input.bytes);
        if (!tool_validate(worker, &batch->judged.toolbox, batch->judged.problem, NULL,
                           buffer_slice(&worker->input.bytes), &fault)) {
            return false;
        }
    }
    if (fault) {
        file->valid = false;
        file->message = arena_format(&worker->kept, "%s: %s", file->name, fault);
    }
    file->counted_in = file->valid ? file->counted_in : (SubtaskSet){0};
    return true;
}

// The grammar alone runs no program, so it needs neither workers nor a sandbox.
static bool validate_here(Arena *arena, Batch *batch, size_t count, Error *error) {
    Worker worker = {.kept = *arena};
    bool read = true;
    for (size_t i = 0; i < count && read; i++) {
        arena_reset(&worker.scratch);
        read = validate_one(&worker, batch, i);
    }
    *error = worker.error;
    *arena = worker.kept;
    arena_free(&worker.scratch);
    buffer_free(&worker.input.bytes);
    return read;
}

bool validate_files(Engine *engine, Arena *arena, Problem *problem, bool strict, Validation *files,
                    size_t count, Error *error) {
    Problem without_tests = *problem;
    without_tests.entry_count = 0;
    Batch batch = {{.problem = &without_tests}, strict, files};
    if (problem->validator_count == 0) {
        return validate_here(arena, &batch, count, error);
    }
    Results results = {.problems = &batch.judged, .problem_count = 1};
    Judging judging = {engine, arena, &(JudgeOptions){.purpose = PURPOSE_TESTS}, &results, error};
    bool done = stage_build(&judging);
    engine_begin(engine, "validating", count);
    return done && engine_each(engine, count, validate_one, &batch, error);
}
