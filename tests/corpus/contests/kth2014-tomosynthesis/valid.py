"""Accept discs that neither touch nor overlap. Lengths are in units of 1e-8."""

import sys
from decimal import Decimal


def valid() -> bool:
    lines = sys.stdin.read().splitlines()[1:]
    discs = [[int(Decimal(word).scaleb(8)) for word in line.split()] for line in lines]
    for k, (x, y, r) in enumerate(discs):
        for j, (p, q, s) in enumerate(discs[:k]):
            margin = 10**8 if j < k - 1 else 0  # the contest asks none of neighbouring lines
            if (x - p) ** 2 + (y - q) ** 2 <= (r + s) ** 2 + margin:
                return False
    return True


sys.exit(0 if valid() else 1)
