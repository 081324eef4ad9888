"""Part and shrink islands that touch, move palms ashore, and alter heights that are tangent."""

import math
import random
import sys
from bisect import bisect_left
from itertools import product, repeat


class Discs:
    """Tests a circle against all discs at once: each disc has a 64-bit lane of a long integer."""

    def __init__(self, discs: list[list[int]]) -> None:
        self.ones = sum(1 << 64 * j for j in range(len(discs)))
        self.signs = self.ones << 63
        self.x, self.y, self.r = (
            sum(2 * disc[axis] << 64 * j for j, disc in enumerate(discs)) for axis in range(3)
        )
        self.base = self.signs + sum(
            (x * x + y * y - r * r) << 64 * j for j, (x, y, r) in enumerate(discs)
        )

    def meet(self, x: int, y: int, r: int) -> tuple[int, int]:
        """One bit for each disc that the circle overlaps, and one for each that it just touches."""
        # Each lane holds 2^63 + (distance of centres)^2 - (sum of radii)^2.
        gaps = self.base + (x * x + y * y - r * r) * self.ones
        gaps -= x * self.x + y * self.y + r * self.r
        clear = gaps & self.signs
        return clear ^ self.signs, clear ^ ((gaps - self.ones) & self.signs)


def near(rng: random.Random, centre: int, reach: int) -> int:
    return rng.randint(max(centre - reach, -(10**6)), min(centre + reach, 10**6))


def part(rng: random.Random, islands: list[list[int]]) -> None:
    """Move centres until there is room for two of the least radius between any two."""
    cells: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for island in islands:
        (x, y, _), reach = island, 300
        while any(
            math.dist((x, y), other) <= 200
            for dx, dy in product((-1, 0, 1), repeat=2)
            for other in cells.get((x // 200 + dx, y // 200 + dy), [])
        ):
            x, y, reach = near(rng, island[0], reach), near(rng, island[1], reach), reach * 2
        island[:2] = x, y
        cells.setdefault((x // 200, y // 200), []).append((x, y))


def shrink(islands: list[list[int]]) -> None:
    """Keep each island that meets another short of halfway to the nearest centre."""
    discs = Discs(islands)
    centres = sorted((x, y) for x, y, _ in islands)
    for island in islands:
        x, y, r = island
        if sum(discs.meet(x, y, r)).bit_count() > 1:
            at = bisect_left(centres, (x, y))
            others = centres[max(at - 30, 0) : at] + centres[at + 1 : at + 30]
            bound = min(map(math.dist, repeat((x, y)), others))
            low, high = (bisect_left(centres, (end,)) for end in (x - bound, x + bound + 1))
            nearest = min(map(math.dist, repeat((x, y)), centres[low:at] + centres[at + 1 : high]))
            island[2] = min(r, (math.ceil(nearest) - 1) // 2)


def main() -> None:
    (n, _, k), *rows = [[int(word) for word in line.split()] for line in sys.stdin]
    islands, rng = rows[:n], random.Random(0)
    part(rng, islands)
    shrink(islands)
    discs = Discs(islands)
    palms: dict[tuple[int, int], int] = {}
    for x, y, h in rows[n:]:
        if (x, y) in palms or not discs.meet(x, y, 0)[0]:
            for _ in range(50):
                cx, cy, r = rng.choice(islands)
                x, y = near(rng, cx, r), near(rng, cy, r)
                if (x - cx) ** 2 + (y - cy) ** 2 < r * r and (x, y) not in palms:
                    break
            else:
                continue  # the islands are nearly full, so this palm is dropped
        while discs.meet(x, y, h * k)[1]:
            h = h % 10_000 + 1
        palms[x, y] = h
    print(n, len(palms), k)
    for island in islands:
        print(*island)
    for (x, y), h in palms.items():
        print(x, y, h)


main()
