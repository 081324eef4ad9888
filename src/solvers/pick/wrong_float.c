// Wrong: takes two scores for equal when their ratio is within 10^-5 of 1, a habit from floating
// point that merges neighbours above 10^5. Counts in blocks: time O(N sqrt(S) + M) for scores up
// to S.
#include <stdio.h>

enum { MAX_PLAYERS = 32676, BLOCK = 1024 };

static int read_number(void) {
    int value;
    return scanf("%d", &value) == 1 ? value : 0;
}

int main(void) {
    static char posted[BLOCK * BLOCK];
    static int in_block[BLOCK], ranks[MAX_PLAYERS + 1];
    int players = read_number(), queries = read_number();
    for (int player = 1; player <= players; player++) {
        int score = read_number(), higher = (int)(score * (1 + 1e-5)) + 1, rank = 1;
        for (; higher % BLOCK != 0; higher++) {
            rank += posted[higher];
        }
        for (int block = higher / BLOCK; block < BLOCK; block++) {
            rank += in_block[block];
        }
        ranks[player] = rank;
        posted[score] = 1;
        in_block[score / BLOCK]++;
    }
    while (queries-- > 0) {
        printf("%d\n", ranks[read_number()]);
    }
    return 0;
}
