"""Generating, validating and comparing a maximal test, and the bundled solvers."""

import itertools
import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from rig import BUILD, ROOT, SETJUDGE, Command, Rig, Row, race

SKILLS = ROOT / "configs/skills.yaml"
PARTS = BUILD / "bench/parts"


def parts(rig: Rig) -> Iterator[Row]:
    generator = rig.compile("bench/baselines/skills_generator.cpp")
    validator = rig.compile("bench/baselines/skills_validator.c")
    pair = race(lambda: rig.time([PARTS, "generate", SKILLS]), lambda: rig.time([generator]), 21)
    yield pair.faster("Generating a maximal `skills` test", "`mt19937_64` and `printf`", 5)

    rig.write("max.yaml", SKILLS.read_text().split("subtasks:")[0] + "tests: [{name: max}]\n")
    seeds = itertools.count()
    gen: Command = [SETJUDGE, "gen", "max.yaml", "--seed"]
    pair = race(lambda: rig.time([*gen, next(seeds)]), lambda: rig.time([generator]), 21)
    yield pair.faster("All of `setjudge gen`, which also validates, caches and writes it", "the same", 2.5)

    test = rig.write("max.in", rig.output([PARTS, "generate", SKILLS]))
    pair = race(lambda: rig.time([SETJUDGE, "validate", SKILLS, test]), lambda: rig.time([validator], test), 21)
    yield pair.faster("`setjudge validate` of it", "`scanf`", 8)

    first, second = (rig.write(name, test.read_text() * 5) for name in ("first.out", "second.out"))
    pair = race(lambda: rig.time([PARTS, "compare", first], second), lambda: rig.time(["cmp", first, second]), 21)
    yield pair.faster(f"Comparing matching outputs of {first.stat().st_size / 1e6:.0f} MB", "`cmp`", 1)


def on_test(rig: Rig, program: Path, test: Path) -> float:
    shutil.copyfile(test, rig.folder / "MAZE.INP")
    return rig.time([program], test)


def worst_test(rig: Rig, program: Path, folder: Path) -> Path:
    return max(folder.glob("*.in"), key=lambda test: min(on_test(rig, program, test) for _ in range(3)))


def solvers(rig: Rig) -> Iterator[Row]:
    for name in ("skills", "pick", "maze"):
        rig.output([SETJUDGE, "gen", name, "--out", name + "-tests"])
        ours, theirs = rig.compile(f"src/solvers/{name}/main.c"), rig.compile(f"bench/baselines/{name}.cpp")
        mine, their = (worst_test(rig, program, rig.folder / f"{name}-tests") for program in (ours, theirs))
        pair = race(lambda: on_test(rig, ours, mine), lambda: on_test(rig, theirs, their), 21)
        yield pair.faster(f"`{name}` main solver, worst test", "C++ streams, its worst", 3)


def accuracy(rig: Rig) -> Iterator[Row]:
    """What `setjudge bench` says of a program, beside hyperfine's user and system time for it."""
    rig.output([SETJUDGE, "gen", "pick", "--out", "pick-tests"])
    for source in ("src/solvers/pick/subtask2.c", "src/solvers/pick/naive.c"):
        test = ""

        def ours() -> float:
            nonlocal test
            report = rig.report([SETJUDGE, "bench", "pick", ROOT / source, "--runs", 5])
            test = report["solutions"][0]["subtasks"][1]["test"]
            return float(report["solutions"][0]["subtasks"][1]["median_ms"]) / 1000

        def theirs() -> float:
            line = f"{rig.compile(source)} < pick-tests/{test}.in > out"
            command: Command = ["hyperfine", "-w1", "-r5", "--export-json", "h.json", line]
            rig.output(command)
            result = json.loads((rig.folder / "h.json").read_text())["results"][0]
            return float(result["user"] + result["system"])

        yield race(ours, theirs, 3).at_most(f"`bench`'s time for `pick/{Path(source).name}`", "hyperfine", None)
