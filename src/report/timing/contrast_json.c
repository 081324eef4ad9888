#include "report/timing/contrast_json.h"

#include <stdlib.h>

static const char *change_code(Change change) {
    switch (change) {
    case CHANGE_UNCLEAR:
        return "unclear";
    case CHANGE_FASTER:
        return "faster";
    case CHANGE_SLOWER:
        return "slower";
    case CHANGE_FEW_RUNS:
        return "too_few_runs";
    case CHANGE_OTHER_TESTS:
        return "other_tests";
    case CHANGE_NOT_TIMED:
        return "not_timed";
    }
    abort();
}

static json_t *time_value(const RecordedTime *time) {
    const Summary *cpu = &time->cpu_us;
    bool ran = time->test != NULL;
    return json_pack("{ss so so so so sb}", "verdict", verdict_names[time->verdict], "test",
                     value_text(time->test), "median_ms", value_ms((int64_t)cpu->median, ran),
                     "low_ms", value_ms((int64_t)cpu->low, ran), "high_ms",
                     value_ms((int64_t)cpu->high, ran), "stopped", time->stopped);
}

static json_t *solution_value(const SolutionContrast *solution, size_t subtask_count) {
    json_t *subtasks = json_array();
    for (size_t s = 0; s < subtask_count; s++) {
        const SubtaskContrast *subtask = &solution->subtasks[s];
        json_array_append_new(subtasks, json_pack("{si so so so ss}", "id", (int)s + 1, "saved",
                                                  time_value(&solution->saved->times[s]), "new",
                                                  time_value(&solution->now->times[s]), "ratio",
                                                  value_points(subtask->ratio, subtask->ratio > 0),
                                                  "difference", change_code(subtask->change)));
    }
    return json_pack("{so so sb sb so}", "file", value_text(solution->now->file), "saved_file",
                     value_text(solution->saved->file), "same_source", solution->same_source,
                     "only_wrong", solution->now->only_wrong, "subtasks", subtasks);
}

static json_t *side_value(const TimingRecord *record) {
    return json_pack("{so so so sI}", "name", value_text(record->problem), "machine",
                     value_text(record->machine), "date", value_text(record->date), "runs",
                     (json_int_t)record->repeats);
}

static json_t *speed_value(SpeedFactor speed) {
    if (speed.timing_count == 0) {
        return json_null();
    }
    return json_pack("{sf sf sf sI}", "factor", speed.factor, "low", speed.low, "high", speed.high,
                     "timings", (json_int_t)speed.timing_count);
}

json_t *contrast_value(const Contrast *contrast) {
    json_t *solutions = json_array();
    for (size_t i = 0; i < contrast->solution_count; i++) {
        json_array_append_new(
            solutions, solution_value(&contrast->solutions[i], contrast->now->subtask_count));
    }
    return json_pack("{so so so so so}", "saved", side_value(contrast->saved), "new",
                     side_value(contrast->now), "speed", speed_value(contrast->speed), "solutions",
                     solutions, "warnings",
                     value_notes(&contrast->notes, NOTE_ASSUMED, NOTE_FAILURE));
}
