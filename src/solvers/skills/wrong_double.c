// Wrong: the last division is done in a double, which holds 53 bits of an answer that may need 60.
// Otherwise as subtask3.c. Time O(N log N + Q N).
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
    static long long levels[MAX_TOPICS];
    int count = (int)read_number(), queries = (int)read_number();
    for (int i = 0; i < count; i++) {
        levels[i] = read_number();
    }
    qsort(levels, (size_t)count, sizeof *levels, by_value);
    while (queries-- > 0) {
        long long total = read_number() + levels[0];
        int lifted = 1;
        while (lifted < count && total >= levels[lifted] * lifted) {
            total += levels[lifted++];
        }
        double average = (double)total / lifted;
        printf("%lld\n", (long long)average);
    }
    return 0;
}
