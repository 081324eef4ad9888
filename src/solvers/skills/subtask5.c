// For any input, with the standard library alone: sort, take prefix sums, and search for the number
// of topics that the budget lifts. Time O((N + Q) log N).
#include <stdio.h>
#include <stdlib.h>

enum { MAX_TOPICS = 400000, MAX_QUERIES = 400000 };

// On 10 MB of input scanf alone would take a tenth of the limit.
static long long read_number(void) {
    int byte = getchar_unlocked();
    while (byte != EOF && byte < '0') {
        byte = getchar_unlocked();
    }
    long long value = 0;
    for (; byte >= '0'; byte = getchar_unlocked()) {
        value = value * 10 + (byte - '0');
    }
    return value;
}

static int by_value(const void *left, const void *right) {
    long long a = *(const long long *)left, b = *(const long long *)right;
    return (a > b) - (a < b);
}

int main(void) {
    static long long levels[MAX_TOPICS], costs[MAX_TOPICS], hours[MAX_QUERIES];
    static int last[MAX_QUERIES];
    int count = (int)read_number(), queries = (int)read_number();
    for (int i = 0; i < count; i++) {
        levels[i] = read_number();
    }
    qsort(levels, (size_t)count, sizeof *levels, by_value);
    long long sum = 0;
    for (int i = 0; i < count; i++) {
        costs[i] = levels[i] * i - sum;
        sum += levels[i];
    }
    for (int i = 0; i < queries; i++) {
        hours[i] = read_number();
    }
    // All the searches advance together: one at a time, each would wait for the cache.
    for (int span = count; span > 1; span -= span / 2) {
        for (int i = 0; i < queries; i++) {
            last[i] += (costs[last[i] + span / 2] <= hours[i]) * (span / 2);
        }
    }
    for (int i = 0; i < queries; i++) {
        printf("%lld\n", levels[last[i]] + (hours[i] - costs[last[i]]) / (last[i] + 1));
    }
    return 0;
}
