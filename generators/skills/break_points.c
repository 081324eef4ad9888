// Usage: break_points N Q LOWEST_LEVEL HIGHEST_LEVEL MAX_HOURS SEED
//
// Random levels that include both ends of their range, and budgets within an hour of those at which
// the answer rises. Half are where it reaches a topic's level, the first and last topics included.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_TOPICS = 400000 };

typedef struct {
    uint64_t count, level[MAX_TOPICS];
    // The hours that lift the topics before each to its level.
    uint64_t cost[MAX_TOPICS];
} Topics;

// SplitMix64, reduced to 0..bound-1.
static uint64_t random_below(uint64_t *state, uint64_t bound) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bound > 1 ? (bits ^ (bits >> 31)) % bound : 0;
}

static int by_value(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void write_levels(uint64_t *state, Topics *topics, uint64_t lowest, uint64_t highest) {
    for (uint64_t i = 0; i < topics->count; i++) {
        topics->level[i] = lowest + random_below(state, highest - lowest + 1);
    }
    topics->level[topics->count / 3] = highest;
    topics->level[topics->count * 2 / 3] = lowest;
    for (uint64_t i = 0; i < topics->count; i++) {
        printf("%" PRIu64 "%c", topics->level[i], i + 1 < topics->count ? ' ' : '\n');
    }
    qsort(topics->level, topics->count, sizeof *topics->level, by_value);
    for (uint64_t i = 1; i < topics->count; i++) {
        topics->cost[i] = topics->cost[i - 1] + (topics->level[i] - topics->level[i - 1]) * i;
    }
}

// The least budget for some answer at which the topics up to `last` are lifted.
static uint64_t pick_rise(uint64_t *state, const Topics *topics, uint64_t last, uint64_t most) {
    uint64_t next = last + 1 < topics->count ? topics->cost[last + 1] : most;
    uint64_t rises = ((next < most ? next : most) - topics->cost[last]) / (last + 1);
    return topics->cost[last] + random_below(state, rises + 1) * (last + 1);
}

static void write_budgets(uint64_t *state, const Topics *topics, uint64_t queries, uint64_t most) {
    uint64_t affordable = 1;
    while (affordable < topics->count && topics->cost[affordable] <= most) {
        affordable++;
    }
    const uint64_t top = topics->cost[affordable - 1], second = topics->cost[affordable > 1];
    const uint64_t fixed[] = {1, most, top - 1, top, top + affordable, second - 1, second};
    for (uint64_t i = 0; i < queries; i++) {
        uint64_t last = random_below(state, affordable);
        uint64_t hours = i % 2 == 0 ? topics->cost[last] : pick_rise(state, topics, last, most);
        hours = i < sizeof fixed / sizeof *fixed ? fixed[i] : hours + random_below(state, 3) - 1;
        printf("%" PRIu64 "\n", hours >= 1 && hours <= most ? hours : 1);
    }
}

int main(int argc, char **argv) {
    static Topics topics;
    uint64_t numbers[6] = {0};
    for (int i = 1; i < argc && i <= 6; i++) {
        numbers[i - 1] = strtoull(argv[i], NULL, 10);
    }
    topics.count = numbers[0];
    if (argc != 7 || topics.count < 1 || topics.count > MAX_TOPICS || numbers[2] > numbers[3]) {
        fputs("usage: break_points N Q LOWEST_LEVEL HIGHEST_LEVEL MAX_HOURS SEED\n", stderr);
        return 2;
    }
    uint64_t state = numbers[5];
    printf("%" PRIu64 " %" PRIu64 "\n", topics.count, numbers[1]);
    write_levels(&state, &topics, numbers[2], numbers[3]);
    write_budgets(&state, &topics, numbers[1], numbers[4]);
    return 0;
}
