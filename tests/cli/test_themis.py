"""Themis tasks."""

import shutil
import zlib

from harness import main
from packages import ECHO, FAILS_2, RIGHT, THEMIS_CHECKER, WITH_FILES, PackageCase, settings


class Themis(PackageCase):
    def test_defaults(self):
        self.themis_task("Bài 1/Test", "sum", 4)
        self.write("Bài 1/Test/Test01/desktop.ini", "")
        self.sum_test("Bài 1/SUM.{}", 2, ("INP", "OUT"))
        run = self.judge("Bài 1", FAILS_2, WITH_FILES)
        self.assertEqual([s["score"] for s in run.problem["solutions"]], [75, 100])
        self.assertEqual(run.problem["tests"][0]["name"], "Test01")
        self.assertEqual(run.problem["memory_limit_kib"], 1024 * 1024)
        self.assertIn("defaults", run.warnings("themis_defaults")[0])

    def test_settings(self):
        self.themis_task(name="sum")
        cases = (
            '<TestCase Name="test01" Mark="-1" TimeLimit="-1" MemoryLimit="-1"/>'
            '<TestCase Name="Test02" Mark="2" TimeLimit="-1" MemoryLimit="-1"/>'
            '<TestCase Name="Test09" Mark="5" TimeLimit="-1" MemoryLimit="-1"/>'
        )
        self.write("SUM/settings.CFG", settings(cases, Mark="0,5", TimeLimit="2.5", MemoryLimit="64"))
        for problem in ("SUM", self.zip("task.zip", "SUM", "Tasks/SUM/")):
            run = self.judge(problem, RIGHT, FAILS_2)
            self.assertEqual([s["score"] for s in run.problem["solutions"]], [3, 1])
            self.assertEqual(run.problem["name"], "SUM")
            self.assertEqual(run.problem["time_limit_ms"], 2500)
            self.assertEqual(run.problem["memory_limit_kib"], 64 * 1024)
            self.assertIn("Test09", run.warnings("missing_test")[0])
            self.assertIn("Test03", run.warnings("themis_unlisted_test")[0])

    def test_a_limit_of_one_test(self):
        self.themis_task()
        self.write("SUM/Settings.cfg", settings('<TestCase Name="Test02" MemoryLimit="8"/>'))
        hungry = RIGHT.replace("long long a", "static volatile char m[16 << 20]; long long a").replace(
            "printf", "for (int i = 0; i < 16 << 20; i += 512) m[i] = 1; printf"
        )
        self.assertEqual(self.judge("SUM", hungry).verdicts, ["AC", "MLE", "AC"])

    def test_files_are_enforced(self):
        self.themis_task()
        self.write("SUM/Settings.cfg", settings(UseStdIn="false", UseStdOut="false"))
        self.assertEqual(self.scores("SUM", RIGHT, WITH_FILES), [0, 3])

    def test_the_five_comparisons(self):
        for number, output in enumerate(["a b\nc\n", "A B\nC\n", "a\nb c\n", "a  b \nc\n\n"], 1):
            self.write(f"SUM/Test{number}/SUM.INP", f"x\n{output}")
            self.write(f"SUM/Test{number}/SUM.OUT", "a b\nc\n")
        for evaluator, verdicts in {
            "C1LinesWordsIgnoreCase.dll": "AC AC WA AC",
            "C2LinesWordsCase.dll": "AC WA WA AC",
            "C3WordsIgnoreCase.dll": "AC AC AC AC",
            "C4WordsCase.dll": "AC WA AC AC",
            "C5Binary.dll": "AC WA WA WA",
        }.items():
            self.write("SUM/Settings.cfg", settings(EvaluatorName=evaluator))
            self.assertEqual(self.judge("SUM", ECHO).verdicts, verdicts.split(), evaluator)

    def test_a_checker_needs_its_source(self):
        self.themis_task()
        self.write("SUM/cham.exe", "MZ")
        self.write("SUM/Settings.cfg", settings(EvaluatorName="D:\\thi\\cham.exe"))
        self.refused("SUM", "cham.exe", "source")
        self.write("SUM/Cham.c", THEMIS_CHECKER)
        self.assertEqual(self.scores("SUM", RIGHT, FAILS_2), [3, 2.5])
        self.write("SUM/Settings.cfg", settings(EvaluatorName="C6AMM2External.dll"))
        self.refused("SUM", "C6AMM2External.dll")

    def test_bad_settings(self):
        self.themis_task()
        for content, cause in [
            (settings()[:-9], "cut short"),
            (b"", "not settings of Themis"),
            (zlib.compress(b"<Other/>"), "ExamInformation"),
            (zlib.compress(b'<!DOCTYPE x [<!ENTITY a "b">]><ExamInformation/>'), "not settings"),
            (zlib.compress(b" " * (17 << 20)), "16 MiB"),
            (settings(Mark="nan"), "Mark"),
            (settings(TimeLimit="0"), "TimeLimit"),
            (settings(InputFile="../SUM.INP"), "InputFile"),
            (settings(InputFile="TONG.INP"), "TONG.INP"),
        ]:
            self.write("SUM/Settings.cfg", content)
            self.refused("SUM", "Settings.cfg", cause)

    def test_several_tasks_are_not_one_problem(self):
        self.themis_task("Tasks/A", "A")
        self.themis_task("Tasks/B", "B")
        self.refused("Tasks", "more than one problem", "grade")
        self.write("Tasks/A/Settings.cfg", settings(Name="A", InputFile="A.INP", OutputFile="A.OUT"))
        self.refused("Tasks", "more than one problem")
        shutil.rmtree(self.dir / "Tasks/B")
        self.assertEqual(self.scores("Tasks"), [3])


if __name__ == "__main__":
    main()
