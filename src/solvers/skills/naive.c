// Spend each hour of each budget on a topic that is lowest at that moment. Time O(Q k N).
#include <stdio.h>
#include <string.h>

enum { MAX_TOPICS = 400000 };

static long long read_number(void) {
    long long value;
    return scanf("%lld", &value) == 1 ? value : 0;
}

static long long *lowest(long long *levels, int count) {
    long long *found = levels;
    for (int i = 1; i < count; i++) {
        if (levels[i] < *found) {
            found = &levels[i];
        }
    }
    return found;
}

int main(void) {
    static long long initial[MAX_TOPICS], levels[MAX_TOPICS];
    int count = (int)read_number(), queries = (int)read_number();
    for (int i = 0; i < count; i++) {
        initial[i] = read_number();
    }
    while (queries-- > 0) {
        memcpy(levels, initial, (size_t)count * sizeof *levels);
        for (long long hours = read_number(); hours > 0; hours--) {
            ++*lowest(levels, count);
        }
        printf("%lld\n", *lowest(levels, count));
    }
    return 0;
}
