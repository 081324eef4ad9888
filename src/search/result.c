#include "search/result.h"

#include <stdio.h>

static void replace(Buffer *buffer, Slice bytes) {
    buffer->size = 0;
    buffer_add(buffer, bytes);
}

void counterexample_take(Counterexample *failure, const Worker *worker, const RoundResult *played) {
    replace(&failure->input, buffer_slice(&worker->input.bytes));
    replace(&failure->answer, buffer_slice(&worker->answer.bytes));
    replace(&failure->output, played->output);
    replace(&failure->message, slice_of(played->outcome.message));
    failure->outcome = played->outcome;
    failure->outcome.message = buffer_string(&failure->message);
    failure->answered = played->answered;
    failure->by_fallback = played->by_fallback;
}

void counterexample_copy(Counterexample *failure, const Counterexample *from) {
    replace(&failure->input, buffer_slice(&from->input));
    replace(&failure->answer, buffer_slice(&from->answer));
    replace(&failure->output, buffer_slice(&from->output));
    replace(&failure->message, buffer_slice(&from->message));
    failure->outcome = from->outcome;
    failure->outcome.message = buffer_string(&failure->message);
    failure->answered = from->answered;
    failure->by_fallback = from->by_fallback;
}

void counterexample_load(const Counterexample *failure, Worker *worker) {
    replace(&worker->input.bytes, buffer_slice(&failure->input));
}

void counterexample_free(Counterexample *failure) {
    buffer_free(&failure->input);
    buffer_free(&failure->answer);
    buffer_free(&failure->output);
    buffer_free(&failure->message);
}

void stress_result_free(StressResult *result) {
    counterexample_free(&result->failure);
}

void tally_add(RoundTally *tally, size_t count, size_t first_round, const char *reason) {
    if (count && (tally->count == 0 || first_round < tally->first_round)) {
        tally->first_round = first_round;
        snprintf(tally->reason, sizeof tally->reason, "%s", reason ? reason : "");
    }
    tally->count += count;
}

bool failure_wants_a_smaller(const StressSetup *setup, const Outcome *outcome) {
    return !setup->problem->grammar && outcome->verdict != VERDICT_TLE;
}
