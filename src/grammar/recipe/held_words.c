#include "base/digest.h"
#include "grammar/recipes.h"
#include "grammar/solve/rules.h"

enum { MOST_STRINGS = 256, MOST_WORDS = 256 }; // that are compared, for each variable

static bool holds(const Input *input, int variable, Slice word) {
    size_t passes = input->extents[input->grammar->variables[variable].scope].passes;
    for (size_t pass = 0; pass < MIN(passes, MOST_STRINGS); pass++) {
        if (slice_equal(column_text(&input->columns[variable], pass), word)) {
            return true;
        }
    }
    return false;
}

size_t input_held_words(const Input *input, const Literals *literals, uint64_t *keys, size_t most) {
    size_t count = 0;
    FOR_EACH(variable, input->grammar->strings) {
        for (size_t w = 0; w < MIN(literals->word_count, MOST_WORDS) && count < most; w++) {
            Slice word = slice_of(literals->words[w]);
            if (!holds(input, variable, word)) {
                continue;
            }
            uint64_t key = digest_of(word).low + (uint64_t)variable;
            size_t at = 0;
            while (at < count && keys[at] != key) {
                at++;
            }
            keys[at] = key;
            count += at == count;
        }
    }
    return count;
}
