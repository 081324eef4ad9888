"""A DMOJ or VNOJ problem is built and judged by that judge's rules, and every key is accounted for."""

import random

from harness import main, sum_c
from packages import ECHO, FAILS_1, FAILS_2, RIGHT, PackageCase

ONE, TWO = (f"in: {n}.in, out: {n}.out" for n in (1, 2))
INTERACTIVE = "interactive: {files: talk.c, type: testlib}\n"

# Leaves the solution's reply in its output file, and ends with END.
RELAY = r"""
    #include <stdio.h>
    int main(int argc, char **argv) {
        int a, b, reply = 0;
        if (argc < 3 || fscanf(fopen(argv[1], "r"), "%d %d", &a, &b) != 2) return 3;
        printf("%d %d\n", a, b);
        fflush(stdout);
        if (scanf("%d", &reply) != 1) return 1;
        fprintf(fopen(argv[2], "w"), "%d\n", reply);
        END;
    }
"""

# Neither flushes its question.
UNFLUSHED_C = r"""
    #include <stdio.h>
    int main(void) {
        int reply = 0;
        printf("20 22\n");
        return scanf("%d", &reply) != 1 || reply != 42;
    }
"""
UNFLUSHED_PYTHON = """
    import sys
    print(20, 22)
    sys.exit(sys.stdin.readline().strip() != "42")
"""

# Wants two answers, and asks its second question only after the first answer.
TWO_ROUNDS = r"""
    #include <stdio.h>
    int main(void) {
        for (int question = 1, reply; question <= 2; question++) {
            printf("%d\n", question);
            fflush(stdout);
            if (scanf("%d", &reply) != 1 || reply != -question) return 1;
        }
    }
"""
NEGATES_C = r"""
    #include <stdio.h>
    int main(void) {
        for (int i = 0, n; i < 2 && scanf("%d", &n) == 1; i++) printf("%d\n", -n);
    }
"""
NEGATES_PYTHON = """
    import sys
    for _ in range(2):
        print(-int(sys.stdin.readline()))
"""

COUNTS_LINES = r"""
    #include <stdio.h>
    int main(void) {
        int lines = 0;
        for (int c; (c = getchar()) != EOF;) lines += c == '\n';
        printf("%d\n", lines);
    }
"""


def only_if(condition):
    """A checker that accepts anything, and compiles only if the preprocessor's condition holds."""
    return f'#include <stdio.h>\n#if {condition}\nint main(void) {{ puts("1"); }}\n#endif\n'


class DmojRules(PackageCase):
    def setUp(self):
        super().setUp()
        for a in (1, 2):
            self.sum_test(f"p/{a}.{{}}", a, ("in", "out"))

    def init(self, *cases, top=""):
        listed = "".join(f"- {{{case}}}\n" for case in cases)
        self.write("p/init.yml", f"{top}\ntest_cases:\n{listed}")

    def exported(self):
        self.setjudge("export", "p", "--to", "dmoj", "--out", "again", "--force", code=0)
        return "again"

    def test_tests_get_a_final_newline_and_unix_line_ends(self):
        chance = random.Random(5)
        for n in range(24):
            count = chance.randint(0, 4)
            end = chance.choice(["\n", "\r\n", "\r"])
            text = end.join(["word"] * count) + (chance.choice(["", end]) if count else "")
            self.write(f"p/t{n}.in", text.encode())
            self.write(f"p/t{n}.out", f"{count}{chance.choice(['', end])}".encode())
        self.init(*(f"in: t{n}.in, out: t{n}.out" for n in range(24)), top="checker: identical")
        self.assertEqual(self.scores("p", COUNTS_LINES, COUNTS_LINES.replace(r"%d\n", "%d")), [24, 0])

    def test_a_case_without_an_input_gets_an_empty_one(self):
        self.write("p/none.out", "0")
        self.init("out: none.out, points: 3", "points: 1", "points: 1")
        run = self.judge("p", COUNTS_LINES)
        self.assertEqual(run.verdicts, ["AC", "WA", "WA"])
        self.assertIn("none.out", run.text)
        self.assertEqual(self.scores(self.exported(), COUNTS_LINES), [3])

    def test_a_built_in_checker_judges_the_interactors_file(self):
        self.write("p/talk.c", RELAY.replace("END", "return 0"))
        for checker, scores in {
            "floats": [2, 1],
            "identical": [2, 1],
            "{name: standard}": [2, 1],
            "standard": [2, 2],
            "null": [2, 2],
        }.items():
            with self.subTest(checker):
                self.init(ONE, TWO, top=f"{INTERACTIVE}checker: {checker}")
                self.assertEqual(self.scores("p", RIGHT, FAILS_1), scores)
                self.assertEqual(self.scores(self.exported(), RIGHT, FAILS_1), scores)
        self.init(ONE, f"{TWO}, checker: floats", top=INTERACTIVE)
        self.refused("p", "only some of the cases")
        self.init(ONE, top=f"{INTERACTIVE}checker: floats")
        run = self.setjudge("export", "p", "--to", "kattis", "--out", "kattis", code=2)
        self.assertIn("checker", run.err)

    def test_the_checker_overrules_an_interactors_partial_credit(self):
        self.write("p/talk.c", RELAY.replace("END", 'fputs("points 1", stderr); return 7'))
        self.init(f"{ONE}, points: 4", top=INTERACTIVE)
        self.assertEqual(self.scores("p", RIGHT, FAILS_1), [1, 1])
        self.init(f"{ONE}, points: 4", top=f"{INTERACTIVE}checker: linecount")
        self.assertEqual(self.scores("p", RIGHT, FAILS_1), [4, 0])

    def test_an_interactor_need_not_flush(self):
        for name, source in (("t.py", UNFLUSHED_PYTHON), ("t.cpp", UNFLUSHED_C), ("t.c", UNFLUSHED_C)):
            with self.subTest(name):
                self.write(f"p/{name}", source)
                self.init(ONE, top=f"interactive: {{files: {name}, type: testlib}}")
                self.assertEqual(self.scores("p", RIGHT, sum_c("b++;")), [1, 0])
        self.assertIn("must flush", self.setjudge("export", "p", "--to", "kattis", "--out", "kattis", code=0).text)
        self.init(ONE, top="time_limit: 0.1\ninteractive: {files: t.c, type: testlib, unbuffered: false}")
        self.assertEqual(self.scores("p"), [0])

    def test_a_solution_need_not_flush_if_the_problem_is_unbuffered(self):
        self.write("p/talk.c", TWO_ROUNDS)
        files = self.write("a.c", NEGATES_C), self.write("a.cpp", NEGATES_C), self.write("a.py", NEGATES_PYTHON)
        self.init(ONE, top=f"{INTERACTIVE}unbuffered: true")
        for problem in ("p", self.exported()):
            self.setjudge("judge", problem, *files, code=0)
        self.init(ONE, top=f"{INTERACTIVE}time_limit: 0.1")
        self.assertEqual(self.judge("p", NEGATES_C).verdicts, ["TLE"])

    def test_programs_are_built_with_the_judges_flags(self):
        self.init(ONE)
        self.assertEqual(self.scores("p", sum_c("\n#ifndef ONLINE_JUDGE\nb++;\n#endif\n")), [1])
        for name, arguments, condition in (
            ("a.c", "type: themis", "defined THEMIS && defined ONLINE_JUDGE"),
            ("b.c", "type: testlib", "!defined THEMIS && defined ONLINE_JUDGE"),
            ("c.cpp", "lang: CPP20", "__cplusplus > 201703"),
            ("d.cpp", "lang: CPP11", "__cplusplus == 201103"),
        ):
            with self.subTest(arguments):
                self.write(f"p/{name}", only_if(condition))
                self.init(ONE, top=f"checker: {{name: bridged, args: {{files: {name}, {arguments}}}}}")
                self.assertEqual(self.scores("p", FAILS_1), [1])
                self.assertEqual(self.scores(self.exported(), FAILS_1), [1])

    def test_a_checker_has_its_own_time_limit(self):
        self.write("p/slow.c", "#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC) {} }")
        self.init(ONE, top="checker: {name: bridged, args: {files: slow.c, time_limit: 0.1}}")
        self.assertEqual(self.setjudge("judge", "p", self.write("a.c", RIGHT), "--json").verdicts, ["JE"])

    def test_aliases_and_merge_keys(self):
        self.write("p/init.yml", f"""
            test_cases:
            - &first {{points: 3, batched: [&one {{{ONE}}}]}}
            - {{<<: *first, points: 5}}
            - {{points: 9, batched: [*one, {{{TWO}}}]}}
        """)  # fmt: skip
        self.assertEqual(self.scores("p", RIGHT, FAILS_1, FAILS_2), [17, 0, 8])
        levels = "".join(f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 9}*k{n}]\n" for n in range(12))
        self.init(ONE, top=f"k0: &k0 x\n{levels}")
        self.refused("p", "init.yml", "alias")

    def test_a_case_has_its_own_output_limit(self):
        self.write("p/long.in", b"\n" + b"x" * 100000)
        self.write("p/long.out", "x" * 100000)
        case = "in: long.in, out: long.out"
        self.init(f"points: 1, batched: [{{{case}}}]",
                  f"points: 2, output_limit_length: 100, batched: [{{{case}}}]")  # fmt: skip
        self.assertEqual(self.judge("p", ECHO).verdicts, ["AC", "OLE"])

    def test_a_batch_of_pretests_keeps_its_points(self):
        self.init(TWO, top=f"pretest_test_cases: [{{points: 4, batched: [{{{ONE}}}]}}]")
        self.assertEqual(self.scores("p", RIGHT, FAILS_1, FAILS_2), [5, 1, 4])

    def test_keys_that_are_not_used_are_named_once(self):
        self.init(
            f"{ONE}, point: 5, dependencies: [1]",
            f"{TWO}, point: 5",
            f"batched: [{{{ONE}, time_limit: 9}}]",
            top="wall_time_factor: 9\nchecker: {name: floats, precision: 2, args: {digits: 2}}",
        )
        named = [message.split("`")[1] for message in self.judge("p").warnings("key_not_used")]
        self.assertCountEqual(named, ["point", "dependencies", "time_limit", "wall_time_factor", "precision", "digits"])
        self.init(ONE, top="".join(f"key{n}: 1\n" for n in range(500)))
        self.assertIn("more keys", self.judge("p").warnings("key_not_used")[-1])

    def test_harmless_keys_pass_in_silence(self):
        top = "hints: [unicode]\noutput_prefix_length: 0\ntest_size_limit: 9\nsymlinks:\nbinary_data: false"
        self.init(f"{ONE}, checker: {{name: identical, args: {{pe_allowed: false}}}}", top=top)
        self.assertEqual(self.judge("p").warnings("key_not_used"), [])

    def test_keys_that_would_change_a_score_are_refused(self):
        for top, case, named in [
            ("hints: [unicode, nobigmath]", ONE, "nobigmath"),
            ("checker: {name: floats, args: {precision+: 1 + 1}}", ONE, "precision+"),
            ("checker: {name: bridged, args: {files: c.py, lang: PY2}}", ONE, "Python 2"),
            ("unbuffered: often", ONE, "often"),
            ("pretest_test_cases: 1.in", ONE, "init.yml:1"),
            ("", f"{ONE}, file_io: {{input: A.INP}}", "file_io"),
        ]:
            with self.subTest(named):
                self.init(case, top=top)
                self.refused("p", named)
        self.write("p/init.yml", "case_points: [1, 2]\ntest_cases: {note: x}")
        self.refused("p", "`case_points` outside")


if __name__ == "__main__":
    main()
