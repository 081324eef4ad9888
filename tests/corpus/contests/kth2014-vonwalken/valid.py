"""Accept an input in which no prefix leaves the answer within 2e-7 of changing."""

import sys


def valid() -> bool:
    spacing, _, *counts = sys.stdin.read().split()
    low, high, pole, steps = 0.0, 1.0, 0.0, 0
    for count in map(int, counts):
        pole += float(spacing)
        steps += count
        low, high = max(low, pole - steps), min(high, pole - (steps - 1))
        if abs(low - high) <= 2e-7:
            return False
    return True


sys.exit(0 if valid() else 1)
