"""Some row of multipliers explains every observation."""
import sys

Observation = tuple[int, int, str]


def effect(a: float, b: float) -> str:
    product = a * b
    return "x" if product == 0 else "-" if product < 1 else "=" if product == 1 else "+"


def consistent(n: int, seen: list[Observation]) -> bool:
    """Types joined by "=" are reciprocal. A group leaves 1 whenever its observations allow."""
    joined: list[list[int]] = [[] for _ in range(n + 1)]
    marks: list[set[str]] = [set() for _ in range(n + 1)]
    for a, b, c in seen:
        if c != "x":
            marks[a].add(c)
            marks[b].add(c)
        if c == "=":
            joined[a].append(b)
            joined[b].append(a)
    side = [0] * (n + 1)
    value = [0.0] * (n + 1)
    for first in range(1, n + 1):
        if side[first] or not marks[first]:
            continue
        side[first] = 1
        group = [first]
        signs = {-1, 1}
        for a in group:
            if "+" in marks[a]:
                signs.discard(-side[a])
            if "-" in marks[a]:
                signs.discard(side[a])
            for b in joined[a]:
                if not side[b]:
                    side[b] = -side[a]
                    group.append(b)
                elif side[b] == side[a]:
                    signs.clear()
        for a in group:
            value[a] = 2.0 ** (side[a] * max(signs, default=0))
    return all(effect(value[a], value[b]) == c for a, b, c in seen)


def read() -> tuple[int, list[Observation]]:
    words = sys.stdin.read().split()
    return int(words[0]), list(zip(map(int, words[2::3]), map(int, words[3::3]), words[4::3]))


sys.exit(0 if consistent(*read()) else 1)
