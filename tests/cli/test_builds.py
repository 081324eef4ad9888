"""Builds: sources from Windows, files that a build reads, and the machine's trouble."""

import functools
import os
import resource
import shutil

from harness import SETJUDGE, main, sum_c
from modes import BOTH, ModeCase, in_modes

SUM_PY = "print(sum(map(int, input().split())))\n"
SETTINGS = "config/setjudge/languages.yaml"


class BuildCase(ModeCase):
    def judge_sum(self, name, source, problem="", **options):
        problem = f"limits: {{time: 20s}}\n{problem}"
        return self.judge(self.write(name, source), ["1 2"], answer="3", problem=problem, **options)

    def assert_noted(self, run, verdict, *habits):
        """Asserts the verdict, and a note on each habit, or no note if none is given."""
        self.assertEqual(run.solution["verdict"], verdict, run.text)
        notes = "".join(run.warnings("windows_habit"))
        self.assertEqual(bool(notes), bool(habits), notes)
        for habit in habits:
            self.assertIn(habit, notes)

    def verdict(self, source, *arguments, **options):
        """The verdict on adding two numbers, from the cache if it is there."""
        self.write_tests(("1 2\n", "3\n"))
        command = ("judge", "tests", source, "--time-limit", "20s", "--json", *arguments)
        return self.run_tool(*command, **options).solution["verdict"]


class WindowsHabits(BuildCase):
    def test_several_habits_in_one_source_are_mended(self):
        self.need("g++")
        self.write("lib/Add.h", "int add(int a, int b) { return a + b; }\n")
        source = r"""
            #include <StdIO.h>
            # include "String.H"
            #include <sys\stat.h>
            #include <Windows.h>
            #include <math.h>
            #include "lib\Add.h"
            int index[1'0], y1;
            int main() {
                char line[99];
                gets(line);
                sscanf(line, "%d %d", &index[0], &y1);
                bool intact = strlen("\" y1") == 4 && strlen(R"x(" y1)x") == 4 && __LINE__ == 12;
                printf("%d\n", intact ? add(index[0], y1) : 0);
            }
        """
        habits = ("letter case", "windows.h", "`gets`", "`index`", "`y1`")
        self.assert_noted(self.judge_sum("a.cpp", source), "AC", *habits)

    def test_a_source_that_compiles_is_not_edited(self):
        probe = "#if __has_include(<Math.h>)\n#include <Math.h>\n#error\n#endif\n"
        self.assert_noted(self.judge_sum("a.c", probe + sum_c('if (!index("x", 120)) a++;')), "AC")

    def test_a_real_mistake_stays_a_compile_error(self):
        run = self.judge_sum("a.c", "#include <Math.h>\n" + sum_c("a b;"))
        self.assert_noted(run, "CE", "letter case")
        self.assertIn("a.c:1:", run.solution["message"])

    def test_the_windows_unit_may_be_named_but_not_called(self):
        self.need("fpc")
        source = "uses Math, Windows; var a, b: longint; begin read(a, b); write(a + b); %s end."
        self.assert_noted(self.judge_sum("a.pas", source % ""), "AC", "uses windows")
        self.assert_noted(self.judge_sum("a.pas", source % "Beep(1, 1)"), "CE", "uses windows")

    def test_a_file_may_be_named_with_dot_backslash(self):
        for mode in ("r", "r+"):
            source = f"""
                a, b = map(int, open(r".\\Add.inp", "{mode}").read().split())
                print(a + b, file=open(r".\\add.OUT", "w"))
            """
            self.write("ADD/Test01/ADD.INP", "1 2\n")
            self.write("ADD/Test01/ADD.OUT", "3\n")
            self.run_tool("judge", "ADD", self.write("a.py", source), "--time-limit", "20s", code=0)

    def test_a_file_beside_the_script_is_explained(self):
        source = "import pathlib\nopen(pathlib.Path(__file__).parent / 'add.inp')\n"
        self.assert_noted(self.judge_sum("a.py", source), "RE", "__file__")

    def test_a_missing_return_is_explained(self):
        self.need("g++")
        run = self.judge_sum("a.cpp", "int unused() {}\nint main() {}\n")
        self.assert_noted(run, "WA", "without `return`")

    def test_python_in_a_code_page(self):
        source = "# tính công\n" + SUM_PY
        for first in ("", "# -*- coding: utf-8 -*-\n"):
            run = self.judge_sum("a.py", (first + source).encode("cp1258"))
            self.assert_noted(run, "AC", "UTF-8")
        declared = "# coding: cp1251\nassert ord('я') == 0x44F\n" + SUM_PY
        self.assert_noted(self.judge_sum("a.py", declared.encode("cp1251")), "AC")

    def test_java_in_a_code_page(self):
        self.need("javac", "java")
        source = "class A { /* сумма */ public static void main(String[] a) { System.out.print(3); } }"
        self.assert_noted(self.judge_sum("a.java", source.encode("cp1251")), "AC", "UTF-8")


class NewerTools(BuildCase):
    def test_old_c_builds(self):
        source = """
            int twice(n);
            twice(n) { return 2 * n; }
            nothing() { return; }
            main() { long a, b; int *p = &a, q = p; scanf("%ld %ld", &a, &b); printf("%ld", a + b); }
        """
        self.assertEqual(self.verdict(self.write("a.c", source)), "AC")

    def test_java_makes_garbage_within_a_small_limit(self):
        self.need("javac", "java")
        source = """
            class A {
                static long[] last;
                public static void main(String[] words) {
                    for (int i = 0; i < 300; i++) last = new long[400000];
                    java.util.Scanner in = new java.util.Scanner(System.in);
                    System.out.println(in.nextInt() + in.nextInt());
                }
            }
        """
        self.assertEqual(self.verdict(self.write("a.java", source), "--memory-limit", "64MiB"), "AC")


class LanguagesInPackages(BuildCase):
    def test_pupils_may_use_py3_and_an_added_language(self):
        self.write(SETTINGS, "shell: {extensions: .sh, run: 'sh {folder}/{main}'}")
        self.write("Tasks/ADD/Test01/ADD.INP", "1 2\n")
        self.write("Tasks/ADD/Test01/ADD.OUT", "3\n")
        self.write("Pupils/an/ADD.py3", SUM_PY)
        self.write("Pupils/binh/add.SH", "read a b; echo $((a + b))")
        run = self.run_tool("grade", "Tasks", "Pupils", "--time-limit", "20s", "--json", code=0)
        self.assertEqual([one["total"] for one in run.json["contestants"]], [100, 100])


class FilesThatAreRead(BuildCase):
    def install_then_edit(self, source, library, right, wrong, missing):
        self.assertEqual(self.verdict(source), missing)
        path = self.write(library, right)
        self.assertEqual(self.verdict(source), "AC")
        before = path.stat().st_mtime_ns
        self.write(library, wrong)
        os.utime(path, ns=(before + 1000, before + 1000))
        self.assertEqual(self.verdict(source), "WA")

    def test_a_header_in_reads(self):
        (self.dir / "lib/deep").mkdir(parents=True)
        command = f"gcc -I{self.dir}/lib -static -o program {{sources}}"
        self.write(SETTINGS, f"c:\n  compile: {command}\n  reads: [{self.dir}/lib]\n")
        source = self.write("a.c", "#include <deep/more.h>\n" + sum_c("a += MORE;"))
        self.install_then_edit(source, "lib/deep/more.h", "#define MORE 0", "#define MORE 1", "CE")

    def test_a_module_in_reads(self):
        self.write(SETTINGS, f"python: {{reads: ['{self.dir}/li*']}}")
        source = f"import sys\nsys.path.append('{self.dir}/lib')\nimport three\n"
        source = self.write("a.py", source)
        self.install_then_edit(source, "lib/three.py", "print(3)", "print(4)", "RE")

    def test_a_library_in_the_tools_own_installation(self):
        (self.dir / "own/bin").mkdir(parents=True)
        shutil.copy("/bin/sh", self.dir / "own/bin/sh")
        settings = f"""
            shell:
              extensions: .sh
              run: {self.dir}/own/bin/sh {{folder}}/{{main}}
              libraries: [lib/sh*]
        """
        self.write(SETTINGS, settings)
        source = self.write("a.sh", f". {self.dir}/own/lib/shell/three")
        self.install_then_edit(source, "own/lib/shell/three", "echo 3", "echo 4", "RE")

    def test_one_testlib_serves_every_problem(self):
        checker = '#include "testlib.h"\nint main(void) { return RULING; }\n'
        self.write("lone.c", checker)
        self.write("folder/main.c", checker)
        problems = [f"checker: {{program: {name}, protocol: kattis}}" for name in ("lone.c", "folder")]
        shared = self.dir / "config/setjudge/include"
        for problem in problems:
            self.assertIn(f"into {shared},", self.judge_sum("a.c", sum_c(), problem, code=3).text)
        for ruling, code in ((42, 0), (43, 1)):
            self.write(shared / "testlib.h", f"#define RULING {ruling}\n")
            for problem in problems:
                self.judge_sum("a.c", sum_c(), problem, code=code)
        self.write("testlib.h", "#define RULING 42\n")
        self.judge_sum("a.c", sum_c(), problems[0], code=0)


@in_modes(BOTH)
class MachineTrouble:
    verdict = BuildCase.verdict

    def test_a_compile_under_an_inherited_limit_is_not_stored(self):
        limits = {resource.RLIMIT_FSIZE: 100 << 10}
        # A judge built with ASan cannot itself start under a bound on its memory.
        if b"__asan_init" not in SETJUDGE.read_bytes():
            limits[resource.RLIMIT_DATA] = 400 << 20
        for kind, size in limits.items():
            source = self.write("a.c", sum_c(f"/* {kind} */") + "char big[1 << 20] = {1};")
            lower = functools.partial(resource.setrlimit, kind, (size, size))
            self.assertIn(self.verdict(source, preexec_fn=lower), ("AC", "JE"))
            self.assertEqual(self.verdict(source), "AC")

    def test_a_killed_compiler_is_a_judge_error(self):
        """gcc starts each of its programs through a wrapper, which here ends as if killed."""
        wrapper = "gcc, -wrapper, 'sh,-c,kill -9 $$', '{sources}'"
        for command in (wrapper, "sh, -c, 'kill -9 $$'"):
            self.write(SETTINGS, f"c: {{compile: [{command}]}}")
            self.assertEqual(self.verdict(self.write("a.c", sum_c())), "JE")

    def test_a_source_that_quotes_such_trouble_is_a_compile_error(self):
        source = "#error gcc: fatal error: Killed signal terminated program cc1\n"
        self.assertEqual(self.verdict(self.write("a.c", source)), "CE")


if __name__ == "__main__":
    main()
