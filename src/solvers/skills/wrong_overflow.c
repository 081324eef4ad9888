// Wrong: a binary search on the answer, in which the hours needed for a level near 10^18 overflow
// 64 bits from ten topics on. Time O(Q N log k).
#include <stdio.h>

enum { MAX_TOPICS = 400000 };

static long long read_number(void) {
    long long value;
    return scanf("%lld", &value) == 1 ? value : 0;
}

static long long hours_needed(const long long *levels, int count, long long target) {
    // Unsigned, so that every compiler wraps the sum in the same way.
    unsigned long long hours = 0;
    for (int i = 0; i < count; i++) {
        hours += (unsigned long long)(levels[i] < target ? target - levels[i] : 0);
    }
    return (long long)hours;
}

int main(void) {
    static long long levels[MAX_TOPICS];
    int count = (int)read_number(), queries = (int)read_number();
    for (int i = 0; i < count; i++) {
        levels[i] = read_number();
    }
    while (queries-- > 0) {
        long long hours = read_number(), low = 0, high = 2000000000000000000;
        while (low < high) {
            long long middle = (low + high + 1) / 2;
            if (hours_needed(levels, count, middle) <= hours) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        printf("%lld\n", low);
    }
    return 0;
}
