// For any input: merge sort the players by falling score. A player from the later half is behind
// all those already taken from the earlier half. Time O(N log N + M).
#include <stdio.h>
#include <string.h>

enum { MAX_PLAYERS = 32676 };

typedef struct {
    int number, score;
} Player;

static int read_number(void) {
    int value;
    return scanf("%d", &value) == 1 ? value : 0;
}

static void count_higher(Player *players, int count, int *higher) {
    static Player merged[MAX_PLAYERS];
    if (count < 2) {
        return;
    }
    int half = count / 2, early = 0, late = half;
    count_higher(players, half, higher);
    count_higher(players + half, count - half, higher);
    for (int i = 0; i < count; i++) {
        if (late == count || (early < half && players[early].score > players[late].score)) {
            merged[i] = players[early++];
        } else {
            higher[players[late].number] += early;
            merged[i] = players[late++];
        }
    }
    memcpy(players, merged, (size_t)count * sizeof *players);
}

int main(void) {
    static Player players[MAX_PLAYERS];
    static int higher[MAX_PLAYERS + 1];
    int count = read_number(), queries = read_number();
    for (int i = 0; i < count; i++) {
        players[i] = (Player){i + 1, read_number()};
    }
    count_higher(players, count, higher);
    while (queries-- > 0) {
        printf("%d\n", higher[read_number()] + 1);
    }
    return 0;
}
