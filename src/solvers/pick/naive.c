// For each query, count the earlier players with a higher score. Time O(N M).
#include <stdio.h>

enum { MAX_PLAYERS = 32676 };

static int read_number(void) {
    int value;
    return scanf("%d", &value) == 1 ? value : 0;
}

int main(void) {
    static int scores[MAX_PLAYERS + 1];
    int players = read_number(), queries = read_number();
    for (int player = 1; player <= players; player++) {
        scores[player] = read_number();
    }
    while (queries-- > 0) {
        int player = read_number(), rank = 1;
        for (int earlier = 1; earlier < player; earlier++) {
            if (scores[earlier] > scores[player]) {
                rank++;
            }
        }
        printf("%d\n", rank);
    }
    return 0;
}
