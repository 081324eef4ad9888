"""The default plan: its versions, its choice by answers, and what its tests hold."""

import itertools
from collections import Counter

from harness import Case, main

ARRAY = 'input: [n k, "a[n]"]\nwhere: 2 <= n <= 2000; 1 <= k <= 5; 1 <= a <= 1e9\n'
MAIN = "solutions: [{file: main.c, role: main}]\n"
READ = """
#include <stdio.h>
#include <stdlib.h>
int n, k; long long a[2000], low = 1e18, high;
int main(void) {
    if (scanf("%d %d", &n, &k) != 2) return 9;
    for (int i = 0; i < n; i++) {
        if (scanf("%lld", a + i) != 1) return 9;
        low = a[i] < low ? a[i] : low;
        high = a[i] > high ? a[i] : high;
    }
"""
SPREAD = 'printf("%lld\\n", high - low);'
RARELY_YES = 'puts(high - low == k ? "YES" : "NO");'


class PlanCase(Case):
    def problem(self, text, body=SPREAD):
        self.write("main.c", f"{READ}{body}\n}}\n")
        self.write("problem.yaml", text)

    def gen(self, *arguments):
        """The inputs and the answers, by test name."""
        self.serial = getattr(self, "serial", 0) + 1
        out = self.dir / f"out{self.serial}"
        self.setjudge("gen", ".", "--out", out, *arguments, code=0)
        return [{p.stem: p.read_text() for p in out.glob(f"*.{end}")} for end in ("in", "ans")]


class Versions(PlanCase):
    def test_a_digests_file_keeps_its_plan_until_it_is_updated(self):
        recorded = ARRAY + MAIN + "digests: digests.txt\n"
        self.problem(recorded + "plan: 1\n")
        first = self.gen()
        self.setjudge("check", "--update-digests", code=0)
        header, lines = (self.dir / "digests.txt").read_text().split("\n", 1)
        self.assertEqual(header, "# plan 1")
        self.problem(recorded)
        for text in (f"{header}\n{lines}", lines, "\ufeff" + lines.replace("\n", "\r\n")):
            self.write("digests.txt", text.encode())
            self.assertEqual(self.gen(), first)
            self.setjudge("check", code=0)
        self.setjudge("check", "--update-digests", code=0)
        text = (self.dir / "digests.txt").read_text()
        self.assertTrue(text.startswith("# plan 2\n"))
        self.write("digests.txt", ("\ufeff" + text.replace("\n", "\r\n")).encode())
        self.setjudge("check", code=0)
        self.assertGreater(len(self.gen()[0]), 2 * len(first[0]))

    def test_a_digests_file_of_a_later_plan_is_refused(self):
        self.problem(ARRAY + MAIN + "digests: digests.txt\n")
        self.write("digests.txt", "# plan 3\n")
        self.assertRegex(self.setjudge("check", code=2).text, r"(?s)digests.txt:1:8.*upgrade")

    def test_a_missed_score_names_the_first_plan_unless_the_plan_is_fixed(self):
        solutions = "solutions: [{file: main.c, role: main}, {file: same.c, score: 0}]\n"
        self.write("same.c", f"{READ}{SPREAD}\n}}\n")
        for more, is_named in (("", True), ("plan: 2", False), ("tests: [{count: 1}]", False)):
            self.problem(ARRAY + solutions + more)
            (finding,) = self.setjudge("check", "--json", code=1).problem["findings"]
            self.assertEqual("`plan: 1`" in finding["message"], is_named, more)


class Choice(PlanCase):
    def test_a_rare_answer_is_common_among_the_tests(self):
        self.problem(ARRAY + MAIN, RARELY_YES)
        inputs, answers = self.gen()
        self.assertIn(len(inputs), range(50, 71))
        self.assertGreaterEqual(Counter(answers.values())["YES\n"], 8)

    def test_the_tests_depend_on_the_answers_and_not_on_workers_or_the_cache(self):
        self.problem(ARRAY + MAIN)
        tests = self.gen("-j", "2")
        self.assertEqual(self.gen(), tests)
        self.use_own_cache()
        self.problem(ARRAY + MAIN, 'printf("%lld \\n", -(low - high));')
        self.assertEqual(self.gen("-j", "1")[0], tests[0])
        self.problem(ARRAY + MAIN, RARELY_YES)
        others = self.gen()[0]
        self.assertNotEqual(others.keys(), tests[0].keys())
        for name in others.keys() & tests[0].keys():
            self.assertEqual(others[name], tests[0][name])

    def test_a_candidate_on_which_the_main_solution_fails_is_reported(self):
        self.problem(ARRAY + MAIN, "if (n == 12) abort();" + SPREAD)
        findings = self.setjudge("check", "--json", code=1).problem["findings"]
        self.assertEqual([finding["code"] for finding in findings], ["main_fails"])

    def test_few_tests_are_trivial_where_each_scores(self):
        self.problem(ARRAY + MAIN + "scoring: test\n")
        answers = self.gen()[1]
        self.assertLess(max(Counter(answers.values()).values()) / len(answers), 0.2)

    def test_a_set_number_of_tests_is_met_with_different_inputs(self):
        for scoring, count in itertools.product(("test", "subtask"), (1, 7, 40, 90)):
            self.problem(ARRAY + MAIN + f"scoring: {scoring}\ntest_count: {count}\n")
            self.assertEqual(len(set(self.gen()[0].values())), count)


class Content(PlanCase):
    def test_small_parameters_are_at_their_extremes_in_no_more_large_tests(self):
        self.problem(ARRAY)
        heads = [text.split()[:2] for name, text in self.gen()[0].items() if "-max" in name]
        self.assertEqual({n for n, _ in heads}, {"2000"})
        self.assertGreaterEqual(heads.count(["2000", "5"]), 5)
        self.assertGreaterEqual(heads.count(["2000", "1"]), 2)
        self.problem(ARRAY + "plan: 1")
        large = [name for name in self.gen()[0] if "-max" in name or "-random" in name]
        self.assertLessEqual(len(heads), len(large))

    def test_a_path_is_left_unshuffled(self):
        self.problem('input: [n, "repeat n-1: u v"]\nwhere: 2 <= n <= 50; tree(n, u, v)\n')
        rows = self.gen()[0]["auto-max-path-01"].splitlines()[1:]
        self.assertEqual(rows, [f"{i} {i + 1}" for i in range(1, 50)])

    def test_not_every_large_graph_is_complete(self):
        self.problem(
            'input: [n m, "repeat m: u v"]\n'
            "where: 2 <= n <= 41; 0 <= m <= n*(n-1)/2; graph(n, u, v, simple)\n"
        )
        heads = [text.split()[:2] for name, text in self.gen()[0].items() if "-max" in name]
        self.assertIn(["41", "820"], heads)
        self.assertTrue([m for n, m in heads if n == "41" and 200 <= int(m) <= 620])

    def packed(self, where):
        self.problem(f'input: [T, {{repeat T: [n, "a[n]"]}}]\nwhere: {where}; 1 <= a <= 1e9\n')
        lines = self.gen()[0]["auto-packed-01"].splitlines()
        cases = [tuple(map(int, line.split())) for line in lines[2::2]]
        self.assertEqual(len(set(cases)), int(lines[0]))
        return cases

    def test_the_tiny_cases_are_packed_into_one_test(self):
        cases = self.packed("1 <= T <= 5000; 1 <= n <= 9")
        for n in (1, 2, 3):
            self.assertLessEqual(set(itertools.product((1, 2), repeat=n)), set(cases))
        self.assertGreater(len(cases), 500)

    def test_packing_keeps_to_the_count_and_to_a_budget(self):
        self.assertEqual(len(self.packed("0 <= T <= 30; 1 <= n <= 9")), 30)
        cases = self.packed("1 <= T <= 100; 1 <= n <= 50; sum(n) <= 100")
        self.assertIn(sum(map(len, cases)), range(50, 101))


if __name__ == "__main__":
    main()
