"""Every way in which a run can end, and the figures reported for it."""

import os
import resource
import socket

from harness import main, sum_c
from modes import BOTH, NOBODY_IN_BOTH, UNCONFINED, in_modes

ROOMY = "limits: {time: 10s, memory: 256MiB, output: 2MiB}"
FEW_MEGABYTES = 4 * 1024


@in_modes(BOTH, NOBODY_IN_BOTH, UNCONFINED)
class Runs:
    def behave(self, verdicts, *arguments, problem=ROOMY):
        return self.expect(self.fixture("misbehave.c"), verdicts, *arguments, problem=problem)

    def test_waiting_is_an_idle_tle(self):
        runs = self.behave({"sleep": "TLE", "doze": "TLE"}, problem="limits: {time: 0.1s}")
        for run in runs.values():
            self.assertIn("idle", run["message"])

    def test_keeping_the_supervisor_busy_uses_up_the_wall_time(self):
        run = self.behave({"pester": "TLE"}, problem="limits: {time: 0.2s}")["pester"]
        self.assertTrue(run["stopped"])

    def test_computing_is_stopped_by_cpu_time(self):
        cases = {"spin": "TLE", "spin-in-thread": "TLE", "flood-errors": "TLE"}
        for run in self.behave(cases, problem="limits: {time: 0.04s}").values():
            self.assertGreaterEqual(run["cpu_ms"], 60)
            self.assertNotIn("idle", run["message"])

    def test_memory_past_the_limit_is_mle(self):
        ways = "touch-and-free fill-global recurse-endlessly recurse-sparsely grow-after-main"
        limits = "limits: {time: 10s, memory: 64MiB}"
        self.behave(dict.fromkeys([*ways.split(), "many-threads"], "MLE"), problem=limits)
        self.behave({"touch-and-free": "MLE"})

    def test_memory_is_what_was_touched(self):
        ways = ("touch-100", "recurse-deep", "recurse-deep-in-thread", "map-input")
        runs = self.behave(dict.fromkeys(ways, "AC"))
        self.assertAlmostEqual(runs["touch-100"]["memory_kib"], 102400, delta=FEW_MEGABYTES)

    def test_a_small_run_is_small_whatever_came_before(self):
        inputs = ["touch-200", "tiny", "stream " + "x" * 30_000_000, "tiny again"]
        run = self.judge(self.fixture("misbehave.c"), inputs, "-j1", problem=ROOMY, code=0)
        figures = [each["memory_kib"] for each in run.solution["runs"]]
        self.assertGreater(figures[0], 200 * 1024)
        self.assertLess(max(figures[1:]), FEW_MEGABYTES)

    def test_output_is_bounded(self):
        ways = ("flood", "flood-unmoved", "flood-file", "fill-folder", "many-files")
        self.behave({**dict.fromkeys(ways, "OLE"), "chatter": "AC"})

    def test_a_bad_end_after_the_right_answer_is_re(self):
        named = {"return-1": "exit code 1", "crash": "SIGSEGV", "abort": "SIGABRT"}
        for word, run in self.behave(dict.fromkeys(named, "RE")).items():
            self.assertIn(named[word], run["message"])

    def test_files_in_any_case_and_inputs_with_lf(self):
        self.behave({"odd-case": "AC", "no-cr\r\nsecond line\r": "AC"})


@in_modes(BOTH)
class Crowds:
    def test_128_workers_under_a_soft_limit_of_1024_descriptors(self):
        if resource.getrlimit(resource.RLIMIT_NOFILE)[1] < 4096:
            self.skipTest("the hard limit on descriptors is under 4096")
        self.write("check.c", "int main() {}")
        checker = "checker: {program: check.c, protocol: testlib}"
        wrapper = ("sh", "-c", 'ulimit -S -n 1024 && exec "$@"', "sh")
        source = self.write("a.c", sum_c("usleep(200000);"))
        inputs = [f"{number} 0" for number in range(256)]
        run = self.judge(source, inputs, "-j128", problem=checker, wrapper=wrapper, code=0)
        self.assertEqual(run.json["throughput"]["workers"], 128)
        self.assertEqual(run.verdicts, ["AC"] * 256)

    def test_descriptors_on_their_way_elsewhere_stop_no_supervisor(self):
        """The kernel counts them per user, so many supervisors that start at once add up."""
        sender, receiver = socket.socketpair()
        with sender, receiver, open(os.devnull) as nothing:
            socket.send_fds(sender, [b"x"], [nothing.fileno()] * 200)
            self.judge(self.write("a.c", sum_c()), ["1 2"], answer="3", code=0)


@in_modes(BOTH)
class Habits:
    def test_the_real_verdict_comes_with_a_note(self):
        cases = {
            "%I64d": (sum_c('printf("%I64d", 1LL << 40);'), "WA"),
            "conio.h": ("#include <conio.h>\n" + sum_c("getch();"), "CE"),
            'system("pause")': (sum_c('system("pause");'), "AC"),
        }
        for habit, (source, verdict) in cases.items():
            run = self.judge(self.write("a.c", source), ["1 2"], answer="3")
            self.assertEqual(run.solution["verdict"], verdict)
            self.assertIn(habit, "".join(run.warnings("windows_habit")))


if __name__ == "__main__":
    main()
