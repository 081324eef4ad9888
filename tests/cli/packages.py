"""Shared by the tests of outside formats: small solutions, and packages to judge them on."""

import zipfile
import zlib

from harness import Case, sum_c

# The second is wrong when the first number is 2, and the third when it is 1.
RIGHT = sum_c()
FAILS_2 = sum_c("if (a == 2) b++;")
FAILS_1 = sum_c("if (a == 1) b++;")
WITH_FILES = sum_c().replace(
    "long long a", 'freopen("SUM.INP", "r", stdin); freopen("SUM.OUT", "w", stdout); long long a'
)

# Prints what follows the first line of its input, so that a test can say what the output is.
ECHO = r"""
    #include <stdio.h>
    int main(void) {
        int c;
        while ((c = getchar()) != '\n') {}
        while ((c = getchar()) != EOF) putchar(c);
    }
"""

# In the protocol of testlib: one too many earns half. Its verdicts come from a header.
TESTLIB_CHECKER = r"""
    #include <stdio.h>
    #include "codes.h"
    int main(int argc, char **argv) {
        long long found = 0, right = 0;
        if (argc != 4 || fscanf(fopen(argv[3], "r"), "%lld", &right) != 1) return FAIL;
        if (fscanf(fopen(argv[2], "r"), "%lld", &found) != 1) return WRONG;
        if (found == right + 1) { fputs("points 0.5 nearly\n", stderr); return POINTS; }
        return found == right ? 0 : WRONG;
    }
"""
CODES = "enum { WRONG = 1, FAIL = 3, POINTS = 7 };\n"

TESTLIB_INTERACTOR = r"""
    #include <stdio.h>
    int main(int argc, char **argv) {
        long long a, b, sum;
        if (argc < 3 || fscanf(fopen(argv[1], "r"), "%lld %lld", &a, &b) != 2) return 3;
        printf("%lld %lld\n", a, b);
        fflush(stdout);
        return scanf("%lld", &sum) == 1 && sum == a + b ? 0 : 1;
    }
"""

THEMIS_CHECKER = r"""
    #include <stdio.h>
    #include <string.h>
    static long long number(void) {
        char path[999];
        long long value = -1;
        if (scanf("%900s", path) != 1) return -1;
        FILE *file = fopen(strcat(path, "SUM.OUT"), "r");
        return file && fscanf(file, "%lld", &value) == 1 ? value : -1;
    }
    int main(void) {
        long long right = number(), found = number();
        puts(found == right ? "1" : found == right + 1 ? "nearly\n0.5" : "0");
    }
"""


def settings(cases="", **given):
    """The bytes of a Settings.cfg."""
    values = {
        "Name": "SUM",
        "InputFile": "SUM.INP",
        "UseStdIn": "true",
        "OutputFile": "SUM.OUT",
        "UseStdOut": "true",
        "EvaluatorName": "C1LinesWordsIgnoreCase.dll",
        "Mark": "1",
        "TimeLimit": "1",
        "MemoryLimit": "1024",
        **given,
    }
    attributes = " ".join(f'{key}="{value}"' for key, value in values.items())
    return zlib.compress(f"<ExamInformation {attributes}>{cases}</ExamInformation>\r\n".encode())


class PackageCase(Case):
    def sum_test(self, pattern, a, kinds=("in", "ans")):
        """Writes the test `a + 10` under a name in which {} stands for the kind of file."""
        self.write(pattern.format(kinds[0]), f"{a} 10\n")
        self.write(pattern.format(kinds[1]), f"{a + 10}\n")

    def themis_task(self, folder="SUM", name="SUM", count=3):
        for a in range(1, count + 1):
            self.sum_test(f"{folder}/Test{a:02}/{name}.{{}}", a, ("INP", "OUT"))

    def zip(self, name, folder, prefix=""):
        with zipfile.ZipFile(self.dir / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted((self.dir / folder).rglob("*")):
                archive.write(path, prefix + str(path.relative_to(self.dir / folder)))
        return name

    def judge(self, problem, *sources, options=()):
        files = [self.write(f"solutions/{i}.c", text) for i, text in enumerate(sources or [RIGHT])]
        run = self.setjudge("judge", problem, *files, "--json", *options)
        self.assertIn(run.code, (0, 1), run.text)
        return run

    def scores(self, problem, *sources, options=()):
        run = self.judge(problem, *sources, options=options)
        return [solution["score"] for solution in run.problem["solutions"]]

    def names(self, problem, options=()):
        run = self.judge(problem, options=options)
        self.assertEqual(run.solution["verdict"], "AC", run.text)
        return [test["name"] for test in run.problem["tests"]]

    def refused(self, problem, *parts):
        run = self.setjudge("judge", problem, self.write("solutions/0.c", RIGHT), code=2)
        for part in (*parts, "remedy"):
            self.assertIn(part, run.err)
        return run
