"""The small problem that most tests use: add two numbers."""

import contextlib
import sqlite3
import textwrap
import time

from harness import Case, sum_c

DESCRIPTION = """
input: a b
where: 1 <= a, b <= 1000
"""


class SumCase(Case):
    def problem(self, rest="", solutions="", description=DESCRIPTION, **bodies):
        """Writes problem.yaml with main.c, and NAME.c for each NAME=body."""
        for name, body in {"main": "", **bodies}.items():
            self.write(f"{name}.c", sum_c(body))
        parts = ["name: sum", description, rest, "solutions:\n- {file: main.c, role: main}", solutions]
        text = "\n".join(textwrap.dedent(part).strip("\n") for part in parts if part)
        return self.write("problem.yaml", text + "\n")

    def judge(self, *arguments, **options):
        return self.setjudge("judge", ".", *arguments, "--json", **options)

    def check(self, *arguments, **options):
        return self.setjudge("check", *arguments, "--json", **options)


def cases(*values, where="a = {}; b = 1"):
    """A `tests:` list with one test for each value of `a`, named a1-01 and so on."""
    return "tests:\n" + "".join(f"- {{name: a{a}, where: '{where.format(a)}'}}\n" for a in values)


def without_figures(report):
    """What must not depend on the workers or the cache."""
    return [
        (s["file"], s["score"], s["verdict"], [(t["score"], t["verdict"]) for t in s["subtasks"]])
        + tuple((run["test"], run["verdict"]) for run in s["runs"])
        for problem in report["problems"]
        for s in problem["solutions"]
    ]


def wait_for_results(process, cache):
    """Returns once a running job has stored some of its runs."""
    address = f"file:{cache}/setjudge/results.db?mode=ro"
    while process.poll() is None:
        with contextlib.suppress(sqlite3.Error), contextlib.closing(sqlite3.connect(address, uri=True)) as db:
            if db.execute("SELECT count(*) FROM shelves").fetchone()[0]:
                return
        time.sleep(0.02)
    raise AssertionError("the job ended before it could be interrupted")
