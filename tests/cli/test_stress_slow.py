"""`stress --slow` and `bench --worst`. Searches are bounded by recipes, and slow runs never end in time."""

from harness import main
from sums import SumCase

ARRAY = 'input: [n, "a[n]"]\nwhere: 1 <= n <= {}; 1 <= a <= 1e15'
PROGRAM = """
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    long long a[1000000];
    volatile long long sink;
    int main(void) {
        int n;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%lld", &a[i]);
        BODY
        puts("0");
    }
"""
# Looks back over the falling run that ends at each value: linear on random inputs.
FALLING = "for (int i = 0; i < n; i++) for (int j = i; j && a[j - 1] > a[j]; j--) sink++;"


class Slow(SumCase):
    def array(self, body, rest="", size=200000, limit=0.3):
        self.problem(f"limits: {{time: {limit}}}\n{rest}", description=ARRAY.format(size))
        self.write("slow.c", PROGRAM.replace("BODY", body))

    def slow(self, *arguments, code, runs=20000, solution="slow.c"):
        common = ("--slow", "--runs", str(runs), "--out", "slow.in", "--json")
        return self.setjudge("stress", ".", solution, *common, *arguments, code=code).json

    def values(self):
        return [int(word) for word in (self.dir / "slow.in").read_text().split()[1:]]

    def test_a_worst_case_is_found_and_its_entry_gives_the_same_input(self):
        subtasks = "subtasks: [{points: 1, where: n <= 5}, {points: 1}]\n"
        self.array(FALLING, subtasks)
        report = self.slow(code=1)
        slowest = report["slowest"]
        self.assertEqual((slowest["file"], slowest["over_limit"], report["failure"]), ("slow.in", True, None))
        self.assertLess(report["runs"], 20000)
        self.array(FALLING, f"{subtasks}tests:\n- {slowest['entry']}")
        self.setjudge("gen", ".", "--out", "made", code=0)
        made = [path.read_bytes() for path in self.dir.glob("made/*.in")]
        self.assertTrue((self.dir / "slow.in").read_bytes() in made)

    def test_the_solutions_own_constants_are_steps(self):
        self.array(
            """
            for (int i = 1; i < n; i++) {
                if (a[i] != a[i - 1] && (a[i] - a[i - 1]) % 777781 == 0) for (int j = 0; j < i; j++) sink++;
            }"""
        )
        self.slow(code=1)
        values = self.values()
        self.assertGreater(sum(a != b and (a - b) % 777781 == 0 for a, b in zip(values, values[1:])), 1000)

    def test_time_in_library_code_counts(self):
        # The same blocks run whatever the values are.
        self.array(
            """static char room[1 << 24];
            for (int i = 1; i < n; i++) memmove(room + 1, room, (size_t)(a[i] + 1 == a[i - 1]) * i * 64);
            sink = room[n];"""
        )
        self.assertTrue(self.slow(code=1)["slowest"]["over_limit"])

    def test_without_coverage_it_goes_by_time(self):
        cubic = "for (long long i = 0; i < 1LL * n * n * n; i++) sink++;"
        self.array(f"if (n > 3 && a[0] == a[1] && a[1] == a[n - 1]) {cubic}", size=5000)
        run = self.setjudge("stress", ".", "slow.c", "--slow", "--runs", "5000", "--no-fast", code=1)
        self.assertRegex(run.out, r"screened by CPU time(.|\n)*TLE(.|\n)*- \{shape: ")

    def test_a_quick_solution_passes_and_inputs_stay_valid(self):
        self.write("odd.c", PROGRAM.replace("BODY", "if (a[0] % 2 == 0) return 1;"))
        subtasks = "subtasks: [{points: 1, where: n <= 50, validator: odd.c}, {points: 1}]"
        self.array("while (a[0] % 2 == 0 || n > 50) sink++;", subtasks, limit=5)
        report = self.slow("--subtask", "1", code=0, runs=30)
        self.assertEqual((report["runs"], report["slowest"]["over_limit"]), (30, False))
        self.assertIn("subtask: 1", report["slowest"]["entry"])
        self.assertEqual(self.values()[0] % 2, 1)

    def test_a_crash_is_named(self):
        self.array("abort();", size=100, limit=5)
        warnings = {note["code"]: note["message"] for note in self.slow(code=0, runs=5)["warnings"]}
        self.assertRegex(warnings["slow_search_failure"], r"RE on \{seed: 1\}: SIGABRT")

    def test_what_does_not_apply_is_refused(self):
        self.array("")
        self.assertIn("--slow takes none of", self.setjudge("stress", ".", "slow.c", "--slow", "--keep", code=2).err)
        self.assertIn("add --worst", self.setjudge("bench", ".", "--for", "1s", code=2).err)
        self.write_tests(("1 2\n", "3\n"))
        self.assertIn("from `input`", self.setjudge("stress", "tests", "slow.c", "--slow", code=2).err)

    def test_a_plain_stress_has_no_slowest(self):
        self.problem()
        self.assertIsNone(self.setjudge("stress", ".", "main.c", "--runs", "1", "--json", code=0).json["slowest"])

    def test_growth_of_the_worst_case(self):
        self.array(FALLING, "tests: [{where: n = 1}]", size=131072)
        arguments = ("bench", ".", "slow.c", "--runs", "1", "--worst", "--for", "10min", "--json")
        solution = self.setjudge(*arguments).json["solutions"][0]
        self.assertFalse(any(rung["stopped"] for rung in solution["growth"]["ladder"]))
        self.assertGreater(solution["worst_growth"]["exponent"], 1.5)
        self.assertIn("shape", solution["worst_growth"]["entry"])

    def test_growth_names_the_sizes_that_it_skips(self):
        self.problem("validator: long.c\ntests: [{where: n = 40}]", description=ARRAY.format(64))
        self.write("long.c", '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); return n < 10; }')
        warnings = self.setjudge("bench", ".", "--runs", "1", "--growth", "--json").json["warnings"]
        skipped = [note["message"] for note in warnings if note["code"] == "growth_size_skipped"]
        self.assertRegex(skipped[0], "leaves out n = 4, 8, where")


if __name__ == "__main__":
    main()
