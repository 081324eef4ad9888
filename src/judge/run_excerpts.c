#include "judge/run_excerpts.h"

#include "trial/compare.h"
#include "trial/tasks/task_type.h"

const Excerpts *run_excerpts(Arena *arena, const Trial *trial, TrialData data, Verdict verdict) {
    if (verdict == VERDICT_AC || verdict == VERDICT_JE) {
        return NULL;
    }
    Excerpts *excerpts = ARENA_NEW(arena, Excerpts, 1);
    excerpts->input = excerpt_around(arena, data.input, 0);
    excerpts->input.marked_line = 0;
    if (!task_type(trial->task)->has_output) {
        return excerpts;
    }
    FirstDifference difference = {0};
    // A checker may do without answers, which are then empty.
    if (data.answer.size || (data.answer.data && !trial->checker_program)) {
        difference = compare_locate(&trial->checker, data.answer, data.output);
        excerpts->answer = excerpt_around(arena, data.answer, difference.in_answer);
    }
    excerpts->output = excerpt_around(arena, data.output, difference.in_output);
    // A checker may allow other outputs than the answer, so a difference is then no fault.
    if (verdict != VERDICT_WA || trial->checker_program || !difference.exists) {
        excerpts->answer.marked_line = 0;
        excerpts->output.marked_line = 0;
    }
    return excerpts;
}
