// For any input, with the standard library alone: sort, take prefix sums, and search for the number
// of topics that the budget lifts. Time O((N + Q) log N).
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
    static long long levels[MAX_TOPICS], sums[MAX_TOPICS + 1];
    int count = (int)read_number(), queries = (int)read_number();
    for (int i = 0; i < count; i++) {
        levels[i] = read_number();
    }
    qsort(levels, (size_t)count, sizeof *levels, by_value);
    for (int i = 0; i < count; i++) {
        sums[i + 1] = sums[i] + levels[i];
    }
    while (queries-- > 0) {
        long long hours = read_number();
        int lifted = 1;
        for (int span = count; span > 1; span -= span / 2) {
            int more = lifted + span / 2;
            lifted = levels[more - 1] * more - sums[more] <= hours ? more : lifted;
        }
        printf("%lld\n", (sums[lifted] + hours) / lifted);
    }
    return 0;
}
