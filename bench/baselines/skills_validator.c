// A validator of skills that checks the bounds with scanf, and not even the layout.
#include <stdio.h>
#include <stdlib.h>

static long long read_within(long long low, long long high) {
    long long value;
    if (scanf("%lld", &value) != 1 || value < low || value > high) {
        exit(1);
    }
    return value;
}

int main(void) {
    long long n = read_within(1, 400000);
    long long q = read_within(1, 400000);
    while (n-- > 0) {
        read_within(0, 1000000000);
    }
    while (q-- > 0) {
        read_within(1, 1000000000000000000);
    }
    char extra;
    return scanf(" %c", &extra) != EOF;
}
