"""Tests that take more than facts: `repair`, drawing again, and promises about the answer."""

import re

from harness import Case, main

ARRAY = 'input: [n, "a[n]"]\nwhere: 2 <= n <= 60; 1 <= a <= 1e9'
READ = """
#include <stdio.h>
#include <stdlib.h>
int n; long long a[100], sum;
int main(int count, char **words) {
    if (scanf("%d", &n) != 1) return 9;
    for (int i = 0; i < n; i++) { if (scanf("%lld", a + i) != 1) return 9; sum += a[i]; }
"""
PRINT = 'printf("%d\\n", n); for (int i = 0; i < n; i++) printf("%lld ", a[i]);'
SUM = 'printf("%lld\\n", sum);'
HAS_TWINS = 'int y = 0; for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) y |= a[i] == a[j]; puts(y ? "YES" : "NO");'


def values(text):
    return [int(word) for word in text.split()[1:]]


class ArrayCase(Case):
    def problem(self, rest, description=ARRAY, main=SUM, **bodies):
        """Writes problem.yaml, and NAME.c for each NAME=body, which follows the reading of an array."""
        for name, body in {"main": main or "", **bodies}.items():
            self.write(f"{name}.c", f"{READ}{body}\n}}\n")
        solutions = "solutions: [{file: main.c, role: main}]" if main else ""
        self.write("problem.yaml", "\n".join([description, rest, solutions]) + "\n")

    def gen(self, *arguments, code=0):
        """The inputs and the answers by test name, and all that was printed."""
        self.serial = getattr(self, "serial", 0) + 1
        out = self.dir / f"out{self.serial}"
        run = self.setjudge("gen", ".", "--out", out, *arguments, code=code)
        inputs, answers = ({p.stem: p.read_text() for p in out.glob(f"*.{e}")} for e in ("in", "ans"))
        return inputs, answers, " ".join(run.text.split())

    def check(self, code=0):
        return self.setjudge("check", "--json", code=code)

    def counterexample(self, *arguments):
        self.setjudge("stress", ".", "bad.c", "--runs", "3000", "--for", "200s", "--out", "found.in", *arguments, code=1)
        return values((self.dir / "found.in").read_text())


class Repair(ArrayCase):
    ENDS = {"fix": "a[n - 1] = a[0];" + PRINT, "valid": "return a[0] != a[n - 1];"}

    def test_every_generated_test_is_repaired_and_printed_cleanly(self):
        self.problem("repair: fix.c\nvalidator: valid.c\ntests: [default, {name: own, count: 2}]", **self.ENDS)
        inputs, _, said = self.gen()
        self.assertGreater(len(inputs), 10)
        for text in inputs.values():
            self.assertEqual(values(text)[0], values(text)[-1])
            self.assertRegex(text, r"\d\n\Z")
        self.assertEqual(len(set(values(inputs["own-01"]))), 59)
        self.assertNotIn("warning", said)

    def test_an_edited_repair_gives_new_tests(self):
        for number in (5, 6):
            self.problem("repair: fix.c\ntests: [{name: t}]", fix=f"a[0] = {number};" + PRINT)
            self.assertEqual(values(self.gen()[0]["t-01"])[0], number)

    def test_a_repair_that_never_works_is_a_finding_and_a_crash_an_error(self):
        for body, code, words in [
            ("a[0] = 0;" + PRINT, 1, "the output of fix.c:2:1"),
            ("return 1;", 1, "fix.c gives up: exit code 1"),
            ("*(volatile int *)0 = 1;", 3, "SIGSEGV"),
        ]:
            self.problem("repair: fix.c\ntests: [{name: t}]", fix=body)
            self.assertIn(words, self.setjudge("check", code=code).text)

    def test_stress_shrinks_to_a_tiny_repaired_input_with_or_without_a_validator(self):
        for rest in ("repair: fix.c", "repair: fix.c\nvalidator: valid.c"):
            self.problem(rest, bad="sum += n > 2 && a[0] >= 50;" + SUM, **self.ENDS)
            self.assertEqual(self.counterexample(), [50, 1, 50])

    def test_harden_adds_only_repaired_inputs_even_without_a_validator(self):
        main = "if (a[0] != a[n - 1]) return 1;" + SUM
        self.problem("repair: fix.c\ntests: [{name: t}]", main=main, **self.ENDS)
        report = self.setjudge("harden", ".", "--rounds", "400", "--json", code=0).json
        self.assertGreater(len(report["added"]), 10)
        self.assertEqual({values(text)[0] == values(text)[-1] for text in self.gen()[0].values()}, {True})

    def test_growth_is_timed_on_repaired_inputs(self):
        description = ARRAY.replace("60", "90")
        self.problem("repair: fix.c\ntests: [{name: t}]", description, main="if (a[0] != a[n - 1]) return 1;" + SUM, **self.ENDS)
        report = self.setjudge("bench", ".", "--growth", "--json", code=0).out
        self.assertRegex(report, r'"size": 90\b')

    def test_exported_tests_are_the_repaired_ones(self):
        self.problem("repair: fix.c\ntest_count: 4", **self.ENDS)
        self.setjudge("export", ".", "--to", "kattis", "--out", "package", code=0)
        inputs = [values(path.read_text()) for path in (self.dir / "package").rglob("*.in")]
        self.assertEqual([a[0] == a[-1] for a in inputs], [True] * 4)

    def test_it_needs_a_grammar(self):
        self.problem("repair: fix.c", description="", **self.ENDS)
        self.assertIn("no `input`", self.setjudge("check", code=2).text)


class DrawingAgain(ArrayCase):
    def test_a_refused_test_is_drawn_again_the_same_way_each_time(self):
        self.problem("validator: valid.c\ntests: [{name: t, count: 12}]", valid="return sum % 2;")
        inputs, _, said = self.gen("-j1")
        self.assertEqual([(len(values(t)), sum(values(t)) % 2) for t in inputs.values()], [(60, 0)] * 12)
        self.assertNotIn("warning", said)
        self.use_own_cache()
        self.assertEqual(self.gen("-j3")[0], inputs)

    def test_another_shape_or_size_is_named_also_from_the_cache(self):
        self.problem("validator: valid.c\ntests: [{name: t, shape: equal}]", valid="return a[0] == a[1];")
        for _ in range(2):
            self.assertRegex(self.check().warnings("redrawn_shape")[0], ": t-01$")
        self.problem("validator: valid.c\ntests: [{name: t}, {name: u, size: smallest}]", valid="return n > 20 || n < 4;")
        for _ in range(2):
            self.assertRegex(self.check().warnings("redrawn_size")[0], ": t-01, u-01$")


class Promises(ArrayCase):
    def test_generated_tests_keep_them_at_full_size(self):
        self.problem("tests: [{name: t, count: 6}]", ARRAY + '; answer = "YES"', main=HAS_TWINS)
        inputs, answers, said = self.gen()
        self.assertEqual(list(answers.values()), ["YES\n"] * 6)
        self.assertEqual({len(values(text)) for text in inputs.values()}, {60})
        self.assertNotIn("warning", said)

    def test_a_test_may_have_its_own(self):
        self.problem("tests: [{name: t, count: 3, where: 100 < answer <= 1e6}]")
        self.assertEqual([100 < int(a) <= 10**6 for a in self.gen()[1].values()], [True] * 3)

    def test_subtasks_follow_them(self):
        subtasks = 'scoring: test\nsubtasks: [{points: 1, where: answer = "NO"}, {points: 1}]'
        self.problem(subtasks, main=HAS_TWINS)
        answers = self.gen()[1]
        self.assertEqual({(name[:2], text) for name, text in answers.items()}, {("s1", "NO\n"), ("s2", "YES\n")})
        self.write("twins.in", "2\n4 4\n")
        self.assertEqual(self.setjudge("validate", ".", "twins.in", "--json", code=0).json["files"][0]["subtasks"], [2])

    def test_a_written_test_that_breaks_one_is_a_finding(self):
        self.write("big.in", "2\n60 41\n")
        self.problem("tests: [{file: big.in}]", ARRAY + "; answer <= 100")
        words = "answers `101`, which breaks `answer <= 100`"
        self.assertIn(words, " ".join(self.setjudge("check", code=1).text.split()))
        self.assertIn(words, self.setjudge("validate", ".", "big.in", code=1).text)
        self.problem("", ARRAY + "; answer <= 100", main=None)
        self.assertIn("are not held", self.setjudge("validate", ".", "big.in", code=0).text)

    def test_a_failing_main_solution_is_not_drawn_away(self):
        self.problem("tests: [{name: t}]", ARRAY + "; answer > 0", main="if (n == 60) return 3;" + SUM)
        self.assertIn("gets RE on test t-01", self.setjudge("check", code=1).text)

    def test_stress_and_shrinking_keep_them(self):
        self.problem("", ARRAY + "; answer >= 1000", bad="sum++;" + SUM)
        self.assertEqual(sum(self.counterexample()), 1000)


class Subtasks(ArrayCase):
    RISING = "for (int i = 1; i < n; i++) if (a[i] < a[i - 1]) return count > 1;"
    SORT = "for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) if (a[i] < a[j]) sum = a[i], a[i] = a[j], a[j] = sum;" + PRINT

    def test_a_subtask_has_its_own_validator_and_repair(self):
        subtasks = "subtasks: [{points: 30, name: up, validator: valid.c --up, repair: fix.c}, {points: 70}]"
        bodies = {"valid": self.RISING, "fix": self.SORT, "bad": "sum += n > 2 && a[0] < a[1];" + SUM}
        self.problem(subtasks + "\ntests: [{name: a, subtask: up}, {name: b}, {name: c, shape: sorted}]", **bodies)
        self.assertEqual([test["subtasks"] for test in self.check().problem["tests"]], [[1, 2], [2], [1, 2]])
        self.assertEqual(self.counterexample("--subtask", "1"), [1, 2, 2])

    def test_one_that_says_nothing_is_warned_of(self):
        self.problem("subtasks: [{points: 30}, {points: 70}]\ntests: [{name: t}]")
        self.assertRegex(self.check().warnings("subtask_takes_all")[0], "^subtask 1 has no `where`")

    def test_the_default_plan_fills_each_share(self):
        self.write("own.in", "2\n1 2\n")
        subtasks = "scoring: test\nsubtasks: [{points: 30, where: n <= 5}, {points: 30, where: a <= 9}, {points: 40}]"
        for count, shares in [(10, [3, 3, 4]), (100, [30, 30, 40])]:
            self.problem(f"{subtasks}\ntest_count: {count}\ntests: [default, {{file: own.in}}]")
            run = self.check()
            subtasks_of = [test["subtasks"] for test in run.problem["tests"]]
            self.assertEqual([subtasks_of.count([s]) for s in (1, 2, 3)], shares)
            self.assertEqual(run.warnings("duplicate_test") + run.warnings("test_count_missed"), [])

    def test_few_tests_are_large_ones(self):
        self.problem("test_count: 3")
        self.assertEqual([len(values(text)) for text in self.gen()[0].values()], [60] * 3)

    def test_a_share_is_filled_even_if_there_are_too_few_inputs(self):
        self.problem("test_count: 9", ARRAY + "; n = 2; a <= 2")
        self.assertEqual(len(self.check().problem["tests"]), 9)

    def test_a_count_that_cannot_be_kept_is_warned_of(self):
        self.problem("test_count: 2\ntests: [{count: 3}, default]")
        self.assertIn("have 3 tests", self.check().warnings("test_count_missed")[0])

    def test_the_best_constant_output_is_given_with_its_score(self):
        tests = "tests: [{name: a, count: 3, where: a <= 5}, {name: b, count: 5}]"
        self.problem("scoring: test\n" + tests, main="if (a[0] <= 5) sum = 0;" + SUM)
        self.assertRegex(self.check().warnings("constant_output")[0], "^always printing `0` scores 37.5 of 100")


class Entries(ArrayCase):
    def test_an_answer_is_held_against_the_main_solution(self):
        self.write("1.in", "2\n1 2\n")
        for name, entry in [("1.ans", "{file: 1.in}"), ("key.txt", "{file: 1.in, answer: key.txt}")]:
            self.problem(f"tests: [{entry}]")
            self.write(name, b"3 \r\n")
            self.check()
            self.write(name, "4\n")
            self.assertIn(f"disagrees with {name}", self.setjudge("check", code=1).text.replace("./", ""))
            self.assertIn("disagrees", self.gen(code=1)[2])

    def test_tests_are_numbered_for_their_generator(self):
        self.write("gen.c", '#include <stdio.h>\nint main(int n, char **w) { printf("2\\n%s 1\\n", w[1]); }')
        self.problem("tests: [{run: gen.c 1$i $index, count: 3}]")
        inputs, _, said = self.gen()
        self.assertEqual([values(inputs[name])[0] for name in sorted(inputs)], [11, 12, 13])
        self.assertEqual(re.findall(r"`(\$\w+)` in", said), ["$index"])


if __name__ == "__main__":
    main()
