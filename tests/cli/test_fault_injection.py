"""Seeded trouble with the machine: a right solution gets only AC or JE, and AC once it is gone."""

import contextlib
import os
import random
import shutil
import signal
import subprocess
import time

from harness import SETJUDGE, main, sum_c
from modes import BOTH, in_modes
from test_isolation_faults import descendants


@in_modes(BOTH)
class Trouble:
    def start(self, *arguments, **options):
        fixed = ("judge", "post.yaml", "a.c", "--tests", "tests", "--all", "--json", "-j2")
        return self.start_tool(*fixed, *arguments, **options)

    def kill_something(self, judge, chance):
        if family := sorted(descendants(judge.pid)):
            with contextlib.suppress(ProcessLookupError):
                os.kill(chance.choice(family), signal.SIGKILL)

    def delete_cache(self, judge, chance):
        shutil.rmtree(self.cache / "setjudge", ignore_errors=True)

    def damage_cache(self, judge, chance):
        for pattern in ("programs/**/*", "blobs/*"):
            for path in sorted((self.cache / "setjudge").glob(pattern)):
                with contextlib.suppress(OSError):  # a running program cannot be written to
                    path.chmod(0o755)
                    with path.open("r+b") as file:
                        file.seek(chance.randrange(min(path.stat().st_size, 8000) + 1))
                        file.write(chance.randbytes(4000))

    def assert_blameless(self, run):
        self.assertIn(run.code, (0, 3), run.text)
        if run.out and "problems" in run.json:
            self.assertIn(run.solution["verdict"], ("AC", "JE"), run.text)
            unbuilt = {"SK"} if run.solution["verdict"] == "JE" else set()  # its runs are skipped
            self.assertLessEqual(set(run.verdicts), {"AC", "JE"} | unbuilt, run.text)

    def test_a_right_solution_is_never_blamed(self):
        chance = random.Random(11)
        self.use_own_cache()
        self.write("post.yaml", "name: post")
        self.write("a.c", sum_c('usleep(30000); freopen("post.out", "w", stdout);'))
        self.write_tests(*((f"{i} 1\n", f"{i + 1}\n") for i in range(12)))
        self.finish(self.start(), code=0)
        limits = ["-s 2048", "-t 2"]
        if b"libasan" not in SETJUDGE.read_bytes():
            limits += ["-v 900000", "-d 500000"]
        for harm in (self.kill_something, self.kill_something, self.delete_cache, self.damage_cache):
            judge = self.start("--rerun")
            for _ in range(5):
                time.sleep(chance.uniform(0.02, 0.08))
                harm(judge, chance)
            self.assert_blameless(self.finish(judge))
            self.assertEqual(self.finish(self.start(), code=0).verdicts, ["AC"] * 12)
        for limit in limits:
            wrapper = ("sh", "-c", f'ulimit {limit} && exec "$@"', "sh")
            self.assert_blameless(self.finish(self.start("--rerun", wrapper=wrapper)))
            self.assertEqual(self.finish(self.start(), code=0).verdicts, ["AC"] * 12)

    def test_a_small_disk_is_never_blamed_on_the_solution(self):
        self.need("unshare", "mount")
        self.use_own_cache()
        self.cache.mkdir()
        self.write("post.yaml", "name: post")
        self.write("a.c", sum_c('freopen("post.out", "w", stdout); printf("%*s", 1200000, "");'))
        self.write_tests(*((f"{i} 1\n", f"{i + 1}\n") for i in range(6)))
        chance = random.Random(11)
        for size in (chance.randrange(low, low + 1000) for low in (500, 2000, 3000)):
            script = f'mount -t tmpfs -o size={size}k cache "$XDG_CACHE_HOME" && exec "$@"'
            wrapper = ("unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh")
            if subprocess.run([*wrapper, "true"], env=self.environment()).returncode != 0:
                self.skipTest("this user cannot mount a tmpfs")
            self.assert_blameless(self.finish(self.start(wrapper=wrapper)))
        self.assertEqual(self.finish(self.start(), code=0).verdicts, ["AC"] * 6)

    def test_a_program_damaged_during_a_job_is_built_again(self):
        self.use_own_cache()
        self.write("post.yaml", "name: post")
        self.write("a.c", sum_c("usleep(100000);"))
        self.write("b.c", sum_c("usleep(100001);"))
        self.write_tests(*((f"{i} 1\n", f"{i + 1}\n") for i in range(5)))
        command = ("judge", "post.yaml", "a.c", "b.c", "--tests", "tests", "--json", "-j1")
        self.finish(self.start_tool(*command), code=0)
        judge = self.start_tool(*command, "--rerun")
        time.sleep(0.25)
        for path in (self.cache / "setjudge").glob("programs/**/*"):
            with contextlib.suppress(OSError):
                path.chmod(0o755)
                path.write_bytes(path.read_bytes()[:5000])
        self.finish(judge, code=0)


@in_modes(BOTH)
class Interactions:
    def test_a_slow_refusal_of_what_was_written_comes_before_a_crash(self):
        self.write("i.c", sum_c("while (clock() < CLOCKS_PER_SEC / 20) {} return 1;"))
        source = self.write("a.c", '#include <stdio.h>\nint main(void) { puts("1 2"); return 3; }')
        self.expect(source, {"1": "WA", "2": "WA"}, problem="interactor: {program: i.c}")
        silent = self.write("b.c", "int main(void) { return 3; }")
        self.write("j.c", "#include <stdio.h>\nint main(void) { return getchar() == EOF; }")
        self.expect(silent, {"1": "RE"}, problem="interactor: {program: j.c}")


if __name__ == "__main__":
    main()
