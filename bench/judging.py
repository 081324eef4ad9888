"""The judge's own cost: per run, per worker, and in memory."""

import os
import shutil
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rig import BUILD, SETJUDGE, Command, Rig, Row, race, seconds

PUPIL = """
#include <iostream>
int main() { long long a, b; std::cin >> a >> b; for (volatile int i = 0; i < %d; i = i + 1) {} std::cout << a + b; }
"""
CONTESTANT = """#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<long long> numbers(2);
    for (auto &number : numbers) cin >> number;
    sort(numbers.begin(), numbers.end());
    map<long long, int> counts;
    for (auto number : numbers) counts[number + %d]++;
    cout << numbers[0] + numbers[1] + counts.count(-1) << endl;
}
"""


def bare(rig: Rig, starts: int) -> float:
    spawn, add = rig.compile("bench/baselines/spawn.c"), rig.compile("bench/baselines/add.c")
    return rig.time([spawn, 2, starts, add, "one.in"])


def judge(rig: Rig) -> Iterator[Row]:
    command: Command = [SETJUDGE, "judge", rig.tiny_tests(4000), "add.c", "--rerun"]
    modes: list[tuple[str, list[str], float | None]] = [
        ("", [], 1.3),
        (", with `--json`", ["--json"], None),
        (", under Landlock", ["--isolation", "landlock"], None),
    ]
    for label, flags, target in modes:
        pair = race(lambda: rig.time([*command, "-j2", *flags]), lambda: bare(rig, 4000), 11)
        yield pair.at_most(f"`judge`, 4,000 tiny tests{label}", "bare `vfork` and exec", target)
    pair = race(lambda: rig.time([*command, "-j2"]), lambda: rig.time([*command, "-j1"]), 11)
    yield pair.faster("The same on two workers", "one worker", 1.8)


@dataclass
class Sample:
    peak_mib: float
    descriptors: int


def watch(rig: Rig, command: Command) -> list[Sample]:
    """The tool's own process, every 10 ms."""
    process, samples = rig.start(command), []
    while process.poll() is None:
        try:
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = int(status.split("VmHWM:")[1].split()[0]) / 1024
            samples.append(Sample(peak, len(os.listdir(f"/proc/{process.pid}/fd"))))
        except (OSError, IndexError):
            pass
        time.sleep(0.01)
    process.communicate()
    if process.returncode != 0:
        raise RuntimeError(f"{command} exited with {process.returncode}")
    return samples


def descriptors(samples: list[Sample]) -> tuple[int, int]:
    """A third of the way through and near the end, less those that are open only briefly."""
    tenth = len(samples) // 10
    early, late = (min(s.descriptors for s in samples[at * tenth :][:tenth]) for at in (3, 8))
    return early, late


def memory(rig: Rig) -> Iterator[Row]:
    """Exit code 0 means that every one of the runs was AC."""
    small, large = (
        watch(rig, [SETJUDGE, "judge", rig.tiny_tests(count), "add.c", "--rerun", "--json"])
        for count in (10_000, 100_000)
    )
    each = (large[-1].peak_mib - small[-1].peak_mib) * 2**20 / 90_000
    early, late = descriptors(large)
    yield Row(
        "Memory, `judge` of 100,000 tests",
        f"{large[-1].peak_mib:.0f} MiB; {early} descriptors, later {late}",
        f"10,000 tests: {small[-1].peak_mib:.0f} MiB",
        f"{each:.0f} bytes for each test and its result",
    )


def check(rig: Rig) -> Iterator[Row]:
    shutil.rmtree(rig.folder / "cache", ignore_errors=True)
    start = time.perf_counter()
    peak = watch(rig, [SETJUDGE, "check", "-j2"])[-1].peak_mib
    cold = time.perf_counter() - start
    measured = f"{seconds(cold)}, {peak:.0f} MiB"
    yield Row("Cold `check` of the bundled problems", measured, "", "", "30 s, 300 MB", cold < 30 and peak < 286)
    warm = sorted(rig.time([SETJUDGE, "check", "-j2"]) for _ in range(5))[2]
    ratio = f"{cold / warm:.0f}× as fast"
    yield Row("The same, unchanged", seconds(warm), f"cold: {seconds(cold)}", ratio, "0.5 s", warm < 0.5)


def write_class(rig: Rig, pupils: int, source: str = PUPIL) -> Command:
    for task in "ABC":
        for test in range(20):
            rig.write(f"tasks/{task}/Test{test:02}/{task}.INP", f"{test} 7\n")
            rig.write(f"tasks/{task}/Test{test:02}/{task}.OUT", f"{test + 7}\n")
        for pupil in range(pupils):
            rig.write(f"class{pupils}/{pupil}/{task}.cpp", source % (pupil * 100_000 + ord(task)))
    return ["grade", "tasks", f"class{pupils}"]


def idle_seconds() -> float:
    lines = Path("/proc/stat").read_text().splitlines()
    used = {f"cpu{cpu}" for cpu in sorted(os.sched_getaffinity(0))[:2]}
    ticks = sum(int(f[4]) + int(f[5]) for f in map(str.split, lines) if f[0] in used)
    return ticks / os.sysconf("SC_CLK_TCK")


def grade(rig: Rig) -> Iterator[Row]:
    cpus = ",".join(map(str, sorted(os.sched_getaffinity(0))[:2]))
    command: Command = ["taskset", "-c", cpus, SETJUDGE, *write_class(rig, 100), "-j2"]
    before = idle_seconds()
    wall = rig.time(command)
    busy = 1 - (idle_seconds() - before) / (2 * wall)
    work = "`grade`, 100 contestants × 3 tasks × 20 tests, C++, cold"
    yield Row(work, seconds(wall), "", f"both cores {busy:.1%} busy", "90%", busy >= 0.9)


def compiling(rig: Rig, pupils: int = 100) -> Iterator[Row]:
    """The baseline only compiles, two sources at a time. `grade` also runs 20 tests of each."""
    pinned: Command = ["taskset", "-c", ",".join(map(str, sorted(os.sched_getaffinity(0))[:2]))]
    command: Command = [*pinned, SETJUDGE, *write_class(rig, pupils, CONTESTANT), "-j2"]
    sources = rig.write("sources", "".join(f"{path}\n" for path in rig.folder.glob(f"class{pupils}/*/*.cpp")))
    compiler = "g++ -std=gnu++17 -O2 -static -pthread -o {}.exe {} -lm"
    plain: Command = [*pinned, "xargs", "-P2", "-I{}", *compiler.split()]
    shutil.rmtree(rig.folder / "cache", ignore_errors=True)
    pair = race(lambda: rig.time(command), lambda: rig.time(plain, sources), 1)
    for program in rig.folder.glob(f"class{pupils}/*/*.exe"):
        program.unlink()
    yield pair.faster(f"Cold `grade` of {pupils} × 3 sources that include `bits/stdc++.h`", "plain `g++`", 2.8)


def scheduler(rig: Rig) -> Iterator[Row]:
    for line in rig.output([BUILD / "bench/simulate", rig.folder]).splitlines():
        name, efficiency = line.split("\t")
        yield Row(f"Simulated, 128 workers: {name}", "", "one worker", f"{float(efficiency):.0%} efficient")
