// A contest solution as people write them: streams, a map, and 10 MB of global arrays.
#include <cstdio>
#include <iostream>
#include <map>

long long values[625000], prefixes[625000];

int main() {
#ifdef NAMED_FILES
    if (!std::freopen("TOTALS.INP", "r", stdin) || !std::freopen("TOTALS.OUT", "w", stdout)) {
        return 1;
    }
#endif
    int count = 0;
    std::cin >> count;
    std::map<long long, int> seen;
    for (int i = 1; i <= count; i++) {
        std::cin >> values[i];
        prefixes[i] = prefixes[i - 1] + values[i];
        seen[prefixes[i]]++;
    }
    std::cout << prefixes[count] << ' ' << seen.size() << '\n';
}
