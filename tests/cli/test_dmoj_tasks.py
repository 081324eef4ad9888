"""DMOJ and VNOJ: generators, graders, communication, output-only and the further checkers."""

import shutil
import unittest

import yaml
from harness import main
from packages import ECHO, FAILS_1, FAILS_2, RIGHT, PackageCase

ONE, TWO = (f"in: {n}.in, out: {n}.out" for n in (1, 2))

# Its first number comes from an argument, or else from its input.
GENERATOR = r"""
    #include <stdio.h>
    #include <stdlib.h>
    int main(int argc, char **argv) {
        int a = argc > 1 ? atoi(argv[1]) : getchar() - '0';
        printf("%d %d\n", a, B);
        fprintf(stderr, "%*d", 100000, a + B);
        return a == 9;
    }
"""

# Without an include guard, and with a definition that may not be repeated.
HEADER = "struct pair { int a, b; };\nint add(struct pair p);\n"
GRADER = r"""
    #include <stdio.h>
    #include "add.h"
    int main(void) {
        struct pair p;
        if (scanf("%d %d", &p.a, &p.b) == 2) printf("%d\n", add(p) * SCALE);
    }
"""
ADD = "int add(struct pair p) { return p.a + p.b; }\n"
ADD_BUT_1 = "int add(struct pair p) { return p.a + p.b + (p.a == 1); }\n"
INCLUDE = '#include "add.h"\n'

# Asks two processes for the sum. It prints a score, or with -DRELAY the second one's reply.
MANAGER = r"""
    #include <stdio.h>
    int main(int argc, char **argv) {
        int a, b, sum = 0, right = 0;
        if (scanf("%d %d", &a, &b) != 2) return 3;
        for (int i = 1; i < argc; i += 2) {
            FILE *to = fopen(argv[i + 1], "w"), *from = fopen(argv[i], "r");
            fprintf(to, "%d %d\n", a, b);
            fclose(to);
            right += fscanf(from, "%d", &sum) == 1 && sum == a + b;
        }
    #ifdef RELAY
        printf("%d\n", sum);
    #else
        puts(right == 2 ? "1" : "0.25");
    #endif
    }
"""

# Called with a type's name after three files, or with only the files. One too many earns a quarter.
CHECKER = r"""
    #include <stdio.h>
    static int number(const char *path) {
        int value = -1;
        return fscanf(fopen(path, "r"), "%d", &value) == 1 ? value : -1;
    }
    int main(int argc, char **argv) {
    #if defined CMS
        int over = number(argv[3]) - number(argv[2]);
        puts(over == 0 ? "1" : over == 1 ? "0.25" : "0");
    #elif defined COCI
        int over = number(argv[2]) - number(argv[3]);
        if (over == 1) fputs("nearly\npartial 1/4\n", stderr);
        if (over == 2) fputs("partial 1/4\npartial 1/1\n", stderr);
        return over ? 7 : 0;
    #elif defined PEG
        int over = number(argv[2]) - number(argv[1]);
        if (over == 1) puts("nearly\n1\n4");
        return over != 0;
    #else
        return argc != 4 || argv[1][1] != ' ' || number(argv[2]) != number(argv[3] + 2);
    #endif
    }
"""


class DmojTasks(PackageCase):
    def setUp(self):
        super().setUp()
        for a in (1, 2):
            self.sum_test(f"p/{a}.{{}}", a, ("in", "out"))

    def init(self, *cases, top=""):
        listed = "".join(f"- {{{case}}}\n" for case in cases)
        self.write("p/init.yml", f"{top}\ntest_cases:\n{listed}")

    def export(self, problem="p", code=0):
        shutil.rmtree(self.dir / "out", ignore_errors=True)
        return self.setjudge("export", problem, "--to", "dmoj", "--out", "out", code=code)

    def assert_scores_survive_export(self, sources, scores, problem="p"):
        self.assertEqual(self.scores(problem, *sources), scores)
        self.export(problem)
        self.assertEqual(self.scores("out", *sources), scores)

    def test_a_generator_writes_the_input_and_a_long_answer(self):
        self.write("p/gen.c", GENERATOR)
        self.write("p/given", "2")
        self.write("p/twenty", "20")
        top = "generator: {source: gen.c, flags: [-DB=10], args: []}"
        self.init("generator_args: [1], points: 1", "in: given, points: 2",
                  "generator_args: [10], out: twenty, points: 4", f"{ONE}, points: 8", top=top)  # fmt: skip
        self.assert_scores_survive_export((RIGHT, FAILS_1, FAILS_2), [15, 6, 13])
        self.write("p/given", "1")
        self.assertEqual(self.scores("p", FAILS_1), [4])

    def test_a_generator_gets_its_arguments_as_python_prints_them(self):
        self.write("p/gen.py", "import sys; print(*sys.argv[1:], input())")
        self.write("p/given", "read")
        arguments = "[1_000, '1_000', 010, 08, -0x10, yes, 'no', 1e9, $seed]"
        self.init(f"generator_args: {arguments}, generator_in: given", top="generator: gen.py")
        self.setjudge("gen", "p", "--out", "out", code=0)
        self.assertEqual((self.dir / "out/case1.in").read_text(), "1000 1_000 8 08 -16 True no 1e9 $seed read\n")

    def test_a_generator_that_fails_is_the_problems_fault(self):
        self.write("p/gen.c", GENERATOR)
        self.init(ONE, "generator_args: [9]", top="generator: {source: [gen.c], flags: [-DB=10]}")
        run = self.setjudge("judge", "p", self.write("a.c", RIGHT), code=3)
        self.assertIn("the generator gen.c failed: exit code 1", run.text)

    def test_binary_data_keeps_its_bytes(self):
        self.write("p/1.in", b"\n" + b"a\r\n" * 99 + b"\x1a")
        self.write("p/1.out", b"a\r\n" * 99 + b"\x1a")
        self.write("p/2.out", b"a\n" * 99)
        self.init(f"{ONE}, points: 1", "in: 1.in, out: 2.out, points: 2", top="binary_data: true\nchecker: identical")
        self.assert_scores_survive_export([ECHO], [1])

    def test_a_signature_grader_serves_c_and_cpp(self):
        self.write("p/add.h", HEADER)
        self.write("p/entry.c", "#define SCALE 1\n" + GRADER)
        self.init(ONE, TWO, top="signature_grader: {entry: entry.c, header: add.h}")
        own_main = "#ifdef SIGNATURE_GRADER\n" + ADD + "#endif\nint main(void) { return 5; }\n"
        self.assertEqual(self.scores("p", own_main, ADD_BUT_1), [2, 1])
        self.setjudge("judge", "p", self.write("a.cpp", own_main), code=0)
        run = self.setjudge("judge", "p", self.write("a.py", "print(11)"), "--json", code=1)
        self.assertEqual(run.solution["verdict"], "CE")

    @unittest.skipUnless(shutil.which("javac"), "needs Java")
    def test_a_java_grader_may_have_any_file_name(self):
        self.write("p/entry.java", "public class Start { public static void main(String[] a) { Add.print(); } }")
        self.init(ONE, top="time_limit: 10\nsignature_grader: {java: {entry: entry.java}}")
        self.export()
        source = self.write("a.java", "public class Add { static void print() { System.out.println(11); } }")
        self.setjudge("judge", "out", source, code=0)

    def grader_problem(self, graders):
        self.write("g/add.h", HEADER)
        self.write("g/grader.c", GRADER)
        self.write("g/grader.cpp", GRADER.replace("SCALE", "static_cast<int>(1)"))
        self.write("g/grader.py", "import add")
        self.write("g/main.c", INCLUDE + ADD)
        self.write("g/problem.yaml", f"""
            input: a b
            where: 1 <= a, b <= 9
            grader: {graders}
            subtasks: [{{points: 30, where: a >= 5}}, {{points: 70}}]
            tests: [{{where: a = 1}}, {{where: a = 7}}]
            solutions: [{{file: main.c, role: main}}]
        """)  # fmt: skip

    def test_a_grader_task_keeps_its_scores_through_export(self):
        self.grader_problem("{c: {files: [grader.c, add.h], flags: -DSCALE=1}, cpp: [grader.cpp, add.h], python: grader.py}")
        sources = (INCLUDE + ADD, INCLUDE + ADD_BUT_1, INCLUDE + ADD + "int main(void) {}")
        self.assert_scores_survive_export(sources, [100, 30, 0], "g")
        self.setjudge("judge", "out", self.write("a.cpp", INCLUDE + ADD), code=0)
        self.assertIn("grader for python", self.export("g").out)
        written = yaml.safe_load((self.dir / "out/init.yml").read_text())
        self.assertEqual(written["signature_grader"], {"entry": "grader.cpp", "header": "add.h", "allow_main": True})

    def test_a_grader_that_dmoj_cannot_have_is_refused(self):
        for graders, named in [
            ("{python: grader.py}", "none is for C"),
            ("{c: [grader.c, main.c]}", "main.c"),
            ("{c: {files: grader.c, flags: -O0}}", "-O0"),
        ]:
            self.grader_problem(graders)
            self.assertIn(named, self.export("g", code=2).err)
            self.assertFalse((self.dir / "out").exists())

    def test_a_manager_scores_or_hands_over_to_the_checker(self):
        self.write("p/manager.c", MANAGER)
        top = "communication: {type: cms, num_processes: 2, manager: {files: manager.c%s}}"
        self.init(f"{ONE}, points: 4", f"{TWO}, points: 8", top=top % "")
        self.assert_scores_survive_export((RIGHT, FAILS_1), [12, 9])
        self.init(f"{ONE}, points: 4", f"{TWO}, points: 8", top=top % ", flags: [-DRELAY]" + "\nchecker: {name: standard}")
        self.assert_scores_survive_export((RIGHT, FAILS_1), [12, 8])

    def test_outputs_are_handed_in_under_the_names_of_the_answers(self):
        self.write("p/second.txt", "12")
        self.init(f"{ONE}, points: 1", "in: 2.in, out: second.txt, points: 2", top="output_only: true")
        self.write("mine/1.out", "0")
        self.write("mine/second.txt", "12")
        self.export()
        for problem in ("p", "out"):
            self.assertEqual(self.setjudge("judge", problem, self.zip("mine.zip", "mine"), "--json").solution["score"], 2)

    def test_checkers_of_other_types_and_with_their_own_arguments(self):
        self.write("p/check.c", CHECKER)
        for arguments, scores in {
            "type: cms": [12, 9],
            "type: coci, flags: [-DCOCI]": [12, 9],
            "type: peg, flags: [-DPEG]": [12, 9],
            """args_format_string: '"a b" {output_file} -a{answer_file}'""": [12, 8],
        }.items():
            with self.subTest(arguments):
                top = f"checker: {{name: bridged, args: {{files: check.c, {arguments}}}}}"
                self.init(f"{ONE}, points: 4", f"{TWO}, points: 8", top=top)
                self.assert_scores_survive_export((RIGHT, FAILS_1), scores)
        self.assertIn("arguments of its own", self.setjudge("export", "p", "--to", "kattis", "--out", "k", code=2).err)
        self.init(ONE, top="checker: {name: bridged, args: {files: check.c, type: cms}}")
        self.assertIn("built with -DCMS", self.setjudge("export", "p", "--to", "kattis", "--out", "k", code=0).out)

    @unittest.skipUnless(shutil.which("fpc"), "needs Free Pascal")
    def test_a_themis_checker_in_pascal_may_enter_its_folders(self):
        self.write("p/check.pas", """
            uses Windows;
            var start: array[0..Max_Path] of WideChar;
            function number: longint;
            var folder: AnsiString; f: text; value: longint;
            begin
              readln(folder); SetCurrentDirectoryW(PWideChar(UTF8Decode(folder)));
              assign(f, '1.OUT'); reset(f); read(f, value); number := value;
              SetCurrentDirectoryW(start);
            end;
            begin GetCurrentDirectoryW(Max_Path, start); writeln(ord(number() = number())) end.
        """)  # fmt: skip
        self.init(ONE, top="checker: {name: bridged, args: {files: check.pas, type: themis}}")
        self.assertEqual(self.scores("p", RIGHT, FAILS_1), [1, 0])

    def test_two_different_partial_lines_are_not_believed(self):
        self.write("p/check.c", CHECKER)
        self.write("p/1.out", "9")
        self.init(ONE, top="checker: {name: bridged, args: {files: check.c, type: coci, flags: [-DCOCI]}}")
        self.assertEqual(self.setjudge("judge", "p", self.write("a.c", RIGHT), "--json", code=3).verdicts, ["JE"])

    def test_a_default_interactor_gets_the_input_and_the_answer(self):
        self.write("p/talk.py", """
            import sys
            print(open(sys.argv[1]).read())
            sys.exit(input().strip() != open(sys.argv[2]).read().strip())
        """)  # fmt: skip
        self.init(ONE, TWO, top="interactive: {files: talk.py}")
        self.assert_scores_survive_export((RIGHT, FAILS_1), [2, 1])

    def test_comparisons_in_any_order(self):
        outputs = ["a b\nc\n", "c\n\na  b ", "b a\nc\n", "CBA", "a b \nc\t\n", "a b\nc\nc\n"]
        for number, output in enumerate(outputs):
            self.write(f"p/{number}.in", f"x\n{output}")
        self.write("p/answer", outputs[0])
        for checker, verdicts in {
            "sorted": "AC AC WA WA AC WA",
            "{name: sorted, args: {split_on: whitespace}}": "AC AC AC WA AC WA",
            "easy": "AC AC AC AC AC WA",
            "rstripped": "AC WA WA WA AC WA",
        }.items():
            self.init(*(f"in: {n}.in" for n in range(6)), top=f"out: answer\nchecker: {checker}")
            self.assertEqual(self.judge("p", ECHO).verdicts, verdicts.split(), checker)
        self.assert_scores_survive_export([ECHO], [2])

    def test_cases_matched_by_patterns(self):
        for name, a in (("7", 2), ("small_1", 1), ("small_2", 3)):
            self.sum_test(f"data/{name}.{{}}", a, ("Q", "a"))
        self.write("data/" + "a" * 60 + "!", "")
        self.zip("p/data.zip", "data")
        top = "archive: data.zip\ntest_cases:\n  case_points: [1, 2]\n  input_format: '%s'\n  output_format: '%s'"
        pattern = r"((?P<batch>[a-z]+)_)?(?P<case>\d+)\."
        self.write("p/init.yml", top % (pattern + "q", pattern + "a"))
        self.assertEqual(self.scores("p", RIGHT, FAILS_1, FAILS_2), [3, 2, 1])
        for bad, named in (("(", "no regular expression"), (r"\d", "no `case`"), ("(a|aa)+$", "too long")):
            self.write("p/init.yml", top % (bad, pattern + "a"))
            self.refused("p", "init.yml:4", named)

    def test_refusals(self):
        self.write("p/m.c", "")
        self.write("p/gen.py2", "")
        for top, case, named in [
            ("generator: gen.py2", "points: 1", "Python 2"),
            ("generator: absent.c", "points: 1", "absent.c"),
            ("signature_grader: {entry: m.c}", ONE, "`header`"),
            ("signature_grader: {entry: m.c, header: m.c}\noutput_only: true", ONE, "ignores `output_only`"),
            ("communication: {type: cms}", ONE, "`manager`"),
            ("communication: {type: own, manager: {files: m.c}}", ONE, "`own`"),
            ("communication: {num_processes: 0, manager: {files: m.c}}", ONE, "0"),
            ("interactive: {files: m.c, type: cms}", ONE, "`cms`"),
            ("interactive: {files: m.c, args_format_string: '{nothing}'}", ONE, "placeholder"),
            ("", f"batched: [{{{ONE}}}, {{{TWO}, binary_data: true}}]", "binary_data"),
        ]:
            with self.subTest(named):
                self.init(case, top=top)
                self.refused("p", "init.yml:", named)


if __name__ == "__main__":
    main()
