"""Seeded trouble with the machine: a right solution gets only AC or JE, and AC once it is gone."""

import contextlib
import os
import random
import shutil
import signal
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

    def assert_blameless(self, run):
        self.assertIn(run.code, (0, 3), run.text)
        if run.out and "problems" in run.json:
            self.assertLessEqual(set(run.verdicts), {"AC", "JE"}, run.text)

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
        for harm in (self.kill_something, self.kill_something, self.delete_cache):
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
