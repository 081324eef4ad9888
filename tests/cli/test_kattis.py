"""Kattis packages, legacy and 2025-09."""

from harness import burn, main, sum_c
from packages import (
    ECHO,
    FAILS_1,
    FAILS_2,
    RIGHT,
    TESTLIB_INTERACTOR,
    THEMIS_CHECKER,
    PackageCase,
    settings,
)

NEW = "problem_format_version: 2025-09\n"

# One too many is accepted, for the score in its first flag.
VALIDATOR = r"""
    #include <stdio.h>
    #include <string.h>
    int main(int argc, char **argv) {
        long long found = 0, right = 0;
        char path[999];
        if (argc < 6 || fscanf(fopen(argv[2], "r"), "%lld", &right) != 1) return 1;
        if (scanf("%lld", &found) != 1 || found < right || found > right + 1) return 43;
        FILE *score = fopen(strcat(strcpy(path, argv[3]), "score.txt"), "w");
        fputs(argv[found == right ? 5 : 4], score);
        return 42;
    }
"""


class Kattis(PackageCase):
    def setUp(self):
        super().setUp()
        self.write("p/problem.yaml", "name: Sum\n")
        self.sum_test("p/data/sample/1.{}", 1)

    def group(self, name, text, *numbers, file="testdata.yaml"):
        self.write(f"p/data/{name}/{file}", text.replace("; ", "\n"))
        for a in numbers:
            self.sum_test(f"p/data/{name}/{a}.{{}}", a)

    def three_scores(self):
        return self.scores("p", RIGHT, FAILS_1, FAILS_2)

    def scoring(self, extra=""):
        self.write("p/problem.yaml", f"type: scoring\n{extra}")
        self.group(".", "on_reject: continue; grader_flags: ignore_sample")
        self.group("secret", "grader_flags: first_error accept_if_any_accepted")

    def test_pass_fail_counts_the_samples(self):
        self.sum_test("p/data/secret/deep/a.{}", 2)
        self.assertEqual(self.three_scores(), [100, 0, 0])
        run = self.judge(self.zip("p.zip", "p", "sum/"))
        self.assertEqual(
            run.problem["tests"],
            [{"name": "sample-1", "subtasks": []}, {"name": "deep-a", "subtasks": [1]}],
        )
        self.assertEqual((run.problem["name"], run.problem["time_limit_ms"]), ("sum", 1000))
        self.assertTrue(run.warnings("kattis_time_limit"))

    def test_legacy_groups_and_links(self):
        self.scoring()
        self.group("secret/g1", "grader_flags: min; on_reject: break; accept_score: 20", 1)
        self.group("secret/g2", "grader_flags: min; on_reject: break; accept_score: 30", 3)
        self.group("secret/g3", "grader_flags: sum; accept_score: 20", 2, 3)
        self.group("secret/g4", "grader_flags: avg; accept_score: 10", 1, 3)
        for kind in ("in", "ans"):
            (self.dir / f"p/data/secret/g2/1.{kind}").symlink_to(f"../g1/1.{kind}")
        self.assertEqual(self.three_scores(), [100, 45, 80])

    def test_legacy_break_between_groups(self):
        self.write("p/problem.yaml", "type: scoring")
        self.group("sample", "accept_score: 0")
        self.group("secret/a", "grader_flags: min; accept_score: 1", 3)
        self.group("secret/b", "grader_flags: min; accept_score: 2", 2)
        self.group("secret/c", "grader_flags: min; accept_score: 4", 4)
        self.assertEqual(self.three_scores(), [7, 0, 1])

    def test_new_groups(self):
        self.write("p/problem.yaml", NEW + "type: [scoring]\nlimits: {time_limit: 2.5, memory: 99}")
        new = {"file": "test_group.yaml"}
        self.group("secret/a", "max_score: 10", 2, 3, **new)
        self.group("secret/b", "max_score: 20; require_pass: sample", 3, **new)
        self.group("secret/c", "max_score: 30; score_aggregation: sum", 1, 3, 4, **new)
        self.group("secret/d", "max_score: 40; score_aggregation: sum; require_pass: [secret/a]", 3, 4, **new)
        self.assertEqual(self.three_scores(), [100, 70, 50])
        problem = self.judge("p").problem
        self.assertEqual((problem["time_limit_ms"], problem["memory_limit_kib"]), (2500, 99 * 1024))

    def test_flags_of_the_default_validator(self):
        self.scoring()
        self.group("sample", "accept_score: 0")
        for number, flags in enumerate(["''", "case_sensitive", "float_tolerance 1e-3", "space_change_sensitive"]):
            self.group(f"secret/g{number}", f"output_validator_flags: {flags}")
            for name, output in (("a", "YES 1.0\n"), ("b", "yes 1.0001\n"), ("c", "yes  1.0\n")):
                self.write(f"p/data/secret/g{number}/{name}.in", f"x\n{output}")
                self.write(f"p/data/secret/g{number}/{name}.ans", "yes 1.0\n")
        self.assertEqual(
            self.judge("p", ECHO).verdicts[1:], "AC WA AC  WA WA AC  AC AC AC  AC WA WA".split()
        )

    def test_an_output_validator_with_scores(self):
        self.scoring("validation: custom score")
        self.write("p/output_validators/v/v.c", VALIDATOR)
        self.group("sample", "output_validator_flags: 0 0")
        self.group("secret/a", "grader_flags: min; range: 0 40; output_validator_flags: 10 40", 1, 3)
        self.group("secret/b", "grader_flags: avg; range: 0 60; output_validator_flags: 30 60", 2, 3)
        self.assertEqual(self.three_scores(), [100, 70, 85])

    def test_interactive(self):
        self.write("p/problem.yaml", NEW + "type: interactive")
        self.write("p/output_validator/talk.c", TESTLIB_INTERACTOR.replace("? 0 : 1", "? 42 : 43"))
        self.sum_test("p/data/secret/a.{}", 3)
        self.assertEqual(self.three_scores(), [100, 0, 100])

    def test_input_validators_get_the_flags_of_the_group(self):
        self.group("secret", "input_validator_flags: 2", 2, 3)
        self.group("sample", "input_validator_flags: 2")
        self.write("p/input_validators/format.ctd", "EOF")
        self.write(
            "p/input_validators/v.c",
            "#include <stdio.h>\n"
            "int main(int n, char **v) { return getchar() <= v[n - 1][0] ? 42 : 43; }",
        )
        run = self.setjudge("check", "p", code=1)
        self.assertIn("test 3 is invalid", run.out)
        self.assertIn("format.ctd is not run", run.out)

    def test_check_holds_submissions_to_their_folders(self):
        self.sum_test("p/data/secret/a.{}", 2)
        self.write("p/problem.yaml", "limits: {time_multiplier: 20}")
        self.write("p/submissions/accepted/slow/main.c", sum_c(burn(0.06)))
        self.write("p/submissions/accepted/other.rs", "")
        self.write("p/submissions/wrong_answers/a.c", FAILS_2)
        self.write("p/submissions/run_time_error/a.c", sum_c("if (a == 2) abort();"))
        run = self.setjudge("check", "p", "--json", code=0)
        self.assertGreaterEqual(run.problem["time_limit_ms"], 2000)
        self.assertEqual(len(run.problem["solutions"]), 3)
        self.assertIn("other.rs", run.warnings("submission_not_run")[0])
        self.assertIn("taken for wrong_answer", run.warnings("verdict_folder")[0])
        self.write("p/submissions/wrong_answers/a.c", RIGHT)
        self.write("p/submissions/time_limit_exceeded/a.c", FAILS_2)
        run = self.setjudge("check", "p", "--json", code=1)
        self.assertEqual(
            [s["file"] for s in run.problem["solutions"] if not s["met"]],
            ["time_limit_exceeded/a.c", "wrong_answers/a.c"],
        )

    def test_submissions_yaml(self):
        self.write("p/problem.yaml", NEW + "type: scoring")
        self.sum_test("p/data/secret/a.{}", 1)
        self.sum_test("p/data/secret/b.{}", 3)
        self.write("p/submissions/some/a.c", FAILS_1)
        for rule, code in [("score: 50", 0), ("score: [60, 70]", 1), ("permitted: [AC, TLE]", 1)]:
            self.write("p/submissions/submissions.yaml", f"'some/{{a,b}}.*': {{{rule}}}")
            self.setjudge("check", "p", code=code)

    def test_refusals(self):
        self.sum_test("p/data/secret/a.{}", 2)
        self.sum_test("p/data/secret/b.{}", 3)
        scored = "type: scoring"
        for problem, name, text, named in [
            (NEW + "type: multi-pass", "x", "", "multi-pass"),
            ("problem_format_version: 2099-01", "x", "", "2099-01"),
            (scored + "\ngrading: {objective: min}", "x", "", "objective"),
            ("validation: custom", "x", "", "output validator"),
            ("validator_flags: fuzzy", "x", "", "fuzzy"),
            (scored, "x", "", "on_reject"),
            (scored, "data/secret/testdata.yaml", "grading: custom", "custom grader"),
            (scored, "data/secret/testdata.yaml", "grader_flags: max", "max"),
            (scored, "data/secret/testdata.yaml", "on_reject: go on", "go on"),
            (scored, "data/secret/testdata.yaml", "reject_score: 1", "reject_score"),
            (NEW + scored, "data/secret/test_group.yaml", "max_score: unbounded", "unbounded"),
            (NEW, "data/secret/a.yaml", "args: [x]", "args"),
            (NEW, "data/secret/a.files", "", ".files"),
            ("type: pass-fail", "include/c/lib/a.h", "", "subfolder"),
        ]:
            with self.subTest(named):
                self.write("p/problem.yaml", problem)
                path = self.write(f"p/{name}", text)
                self.refused("p", named)
                path.unlink()

    def test_links_stay_inside(self):
        self.sum_test("p/data/secret/a.{}", 2)
        secret = self.write("secret.c", RIGHT)
        for name in ("data/secret/b.in", "submissions/accepted/a/a.c", "data/secret/testdata.yaml"):
            link = self.dir / "p" / name
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(secret)
            self.refused("p", name, "outside")
            link.unlink()
        (self.dir / "p/data/secret/loop").symlink_to(".")
        self.refused("p", "loop")


class AddedLanguage(PackageCase):
    """A language that is only in the user's languages.yaml: C under another extension."""

    def add_language(self, more=""):
        self.write(
            "config/setjudge/languages.yaml",
            "sea:\n  extensions: [.sea]\n  compile: gcc -x c -static -o program {sources}\n" + more,
        )

    def test_its_submissions_are_judged(self):
        self.use_own_cache()
        self.sum_test("p/data/secret/a.{}", 2)
        self.write("p/problem.yaml", "type: pass-fail\nlimits: {time_limit: 5}\n")
        self.write("p/submissions/accepted/a.c", RIGHT)
        self.write("p/submissions/wrong_answer/b.sea", FAILS_2)
        before = self.setjudge("check", "p", "--json", code=0)
        self.assertIn("b.sea is not judged", before.text)
        self.assertEqual([one["score"] for one in before.problem["solutions"]], [100])
        self.add_language()
        after = self.setjudge("check", "p", "--json", code=0)
        self.assertEqual([one["score"] for one in after.problem["solutions"]], [100, 0])

    def test_its_checker_is_run_and_exported_under_its_dmoj_name(self):
        self.add_language()
        self.themis_task()
        self.write("SUM/Settings.cfg", settings(EvaluatorName="C7External.dll"))
        self.write("SUM/checker.sea", THEMIS_CHECKER)
        self.assertEqual(self.scores("SUM", RIGHT, FAILS_2), [3, 2.5])
        export = ("export", "SUM", "--to", "dmoj", "--out", "out")
        self.assertIn("dmoj_name", self.setjudge(*export, code=2).text)
        self.add_language("  dmoj_name: SEA\n")
        self.setjudge(*export, code=0)
        self.assertIn("lang: SEA", (self.dir / "out/init.yml").read_text())


if __name__ == "__main__":
    main()
