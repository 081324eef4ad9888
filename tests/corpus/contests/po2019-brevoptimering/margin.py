"""Keep each capacity clear of the flow that arrives: judge an input or, with --repair, mend it."""

import sys


def bottlenecks(rows: list[list[int]]) -> list[int]:
    """Each capacity, moved by one where it is within 1e-4 of what arrives."""
    waiting = [0] * len(rows)
    for row in rows:
        for j in row[2::2]:
            waiting[j - 1] += 1
    arrives = [0.0 if count else 1e18 for count in waiting]
    ready = [at for at, count in enumerate(waiting) if not count]
    capacities = [row[0] for row in rows]
    for at in ready:
        if abs(arrives[at] - capacities[at]) <= 1e-4:
            capacities[at] += 1 if capacities[at] < 100000 else -1
        for j, share in zip(rows[at][2::2], rows[at][3::2]):
            arrives[j - 1] += share / 100 * min(arrives[at], capacities[at])
            waiting[j - 1] -= 1
            if not waiting[j - 1]:
                ready.append(j - 1)
    return capacities


def main() -> None:
    rows = [[int(word) for word in line.split()] for line in sys.stdin.read().splitlines()[1:]]
    capacities = bottlenecks(rows)
    if "--repair" not in sys.argv:
        sys.exit(capacities != [row[0] for row in rows])
    print(len(rows))
    print("\n".join(" ".join(map(str, [c, *row[1:]])) for c, row in zip(capacities, rows)))


main()
