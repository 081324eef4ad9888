"""Swap each step count that leaves the answer within 2e-7 of changing; stop if both do."""

import sys


def main() -> None:
    spacing, _, *counts = sys.stdin.read().split()
    low, high, pole, steps = 0.0, 1.0, 0.0, 0
    kept: list[int] = []
    for given in map(int, counts):
        pole += float(spacing)
        for count in (given, 5 - given):
            new_low = max(low, pole - (steps + count))
            new_high = min(high, pole - (steps + count - 1))
            if abs(new_low - new_high) > 2e-7:
                break
        else:
            break
        low, high, steps = new_low, new_high, steps + count
        kept.append(count)
    print(spacing, len(kept))
    print(*kept)


main()
