// For levels up to 100: count the topics at each level, and climb one level at a time. Gives up on
// a higher level. Time O(N + 100 Q).
#include <stdio.h>

enum { MAX_LEVEL = 100 };

static long long read_number(void) {
    long long value;
    return scanf("%lld", &value) == 1 ? value : 0;
}

int main(void) {
    int at_most[MAX_LEVEL + 1] = {0};
    int count = (int)read_number(), queries = (int)read_number();
    for (int i = 0; i < count; i++) {
        long long level = read_number();
        if (level > MAX_LEVEL) {
            return 1;
        }
        at_most[level]++;
    }
    for (int level = 1; level <= MAX_LEVEL; level++) {
        at_most[level] += at_most[level - 1];
    }
    while (queries-- > 0) {
        long long hours = read_number();
        int level = 0;
        while (level < MAX_LEVEL && hours >= at_most[level]) {
            hours -= at_most[level++];
        }
        printf("%lld\n", level + hours / at_most[level]);
    }
    return 0;
}
