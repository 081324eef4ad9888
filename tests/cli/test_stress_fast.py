"""`stress`: fast rounds, the ordinary runs that they are held to, and the shares of time."""

from harness import main
from sums import SumCase

# Enough for the fast builds to be worth making, on any machine.
MANY = ("--runs", "8000")
WIDE = "input: a b\nwhere: 1 <= a, b <= 1e9"
# This program can tell that it runs in a batch, by a symbol that only the driver defines.
SUM = """
    #include <stdio.h>
    #include <stdlib.h>
    extern void __wrap_open(void) __attribute__((weak));
    int main(void) {
        long long a, b;
        int in_batch = __wrap_open != 0;
        scanf("%lld %lld", &a, &b);
        BODY
        printf("%lld\\n", a + b);
    }
"""
RARE = "a % 1999 == 1000"


class FastRounds(SumCase):
    def programs(self, bad="", trusted=""):
        self.problem("limits: {time: 1}", description=WIDE)
        self.write("bad.c", SUM.replace("BODY", bad))
        self.write("main.c", SUM.replace("BODY", trusted))

    def stress(self, *arguments, code):
        return self.setjudge("stress", ".", "bad.c", "--json", *arguments, code=code).json

    def ways(self, report):
        return {program["role"]: program["way"] for program in report["programs"]}

    def test_a_long_search_gets_fast_rounds_and_plays_each_once(self):
        self.programs()
        report = self.stress(*MANY, code=0)
        self.assertEqual((report["runs"], report["warnings"]), (8000, []))
        self.assertEqual(self.ways(report), {"tested": "reset", "trusted": "reset"})
        for arguments in (("--runs", "1"), ("--for", "500ms", "--no-fast")):
            self.assertEqual(set(self.ways(self.stress(*arguments, code=0)).values()), {"plain"})

    def test_a_failure_is_the_same_by_every_way_and_repeats_from_its_round(self):
        self.programs(f"b += {RARE};")
        failure = self.stress("--runs", "200000", "-j3", code=1)["failure"]
        self.assertEqual(self.stress("--runs", "200000", "-j1", "--no-fast", code=1)["failure"], failure)
        again = self.stress("--round", str(failure["round"]), code=1)
        self.assertEqual((again["runs"], again["failure"]), (1, failure))
        self.stress("--round", str(failure["round"] - 1), code=0)

    def test_a_fault_that_only_fast_runs_have_is_no_failure(self):
        for role, name, body in [
            ("tested", "bad.c", {"bad": "b += in_batch && a % 97 == 50;"}),
            ("tested", "bad.c", {"bad": "if (in_batch && a % 97 == 50) abort();"}),
            ("trusted", "main.c", {"trusted": "b += in_batch && a % 97 == 50;"}),
        ]:
            with self.subTest(body):
                self.programs(**body)
                report = self.stress("--runs", "3000", code=0)
                self.assertEqual((report["runs"], self.ways(report)[role]), (3000, "plain"))
                (warning,) = report["warnings"]
                self.assertEqual(warning["code"], "fast_rounds_off")
                self.assertIn(name, warning["message"])

    def test_the_sample_finds_a_difference_that_both_programs_share(self):
        self.programs("b += in_batch;", "b += in_batch + 0;")
        report = self.stress("--runs", "3000", code=0)
        self.assertEqual([note["code"] for note in report["warnings"]], ["fast_rounds_off"] * 2)

    def test_a_timed_search_turns_to_maximal_inputs_however_dear_the_tiny_ones(self):
        self.problem(description='input: [n, "a[n]"]\nwhere: 1 <= n <= 1e5; 1 <= a <= 9')
        self.write("main.c", "int main(void) { return 0; }")
        self.write("bad.c", """
            #include <stdio.h>
            #include <unistd.h>
            int main(void) { int n; scanf("%d", &n); return n < 20 ? usleep(30000) : n == 100000; }
        """)
        report = self.stress("--for", "100s", "--no-fast", "-j1", code=1)
        self.assertEqual((report["failure"]["round"] % 1024, report["failure"]["values"]), (256, 100001))
        self.assertLess(report["runs"], report["failure"]["round"])


if __name__ == "__main__":
    main()
