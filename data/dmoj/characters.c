// DMOJ's `easy`: the same characters as often, in any order and letter case. Blanks do not count.
#include "comparison.h"

enum { BYTE_VALUES = 256 };

static void tally(Text text, long step, long *balance) {
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (!isspace(byte)) {
            balance[tolower(byte)] += step;
        }
    }
}

int main(int count, char **arguments) {
    Text output;
    Text answer;
    long balance[BYTE_VALUES] = {0};
    read_both(count, arguments, &output, &answer);
    tally(output, 1, balance);
    tally(answer, -1, balance);
    for (int byte = 0; byte < BYTE_VALUES; byte++) {
        if (balance[byte] != 0) {
            fputs("the characters are not those of the answer\n", stderr);
            return EXIT_WRONG;
        }
    }
    return EXIT_ACCEPTED;
}
