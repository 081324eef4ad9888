// Moves palms ashore, and alters the heights of those whose range is tangent to an island.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <set>
#include <vector>

struct Disc {
    int64_t x;
    int64_t y;
    int64_t r;
};

// Negative if the discs overlap, and 0 if they just touch.
static int64_t gap(Disc a, Disc b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) - (a.r + b.r) * (a.r + b.r);
}

static bool is_ashore(const std::vector<Disc> &islands, Disc palm) {
    palm.r = 0;
    return std::any_of(islands.begin(), islands.end(),
                       [&](Disc island) { return gap(island, palm) < 0; });
}

static bool is_tangent(const std::vector<Disc> &islands, Disc range) {
    return std::any_of(islands.begin(), islands.end(),
                       [&](Disc island) { return gap(island, range) == 0; });
}

static std::vector<Disc> read_discs(size_t count) {
    std::vector<Disc> discs(count);
    for (Disc &disc : discs) {
        std::cin >> disc.x >> disc.y >> disc.r;
    }
    return discs;
}

static int64_t below(int64_t limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return static_cast<int64_t>(state >> 33U) % limit;
}

static int64_t near(int64_t centre, int64_t reach) {
    const int64_t low = std::max<int64_t>(centre - reach, -1000000);
    const int64_t high = std::min<int64_t>(centre + reach, 1000000);
    return low + below(high - low + 1);
}

int main() {
    size_t n = 0;
    size_t m = 0;
    int64_t k = 0;
    std::cin >> n >> m >> k;
    const std::vector<Disc> islands = read_discs(n);
    std::cout << n << ' ' << m << ' ' << k << '\n';
    for (const Disc island : islands) {
        std::cout << island.x << ' ' << island.y << ' ' << island.r << '\n';
    }
    std::set<std::pair<int64_t, int64_t>> taken;
    for (Disc palm : read_discs(m)) {
        bool ashore = is_ashore(islands, palm);
        for (int tries = 0; !ashore || !taken.emplace(palm.x, palm.y).second; tries++) {
            if (tries == 10000) {
                return 1; // the islands are full
            }
            const Disc island = islands[static_cast<size_t>(below(static_cast<int64_t>(n)))];
            palm = {near(island.x, island.r), near(island.y, island.r), palm.r};
            ashore = gap(island, {palm.x, palm.y, 0}) < 0;
        }
        while (is_tangent(islands, {palm.x, palm.y, palm.r * k})) {
            palm.r = palm.r % 10000 + 1;
        }
        std::cout << palm.x << ' ' << palm.y << ' ' << palm.r << '\n';
    }
    return 0;
}
