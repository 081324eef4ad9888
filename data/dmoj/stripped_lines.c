// DMOJ's `rstripped`: the same lines, apart from blanks at their ends.
#include "comparison.h"

static Pieces stripped_lines(Text text) {
    Pieces lines = split(text, is_line_end, 1);
    for (size_t i = 0; i < lines.count; i++) {
        Text *line = &lines.items[i];
        while (line->size > 0 && isspace((unsigned char)line->data[line->size - 1])) {
            line->size--;
        }
    }
    return lines;
}

int main(int count, char **arguments) {
    Text output;
    Text answer;
    read_both(count, arguments, &output, &answer);
    Pieces found = stripped_lines(output);
    Pieces expected = stripped_lines(answer);
    int ruling = rule_on(found, expected, "lines");
    free(found.items);
    free(expected.items);
    return ruling;
}
