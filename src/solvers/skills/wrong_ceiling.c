// Wrong: a binary search on the answer that avoids overflow, but takes 10^18 for the highest
// answer. One topic and a budget near 10^18 go past it. Time O(Q N log k).
#include <stdbool.h>
#include <stdio.h>

enum { MAX_TOPICS = 400000 };

static long long read_number(void) {
    long long value;
    return scanf("%lld", &value) == 1 ? value : 0;
}

static bool can_reach(const long long *levels, int count, long long target, long long hours) {
    for (int i = 0; i < count && hours >= 0; i++) {
        hours -= levels[i] < target ? target - levels[i] : 0;
    }
    return hours >= 0;
}

int main(void) {
    static long long levels[MAX_TOPICS];
    int count = (int)read_number(), queries = (int)read_number();
    for (int i = 0; i < count; i++) {
        levels[i] = read_number();
    }
    while (queries-- > 0) {
        long long hours = read_number(), reached = 0, too_high = 1000000000000000001;
        while (too_high - reached > 1) {
            long long middle = (reached + too_high) / 2;
            *(can_reach(levels, count, middle, hours) ? &reached : &too_high) = middle;
        }
        printf("%lld\n", reached);
    }
    return 0;
}
