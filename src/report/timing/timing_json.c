#include "report/timing/contrast_json.h"
#include "report/timing_report.h"

static json_t *real_ms(double us, bool known) {
    return known ? json_real(us / 1000) : json_null();
}

static json_t *subtask_value(const SubtaskTiming *timing, size_t index, Verdict verdict,
                             int64_t limit_us) {
    const Summary *cpu = &timing->cpu_us;
    bool ran = timing->test != NULL;
    return json_pack("{si ss so so so sf si sb so so so so}", "id", (int)index + 1, "verdict",
                     verdict_names[verdict], "median_ms", real_ms(cpu->median, ran), "low_ms",
                     real_ms(cpu->low, ran), "high_ms", real_ms(cpu->high, ran), "confidence",
                     cpu->confidence, "outliers", (int)cpu->outliers, "stopped", timing->stopped,
                     "share_of_limit", value_points(cpu->median / (double)limit_us, ran),
                     "memory_kib", value_points((double)timing->memory_kib, ran), "mb_per_second",
                     value_points(timing->mb_per_second, ran && !timing->stopped), "test",
                     value_text(ran ? timing->test->name : NULL));
}

static json_t *growth_value(const Timing *timing, const Growth *growth) {
    if (!timing->size_name) {
        return json_null();
    }
    json_t *rungs = json_array();
    for (size_t i = 0; i < growth->rung_count; i++) {
        const Rung *rung = &growth->rungs[i];
        json_array_append_new(rungs, json_pack("{so so sb}", "size", value_points(rung->size, true),
                                               "cpu_ms", real_ms(rung->cpu_us, true), "stopped",
                                               rung->stopped));
    }
    return json_pack("{so sb so so so}", "exponent", value_points(growth->exponent, growth->fitted),
                     "below_noise", growth->below_noise, "variable", value_text(timing->size_name),
                     "largest_size", value_points(growth->largest_size, growth->largest_size >= 1),
                     "ladder", rungs);
}

static json_t *worst_growth_value(const Timing *timing, const SolutionTiming *solution) {
    if (!solution->worst_entry) {
        return json_null();
    }
    json_t *value = growth_value(timing, &solution->worst_growth);
    json_object_set_new(value, "entry", value_text(solution->worst_entry));
    return value;
}

static json_t *drops_value(const SolutionTiming *solution) {
    json_t *drops = json_array();
    for (size_t i = 0; i < solution->drop_count; i++) {
        json_array_append_new(drops,
                              json_pack("{sf so}", "below_speed", solution->drops[i].speed, "score",
                                        value_points(solution->drops[i].score, true)));
    }
    return drops;
}

static json_t *solution_value(const Timing *timing, size_t index) {
    const ProblemResult *judged = timing->results.problems;
    const SolutionResult *result = &judged->solutions[index];
    json_t *subtasks = json_array();
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        json_array_append_new(subtasks,
                              subtask_value(&timing->solutions[index].subtasks[s], s,
                                            result->subtasks[s].verdict, judged->limits.time_us));
    }
    return json_pack(
        "{so so ss so so so sb so}", "file", value_text(result->solution->name), "score",
        value_points(result->score, result->score_known), "verdict", verdict_names[result->verdict],
        "subtasks", subtasks, "growth", growth_value(timing, &timing->solutions[index].growth),
        "worst_growth", worst_growth_value(timing, &timing->solutions[index]), "only_wrong",
        timing->solutions[index].only_wrong, "score_drops", drops_value(&timing->solutions[index]));
}

static json_t *advice_value(const Timing *timing) {
    TimeLimitRange limit_range = timing->limit_range;
    double low = (double)limit_range.floor.cpu_us * PASSING_MARGIN;
    double high = (double)limit_range.ceiling.cpu_us / FAILING_MARGIN;
    bool exists = limit_range.floor.solution && !limit_range.floor.stopped &&
                  (!limit_range.ceiling.solution || low <= high);
    return json_pack("{sb so so so}", "exists", exists, "low_ms", real_ms(low, exists), "high_ms",
                     real_ms(high, exists && limit_range.ceiling.solution), "message",
                     value_text(timing->advice));
}

static void write_timing(JsonWriter *writer, const Timing *timing) {
    const ProblemResult *judged = timing->results.problems;
    writer_members(writer,
                   json_pack("{so so si so so so}", "name", value_text(judged->problem->name),
                             "time_limit_ms", value_ms(judged->limits.time_us, true), "runs",
                             (int)timing->repeats, "machine", value_text(timing->results.machine),
                             "speed", value_points(judged->speed, true), "advice",
                             advice_value(timing)));
    writer_array(writer, "solutions");
    for (size_t i = 0; i < judged->solution_count; i++) {
        writer_item(writer, solution_value(timing, i));
    }
    writer_close(writer);
    writer_array(writer, "scaling");
    for (size_t i = 0; i < timing->scaling_count; i++) {
        const ScalingStep *step = &timing->scaling[i];
        writer_item(writer, json_pack("{si sf sf sf}", "workers", (int)step->workers,
                                      "runs_per_second", step->runs_per_second, "efficiency",
                                      step->efficiency, "inflation", step->inflation));
    }
    writer_close(writer);
    json_t *warnings = value_notes(&judged->notes, NOTE_ASSUMED, NOTE_FAILURE);
    json_auto_t *general = value_notes(&timing->results.notes, NOTE_ASSUMED, NOTE_FAILURE);
    json_array_extend(warnings, general);
    writer_members(writer, json_pack("{so}", "warnings", warnings));
}

void bench_write_json(JsonWriter *writer, BenchReport report) {
    if (report.timing) {
        write_timing(writer, report.timing);
    }
    writer_members(writer,
                   json_pack("{so}", "comparison",
                             report.contrast ? contrast_value(report.contrast) : json_null()));
}
