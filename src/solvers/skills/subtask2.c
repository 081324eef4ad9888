// For N, Q <= 300: lift all the lowest topics together to the next level above them, found by a
// scan, for as long as the budget lasts. Time O(Q N^2).
#include <limits.h>
#include <stdio.h>

enum { MAX_TOPICS = 400000 };

static long long read_number(void) {
    long long value;
    return scanf("%lld", &value) == 1 ? value : 0;
}

static long long best_level(const long long *levels, int count, long long hours) {
    for (long long reached = 0;;) {
        long long lifted = 0, next = LLONG_MAX;
        for (int i = 0; i < count; i++) {
            if (levels[i] <= reached) {
                lifted++;
            } else if (levels[i] < next) {
                next = levels[i];
            }
        }
        if (lifted > 0 && hours / lifted < next - reached) {
            return reached + hours / lifted;
        }
        hours -= lifted * (next - reached);
        reached = next;
    }
}

int main(void) {
    static long long levels[MAX_TOPICS];
    int count = (int)read_number(), queries = (int)read_number();
    for (int i = 0; i < count; i++) {
        levels[i] = read_number();
    }
    while (queries-- > 0) {
        printf("%lld\n", best_level(levels, count, read_number()));
    }
    return 0;
}
