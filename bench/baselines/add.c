// The tiny solution that the judge's own cost is measured with.
#include <stdio.h>

int main(void) {
    long long a, b;
    return scanf("%lld %lld", &a, &b) != 2 || printf("%lld\n", a + b) < 0;
}
