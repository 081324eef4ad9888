"""Machines that lack a feature, killed processes and bad disks."""

import os
import signal
import subprocess
import time
from pathlib import Path

from harness import SETJUDGE, main, sum_c
from modes import BOTH, FIXTURES, NOBODY_IN_BOTH, UNCONFINED, ModeCase, in_modes


def process_table():
    """Each live process's name and parent, by its id."""
    table = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            head, _, tail = path.read_text(errors="replace").rpartition(") ")
        except OSError:
            continue
        if tail and tail[0] not in "ZX":
            table[int(path.parent.name)] = (head.partition("(")[2], int(tail.split()[1]))
    return table


def descendants(root):
    table, family = process_table(), {}
    while more := {
        pid: entry
        for pid, entry in table.items()
        if pid not in family and (entry[1] == root or entry[1] in family)
    }:
        family.update(more)
    return family


@in_modes(BOTH, NOBODY_IN_BOTH, UNCONFINED)
class Kills:
    def wait_for(self, condition):
        deadline = time.monotonic() + 40
        while not (found := condition()):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)
        return found

    def start_until(self, source, name):
        """Returns the judge and its descendants, once one of them has the name."""

        def family():
            found = descendants(judge.pid)
            return found if any(entry[0] == name for entry in found.values()) else None

        judge = self.start_judge(source, ["linger"], problem="limits: {time: 30s}")
        return judge, self.wait_for(family)

    def assert_all_gone(self, family):
        self.wait_for(lambda: not family.keys() & process_table().keys())
        self.assertEqual(list(self.cache.glob("setjudge/tmp/run-*")), [])

    def test_nothing_survives_the_judge_during_a_run(self):
        judge, family = self.start_until(self.fixture("misbehave.c"), "lingering")
        os.killpg(judge.pid, signal.SIGKILL)
        self.assert_all_gone(family)

    def test_nothing_survives_the_judge_during_a_build(self):
        slow = "slow: {extensions: .slow, compile: [sh, -c, 'sleep 60; exit']}"
        self.write("config/setjudge/languages.yaml", slow)
        judge, family = self.start_until(self.write("a.slow", ""), "sleep")
        judge.kill()
        self.assert_all_gone(family)

    def kill_runs(self, count, supervisor):
        """Kills that many runs in a row, or their supervisors. Returns the finished job."""
        judge, family = self.start_until(self.fixture("misbehave.c"), "lingering")
        killed = set()

        def fresh():
            family.update(found := descendants(judge.pid))
            return [(p, e[1]) for p, e in found.items() if e[0] == "lingering" and p not in killed]

        for _ in range(count):
            ((program, parent),) = self.wait_for(fresh)
            killed.add(program)
            os.kill(parent if supervisor else program, signal.SIGKILL)
        run = self.finish(judge, code=3)
        self.assert_all_gone(family)
        return run

    def test_a_killed_supervisor_is_replaced_and_at_last_a_judge_error(self):
        self.assertEqual(self.kill_runs(4, supervisor=True).verdicts, ["JE"])

    def test_a_killed_solution_is_run_again_and_at_last_a_judge_error(self):
        run = self.kill_runs(4, supervisor=False)
        self.assertEqual(run.verdicts, ["JE"])
        self.assertIn("killed from outside", run.text)

    def test_a_solution_that_kills_itself_is_to_blame(self):
        source = self.write("a.c", sum_c("if (a) raise(SIGKILL); else kill(getpid(), SIGTERM);"))
        self.expect(source, {"1 2": "RE", "0 3": "RE"})


@in_modes(UNCONFINED)
class Children:
    def test_a_child_in_a_session_of_its_own_is_ended(self):
        note = self.dir / "pid"
        body = f"""
            int ready[2];
            pipe(ready);
            if (!fork()) {{ setsid(); fprintf(fopen("{note}", "w"), "%d", getpid()); fflush(0);
                            write(ready[1], "", 1); sleep(20); _exit(0); }}
            read(ready[0], ready, 1);
        """
        self.judge(self.write("a.c", sum_c(body)), ["1 2"], answer="3", code=0)
        self.assertNotIn(int(note.read_text()), process_table())


class Fallback(ModeCase):
    flags = ("--no-sandbox",)

    def setUp(self):
        super().setUp()
        self.flags = ()
        self.wrapper = self.cache / "without"
        if not self.wrapper.exists():
            subprocess.run(["cc", "-o", self.wrapper, FIXTURES / "without.c"], check=True)

    def need_mode(self, mode):
        if self.run_tool("doctor", "--isolation", mode).code != 0:
            self.skipTest(f"this machine has no {mode}")

    def test_namespaces_come_first(self):
        self.need_mode("namespaces")
        self.assertEqual(self.run_tool("doctor", "--json").json["isolation"], "namespaces")

    def test_landlock_takes_over(self):
        self.need_mode("landlock")
        for feature in ("namespaces", "mounts"):
            wrapper = (self.wrapper, feature)
            doctor = self.run_tool("doctor", "--json", wrapper=wrapper, code=0)
            self.assertEqual(doctor.json["isolation"], "landlock")
            deeds = {f"read {self.dir}/tests/1.ans": "AC"}
            self.expect(self.fixture("trespass.c"), deeds, answer="denied", wrapper=wrapper)

    def test_a_mode_that_is_asked_for_is_never_swapped(self):
        source = self.fixture("misbehave.c")
        for mode in ("namespaces", "landlock"):
            wrapper = (self.wrapper, mode)
            run = self.judge(source, ["x"], "--isolation", mode, wrapper=wrapper, code=3)
            self.assertIn(f"isolation by {mode} is not available", run.text)

    def test_without_either_it_takes_no_sandbox(self):
        source = self.fixture("misbehave.c")
        for features in ("namespaces,landlock", "seccomp"):
            wrapper = (self.wrapper, features)
            self.assertIn("--no-sandbox", self.judge(source, ["x"], wrapper=wrapper, code=3).text)
            self.judge(source, ["odd-case"], "--no-sandbox", wrapper=wrapper, code=0)

    def test_without_a_listener_the_usual_spellings_and_the_sources_own_work(self):
        self.need_mode("auto")
        body = """
            if (!fopen("POST.INP", "r") || !fopen("post.inp", "r")) return 7;
            if (!fopen("PoSt" ".inp", "r")) return 7;
            freopen("pOsT.oUt", "w", stdout);
        """
        source = self.write("a.c", sum_c(body))
        self.judge(source, ["1 2", "2 1"], answer="3", wrapper=(self.wrapper, "listener"), code=0)


@in_modes(BOTH, NOBODY_IN_BOTH)
class ShellLimits:
    def judge_under(self, limit, word):
        wrapper = ("sh", "-c", f'ulimit {limit} && exec "$@"', "sh")
        return self.judge(self.fixture("misbehave.c"), [word], wrapper=wrapper)

    def test_a_bound_on_address_space_is_never_the_solutions_fault(self):
        body = "static volatile char wide[1 << 30]; wide[a] = 1;"
        source = self.write("a.c", sum_c(body))
        for option in ("-v", "-d"):
            wrapper = ("sh", "-c", f'ulimit {option} 900000 && exec "$@"', "sh")
            if b"libasan" in SETJUDGE.read_bytes():
                self.skipTest("a sanitised judge cannot start under this limit")
            run = self.judge(source, ["1 2"], "-j1", answer="3", wrapper=wrapper)
            if run.code != 0:  # root may lift the limit
                self.assertEqual(run.code, 3, run.text)
                self.assertIn(f"ulimit {option}", run.text)

    def test_a_small_stack_is_never_the_solutions_fault(self):
        self.assertEqual(self.judge_under("-S -s 4096", "recurse-deep").verdicts, ["AC"])
        run = self.judge_under("-s 4096", "recurse-deep")
        if run.verdicts != ["AC"]:  # root lifts the limit
            self.assertEqual(run.verdicts, ["JE"])
            self.assertIn("ulimit -s", run.text)


@in_modes(BOTH)
class Disks:
    def cache_on(self, options):
        """A wrapper that puts the cache on a private tmpfs."""
        self.need("unshare", "mount")
        self.use_own_cache()
        self.cache.mkdir()
        script = f'mount -t tmpfs -o {options} cache "$XDG_CACHE_HOME" && exec "$@"'
        wrapper = ("unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh")
        if subprocess.run([*wrapper, "true"], env=self.environment()).returncode != 0:
            self.skipTest("this user cannot mount a tmpfs")
        return wrapper

    def test_a_cache_that_forbids_running_still_serves(self):
        wrapper = self.cache_on("noexec")
        self.expect(self.fixture("misbehave.c"), {"odd-case": "AC"}, wrapper=wrapper)

    def test_a_disk_too_full_to_build_is_no_compile_error(self):
        wrapper = self.cache_on("size=600k")
        run = self.judge(self.fixture("misbehave.c"), ["x"], wrapper=wrapper, code=3)
        self.assertIn("space", run.text)

    def test_a_disk_too_full_for_the_output_is_no_wrong_answer(self):
        body = 'freopen("post.out", "w", stdout); printf("%*s", 20000000, "");'
        source, wrapper = self.write("a.c", sum_c(body)), self.cache_on("size=8m")
        run = self.judge(source, ["1 2"], answer="3", wrapper=wrapper)
        self.assertEqual(run.code, 3 if "landlock" in self.flags else 0, run.text)


if __name__ == "__main__":
    main()
