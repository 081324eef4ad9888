// Wrong: sorts the players by the key score * 32768 + number, which overflows 32 bits from a score
// of 131,072 on, then counts with a Fenwick tree over the players. Time O(N log N + M).
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { SLOTS = 32768 };

static int read_number(void) {
    int value;
    return scanf("%d", &value) == 1 ? value : 0;
}

static int falling(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a < b) - (a > b);
}

int main(void) {
    static uint32_t keys[SLOTS];
    static int seen[SLOTS], higher[SLOTS];
    int players = read_number(), queries = read_number();
    for (int i = 0; i < players; i++) {
        keys[i] = (uint32_t)read_number() * SLOTS + (uint32_t)i + 1;
    }
    qsort(keys, (size_t)players, sizeof *keys, falling);
    for (int i = 0; i < players; i++) {
        int player = (int)(keys[i] % SLOTS);
        for (int node = player; node > 0; node -= node & -node) {
            higher[player] += seen[node];
        }
        for (int node = player; node <= players; node += node & -node) {
            seen[node]++;
        }
    }
    while (queries-- > 0) {
        printf("%d\n", higher[read_number()] + 1);
    }
    return 0;
}
