// Wrong: a Fenwick tree that counts the lower scores with a loop that stops before node 1, so a
// score of 2 takes an earlier 1 for a higher one. Time O(N log S + M) for scores up to S.
#include <stdio.h>

enum { MAX_PLAYERS = 32676, MAX_SCORE = 1000000 };

static int read_number(void) {
    int value;
    return scanf("%d", &value) == 1 ? value : 0;
}

int main(void) {
    static int at_most[MAX_SCORE + 1], ranks[MAX_PLAYERS + 1];
    int players = read_number(), queries = read_number();
    for (int player = 1; player <= players; player++) {
        int score = read_number(), lower = 0;
        for (int node = score - 1; node > 1; node -= node & -node) {
            lower += at_most[node];
        }
        ranks[player] = player - lower;
        for (int node = score; node <= MAX_SCORE; node += node & -node) {
            at_most[node]++;
        }
    }
    while (queries-- > 0) {
        printf("%d\n", ranks[read_number()]);
    }
    return 0;
}
