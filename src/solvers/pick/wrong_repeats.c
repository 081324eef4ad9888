// Wrong: answers each query when its player posts, and remembers only one query per player, so
// one who is asked about twice gets a single answer. Time O(N log S + M) for scores up to S.
#include <stdio.h>

enum { MAX_PLAYERS = 32676, MAX_SCORE = 1000000 };

static int read_number(void) {
    int value;
    return scanf("%d", &value) == 1 ? value : 0;
}

int main(void) {
    static int scores[MAX_PLAYERS + 1], query_of[MAX_PLAYERS + 1], higher[MAX_PLAYERS + 1];
    static int at_least[MAX_SCORE + 1];
    int players = read_number(), queries = read_number();
    for (int player = 1; player <= players; player++) {
        scores[player] = read_number();
    }
    for (int query = 1; query <= queries; query++) {
        query_of[read_number()] = query;
    }
    for (int player = 1; player <= players; player++) {
        for (int node = scores[player]; node <= MAX_SCORE; node += node & -node) {
            higher[query_of[player]] += at_least[node];
        }
        for (int node = scores[player]; node > 0; node -= node & -node) {
            at_least[node]++;
        }
    }
    for (int query = 1; query <= queries; query++) {
        printf("%d\n", higher[query] + 1);
    }
    return 0;
}
