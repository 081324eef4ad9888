// A maximal test of skills, as a setter would write it.
#include <cstdio>
#include <random>

int main() {
    const int count = 400000;
    std::mt19937_64 random(1);
    std::uniform_int_distribution<long long> level(0, 1000000000);
    std::uniform_int_distribution<long long> hours(1, 1000000000000000000);
    std::printf("%d %d\n", count, count);
    for (int i = 0; i < count; i++) {
        std::printf("%lld%c", level(random), i + 1 < count ? ' ' : '\n');
    }
    for (int i = 0; i < count; i++) {
        std::printf("%lld\n", hours(random));
    }
}
