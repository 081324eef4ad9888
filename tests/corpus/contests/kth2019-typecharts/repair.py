"""Choose multipliers that fit the observations in order, and rewrite those that no longer can."""
import random
import sys

MULTIPLIERS = [0.0, 0.5, 1.0, 2.0]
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


def plant(seen: list[Observation]) -> list[Observation]:
    rng = random.Random(str(seen))
    value: dict[int, float] = {}
    for a, b, c in seen:
        options = [
            (x, y)
            for x in ([value[a]] if a in value else MULTIPLIERS)
            for y in ([x] if a == b else [value[b]] if b in value else MULTIPLIERS)
        ]
        value[a], value[b] = rng.choice([pair for pair in options if effect(*pair) == c] or options)
    return [(a, b, effect(value[a], value[b])) for a, b, _ in seen]


def main() -> None:
    n, seen = read()
    if not consistent(n, seen):
        seen = plant(seen)
    print(n, len(seen))
    print("\n".join(f"{a} {b} {c}" for a, b, c in seen))


main()
