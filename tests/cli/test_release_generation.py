"""Named shapes and the first default plan give the bytes that release c10b82d gave, and the second
plan keeps its own.

tests/release/README.md describes the records, and how `--record` writes them.
"""

import hashlib
import json
import re
import shutil
import sys

import yaml
from harness import ROOT, Case, main

RELEASE = ROOT / "tests/release"
DESCRIPTIONS, LARGE, CORPUS = (
    yaml.safe_load((RELEASE / f"{name}.yaml").read_text("utf-8"))
    for name in ("descriptions", "large", "corpus")
)
RECORDING = "--record" in sys.argv

VALUE_SHAPES = (
    "uniform log min max extremes equal few sorted reversed low high periodic palindrome".split()
)
STRUCTURE_SHAPES = "long short random deep path star caterpillar binary broom sparse dense".split()
SHAPES = VALUE_SHAPES + STRUCTURE_SHAPES

# The sizes that are pinned at each `--seed`.
SIZES_BY_SEED = {1: ("smallest", "random", "largest"), 7: ("random",), 123456789012: ("largest",)}


def digest(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()[:8]


def problem_of(description):
    return {key: description[key] for key in ("input", "where", "subtasks") if key in description}


def entries_of(description):
    """The description's `tests` entries, without name or size, by their label in the record."""
    entries = {"unshaped": {}}
    for shape in SHAPES:
        if shape not in description.get("except", []):
            entries[shape] = {"shape": shape}
    for variable in description.get("each", []):
        for shape in VALUE_SHAPES:
            entries[f"{variable}:{shape}"] = {"shape": {variable: shape}}
    for number, entry in enumerate(description.get("also", []), 1):
        entries[f"also:{number}"] = entry
    return entries


def entry_name(label, size):
    return re.sub(r"\W+", "-", f"{label}-{size}")


class Pinned(Case):
    def generate(self, name, problem, *options):
        """Writes the problem's tests into the folder `name`, and returns their list."""
        path = self.write(f"{name}.yaml", json.dumps(problem, ensure_ascii=False))
        shutil.rmtree(self.dir / name, ignore_errors=True)
        return self.setjudge("gen", path, "--out", name, "--json", *options, code=0).json["tests"]

    def hold(self, record, rows):
        """Holds rows of {column: value}, by their label, against a file of tests/release."""
        path = RELEASE / record
        if RECORDING:
            lines = (
                " ".join([label, *(f"{column}={value}" for column, value in row.items())]) + "\n"
                for label, row in rows.items()
            )
            path.parent.mkdir(exist_ok=True)
            path.write_text("".join(lines))
        recorded = {
            label: dict(cell.split("=") for cell in cells)
            for label, *cells in map(str.split, path.read_text().splitlines())
        }
        self.assertEqual(list(rows), list(recorded), f"{record}: other tests than the release's")
        changed = [
            f"{label} {column}"
            for label, row in rows.items()
            for column in {**row, **recorded[label]}
            if row.get(column) != recorded[label].get(column)
        ]
        self.assertFalse(changed, f"{record}: these differ from the release")


class Shapes(Pinned):
    def test_every_released_shape_is_pinned(self):
        self.write("p.yaml", "{input: [n], where: 1 <= n <= 9, tests: [{shape: qqqqqqqqqqqq}]}")
        remedy = self.setjudge("gen", "p.yaml", "--json", code=2).json["error"]["remedy"]
        offered = set(re.findall(r"\w+", remedy)) - {"use", "or"}
        if RECORDING:
            self.assertEqual(set(SHAPES), offered)
        self.assertLessEqual(set(SHAPES), offered)

    def hold_shapes(self, name, description, entries, sizes_by_seed):
        rows = {label: {} for label in entries}
        for seed, sizes in sizes_by_seed.items():
            tests = [
                {"name": entry_name(label, size), "size": size, **entry}
                for label, entry in entries.items()
                for size in sizes
            ]
            self.generate(name, {**problem_of(description), "tests": tests}, "--seed", seed)
            for label, row in rows.items():
                for size in sizes:
                    column = size if seed == 1 else f"{size}@{seed}"
                    row[column] = digest(self.dir / name / f"{entry_name(label, size)}-01.in")
        self.hold(f"shapes/{name}.txt", rows)

    def test_every_shape_at_every_size(self):
        for name, description in DESCRIPTIONS.items():
            with self.subTest(name):
                self.hold_shapes(name, description, entries_of(description), SIZES_BY_SEED)

    def test_large_inputs(self):
        for name, description in LARGE.items():
            with self.subTest(name):
                entries = {shape: {"shape": shape} for shape in description["only"]}
                self.hold_shapes(name, description, entries, {1: ("largest",)})


class FirstPlan(Pinned):
    def hold_plans(self, descriptions, seed=1):
        for name, description in descriptions.items():
            with self.subTest(name):
                # The release has one plan, and does not know the key.
                problem = problem_of(description) | ({} if RECORDING else {"plan": 1})
                rows = {
                    test["name"]: {
                        "subtasks": ",".join(map(str, test["subtasks"])),
                        "input": digest(self.dir / name / f"{test['name']}.in"),
                    }
                    for test in self.generate(name, problem, "--seed", seed)
                }
                self.hold(f"plan/{name}.txt" if seed == 1 else f"plan/{name}@{seed}.txt", rows)

    def test_on_every_construct(self):
        self.hold_plans(DESCRIPTIONS)

    def test_on_well_known_tasks(self):
        self.hold_plans({f"corpus-{name}": task for name, task in CORPUS.items()})

    def test_at_another_seed(self):
        self.hold_plans({name: DESCRIPTIONS[name] for name in ("cases", "strings", "tree")}, seed=7)


class SecondPlan(Pinned):
    def test_on_every_construct(self):
        rows = {}
        for name, description in DESCRIPTIONS.items():
            tests = [test["name"] for test in self.generate(name, problem_of(description) | {"plan": 2})]
            listing = "".join(f"{test} {digest(self.dir / name / f'{test}.in')}\n" for test in tests)
            rows[name] = {"tests": str(len(tests)), "all": digest(self.write("listing.txt", listing))}
        self.hold("second-plan.txt", rows)


if __name__ == "__main__":
    if RECORDING:
        sys.argv.remove("--record")
    main()
