// DMOJ's `sorted`: the same lines, in any order. Lines are the same if their words are.
#include "comparison.h"

// Leaves one space between words, and none at either end.
static void squeeze(Text *line) {
    size_t size = 0;
    int follows_space = 0;
    for (size_t i = 0; i < line->size; i++) {
        char byte = line->data[i];
        if (isspace((unsigned char)byte)) {
            follows_space = 1;
            continue;
        }
        if (follows_space && size > 0) {
            line->data[size++] = ' ';
        }
        line->data[size++] = byte;
        follows_space = 0;
    }
    line->size = size;
}

static Pieces sorted_lines(Text text) {
    Pieces lines = split(text, is_line_end, 0);
    for (size_t i = 0; i < lines.count; i++) {
        squeeze(&lines.items[i]);
    }
    return sorted(lines);
}

int main(int count, char **arguments) {
    Text output;
    Text answer;
    read_both(count, arguments, &output, &answer);
    return rule_on(sorted_lines(output), sorted_lines(answer), "lines");
}
