"""Accept a plan that visits every point, and places a peg only on its earlier prerequisites."""

import sys


def valid() -> bool:
    n = int(input())
    needs = {point: [int(word) for word in input().split()[1:]] for point in range(1, n + 1)}
    plan = [int(input()) for _ in range(int(input()))]
    pegs: set[int] = set()
    for point in plan:
        pegs ^= {point}
        if point in pegs and not all(x < point and x in pegs for x in needs[point]):
            return False
    return len(set(plan)) == n


sys.exit(0 if valid() else 1)
