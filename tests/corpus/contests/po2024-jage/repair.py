"""Replace each unlisted name in a tag with a listed one, the same one each time where possible.

With `--group 3`, joshua also plays, and does all the cheating.
"""
import sys
import zlib


def main() -> None:
    words = sys.stdin.read().split()
    n = int(words[0])
    names, tags = words[2 : n + 2], words[n + 2 :]
    only_joshua = sys.argv[1:] == ["--group", "3"]
    if only_joshua and "joshua" not in names:
        names[zlib.crc32(names[0].encode()) % n] = "joshua"
    place: dict[str, int] = {name: at for at, name in enumerate(names)}
    hunters = {0}
    last_tagged = 0
    lines = [f"{n} {words[1]}", " ".join(names)]
    for pair in zip(tags[::3], tags[2::3]):
        a, b = (place.get(name, zlib.crc32(name.encode()) % n) for name in pair)
        if only_joshua and a not in hunters and names[a] != "joshua":
            a = last_tagged if a % 2 else place["joshua"]
        if a == b:
            b = (b + 1) % n
        hunters.discard(a)
        hunters.add(b)
        last_tagged = b
        lines.append(f"{names[a]} tar {names[b]}")
    print("\n".join(lines))


main()
