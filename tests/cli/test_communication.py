"""Communication tasks: a manager, and one or more processes of the solution."""

import re
import subprocess

from harness import ROOT, Case, burn, main
from modes import BOTH, NOBODY_IN_BOTH, ModeCase, in_modes

PROGRAMS = ROOT / "tests/fixtures/communication"

# A test's input is what the manager does and what it orders the last process to do.
RIGHT = {
    "plain add": "AC",
    "reads-first add": "AC",
    "late add": "AC",
    "lazy add": "AC",
    "closes read-all": "AC",
    "floods add": "AC",
    "plain chatter": "AC",
    "halves add": "PC",
}
SOLUTION_FAILS = {
    "plain wrong": "WA",
    "plain wrong-crash": "WA",
    "plain quit": "WA",
    "plain hang-up": "WA",
    "plain crash": "RE",
    "trusts crash": "RE",
    "floods crash": "RE",
    "plain add-crash": "RE",
    "absent add": "WA",
}
MANAGER_FAILS = {"crashes add": "JE", "fails add": "JE", "overrates add": "JE", "trusts quit": "JE"}


def problem(processes, io, time="2s"):
    return (
        f"type: communication\nlimits: {{time: {time}, memory: 64M}}\n"
        f"manager: {{program: manager.c, processes: {processes}, io: {io}}}"
    )


def copy_programs(case):
    for name in ("manager.c", "process.c"):
        case.write(name, (PROGRAMS / name).read_bytes())


@in_modes(BOTH, NOBODY_IN_BOTH)
class Verdicts:
    def test_the_verdict_comes_from_the_side_that_failed_first(self):
        copy_programs(self)
        for io in ("fifos",) if self.as_nobody else ("streams", "fifos"):
            with self.subTest(io):
                cases = {**RIGHT, **SOLUTION_FAILS, **MANAGER_FAILS}
                runs = self.expect("process.c", cases, problem=problem(2, io))
                self.assertEqual(runs["halves add"]["message"], "Output is partially correct")
                self.assertRegex(runs["trusts crash"]["message"], "^process 1: SIGABRT")
                self.assertRegex(runs["crashes add"]["message"], "^the manager failed: SIGABRT")


class Processes(ModeCase):
    def setUp(self):
        super().setUp()
        copy_programs(self)

    def test_one_process_gets_no_index_and_sixteen_get_theirs(self):
        for processes, io in ((1, "streams"), (1, "fifos"), (16, "fifos")):
            with self.subTest(processes=processes, io=io):
                cases = {"plain add": "AC", "plain wrong": "WA"}
                self.expect("process.c", cases, problem=problem(processes, io))

    def test_fifos_may_be_used_the_other_way_round(self):
        source = (PROGRAMS / "process.c").read_text()
        swapped = source.replace("argv[1]", "argv[0 + 2]").replace("argv[2]", "argv[1]")
        self.write("swapped.c", swapped.encode())
        self.expect("swapped.c", {"swapped add": "AC"}, problem=problem(1, "fifos"))

    def test_a_process_that_never_opens_its_fifos_holds_nobody_up(self):
        for body, verdict in (("return 0;", "WA"), ("return 3;", "RE")):
            self.write("never.c", f"int main(void) {{ {body} }}")
            cases = {"plain add": verdict, "floods add": verdict}
            self.expect("never.c", cases, problem=problem(2, "fifos"))

    def test_limits_stop_a_process_and_spare_it_the_managers_time(self):
        cases = {"trusts spin": "TLE", "trusts wait": "TLE", "slow add": "AC"}
        runs = self.expect("process.c", cases, problem=problem(1, "fifos", time="0.1s"))
        self.assertRegex(runs["trusts wait"]["message"], "^idle")
        self.expect("process.c", {"trusts hog": "MLE"}, problem=problem(2, "fifos"))

    def test_times_and_memory_add_up_but_only_the_time_is_limited_in_sum(self):
        work = f"""{burn(0.12)}
            volatile char *own = malloc(40 << 20);
            for (int i = 0; i < 40 << 20; i += 4096) own[i] = 1;
            int a = 0"""
        source = (PROGRAMS / "process.c").read_text().replace("int a = 0", work)
        self.write("busy.c", source.encode())
        run = self.expect("busy.c", {"plain add": "AC"}, problem=problem(2, "streams"))["plain add"]
        self.assertGreater(run["cpu_ms"], 240)
        self.assertGreater(run["memory_kib"], 80 << 10)
        self.expect("busy.c", {"plain add": "TLE"}, problem=problem(2, "streams", time="0.23s"))

    def test_a_closed_fifo_is_noticed_without_a_seccomp_listener(self):
        without = self.dir / "without"
        subprocess.run(["cc", "-o", without, self.fixture("without.c")], check=True)
        cases = {"closes read-all": "AC", "late add": "AC", "floods add": "AC", "plain hang-up": "WA"}
        self.expect("process.c", cases, problem=problem(2, "fifos"), wrapper=(without, "listener"))


ENCODE = r"""
    #include <stdio.h>
    #include <stdlib.h>
    int main(int argc, char **argv) {
        char code[21] = "";
        int number = 0;
        if (argv[1][0] == '1') return scanf("%20s", code) != 1 || printf("%ld\n", strtol(code, 0, 2)) < 0;
        if (scanf("%d", &number) != 1) return 1;
        for (int bit = BITS - 1; bit >= 0; bit--) putchar('0' + (number >> bit & 1));
        puts("");
    }
"""
NUMBERS = """
name: bits
input: n
where: 0 <= n <= 1000
tests: [{where: n = 3}, {where: n = 5}]
solutions: [{file: main.c, role: main}]
manager: {program: manager.c, processes: 2}
"""


class Commands(Case):
    """The manager is the one in the documentation. short.c sends too few bits for 256 and more."""

    def setUp(self):
        super().setUp()
        page = (ROOT / "docs/communication.md").read_text()
        self.manager = re.search(r"```c\n(.*?)```", page, re.S)[1]
        self.write("manager.c", self.manager)
        self.write("main.c", ENCODE.replace("BITS", "10"))
        self.write("short.c", ENCODE.replace("BITS", "8"))
        self.write("bits.yaml", NUMBERS + "checker: tokens")

    def assert_stress_finds_256(self):
        self.setjudge("stress", "bits.yaml", "short.c", "--out", "found.in", code=1)
        self.assertEqual((self.dir / "found.in").read_text(), "256\n")

    def test_check_grade_bench_and_stress(self):
        self.assertEqual(self.setjudge("check", "bits.yaml", "--json", code=0).solution["score"], 100)
        self.write("class/An/bits.c", ENCODE.replace("BITS", "2"))
        self.assertRegex(self.setjudge("grade", "bits.yaml", "class", "--json").out, r'"verdict": "WA"')
        self.setjudge("bench", "bits.yaml", "--runs", "2", code=0)
        self.assert_stress_finds_256()

    def test_a_checker_judges_what_the_manager_prints(self):
        self.write("manager.c", self.manager.replace('puts(decoded == number ? "1" : "0")', 'printf("%d\\n", decoded)'))
        self.write("bits.yaml", NUMBERS + "checker: {compare: tokens}")
        self.write("tiny.c", ENCODE.replace("BITS", "2"))
        self.assertEqual(self.setjudge("judge", "bits.yaml", "tiny.c", "--json").verdicts, ["AC", "WA"])
        self.assert_stress_finds_256()

    def test_a_comparison_needs_answers(self):
        without_main = NUMBERS.replace("solutions: [{file: main.c, role: main}]", "")
        self.write("bits.yaml", without_main + "checker: {compare: tokens}")
        self.assertIn("role: main", self.setjudge("judge", "bits.yaml", "main.c", code=2).err)
        self.assertIn("--against", self.setjudge("stress", "bits.yaml", "main.c", code=2).err)

    def test_an_exception_in_a_thread_of_any_process_is_shown(self):
        self.write(
            "thread.py",
            """
            import sys, threading
            threading.Thread(target=lambda: print(int(input()) // (1 - int(sys.argv[1])) % 2, flush=True)).start()
            """,
        )
        for run in self.setjudge("judge", "bits.yaml", "thread.py", "--all", "--json").solution["runs"]:
            self.assertEqual(run["verdict"], "WA")
            self.assertIn("Exception in thread", run["message"])

    def test_keys_that_cannot_be_met_are_refused(self):
        for keys, cause in (
            ("type: communication", "`manager` is missing"),
            ("manager: manager.c", "a manager is named under `program`"),
            ("manager: {program: manager.c, processes: 17}", "16"),
            ("manager: {program: manager.c}\ntype: batch", "cannot have an `interactor` or a `manager`"),
            ("manager: {program: manager.c}\ninteractor: {program: main.c}", "cannot have both"),
        ):
            self.write("bad.yaml", keys)
            error = self.setjudge("check", "bad.yaml", code=2).err
            for part in (cause, "bad.yaml:", "remedy"):
                self.assertIn(part, error)


if __name__ == "__main__":
    main()
