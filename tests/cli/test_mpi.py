"""setjudge-mpi, on loopback only. Each rank has its own cache, and only rank 0 is in the work folder."""

import os
import re
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import SETJUDGE, Run, burn, main, sum_c
from sums import SumCase, cases, wait_for_results, without_figures

PROGRAM = SETJUDGE.with_name("setjudge-mpi")
LAUNCH = (
    "mpirun --allow-run-as-root --oversubscribe --mca pml ob1 --mca btl self,tcp "
    "--mca btl_tcp_if_include lo"
).split()
# Open MPI 5 refuses this option, and needs no such connection between ranks on one host.
if re.search(r"\) [1-4]\.", subprocess.getoutput("mpirun --version")):
    LAUNCH += ["--mca", "oob_tcp_if_include", "lo"]
RANK = """
    #!/bin/sh
    rank=$OMPI_COMM_WORLD_RANK
    echo $$ > "pid$rank"
    export XDG_CACHE_HOME="$PWD/cache$rank"
    # Open MPI does not free what it allocates at start-up.
    export ASAN_OPTIONS="$ASAN_OPTIONS:detect_leaks=0"
    if [ "$rank" != 0 ]; then cd / && eval "$OTHER_RANKS"; fi
    exec "$@"
"""
ARRAY = 'input: [n, "a[n]"]\nwhere: 2 <= n <= 3000; 1 <= a <= 1000'
SUBTASKS = "subtasks: [{points: 30, where: n <= 9}, {points: 70}]\n"


@unittest.skipUnless(PROGRAM.exists() and shutil.which("mpirun"), "needs Open MPI")
class Ranks(SumCase):
    def launch(self, ranks, *arguments, others="", binding="none"):
        self.write("rank.sh", RANK).chmod(0o755)
        command = [*LAUNCH, "--bind-to", binding, "-n", str(ranks), "./rank.sh", PROGRAM, *arguments, "--json"]
        process = subprocess.Popen(
            command,
            cwd=self.dir,
            env=self.environment({"OTHER_RANKS": others}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.terminate)
        return process

    def finish(self, process, code=None):
        out, err = process.communicate(timeout=600)
        run = Run(subprocess.CompletedProcess([], process.returncode, out, err))
        self.assertTrue(run.code == code or (code is None and run.code), (run.code, run.text[-3000:]))
        return run

    def mpi(self, ranks, *arguments, code, **options):
        return self.finish(self.launch(ranks, *arguments, **options), code)

    def blobs(self, rank):
        return list((self.dir / f"cache{rank}/setjudge/blobs").glob("*"))

    def test_any_number_of_ranks_gives_the_results_of_one_process(self):
        self.write("check.c", """
            #include <stdio.h>
            int main(int count, char **words) {
                int found = 0, right = 0;
                fscanf(fopen(words[2], "r"), "%d", &found);
                fscanf(fopen(words[3], "r"), "%d", &right);
                return found != right;
            }
        """)
        self.write("sum.py", "import sys\nn, a = map(int, sys.stdin.read().split()[:2])\nprint(n + a)\n")
        bodies = {"big": "usleep(9000); b += a > 2000;", "odd": "usleep(9000); if (b % 7 == 0) abort();"}
        listed = "- big.c\n- odd.c\n- {file: sum.py, score: 100}"
        rest = SUBTASKS + "checker: {program: check.c, protocol: testlib}"
        self.problem(rest, listed, description=ARRAY, main="usleep(9000);", **bodies)
        expected = without_figures(self.check(code=0).json)
        for ranks in (1, 2, 4):
            report = self.mpi(ranks, "check", "--rerun", "-j1", code=0).json
            self.assertEqual(without_figures(report), expected)
            self.assertEqual(report["throughput"]["workers"], ranks)
            self.assertTrue(report["problems"][0]["solutions"][0]["runs"][0]["host"])
        programs = list((self.dir / "cache1/setjudge/programs").glob("?" * 32))
        self.assertTrue(self.blobs(1) and programs)
        for path in self.blobs(1) + programs:
            path.unlink()
            path.write_bytes(b"9 9\n")
        self.assertEqual(without_figures(self.mpi(2, "check", "--rerun", code=0).json), expected)
        self.assertEqual(self.mpi(2, "check", code=0).json["throughput"]["runs"], 0)

    def test_a_communication_task_whose_manager_is_told_the_subtask(self):
        self.write("manager.c", r"""
            #include <stdio.h>
            int main(int count, char **words) {
                int sums[2] = {0}, a = 0;
                scanf("%d", &a);
                for (int i = 0; i < 2; i++) {
                    FILE *to = fopen(words[2 + 2 * i], "w");
                    fprintf(to, "%d %d\n", a, i);
                    fclose(to);
                    fscanf(fopen(words[1 + 2 * i], "r"), "%d", &sums[i]);
                }
                puts(sums[1] != a + 1 ? "0" : words[5][0] == '2' ? "0.5" : "1");
            }
        """)
        rest = SUBTASKS + "manager: {program: manager.c $subtask, processes: 2}"
        self.problem(rest, description=ARRAY, main="usleep(9000);")
        report = self.mpi(2, "judge", ".", "main.c", "-j1", code=1)
        self.assertEqual(report.solution["score"], 65)
        self.assertTrue(list((self.dir / "cache1/setjudge/programs").glob("?" * 32)))
        self.mpi(2, "stress", ".", "main.c", "-j1", "--subtask", "1", "--runs", "100", code=0)

    def test_a_run_that_failed_on_another_rank_is_shown(self):
        self.problem("scoring: test\n" + cases(*range(1, 9)), off="usleep(100000); b += 500;")
        self.mpi(2, "judge", ".", "off.c", "-j1", "--html", "page.html", code=1)
        self.assertTrue(list((self.dir / "cache1/setjudge/programs").glob("?" * 32)))
        lines = re.findall(r"<samp class=\w+>(.*?)</samp>", (self.dir / "page.html").read_text())
        self.assertEqual(lines[3:], [line for a in range(1, 9) for line in (f"{a} 1", f"{a + 1}", f"{a + 501}")])

    def test_graders_and_outputs_reach_the_other_ranks(self):
        self.write("grader.c", '#include <stdio.h>\nint f(int);\nint main() { int a; scanf("%d", &a); printf("%d", f(a)); }')
        sources = [self.write(f"f{i}.c", f"int f(int a) {{ return a + {i}; }}").name for i in range(4)]
        self.problem("grader: {c: grader.c}\n" + cases(*range(1, 9)))
        self.write("main.c", "int f(int a) { return 1 + a; }")
        report = self.mpi(2, "judge", ".", *sources, "-j1", code=1).json
        self.assertEqual([one["score"] for one in report["problems"][0]["solutions"]], [0, 100, 0, 0])
        self.assertTrue(list((self.dir / "cache1/setjudge/programs").glob("?" * 32)))

        self.write("slow.c", "#include <stdio.h>\n#include <unistd.h>\nint main(int n, char **w) { usleep(100000); return getc(fopen(w[2], \"r\")) % 2; }")
        self.problem("type: output-only\nscoring: test\nchecker: {program: slow.c, protocol: testlib}\n" + cases(*range(1, 9)))
        self.write("main.c", sum_c())
        for number in range(8):
            self.write(f"mine/output_00{number}.txt", f"{number}{'x' * 200}")
        report = self.mpi(2, "judge", ".", "mine", "-j1", code=1).json
        self.assertEqual([run["verdict"] for run in report["problems"][0]["solutions"][0]["runs"]], ["AC", "WA"] * 4)
        self.assertTrue(self.blobs(1))

    def test_ranks_on_one_machine_divide_its_cores(self):
        self.problem(cases(1))
        cores = self.setjudge("doctor", "--json").json["workers"]
        for ranks in (2, 4):
            report = self.mpi(ranks, "judge", ".", "main.c", code=0).json
            self.assertEqual(report["throughput"]["workers"], max(cores, ranks))

    def test_a_rank_bound_to_one_core_of_many_is_warned_of(self):
        if self.setjudge("doctor", "--json").json["cores"] < 2:
            self.skipTest("needs two cores")
        self.problem(cases(1))
        report = self.mpi(1, "check", code=0, binding="core").json
        self.assertEqual([note["code"] for note in report["warnings"]], ["bound_rank"])

    def test_another_cpu_model_is_named_and_its_near_misses_are_settled_on_rank_0(self):
        self.problem("limits: {time: 0.5}\n" + cases(*range(1, 5)), close=burn(0.36))
        other = "export HWLOC_SYNTHETIC='core:2 pu:1'"
        report = self.mpi(2, "judge", ".", "close.c", "-j1", code=0, others=other).json
        self.assertIn("mixed_cpus", [note["code"] for note in report["warnings"]])
        self.assertGreater(report["throughput"]["runs"], 4)

    def test_stress_finds_the_same_round(self):
        self.problem(description=ARRAY, bad="b += a == 37 || a == 38;")
        arguments = ("stress", ".", "bad.c", "--runs", "50000", "--out", "found.in")
        expected = self.setjudge(*arguments, "--json", code=1).json["failure"]
        self.assertEqual(self.mpi(4, *arguments, code=1).json["failure"], expected)
        self.assertEqual(self.mpi(2, "stress", ".", "main.c", "--runs", "700", code=0).json["runs"], 700)

    def test_stress_plays_fast_rounds_on_every_rank(self):
        self.problem(other="a += 0;")
        report = self.mpi(3, "stress", ".", "other.c", "--runs", "20000", code=0).json
        self.assertEqual((report["runs"], [p["way"] for p in report["programs"]]), (20000, ["reset"] * 2))
        self.assertGreater(self.mpi(2, "stress", ".", "other.c", "--for", "1s", code=0).json["runs"], 0)

    def test_stress_repairs_inputs_and_keeps_promises_on_every_rank(self):
        self.write("fix.c", '#include <stdio.h>\nint main(void) { int a; scanf("%d", &a); printf("%d %d", a, a); }')
        self.write("any.c", "int main(void) { return 0; }")
        description = "input: a b\nwhere: 1 <= a, b <= 1000; answer > 10\nrepair: fix.c"
        subtasks = "subtasks: [{points: 1, validator: any.c}, {points: 1}]"
        self.problem(subtasks, description=description, odd="b += a != b || a <= 5;")
        self.assertEqual(self.mpi(3, "stress", ".", "odd.c", "--runs", "200", code=0).json["runs"], 200)

    def test_harden_finds_the_same_tests_on_every_rank(self):
        tests = SUBTASKS + "tests: [{subtask: 1, size: smallest}]"
        self.problem(tests, "- {file: bad.c, score: 0}", description=ARRAY, bad="b += a == 7 && b % 9 == 4;")
        arguments = ("harden", ".", "--rounds", "2000", "--dry-run")
        expected = self.setjudge(*arguments, "--json", code=0).json
        report = self.mpi(3, *arguments, code=0).json
        self.assertEqual((report["rounds"], report["solutions"]), (2000, expected["solutions"]))
        # The later choices depend on which input is the slowest, which is up to the clock.
        self.assertEqual(report["added"][0], {**expected["added"][0], "reason": "stops bad.c"})

    def test_the_slowest_input_is_sought_on_every_rank(self):
        description = 'input: [n, "a[n]"]\nwhere: 1 <= n <= 2000; 1 <= a <= 1e9'
        self.problem(description=description)
        report = self.mpi(3, "stress", ".", "main.c", "--slow", "--runs", "600", "--out", "slow.in", code=0).json
        self.assertEqual((report["runs"], report["slowest"]["over_limit"]), (600, False))
        self.setjudge("validate", ".", "slow.in", code=0)
        self.problem("limits: {time: 0.1}", description=description, hang="while (a > 1000 && b == 1) {}")
        report = self.mpi(3, "stress", ".", "hang.c", "--slow", "--runs", "9000", code=1).json
        self.assertTrue(report["slowest"]["stopped"])

    def test_grade(self):
        self.write_tests(*[(f"{a} 1\n", f"{a + 1}\n") for a in range(10)], folder="tasks/sum")
        for pupil in range(6):
            self.write(f"class/p{pupil}/sum.c", sum_c(f"b += a < {pupil};"))
        self.write("class/p6/sum.c", "nonsense")
        report = self.mpi(2, "grade", "tasks", "class", code=0).json
        self.assertEqual([pupil["total"] for pupil in report["contestants"]], [100, 90, 80, 70, 60, 50, 0])

    def test_errors_end_every_rank(self):
        self.assertFalse(self.mpi(2, "check", "nothing", code=2).json["ok"])
        self.problem(cases(1))
        run = self.mpi(2, "check", code=2, others="export SETJUDGE_CACHE_SIZE=lots")
        self.assertRegex(run.err, "rank 1 on .*SETJUDGE_CACHE_SIZE")

    def test_a_killed_rank_ends_the_job_and_the_same_command_resumes(self):
        self.write_tests(*[(f"{a} 1\n", f"{a + 1}\n") for a in range(40)])
        self.write("slow.c", sum_c("usleep(200000);"))
        job = ("judge", "tests", "slow.c", "-j1")
        process = self.launch(2, *job)
        wait_for_results(process, self.dir / "cache0")
        ranks = [int((self.dir / f"pid{rank}").read_text()) for rank in (0, 1)]
        family = list(ranks)
        for pid in family:
            for children in Path(f"/proc/{pid}/task").glob("*/children"):
                family += map(int, read_or_nothing(children).split())
        os.kill(ranks[1], signal.SIGKILL)
        run = self.finish(process)
        # Open MPI 5 ends rank 0 by itself, with no handler called, if it sees the socket close first.
        self.assertRegex(run.err, "the same command carries on|An error occurred in Socket closed")
        deadline = time.monotonic() + 60
        while any(map(is_running, family)) and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertEqual([pid for pid in family if is_running(pid)], [])
        self.assertLessEqual(self.mpi(2, *job, code=0).json["throughput"]["runs"], 39)

    def test_the_plain_program_does_not_link_mpi(self):
        self.assertNotIn(b"libmpi", SETJUDGE.read_bytes())


def read_or_nothing(path):
    try:
        return path.read_text()
    except OSError:
        return ""


def is_running(pid):
    state = read_or_nothing(Path(f"/proc/{pid}/stat")).rpartition(") ")[2]
    return bool(state) and state[0] != "Z"


if __name__ == "__main__":
    main()
