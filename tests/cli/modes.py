"""Runs a class of tests once in each isolation mode and, under root, as an ordinary user too."""

import os
import shutil
import subprocess
import sys
import unittest

from harness import ROOT, SETJUDGE, Case, Run

FIXTURES = ROOT / "tests/fixtures/run"
NOBODY = 65534


class ModeCase(Case):
    """`self.judge` judges in the class's mode, as the class's user."""

    flags = ()
    variables = {}
    as_nobody = False

    def setUp(self):
        super().setUp()
        cls = type(self)
        if "lacking" not in vars(cls):
            cls.lacking = self.find_what_is_lacking()
        if cls.lacking:
            self.skipTest(cls.lacking)

    def find_what_is_lacking(self):
        """Judges an empty program. Returns why the mode cannot be tested here, or None."""
        if self.as_nobody:
            if os.geteuid() != 0:
                return "only root can become another user"
            self.install_for_nobody()
        self.write_tests(("", ""), folder="empty")
        self.write("empty.yaml", "name: empty")
        empty = self.write("empty.c", "int main(void) {}")
        try:
            run = self.run_tool("judge", "empty.yaml", empty, "--tests", "empty")
        except OSError as error:
            return f"cannot act as another user: {error}"
        if run.code == 3 and "is not available" in run.text:
            return " ".join(run.err.split())
        self.assertEqual(run.code, 0, run.text)
        return None

    def install_for_nobody(self):
        """Copies setjudge to a temporary folder, since `nobody` may not read the checkout."""
        for folder in ("bin", "share/setjudge/configs"):
            (self.cache / folder).mkdir(parents=True)
        shutil.copy(SETJUDGE, self.cache / "bin")
        shutil.copy(SETJUDGE.with_name("setjudge-supervisor"), self.cache / "bin")
        shutil.copy(ROOT / "configs/languages.yaml", self.cache / "share/setjudge/configs")
        self.give_away(self.cache)

    def give_away(self, folder):
        for path in (folder, *folder.rglob("*")):
            os.chown(path, NOBODY, NOBODY, follow_symlinks=False)

    def identity(self):
        return {"user": NOBODY, "group": NOBODY, "extra_groups": []} if self.as_nobody else {}

    def start_tool(self, *arguments, env=None, wrapper=(), **popen):
        """Starts the tool in a session of its own, so that no signal to its group goes further."""
        tool = self.cache / "bin/setjudge" if self.as_nobody else SETJUDGE
        if self.as_nobody:
            self.give_away(self.dir)
        process = subprocess.Popen(
            [*map(str, wrapper), tool, *map(str, arguments), *self.flags],
            cwd=self.dir,
            env=self.environment({**self.variables, **(env or {})}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            **self.identity(),
            **popen,
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, code=None):
        out, err = process.communicate(timeout=900)
        run = Run(subprocess.CompletedProcess(process.args, process.returncode, out, err))
        self.assertIn(run.code, (0, 1, 2, 3) if code is None else (code,), run.text[-6000:])
        return run

    def run_tool(self, *arguments, code=None, **options):
        return self.finish(self.start_tool(*arguments, **options), code)

    def fixture(self, name):
        return self.write(name, (FIXTURES / name).read_bytes())

    def start_judge(self, source, inputs, *arguments, answer="done", problem="", **options):
        """Starts judging with one test for each input, all with the same answer."""
        shutil.rmtree(self.dir / "tests", ignore_errors=True)
        self.write_tests(*((f"{text}\n", f"{answer}\n") for text in inputs))
        self.write("post.yaml", f"name: post\n{problem}\n")
        fixed = ("--tests", "tests", "--all", "--rerun", "--json")
        return self.start_tool("judge", "post.yaml", source, *fixed, *arguments, **options)

    def judge(self, *arguments, code=None, **options):
        return self.finish(self.start_judge(*arguments, **options), code)

    def expect(self, source, verdicts, *arguments, **options):
        """Asserts the verdict that `verdicts` gives for each input. Returns the runs by input."""
        run = self.judge(source, list(verdicts), *arguments, **options)
        self.assertIn("problems", run.json, run.text)
        runs = dict(zip(verdicts, run.solution["runs"]))
        found = {text: each["verdict"] for text, each in runs.items()}
        said = [run.solution.get("message"), *(each["message"] for each in runs.values())]
        self.assertEqual(found, verdicts, "\n".join(filter(None, said)))
        return runs

    def need(self, *commands):
        for command in commands:
            if not shutil.which(command):
                self.skipTest(f"{command} is not installed")


NAMESPACES = {"flags": ("--isolation", "namespaces")}
LANDLOCK = {"flags": ("--isolation", "landlock")}
BOTH = {"Namespaces": NAMESPACES, "Landlock": LANDLOCK}
NOBODY_IN_BOTH = {f"{name}AsNobody": {**mode, "as_nobody": True} for name, mode in BOTH.items()}
FIRST_LANDLOCK = {"FirstLandlock": {**LANDLOCK, "variables": {"SETJUDGE_LANDLOCK_ABI": "1"}}}
UNCONFINED = {"Unconfined": {"flags": ("--no-sandbox",)}}


def in_modes(*groups):
    """Makes a test class of the decorated plain class for each mode in the groups."""

    def expand(tests):
        assert not issubclass(tests, unittest.TestCase)
        module = sys.modules[tests.__module__]
        for group in groups:
            for suffix, settings in group.items():
                name = tests.__name__ + suffix
                members = {**settings, "__module__": tests.__module__}
                setattr(module, name, type(name, (tests, ModeCase), members))
        return tests

    return expand
