"""Solutions that are built with the problem's grader."""

import shutil
import unittest

from harness import Case, main

HEADER = "int add(int a, int b);\n"
GRADER = """
    #include "add.h"
    #include <stdio.h>
    int main(void) {
        int a, b; /* the secret of the grader */
        if (scanf("%d %d", &a, &b) != 2) return 1;
        printf("%d\\n", add(a, b));
    }
"""
RIGHT = '#include "add.h"\nint add(int a, int b) { return a + b; }\n'
WRONG = RIGHT.replace("a + b", "a == 5 ? 0 : a + b")
PYTHON_GRADER = "import add\nprint(add.add(*map(int, input().split())))\n"
PYTHON_RIGHT = "def add(a, b):\n    return a + b\n"
JAVA_GRADER = """
    public class grader {
        public static void main(String[] args) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            System.out.println(new add().add(in.nextInt(), in.nextInt()));
        }
    }
"""
DRAWN = """
    input: [a b]
    where: ["1 <= a, b <= 9"]
    solutions: [{file: right.c, role: main}]
"""


def needs(program):
    return unittest.skipUnless(shutil.which(program), f"{program} is not installed")


class GraderCase(Case):
    def setUp(self):
        super().setUp()
        self.write("g/add.h", HEADER)
        self.write("g/grader.c", GRADER)
        self.write("right.c", RIGHT)
        self.write("wrong.c", WRONG)
        self.write_tests(("1 2\n", "3\n"), ("5 6\n", "11\n"))

    def problem(self, grader="{c: [g/grader.c, g/add.h]}", rest="tests: [{file: tests/2.in, answer: tests/2.ans}]"):
        lines = [line.strip() for line in rest.strip().splitlines()]
        self.write("add.yaml", "\n".join([f"grader: {grader}", *lines, ""]))

    def judge(self, *arguments, code=None):
        return self.setjudge("judge", "add.yaml", *arguments, "--json", code=code)

    def verdicts(self, *arguments, code=None):
        return [one["verdict"] for one in self.judge(*arguments, code=code).problem["solutions"]]


class Languages(GraderCase):
    def test_c(self):
        self.problem()
        self.assertEqual(self.verdicts("right.c", "wrong.c", code=1), ["AC", "WA"])

    def test_cpp_from_a_folder_of_several_sources(self):
        self.write("cpp/add.h", HEADER + "int zero();\n")
        self.write("cpp/grader.cpp", GRADER)
        self.write("cpp/aid.cpp", "int zero() { return 0; }\n")
        self.write("mine.cc", RIGHT.replace("a + b", "a + b + zero()"))
        self.problem("{cpp: cpp}")
        self.assertEqual(self.verdicts("mine.cc", code=0), ["AC"])

    def test_python_imports_the_solution_by_the_problems_name(self):
        self.write("g/grader.py", PYTHON_GRADER)
        self.write("my first try.py", PYTHON_RIGHT + "if __name__ == '__main__':\n    print(0)\n")
        self.write("grader.py", PYTHON_RIGHT)
        self.write("broken.py", "def add(:\n")
        self.problem("{python: g/grader.py}")
        run = self.judge("my first try.py", "grader.py", "broken.py", code=1)
        self.assertEqual([one["verdict"] for one in run.problem["solutions"]], ["AC", "AC", "CE"])
        self.assertIn('"broken.py", line 1', run.problem["solutions"][2]["message"])

    def test_it_does_so_when_a_contest_renames_the_problem(self):
        self.write("g/grader.py", PYTHON_GRADER)
        self.write("mine.py", PYTHON_RIGHT)
        tests = "tests: [{file: tests/2.in, answer: tests/2.ans}]"
        self.problem("{python: g/grader.py}", tests + "\nsolutions: [{file: mine.py, score: 100}]")
        self.write("contest.yaml", "problems: [{path: add.yaml, name: TONG}]")
        self.assertEqual(self.setjudge("check", "contest.yaml", "--json", code=0).verdicts, ["AC"])

    @needs("pypy3")
    def test_pythons_grader_serves_pypy(self):
        self.write("g/grader.py", PYTHON_GRADER)
        self.write("mine.py", "import __pypy__\n" + PYTHON_RIGHT)
        self.problem("{python: g/grader.py}")
        self.assertEqual(self.verdicts("mine.py", "--language", "pypy", code=0), ["AC"])

    @needs("fpc")
    def test_pascal(self):
        self.write("g/grader.pas", "uses add; var a, b: longint; begin read(a, b); writeln(sum(a, b)) end.")
        head = "function sum(a, b: longint): longint;"
        self.write("Mine.PAS", f"unit add; interface {head} implementation {head} begin sum := a + b end; end.")
        self.problem("{pascal: {files: g/grader.pas, solution: Add}}")
        self.assertEqual(self.verdicts("Mine.PAS", code=0), ["AC"])

    @needs("javac")
    def test_java_starts_in_the_grader_although_the_solution_has_a_main(self):
        self.write("g/grader.java", JAVA_GRADER)
        own_main = "public static void main(String[] args) {}"
        self.write("mine.java", f"public class add {{ int add(int a, int b) {{ return a + b; }} {own_main} }}")
        self.write("usurper.java", f"public class grader {{ {own_main} }}")
        self.problem("{java: g/grader.java}")
        self.assertEqual(self.verdicts("mine.java", "usurper.java", code=1), ["AC", "CE"])

    def test_a_language_without_a_grader_is_a_compile_error(self):
        self.write("whole.pas", "var a, b: longint; begin read(a, b); writeln(a + b) end.")
        self.problem()
        run = self.judge("whole.pas", "right.c", code=1)
        self.assertEqual([one["verdict"] for one in run.problem["solutions"]], ["CE", "AC"])
        self.assertEqual(run.solution["message"], "this problem has no grader for pascal: write the solution in c")


class Options(GraderCase):
    def test_entry_and_solution(self):
        self.write("g/aid.py", "import mine\ncall = mine.add\n")
        self.write("g/start.py", "import aid\nprint(aid.call(*map(int, input().split())))\n")
        self.write("x.py", PYTHON_RIGHT)
        self.problem("{python: {files: [g/aid.py, g/start.py], entry: start.py, solution: mine}}")
        self.assertEqual(self.verdicts("x.py", code=0), ["AC"])

    def test_a_library_is_called_by_the_solution(self):
        self.write("g/lib.py", "def ask():\n    return map(int, input().split())\n")
        self.write("x.py", "import lib\nprint(sum(lib.ask()))\n")
        self.problem("{python: {files: g/lib.py, library: true}}")
        self.assertEqual(self.verdicts("x.py", code=0), ["AC"])

    def test_include_rename_main_and_flags(self):
        self.write("g/add.h", HEADER + "enum { ONE = 1 };\n")
        self.write("x.c", "int add(int a, int b) { return (a + b) * ONE * UNIT; }\nint main(void) { return 1; }\n")
        self.write("y.c", "// line 1\nint add(int a, int b) { return oops; }\n")
        self.problem("{c: {files: g, include: add.h, rename_main: true, flags: -DUNIT=1 -DOTHER}}")
        right, broken = self.judge("x.c", "y.c", code=1).problem["solutions"]
        self.assertEqual((right["verdict"], broken["verdict"]), ("AC", "CE"))
        self.assertRegex(broken["message"], r"y\.c:2:.*oops")


class Precompiled(GraderCase):
    def test_after_the_graders_header_or_with_one_included_ahead(self):
        self.write("config/setjudge/languages.yaml", "c: {precompiled_headers: [stdio.h], precompile: -c -x c-header}")
        self.write("g/add.h", "#pragma once\nenum { ONE = 1 };\n" + HEADER)
        for grader, start, header in [
            ("{c: g}", '#include "add.h"\n', "add.h.gch"),
            ("{c: {files: g, include: add.h, rename_main: true}}", "", "setjudge-prelude.h.gch"),
        ]:
            with self.subTest(grader):
                self.problem(grader)
                body = "#include <stdio.h>\nint add(int a, int b) {{ return a + b * ONE + EOF + {}; }}\n"
                names = [self.write(f"s{i}.c", start + body.format(i)).name for i in range(4)]
                self.assertEqual(self.verdicts(*names, "-j1"), ["WA", "AC", "WA", "WA"])
                self.assertTrue(list(self.cache.rglob(header)))


class Trust(GraderCase):
    def test_the_graders_files_replace_those_of_the_solution(self):
        self.write("add.h", "#error the sample header\n")
        self.write("project/add.h", "#error the sample header\n")
        self.write("project/grader.c", "int main(void) { return 1; }\n")
        self.write("project/add.c", RIGHT)
        self.problem()
        self.assertEqual(self.verdicts("right.c", "project", code=0), ["AC", "AC"])

    def test_they_do_so_in_any_letter_case(self):
        self.write("alone/mine.c", RIGHT.replace("add.h", "Add.h"))
        self.write("project/ADD.H", "#error the sample header\n")
        self.write("project/Grader.c", "int main(void) { return 1; }\n")
        self.write("project/add.c", RIGHT.replace("add.h", "ADD.H"))
        self.problem()
        self.assertEqual(self.verdicts("alone/mine.c", "project"), ["AC", "AC"])

    def test_the_compiler_cannot_be_made_to_quote_the_grader(self):
        self.write("peek.c", '#define int\n#define b 1 1\n#include "grader.c"\n')
        self.write("empty.c", "int other;\n")
        self.problem()
        run = self.judge("peek.c", "empty.c", code=1)
        self.assertEqual([one["verdict"] for one in run.problem["solutions"]], ["CE", "CE"])
        self.assertNotIn("secret", run.text)
        self.assertRegex(run.problem["solutions"][1]["message"], "undefined (reference to|symbol:) .?add")

    def test_a_change_to_any_file_of_the_grader_is_judged_anew(self):
        self.problem()
        self.assertEqual(self.verdicts("right.c"), ["AC"])
        self.write("g/grader.c", GRADER.replace("add(a, b)", "add(a, a)"))
        self.assertEqual(self.verdicts("right.c"), ["WA"])
        self.write("g/grader.c", GRADER)
        self.write("g/add.h", HEADER + "#define printf(...) 0\n#define _STDIO_H\nint scanf(const char *, ...);\n")
        self.assertEqual(self.verdicts("right.c"), ["WA"])

    def test_a_broken_grader_is_not_the_solutions_fault(self):
        self.write("g/grader.c", "int main(void) { return oops; }\n")
        self.problem()
        run = self.judge("right.c", code=3)
        self.assertEqual(run.solution["verdict"], "JE")
        self.assertIn("the problem's grader grader.c does not compile", run.solution["message"])
        self.write("g/grader.py", "def oops(:\n")
        self.write("mine.py", PYTHON_RIGHT)
        self.problem("{python: g/grader.py}")
        self.assertEqual(self.verdicts("mine.py", code=3), ["JE"])

    def assert_blamed(self, language, files, solution, cases):
        """Each case changes a text in the grader or in the solution, and gives a verdict."""
        for old, new, verdict in cases:
            with self.subTest(new):
                for name, text in files.items():
                    self.write(name, text.replace(old, new))
                self.problem(f"{{{language}: [{', '.join(name for name in files if name != solution)}]}}")
                judged = self.judge(solution).solution
                self.assertEqual(judged["verdict"], verdict, judged["message"])

    @needs("fpc")
    def test_whose_compile_error_it_is_in_pascal(self):
        files = {
            "g/grader.pas": "uses add, aid; var a, b: longint; v: list;\n"
            "begin read(a, b); v[1] := a; writeln(sum(a, b)); a := 0; end.",
            "g/aid.pas": "unit aid; interface const zero = 0; implementation end.",
            "mine.pas": "unit add; interface type list = array[1..2] of longint;\n"
            "function sum(x, y: longint): longint;\n"
            "implementation function sum(x, y: longint): longint; begin exit(x + y) end; end.",
        }
        graders = [("read(a, b);", "read(a, b)"), ("a := 0", "a := 'zero'"), ("zero = 0", "zero 0")]
        solutions = [("x + y", "x +"), ("sum(x, y: longint)", "sum(x, y: string)"), ("function sum", "function other")]
        solutions += [("array[1..2] of ", "")]
        cases = [(*change, "JE") for change in graders] + [(*change, "CE") for change in solutions]
        self.assert_blamed("pascal", files, "mine.pas", cases)

    @needs("javac")
    def test_whose_compile_error_it_is_in_java(self):
        files = {"g/grader.java": JAVA_GRADER, "mine.java": "class add { int add(int a, int b) { return a + b; } }"}
        cases = [("(System.in);", "(System.in)", "JE"), ("(System.in)", "(oops)", "JE")]
        cases += [("int add(", "int other(", "CE"), ("class add", "class other", "CE")]
        self.assert_blamed("java", files, "mine.java", cases)

    def test_a_grader_that_imports_another_name_is_at_fault(self):
        self.write("g/grader.py", PYTHON_GRADER.replace("import add", "import mine").replace("add.", "mine."))
        self.write("x.py", PYTHON_RIGHT)
        self.problem("{python: g/grader.py}")
        message = self.judge("x.py", code=3).solution["message"]
        self.assertRegex(message, "(?s)does not import `add`.*`solution`")

    def test_rerun_compiles_a_broken_grader_again(self):
        self.use_own_cache()
        self.write("g/grader.c", "int main(void) { return oops; }\n")
        self.problem()
        self.judge("right.c", code=3)
        (stored,) = (path for path in self.cache.rglob("programs/*") if path.is_file() and b"oops" in path.read_bytes())
        first = stored.stat().st_ino
        self.judge("right.c", code=3)
        self.assertEqual(stored.stat().st_ino, first)
        self.judge("right.c", "--rerun", code=3)
        self.assertNotEqual(stored.stat().st_ino, first)

    def test_no_output_replaces_a_file_of_the_grader(self):
        self.write("g/table.txt", "")
        self.problem("{c: g}")
        run = self.setjudge("judge", "add.yaml", "right.c", "--html", "g/table.txt", code=2)
        self.assertIn("the problem's grader", run.err)

    def test_mistakes_in_the_problem_file(self):
        self.write("other/add.h", HEADER)
        self.write("g/grader.py", PYTHON_GRADER)
        for grader, words in {
            "g/grader.c": "must give the files for each language",
            "{c: g/gone.c}": "gone.c",
            "{c: []}": "has no files",
            "{c++: g/grader.c}": "unknown language `c++`",
            "{python: g/grader.c}": "none of this grader's files is in python",
            "{python: {files: g/grader.py, rename_main: true}}": "only for C and C++",
            "{python: {files: g/grader.py, entry: start.py}}": "`start.py` is not one of",
            "{c: [g/add.h, other/add.h]}": "two files named add.h",
            "{c: {files: g/grader.c, include: add.h}}": "not one of this grader's files",
            "{c: {file: g/grader.c}}": "unknown key",
        }.items():
            with self.subTest(grader):
                self.problem(grader)
                run = self.setjudge("judge", "add.yaml", "right.c", code=2)
                self.assertIn("add.yaml:1:", run.err)
                self.assertIn(words, run.err)


class Export(GraderCase):
    LISTED = """
        tests: [{file: tests/2.in}]
        solutions: [{file: right.c, role: main}, {file: wrong.c, verdicts: {1: WA}}, MORE]
    """

    def round_trip(self, grader, more):
        self.problem(grader, self.LISTED.replace("MORE", f"{{file: {more}, score: 100}}"))
        export = self.setjudge("export", "add.yaml", "--to", "kattis", "--out", "out", code=0)
        run = self.setjudge("check", "out", "--json", "--time-limit", "10s", code=0)
        verdicts = sorted(one["verdict"] for one in run.problem["solutions"])
        self.assertEqual(verdicts, ["AC", "AC", "WA"])
        return export

    def test_kattis_with_c_and_python(self):
        self.write("g/py/grader.py", PYTHON_GRADER)
        self.write("mine.py", PYTHON_RIGHT)
        export = self.round_trip("{c: [g/grader.c, g/add.h], python: g/py}", "mine.py")
        self.assertIn("call theirs add.py", " ".join(export.text.split()))
        self.assertTrue((self.dir / "out/include/python3/__main__.py").exists())
        self.assertTrue((self.dir / "out/submissions/accepted/mine/add.py").exists())

    @needs("javac")
    def test_kattis_with_java(self):
        self.write("g/grader.java", JAVA_GRADER)
        self.write("add.java", "public class add { int add(int a, int b) { return a + b; } }")
        self.round_trip("{c: [g/grader.c, g/add.h], java: g/grader.java}", "add.java")

    def test_what_cannot_be_carried_is_refused(self):
        for target, grader, words in [
            ("themis", "{c: g}", "cannot have a grader"),
            ("kattis", "{c: {files: g, flags: -DEVAL}}", "needs compiler flags"),
            ("kattis", "{c: {files: g, include: add.h}}", "ahead of the solution"),
        ]:
            with self.subTest(words):
                self.problem(grader)
                run = self.setjudge("export", "add.yaml", "--to", target, "--out", "out", code=2)
                self.assertIn(words, run.err)
                self.assertFalse((self.dir / "out").exists())

    def test_kattis_includes_a_library_and_default_files(self):
        self.write("p/problem.yaml", "name: Sum\n")
        self.write_tests(("1 2\n", "3\n"), folder="p/data/secret")
        self.write("p/include/python3/lib.py", PYTHON_RIGHT)
        self.write("p/include/default/add.h", "#define add(a, b) (a + b)\n")
        self.write("p/include/default/table.txt", "")
        self.write("p/include/cobol/x.cob", "")
        self.write("a.py", "import lib\nprint(lib.add(*map(int, input().split())))\n")
        self.write("b.c", GRADER)
        run = self.setjudge("judge", "p", "a.py", "b.c", "--json", code=0)
        self.assertIn("table.txt", run.warnings("included_data")[0])
        self.assertIn("include/cobol", run.warnings("include_not_used")[0])


class Searches(GraderCase):
    def test_stress_in_fast_rounds(self):
        self.problem(rest=DRAWN)
        run = self.setjudge("stress", "add.yaml", "wrong.c", "--runs", "2000", "--out", "x.in", code=1)
        self.assertEqual((self.dir / "x.in").read_text(), "5 1\n", run.text)

    def test_harden_mutates_the_solution_alone(self):
        self.write("right.c", RIGHT.replace("a + b", "a > 8 ? 9 + b : a + b"))
        self.problem(rest=DRAWN + "tests: [{file: tests/1.in}]")
        run = self.setjudge("harden", "add.yaml", "--rounds", "60", "--dry-run", "--json", code=0)
        mutants = run.json["mutants"]
        self.assertGreater(mutants["killed_after"], mutants["killed_before"])
        self.assertLessEqual({one["line"] for one in mutants["survivors"]}, {2})


if __name__ == "__main__":
    main()
