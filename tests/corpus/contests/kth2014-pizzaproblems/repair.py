"""Keep to 250 toppings, none twice in a list, and let the majority meet 2/3 of each list."""

import string
import sys
import zlib


def main() -> None:
    lists = [line.split()[1:] for line in sys.stdin.read().splitlines()[1:]]
    names = list(dict.fromkeys(wish[1:] for wishes in lists for wish in wishes))[:250]
    spare = [a + b for a in "abc" for b in string.ascii_lowercase if a + b not in names]
    names += spare[: max(0, max(map(len, lists)) - len(names))]
    index = {name: k for k, name in enumerate(names)}
    votes = dict.fromkeys(names, 0)
    for wishes in lists:
        used: set[int] = set()
        for at, wish in enumerate(wishes):
            k = index.get(wish[1:], zlib.crc32(wish[1:].encode()) % len(names))
            while k in used:
                k = (k + 1) % len(names)
            used.add(k)
            wishes[at] = wish[0] + names[k]
            votes[names[k]] += 1 if wish[0] == "+" else -1
    chosen = {name: ("+" if vote >= 0 else "-") + name for name, vote in votes.items()}
    print(len(lists))
    for wishes in lists:
        unmet = [at for at, wish in enumerate(wishes) if wish != chosen[wish[1:]]]
        for at in unmet[len(wishes) // 3 :]:
            wishes[at] = chosen[wishes[at][1:]]
        print(len(wishes), *wishes)


main()
