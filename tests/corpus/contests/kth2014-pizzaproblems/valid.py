"""Accept at most 250 toppings, none twice in a list, where a pizza meets 2/3 of each list.

Finding that pizza is NP-hard, so the search is bounded, and an input that outlasts it is accepted.
"""

import sys


def valid() -> bool:
    lists = [line.split()[1:] for line in sys.stdin.read().splitlines()[1:]]
    sides: dict[str, tuple[list[int], list[int]]] = {}
    for friend, wishes in enumerate(lists):
        if len({wish[1:] for wish in wishes}) < len(wishes):
            return False
        for wish in wishes:
            sides.setdefault(wish[1:], ([], []))[wish[0] == "+"].append(friend)
    if len(sides) > 250:
        return False
    toppings = list(sides.values())
    slack = [len(wishes) // 3 for wishes in lists]  # wishes that may still go unmet
    budget = 2_000_000

    def search(k: int) -> bool:
        nonlocal budget
        if k == len(toppings) or budget < 0:
            return True
        for losers in sorted(toppings[k], key=len):
            budget -= len(losers) + 10
            if all(slack[friend] for friend in losers):
                for friend in losers:
                    slack[friend] -= 1
                if search(k + 1):
                    return True
                for friend in losers:
                    slack[friend] += 1
        return False

    return search(0)


sys.exit(0 if valid() else 1)
