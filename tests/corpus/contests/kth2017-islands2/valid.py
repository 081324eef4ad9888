"""Accept islands that do not touch, and palms ashore whose range is tangent to no island."""

import sys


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


def valid() -> bool:
    (n, _, k), *rows = [[int(word) for word in line.split()] for line in sys.stdin]
    discs = Discs(rows[:n])
    return all(sum(discs.meet(*island)).bit_count() == 1 for island in rows[:n]) and all(
        discs.meet(x, y, 0)[0] and not discs.meet(x, y, h * k)[1] for x, y, h in rows[n:]
    )


sys.exit(0 if valid() else 1)
