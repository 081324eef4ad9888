"""Exporting, judged by reading the package back."""

import re
import resource
import zipfile
import zlib

from harness import ROOT, main
from packages import (
    CODES,
    ECHO,
    FAILS_1,
    FAILS_2,
    RIGHT,
    TESTLIB_CHECKER,
    TESTLIB_INTERACTOR,
    THEMIS_CHECKER,
    WITH_FILES,
    PackageCase,
    settings,
)

FORMATS = ("themis", "dmoj", "kattis")
SOLUTIONS = (RIGHT, FAILS_1, FAILS_2)

PROBLEM = """
name: SUM
limits: {time: 2500ms, memory: 100}
input: [a b]
where: 1 <= a, b <= 100
subtasks: [{points: 30, where: a <= 1}, {points: 70}]
samples: samples
tests: [{file: t/1.in}, {file: t/2.in}, {file: t/3.in}, {file: t/4.in}]
solutions: [{file: main.c, role: main}, {file: part.c, score: 30}]
"""


class Export(PackageCase):
    def setUp(self):
        super().setUp()
        for a in (1, 2, 3, 4):
            self.sum_test(f"t/{a}.{{}}", a)
        self.sum_test("samples/a.{}", 2)
        self.write("main.c", RIGHT)
        self.write("part.c", FAILS_2)
        self.write("p.yaml", PROBLEM)

    def export(self, to, problem="p.yaml", out=None, options=()):
        out = out or f"out/{to}/sum"
        options = ("--to", to, "--out", out, "--force", "--json", *options)
        run = self.setjudge("export", problem, *options, code=0)
        self.warned = {note["code"] for note in run.json["warnings"]}
        return out

    def assert_same(self, formats, scores, problem="p.yaml", solutions=SOLUTIONS):
        self.assertEqual(self.scores(problem, *solutions), scores)
        for to in formats:
            with self.subTest(to):
                self.assertEqual(self.scores(self.export(to, problem), *solutions), scores)

    def test_help_names_every_format_that_can_be_written(self):
        refusal = self.setjudge("export", "maze", "--to", "nowhere", "--out", "out", code=2).text
        offered = re.split(", | or ", re.search(r"use (\w+(?:, \w+)* or \w+)", refusal)[1])
        self.assertCountEqual(offered, (*FORMATS, "cms"))
        usage = self.setjudge("export", "--help", code=0).text
        for name in offered:
            self.assertRegex(usage, rf"--to FORMAT .*\b{name}\b")

    def test_subtasks(self):
        self.assert_same(["dmoj", "kattis"], [100, 0, 30])
        self.assertEqual(self.scores(self.export("themis"), *SOLUTIONS), [100, 70, 76.666666667])
        self.assertIn("no_subtasks", self.warned)

    def test_points_per_test_and_limits_in_a_zip(self):
        self.write("p.yaml", PROBLEM + "scoring: test")
        for to in FORMATS:
            problem = self.judge(self.export(to, out=f"{to}.zip"), *SOLUTIONS).problem
            self.assertEqual([s["score"] for s in problem["solutions"]], [100, 70, 76.666666667], to)
            self.assertEqual((problem["time_limit_ms"], problem["memory_limit_kib"]), (2500, 102400))
            self.assertNotIn("no_subtasks", self.warned)
        with zipfile.ZipFile(self.dir / "themis.zip") as archive:
            xml = zlib.decompress(archive.read("SUM/Settings.cfg")).decode()
            self.assertEqual(archive.read("SUM/Test02/SUM.OUT"), b"12\n")
        self.assertRegex(xml, '^<ExamInformation Name="SUM" InputFile="SUM.INP" UseStdIn="true"')
        self.assertEqual(len(re.findall("<TestCase ", xml)), 4)

    def test_file_names(self):
        self.write("p.yaml", PROBLEM + "files: {input: SUM.INP, output: SUM.OUT}")
        self.write("main.c", WITH_FILES)
        self.assert_same(["themis", "dmoj"], [100, 0], solutions=(WITH_FILES, RIGHT))
        run = self.setjudge("check", self.export("kattis"), "--json", code=0)
        self.assertIn("no_files", self.warned)
        self.assertEqual((run.solution["file"], run.solution["score"]), ("accepted/main.c", 100))

    def test_kattis_submissions_and_validator(self):
        out = self.export("kattis")
        run = self.setjudge("check", out, "--json", code=0)
        self.assertEqual(
            [s["file"] for s in run.problem["solutions"]],
            ["accepted/main.c", "partially_accepted/part.c"],
        )
        next((self.dir / out).glob("data/sample/*.in")).write_text("2 11\n")
        self.assertIn("known_inputs.py refuses", self.setjudge("check", out, code=1).out)

    def test_every_comparison(self):
        outputs = ["a 1.5\nb\n", "A 1.5\nB\n", "a\n1.5 b\n", "a  1.5\nb\n\n", "a 1.502\nb\n", "a 1.6\nb\n",
                   "\na 1.5\nb\n", "a 1.5\n", "a 1.5\nb c\n", "a nan\nb\n"]  # fmt: skip
        for number, output in enumerate(outputs):
            self.write(f"c/{number}.in", f"x\n{output}")
            self.write(f"c/{number}.ans", outputs[0])
        tests = ("--tests", "c")
        for checker in ("tokens", "exact", "{compare: lines, ignore_case: true}", "{float: 0.005}"):
            self.write("c.yaml", f"scoring: test\nchecker: {checker}\ntests: [{{file: c/0.in}}]")
            verdicts = self.judge("c.yaml", ECHO, options=tests).verdicts
            self.assertEqual(set(verdicts), {"AC", "WA"})
            for to in FORMATS:
                with self.subTest(checker=checker, to=to):
                    out = self.export(to, "c.yaml", options=tests)
                    self.assertEqual(self.judge(out, ECHO).verdicts, verdicts)

    def test_a_testlib_checker_with_partial_credit(self):
        self.write("codes.h", CODES)
        for name in ("check.c", "check.cpp"):
            self.write(name, TESTLIB_CHECKER)
            self.write("p.yaml", PROBLEM + f"checker: {{program: {name}, partial: true}}")
            wrong = RIGHT.replace("a + b)", "a + b - a / 4)")
            self.assert_same(["dmoj", "kattis"], [100, 50, 65, 30], solutions=(*SOLUTIONS, wrong))
        self.assertEqual(self.scores(self.export("themis"), RIGHT, FAILS_2), [100, 88.333333333])

    def test_a_header_from_the_shared_folder_goes_with_the_checker(self):
        self.write("config/setjudge/include/codes.h", CODES)
        self.write("check.c", TESTLIB_CHECKER)
        self.write("p.yaml", PROBLEM + "checker: {program: check.c, partial: true}")
        out = self.export("kattis")
        (self.dir / "config/setjudge/include/codes.h").unlink()
        self.assertEqual(self.scores(out, RIGHT), [100])

    def test_partial_credit_is_declared_or_seen_and_never_read_from_the_source(self):
        self.write("codes.h", CODES)
        self.write("check.c", "// no points here, nor quitp\n" + TESTLIB_CHECKER)
        self.write("part.c", FAILS_2.replace("b++", "b += 5"))  # too far off for half the points
        self.write("near.c", RIGHT.replace("a + b)", "a + b + a / 4)"))
        undeclared = PROBLEM + "checker: {program: check.c}"
        seen = undeclared.replace("score: 30}]", "score: 30}, near.c]")
        for problem, partial in ((undeclared, False), (seen, True)):
            self.write("p.yaml", problem)
            package = self.dir / self.export("kattis")
            self.assertEqual("no_partial_credit" not in self.warned, partial)
            self.assertEqual("seen_partial_credit" in self.warned, partial)
            self.assertEqual("custom score" in (package / "problem.yaml").read_text(), partial)
        self.export("kattis", self.export("dmoj"))
        self.assertIn("no_partial_credit", self.warned)

    def test_an_interactor(self):
        self.write("talk.c", TESTLIB_INTERACTOR)
        self.write("p.yaml", PROBLEM + "interactor: {program: talk.c}")
        self.assert_same(["dmoj", "kattis"], [100, 0, 30])
        run = self.setjudge("export", "p.yaml", "--to", "themis", "--out", "x", code=2)
        self.assertIn("interactive", run.err)

    def test_from_themis_with_its_checker_and_marks(self):
        self.themis_task()
        self.write("SUM/check.c", THEMIS_CHECKER)
        cases = '<TestCase Name="Test02" Mark="4" TimeLimit="3"/>'
        self.write("SUM/Settings.cfg", settings(cases, EvaluatorName="check.exe"))
        self.assert_same(["themis", "dmoj"], [6, 5.5, 4], "SUM")
        self.assertIn("test_limits", self.warned)
        self.write("SUM/Settings.cfg", settings(cases))
        self.assert_same(FORMATS, [6, 5, 2], "SUM")

    def test_never_overwrites_without_force(self):
        kept = self.write("there/kept.txt", "mine")
        self.write("there.zip", "mine")
        for out in ("there", "there/", "there.zip"):
            self.assertIn("--force", self.setjudge("export", "p.yaml", "--to", "dmoj", "--out", out, code=2).err)
        for out in (".", "t", "main.c", "p.yaml"):
            self.setjudge("export", "p.yaml", "--to", "dmoj", "--out", out, "--force", code=2)
        self.assertEqual(kept.read_text(), "mine")
        self.write("there/init.yml", "test_cases: []")
        self.export("dmoj", out="there/")
        self.assertFalse(kept.exists())
        self.assertTrue((self.dir / "there/init.yml").exists())

    def test_force_replaces_only_a_package_of_that_format(self):
        self.export("themis", out="Tasks/A")
        self.export("dmoj", out="other")
        self.export("dmoj", out="other.zip")
        self.export("themis", out="nested")
        self.export("themis", out="nested/B")
        self.write("notes.txt", "mine")
        for out in ("Tasks", "other", "other.zip", "nested", "notes.txt"):
            run = self.setjudge("export", "p.yaml", "--to", "themis", "--out", out, "--force", code=2)
            self.assertIn("is not a Themis package", run.err)
        self.assertTrue((self.dir / "Tasks/A/Settings.cfg").exists())
        for to in FORMATS:
            for out in (f"again-{to}", f"again-{to}.zip") * 2:
                self.export(to, out=out)

    def test_a_failure_leaves_the_old_package_and_nothing_else(self):
        self.write("big/1.in", "".join(f"{n**5}\n" for n in range(300000)))
        self.write("big/1.ans", "1\n")

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

        for out, kept in (("old/p", "old/p/kept"), ("old/p.zip", "old/p.zip")):
            self.export("dmoj", out=out)
            if not out.endswith(".zip"):
                self.write(kept, "mine")
            before = (self.dir / kept).read_bytes()
            run = self.setjudge("export", "big", "--to", "dmoj", "--out", out, "--force", code=3, preexec_fn=limit)
            self.assertIn(f"cannot write {out}", run.err)
            self.assertEqual((self.dir / kept).read_bytes(), before)
        self.assertEqual(sorted(p.name for p in (self.dir / "old").iterdir()), ["p", "p.zip"])

    def test_an_invalid_test_stops_the_export(self):
        self.write("t/3.in", "0 0\n")
        self.assertIn("invalid", self.setjudge("export", "p.yaml", "--to", "dmoj", "--out", "x", code=1).err)
        self.assertFalse((self.dir / "x").exists())

    def test_a_bundled_problem(self):
        folder = ROOT / "src/solvers/pick"
        files = [folder / name for name in ("main.c", "wrong_overflow.c", "wrong_repeats.c")]

        def scores(problem):
            run = self.setjudge("judge", problem, *files, "--json", code=1)
            return [solution["score"] for solution in run.problem["solutions"]]

        expected = scores("pick")
        self.assertEqual(expected[0], 100)
        for to in FORMATS:
            self.assertEqual(scores(self.export(to, "pick")), expected, to)


if __name__ == "__main__":
    main()
