"""What the benchmarks share: a scratch folder, and timing two commands against each other."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
SETJUDGE = BUILD / "setjudge"

Command = Sequence[str | Path | int]
ADD_PROBLEM = "input: a b\nwhere: 1 <= a, b <= 1e6\nsolutions: [{file: add.c, role: main}]\n"


@dataclass
class Row:
    work: str
    measured: str
    baseline: str
    ratio: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {None: "", True: ": met", False: ": **missed**"}[self.met]
        cells = [self.work, self.measured, self.baseline, self.ratio, self.target + verdict]
        return "| " + " | ".join(cells) + " |"


@dataclass
class Pair:
    """Median seconds of each side, and the median of the ratios of neighbouring runs."""

    ours: float
    theirs: float
    ratio: float

    def at_most(self, work: str, baseline: str, target: float | None) -> Row:
        goal = f"at most {target}×" if target else ""
        met = self.ratio <= target if target else None
        return self._row(work, baseline, f"{self.ratio:.2f}× its time", goal, met)

    def faster(self, work: str, baseline: str, target: float | None) -> Row:
        goal = f"at least {target}×" if target else ""
        met = 1 / self.ratio >= target if target else None
        return self._row(work, baseline, f"{1 / self.ratio:.2f}× as fast", goal, met)

    def _row(self, work: str, baseline: str, ratio: str, goal: str, met: bool | None) -> Row:
        return Row(work, seconds(self.ours), f"{baseline}: {seconds(self.theirs)}", ratio, goal, met)


def seconds(value: float) -> str:
    return f"{value:.2f} s" if value >= 1 else f"{value * 1000:.3g} ms"


def race(ours: Callable[[], float], theirs: Callable[[], float], repeats: int) -> Pair:
    """Alternates the two after a warm-up, so that a slow spell of the machine falls on both."""
    if repeats > 3:
        ours()
        theirs()
    times = [(ours(), theirs()) for _ in range(repeats)]
    return Pair(
        statistics.median(a for a, _ in times),
        statistics.median(b for _, b in times),
        statistics.median(a / b for a, b in times),
    )


class Rig:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}
        self.write("add.c", (ROOT / "bench/baselines/add.c").read_text())
        self.write("one.in", "1 2\n")

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def compile(self, source: str) -> Path:
        """Builds a file of the checkout as setjudge would."""
        program = self.folder / (source.replace("/", "-") + ".exe")
        compiler = ["g++", "-std=gnu++17"] if source.endswith(".cpp") else ["gcc", "-std=gnu17"]
        if not program.exists():
            self.output([*compiler, "-O2", "-static", "-pthread", ROOT / source, "-o", program, "-lm"])
        return program

    def tiny_tests(self, count: int) -> Path:
        folder = self.folder / f"tiny{count}"
        for i in range(0 if folder.exists() else count):
            self.write(f"{folder.name}/{i}.in", f"{i} 7\n")
            self.write(f"{folder.name}/{i}.ans", f"{i + 7}\n")
        return folder

    def start(self, command: Command, stdin: Any = None, stdout: Any = None) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            [str(word) for word in command],
            cwd=self.folder,
            env=self.environment,
            stdin=stdin or subprocess.DEVNULL,
            stdout=stdout or subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )

    def output(self, command: Command, code: int = 0, stdin: Any = None, stdout: Any = subprocess.PIPE) -> str:
        process = self.start(command, stdin, stdout)
        out, err = process.communicate()
        if process.returncode != code:
            raise RuntimeError(f"{command} exited with {process.returncode}: {err.decode()}")
        return (out or b"").decode()

    def report(self, command: Command, code: int = 0) -> Any:
        return json.loads(self.output([*command, "--json"], code))

    def time(self, command: Command, stdin: Path | None = None, code: int = 0) -> float:
        """Wall seconds of the whole process, with its output thrown away."""
        with open(stdin or os.devnull, "rb") as source:
            start = time.perf_counter()
            self.output(command, code, source, subprocess.DEVNULL)
            return time.perf_counter() - start
