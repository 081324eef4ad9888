#include "base/file.h"
#include "base/text.h"
#include "base/translate.h"
#include "report/timing_report.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    TIMINGS_VERSION = 1,
    TIMINGS_SIZE_LIMIT = 64 * MIB,
    TIMINGS_SOLUTION_LIMIT = 10000,
    HEAD_SIZE = 256,
};

#define LONGEST_TIME_MS 1e12

static json_t *time_value(const RecordedTime *time) {
    const Summary *cpu = &time->cpu_us;
    return json_pack("{so ss sf sf sf sf sb}", "test", value_text(time->test), "verdict",
                     verdict_names[time->verdict], "median_ms", cpu->median / MILLISECOND, "low_ms",
                     cpu->low / MILLISECOND, "high_ms", cpu->high / MILLISECOND, "confidence",
                     cpu->confidence, "stopped", time->stopped);
}

static json_t *solution_value(const RecordedSolution *solution, size_t subtask_count) {
    json_t *times = json_array();
    for (size_t s = 0; s < subtask_count; s++) {
        json_array_append_new(times, time_value(&solution->times[s]));
    }
    return json_pack("{so ss sb so}", "file", value_text(solution->file), "source",
                     solution->source, "only_wrong", solution->only_wrong, "subtasks", times);
}

bool timings_file_write(const char *path, const TimingRecord *record, Error *error) {
    json_t *tests = json_array();
    json_t *solutions = json_array();
    for (size_t s = 0; s < record->subtask_count; s++) {
        json_array_append_new(tests, json_string(record->tests[s]));
    }
    for (size_t i = 0; i < record->solution_count; i++) {
        json_array_append_new(solutions,
                              solution_value(&record->solutions[i], record->subtask_count));
    }
    json_auto_t *root = json_pack(
        "{si so so ss sI so so}", TIMINGS_FILE_KEY, TIMINGS_VERSION, "problem",
        value_text(record->problem), "machine", value_text(record->machine), "date", record->date,
        "runs", (json_int_t)record->repeats, "tests", tests, "solutions", solutions);
    char *text = json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    SCOPED_BUFFER Buffer contents = {0};
    buffer_format(&contents, "%s\n", text);
    free(text);
    return file_write(path, buffer_slice(&contents), 0666, error);
}

typedef struct {
    Arena *arena;
    const char *path;
    Error *error;
} Reading;

static bool is_damaged(const Reading *reading, const char *cause) {
    error_in(reading->error, reading->path, _("the saved timings are damaged: %s"), cause);
    return error_remedy(reading->error, "%s", _("save them again with `setjudge bench --save`"));
}

static const char *keep_text(const Reading *reading, const char *text) {
    return text ? arena_string(reading->arena, text) : NULL;
}

static bool read_verdict(const char *name, Verdict *verdict) {
    for (*verdict = VERDICT_AC; *verdict < VERDICT_COUNT; (*verdict)++) {
        if (strcmp(verdict_names[*verdict], name) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_time(const Reading *reading, json_t *value, RecordedTime *time) {
    json_error_t failure;
    json_t *test = NULL;
    const char *verdict = NULL;
    Summary ms = {0};
    int stopped = 0;
    if (json_unpack_ex(value, &failure, 0, "{so ss sF sF sF sF sb}", "test", &test, "verdict",
                       &verdict, "median_ms", &ms.median, "low_ms", &ms.low, "high_ms", &ms.high,
                       "confidence", &ms.confidence, "stopped", &stopped) != 0) {
        return is_damaged(reading, failure.text);
    }
    if (ms.low < 0 || ms.low > ms.median || ms.median > ms.high || ms.high > LONGEST_TIME_MS ||
        ms.confidence < 0 || ms.confidence > 1) {
        return is_damaged(reading, _("a time lies outside its interval or out of range"));
    }
    *time = (RecordedTime){.test = keep_text(reading, json_string_value(test)),
                           .cpu_us = {.median = ms.median * MILLISECOND,
                                      .low = ms.low * MILLISECOND,
                                      .high = ms.high * MILLISECOND,
                                      .confidence = ms.confidence},
                           .stopped = stopped};
    return read_verdict(verdict, &time->verdict) || is_damaged(reading, _("a verdict is unknown"));
}

static bool read_solution(const Reading *reading, json_t *value, size_t subtask_count,
                          RecordedSolution *solution) {
    json_error_t failure;
    json_t *times = NULL;
    const char *file = NULL;
    const char *source = NULL;
    int only_wrong = 0;
    if (json_unpack_ex(value, &failure, 0, "{ss ss sb so}", "file", &file, "source", &source,
                       "only_wrong", &only_wrong, "subtasks", &times) != 0) {
        return is_damaged(reading, failure.text);
    }
    if (json_array_size(times) != subtask_count) {
        return is_damaged(reading, _("a solution does not have one time for each subtask"));
    }
    *solution = (RecordedSolution){keep_text(reading, file), keep_text(reading, source), only_wrong,
                                   ARENA_NEW(reading->arena, RecordedTime, subtask_count)};
    for (size_t s = 0; s < subtask_count; s++) {
        if (!read_time(reading, json_array_get(times, s), &solution->times[s])) {
            return false;
        }
    }
    return true;
}

static bool read_lists(const Reading *reading, json_t *tests, json_t *solutions,
                       TimingRecord *record) {
    record->subtask_count = json_array_size(tests);
    record->solution_count = json_array_size(solutions);
    if (record->subtask_count < 1 || record->subtask_count > SUBTASK_LIMIT ||
        record->solution_count < 1 || record->solution_count > TIMINGS_SOLUTION_LIMIT) {
        return is_damaged(reading, _("there are no subtasks or solutions, or too many"));
    }
    record->tests = ARENA_NEW(reading->arena, const char *, record->subtask_count);
    record->solutions = ARENA_NEW(reading->arena, RecordedSolution, record->solution_count);
    for (size_t s = 0; s < record->subtask_count; s++) {
        record->tests[s] = keep_text(reading, json_string_value(json_array_get(tests, s)));
        if (!record->tests[s]) {
            return is_damaged(reading, _("`tests` is not a list of digests"));
        }
    }
    for (size_t i = 0; i < record->solution_count; i++) {
        if (!read_solution(reading, json_array_get(solutions, i), record->subtask_count,
                           &record->solutions[i])) {
            return false;
        }
    }
    return true;
}

static bool read_record(const Reading *reading, json_t *root, TimingRecord *record) {
    json_error_t failure;
    json_t *tests = NULL;
    json_t *solutions = NULL;
    json_int_t repeats = 0;
    if (json_unpack_ex(root, &failure, 0, "{ss ss ss sI so so}", "problem", &record->problem,
                       "machine", &record->machine, "date", &record->date, "runs", &repeats,
                       "tests", &tests, "solutions", &solutions) != 0) {
        return is_damaged(reading, failure.text);
    }
    record->problem = keep_text(reading, record->problem);
    record->machine = keep_text(reading, record->machine);
    record->date = keep_text(reading, record->date);
    record->repeats = (size_t)MAX(repeats, 0);
    return read_lists(reading, tests, solutions, record);
}

static bool is_something_else(const Reading *reading) {
    error_in(reading->error, reading->path, "%s", _("this is not a file of saved timings"));
    return error_remedy(reading->error, "%s",
                        _("make one with `setjudge bench PROBLEM --save FILE`"));
}

bool timings_file_read(Arena *arena, const char *path, TimingRecord *record, Error *error) {
    Reading reading = {arena, path, error};
    const Source *source = file_read_source(arena, path, TIMINGS_SIZE_LIMIT, error);
    if (!source) {
        return false;
    }
    if (!slice_contains(source->text, "\"" TIMINGS_FILE_KEY "\"")) {
        return is_something_else(&reading);
    }
    json_error_t failure;
    json_auto_t *root =
        json_loadb(source->text.data, source->text.size, JSON_REJECT_DUPLICATES, &failure);
    if (!root) {
        is_damaged(&reading, text_printable(arena, slice_of(failure.text), sizeof failure.text));
        error_move_to(error, (Place){source, MIN((size_t)failure.position, source->text.size)});
        return false;
    }
    json_int_t version = json_integer_value(json_object_get(root, TIMINGS_FILE_KEY));
    if (version < 1) {
        return is_something_else(&reading);
    }
    if (version > TIMINGS_VERSION) {
        error_in(error, path,
                 _("the timings are in format %lld, and this setjudge reads format %d"),
                 (long long)version, TIMINGS_VERSION);
        return error_remedy(error, "%s", _("use the setjudge that saved them, or a newer one"));
    }
    return read_record(&reading, root, record);
}

bool timings_file_recognize(const char *path) {
    char room[HEAD_SIZE];
    SCOPED_FD int fd = file_kind(path) == FILE_REGULAR ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    ssize_t size = fd < 0 ? 0 : read(fd, room, sizeof room);
    SCOPED_BUFFER Buffer head = {0};
    buffer_add(&head, (Slice){room, size > 0 ? (size_t)size : 0});
    text_normalize(&head);
    Slice rest = slice_trim(buffer_slice(&head));
    return slice_starts_with(rest, "{") &&
           slice_starts_with(slice_trim(slice_part(rest, 1, rest.size)),
                             "\"" TIMINGS_FILE_KEY "\"");
}
