"""DMOJ and VNOJ problems."""

import shutil

from harness import main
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
)

ONE, TWO, THREE = (f"in: {n}.in, out: {n}.out" for n in (1, 2, 3))


class Dmoj(PackageCase):
    def setUp(self):
        super().setUp()
        for a in (1, 2, 3):
            self.sum_test(f"p/{a}.{{}}", a, ("in", "out"))

    def init(self, *cases, top=""):
        listed = "".join(f"- {{{case}}}\n" for case in cases)
        self.write("p/init.yml", f"{top}\ntest_cases:\n{listed}")

    def three_scores(self):
        return self.scores("p", RIGHT, FAILS_1, FAILS_2)

    def test_batches_and_dependencies(self):
        self.init(
            f"points: 10, batched: [{{{ONE}}}]",
            f"points: 20, batched: [{{{TWO}}}, {{{THREE}}}]",
            f"points: 30, batched: [{{{THREE}}}], dependencies: [1]",
            f"points: 40, batched: [{{{THREE}}}], dependencies: [3]",
        )
        self.assertEqual(self.three_scores(), [100, 20, 80])
        self.assertEqual(self.names("p"), ["1", "2", "3"])

    def test_single_cases_are_one_subtask_with_weights(self):
        self.init(f"{ONE}, points: 1.5", TWO, *[THREE] * 300, top="points: 2")
        run = self.judge("p", FAILS_1)
        self.assertEqual([(s["points"], s["score"]) for s in run.solution["subtasks"]], [(603.5, 602)])
        self.assertTrue(run.warnings("dmoj_limits"))

    def test_a_failed_case_worth_nothing_ends_the_judging(self):
        self.init(f"{THREE}, points: 1", f"{ONE}, points: 0", f"{TWO}, points: 2",
                  f"points: 4, batched: [{{{THREE}}}]")  # fmt: skip
        self.assertEqual(self.three_scores(), [7, 1, 5])
        self.init(TWO, THREE, top=f"pretest_test_cases: [{{{ONE}, points: 9}}]")
        self.assertEqual(self.three_scores(), [2, 0, 1])

    def test_archive_and_files(self):
        self.zip("data.zip", "p", "tests/")
        shutil.rmtree(self.dir / "p")
        self.init(
            "in: tests/1.in, out: tests/1.OUT, points: 5",
            top="archive: data.zip\nfile_io: {input: SUM.INP, output: SUM.OUT}",
        )
        self.refused("p", "init.yml:1", "data.zip")
        (self.dir / "data.zip").rename(self.dir / "p/data.zip")
        self.assertEqual(self.scores("p", WITH_FILES, RIGHT), [5, 0])
        self.assertEqual(self.scores(self.zip("all.zip", "p", "p/"), WITH_FILES), [5])

    def test_cases_matched_by_name(self):
        for name, a in (("x.1-1", 1), ("x.1-2", 3), ("x.2", 2), ("x.10-1", 3)):
            self.sum_test(f"data/{name}.{{}}", a, ("in", "out"))
        self.zip("p/data.zip", "data")
        self.write("p/init.yml", "archive: data.zip\ntest_cases: {case_points: [1, 2, 4]}")
        self.assertEqual(self.three_scores(), [7, 6, 5])
        self.write("p/init.yml", "archive: data.zip\npoints: 10")
        self.assertEqual(self.three_scores(), [30, 20, 20])
        self.write("p/init.yml", "")
        self.refused("p", "test_cases")

    def test_built_in_checkers(self):
        outputs = ["1.5 2\n30\n", "1.5\n2 30\n", "\n1.5  2\n\n\n30", "1.5001 2\n30\n", "1.5 2\n30.01\n"]
        for number, output in enumerate(outputs):
            self.write(f"p/{number}.in", f"x\n{output}")
        self.write("p/answer", outputs[0])
        for checker, verdicts in {
            "standard": "AC AC AC WA WA",
            "identical": "AC WA WA WA WA",
            "linecount": "AC WA AC WA WA",
            "floats": "AC WA AC WA WA",
            "{name: floats, args: {precision: 3}}": "AC WA AC AC AC",
            "{name: floatsabs, args: {precision: 3}}": "AC WA AC AC WA",
        }.items():
            self.init(*(f"in: {n}.in" for n in range(5)), top=f"out: answer\nchecker: {checker}")
            self.assertEqual(self.judge("p", ECHO).verdicts, verdicts.split(), checker)

    def test_a_bridged_checker_gives_points_out_of_the_case(self):
        self.write("p/check.c", TESTLIB_CHECKER)
        self.write("p/codes.h", CODES)
        top = "checker: {name: bridged, args: {files: [check.c, codes.h], type: testlib%s}}"
        cases = (f"points: 2, batched: [{{{ONE}}}]", f"points: 8, batched: [{{{TWO}}}], dependencies: [1]")
        self.init(*cases, top=top % "")
        self.assertEqual(self.three_scores(), [10, 8.5, 2.5])
        self.init(*cases, top=top % ", treat_checker_points_as_percentage: true")
        self.assertEqual(self.three_scores(), [10, 8.01, 2.04])

    def test_a_themis_checker(self):
        self.themis_task("p")
        self.write("p/check.c", THEMIS_CHECKER)
        self.init(
            *(f"in: Test0{n}/SUM.INP, out: Test0{n}/SUM.OUT" for n in (1, 2)),
            top="checker: {name: bridged, args: {files: check.c, type: themis}}",
        )
        self.assertEqual(self.three_scores(), [2, 1.5, 1.5])

    def test_an_interactor(self):
        self.write("p/talk.c", TESTLIB_INTERACTOR)
        self.init("in: 1.in", "in: 3.in", top="interactive: {files: talk.c, type: testlib}")
        self.assertEqual(self.three_scores(), [2, 1, 2])

    def test_refusals(self):
        secret = self.write("secret", "11\n")
        for top, case, named in [
            ("checker: check.py", ONE, "check.py"),
            ("checker: linematches", ONE, "linematches"),
            ("checker: {name: bridged, args: {files: c.cpp, type: own}}", ONE, "`own`"),
            ("custom_judge: grader.py", ONE, "custom_judge"),
            ("symlinks: {in: /dev/stdin}", ONE, "symlinks"),
            ("points+: 1 + 1", ONE, "points+"),
            ("", f"batched: [{{{ONE}}}], dependencies: [1]", "earlier"),
            ("", "batched: [{batched: []}]", "batch within"),
            ("", f"{ONE}, points: ten", "ten"),
            ("", "in: 9.in, out: 1.out", "9.in"),
            ("", "in: 1.in, out: ../secret", "outside"),
            ("", f"in: 1.in, out: {secret}", "outside"),
        ]:
            with self.subTest(named):
                self.init(case, top=top)
                self.refused("p", named)


if __name__ == "__main__":
    main()
