"""Each language for real inside the sandbox, and sources as people save them."""

import shutil
import subprocess
import sys
from pathlib import Path

from harness import main, sum_c
from modes import BOTH, NOBODY_IN_BOTH, ModeCase, in_modes

VERDICTS = {
    "plain": "AC",
    "files": "AC",
    "deep": "AC",
    "endless": "MLE",
    "grow": "MLE",
    "huge": "MLE",
    "fail": "RE",
}
SUM_PY = "print(sum(map(int, input().split())))\n"


@in_modes(BOTH)
class Languages:
    def exercise(self, name, broken, *arguments, more=None):
        source = self.fixture(name)
        limits = "limits: {time: 20s, memory: 160MiB}"
        runs = self.expect(source, {**VERDICTS, **(more or {})}, *arguments, problem=limits)
        self.assertIn("on purpose", runs["fail"]["message"])
        self.expect(source, {"spin": "TLE"}, *arguments, problem="limits: {time: 0.2s}")
        run = self.judge(self.write(f"hỏng{source.suffix}", broken), ["x"], *arguments, code=1)
        self.assertEqual(run.solution["verdict"], "CE")
        self.assertIn(f"hỏng{source.suffix}", run.solution["message"])

    def test_cpp(self):
        self.need("g++")
        self.exercise("behave.cpp", "int main() { x; }")

    def test_pascal(self):
        self.need("fpc")
        self.exercise("behave.pas", "begin x end.")

    def test_python(self):
        self.exercise("behave.py", "print(1")

    def test_pypy(self):
        self.need("pypy3")
        self.exercise("behave.py", "print(1", "--language", "pypy")

    def test_java(self):
        self.need("javac", "java")
        self.exercise("behave.java", "public class A { int x }", more={"garbage": "AC"})

    def test_sanitizers_report_what_a_plain_build_hides(self):
        probe = ["gcc", "-fsanitize=address,undefined", "-xc", "-o", self.dir / "probe", "-"]
        if subprocess.run(probe, input=b"int main(){}", capture_output=True).returncode != 0:
            self.skipTest("gcc has no sanitisers here")
        body = """
            volatile int *p = malloc(8), large = 2147483647;
            if (a == 1) p[a + 1] = 0;
            if (a == 2) large += (int)a;
        """
        source = self.write("a.c", sum_c(body))
        self.judge(source, ["1 2", "2 1", "3 0"], answer="3", code=0)
        verdicts = {"1 2": "RE", "2 1": "RE", "3 0": "AC"}
        runs = self.expect(source, verdicts, "--sanitize", answer="3", problem="limits: {time: 9}")
        self.assertRegex(runs["1 2"]["message"], r"(?s)heap-buffer-overflow.*main .*\.c:\d+")
        self.assertIn("signed integer overflow", runs["2 1"]["message"])

    def test_an_interpreter_outside_usr_behind_a_shim(self):
        real, prefix = Path(sys.executable).resolve(), self.dir / "versions/3"
        (prefix / "bin").mkdir(parents=True)
        shutil.copy(real, prefix / "bin/python3")
        (prefix / "lib").symlink_to(Path(sys.base_prefix) / "lib")
        secret = self.write("versions/3/share/setjudge/1.ans", "")
        self.write("shims/python3", f'#!/bin/sh\nexec "{prefix}/bin/python3" "$@"\n').chmod(0o755)
        source = f"""
            import sys
            try:
                open("{secret}")
            except OSError:
                print(sys.executable)
        """
        path = {"PATH": f"{self.dir}/shims:/usr/bin:/bin"}
        answer = prefix / "bin/python3"
        self.judge(self.write("a.py", source), [""], answer=answer, env=path, code=0)


@in_modes(NOBODY_IN_BOTH)
class EveryLanguage:
    def test_each_runs_without_root(self):
        tools = {"cpp": "g++", "pas": "fpc", "py": "python3", "java": "javac"}
        path = "/usr/local/bin:/usr/bin:/bin"
        for extension, tool in tools.items():
            if shutil.which(tool, path=path):
                options = {"env": {"PATH": path}, "problem": "limits: {time: 20s}"}
                self.expect(self.fixture(f"behave.{extension}"), {"files": "AC"}, **options)


class Sources(ModeCase):
    def accept(self, source, *arguments):
        self.expect(source, {"1 2": "AC"}, *arguments, answer="3", problem="limits: {time: 20s}")

    def test_odd_names_and_encodings(self):
        for name, text in (("a.c", "// Tổng\n" + sum_c()), ("a.py", "# Tổng\n" + SUM_PY)):
            for encoding in ("utf-8-sig", "utf-16", "utf-16-be"):
                marked = "\ufeff" + text if encoding == "utf-16-be" else text
                self.accept(self.write(name, marked.replace("\n", "\r\n").encode(encoding)))
        for name in ("-o x.c", "Bài 1; $(x).C", "@a.c"):
            self.accept(self.write(name, sum_c()))
        self.accept(self.write("random.PY", "import random\n" + SUM_PY))

    def test_a_pupils_guard_around_freopen_stays_open(self):
        self.accept(self.write("a.c", sum_c("\n#ifdef ONLINE_JUDGE\nreturn 1;\n#endif\n")))

    def test_a_folder_is_a_program(self):
        self.write("v/-main.c", '#include "lib/code.h"\nint main() { return code(); }')
        self.write("v/lib/code.h", "int code(void);")
        self.write("v/lib/code.c", "int code(void) { return 42; }")
        self.write("w/main.py", "import helper\nraise SystemExit(helper.CODE)")
        self.write("w/helper.py", "CODE = 42")
        for folder in "vw":
            checker = f"checker: {{program: {folder}, protocol: kattis}}"
            self.expect(self.write("a.c", sum_c()), {"1 2": "AC"}, problem=checker)

    def test_java_without_a_main_is_a_compile_error(self):
        self.need("javac", "java")
        run = self.judge(self.write("a.java", "class A {}"), [""], code=1)
        self.assertIn("no class declares", run.solution["message"])

    def test_a_missing_compiler_is_named_with_its_package(self):
        run = self.judge(self.write("a.pas", "begin end."), [""], env={"PATH": "/none"}, code=3)
        self.assertIn("fp-compiler", run.text)

    def test_a_user_adds_a_language_and_changes_a_flag(self):
        settings = """
            c:
              compile: gcc -DEXTRA=3 -static -o program {sources}
            shell:
              extensions: [.sh]
              run: sh {folder}/{main}
        """
        self.write("config/setjudge/languages.yaml", settings)
        self.accept(self.write("a.c", sum_c("a = 0, b = EXTRA;")))
        self.accept(self.write("a.sh", "read a b; echo $((a + b))"))

    def test_a_mistake_in_the_users_file_is_placed(self):
        self.write("config/setjudge/languages.yaml", "c:\n  compiler: gcc\n")
        run = self.judge(self.write("a.c", sum_c()), [""], code=2)
        self.assertIn("languages.yaml:2:3", run.text)
        self.assertIn("did you mean `compile`", run.text)


if __name__ == "__main__":
    main()
