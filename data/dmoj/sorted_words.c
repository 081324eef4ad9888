// DMOJ's `sorted` with `split_on: whitespace`, and its `unordered`: the same words, in any order.
#include "comparison.h"

int main(int count, char **arguments) {
    Text output;
    Text answer;
    read_both(count, arguments, &output, &answer);
    return rule_on(sorted(split(output, isspace, 0)), sorted(split(answer, isspace, 0)), "words");
}
