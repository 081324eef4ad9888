// The baseline for skills, as a contestant would write it: std::sort, the cost of reaching each
// level, and std::upper_bound for each budget. Time O((N + Q) log N).
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::size_t count, queries;
    std::cin >> count >> queries;
    std::vector<long long> levels(count), costs(count);
    for (long long &level : levels) {
        std::cin >> level;
    }
    std::sort(levels.begin(), levels.end());
    for (std::size_t i = 1; i < count; i++) {
        costs[i] = costs[i - 1] + (levels[i] - levels[i - 1]) * static_cast<long long>(i);
    }
    while (queries-- > 0) {
        long long hours;
        std::cin >> hours;
        auto lifted = std::upper_bound(costs.begin(), costs.end(), hours) - costs.begin();
        std::cout << levels[lifted - 1] + (hours - costs[lifted - 1]) / lifted << '\n';
    }
}
