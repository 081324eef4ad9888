"""A Kattis package is built and judged by its own rules, and all that it holds is accounted for."""

from harness import burn, main, sum_c
from packages import FAILS_1, FAILS_2, RIGHT, PackageCase

NEW = "problem_format_version: 2025-09\n"
DRAFT = "problem_format_version: 2023-07-draft\ntype: scoring\n"
COPY = "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) >= 0;) putchar(c); }"


class KattisRules(PackageCase):
    def setUp(self):
        super().setUp()
        self.write("p/problem.yaml", NEW)
        self.sum_test("p/data/secret/a/1.{}", 1)

    def test_cpp20_and_entry_point(self):
        self.write("p/problem.yaml", NEW + "limits: {time_limit: 5}")
        self.write(
            "p/submissions/accepted/a.cpp",
            '#include <cstdio>\nconsteval int f() { return 11; }\nint main() { printf("%d", f()); }',
        )
        self.write("p/submissions/accepted/b.py3", "print(11)")
        self.write("p/submissions/accepted/c/main.py", "print(0)")
        self.write("p/submissions/accepted/c/go.py", "print(11)")
        self.write("p/submissions/submissions.yaml", "accepted/c: {entrypoint: go.py}")
        run = self.setjudge("check", "p", "--json", code=0)
        self.assertEqual([s["verdict"] for s in run.problem["solutions"]], ["AC"] * 3)

    def test_tests_of_a_legacy_sum_may_score_unevenly(self):
        self.write("p/problem.yaml", "type: scoring\nvalidation: custom score")
        self.write("p/data/testdata.yaml", "on_reject: continue\nrange: 0 50")
        self.sum_test("p/data/secret/a/2.{}", 29)
        self.write(
            "p/output_validators/v.py",
            "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nsys.exit(42)",
        )
        self.assertEqual(self.scores("p"), [11 + 39])

    def test_validators_find_their_own_files(self):
        reads = "import sys\nsys.exit(int(open('code.txt').read()))"
        self.write("p/input_validators/v/v.py", reads)
        self.write("p/input_validators/v/code.txt", "42")
        self.write("p/output_validator/__init__.py", "")
        self.write("p/output_validator/__main__.py", "import sys, codes\nsys.exit(codes.YES)")
        self.write("p/output_validator/codes.py", "YES = 42")
        self.write("p/submissions/accepted/a.c", RIGHT)
        self.setjudge("check", "p", code=0)

    def test_a_repeated_key_has_its_last_value(self):
        self.write("p/problem.yaml", "type: pass-fail\nname: Sum\ntype: scoring")
        self.write(
            "p/data/secret/a/testdata.yaml",
            "accept_score: 5\naccept_score: 9\ngrader_flags: min\naccept_score: 7",
        )
        run = self.judge("p")
        self.assertEqual(run.solution["score"], 7)
        named = str(run.warnings("key_not_used"))
        self.assertIn("`type` is repeated in p/problem.yaml", named)
        self.assertIn("`accept_score` is repeated in p/data/secret/a/testdata.yaml", named)

    def test_examples_outside_the_tests_pass_in_silence(self):
        for folder in ("problem_statement", "attachments/tool", "data/invalid_output"):
            self.sum_test(f"p/{folder}/2.{{}}", 2)
        run = self.judge("p")
        self.assertEqual(run.warnings("unread_tests") + run.warnings("files_not_read"), [])
        self.sum_test("p/attachments_old/3.{}", 3)
        self.assertIn("1 input with an answer", self.judge("p").warnings("unread_tests")[0])

    def test_a_stated_language(self):
        self.write("p/problem.yaml", NEW + "limits: {time_limit: 5}")
        self.write("p/submissions/accepted/a.c", '#include <cstdio>\nint main() { puts("11"); }')
        self.write("p/submissions/accepted/b.py", "print 11")
        self.write(
            "p/submissions/submissions.yaml",
            "accepted/a.c: {language: cpp}\naccepted/b.py: {language: python2}",
        )
        run = self.setjudge("check", "p", "--json", code=0)
        self.assertEqual(run.solution["verdict"], "AC")
        self.assertIn("python2", str(run.warnings("submission_not_run")))

    def test_grader_flags_of_a_pass_fail_problem(self):
        self.write("p/problem.yaml", "name: Sum")
        self.sum_test("p/data/sample/2.{}", 2)
        for policy, score in (("continue", 100), ("break", 0)):
            self.write("p/data/testdata.yaml", f"on_reject: {policy}\ngrader_flags: ignore_sample")
            self.assertEqual(self.scores("p", FAILS_2), [score])
        self.write("p/data/testdata.yaml", "grader_flags: no_errors always_accept")
        self.refused("p", "`always_accept` in a pass-fail")

    def test_scores_where_none_are_read_are_refused(self):
        self.write("p/problem.yaml", NEW + "type: scoring")
        self.sum_test("p/data/secret/a/deep/2.{}", 2)
        self.write("p/data/secret/a/test_group.yaml", "max_score: 100")
        for file in ("deep/test_group.yaml", "1.yaml"):
            self.write(f"p/data/secret/a/{file}", "max_score: 5")
            self.refused("p", file, "`max_score`")

    def test_draft_scoring(self):
        self.write("p/problem.yaml", DRAFT)
        self.sum_test("p/data/secret/b/2.{}", 2)
        self.write("p/data/secret/a/testdata.yaml", "scoring: {score: 15, aggregation: min}")
        self.write("p/data/secret/b/testdata.yaml", "scoring: {score: 85}")
        self.assertEqual(self.scores("p", RIGHT, FAILS_1, FAILS_2), [100, 85, 15])
        self.write("p/data/secret/b/testdata.yaml", "scoring: {score: 85, bonus: 2}")
        self.refused("p", "`bonus`")

    def test_unknown_scoring_keys_are_refused(self):
        self.write("p/problem.yaml", "type: scoring")
        for text, name in (("max_score: 5", "`max_score`"), ("grader_flags: mean", "`mean`")):
            self.write("p/data/secret/a/testdata.yaml", text)
            self.refused("p", name)

    def test_unused_keys_and_files_are_named(self):
        self.write("p/problem.yaml", NEW + "limits: {memroy: 5}")
        self.write("p/data/secret/a/lost.ans", "1")
        self.sum_test("p/data/extra/1.{}", 3)
        self.write("p/data/secret/a/1.in.statement", "1")
        run = self.judge("p")
        self.assertIn("memroy", str(run.warnings("key_not_used")))
        for name in ("secret/a/lost.ans", "data/extra"):
            self.assertIn(name, str(run.warnings("files_not_read")))

    def test_a_wrong_answer_bounds_the_time_limit(self):
        self.write("p/problem.yaml", NEW + "limits: {time_resolution: 0.1}")
        self.write("p/submissions/accepted/a.c", RIGHT)
        self.write("p/submissions/wrong_answer/b.c", sum_c(burn(0.3) + 'puts("0");'))
        run = self.setjudge("check", "p", "--json", code=0)
        self.assertGreaterEqual(run.problem["time_limit_ms"], 500)

    def test_validation_time(self):
        self.write("p/problem.yaml", NEW + "limits: {validation_time: 1}")
        self.write(
            "p/output_validator/v.c",
            "#include <time.h>\nint main(void) { while (clock() < 3 * CLOCKS_PER_SEC); return 42; }",
        )
        run = self.setjudge("judge", "p", self.write("a.c", RIGHT), "--json")
        self.assertEqual(run.solution["verdict"], "JE")

    def test_only_ascii_is_folded(self):
        for answer, score in (("\u00c9a", 100), ("\u00e9A", 0)):
            self.write("p/data/secret/a/1.in", "\u00c9A\n")
            self.write("p/data/secret/a/1.ans", answer + "\n")
            self.assertEqual(self.scores("p", COPY), [score])

    def test_an_accepted_submission_that_does_not_compile(self):
        self.write("p/submissions/accepted/a.c", "no program")
        self.write("p/submissions/accepted/b.c", RIGHT)
        self.setjudge("check", "p", code=1)
        self.assertEqual(self.scores("p"), [100])


if __name__ == "__main__":
    main()
