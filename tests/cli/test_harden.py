"""`harden`: what it finds, and how it changes a problem. Searches go by rounds, and not by the clock."""

import re

from harness import main, sum_c
from sums import SumCase

ARRAY = 'input: [n, "a[n]"]\nwhere: 2 <= n <= 3000; 1 <= a <= 1000'
SUBTASKS = "subtasks: [{points: 30, where: a <= 100}, {points: 70}]"
RARE = "b += a % 10 == 7 && b % 10 == 3;"
ONE_TEST = "tests: [{where: a = 1; b = 1}]"


class HardenCase(SumCase):
    def harden(self, *options, rounds=1500, code=0):
        return self.setjudge("harden", ".", "--rounds", str(rounds), "--json", *options, code=code).json

    def text(self):
        return (self.dir / "problem.yaml").read_text()

    def codes(self, report, kind="warnings"):
        return [note["code"] for note in report[kind]]

    def scores(self, report):
        return {s["file"]: (s["score_before"], s["score_after"]) for s in report["solutions"]}

    def names(self):
        return [test["name"] for test in self.check(code=0).problem["tests"]]


class Search(HardenCase):
    def test_a_listed_solution_is_stopped_and_a_second_run_adds_little(self):
        self.problem(ONE_TEST, "- {file: rare.c, score: 0}", rare=RARE)
        report = self.harden()
        self.assertEqual(self.scores(report), {"main.c": (100, 100), "rare.c": (100, 0)})
        first = report["added"][0]
        self.assertEqual((first["reason"], first["subtasks"]), ("stops rare.c", [1]))
        self.assertRegex((self.dir / first["file"]).read_text(), r"^\d*7 \d*3\n$")
        self.assertTrue(25 <= len(report["added"]) <= 40)
        self.assertLessEqual({test["name"] for test in report["added"]}, set(self.names()))
        self.assertLessEqual(len(self.harden("--seed", "2")["added"]), 2)

    def test_mutants_lead_to_the_edge_of_a_special_case(self):
        self.problem(ONE_TEST, main="if (a > 613) { b = 0; }", near="if (a >= 613) { b = 0; }")
        self.judge("near.c", code=0)
        mutants = self.harden(rounds=3000)["mutants"]
        self.assertGreater(mutants["killed_after"], mutants["killed_before"])
        self.assertEqual(len(mutants["survivors"]), mutants["total"] - mutants["killed_after"])
        self.judge("near.c", code=1)

    def test_a_jump_in_an_answer_that_always_changes_is_found(self):
        self.write("near.c", sum_c("b += (a * 7 > 4000003) * 1000000;"))
        wide = "input: a b\nwhere: 1 <= a <= 1e6; b = 1"
        self.problem(ONE_TEST, description=wide, main="b += (a * 7 > 3999993) * 1000000;")
        self.harden(rounds=1000)
        self.judge("near.c", code=1)

    def test_a_jump_is_found_where_both_ends_of_the_range_are_invalid(self):
        self.write("near.c", sum_c("b += (a * 7 > 4000003) * 1000000;"))
        wide = "input: a b\nwhere: 1 <= a <= 1e6; b = 1; 1000 <= a + b <= 900000"
        main = "b += (a * 7 > 3999993) * 1000000;"
        self.problem("tests: [{where: a = 5000}]", description=wide, main=main)
        self.harden(rounds=1000)
        self.judge("near.c", code=1)

    def test_pairs_of_the_main_solutions_words_are_tried_in_both_places(self):
        source = r"""
            #include <stdio.h>
            #include <string.h>
            int main(void) {
                char s[32], t[32];
                scanf("%s %s", s, t);
                printf("%d\n", RULE);
            }
        """
        self.write("problem.yaml", """
            input: s t
            where: s, t in "a-z"; 1 <= len(s), len(t) <= 20
            tests: [{size: smallest}]
            solutions: [{file: main.c, role: main}]
        """)
        rule = '(!strcmp(s, "north") && !strcmp(t, "south"))'
        self.write("main.c", source.replace("RULE", rule))
        self.write("either.c", source.replace("RULE", f'{rule} || (!strcmp(t, "north") && !strcmp(s, "south"))'))
        self.harden(rounds=8000)
        self.judge("either.c", code=1)

    def test_the_constants_of_a_listed_solution_are_tried(self):
        wide = "input: a b\nwhere: 1 <= a, b <= 1e9"
        self.problem(ONE_TEST, "- {file: odd.c, score: 0}", description=wide, odd="b += a == 61300127;")
        self.assertEqual(self.scores(self.harden("--dry-run"))["odd.c"], (100, 0))

    def test_a_solution_keeps_the_subtask_that_it_is_meant_to_pass(self):
        solutions = "- {file: half.c, score: 30}\n- {file: right.c, score: 30}"
        self.problem(f"{SUBTASKS}\n{ONE_TEST}", solutions, half="b += a > 100 && b % 10 == 3;", right="a += 0;")
        report = self.harden(code=1)
        self.assertEqual((self.scores(report)["half.c"], self.scores(report)["right.c"]), ((100, 30), (100, 100)))
        self.assertEqual(self.codes(report, "findings"), ["still_scores_too_much"])
        for subtask in (1, 2):
            self.assertLessEqual(sum(subtask in test["subtasks"] for test in report["added"]), 40)

    def test_a_score_below_the_stated_one_is_named(self):
        self.problem(f"{SUBTASKS}\n{ONE_TEST}", "- {file: odd.c, score: 30}", odd="b += a > 1 && a <= 100;")
        report = self.harden("--dry-run")
        self.assertEqual(self.scores(report)["odd.c"], (100, 0))
        self.assertIn("below_stated_score", self.codes(report))

    def test_nothing_is_added_after_a_dispute(self):
        for solutions, bodies, code in (
            ("- {file: other.c, role: naive}", {"other": RARE}, "trusted_disagree"),
            ("- {file: other.c, score: 100}", {"other": RARE}, "trusted_disagree"),
            ("", {"main": "if (a % 10 == 7 && b % 10 == 3) { return 1; }"}, "main_fails"),
        ):
            with self.subTest(solutions=solutions):
                self.problem(ONE_TEST, solutions, **bodies)
                before = self.text()
                report = self.harden(code=1)
                self.assertEqual((report["added"], self.codes(report, "findings")), ([], [code]))
                self.assertRegex(report["dispute"]["input"], r"^\d*7 \d*3\n$")
                self.assertEqual((self.text(), (self.dir / "hardened").exists()), (before, False))

    def test_large_tests_are_recipes_and_test_count_holds(self):
        self.problem("test_count: 12", description=ARRAY)
        report = self.harden()
        self.assertEqual((len(report["added"]), report["replaced"], len(self.names())), (8, 8, 12))
        self.assertRegex(self.text(), r"\{name: hard-\w+, .*seed: \d+\}  # ")
        self.assertTrue(all(path.stat().st_size <= 4096 for path in self.dir.glob("hardened/*")))
        self.assertEqual(self.harden()["added"], [])

    def test_small_inputs_are_packed_within_a_budget(self):
        self.write("main.py", """
            for _ in range(int(input())):
                input()
                print(max(map(int, input().split())))
        """)
        self.write("problem.yaml", """
            input: [t, {repeat t: [n, "a[n]"]}]
            where: 1 <= t <= 100; 1 <= n <= 50; 1 <= a <= 50; sum(n) <= 200
            tests: [{size: smallest}]
            solutions: [{file: main.py, role: main}]
        """)
        packs = [test for test in self.harden(rounds=400)["added"] if test["reason"].startswith("packs ")]
        self.assertTrue(1 <= len(packs) <= 8)
        self.assertGreater(max(int((self.dir / test["file"]).read_text().split()[0]) for test in packs), 10)
        self.check(code=0)

    def test_generators_serve_without_a_grammar(self):
        self.write("gen.c", r"""
            #include <stdio.h>
            #include <stdlib.h>
            int main(int count, char **words) {
                int seed = atoi(words[1]);
                printf("%d 1%*s\n", seed % 50, seed % 2 * 5000, "");
            }
        """)
        tests = "tests: [{run: gen.c $seed}]"
        self.problem(tests, "- {file: rare.c, score: 0}", description="", rare="b += a == 17;")
        self.assertEqual(self.scores(self.harden(rounds=300))["rare.c"][1], 0)
        self.assertRegex(self.text(), r"run: 'gen.c \d+'\},  # stops rare.c")
        self.check(code=0)

    def test_an_input_on_which_the_checker_fails_is_named_and_left_out(self):
        self.write("check.c", """
            #include <stdio.h>
            int main(int count, char **words) {
                int a = 0;
                fscanf(fopen(words[1], "r"), "%d", &a);
                return a > 500 ? 3 : 0;
            }
        """)
        self.problem(f"checker: {{program: check.c}}\n{ONE_TEST}")
        report = self.harden(rounds=100)
        self.assertIn("test_not_judged", self.codes(report))
        self.assertEqual(len(self.names()), 1 + len(report["added"]))

    def test_a_dry_run_reports_and_changes_nothing(self):
        self.problem("digests: sums.txt")
        before = self.text()
        run = self.setjudge("harden", ".", "--rounds", "200", "--dry-run", "--html", "page.html", code=0)
        self.assertRegex(run.text, r"Would add \d+ tests")
        self.assertIn("--update-digests", run.text)
        self.assertIn("hard-", (self.dir / "page.html").read_text())
        self.assertEqual((self.text(), (self.dir / "hardened").exists()), (before, False))

    def test_what_cannot_be_hardened_is_refused(self):
        self.assertIn("--dry-run", self.setjudge("harden", "pick", code=2).text)
        self.write_tests(("1 2\n", "3\n"))
        self.assertIn("no problem file", self.setjudge("harden", "tests", code=2).text)
        self.write("1.in", "1 2\n")
        self.problem("tests: [{file: 1.in}]", description="")
        self.assertIn("no way to make new inputs", self.setjudge("harden", ".", code=2).text)
        self.write("problem.yaml", "input: a\nwhere: 1 <= a <= 9\n")
        self.assertIn("role: main", self.setjudge("harden", ".", code=2).text)


class Editing(HardenCase):
    HEAD = "# Tổng\ninput: a b\nwhere: 1 <= a, b <= 9\nsolutions: [{file: main.c, role: main}]\n"

    def test_only_new_entries_differ(self):
        self.write("main.c", sum_c())
        forms = {
            "block": ("tests:  # mine\n  # first\n  - default\n# end\n", "\n", "utf-8"),
            "flush": ("tests:\n- default", "\r\n", "utf-8-sig"),
            "flow": ("tests: [default]  # mine\n", "\r\n", "utf-16"),
            "old mac": ("tests:\n    - default\n", "\r", "utf-8"),
            "word": ("tests: default\n", "\n", "utf-8"),
            "none": ("# end", "\n", "utf-8"),
            "end mark": ("...\n", "\r\n", "utf-8"),
        }
        for name, (tail, newline, encoding) in forms.items():
            with self.subTest(name):
                before = (self.HEAD + tail).replace("\n", newline)
                path = self.dir / "problem.yaml"
                path.write_bytes(before.encode(encoding))
                added = self.harden(rounds=20)["added"]
                after = path.read_bytes().decode(encoding)
                self.assertEqual(after.encode(encoding), path.read_bytes())
                self.assertEqual(set(re.findall(r"\r\n|\r|\n", after)), {newline})
                rest, count = re.subn(r"\s*(- )?\{file: hardened/[^\r\n]*", "", after)
                self.assertEqual(count, len(added))
                self.assertGreater(count, 0)
                if name in ("block", "flush", "old mac"):
                    self.assertEqual(rest, before)
                self.assertTrue(rest.startswith(self.HEAD.replace("\n", newline)))
                self.assertTrue(any(test.startswith("auto-") for test in self.names()))


if __name__ == "__main__":
    main()
