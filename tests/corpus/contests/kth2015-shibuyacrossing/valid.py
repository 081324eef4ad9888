"""Accept pairs that are the inversions of a permutation."""

import sys
from collections import Counter


def valid() -> bool:
    n, _, *ends = map(int, sys.stdin.read().split())
    pairs = list(zip(ends[::2], ends[1::2]))
    # How many later people each one crosses is the Lehmer code of exactly one permutation.
    code = Counter(a for a, _ in pairs)
    free = list(range(n))
    goal = {a: free.pop(code[a]) for a in range(1, n + 1)}
    return all(goal[a] > goal[b] for a, b in pairs)


sys.exit(0 if valid() else 1)
