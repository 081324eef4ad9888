"""Subtasks, skips, expectations and the findings of `check`."""

import random

from harness import burn, main, sum_c
from sums import SumCase, cases, without_figures

SUBTASKS = """
subtasks:
- {points: 30, where: a <= 3}
- {points: 30, where: 4 <= a <= 6}
- {points: 40}
"""


class Scoring(SumCase):
    def test_a_failure_skips_only_what_cannot_change_the_score(self):
        self.problem(SUBTASKS + cases(1, 2, 3, 4, 9), wrong="b += a == 2;")
        run = self.judge("wrong.c", code=1)
        self.assertEqual(run.verdicts, ["AC", "WA", "SK", "AC", "SK"])
        self.assertEqual((run.solution["score"], run.solution["verdict"]), (30, "WA"))
        self.assertEqual([t["subtasks"] for t in run.problem["tests"]], [[1, 3]] * 3 + [[2, 3], [3]])
        self.assertEqual([s["verdict"] for s in run.solution["subtasks"]], ["WA", "AC", "WA"])
        skipped = run.solution["runs"][2]
        self.assertEqual([skipped[k] for k in ("cpu_ms", "wall_ms", "memory_kib")], [None] * 3)
        self.assertEqual(run.solution["runs"][1]["message"], "line 1: expected `3`, found `4`")
        self.assertEqual(self.judge("wrong.c", "--all").verdicts, ["AC", "WA", "AC", "AC", "AC"])

    def test_needs_counts_the_earlier_tests(self):
        rest = SUBTASKS.replace("<= 6}", "<= 6, needs: [1]}") + cases(1, 4)
        self.problem(rest, wrong="b += a == 1;")
        self.assertEqual(self.judge("wrong.c").solution["score"], 0)

    def test_points_per_test_sum_exactly(self):
        self.problem("scoring: test\n" + cases(*range(1, 10)), wrong="b += a <= 3;")
        run = self.judge("main.c", "wrong.c", code=1)
        self.assertEqual([s["score"] for s in run.problem["solutions"]], [100, 66.666666667])
        self.assertIn('"score": 100,', run.out)

    def test_per_test_scoring_keeps_later_subtasks_outside_earlier_ones(self):
        self.problem("scoring: test\nsubtasks: [{points: 60, where: a < 500}, {points: 40}]")
        run = self.check(code=0)
        self.assertTrue(all(len(test["subtasks"]) == 1 for test in run.problem["tests"]))
        seen = {(c["subtask"], c["name"]): (c["smallest"], c["largest"]) for c in run.problem["coverage"]}
        self.assertEqual((seen[1, "a"], seen[2, "a"]), (("1", "499"), ("500", "1000")))

    def test_an_empty_subtask_scores_nothing(self):
        self.problem(SUBTASKS + cases(1, 9))
        run = self.judge("main.c", code=1)
        self.assertEqual(run.solution["score"], 70)
        self.assertEqual(run.warnings("empty_subtask"), ["subtask 2 has no tests, so it scores 0"])
        self.assertIn("finding: subtask 2 has no tests", self.setjudge("check", code=1).out)

    def test_results_do_not_depend_on_the_workers(self):
        dice = random.Random(1)
        bodies = {
            f"w{i}": f"if (a % 7 == {dice.randrange(7)}) usleep(3000); b += a == {dice.randint(1, 9)};"
            for i in range(5)
        }
        self.problem(SUBTASKS + cases(*dice.sample(range(1, 13), 12)), **bodies)
        sources = [f"{name}.c" for name in bodies]
        reports = [without_figures(self.judge(*sources, "--rerun", f"-j{j}").json) for j in (1, 2, 16)]
        self.assertEqual(reports[1:], reports[:1] * 2)

    def test_a_compile_error_is_a_verdict(self):
        self.problem(cases(1))
        self.write("broken.c", "int main( {")
        run = self.judge("broken.c", "main.c", code=1)
        self.assertEqual([(s["verdict"], s["score"]) for s in run.problem["solutions"]], [("CE", 0), ("AC", 100)])
        self.assertIn("error", self.setjudge("judge", ".", "broken.c").out)

    def test_named_files_are_enforced_unless_relaxed(self):
        self.problem("files: {input: SUM.INP, output: SUM.OUT}\n" + cases(1))
        self.write("streams.c", '#include <stdio.h>\nint main(void) { puts("2"); }')
        run = self.judge("streams.c", code=1)
        self.assertIn("printed to standard output", run.solution["runs"][0]["message"])
        self.judge("streams.c", "--io", "either", code=0)


class Expectations(SumCase):
    def test_equal_scores_are_told_apart_by_their_verdicts(self):
        listed = "- {file: wrong.c, score: 30, verdicts: {1: AC, 2: [WA, RE]}}"
        self.problem(SUBTASKS + cases(1, 4), listed, wrong="b += a == 4;")
        self.assertTrue(self.check(code=0).problem["solutions"][1]["met"])
        self.write("wrong.c", sum_c("b += a == 1;"))
        run = self.setjudge("check", code=1)
        self.assertIn("wrong.c should get AC on subtask 1, but gets WA on test a1-01", run.out)

    def test_the_main_solution_is_held_against_the_samples(self):
        self.write_tests(("1 1\n", "2\n"), folder="samples")
        self.problem("samples: samples\n" + cases(5), main="b++;")
        self.assertIn("gets WA on test sample-1", self.setjudge("check", code=1).out)

    def test_the_naive_solution_confirms_even_the_tests_that_it_skips(self):
        listed = "- {file: naive.c, role: naive}"
        self.problem("limits: {time: 0.6}\n" + cases(1, 2, 3), listed, naive="while (a == 1) {}")
        self.assertEqual([r["verdict"] for r in self.check(code=0).problem["solutions"][1]["runs"]], ["TLE", "SK", "SK"])
        self.write("main.c", sum_c("b += a == 3;"))
        self.assertIn("disagrees with the main solution on test a3-01", self.setjudge("check", code=1).out)

    def test_a_wrong_main_solution_is_suspected_when_others_disagree(self):
        listed = "- {file: one.c, score: 100}\n- {file: two.c, score: 100}"
        self.problem(cases(1, 2), listed, main="b += a == 2;", one="", two="")
        self.assertIn("WA on test a2-01", self.check(code=1).warnings("main_in_doubt")[0])

    def test_a_main_solution_that_crashes_is_named_and_blames_no_one_else(self):
        self.problem(cases(1, 2), "- {file: other.c, score: 100}", main="if (a == 2) abort();", other="")
        run = self.check(code=1)
        self.assertIn("RE on test a2-01: SIGABRT", run.problem["findings"][0]["message"])
        self.assertIsNone(run.problem["solutions"][1]["score"])
        self.assertIn("a2-01", self.judge("other.c", code=3).err)

    def test_a_slow_solution_that_passes_is_reported_with_limits_that_would_stop_it(self):
        for expectation in ("score: 60..100, verdicts: {1: AC, 2: AC, 3: [TLE, AC]}", "score: 60..100"):
            listed = f"- {{file: slow.c, role: naive, {expectation}}}"
            self.problem(SUBTASKS + cases(1, 4, 9), listed, slow=f"if (a == 9) {burn(0.2)}")
            [warning] = self.check(code=0).warnings("slow_solution_passes")
            self.assertRegex(warning, r"too slow for subtask 3, but passes.*between .* and 2\d\d ms")


class NearTheLimit(SumCase):
    def test_a_near_miss_is_measured_again_and_marked(self):
        self.problem(cases(1, 2), slow=burn(1.1))
        run = self.judge("slow.c", "-j1", code=1)
        self.assertEqual((run.verdicts, run.json["throughput"]["runs"]), (["TLE", "SK"], 2))
        self.assertTrue(run.solution["runs"][0]["borderline"])
        self.assertFalse(run.solution["runs"][0]["stopped"])
        self.assertEqual(self.judge("slow.c").json["throughput"]["runs"], 0)

    def test_a_second_measurement_can_overturn_the_first(self):
        # Only without the sandbox can a program remember that it has run.
        once = f'if (a == 1 && !fopen("{self.dir}/ran", "r")) {{ fopen("{self.dir}/ran", "w"); {burn(1.1)} }}'
        self.problem(cases(1, 2, 3), unlucky=once)
        run = self.judge("unlucky.c", "--no-sandbox", code=0)
        self.assertEqual(run.verdicts, ["AC"] * 3)
        self.assertEqual(len(run.warnings("borderline")), 1)

    def test_a_stopped_run_is_final_and_a_wrong_one_is_not_retimed(self):
        self.problem(cases(1), hang="for (;;) {}", wrong="b++;" + burn(1.1))
        run = self.judge("hang.c", "wrong.c", code=1)
        self.assertEqual([s["verdict"] for s in run.problem["solutions"]], ["TLE", "TLE"])
        self.assertEqual(run.json["throughput"]["runs"], 2)
        self.assertGreaterEqual(run.solution["runs"][0]["cpu_ms"], 1490)
        self.assertIn(">1.5", self.setjudge("judge", ".", "hang.c").out)

    def test_just_under_the_limit_is_borderline_too(self):
        self.problem(cases(1), close=burn(0.85))
        self.assertTrue(self.judge("close.c", code=0).solution["runs"][0]["borderline"])


class Audit(SumCase):
    def test_bounds_never_reached(self):
        self.problem(cases(3, 700))
        warnings = self.check(code=0).warnings("bound_not_reached")
        self.assertIn("subtask 1: a never reaches 1 or 1000; its tests have it from 3 to 700", warnings)

    def test_duplicates_stricter_subtasks_and_equal_answers(self):
        tests = cases(1, 2, 3) + "- {name: again, where: a = 1; b = 1}"
        self.problem("subtasks: [{points: 1, where: a <= 3}, {points: 1}]\n" + tests, main="a = 0;")
        run = self.check(code=0)
        self.assertEqual(run.warnings("duplicate_test"), ["tests with the same input: again-01 = a1-01"])
        self.assertIn("subtask 2 also fits subtask 1", run.warnings("subtask_fits_stricter")[0])
        self.assertEqual(len(run.warnings("same_answers")), 2)

    def test_the_default_plan_draws_no_warning(self):
        self.problem(SUBTASKS)
        self.assertEqual(self.check(code=0).problem["warnings"], [])


if __name__ == "__main__":
    main()
