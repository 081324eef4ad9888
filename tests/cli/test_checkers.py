"""Comparisons, checker programs and interactors."""

from harness import main, sum_c
from sums import SumCase, cases

HEAD = "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
READ = 'static int number(FILE *f) { int n = -1; if (!f) abort(); fscanf(f, "%d", &n); return n; }\n'

# Each gives full marks for the answer, half for one more, and none otherwise.
CHECKERS = {
    "testlib": """
        if (number(fopen(words[1], "r")) < 1) return 3;
        int off = number(fopen(words[2], "r")) - number(fopen(words[3], "r"));
        fputs(off == 1 ? "points 0.5 close" : off ? "wrong answer far" : "ok", stderr);
        return off == 1 ? 7 : off != 0;
    """,
    "kattis": """
        char path[99];
        int off = number(stdin) - number(fopen(words[2], "r"));
        sprintf(path, "%sjudgemessage.txt", words[3]);
        fputs(off == 1 ? "close" : "far", fopen(path, "w"));
        sprintf(path, "%sscore.txt", words[3]);
        if (off == 1) fputs("0.5", fopen(path, "w"));
        return off == 0 || off == 1 ? 42 : 43;
    """,
    "themis": """
        char test[99], work[99], path[199];
        scanf("%s %s", test, work);
        sprintf(path, "%ssum.out", work);
        int off = number(fopen(path, "r"));
        sprintf(path, "%sSUM.OUT", test);
        off -= number(fopen(path, "r"));
        puts(off == 1 ? "close\\n0.5" : off ? "far\\n0" : "1.0");
    """,
}


def program(body):
    return f"{HEAD}{READ}int main(int count, char **words) {{ {body} }}\n"


class Answers(SumCase):
    def test_answers_as_people_save_them(self):
        answers = [b"3\r\n", b"\xef\xbb\xbf3\n", b"3  \n\n", b"3", "3\r\n".encode("utf-16"), b"3\r\n\x1a"]
        self.write_tests(*[("1 2\r\n", answer) for answer in answers])
        self.write("sum.c", sum_c())
        self.assertEqual(self.setjudge("judge", "tests", "sum.c", "--json", code=0).verdicts, ["AC"] * 6)

    def test_an_empty_answer_is_judged_with_a_warning(self):
        self.write_tests(("1 2\n", ""))
        self.write("sum.c", sum_c())
        run = self.setjudge("judge", "tests", "sum.c", "--json", code=1)
        self.assertEqual((run.verdicts, len(run.warnings("empty_answer"))), (["WA"], 1))

    def test_the_problem_file_chooses_the_comparison(self):
        for checker, printed, verdict in [
            ("tokens", "\\n2 ", "AC"),
            ("lines", "\\n2 ", "WA"),
            ("exact", "2 \\n", "WA"),
            ("{float: 1e-6}", "2.0000015", "AC"),
            ("{float: 1e-6}", "nan", "WA"),
            ("tokens", "2 2", "WA"),
        ]:
            self.problem(f"checker: {checker}\n" + cases(1), says=f'return !printf("{printed}");')
            self.assertEqual(self.judge("says.c").verdicts, [verdict], checker)


class Programs(SumCase):
    def with_checker(self, protocol, body, rest="", name="check.c"):
        self.write(name, program(body) if name.endswith(".c") else body)
        checker = f"checker: {{program: {name}, protocol: {protocol}}}\n"
        self.problem(checker + rest + cases(1, 2, 3), off="b += a - 1;", half="b += a == 2;")

    def test_each_protocol_gives_partial_credit(self):
        for protocol, body in CHECKERS.items():
            with self.subTest(protocol):
                self.with_checker(protocol, body, "scoring: test\n")
                run = self.judge("off.c", code=1)
                self.assertEqual((run.verdicts, run.solution["score"]), (["AC", "PC", "WA"], 50))
                self.assertIn("far", run.solution["runs"][2]["message"])

    def test_a_subtask_earns_its_lowest_result(self):
        self.with_checker("testlib", CHECKERS["testlib"])
        run = self.judge("half.c", code=1)
        self.assertEqual((run.verdicts, run.solution["score"]), (["AC", "PC", "AC"], 50))

    def test_testlib_percentages_are_not_taken_for_exit_codes(self):
        self.with_checker("testlib", 'fputs("partially correct (3) so-so", stderr); return 3;')
        self.assertEqual(self.judge("main.c", code=1).solution["score"], 3)

    def test_a_broken_checker_is_never_the_solutions_fault(self):
        for protocol, body in [
            ("testlib", "raise(SIGSEGV);"),
            ("testlib", "return 3;"),
            ("testlib", 'fputs("points 7", stderr); return 7;'),
            ("testlib", "volatile char big[99999]; big[count] = main(count, words); return big[1];"),
            ("kattis", "return 0;"),
            ("themis", 'puts("good");'),
            ("themis", 'puts("nan");'),
        ]:
            with self.subTest(body):
                self.with_checker(protocol, body)
                run = self.judge("main.c", code=3)
                self.assertEqual((run.verdicts, run.solution["score"]), (["JE"] * 3, None))

    def test_a_checker_that_hangs_is_stopped_and_the_error_is_not_stored(self):
        self.write("check.c", program("pause();"))
        self.problem("checker: {program: check.c, protocol: testlib}\n" + cases(1))
        self.assertEqual(self.judge("main.c", code=3).verdicts, ["JE"])
        self.write("check.c", program("abort();"))
        for _ in range(2):
            self.assertEqual(self.judge("main.c", code=3).json["throughput"]["runs"], 1)

    def test_a_python_exception_is_not_a_wrong_answer(self):
        self.with_checker("testlib", "def f(): f()\nf()\n", name="check.py")
        self.assertIn("JE", self.judge("main.c", code=3).verdicts)

    def test_a_checker_that_does_not_compile(self):
        self.with_checker("testlib", "nonsense")
        self.assertIn("does not compile", self.judge("main.c", code=3).err)


GUESS = """
    int secret = number(fopen(words[1], "r"));
    for (int guesses = 0, guess; guesses < 11 && (guess = number(stdin)) > 0; guesses++) {
        EXTRA
        printf("%d\\n", guess < secret ? 1 : guess > secret ? 2 : 0);
        fflush(stdout);
        if (guess == secret) return ACCEPT;
    }
    fputs("not guessed", stderr);
    return REJECT;
"""
SEARCH = """
    for (int low = 1, high = 1000, reply = 1; reply > 0;) {
        printf("%d\\n", (low + high) / 2);
        FLUSH
        reply = number(stdin);
        if (reply == 1) low = (low + high) / 2 + 1; else high = (low + high) / 2 - 1;
    }
"""


class Interaction(SumCase):
    def play(self, solution, protocol="testlib", extra=""):
        accept, reject = ("0", "1") if protocol == "testlib" else ("42", "43")
        body = GUESS.replace("ACCEPT", accept).replace("REJECT", reject).replace("EXTRA", extra)
        self.write("interact.c", program(body))
        self.write("guess.c", program(solution))
        interactor = f"interactor: {{program: interact.c, protocol: {protocol}}}\n"
        self.problem("limits: {time: 0.3}\n" + interactor + cases(777))
        return self.judge("guess.c").solution["runs"][0]

    def test_the_side_that_fails_first_is_blamed(self):
        right = SEARCH.replace("FLUSH", "fflush(stdout);")
        for protocol in ("testlib", "kattis"):
            for solution, verdict in [
                (right, "AC"),
                (right + "return 5;", "RE"),
                ("abort();", "RE"),
                ("return 0;", "WA"),
                ('for (;;) { puts("1"); fflush(stdout); if (number(stdin) < 0) abort(); }', "WA"),
                ('for (;;) puts("1");', "WA"),
                ("for (;;) {}", "TLE"),
            ]:
                with self.subTest(protocol=protocol, solution=solution):
                    self.assertEqual(self.play(solution, protocol)["verdict"], verdict)

    def test_time_spent_after_a_refusal_does_not_count(self):
        run = self.play('puts("0"); fflush(stdout); number(stdin); for (;;) {}')
        self.assertEqual((run["verdict"], run["borderline"]), ("WA", False))

    def test_a_missing_flush_is_idleness(self):
        run = self.play(SEARCH.replace("FLUSH", ""))
        self.assertEqual(run["verdict"], "TLE")
        self.assertIn("idle", run["message"])

    def test_a_broken_interactor_is_a_judge_error(self):
        fragile = SEARCH.replace("FLUSH", "fflush(stdout);") + "abort();"
        for extra in ("abort();", "for (;;) {}"):
            self.assertEqual(self.play(fragile, extra=extra)["verdict"], "JE")


if __name__ == "__main__":
    main()
