"""Change the second ends of pairs until they are the inversions of a permutation."""

import sys
from collections import Counter


def main() -> None:
    n, m, *ends = map(int, sys.stdin.read().split())
    pairs = list(zip(ends[::2], ends[1::2]))
    # How many later people each one crosses is the Lehmer code of exactly one permutation.
    code = Counter(a for a, _ in pairs)
    free = list(range(n))
    goal = {a: free.pop(code[a]) for a in range(1, n + 1)}
    given = set(pairs)
    missing = {
        a: [b for b in range(a + 1, n + 1) if goal[a] > goal[b] and (a, b) not in given]
        for a in code
    }
    print(n, m)
    for a, b in pairs:
        print(a, b if goal[a] > goal[b] else missing[a].pop())


main()
