"""Make the plan visit every point, then drop the prerequisites that it does not obey."""

from collections import Counter


def main() -> None:
    n = int(input())
    needs = {point: [int(word) for word in input().split()[1:]] for point in range(1, n + 1)}
    plan = [int(input()) for _ in range(int(input()))]
    visits = Counter(plan)
    missing = [point for point in needs if not visits[point]]
    for step in reversed(range(len(plan))):
        if missing and visits[plan[step]] > 1:
            visits[plan[step]] -= 1
            plan[step] = missing.pop()
    for point, below in needs.items():
        # A prerequisite must be an earlier point: fold the others into that range.
        needs[point] = list(dict.fromkeys((x - 1) % (point - 1) + 1 for x in below))
    pegs: set[int] = set()
    for point in plan:
        pegs ^= {point}
        if point in pegs:
            needs[point] = [x for x in needs[point] if x in pegs]
    print(n)
    for below in needs.values():
        print(len(below), *below)
    print(len(plan), *plan, sep="\n")


main()
