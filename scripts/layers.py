"""Checks that the code's dependencies go one way: layers.py BUILD-FOLDER

A file depends on the headers that it includes, and on the files whose functions and data it uses,
as its object file in the build folder shows. Three things must hold:

- a top-level folder depends only on those before it in LAYERS;
- within any folder, its files and subfolders depend on each other without a cycle;
- no folder has more than MOST_SOURCES sources.
"""

import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LAYERS = """
    src/base generators src/grammar src/problem src/language src/formats src/run src/cache
    src/machine src/engine src/trial src/judge src/search src/timing src/cluster src/report src/cli
""".split()
# The files of this folder call each other, as the rules of the grammar that they parse do.
RECURSIVE_PARSER = Path("src/grammar/parse")
MOST_SOURCES = 20

# Which file uses which, with one reason: a header's name or a symbol.
Uses = dict[tuple[Path, Path], str]


def layer_of(path: Path) -> int | None:
    return next((i for i, name in enumerate(LAYERS) if path.is_relative_to(name)), None)


def source_files() -> list[Path]:
    """The tool's own files. The bundled problems' programs stand alone, and are left out."""
    found = [path for folder in ("src", "generators") for path in (ROOT / folder).rglob("*.[ch]")]
    relative = (path.relative_to(ROOT) for path in found)
    return sorted(path for path in relative if not path.is_relative_to("src/solvers"))


def includes(files: list[Path]) -> Uses:
    uses: Uses = {}
    for file in files:
        for name in re.findall(r'^#include "(.+)"', (ROOT / file).read_text(), re.MULTILINE):
            for header in (Path(name), Path("src") / name):
                if header in files:
                    uses[file, header] = name
    return uses


def calls(files: list[Path], build: Path) -> Uses:
    defined_in: dict[str, Path] = {}
    needed: list[tuple[Path, str]] = []
    for unit in json.loads((build / "compile_commands.json").read_text()):
        source = Path(unit["directory"], unit["file"]).resolve()
        file = source.relative_to(ROOT) if source.is_relative_to(ROOT) else source
        if file not in files:
            continue
        command = ["nm", "--extern-only", "--format=posix", unit["output"]]
        for line in subprocess.check_output(command, cwd=build, text=True).splitlines():
            symbol, kind = line.split()[:2]
            if kind == "U":
                needed.append((file, symbol))
            else:
                defined_in[symbol] = file
    return {(file, defined_in[symbol]): symbol for file, symbol in needed if symbol in defined_in}


def layer_faults(files: list[Path], uses: Uses) -> list[str]:
    faults = [f"{file} is in no layer" for file in files if layer_of(file) is None]
    for (user, used), reason in uses.items():
        if (layer_of(used) or 0) > (layer_of(user) or 0):
            faults.append(f"{user} uses {used} ({reason}), which is in a later layer")
    return faults


def siblings(first: Path, second: Path) -> tuple[Path, Path]:
    """Where two paths part: a/b/x.c and a/y.c give a/b and a/y.c."""
    shared = 0
    while first.parts[shared] == second.parts[shared]:
        shared += 1
    return Path(*first.parts[: shared + 1]), Path(*second.parts[: shared + 1])


def cycle_faults(uses: Uses) -> list[str]:
    graphs: dict[Path, dict[Path, set[Path]]] = defaultdict(lambda: defaultdict(set))
    reasons: Uses = {}
    for (user, used), reason in uses.items():
        if user != used and layer_of(user) == layer_of(used):
            upper, lower = siblings(user, used)
            graphs[upper.parent][upper].add(lower)
            reasons[upper, lower] = f"{user} uses {used} ({reason})"
    faults = []
    for folder, graph in graphs.items():
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            cycle = error.args[1]
            steps = "".join(f"\n    {reasons[pair]}" for pair in zip(cycle[1:], cycle))
            if folder != RECURSIVE_PARSER:
                faults.append(f"{folder} has a cycle:{steps}")
    return faults


def crowding_faults(files: list[Path]) -> list[str]:
    counts = Counter(file.parent for file in files if file.suffix == ".c")
    return [f"{folder} has {n} sources" for folder, n in counts.items() if n > MOST_SOURCES]


def main(build: Path) -> int:
    files = source_files()
    uses = includes(files) | calls(files, build)
    faults = layer_faults(files, uses) + cycle_faults(uses) + crowding_faults(files)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
