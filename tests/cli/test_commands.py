"""The command line, the terminal, the workers' placement, `new` and `doctor`."""

import os
import pty
import re
import subprocess

from harness import ROOT, SETJUDGE, main
from sums import SumCase, cases

COMMANDS = "check gen validate judge stress bench grade export new doctor cache".split()
PRINT_CPUS = """
    unsigned long mask[16] = {0};
    syscall(SYS_sched_getaffinity, 0, sizeof mask, mask);
    for (int cpu = 0; cpu < 1024; cpu++) if (mask[cpu / 64] >> cpu % 64 & 1) fprintf(stderr, "cpu%d ", cpu);
    usleep(50000);
    return 1;
"""


class Usage(SumCase):
    def test_every_command_has_help_and_every_option_is_documented(self):
        manual = (ROOT / "docs/commands.md").read_text()
        for command in COMMANDS:
            self.assertIn(f"  {command} ", self.setjudge("--help", code=0).out)
            text = self.setjudge(command, "--help", code=0).out
            self.assertIn(f"Usage: setjudge {command}", text)
            for option in re.findall(r"--[a-z-]+", text):
                self.assertIn(option, manual)

    def test_bad_usage_is_exit_2_with_json_too(self):
        for arguments, words in [
            (["chek"], "did you mean `check`"),
            (["check", "--rerum"], "did you mean --rerun"),
            (["check", "nothing"], "maze, pick or skills"),
            (["judge", "pick"], "too few"),
            (["judge", "pick", "none.c"], "none.c"),
            (["check", "pick", "-j0"], "from 1 to"),
            (["check", "pick", "--time-limit", "soon"], "--time-limit"),
            (["check", "pick", "--seed", "-1"], "--seed"),
            (["check", "pick", "--isolation", "none"], "--no-sandbox"),
        ]:
            run = self.setjudge(*arguments, "--json", code=2)
            self.assertIn(words, run.err)
            self.assertEqual((run.json["version"], run.json["ok"]), (1, False))

    def on_terminal(self, extra):
        leader, follower = pty.openpty()
        environment = {**self.environment({"TERM": "xterm", "NO_COLOR": ""}), **extra}
        command = [SETJUDGE, "judge", ".", "slow.c", "--rerun"]
        with subprocess.Popen(command, cwd=self.dir, env=environment, stdout=follower, stderr=follower):
            os.close(follower)
            screen = b""
            try:
                while chunk := os.read(leader, 4096):
                    screen += chunk
            except OSError:
                os.close(leader)
        return screen.decode()

    def test_a_terminal_gets_a_bar_and_colour_and_a_pipe_neither(self):
        self.problem(cases(1), slow='usleep(700000); fputs("\\033[2J", stderr); return 1;')
        screen = self.on_terminal({})
        self.assertRegex(screen, r"\r\[-+\] 0/1 judging")
        self.assertIn("\033[1;31mRE", screen)
        self.assertNotIn("\033[2J", screen)
        self.assertNotRegex(self.on_terminal({"NO_COLOR": "1"}), r"\033\[[0-9;]*m")
        self.assertNotRegex(self.setjudge("judge", ".", "slow.c", "--rerun").text, "[\033\r]")

    def test_a_new_problem_passes_at_once_and_overwrites_nothing(self):
        self.setjudge("new", "Bài 1", code=0)
        run = self.setjudge("check", "--json", cwd=self.dir / "Bài 1", code=0)
        self.assertEqual(run.problem["name"], "Bài 1")
        self.assertEqual(run.warnings("bound_not_reached"), [])
        self.assertIn("exists already", self.setjudge("new", "Bài 1", code=2).err)

    def test_doctor(self):
        report = self.setjudge("doctor", "--json", code=0, env={"HWLOC_SYNTHETIC": "pack:2 core:2 pu:2"}).json
        self.assertEqual((report["cores"], report["threads"]), (4, 8))
        self.assertIn(report["isolation"], ("namespaces", "landlock"))
        self.assertIn("smt", [note["code"] for note in report["warnings"]])
        self.assertRegex(self.setjudge("doctor", code=0).out, r"\n  c +gcc")


class Placement(SumCase):
    def cpus_used(self, *arguments, **options):
        self.problem(cases(*range(1, 25)), where="\n#include <sys/syscall.h>\n" + PRINT_CPUS)
        run = self.judge("where.c", "--all", "--rerun", *arguments, **options)
        used = [re.findall(r"cpu(\d+)", r["message"]) for r in run.solution["runs"]]
        self.assertEqual({len(cpus) for cpus in used}, {1})
        return run.json["throughput"]["workers"], {int(cpus[0]) for cpus in used}

    def test_taskset_is_respected(self):
        last = max(os.sched_getaffinity(0))
        self.assertEqual(self.cpus_used(preexec_fn=lambda: os.sched_setaffinity(0, {last})), (1, {last}))

    def test_openmp_variables_change_nothing(self):
        cpus = self.setjudge("doctor", "--json").json["worker_cpus"]
        hostile = {"OMP_PROC_BIND": "true", "OMP_PLACES": "cores", "OMP_THREAD_LIMIT": "1", "OMP_DYNAMIC": "true"}
        workers, used = self.cpus_used(env=hostile)
        self.assertEqual(workers, len(cpus))
        self.assertLessEqual(used, set(cpus))
        self.assertGreaterEqual(len(used), min(len(cpus), 2))

    def test_128_workers(self):
        self.problem("tests: [{count: 400}]")
        run = self.judge("main.c", "-j128", code=0)
        self.assertEqual((run.json["throughput"]["workers"], run.json["throughput"]["runs"]), (128, 400))


if __name__ == "__main__":
    main()
