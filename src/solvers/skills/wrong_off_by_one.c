// Wrong: the search for the last topic lifted stops one short, so the highest topic is never
// lifted. Time O((N + Q) log N).
#include <stdio.h>
#include <stdlib.h>

enum { MAX_TOPICS = 400000 };

static long long read_number(void) {
    long long value;
    return scanf("%lld", &value) == 1 ? value : 0;
}

static int by_value(const void *left, const void *right) {
    long long a = *(const long long *)left, b = *(const long long *)right;
    return (a > b) - (a < b);
}

int main(void) {
    static long long levels[MAX_TOPICS], costs[MAX_TOPICS];
    int count = (int)read_number(), queries = (int)read_number();
    for (int i = 0; i < count; i++) {
        levels[i] = read_number();
    }
    qsort(levels, (size_t)count, sizeof *levels, by_value);
    for (int i = 1; i < count; i++) {
        costs[i] = costs[i - 1] + (levels[i] - levels[i - 1]) * i;
    }
    while (queries-- > 0) {
        long long hours = read_number();
        int last = 0, beyond = count - 1;
        while (beyond - last > 1) {
            int middle = (last + beyond) / 2;
            if (costs[middle] <= hours) {
                last = middle;
            } else {
                beyond = middle;
            }
        }
        printf("%lld\n", levels[last] + (hours - costs[last]) / (last + 1));
    }
    return 0;
}
