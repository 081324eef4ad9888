// Adds up each range, as the statement says. O(n q).
#include <stdio.h>

static int a[200001];

int main(void) {
    int n, q;
    if (scanf("%d %d", &n, &q) != 2) {
        return 1;
    }
    for (int i = 1; i <= n; i++) {
        if (scanf("%d", &a[i]) != 1) {
            return 1;
        }
    }
    for (int l, r; q-- > 0 && scanf("%d %d", &l, &r) == 2;) {
        long long sum = 0;
        for (int i = l; i <= r; i++) {
            sum += a[i];
        }
        printf("%lld\n", sum);
    }
}
