// Usage: neighbours N rising|falling|shuffled SEED
//
// Consecutive scores at both ends of the range, half from 1 up and half from 10^6 down, posted in
// the given order. Every player is asked about once.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PLAYERS = 32676, MAX_SCORE = 1000000 };

// SplitMix64, reduced to 0..bound-1.
static uint64_t random_below(uint64_t *state, uint64_t bound) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bound > 1 ? (bits ^ (bits >> 31)) % bound : 0;
}

static void shuffle(uint64_t *state, int *values, int count) {
    for (int i = count - 1; i > 0; i--) {
        uint64_t other = random_below(state, (uint64_t)i + 1);
        int value = values[i];
        values[i] = values[other];
        values[other] = value;
    }
}

int main(int argc, char **argv) {
    static int scores[MAX_PLAYERS], asked[MAX_PLAYERS];
    long players = argc == 4 ? strtol(argv[1], NULL, 10) : 0;
    const char *order = argc == 4 ? argv[2] : "";
    bool falling = strcmp(order, "falling") == 0, shuffled = strcmp(order, "shuffled") == 0;
    if (players < 1 || players > MAX_PLAYERS ||
        !(falling || shuffled || strcmp(order, "rising") == 0)) {
        fputs("usage: neighbours N rising|falling|shuffled SEED\n", stderr);
        return 2;
    }
    uint64_t state = strtoull(argv[3], NULL, 10);
    int count = (int)players;
    for (int i = 0; i < count; i++) {
        scores[falling ? count - 1 - i : i] = i < count / 2 ? i + 1 : MAX_SCORE - (count - 1 - i);
        asked[i] = i + 1;
    }
    if (shuffled) {
        shuffle(&state, scores, count);
    }
    shuffle(&state, asked, count);
    printf("%d %d\n", count, count);
    for (int i = 0; i < count; i++) {
        printf("%d%c", scores[i], i + 1 < count ? ' ' : '\n');
    }
    for (int i = 0; i < count; i++) {
        printf("%d\n", asked[i]);
    }
    return 0;
}
