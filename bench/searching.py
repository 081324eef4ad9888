"""The pace of `stress` on tiny inputs, and its memory."""

from collections.abc import Iterator
from pathlib import Path

from judging import descriptors, watch
from rig import ROOT, SETJUDGE, Command, Pair, Rig, Row, race

PROBLEM = """name: TOTALS
input: [n, "a[n]"]
where: 1 <= n <= 10; -1e9 <= a <= 1e9
solutions: [{file: %s, role: main}]
"""
PYTHON = "input()\nprint(sum(map(int, input().split())))\n"
INPUT = "5\n3 -1 400000 1 5\n"
SHELL_LOOP = """
for i in $(seq "$3"); do
    "$1" "$i" > in; "$2" < in > first; "$2" < in > second; diff first second || exit 1
done
"""
ISOLATIONS: dict[str, list[str]] = {"": [], ", under Landlock": ["--isolation", "landlock"]}


def search(rig: Rig, name: str, source: str, rest: str = "") -> Command:
    """The command that compares a program with a copy of it."""
    rig.write(name, source)
    rig.write("other-" + name, source + "\n")
    rig.write(name + ".yaml", PROBLEM % name + rest)
    return [SETJUDGE, "stress", name + ".yaml", "other-" + name]


def round_time(rig: Rig, command: Command, rounds: int, *flags: str) -> float:
    """Seconds a round, by the search's own clock, which leaves out compiling."""
    return 1 / float(rig.report([*command, "--runs", rounds, *flags])["runs_per_second"])


def bare_round_time(rig: Rig, program: Path, starts: int, *arguments: str) -> float:
    spawn = rig.compile("bench/baselines/spawn.c")
    return rig.time([spawn, 2, starts, program, rig.write("TOTALS.INP", INPUT), *arguments]) / (starts / 2)


def row(pair: Pair, work: str, baseline: str, target: float | None) -> Row:
    return pair.faster(f"`stress`, a tiny round, {work}", baseline, target)


def stress(rig: Rig) -> Iterator[Row]:
    source = (ROOT / "bench/baselines/totals.cpp").read_text()
    streams = search(rig, "streams.cpp", source)
    files = search(rig, "files.cpp", "#define NAMED_FILES\n" + source, "files: {input: TOTALS.INP, output: TOTALS.OUT}\n")
    python = search(rig, "totals.py", PYTHON)
    cases: list[tuple[str, Command, int, Path, list[str], int, float]] = [
        ("C++ with 10 MB of globals", streams, 100_000, rig.compile("bench/baselines/totals.cpp"), [], 4000, 8),
        ("through `.INP` and `.OUT`", files, 50_000, rig.compile(str(rig.folder / "files.cpp")), [], 4000, 4),
        ("Python", python, 4000, Path("/usr/bin/python3"), ["totals.py"], 200, 6),
    ]
    for label, flags in ISOLATIONS.items():
        for work, command, rounds, program, arguments, starts, target in cases:
            pair = race(
                lambda: round_time(rig, command, rounds, "-j2", *flags),
                lambda: bare_round_time(rig, program, starts, *arguments),
                3,
            )
            yield row(pair, work + label, "two bare starts", target)
        pair = race(
            lambda: round_time(rig, streams, 100_000, "-j2", *flags),
            lambda: round_time(rig, streams, 50_000, "-j1", *flags),
            3,
        )
        yield row(pair, "C++ on two workers" + label, "one worker", 1.85)

    programs = [rig.compile(f"bench/baselines/{name}") for name in ("add_generator.c", "add.c")]
    loop: Command = ["bash", "-c", SHELL_LOOP, "loop", *programs, 1000]
    pair = race(lambda: round_time(rig, streams, 100_000, "-j2"), lambda: rig.time(loop) / 1000, 3)
    yield row(pair, "C++", "a shell loop over programs that add two numbers", None)


def stress_memory(rig: Rig) -> Iterator[Row]:
    """One process, since two differ by some hundred KiB in how their libraries happen to be mapped."""
    command = search(rig, "streams.cpp", (ROOT / "bench/baselines/totals.cpp").read_text())
    samples = watch(rig, [*command, "--runs", 10_000_000])
    first, last = samples[len(samples) // 10].peak_mib, samples[-1].peak_mib
    early, late = descriptors(samples)
    yield Row(
        "Memory, 10,000,000 rounds of `stress`",
        f"{last:.1f} MiB; {early} descriptors, later {late}",
        f"a tenth of the way: {first:.1f} MiB",
        f"{last / first:.2f}× as much",
        "no growth",
        last <= first * 1.05 and late <= early,
    )
