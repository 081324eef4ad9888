// For k <= 100: study for 100 hours once, noting the lowest level after each. Gives up on a larger
// budget. Time O(100 N + Q).
#include <stdio.h>

enum { MAX_TOPICS = 400000, MAX_HOURS = 100 };

static long long read_number(void) {
    long long value;
    return scanf("%lld", &value) == 1 ? value : 0;
}

int main(void) {
    static long long levels[MAX_TOPICS], answers[MAX_HOURS + 1];
    int count = (int)read_number(), queries = (int)read_number();
    for (int i = 0; i < count; i++) {
        levels[i] = read_number();
    }
    for (int hours = 0; hours <= MAX_HOURS; hours++) {
        int lowest = 0;
        for (int i = 1; i < count; i++) {
            lowest = levels[i] < levels[lowest] ? i : lowest;
        }
        answers[hours] = levels[lowest]++;
    }
    while (queries-- > 0) {
        long long hours = read_number();
        if (hours > MAX_HOURS) {
            return 1;
        }
        printf("%lld\n", answers[hours]);
    }
    return 0;
}
