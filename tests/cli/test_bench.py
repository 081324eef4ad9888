"""`bench`. The programs burn a set CPU time, so no figure depends on the machine."""

from harness import burn, main, sum_c
from sums import SumCase, cases

SUBTASKS = "subtasks: [{points: 40, where: a <= 3}, {points: 60}]\n"


class Bench(SumCase):
    def bench(self, *arguments):
        return self.setjudge("bench", ".", "--runs", "3", "--json", *arguments, code=0).json

    def test_medians_and_the_advised_window(self):
        listed = "- {file: slow.c, verdicts: {1: AC, 2: [TLE, AC]}}"
        self.problem(SUBTASKS + cases(1, 9), listed, main=burn(0.02), slow=f"if (a == 9) {burn(0.3)}")
        report = self.bench()
        slow = report["solutions"][1]["subtasks"][1]
        self.assertEqual((report["time_limit_ms"], slow["id"], slow["test"]), (1000, 2, "a9-01"))
        self.assertTrue(300 <= slow["low_ms"] <= slow["median_ms"] <= slow["high_ms"])
        fastest = max(subtask["median_ms"] for subtask in report["solutions"][0]["subtasks"])
        self.assertAlmostEqual(report["advice"]["low_ms"], 2 * fastest, delta=0.01)
        self.assertAlmostEqual(report["advice"]["high_ms"], slow["median_ms"] / 1.5, delta=0.01)
        self.write("main.c", sum_c(burn(0.2)))
        advice = self.bench()["advice"]
        self.assertFalse(advice["exists"])
        self.assertIn("none keeps the usual margins", advice["message"])

    def test_growth_finds_the_exponent_and_the_size_that_fits(self):
        description = 'input: [n, "a[n]"]\nwhere: 1 <= n <= 4096; 1 <= a <= 1e9'
        self.problem("tests: [{where: n = 1}]", description=description, square=burn("a * a / 5e7"))
        growth = self.bench("square.c", "--growth")["solutions"][0]["growth"]
        self.assertEqual(growth["variable"], "n")
        self.assertAlmostEqual(growth["exponent"], 2, delta=0.4)
        self.assertAlmostEqual(growth["largest_size"], 7071, delta=1500)

    def test_a_solution_that_does_not_compile_is_a_finding(self):
        self.problem(cases(1), broken="nonsense")
        self.assertIn("broken.c does not compile", self.setjudge("bench", ".", "broken.c", code=1).out)

    def test_scaling_goes_from_one_worker_to_all(self):
        self.problem(cases(1, 2))
        steps = self.bench("--scaling", "-j3")["scaling"]
        self.assertEqual([step["workers"] for step in steps], [1, 2, 3])
        self.assertEqual((steps[0]["efficiency"], steps[0]["inflation"]), (1, 1))
        self.assertTrue(all(step["runs_per_second"] > 0 for step in steps))


if __name__ == "__main__":
    main()
