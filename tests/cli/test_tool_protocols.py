"""Checkers and interactors in CMS's protocol, and what tools are told about a test's subtask."""

from harness import Case, main, sum_c

# Prints the solution's output: its first line as the score, and the rest as the message.
PARROT = r"""
    #include <stdio.h>
    #include <string.h>
    int main(int argc, char **argv) {
        char answer[9] = "", line[99] = "";
        if (argc != 4 || !fgets(answer, 9, fopen(argv[2], "r")) || strcmp(answer, "right\n")) return 9;
        FILE *output = fopen(argv[3], "r");
        for (FILE *to = stdout; fgets(line, 99, output); to = stderr) fputs(line, to);
        return strcmp(line, "exit\n") == 0;
    }
"""
ECHO = "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }"

# Refuses the sum only where its last argument is "large" or 2, and says what that argument was.
PICKY = r"""
    #include <stdio.h>
    #include <string.h>
    int main(int argc, char **argv) {
        const char *told = argv[argc - 1];
        TALK
        printf("%s\n", strcmp(told, "large") && strcmp(told, "2") ? "1" : "0");
        fprintf(stderr, "told %s\n", told);
    }
"""
TALK = """FILE *to = fopen(argv[2], "w"); fputs("1 2\\n", to); fclose(to);"""
SUMS = """
input: a b
where: 1 <= a <= 100; 1 <= b <= 100
subtasks:
  - {points: 40, where: a <= 50}
  - {points: 60, name: large}
tests: [{where: a = 1}, {where: a = 99}]
solutions: [{file: sum.c, role: main}]
"""


class Cms(Case):
    def test_the_score_is_on_standard_output_and_the_message_on_standard_error(self):
        cases = [
            ("1\ntranslate:success\n", "AC", ""),
            ("1.0\r\n", "AC", ""),
            ("0.25\ntranslate:partial\n", "PC", "Output is partially correct"),
            ("5e-1\nhalf\n", "PC", "half"),
            ("0\ntranslate: wrong\nline 3\n", "WA", "Output isn't correct\nline 3"),
            ("0\ntranslate:other\n", "WA", "translate:other"),
            ("1.5\nso good\n", "JE", "the checker gave the score `1.5`, not one from 0 to 1\nso good"),
            ("-1\n", "JE", "the checker gave the score `-1`, not one from 0 to 1"),
            ("nan\n", "JE", "the checker gave the score `nan`, not one from 0 to 1"),
            ("1 of 2\n", "JE", "the checker gave the score `1 of 2`, not one from 0 to 1"),
            ("\n1\n", "JE", "the checker gave the score ``, not one from 0 to 1\n1"),
            ("1\nexit\n", "JE", "the checker failed: exit code 1\nexit"),
        ]
        self.write_tests(*((said, "right\n") for said, _, _ in cases))
        self.write("check.c", PARROT)
        self.write("p.yaml", "checker: {program: check.c, protocol: cms}")
        run = self.setjudge("judge", "p.yaml", self.write("echo.c", ECHO), "--tests", "tests", "--all", "--json")
        found = [(each["verdict"], each["message"]) for each in run.solution["runs"]]
        self.assertEqual(found, [case[1:] for case in cases])


class Subtasks(Case):
    def setUp(self):
        super().setUp()
        self.write("sum.c", sum_c())
        self.write("check.c", PICKY.replace("TALK", ""))
        self.write("talk.c", PICKY.replace("TALK", TALK))

    def judge(self, problem):
        self.write("p.yaml", problem)
        return self.setjudge("judge", "p.yaml", "sum.c", "--all", "--json")

    def test_a_tool_is_told_the_first_subtask_of_the_test(self):
        for tool, told in (
            ("checker: {program: check.c $subtask, protocol: cms}", "2"),
            ("checker: {program: check.c --group $group, protocol: cms}", "large"),
            ("interactor: {program: talk.c $group, protocol: cms}", "large"),
            ("manager: {program: talk.c $subtask}", "2"),
        ):
            with self.subTest(tool):
                run = self.judge(SUMS + tool)
                self.assertEqual(run.verdicts, ["AC", "WA"])
                self.assertEqual(run.solution["runs"][1]["message"], f"told {told}")
                self.assertEqual(run.warnings("unknown_placeholder"), [])

    def test_a_testlib_checker_that_asks_for_its_group_is_told(self):
        self.write(
            "group.c",
            """
            #include <string.h>
            // checker.group()
            int main(int argc, char **argv) {
                return argc != 6 || strcmp(argv[4], "--group") ? 3 : strcmp(argv[5], "1") != 0;
            }
            """,
        )
        self.assertEqual(self.judge(SUMS + "checker: {program: group.c}").verdicts, ["AC", "WA"])
        run = self.setjudge("export", "p.yaml", "--to", "kattis", "--out", "out", code=2)
        self.assertIn("group.c, which is told each test's subtask", run.err)

    def test_stored_outcomes_depend_on_the_subtask_only_where_it_is_told(self):
        for arguments, cached in (("$subtask", [False, True]), ("1", [True, True])):
            self.use_own_cache()
            problem = SUMS + f"checker: {{program: check.c {arguments}, protocol: cms}}"
            self.judge(problem)
            run = self.judge(problem.replace("a <= 50", "a = 50"))
            self.assertEqual([each["cached"] for each in run.solution["runs"]], cached)

    def test_a_search_finds_the_subtask_of_each_input(self):
        self.write("p.yaml", SUMS + "checker: {program: check.c $subtask, protocol: cms}")
        self.write("same.c", sum_c("// another"))
        self.setjudge("stress", "p.yaml", "same.c", "--subtask", "1", "--runs", "20", code=0)
        self.setjudge("stress", "p.yaml", "same.c", "--out", "found.in", code=1)
        self.assertEqual((self.dir / "found.in").read_text(), "51 1\n")


if __name__ == "__main__":
    main()
