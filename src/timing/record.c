#include "timing/record.h"

#include "base/file.h"
#include "base/path.h"

#include <time.h>

enum { SOURCE_LIMIT = 16 * MIB, DATE_SIZE = 32 };

// A file, or the files directly in a folder. Line ends do not count.
static bool digest_source(Arena *arena, const char *path, Digest *digest, Error *error) {
    if (file_kind(path) != FILE_FOLDER) {
        const Source *source = file_read_source(arena, path, SOURCE_LIMIT, error);
        if (source) {
            digest_add_bytes(digest, source->text);
        }
        return source != NULL;
    }
    Listing listing;
    if (!folder_list(arena, path, &listing, error)) {
        return false;
    }
    for (size_t i = 0; i < listing.count; i++) {
        const FolderEntry *entry = &listing.entries[i];
        if (entry->kind == FILE_REGULAR && entry->name[0] != '.' &&
            !digest_source(arena, path_join(arena, path, entry->name), digest, error)) {
            return false;
        }
    }
    return true;
}

static bool record_solution(Arena *arena, const Timing *timing, size_t index,
                            RecordedSolution *recorded, Error *error) {
    const ProblemResult *judged = timing->results.problems;
    const SolutionResult *result = &judged->solutions[index];
    SCOPED_ARENA Arena scratch = {0};
    Digest source = {0};
    digest_add_text(&source, result->program ? program_info(result->program)->language : "");
    if (!digest_source(&scratch, result->solution->path, &source, error)) {
        return false;
    }
    *recorded =
        (RecordedSolution){.file = result->solution->name,
                           .source = arena_string(arena, digest_hex(source).text),
                           .only_wrong = timing->solutions[index].only_wrong,
                           .times = ARENA_NEW(arena, RecordedTime, judged->problem->subtask_count)};
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        const SubtaskTiming *timed = &timing->solutions[index].subtasks[s];
        recorded->times[s] = (RecordedTime){.test = timed->test ? timed->test->name : NULL,
                                            .verdict = result->subtasks[s].verdict,
                                            .cpu_us = timed->cpu_us,
                                            .stopped = timed->stopped};
    }
    return true;
}

static const char *digest_tests(Arena *arena, const ProblemResult *judged, size_t subtask) {
    Digest digest = {0};
    for (size_t t = 0; t < judged->test_count; t++) {
        if (subtasks_have(&judged->counted_in[t], subtask)) {
            digest_add(&digest, judged->tests[t].input.digest);
        }
    }
    return arena_string(arena, digest_hex(digest).text);
}

static const char *date_now(Arena *arena) {
    char text[DATE_SIZE];
    time_t now = time(NULL);
    struct tm parts;
    strftime(text, sizeof text, "%Y-%m-%d %H:%M UTC", gmtime_r(&now, &parts));
    return arena_string(arena, text);
}

bool timing_record(Arena *arena, const Timing *timing, TimingRecord *record, Error *error) {
    const ProblemResult *judged = timing->results.problems;
    size_t subtask_count = judged->problem->subtask_count;
    *record =
        (TimingRecord){.problem = judged->problem->name,
                       .machine = timing->results.machine_in_english,
                       .date = date_now(arena),
                       .repeats = timing->repeats,
                       .tests = ARENA_NEW(arena, const char *, subtask_count),
                       .subtask_count = subtask_count,
                       .solutions = ARENA_NEW(arena, RecordedSolution, judged->solution_count),
                       .solution_count = judged->solution_count};
    for (size_t s = 0; s < subtask_count; s++) {
        record->tests[s] = digest_tests(arena, judged, s);
    }
    for (size_t i = 0; i < judged->solution_count; i++) {
        if (!record_solution(arena, timing, i, &record->solutions[i], error)) {
            return false;
        }
    }
    return true;
}
