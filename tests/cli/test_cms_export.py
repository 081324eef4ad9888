"""`export --to cms` keeps a problem's scores, or says what it cannot keep."""

import subprocess

from cms_tasks import ADDS, ADDS_BUT_2, CHECKER, GRADER, HEADER, MANAGER, PYTHON_GRADER, STUB, CmsCase
from harness import main, sum_c
from packages import CODES, FAILS_1, FAILS_2, RIGHT, TESTLIB_CHECKER, TESTLIB_INTERACTOR, THEMIS_CHECKER

SUBTASKS = "subtasks: [{points: 30, where: a <= 1}, {points: 70}]\n"
# It gives what its last argument says for one too many, and prints what CMS could take for a score.
KATTIS_CHECKER = r"""
    #include <stdio.h>
    int main(int argc, char **argv) {
        long long right = 0, found = 0;
        char path[999];
        puts("1.0");
        if (argc != 5 || fscanf(fopen(argv[2], "r"), "%lld", &right) != 1) return 1;
        if (scanf("%lld", &found) != 1 || found < right || found > right + 1) return 43;
        snprintf(path, sizeof path, "%sscore_multiplier.txt", argv[3]);
        if (found > right) fputs(argv[4], fopen(path, "w"));
        return 42;
    }
"""


class Export(CmsCase):
    def problem(self, keys, files=None, count=3):
        """A problem whose tests add 1 and 10, 2 and 10, and so on."""
        for a in range(1, count + 1):
            self.sum_test(f"p/{a}.{{}}", a)
        for name, text in (files or {}).items():
            self.write(f"p/{name}", text)
        tests = ", ".join(f"{{file: {a}.in, answer: {a}.ans}}" for a in range(1, count + 1))
        head = "input: a b\nwhere: 0 <= a, b <= 2000\nlimits: {time: 5s}\n"
        return self.write("p/sum.yaml", f"{head}tests: [{tests}]\n{keys}")

    def export(self, problem, out="out"):
        return self.setjudge("export", problem, "--to", "cms", "--out", out, "--force", code=0)

    def keeps(self, problem, sources, scores, out="out"):
        self.export(problem, out)
        run = self.judge(out, *sources)
        self.assertEqual([solution["score"] for solution in run.problem["solutions"]], scores)
        self.assertEqual(run.problem["warnings"], [])

    def ask_checker(self, output):
        """Runs the executable as CMS does, on the test whose answer is 11."""
        self.write("box/checker", (self.dir / "out/check/checker").read_bytes()).chmod(0o755)
        self.write("box/user", output)
        command = ["./checker", "../out/input/input0.txt", "../out/output/output0.txt", "user"]
        done = subprocess.run(command, cwd=self.dir / "box", capture_output=True, text=True, check=True)
        return float(done.stdout), done.stderr.splitlines()[0]

    def test_subtasks_that_share_tests_and_samples(self):
        problem = self.problem(SUBTASKS + "samples: samples\nchecker: lines")
        self.sum_test("p/samples/1.{}", 5)
        self.keeps(problem, (RIGHT, FAILS_2, FAILS_1), [100, 30, 0], "out.zip")
        self.export(problem)
        self.assertEqual(self.members("out"), [[1], [2, 3], [3], [3]])
        self.assertIn("public_testcases: '0'", (self.dir / "out/task.yaml").read_text())
        self.assertFalse((self.dir / "out/check").exists())
        self.assertTrue((self.dir / "out/statement/statement.pdf").read_bytes().startswith(b"%PDF"))

    def test_equal_tests_are_a_sum_and_others_a_group_each(self):
        self.keeps(self.problem("scoring: test\nchecker: lines", count=4), (FAILS_2,), [75])
        self.assertIn("score_type: Sum", (self.dir / "out/task.yaml").read_text())
        self.keeps(self.problem("scoring: test\nchecker: lines\n" + SUBTASKS), (FAILS_1, FAILS_2), [70, 65])

    def test_more_groups_than_subtasks_and_codenames_of_four_digits(self):
        problem = self.problem("scoring: test\nchecker: lines\n" + SUBTASKS, count=1001)
        self.export(problem)
        self.assertEqual(self.scores("out", sum_c("if (a == 1 || a == 1001) b++;")), [69.93])

    def test_a_subtask_takes_the_tests_that_it_depends_on(self):
        for a in (1, 2, 3):
            self.sum_test(f"d/{a}.{{}}", a)
        batches = [f"{{points: {10 * a}, batched: [{{in: {a}.in, out: {a}.ans}}]}}" for a in (1, 2, 3)]
        batches[2] = batches[2].replace("batched", "dependencies: [1], batched")
        self.write("d/init.yml", f"test_cases: [{', '.join(batches)}]")
        self.keeps("d", (FAILS_1, FAILS_2), [20, 40])

    def test_a_comparison_that_cms_lacks_becomes_a_checker(self):
        self.keeps(self.problem(SUBTASKS + "checker: {float: 0.1}"), (FAILS_2,), [100])
        self.assertEqual(self.ask_checker("11.5"), (1, "translate:success"))
        self.assertEqual(self.ask_checker("13"), (0, "translate:wrong"))

    def test_checkers_of_each_protocol_keep_their_partial_credit(self):
        for stated, files in (
            ("check.c", {"check.c": TESTLIB_CHECKER, "codes.h": CODES}),
            ("kattis 0.5, protocol: kattis", {"kattis/check.c": KATTIS_CHECKER}),
        ):
            with self.subTest(stated):
                self.keeps(self.problem(f"{SUBTASKS}checker: {{program: {stated}}}", files), (FAILS_2,), [65])
                answers = [self.ask_checker(output) for output in ("11", "12", "0")]
                self.assertEqual(answers, [(1, "translate:success"), (0.5, "translate:partial"), (0, "translate:wrong")])
        self.keeps(self.problem(SUBTASKS + "checker: {program: c.c, protocol: cms}", {"c.c": CHECKER}), (FAILS_2,), [65])

    def test_a_checker_that_fails_gives_no_score(self):
        self.export(self.problem("checker: {program: check.c}", {"check.c": "int main(void) { return 3; }"}))
        with self.assertRaises(subprocess.CalledProcessError) as failure:
            self.ask_checker("11")
        self.assertEqual(failure.exception.stdout, "")

    def test_a_grader_task_keeps_its_scores(self):
        files = {"run.c": GRADER, "sum.h": HEADER, "run.py": PYTHON_GRADER, "main.c": ADDS, "grader.c": ADDS_BUT_2,
                 "other.py": "def add(a, b):\n    return a + b + (a == 3)\n"}
        keys = "grader: {c: [run.c, sum.h], python: [run.py]}\nchecker: lines\n"
        keys += "solutions: [{file: main.c, role: main}, {file: grader.c}, {file: other.py}]"
        problem = self.problem(SUBTASKS + keys, files)
        self.assertEqual(self.listed_scores(problem), [100, 30, 30])
        self.export(problem)
        self.assertEqual(sorted(self.listed_scores("out")), [30, 30, 100])

    def test_a_communication_task_keeps_its_scores(self):
        keys = "type: communication\nmanager: {program: m.c, processes: 2, io: fifos}\ngrader: {c: [s.c, sum.h]}"
        problem = self.problem(SUBTASKS + keys, {"m.c": MANAGER, "s.c": STUB, "sum.h": HEADER})
        self.keeps(problem, (ADDS, ADDS_BUT_2), [100, 30])
        self.assertTrue((self.dir / "out/check/manager").read_bytes().startswith(b"\x7fELF"))

    def test_an_output_only_task_keeps_its_scores(self):
        self.export(self.problem(SUBTASKS + "type: output-only\nchecker: lines"))
        self.write("mine/output_000.txt", "11\n")
        self.assertEqual(self.setjudge("judge", "out", "mine", "--json").solution["score"], 30)

    def test_a_contest_gets_the_file_that_lists_its_tasks(self):
        self.problem("checker: lines")
        self.write("contest.yaml", "name: Day 1\nproblems: [{path: p/sum.yaml, name: z, points: 6}, p/sum.yaml]")
        self.export("contest.yaml")
        listing = self.dir / "out/contest.yaml"
        self.assertRegex(listing.read_text(), r"(?s)^name: Day_1\n.*tasks:\n- z\n- sum\n")
        self.assertEqual([p["points"] for p in self.setjudge("check", "out", "--json").json["problems"]], [6, 100])
        listing.write_text("users: [mine]")
        self.assertIn("left alone", self.export("contest.yaml").out)
        self.assertEqual(listing.read_text(), "users: [mine]")

    def test_no_list_of_tasks_is_written_while_one_of_them_fails(self):
        self.problem("checker: lines")
        self.write("contest.yaml", "problems: [p/sum.yaml, lost.yaml]")
        run = self.setjudge("export", "contest.yaml", "--to", "cms", "--out", "out", code=2)
        self.assertIn("out/contest.yaml is not written", run.out)
        self.assertEqual([path.name for path in (self.dir / "out").iterdir()], ["sum"])

    def test_a_solution_named_like_a_template_is_read_back(self):
        self.export(self.problem("checker: lines\nsolutions: [{file: template.c}]", {"template.c": RIGHT}))
        self.assertEqual(self.listed_scores("out"), [100])

    def test_a_manager_that_does_not_give_cms_the_score_is_refused(self):
        self.sum_test("d/1.{}", 1)
        self.write("d/m.c", MANAGER)
        for kind, more, part in (("cms", "checker: identical", "a checker"), ("testlib", "", "another protocol")):
            cases = "test_cases: [{in: 1.in, out: 1.ans}]"
            self.write("d/init.yml", f"{cases}\ncommunication: {{type: {kind}, manager: {{files: m.c}}}}\n{more}")
            self.assertIn(part, self.setjudge("export", "d", "--to", "cms", "--out", "out", code=2).err)

    def test_what_cms_cannot_hold_is_refused_by_name(self):
        files = {"i.c": TESTLIB_INTERACTOR, "t.c": THEMIS_CHECKER, "c.py": "pass\n", "g.c": GRADER, "more.c": "",
                 "sum.h": HEADER, "h.c": GRADER.replace("sum.h", "sum.inc"), "sum.inc": HEADER}
        for keys, part in (
            ("interactor: {program: i.c}", "an interactor"),
            ("checker: {program: t.c, protocol: themis}", "protocol of Themis"),
            ("checker: {program: c.py}", "not a file of C or C++"),
            ("checker: {program: c.py, protocol: kattis}", "protocol of Kattis"),
            ("checker: {program: c.py x, protocol: cms}", "arguments"),
            ("grader: {c: [g.c, more.c]}", "needs more.c"),
            ("checker: lines\ngrader: {c: [h.c]}", "includes sum.inc"),
        ):
            run = self.setjudge("export", self.problem(keys, files), "--to", "cms", "--out", "out", code=2)
            self.assertIn(part, run.err)
            self.assertFalse((self.dir / "out").exists())


if __name__ == "__main__":
    main()
