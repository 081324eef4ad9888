"""Play a match from the rallies, repeated as needed: judge the input or, with --repair, print it.

With --short, no set goes past its usual last point.
"""

import sys


def play(rallies: str) -> str:
    played = ""
    sets = {"A": 0, "B": 0}
    points = {"A": 0, "B": 0}
    while max(sets.values()) < 2:
        winner = rallies[len(played) % len(rallies)]
        goal = 15 if sum(sets.values()) == 2 else 25
        leader = max(points, key=lambda team: points[team])
        hurried = "--repair" in sys.argv and len(played) >= 120
        if "--short" in sys.argv and min(points.values()) == goal - 2 and points[leader] == goal - 1:
            winner = leader
        elif hurried and points[leader] >= goal:
            winner = leader
        elif len(played) > 200:
            sys.exit(1)
        played += winner
        points[winner] += 1
        if points[winner] >= goal and points[winner] >= min(points.values()) + 2:
            sets[winner] += 1
            points = {"A": 0, "B": 0}
    return played


def main() -> None:
    rallies = sys.stdin.read().split()[1]
    played = play(rallies)
    if "--repair" not in sys.argv:
        sys.exit(played != rallies)
    print(len(played), played, sep="\n")


main()
