"""Shared by the tests that drive the real binary, which $SETJUDGE names.

Run one file with: SETJUDGE=build/setjudge python3 tests/cli/test_check.py [Class.test_name]
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SETJUDGE = Path(os.environ.get("SETJUDGE", ROOT / "build/setjudge")).resolve()

SUM = """
    #include <stdio.h>
    int main(void) {
        long long a = 0, b = 0;
        if (scanf("%lld %lld", &a, &b) != 2) return 9;
        BODY
        printf("%lld\\n", a + b);
    }
"""


def sum_c(body=""):
    """A C program that adds two numbers, after doing `body` with `a` and `b` in scope."""
    headers = ("signal", "stdlib", "string", "time", "unistd")
    includes = "".join(f"#include <{name}.h>\n" for name in headers)
    return includes + textwrap.dedent(SUM).replace("BODY", body)


def burn(seconds):
    """C that uses this much CPU time, on any machine and under any load."""
    return f"while (clock() < {seconds} * CLOCKS_PER_SEC) {{ for (volatile int i = 0; i < 99999; i++) {{}} }}"


class Run:
    """One finished command."""

    def __init__(self, process):
        self.code = process.returncode
        self.out = process.stdout.decode("utf-8", "replace")
        self.err = process.stderr.decode("utf-8", "replace")
        self.text = self.out + self.err

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def problem(self):
        return self.json["problems"][0]

    @property
    def solution(self):
        return self.problem["solutions"][0]

    @property
    def verdicts(self):
        return [run["verdict"] for run in self.solution["runs"]]

    def warnings(self, code):
        return [note["message"] for note in self.problem["warnings"] if note["code"] == code]


class Case(unittest.TestCase):
    """Each test gets an empty folder, `self.dir`, to work in. A class shares one cache."""

    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.cache = Path(tempfile.mkdtemp(prefix="setjudge-cache-"))
        cls.addClassCleanup(shutil.rmtree, cls.cache, ignore_errors=True)

    def setUp(self):
        self.dir = Path(tempfile.mkdtemp(prefix="setjudge-test-")).resolve()
        self.addCleanup(shutil.rmtree, self.dir, ignore_errors=True)

    def use_own_cache(self):
        self.cache = self.dir / "cache"

    def write(self, name, content):
        """Writes bytes as they are, and text without its indentation and first newline."""
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).removeprefix("\n").encode()
        path.write_bytes(content)
        return path

    def write_tests(self, *pairs, folder="tests"):
        """Writes (input, answer) pairs as 1.in, 1.ans and so on."""
        for number, pair in enumerate(pairs, 1):
            for extension, content in zip(("in", "ans"), pair):
                data = content if isinstance(content, bytes) else content.encode()
                self.write(f"{folder}/{number}.{extension}", data)

    def environment(self, extra=None):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("SETJUDGE_", "LC_", "LANG"))}
        return {
            **inherited,
            "XDG_CACHE_HOME": str(self.cache),
            "XDG_CONFIG_HOME": str(self.dir / "config"),
            **(extra or {}),
        }

    def setjudge(self, *arguments, code=None, env=None, wrapper=(), **popen):
        """Runs the tool in `self.dir`, and asserts its exit code if `code` is given."""
        command = [*map(str, wrapper), str(SETJUDGE), *map(str, arguments)]
        popen = {"cwd": self.dir, "stdin": subprocess.DEVNULL, **popen}
        run = Run(
            subprocess.run(
                command, env=self.environment(env), capture_output=True, timeout=900, **popen
            )
        )
        self.assertIn(run.code, (0, 1, 2, 3) if code is None else (code,), run.text[-6000:])
        return run


class TapResult(unittest.TestResult):
    """Reports in TAP, which meson reads."""

    def stopTest(self, test):
        super().stopTest(test)
        self.report(test)

    def report(self, test):
        def own(entries):
            return [text for case, text in entries if getattr(case, "test_case", case) is test]

        problems, skips = own(self.failures + self.errors), own(self.skipped)
        name = test.id().removeprefix("__main__.")
        skip = f" # SKIP {skips[0].splitlines()[0]}" if skips and not problems else ""
        print(f"{'not ok' if problems else 'ok'} {self.testsRun} {name}{skip}", flush=True)
        sys.stderr.write("".join(problems))


def main():
    """Runs the calling file's tests, or those named on the command line."""
    module, loader, result = sys.modules["__main__"], unittest.TestLoader(), TapResult()
    names = sys.argv[1:]
    suite = loader.loadTestsFromNames(names, module) if names else loader.loadTestsFromModule(module)
    suite.run(result)
    for case, text in result.errors:
        if not isinstance(case, unittest.TestCase):
            sys.stderr.write(text)
    print(f"1..{result.testsRun}")
    sys.exit(not result.wasSuccessful())
