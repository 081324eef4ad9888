"""joshua plays, and nobody else cheats."""
import sys


def holds(words: list[str]) -> bool:
    n = int(words[0])
    names, tags = words[2 : n + 2], words[n + 2 :]
    hunters = {names[0]}
    for a, b in zip(tags[::3], tags[2::3]):
        if a not in hunters and a != "joshua":
            return False
        hunters.discard(a)
        hunters.add(b)
    return "joshua" in names


sys.exit(0 if holds(sys.stdin.read().split()) else 1)
