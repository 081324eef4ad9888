#include "search/result.h"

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

void counterexample_load(const Counterexample *failure, Worker *worker) {
    replace(&worker->input.bytes, buffer_slice(&failure->input));
}

void stress_result_free(StressResult *result) {
    buffer_free(&result->failure.input);
    buffer_free(&result->failure.answer);
    buffer_free(&result->failure.output);
    buffer_free(&result->failure.message);
}
