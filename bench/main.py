"""Runs the benchmarks, and prints one Markdown table. Close other programs first."""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import cluster
import judging
import programs
import searching
from rig import SETJUDGE, Rig, Row

BENCHMARKS: list[Callable[[Rig], Iterator[Row]]] = [
    judging.judge,
    searching.stress,
    programs.parts,
    programs.solvers,
    judging.memory,
    searching.stress_memory,
    judging.check,
    judging.grade,
    judging.compiling,
    programs.accuracy,
    judging.scheduler,
    cluster.ranks,
    cluster.absorb,
]


def main() -> None:
    by_name = {benchmark.__name__: benchmark for benchmark in BENCHMARKS}
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(by_name))
    names = parser.parse_args().names or list(by_name)
    if unknown := set(names) - set(by_name):
        parser.error(f"no benchmark {unknown.pop()}; choose from {', '.join(by_name)}")
    with tempfile.TemporaryDirectory(prefix="setjudge-bench-") as folder:
        rig = Rig(Path(folder))
        machine = rig.report([SETJUDGE, "doctor"])
        print(f"{machine['cpu']}, {machine['cores']} cores, isolation by {machine['isolation']}\n")
        print("| Work | setjudge | Baseline | Ratio | Target |\n|---|---|---|---|---|")
        for name in names:
            for row in by_name[name](rig):
                print(row, flush=True)


if __name__ == "__main__":
    main()
