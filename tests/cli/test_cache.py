"""Stored results: nothing stale, nothing lost, and nothing left behind."""

import os
import resource
import shutil
import signal
import sqlite3
import subprocess

from harness import SETJUDGE, main, sum_c
from sums import SumCase, cases, wait_for_results, without_figures


def executed(run):
    return run.json["throughput"]["runs"]


class Cache(SumCase):
    def setUp(self):
        super().setUp()
        self.use_own_cache()
        self.folder = self.cache / "setjudge"

    def start(self, *arguments):
        command = [SETJUDGE, *arguments, "--json"]
        process = subprocess.Popen(command, cwd=self.dir, env=self.environment(), stdout=subprocess.PIPE)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def test_only_what_changed_is_run_again(self):
        self.problem(cases(1, 2, 3), "- {file: other.c, score: 100}", other="a += 0;")
        self.assertEqual(executed(self.check(code=0)), 6)
        again = self.check(code=0)
        self.assertEqual(executed(again), 0)
        self.assertTrue(all(run["cached"] for run in again.solution["runs"]))
        self.write("other.c", sum_c("a++; b--;"))
        self.assertEqual(executed(self.check(code=0)), 3)
        self.assertEqual(executed(self.check("--rerun", code=0)), 6)

    def test_the_latest_result_is_kept_when_old_ones_are_swept_away(self):
        self.problem("tests: [{count: 40}]")
        for _ in range(5):
            latest = self.check("--rerun", code=0).solution["runs"]
        for _ in range(2):
            self.assertEqual(self.check(code=0).solution["runs"], [{**run, "cached": True} for run in latest])

    def test_nothing_stale_survives_a_change(self):
        self.write("off.h", "#define OFF 0\n")
        body = '\n#include "off.h"\n if (a > 500) b += OFF; putchar(32); memset(malloc(1), 0, 1);'
        self.problem(cases(1000), uses=body)
        self.judge("uses.c", code=0)
        self.write("off.h", "#define OFF 1\n")
        self.judge("uses.c", code=1)
        self.problem("checker: {float: 0.01}\n" + cases(1000))
        self.judge("uses.c", code=0)
        self.problem(cases(1000), main="b++;")
        self.judge("uses.c", code=0)
        self.assertEqual(self.judge("uses.c", "--memory-limit", "16KiB").verdicts, ["MLE"])
        self.assertEqual(executed(self.judge("uses.c", "--time-limit", "2")), 1)
        for bound, code in ((500, 0), (1000, 1)):
            self.problem(description=f"input: a b\nwhere: 1 <= a, b <= {bound}")
            self.judge("uses.c", code=code)

    def test_results_belong_to_one_cpu_model(self):
        self.problem(cases(1))
        self.check(code=0)
        self.assertEqual(executed(self.check(env={"HWLOC_SYNTHETIC": "core:1 pu:1"}, code=0)), 1)

    def test_any_damage_is_mended(self):
        self.problem(cases(1, 2, 3), "- {file: wrong.c, score: 0}", wrong="b += a == 2;")
        expected = without_figures(self.check(code=0).json)
        for damage in (lambda b: b[:-1] + b"7" * len(b[-1:]), lambda b: b[: len(b) // 2], lambda b: b"junk" * 999):
            for pattern in ("blobs/*", "programs/**/*", "results.db*", "**/*"):
                for path in (p for p in self.folder.glob(pattern) if p.is_file()):
                    path.chmod(0o700)
                    path.write_bytes(damage(path.read_bytes()))
                self.assertEqual(without_figures(self.check("--rerun", code=0).json), expected)
        self.check(code=0)
        self.assertEqual(executed(self.check(code=0)), 0)

    def test_gen_copies_a_large_test_whole_and_never_a_damaged_one(self):
        self.write("big.yaml", "input:\n  - n\n  - a[n]\nwhere: 1 <= n <= 5e4; 1 <= a <= 1e9\ntests: [{name: max}]\n")
        self.setjudge("gen", "big.yaml", "--out", "out", code=0)
        (test,) = self.dir.glob("out/*.in")
        expected = test.read_bytes()
        self.assertEqual(len(expected.split()), 50001)
        for damaged in (expected[:-2] + b"x\n", expected[:-9], b""):
            (blob,) = self.folder.glob("blobs/*")
            blob.write_bytes(damaged)
            test.write_bytes(expected + b"edited")
            report = self.setjudge("gen", "big.yaml", "--out", "out", "--json", code=0).json
            self.assertEqual(test.read_bytes(), expected)
            self.assertIn("files_moved_aside", [note["code"] for note in report["warnings"]])

    def test_a_changed_stored_value_is_a_miss(self):
        self.problem(cases(1))
        self.check(code=0)
        database = sqlite3.connect(self.folder / "results.db")
        for table in ("singles", "shelves"):
            for key, value in database.execute(f"SELECT * FROM {table}").fetchall():
                changed = value[:-30] + b"\2" + value[-29:]
                database.execute(f"UPDATE {table} SET value = ? WHERE key = ?", (changed, key))
        database.commit()
        database.close()
        self.assertEqual(executed(self.check(code=0)), 1)

    def slow_job(self):
        self.write_tests(*[(f"{a} 1\n", f"{a + 1}\n") for a in range(12)])
        self.write("slow.c", sum_c("usleep(200000);"))
        return ("judge", "tests", "slow.c", "-j1")

    def test_an_interrupted_job_resumes(self):
        for ending in (signal.SIGINT, signal.SIGKILL):
            shutil.rmtree(self.cache, ignore_errors=True)
            job = self.slow_job()
            process = self.start(*job)
            wait_for_results(process, self.cache)
            process.send_signal(ending)
            process.wait()
            self.assertLessEqual(executed(self.setjudge(*job, "--json", code=0)), 11)
            self.assertEqual([p for p in self.folder.rglob("*") if ".part" in p.name], [])

    def test_the_cache_may_be_deleted_during_a_job(self):
        self.problem(cases(*range(1, 9)), slow="usleep(200000);")
        self.setjudge("gen", ".", code=0)
        process = self.start("judge", ".", "slow.c", "-j1")
        wait_for_results(process, self.cache)
        shutil.rmtree(self.cache, ignore_errors=True)
        self.assertEqual(process.wait(), 0)

    def test_copies_at_once_agree(self):
        self.problem(cases(*range(1, 30)))
        copies = [self.start("check") for _ in range(3)]
        for copy in copies:
            self.assertNotIn(b"not_stored", copy.communicate()[0])
            self.assertEqual(copy.returncode, 0)
        self.assertEqual(executed(self.check(code=0)), 0)

    def test_a_full_disk_is_the_judges_failure_and_spoils_nothing(self):
        self.problem("tests: [{name: big}]", description='input: [n, "a[n]"]\nwhere: n = 9e5; 1e8 <= a <= 1e9')

        def fill():
            resource.setrlimit(resource.RLIMIT_FSIZE, (4 << 20, 4 << 20))

        self.assertIn("disk space", self.check(code=3, preexec_fn=fill).err)
        self.check(code=0)
        with open("/dev/full", "wb") as full:
            process = subprocess.run([SETJUDGE, "check"], cwd=self.dir, env=self.environment(), stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(process.returncode, 3)

    def test_the_cap_and_clearing(self):
        self.problem("tests: [{count: 9}]", description='input: [n, "a[n]"]\nwhere: n = 9e4; 1e8 <= a <= 1e9')
        self.check(code=0, env={"SETJUDGE_CACHE_SIZE": "3MiB"})
        self.assertTrue(0 < self.setjudge("cache", "--json").json["bytes"] <= 3 << 20)
        self.check(code=0)
        self.assertEqual(self.setjudge("cache", "clear", "--json", code=0).json["bytes"], 0)
        self.assertEqual(executed(self.check(code=0)), 9)

    def test_an_unwritable_cache_only_costs_time(self):
        self.problem(cases(1))
        os.mkdir(self.dir / "tmp")
        run = self.check(code=0, env={"XDG_CACHE_HOME": "/dev/null/x", "TMPDIR": str(self.dir / "tmp")})
        self.assertEqual([note["code"] for note in run.json["warnings"]], ["no_cache"])
        self.assertEqual(os.listdir(self.dir / "tmp"), [])


if __name__ == "__main__":
    main()
