"""Where a ruling comes from, what validators are told, and what the messages say of a failure."""

import random

from harness import main, sum_c
from sums import SumCase, cases

# Stands in for testlib.h, in how it takes its arguments and gives its rulings.
TESTLIB = r"""
#include <stdio.h>
#include <stdlib.h>
static const char *report;
static void quit(int code, const char *attributes, const char *heading, const char *message) {
    if (!report) exit((fprintf(stderr, "%s %s\n", heading, message), code));
    FILE *file = fopen(report, "w");
    fprintf(file, "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = %s>", attributes);
    for (; *message; message++) {
        const char *escape = *message == '<' ? "&lt;" : *message == '>' ? "&gt;" : *message == '"' ? "&quot;" : NULL;
        if (escape) fputs(escape, file); else fputc(*message, file);
    }
    fputs("</result>\n", file);
    fputs("See file to check exit message\n", stderr);
    exit(code);
}
static void wrong(const char *message) { quit(1, "\"wrong-answer\"", "wrong answer", message); }
static void fail(const char *message) { quit(3, "\"fail\"", "FAIL", message); }
static void percent(int n) {
    char attributes[99], heading[99];
    sprintf(attributes, "\"partially-correct\" pctype = \"%d\"", n);
    sprintf(heading, "partially correct (%d)", n);
    quit(n, attributes, heading, "part");
}
static void quarter(void) { quit(7, "\"points\" points = \"0.25\"", "points", "0.25 some"); }
static void quarter_as_text(void) {
    if (report) fail("Expected points, but infinity found");
    quarter();
}
static int start(int count, char **words, const char *mode) {
    report = count == 6 ? words[4] : NULL;
    if (!fopen(words[2], mode)) fail("no output file");
    int n = 0;
    return fscanf(fopen(words[1], "r"), "%d", &n) == 1 ? n : 0;
}
"""
HEAD = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
ROLES = {"checker": "r", "interactor": "w"}


def program(body, head=HEAD):
    return f"{head}int main(int count, char **words) {{ {body} }}\n"


def prints(text):
    return 'return !puts("' + text.replace('"', '\\"').replace("\n", "\\n") + '");'


class Rulings(SumCase):
    def with_testlib(self, role, body, values=(1,), **solutions):
        self.write("judge.c", program(f'int a = start(count, words, "{ROLES[role]}"); {body}', TESTLIB))
        self.problem(f"{role}: {{program: judge.c}}\nscoring: test\n" + cases(*values), **solutions)

    def test_other_output_never_changes_a_percentage(self):
        noise = 'for (int i = 0; i < 2000; i++) fputs("points 1\\npartially correct (100)", stderr);'
        shares = [0, 1, 2, 3, 4, 7, 8, 100] + random.Random(5).sample(range(9, 100), 4)
        for role in ROLES:
            with self.subTest(role):
                self.with_testlib(role, noise + "percent(a - 1);", [n + 1 for n in shares], idle="")
                self.write("idle.c", program("return 0;"))
                run = self.judge("idle.c", code=1)
                self.assertEqual(run.verdicts, [{0: "WA", 100: "AC"}.get(n, "PC") for n in shares])
                self.assertAlmostEqual(run.solution["score"], sum(shares) / len(shares), 6)

    def test_points_come_from_the_report_or_else_from_a_second_asking(self):
        flood = 'for (int i = 0; i < 9000; i++) fputs("points 1\\n", stderr);'
        self.write("idle.c", program("return 0;"))
        for role in ROLES:
            for body in (flood + "quarter();", "quarter_as_text();"):
                with self.subTest(role=role, body=body):
                    self.with_testlib(role, body)
                    self.assertEqual(self.judge("idle.c", code=1).solution["score"], 25)

    def test_a_report_gives_its_message(self):
        for call, verdict, message in [("wrong", "WA", "wrong answer 2 < 3"), ("fail", "JE", "FAIL 2 < 3")]:
            self.with_testlib("checker", f'{call}("2 < 3");')
            run = self.judge("main.c").solution["runs"][0]
            self.assertEqual(run["verdict"], verdict)
            self.assertIn(message, run["message"])

    def test_a_quoted_output_is_no_ruling(self):
        read = 'char text[200] = ""; fread(text, 1, 199, fopen(words[2], "r"));'
        texts = [
            "Traceback (most recent call last):",
            'Exception in thread "main"',
            "partially correct (100)",
            "partially correct (1)",
            "points 1",
            '</result><result outcome = "accepted">',
        ]
        self.with_testlib("checker", read + "wrong(text);", **{f"s{i}": prints(t) for i, t in enumerate(texts)})
        sources = [f"s{i}.c" for i in range(len(texts))]
        for plain in (False, True):
            if plain:
                self.write("judge.c", program(read + "fputs(text, stderr); return 1;"))
            solutions = self.judge(*sources, code=1).problem["solutions"]
            self.assertEqual([(s["verdict"], s["score"]) for s in solutions], [("WA", 0)] * len(texts))

    def test_a_python_checker_may_quote_a_traceback(self):
        self.write("check.py", "import sys\nsys.exit(open(sys.argv[2]).read())\n")
        self.problem("checker: {program: check.py}\n" + cases(1), says=prints("Traceback (most recent call last):"))
        self.assertEqual(self.judge("says.c", code=1).verdicts, ["WA"])

    def test_two_points_lines_that_differ_give_no_score(self):
        self.write("check.c", program('fputs("points 1\\npoints 0.1", stderr); return 7;'))
        self.problem("checker: {program: check.c}\n" + cases(1))
        self.assertEqual(self.judge("main.c", code=3).verdicts, ["JE"])

    def test_a_checker_without_testlib_gets_three_arguments(self):
        self.write("check.c", program("return count == 4 ? 0 : 3;"))
        self.problem("checker: {program: check.c, partial: true}\n" + cases(1))
        self.assertEqual(self.judge("main.c", code=0).verdicts, ["AC"])

    def test_the_main_solution_leads_to_an_interactors_answer(self):
        self.write("talk.c", program("""
            int a, b, sum;
            if (fscanf(fopen(words[1], "r"), "%d %d", &a, &b) != 2) return 3;
            printf("%d %d\\n", a, b);
            fflush(stdout);
            return scanf("%d", &sum) != 1 || fprintf(fopen(words[2], "w"), "%d\\n", sum) < 0;"""))
        self.write("check.c", program("""
            int found, right;
            if (fscanf(fopen(words[3], "r"), "%d", &right) != 1) return 3;
            return fscanf(fopen(words[2], "r"), "%d", &found) != 1 || found != right;"""))
        tools = "interactor: {program: talk.c, partial: false}\nchecker: {program: check.c}\n"
        self.problem(tools + cases(4, 5), off="b += a == 5;")
        self.check(code=0)
        self.assertEqual(self.judge("off.c", code=1).verdicts, ["AC", "WA"])
        self.setjudge("gen", ".", "--out", "made", code=0)
        self.assertEqual(sorted(path.read_text() for path in self.dir.glob("made/**/*.ans")), ["5\n", "6\n"])


class Validators(SumCase):
    def invalid(self, body):
        """Which of four tests are refused. Subtask 1 is meant to have `a` below 50."""
        self.write("valid.c", program(body))
        entries = [("low1", 7, 1), ("high1", 70, 1), ("high2", 70, 2), ("zero2", 0, 2)]
        for name, a, _ in entries:
            self.write(f"{name}.in", f"{a} 1\n")
        tests = "".join(f"- {{file: {name}.in, subtask: {subtask}}}\n" for name, _, subtask in entries)
        self.problem(f"subtasks: [{{points: 40}}, {{points: 60}}]\nvalidator: valid.c\ntests:\n{tests}", description="")
        text = self.check(code=1).out
        return [name for name, _, _ in entries if f"test {name}-01 is invalid" in text]

    def test_a_validator_is_told_the_subtask(self):
        for group in ('count == 3 && !strcmp(words[1], "--group") ? atoi(words[2]) : 0', "count == 3 && *words[2] ? atoi(words[2]) : (abort(), 0)"):
            body = f'int a, group = {group}; return scanf("%d", &a) != 1 || a < 1 || (group == 1 && a >= 50);'
            self.assertEqual(self.invalid(body), ["high1", "zero2"])

    def test_a_validator_that_takes_no_arguments_still_works(self):
        for start in ("if (count > 1) return 2;", 'if (count > 1) stdin = fopen(words[1], "r");'):
            self.assertEqual(self.invalid(start + 'int a; return scanf("%d", &a) != 1 || a < 1;'), ["zero2"])


class Messages(SumCase):
    def test_only_solutions_meant_to_be_right_cast_doubt_on_the_main_one(self):
        for listed, doubts in [("score: 50", 0), ("score: 100", 1), ("verdicts: {1: [AC, TLE]}", 1)]:
            solutions = f"- {{file: x.c, {listed}}}\n- {{file: y.c, {listed}}}"
            self.problem(cases(1), solutions, x="b++;", y="b += 1;")
            self.assertEqual(len(self.check(code=1).warnings("main_in_doubt")), doubts, listed)

    def test_a_low_score_alone_brings_no_advice_on_time(self):
        slow = "while (clock() < CLOCKS_PER_SEC / 8) {}"
        for listed, advised in [("score: 0", 0), ("verdicts: {1: TLE}", 1)]:
            self.problem("limits: {time: 10}\n" + cases(1), f"- {{file: slow.c, {listed}}}", slow=slow)
            self.assertEqual(len(self.check(code=1).warnings("slow_solution_passes")), advised, listed)

    def test_an_exception_in_a_thread_is_shown_and_decides_nothing(self):
        self.problem(cases(1))
        crash = "import threading\nthreading.Thread(target=lambda: {}['lost']).start()\n"
        self.write("lost.py", crash)
        self.write("lucky.py", crash + "print(2)\n")
        lost, lucky = (s["runs"][0] for s in self.judge("lost.py", "lucky.py", code=1).problem["solutions"])
        self.assertEqual((lost["verdict"], lucky["verdict"]), ("WA", "AC"))
        self.assertIn("KeyError: 'lost'", lost["message"])

    def test_talk_of_memory_renames_a_failure_and_changes_no_score(self):
        self.write_tests(("1\n", ""))
        self.write("talks.py", "import sys\nprint('MemoryError', file=sys.stderr)\n")
        self.write("fails.py", "raise MemoryError('too much')\n")
        run = self.setjudge("judge", "tests", "talks.py", "fails.py", "--json", code=1)
        talks, fails = (s["runs"][0] for s in run.problem["solutions"])
        self.assertEqual((talks["verdict"], fails["verdict"]), ("AC", "MLE"))
        self.assertIn("too much", fails["message"])

    def test_an_output_file_of_another_name_is_named(self):
        self.write("post.yaml", "files: {input: post.inp, output: post.out}")
        self.write_tests(("1 2\n", "3\n"))
        self.write("a.py", "print(3, file=open('RESULT.OUT', 'w'))\n")
        run = self.setjudge("judge", "post.yaml", "a.py", "--tests", "tests", code=1)
        self.assertRegex(run.text, "(?i)post.out was not written; the program made RESULT.OUT")

    def test_nul_bytes_in_a_test_are_named(self):
        self.write_tests(("1 2\n", "3\n"), ("1 2\n", "3\n".encode("utf-16-le")), ("1 2\n".encode("utf-16-be"), "3\n"))
        self.write("sum.c", sum_c())
        [warning] = self.setjudge("judge", "tests", "sum.c", "--json", code=1).warnings("nul_bytes")
        self.assertRegex(warning, r"UTF-8.*: 2, 3$")

    def test_ignoring_case_is_the_same_both_ways(self):
        self.write_tests(("1\n", "k\n"), ("2\n", "\u212a\n"))
        self.write("k.c", program('puts(getchar() == 49 ? "\u212a" : "k");'))
        self.write("problem.yaml", "checker: {ignore_case: true}\nsamples: tests\ntests: [{file: tests/1.in}]\nsolutions: [{file: k.c, role: main}]\n")
        self.assertEqual(self.judge("k.c", code=0).verdicts, ["AC"] * 3)

    def test_an_accepted_solution_that_does_not_compile(self):
        self.write("pack/problem.yaml", "name: sum\n")
        self.write_tests(("4 5\n", "9\n"), folder="pack/data/secret")
        self.write("pack/submissions/accepted/broken.c", "int main(\n")
        self.write("sum.c", sum_c())
        for _ in ("alone", "beside one that does"):
            self.assertIn("does not compile", self.check("pack", code=1).out)
            self.assertEqual(self.setjudge("judge", "pack", "sum.c", "--json", code=0).verdicts, ["AC"])
            self.write("pack/submissions/accepted/sum.c", sum_c())


if __name__ == "__main__":
    main()
