"""Shared by the tests of CMS tasks: small programs in CMS's protocols, and tasks to hold them."""

from packages import PackageCase

STREAMS = "infile: ''\noutfile: ''\n"
LIMITS = "time_limit: 5\nmemory_limit: 64\n"

# One too many earns half.
CHECKER = r"""
    #include <stdio.h>
    int main(int argc, char **argv) {
        long long right = 0, found = 0;
        if (argc != 4 || fscanf(fopen(argv[2], "r"), "%lld", &right) != 1) return 1;
        if (fscanf(fopen(argv[3], "r"), "%lld", &found) != 1) found = -1;
        puts(found == right ? "1.0" : found == right + 1 ? "0.5" : "0.0");
    }
"""

GRADER = r"""
    #include <stdio.h>
    #include "sum.h"
    int main(void) {
        int a, b;
        if (scanf("%d %d", &a, &b) == 2) printf("%d\n", add(a, b));
    }
"""
HEADER = "int add(int a, int b);\n"
PYTHON_GRADER = "import sum\nprint(sum.add(*map(int, input().split())))\n"
ADDS = '#include "sum.h"\nint add(int a, int b) { return a + b; }\n'
ADDS_BUT_2 = ADDS.replace("a + b", "a + b + (a == 2)")

# Each of two processes is given one number, and must answer with it.
MANAGER = r"""
    #include <stdio.h>
    int main(int argc, char **argv) {
        int right = argc == 5;
        for (int i = 1; i < argc; i += 2) {
            int asked = 0, told = -1;
            FILE *to = fopen(argv[i + 1], "w"), *from = fopen(argv[i], "r");
            if (scanf("%d", &asked) != 1) return 1;
            fprintf(to, "%d\n", asked);
            fflush(to);
            right &= fscanf(from, "%d", &told) == 1 && told == asked;
        }
        puts(right ? "1" : "0");
    }
"""
STUB = r"""
    #include <stdio.h>
    #include "sum.h"
    int main(int argc, char **argv) {
        int asked = 0;
        FILE *from = fopen(argv[1], "r"), *to = fopen(argv[2], "w");
        if (argc == 4 && fscanf(from, "%d", &asked) == 1) fprintf(to, "%d\n", add(asked, 0));
    }
"""


class CmsCase(PackageCase):
    def task(self, keys="", count=4, files=None, folder="sum", head=STREAMS + LIMITS):
        """A task whose test N adds N + 1 and 10."""
        self.write(f"{folder}/task.yaml", f"name: sum\n{head}{keys}")
        for test in range(count):
            self.sum_test(f"{folder}/{{0}}/{{0}}{test}.txt", test + 1, ("input", "output"))
        for name, text in (files or {}).items():
            self.write(f"{folder}/{name}", text)
        return folder

    def groups(self, parameters, kind="GroupMin", count=4, **more):
        keys = f"n_input: {count}\nscore_type: {kind}\nscore_type_parameters: {parameters}\n"
        return self.task(keys, count, **more)

    def members(self, problem):
        """The subtasks of each test."""
        return [test["subtasks"] for test in self.judge(problem).problem["tests"]]

    def listed_scores(self, problem):
        run = self.setjudge("check", problem, "--json", code=0)
        return [solution["score"] for solution in run.problem["solutions"]]
