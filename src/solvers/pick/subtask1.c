// For N < 2000: keep the scoreboard in order, and note where each new score is inserted. Gives up
// on more players. Time O(N^2 + M).
#include <stdio.h>

enum { MAX_PLAYERS = 1999 };

static int read_number(void) {
    int value;
    return scanf("%d", &value) == 1 ? value : 0;
}

int main(void) {
    static int board[MAX_PLAYERS + 1], ranks[MAX_PLAYERS + 1];
    int players = read_number(), queries = read_number();
    if (players > MAX_PLAYERS) {
        return 1;
    }
    for (int player = 1; player <= players; player++) {
        int score = read_number(), rank = player;
        for (; rank > 1 && board[rank - 1] < score; rank--) {
            board[rank] = board[rank - 1];
        }
        board[rank] = score;
        ranks[player] = rank;
    }
    while (queries-- > 0) {
        printf("%d\n", ranks[read_number()]);
    }
    return 0;
}
