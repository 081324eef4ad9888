// Accepts palms that are ashore, and whose range is tangent to no island.
#include <algorithm>
#include <cstdint>
#include <iostream>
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

int main() {
    size_t n = 0;
    size_t m = 0;
    int64_t k = 0;
    std::cin >> n >> m >> k;
    const std::vector<Disc> islands = read_discs(n);
    for (const Disc palm : read_discs(m)) {
        if (!is_ashore(islands, palm) || is_tangent(islands, {palm.x, palm.y, palm.r * k})) {
            return 1;
        }
    }
    return 0;
}
