// Wrong: a Fenwick tree whose loop stops one short, so a score of 10^6 is never counted.
// Time O(N log S + M) for scores up to S.
#include <stdio.h>

enum { MAX_PLAYERS = 32676, MAX_SCORE = 1000000 };

static int read_number(void) {
    int value;
    return scanf("%d", &value) == 1 ? value : 0;
}

int main(void) {
    static int at_least[MAX_SCORE + 1], ranks[MAX_PLAYERS + 1];
    int players = read_number(), queries = read_number();
    for (int player = 1; player <= players; player++) {
        int score = read_number();
        ranks[player] = 1;
        for (int node = score + 1; node < MAX_SCORE; node += node & -node) {
            ranks[player] += at_least[node];
        }
        for (int node = score; node > 0; node -= node & -node) {
            at_least[node]++;
        }
    }
    while (queries-- > 0) {
        printf("%d\n", ranks[read_number()]);
    }
    return 0;
}
