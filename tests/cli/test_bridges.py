"""Checkers that `export` bridges to another judge's protocol, judged by reading the package back."""

from harness import main
from packages import ECHO, PackageCase

# Does what the solution's output says: "CODE OUT ERR", with "_" for a space and "/" for a line's end.
# It ends as programs do: by `exit`, by falling off the end of `main`, and from a handler.
PUPPET = r"""
    #include <stdio.h>
    #include <stdlib.h>
    static int code;
    static void say(const char *text, FILE *to) {
        for (; *text; text++) fputc(*text == '_' ? ' ' : *text == '/' ? '\n' : *text, to);
    }
    static void leave(void) { exit(code); }
    int main(int argc, char **argv) {
        char out[99], err[99], answer = 0;
        if (argc != 4 || fscanf(fopen(argv[ANSWER], "r"), "%c", &answer) != 1 || answer != 'A') return 3;
        if (fscanf(fopen(argv[5 - ANSWER], "r"), "%d %98s %98s", &code, out, err) != 3) return 3;
        say(out, stdout);
        say(err, stderr);
        fclose(stdout);
        if (code == 2) { atexit(leave); exit(0); }
        if (code) exit(code);
    }
"""
# What the checker is made to do, and the share that it stands for; None for a failure.
TESTLIB = {
    "0 debug ok": 1,
    "1 1.0 wrong_answer/1.0/": 0,
    "2 - wrong_output_format": 0,
    "7 - debug/points_0.25_so-so/": 0.25,
    "50 - partially_correct_(50)_half": 0.5,
    "3 - FAIL": None,
    "7 - points_2": None,
    "7 - points_0.25/points_1/": None,
}
CMS = {
    "0 1.0/ translate:success/": 1,
    "0 0/ expected_0/1/": 0,
    "0 0.25/1/ translate:partial": 0.25,
    "0 2/ -": None,
    "0 none/ -": None,
    "1 1/ -": None,
}


class Bridges(PackageCase):
    def assert_kept(self, protocol, cases, formats):
        """Failures are judged apart, since they leave a solution without a score."""
        self.write("check.c", PUPPET.replace("ANSWER", "3" if protocol == "testlib" else "2"))
        for failing in (False, True):
            some = {said: share for said, share in cases.items() if (share is None) == failing}
            self.assert_same(protocol, some, formats, None if failing else sum(some.values()))

    def assert_same(self, protocol, cases, formats, score):
        self.write_tests(*((f"\n{said}\n", "A\n") for said in cases), folder="t")
        tests = ", ".join(f"{{file: t/{i}.in, answer: t/{i}.ans}}" for i in range(1, len(cases) + 1))
        self.write(
            "p.yaml",
            f"name: SUM\nscoring: test\nsubtasks: [{{points: {len(cases)}}}]\ntests: [{tests}]\n"
            f"checker: {{program: check.c, protocol: {protocol}, partial: true}}",
        )
        verdicts = [{1: "AC", 0: "WA", None: "JE"}.get(share, "PC") for share in cases.values()]
        solution = self.write("echo.c", ECHO)
        for to in (None, *formats):
            with self.subTest(to):
                package = f"{to}/SUM" if to else "p.yaml"
                if to:
                    self.setjudge("export", "p.yaml", "--to", to, "--out", package, "--force", code=0)
                run = self.setjudge("judge", package, solution, "--all", "--json")
                self.assertEqual(run.verdicts, verdicts, run.text)
                self.assertEqual(run.solution["score"], score)

    def test_a_testlib_checker(self):
        self.assert_kept("testlib", TESTLIB, ("themis", "kattis", "dmoj"))

    def test_a_cms_checker(self):
        self.assert_kept("cms", CMS, ("themis", "kattis"))

    def test_a_cms_package_keeps_partial_credit_that_no_solution_shows(self):
        self.write("task/task.yaml", "name: SUM\ntitle: Sum\ntime_limit: 1\nmemory_limit: 256\nn_input: 1\ninfile: ''\noutfile: ''")
        self.write("task/input/input0.txt", b"\n0 0.25/ -\n")
        self.write("task/output/output0.txt", "A\n")
        self.write("task/check/checker.c", PUPPET.replace("ANSWER", "2"))
        for to in ("themis", "kattis"):
            self.setjudge("export", "task", "--to", to, "--out", f"{to}/SUM", code=0)
            self.assertEqual(self.scores(f"{to}/SUM", ECHO), [25])

    def test_what_cannot_be_bridged_is_refused_by_name(self):
        self.sum_test("t/1.{}", 1)
        self.write("check.py", "print(1)")
        self.write("check.c", "int main(void) {}")
        for tool, reason in (
            ("checker: {program: check.py, protocol: cms}", "check.py, which is in the protocol of CMS and not"),
            ("checker: {program: check.c 1e-6}", "check.c, which takes arguments of its own"),
            ("manager: {program: check.c}", "a communication task"),
        ):
            self.write("p.yaml", f"tests: [{{file: t/1.in, answer: t/1.ans}}]\n{tool}")
            for to in ("themis", "kattis"):
                self.assertIn(reason, self.setjudge("export", "p.yaml", "--to", to, "--out", "x", code=2).err)


if __name__ == "__main__":
    main()
