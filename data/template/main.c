// Prefix sums. O(n + q).
#include <stdio.h>

static long long prefix[200001];

int main(void) {
    int n, q;
    if (scanf("%d %d", &n, &q) != 2) {
        return 1;
    }
    for (int i = 1; i <= n && scanf("%lld", &prefix[i]) == 1; i++) {
        prefix[i] += prefix[i - 1];
    }
    for (int l, r; q-- > 0 && scanf("%d %d", &l, &r) == 2;) {
        printf("%lld\n", prefix[r] - prefix[l - 1]);
    }
}
