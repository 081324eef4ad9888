#include "judge/stages/shortfalls.h"
#include "base/translate.h"
#include "grammar/shortfall.h"

#include <inttypes.h>

void shortfall_measure(Worker *worker, Test *test, const Region *region, const Input *input) {
    Shortfall found;
    test->shortfall = NULL;
    if (input_shortfall(&worker->scratch, input, region, test->recipe, &found)) {
        test->shortfall =
            arena_format(&worker->kept, NC_("stored", "`%s` is %" PRId64 ", not %" PRId64),
                         found.size, found.reached, found.asked);
    }
}

static Digest key_beside(Digest input_key) {
    digest_add_text(&input_key, "shortfall");
    return input_key;
}

void shortfall_remember(Worker *worker, Digest input_key, const Test *test) {
    store_put(worker->store, key_beside(input_key),
              slice_of(test->shortfall ? test->shortfall : ""));
}

bool shortfall_recall(Worker *worker, Digest input_key, Test *test) {
    Slice stored = {0};
    if (!store_get(worker->store, key_beside(input_key), &stored)) {
        return false;
    }
    test->shortfall = stored.size ? arena_copy(&worker->kept, stored) : NULL;
    return true;
}

void shortfalls_warn(Arena *arena, ProblemResult *judged) {
    for (size_t t = 0; t < judged->test_count; t++) {
        const Test *test = &judged->tests[t];
        if (test->shortfall) {
            notes_add(arena, &judged->notes, NOTE_WARNING, "test_undersized",
                      _("test %s is smaller than was asked: %s. If the facts allow no more, lower "
                        "the bound; otherwise make this test with a `run:` generator"),
                      test->name, translate_message(arena, test->shortfall));
        }
    }
}
