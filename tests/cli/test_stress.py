"""`stress`: finding failures, shrinking them, and keeping them."""

from harness import burn, main
from sums import SumCase

ARRAY = """
input: [n, "a[n]"]
where: 1 <= n <= 1e5; -1e9 <= a <= 1e9
"""
TOTAL = """
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    int main(void) {
        long long n, a, sum = 0;
        scanf("%lld", &n);
        for (int i = 0; i < n; i++) { scanf("%lld", &a); BODY sum += a; }
        printf("%lld\\n", sum);
    }
"""


class Stress(SumCase):
    def totals(self, body, rest="", solutions=""):
        self.problem("limits: {time: 0.3, memory: 64}\n" + rest, solutions, description=ARRAY)
        self.write("main.c", TOTAL.replace("BODY", ""))
        self.write("bad.c", TOTAL.replace("BODY", body))

    def stress(self, *arguments, code=1):
        run = self.setjudge("stress", ".", "bad.c", "--runs", "3000", "--json", *arguments, code=code)
        return run.json["failure"] if code == 1 else run

    def test_each_kind_of_failure_is_found_and_shrunk(self):
        for body, verdict, smallest in [
            ("if (a < 0) continue;", "WA", "1\n-1\n"),
            ("if (i == 2 && a > 5) abort();", "RE", "3\n0 0 6\n"),
            ("while (a > 9) {}", "TLE", "1\n10\n"),
            ("if (i == 1) for (char *volatile p;;) memset(p = malloc(1 << 20), 1, 1 << 20);", "MLE", "2\n0 0\n"),
        ]:
            with self.subTest(body):
                self.totals(body)
                failure = self.stress("--out", "found/case.in")
                self.assertEqual((failure["verdict"], failure["file"]), (verdict, "found/case.in"))
                self.assertEqual((self.dir / "found/case.in").read_text(), smallest)

    def test_overflow_shows_on_a_tiny_input(self):
        self.totals("sum = (int)(sum + a) - a;")
        self.assertEqual(self.stress()["input"].split()[0], "3")

    def test_a_fault_that_needs_a_large_input(self):
        self.totals("if (i == 5000) abort();")
        self.assertEqual(self.stress("--out", "big.in")["verdict"], "RE")
        self.assertEqual((self.dir / "big.in").read_text().split(), ["5001"] + ["0"] * 5001)

    def test_a_seed_repeats_whatever_the_workers(self):
        self.totals("sum += a % 97 == 13 && i == 3;")
        first, second = (self.stress("--seed", "42", f"-j{j}") for j in (1, 5))
        self.assertEqual((first, first["seed"]), (second, 42))
        text = self.setjudge("stress", ".", "bad.c", "--seed", "42", "--runs", "3000", code=1).out
        self.assertRegex(text, r"(?s)input:\n  4\n.*expected, by main.c:.*found:.*--seed 42")

    def test_a_right_solution_passes_and_the_limits_end_the_search(self):
        self.totals("a += 0;")
        report = self.stress("--runs", "300", code=0).json
        self.assertEqual((report["runs"], report["failure"], report["ok"]), (300, None, True))
        self.assertLess(self.stress("--runs", "99999999", "--for", "200ms", code=0).json["runs"], 99999999)

    def test_the_main_solution_answers_where_the_naive_one_runs_out(self):
        self.totals("sum += a > 1000;", solutions="- {file: naive.c, role: naive}")
        self.write("naive.c", TOTAL.replace("BODY", "while (a > 100) {}"))
        self.assertEqual(self.stress()["input"], "1\n1001\n")

    def test_the_naive_solution_outranks_the_main_one(self):
        self.totals("sum += a == 0;", solutions="- {file: naive.c, role: naive}")
        self.write("naive.c", TOTAL.replace("BODY", ""))
        self.write("main.c", TOTAL.replace("BODY", "sum += a == 0;"))
        self.assertEqual(self.stress()["input"], "1\n0\n")
        self.stress("--against", "main.c", "--runs", "100", code=0)

    def test_the_checker_and_the_validator_are_honoured(self):
        self.totals("sum += i == 0;", "checker: {float: 1}")
        self.stress("--runs", "200", code=0)
        self.write("even.c", '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); return n % 2; }')
        self.totals("sum++;", "validator: even.c")
        self.assertEqual(self.stress()["input"], "2\n0 0\n")

    def test_a_failing_test_from_elsewhere_shrinks(self):
        self.totals("sum += a == 77777;")
        self.write("big.in", f"90000\r\n{' '.join(map(str, range(90000)))}\r\n".encode())
        self.assertEqual(self.stress("--from", "big.in")["input"], "1\n77777\n")
        self.write("fine.in", "1\n5\n")
        self.assertIsNone(self.stress("--from", "fine.in", code=0).json["failure"])

    def test_a_generator_program_is_enough(self):
        self.write("gen.c", """
            #include <stdio.h>
            #include <stdlib.h>
            int main(int count, char **words) { printf("%d 1\\n", atoi(words[1]) % 200); }
        """)
        self.problem("tests: [{run: gen.c $seed}]", description="", bad="b += a % 2;")
        self.assertRegex(self.stress()["input"], r"^[13579] 1\n$")
        self.problem(description="")
        self.assertIn("--gen", self.stress(code=2).err)
        self.assertEqual(self.stress("--gen", "gen.c $seed")["verdict"], "WA")

    def test_a_kept_case_joins_the_tests_however_they_are_listed(self):
        for tests in ("", "tests:\n  # mine\n  - {name: x, where: a = 5}", "tests: [{where: a = 5}]"):
            self.totals("sum += a < 0;", tests)
            path = self.dir / "problem.yaml"
            path.write_bytes(before := path.read_bytes().replace(b"\n", b"\r\n"))
            self.stress("--keep")
            self.assertIn("listed under `tests`", self.setjudge("stress", ".", "bad.c", "--keep", code=1).out)
            after = path.read_bytes()
            self.assertEqual((after.count(b"stress-"), after.count(b"\n")), (1, after.count(b"\r\n")))
            self.assertLessEqual(len(set(before.splitlines()) - set(after.splitlines())), 1)
            run = self.judge("bad.c", code=1)
            self.assertRegex(run.solution["runs"][0]["test"], "^stress-")
            self.assertEqual(run.verdicts[:2], ["WA", "SK"])

    def test_a_search_that_compares_nothing_does_not_pass(self):
        self.totals("")
        self.write("broken.c", "int main(void) { return 1; }")
        self.assertIn("nothing could be compared", self.stress("--against", "broken.c", "--runs", "20", code=3).err)

    def warnings(self, *arguments):
        report = self.stress(*arguments, code=0).json
        return {note["code"]: note["message"] for note in report["warnings"]}

    def test_a_slow_output_is_not_compared_with_a_missing_answer(self):
        self.problem("limits: {time: 1}", bad=burn(1.05), broken="return 1;", description="")
        self.write("one.in", "1 2\n")
        failure = self.stress("--against", "broken.c", "--from", "one.in")
        self.assertEqual((failure["verdict"], failure["expected"]), ("TLE", None))
        self.assertNotIn("expected", failure["message"])

    def test_a_round_whose_draws_are_all_refused_is_counted_with_the_reason(self):
        self.write("even.c", """
            #include <stdio.h>
            int main(void) { int a; scanf("%d", &a); return a % 2 && fputs("a is odd", stderr); }
        """)
        self.problem("validator: even.c", bad="")
        self.assertNotIn("rejected_rounds", self.warnings("--runs", "10"))
        self.write("even.c", (self.dir / "even.c").read_text().replace("a % 2", "(a % 2 || a > 2)"))
        warnings = self.warnings("--runs", "200")
        self.assertIn("a is odd", warnings["rejected_rounds"])
        self.assertNotIn("ungenerated_rounds", warnings)

    def test_an_input_that_could_not_be_made_is_not_called_invalid(self):
        self.totals("")
        # No square leaves 2 modulo 9973, so the rounds that turn to the first subtask get no input.
        subtasks = "[{points: 1, where: '(sum(a) * sum(a)) % 9973 == 2'}, {points: 1}]"
        description = f"input: [n, 'a[n]']\nwhere: 1 <= n <= 1000; 1 <= a <= 1000\nsubtasks: {subtasks}"
        self.write("problem.yaml", description + "\nsolutions: [{file: main.c, role: main}]")
        warnings = self.warnings("--runs", "40")
        self.assertIn("could not generate", warnings["ungenerated_rounds"])
        self.assertNotIn("rejected_rounds", warnings)

    def test_a_generators_input_outside_the_subtask_is_not_called_invalid(self):
        self.write("gen.c", """
            #include <stdio.h>
            #include <stdlib.h>
            int main(int count, char **words) { printf("%d 1\\n", atoi(words[1]) % 2 ? 1 : 900); }
        """)
        self.problem("subtasks: [{points: 40, where: a <= 10}, {points: 60}]", bad="")
        warnings = self.warnings("--runs", "40", "--subtask", "1", "--gen", "gen.c $seed")
        self.assertIn("not in subtask 1", warnings["rounds_outside_subtask"])
        self.assertNotIn("rejected_rounds", warnings)

    def test_a_fault_of_the_judge_is_no_counterexample(self):
        self.write("check.c", """
            #include <stdio.h>
            int main(int count, char **words) { int a; fscanf(fopen(words[1], "r"), "%d", &a); return a < 500 ? 3 : 1; }
        """)
        self.problem("checker: {program: check.c}", bad="a++;")
        self.write("start.in", "1 1\n")
        report = self.stress("--from", "start.in", "--out", "found.in", code=3).json
        self.assertIn("checker", report["error"]["message"])
        self.assertFalse(report.get("failure") or (self.dir / "found.in").exists())

        # What was found before the fault is still reported and saved.
        self.write("start.in", "900 900\n")
        report = self.stress("--from", "start.in", "--out", "found.in", code=3).json
        self.assertIn("checker", report["error"]["message"])
        self.assertEqual((report["failure"]["verdict"], report["failure"]["shrunk_fully"]), ("WA", False))
        self.assertGreaterEqual(int((self.dir / "found.in").read_text().split()[0]), 500)

        self.write("check.c", "int main(void) { return 3; }")
        self.assertIsNone(self.stress(code=3).json.get("failure"))

    def test_an_interactors_file_for_the_main_solution_is_the_answer(self):
        self.write("talk.c", r"""
            #include <stdio.h>
            int main(int count, char **words) {
                int a, b, sum;
                if (fscanf(fopen(words[1], "r"), "%d %d", &a, &b) != 2) return 3;
                printf("%d %d\n", a, b);
                fflush(stdout);
                return scanf("%d", &sum) != 1 || fprintf(fopen(words[2], "w"), "got %d\n", sum) < 0;
            }
        """)
        self.write("check.c", """
            #include <stdio.h>
            int main(int count, char **words) {
                int found, right;
                if (fscanf(fopen(words[3], "r"), "got %d", &right) != 1) return 3;
                return fscanf(fopen(words[2], "r"), "got %d", &found) != 1 || found != right;
            }
        """)
        self.problem("interactor: {program: talk.c}\nchecker: {program: check.c}", bad="b += a > 6;", same="b += a > 6;")
        failure = self.stress()
        self.assertEqual((failure["verdict"], failure["input"], failure["expected"]), ("WA", "7 1\n", "got 8\n"))
        self.assertEqual(self.warnings("--against", "same.c", "--runs", "40"), {})


if __name__ == "__main__":
    main()
