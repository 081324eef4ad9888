"""The commands, flags, exit codes and JSON of release c10b82d still work.

tests/release/README.md describes the records, and how `--record` writes them.
"""

import re
import shlex
import shutil
import sys

from harness import ROOT, Case, main, sum_c

RELEASE = ROOT / "tests/release"
RECORDING = "--record" in sys.argv

PROBLEM = """
    name: sum
    limits: {time: 5s}
    input: [a b, n, "c[n]"]
    where: 1 <= a, b, c <= 100; 1 <= n <= 64
    subtasks: [{points: 40, where: n <= 8}, {points: 60}]
    tests: [{name: small, subtask: 1}, {name: large, subtask: 2}]
    solutions:
      - {file: main.c, role: main}
"""


class WithProblem(Case):
    """A folder with a small problem, and everything else that the commands below name."""

    def setUp(self):
        super().setUp()
        self.write("p/problem.yaml", PROBLEM)
        self.write("p/main.c", sum_c())
        self.write("p/wrong.c", sum_c("a++;"))
        self.write("p/gen.py", "print('1 2\\n1\\n3')")
        self.write("good.in", "1 2\n1\n3\n")
        self.write("bad.in", "1 2\n1\n0\n")
        self.write_tests(("1 2\n1\n3\n", "3\n"), folder="own")
        self.write("class/An/p.c", sum_c())
        self.write("class/Binh/p.c", sum_c("a++;"))
        self.write("class/Chi/notes.txt", "absent")
        self.write("class/loose.c", sum_c())
        self.variant("digests", "digests: digests.txt")
        self.variant("scored", "  - {file: wrong.c, score: 0}\n  - {file: wrong.c, score: 0..40}")
        self.variant("missed", "  - {file: wrong.c, score: 100}")
        self.variant("partial", "checker: {program: half.c}")
        self.write("p/half.c", '#include <stdio.h>\nint main(void) { fputs("points 0.5", stderr); return 7; }')
        self.variant("broken", "checker: {program: crash.c}")
        self.write("p/crash.c", "int main(void) { return 99; }")
        self.write("p/syntax.c", "not C")
        self.write("malformed.yaml", "input: [n]\nwhere: 1 <= m <= 9\n")

    def variant(self, name, ending):
        self.write(f"p/{name}.yaml", (self.dir / "p/problem.yaml").read_text() + ending + "\n")


# Each command's operands, and the flags that every run of it gets.
COMMANDS = {
    "check": "p/digests.yaml",
    "gen": "p",
    "validate": "p good.in",
    "judge": "p p/main.c",
    "stress": "p p/main.c --runs 2",
    "bench": "p --runs 1",
    "grade": "p class",
    "export": "p --to themis --out made",
    "new": "made",
    "doctor": "",
    "cache": "",
}

ISOLATION = ["--isolation auto", "--no-sandbox"]
ENGINE = ["-j 1", "--jobs 1", *ISOLATION]
LIMITS = ["--time-limit 9s", "--memory-limit 512MiB"]
JUDGING = [*ENGINE, *LIMITS, "--io either", "--seed 5", "--rerun"]
VERBOSE = ["-v", "--verbose"]
OUT = ["-o made", "--out made"]

# A flag whose value is `made` must create that file or folder.
FLAGS = {
    "check": ["--update-digests", *JUDGING, *VERBOSE, "--all", "--sanitize", "--html made"],
    "gen": [*ENGINE, *OUT, "--seed 5", "--rerun"],
    "validate": [*ENGINE, "--strict"],
    "judge": [*JUDGING, *VERBOSE, "--all", "--tests own", "--language c", "--sanitize", "--html made"],
    "stress": [
        *JUDGING,
        *("--against p/main.c", "--runs 1", "--for 1s", "--keep", "--subtask 1", "--language c"),
        *("--gen 'p/gen.py $seed'", "--sanitize", "-o found.in", "--out found.in"),
    ],
    "bench": [
        *JUDGING,
        *("--runs 2", "--growth", "--subtask 1", "--scaling", "--tests own", "--language c"),
        "--html made",
    ],
    "grade": [*JUDGING, "--all", "--csv made", "--xlsx made", "--html made"],
    "export": [*ENGINE, *LIMITS, *OUT, "--force", "--seed 5", "--tests own"],
    "new": [],
    "doctor": ISOLATION,
    "cache": [],
}

# Commands that the table above cannot hold, with their exit codes.
OTHER_USES = {
    "--version": 0,
    "--help": 0,
    "-h": 0,
    "help": 0,
    "help check": 0,
    "": 2,
    "check p --tests own": 0,
    "check p p/scored.yaml": 0,
    "judge -j1 --time-limit=9s -- p p/main.c": 0,
    "stress p p/wrong.c --from good.in --out found.in": 1,
    "bench p p/main.c --runs 1": 0,
    "export p --to dmoj --out dmoj": 0,
    "export p --to kattis --out kattis": 0,
    "validate p bad.in good.in": 1,
    "cache clear": 0,
}


class Flags(WithProblem):
    def remove_output(self):
        shutil.rmtree(self.dir / "made", ignore_errors=True)
        (self.dir / "made").unlink(missing_ok=True)

    def test_every_flag_of_every_command(self):
        # A flag goes before the operands, so it fails if it takes one word more or less.
        for command, operands in COMMANDS.items():
            for flag in [*FLAGS[command], "--json"]:
                with self.subTest(f"{command} {flag}"):
                    self.remove_output()
                    self.setjudge(command, *shlex.split(f"{flag} {operands}"), code=0)
                    if flag.endswith(" made"):
                        self.assertTrue((self.dir / "made").exists())

    def test_help_on_every_command(self):
        for command in COMMANDS:
            for flag in ("-h", "--help"):
                self.assertIn(f"setjudge {command}", self.setjudge(command, flag, code=0).out)

    def test_other_uses(self):
        self.use_own_cache()
        for line, code in OTHER_USES.items():
            with self.subTest(line):
                self.setjudge(*line.split(), code=code)

    def test_every_isolation_mode_is_known(self):
        # The machine may lack a mode, which is exit 3. An unknown one is bad usage.
        for mode in ("auto", "namespaces", "landlock"):
            self.assertIn(self.setjudge("validate", "p", "good.in", "--isolation", mode).code, (0, 3))

    def test_the_tables_have_every_flag_that_the_release_lists(self):
        path = RELEASE / "flags.txt"
        if RECORDING:
            commands = re.findall(r"^  (\w+)  ", self.setjudge("--help").out, re.M)
            lines = []
            for command in commands:
                options = self.setjudge(command, "--help").out.split("Options:")[1]
                found = re.findall(r"^  (?:(-\w), )?(--[\w-]+)", options, re.M)
                lines.append(" ".join([command, *filter(None, sum(found, ()))]) + "\n")
            path.write_text("".join(lines))
        for command, *flags in map(str.split, path.read_text().splitlines()):
            uses = [line for line in OTHER_USES if line.startswith(command)]
            tried = " ".join([COMMANDS[command], *FLAGS[command], *uses, "--json -h --help"])
            self.assertLessEqual(set(flags), set(tried.split()), command)


# Each record of tests/release/json: the command, and its exit code.
JSON_CASES = {
    "check": ("check p/scored.yaml", 0),
    "check-finding": ("check p/missed.yaml", 1),
    "judge-partial": ("judge p/partial.yaml p/main.c --all", 1),
    "judge-not-compiled": ("judge p p/syntax.c", 1),
    "judge-failed": ("judge p/broken.yaml p/wrong.c", 3),
    "gen": ("gen p", 0),
    "validate": ("validate p good.in bad.in", 1),
    "stress": ("stress p p/main.c --runs 2", 0),
    "stress-failure": ("stress p p/wrong.c --runs 2 --out found.in", 1),
    "bench": ("bench p --runs 3 --growth --scaling", 0),
    "grade": ("grade p class", 0),
    "export": ("export p --to dmoj --out package", 0),
    "new": ("new made", 0),
    "doctor": ("doctor", 0),
    "cache": ("cache", 0),
    "cache-clear": ("cache clear", 0),
    "error-in-file": ("check malformed.yaml", 2),
    "error-in-usage": ("check --no-such-flag", 2),
}

# Values whose type depends on the machine or the clock, by the end of their path.
VARYING_TYPES = {
    "isolation_error": "null|string",
    "languages[].path": "null|string",
    "languages[].version": "null|string",
    "advice.low_ms": "null|number",
    "advice.high_ms": "null|number",
    "growth.exponent": "null|number",
    "growth.largest_size": "null|number",
    "share_of_limit": "number",
}
# Lists that are empty on some machines.
MAY_BE_EMPTY = ("warnings[]", "notes[]")

TYPE_NAMES = {
    dict: "object",
    list: "array",
    str: "string",
    bool: "boolean",
    int: "integer",
    float: "number",
    type(None): "null",
}


def walk(value, path=""):
    """Yields every value with its path, such as `problems[].name`."""
    yield path, value
    if isinstance(value, dict):
        for key, member in value.items():
            yield from walk(member, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for item in value:
            yield from walk(item, f"{path}[]")


def values_by_path(document):
    values = {}
    for path, value in walk(document):
        values.setdefault(path, []).append(value)
    return values


def record_of(document):
    lines = []
    for path, values in values_by_path(document).items():
        types = "|".join(sorted({TYPE_NAMES[type(value)] for value in values}))
        types = next((v for end, v in VARYING_TYPES.items() if path.endswith(end)), types)
        if path:
            lines.append(f"{path} {types}\n")
    return "".join(lines)


def departures(document, record):
    """Yields each way in which the document lacks something that the record has."""
    values = values_by_path(document)
    for path, types in map(str.split, record.splitlines()):
        allowed = set(types.split("|")) | ({"integer"} if "number" in types else set())
        for found in {TYPE_NAMES[type(value)] for value in values.get(path, [])} - allowed:
            yield f"{path} is {found}, not {types}"
        parent, _, key = path.rpartition(".")
        holders = [value for value in values.get(parent, []) if isinstance(value, dict)]
        if not path.endswith("[]") and any(key not in holder for holder in holders):
            yield f"{path} is missing"
        elif path not in values and not any(name in path for name in MAY_BE_EMPTY):
            yield f"{path} never occurs"


class Json(WithProblem):
    def hold(self, name, line, code):
        document = self.setjudge(*line.split(), "--json", code=code).json
        self.assertEqual((document["version"], document["exit"], document["ok"]), (1, code, code == 0))
        path = RELEASE / f"json/{name}.txt"
        if RECORDING:
            path.parent.mkdir(exist_ok=True)
            path.write_text(record_of(document))
        self.assertEqual(list(departures(document, path.read_text())), [], f"setjudge {line} --json")

    def test_keys_types_and_exit_codes(self):
        self.use_own_cache()
        for name, (line, code) in JSON_CASES.items():
            with self.subTest(name):
                self.hold(name, line, code)

    def test_every_command_reports_an_error_in_the_same_form(self):
        for command in [*COMMANDS, "no-such-command"]:
            with self.subTest(command):
                self.hold("error-in-usage", f"{command} --no-such-flag", 2)


if __name__ == "__main__":
    if RECORDING:
        sys.argv.remove("--record")
    main()
