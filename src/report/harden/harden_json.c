#include "base/text.h"
#include "report/harden_report.h"

enum { SHOWN_IN_JSON = 64 * KIB };

static json_t *list_added(const HardenReport *report) {
    json_t *list = json_array();
    for (size_t i = 0; i < report->result->added_count; i++) {
        const AddedTest *added = &report->result->added[i];
        json_array_append_new(
            list, json_pack("{so so so so sI}", "name", value_text(added->name), "subtasks",
                            value_subtasks(&added->subtasks, report->problem->subtask_count),
                            "reason", value_text(added->reason), "file", value_text(added->file),
                            "bytes", (json_int_t)added->bytes));
    }
    return list;
}

static json_t *describe_mutants(const HardenResult *result) {
    json_t *survivors = json_array();
    for (size_t i = 0; i < result->survivor_count; i++) {
        json_array_append_new(survivors,
                              json_pack("{sI so}", "line", (json_int_t)result->survivors[i].line,
                                        "change", value_text(result->survivors[i].change)));
    }
    return json_pack("{sI sI sI so}", "total", (json_int_t)result->mutant_count, "killed_before",
                     (json_int_t)result->killed_before, "killed_after",
                     (json_int_t)result->killed_after, "survivors", survivors);
}

static json_t *list_scores(const HardenResult *result) {
    json_t *list = json_array();
    for (size_t i = 0; i < result->score_count; i++) {
        const SolutionResult *before = result->scores[i].before;
        const SolutionResult *after = result->scores[i].after;
        json_array_append_new(
            list, json_pack("{so so so sb}", "file", value_text(after->solution->name),
                            "score_before", value_points(before->score, before->score_known),
                            "score_after", value_points(after->score, after->score_known),
                            "scores_too_much", result->scores[i].scores_too_much));
    }
    return list;
}

static json_t *list_slowest(const HardenResult *result) {
    json_t *list = json_array();
    for (size_t i = 0; i < result->slowest_count; i++) {
        const SlowestRun *run = &result->slowest[i];
        json_array_append_new(
            list, json_pack("{so sI so so}", "file", value_text(run->solution->name), "subtask",
                            (json_int_t)run->subtask + 1, "cpu_ms", value_ms(run->cpu_us, true),
                            "cpu_ms_before", value_ms(run->before_us, true)));
    }
    return list;
}

static json_t *describe_dispute(const HardenReport *report) {
    SCOPED_ARENA Arena arena = {0};
    const Dispute *dispute = &report->result->dispute;
    if (!dispute->solution) {
        return json_null();
    }
    const char *answer =
        dispute->answer.data ? text_printable(&arena, dispute->answer, SHOWN_IN_JSON) : NULL;
    return json_pack("{so so so so}", "solution", value_text(dispute->solution->name), "input",
                     value_text(text_printable(&arena, dispute->input, SHOWN_IN_JSON)), "answer",
                     value_text(answer), "file", value_text(report->dispute_file));
}

void harden_write_json(JsonWriter *writer, const HardenReport *report) {
    const HardenResult *result = report->result;
    writer_members(writer,
                   json_pack("{so sb sI so so so so}", "added", list_added(report), "saved",
                             report->is_saved, "replaced", (json_int_t)result->replaced, "mutants",
                             describe_mutants(result), "solutions", list_scores(result), "slowest",
                             list_slowest(result), "dispute", describe_dispute(report)));
    writer_members(writer,
                   json_pack("{sI so so so}", "rounds", (json_int_t)result->rounds, "wall_ms",
                             value_ms(result->search_us, true), "findings",
                             value_notes(&result->notes, NOTE_FINDING, NOTE_FAILURE), "warnings",
                             value_notes(&result->notes, NOTE_ASSUMED, NOTE_WARNING)));
}
