#include "grammar/promise.h"

#include "grammar/model/model.h"

#include <stdlib.h>
#include <string.h>

const Facts *grammar_facts(const Grammar *grammar) {
    return grammar ? &grammar->facts : NULL;
}

bool facts_have_promises(const Facts *facts) {
    return facts && facts->promises.count > 0;
}

Slice promise_subject(Slice output) {
    Slice rest = slice_trim(output);
    size_t size = 0;
    while (size < rest.size && !char_is_space(rest.data[size])) {
        size++;
    }
    return slice_part(rest, 0, size);
}

// Reads a decimal number. A long double holds every 64-bit integer exactly.
static bool read_number(Slice word, long double *number) {
    SCOPED_ARENA Arena arena = {0};
    const char *text = arena_copy(&arena, word);
    char *end = NULL;
    *number = strtold(text, &end);
    return word.size > 0 && strspn(text, "0123456789+-.eE") == word.size && !*end;
}

static bool is_kept(const Promise *promise, Slice word) {
    if (promise->word) {
        return slice_equal(word, slice_of(promise->word)) == (promise->relation == EQUAL);
    }
    long double answer = 0;
    if (!read_number(word, &answer)) {
        return promise->relation == UNEQUAL;
    }
    long double left = promise->answer_is_left ? answer : promise->number;
    long double right = promise->answer_is_left ? promise->number : answer;
    switch (promise->relation) {
    case LESS_OR_EQUAL:
        return left <= right;
    case LESS:
        return left < right;
    case EQUAL:
        return left == right;
    case UNEQUAL:
    case NO_RELATION:
        break;
    }
    return left != right;
}

const char *promise_broken(const Facts *facts, Slice word) {
    for (size_t i = 0; facts && i < facts->promises.count; i++) {
        if (!is_kept(&facts->promises.items[i], word)) {
            return facts->promises.items[i].text;
        }
    }
    return NULL;
}
