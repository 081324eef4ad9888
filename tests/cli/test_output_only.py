"""Output-only tasks: the files that are handed in are checked, and nothing is run."""

import shutil
import zipfile

from harness import Case, main, sum_c

TESTS = "tests: [{file: in/01.in}, {file: in/02.in}, {file: in/03.in}, {file: in/04.in}]"
GIVEN = "tests: [" + ", ".join(f"{{file: in/0{n}.in, answer: best/0{n}.out}}" for n in range(1, 5)) + "]"
# Gives the share that the output is of the input's second number.
CHECKER = """
    #include <stdio.h>
    int main(int argc, char **argv) {
        double a, most, got = 0;
        fscanf(fopen(argv[1], "r"), "%lf %lf", &a, &most);
        fscanf(fopen(argv[3], "r"), "%lf", &got);
        printf("%f\\n", got <= most ? got / most : 0);
        return argc - 4;
    }
"""


def answer(number):
    return f"{11 * number}\n"


class OutputCase(Case):
    def setUp(self):
        super().setUp()
        for number in range(1, 5):
            self.write(f"in/0{number}.in", f"{number} {10 * number}\n")
            self.write(f"best/0{number}.out", answer(number))
        self.problem()

    def problem(self, *lines):
        self.write("bridge.yaml", "\n".join(["type: output-only", "scoring: test", *(lines or [GIVEN]), ""]))

    def hand_in(self, folder, pattern, numbers=range(1, 5)):
        for number in numbers:
            self.write(f"{folder}/{pattern.format(n=number, zero=number - 1)}", answer(number))
        return folder

    def zip(self, name, files):
        (self.dir / name).parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(self.dir / name, "w") as archive:
            for path, text in files.items():
                archive.writestr(path, text)

    def judge(self, *arguments, code=None):
        return self.setjudge("judge", "bridge.yaml", *arguments, "--json", code=code)


class Judging(OutputCase):
    def test_names_as_people_give_them(self):
        patterns = ["0{n}.out", "0{n}.OUT", "0{n}.ans", "0{n}.txt", "0{n}", "0{n}.out.txt", "0{n}.in.out", "{n}.out"]
        patterns += ["output_0{n}.txt", "output_00{zero}.txt", "out{n}.txt", "Bridge0{n}.out", "bridge.out.{n}"]
        patterns += ["bridge_{n}_output.txt", "Test0{n}/BRIDGE.OUT", "deep/er/0{n}.out"]
        run = self.judge(*(self.hand_in(f"s{i}", pattern) for i, pattern in enumerate(patterns)))
        scores = [one["score"] for one in run.problem["solutions"]]
        self.assertEqual(dict(zip(patterns, scores)), dict.fromkeys(patterns, 100))
        self.assertEqual(run.warnings("unmatched_output"), [])
        self.assertEqual(run.text.count("count the tests from 0"), 1)

    def test_other_files_are_not_taken_for_outputs(self):
        names = ["01.in", "input1.txt", "01.in.txt", "01.cpp", "other1.out", "1-2.out", "05.out"]
        for name in names:
            self.write(f"mine/{name}", answer(1))
        run = self.judge("mine", code=1)
        self.assertEqual(run.solution["score"], 0)
        self.assertEqual(sorted(run.warnings("unmatched_output")[0].split(": ")[-1].split(", ")), sorted(names))

    def test_missing_wrong_doubled_and_large_files(self):
        self.problem(GIVEN, "limits: {output: 1KiB}")
        self.write("mine/01.out", b"\xef\xbb\xbf11\r\n")
        self.write("mine/old/01.out", "0\n")
        self.write("mine/02.out", "0\n")
        self.write("mine/04.out", b"44" + b" " * 2000)
        run = self.judge("mine", code=1)
        self.assertEqual((run.verdicts, run.solution["score"]), (["AC", "WA", "WA", "OLE"], 25))
        self.assertEqual(run.warnings("missing_output"), ["mine lacks 03.out"])
        self.assertIn("old/01.out", run.warnings("two_outputs")[0])

    def test_a_zip_a_single_file_and_a_program(self):
        self.zip("mine.zip", {f"top/0{n}.out": answer(n) for n in range(1, 5)} | {"__MACOSX/._01.out": "x"})
        self.write("sum.c", sum_c())
        self.write("project/sum.c", sum_c())
        self.write("both/sum.c", sum_c())
        run = self.judge("mine.zip", "best/02.out", "sum.c", "project", self.hand_in("both", "0{n}.out", [1, 2]))
        self.assertEqual([one["score"] for one in run.problem["solutions"]], [100, 25, 100, 100, 50])

    def test_a_link_to_the_answers_is_not_followed(self):
        self.hand_in("mine", "0{n}.out", [1, 2, 3])
        (self.dir / "mine/04.out").symlink_to("../best/04.out")
        run = self.judge("mine", code=1)
        self.assertEqual(run.solution["score"], 75)
        self.assertIn("04.out", run.warnings("link_refused")[0])

    def test_a_read_that_fails_is_not_the_contestants_fault(self):
        (self.dir / "01.out").symlink_to("/proc/self/mem")  # reading its first byte gives EIO
        self.assertEqual(self.judge("01.out", code=3).verdicts[0], "JE")

    def test_only_a_changed_file_is_checked_again(self):
        self.use_own_cache()
        self.judge(self.hand_in("mine", "0{n}.out"), code=0)
        self.write("mine/02.out", "0\n")
        run = self.judge("mine", code=1)
        self.assertEqual(run.verdicts, ["AC", "WA", "AC", "AC"])
        self.assertEqual(run.json["throughput"]["runs"], 1)
        self.assertEqual([one["cpu_ms"] for one in run.solution["runs"]], [None] * 4)

    def test_a_checker_gives_partial_credit_and_needs_no_answers(self):
        self.write("check.c", CHECKER)
        self.problem(TESTS, "checker: {program: check.c, protocol: cms}")
        for number in range(1, 5):
            self.write(f"mine/0{number}.out", "10\n")
        run = self.judge("mine", code=1)
        self.assertEqual(run.verdicts, ["AC", "PC", "PC", "PC"])
        self.assertAlmostEqual(run.solution["score"], 25 * (1 + 1 / 2 + 1 / 3 + 1 / 4), 3)

    def test_a_comparison_needs_answers(self):
        self.problem(TESTS)
        self.assertIn("role: main", self.judge("best", code=2).text)

    def test_a_sample_needs_no_output(self):
        self.write_tests(("1 1\n", "2\n"), folder="samples")
        self.problem(GIVEN, "samples: samples")
        run = self.judge(self.hand_in("mine", "{n}.out"), code=0)
        self.assertEqual((run.solution["verdict"], run.warnings("missing_output")), ("AC", []))


class Commands(OutputCase):
    def test_check_takes_the_answers_from_a_folder(self):
        self.write("sum.c", sum_c())
        self.hand_in("half", "0{n}.out", [1, 2])
        self.problem(TESTS, "solutions: [{file: best, role: main}, {file: sum.c, score: 100}, {file: half, score: 50}]")
        run = self.setjudge("check", "bridge.yaml", "--json", "--html", "page.html", code=0)
        self.assertEqual([one["score"] for one in run.problem["solutions"]], [100, 100, 50])
        self.assertIn("03.out was not handed in", (self.dir / "page.html").read_text())
        self.setjudge("gen", "bridge.yaml", "--out", "made", code=0)
        self.assertEqual((self.dir / "made/03-01.ans").read_text(), answer(3))
        (self.dir / "best/03.out").unlink()
        self.assertIn("03.out was not handed in", self.setjudge("check", "bridge.yaml", code=1).text)

    def test_generated_inputs_do_not_depend_on_the_main_solution(self):
        self.write("echo.c", "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) > 0;) putchar(c); }")
        drawn = ["input: n", "where: 1 <= n <= 100", "test_count: 4"]
        self.problem(*drawn, "solutions: [{file: echo.c, role: main}]")
        self.setjudge("gen", "bridge.yaml", "--out", "public", code=0)
        self.problem(*drawn, "solutions: [{file: public, role: main}]")
        self.setjudge("check", "bridge.yaml", code=0)

    def test_commands_that_do_not_apply_say_why(self):
        self.write("sum.c", sum_c())
        for command in (["stress", "bridge.yaml", "sum.c"], ["harden", "bridge.yaml"], ["bench", "bridge.yaml", "best"]):
            self.assertIn(f"`{command[0]}` does not apply", self.setjudge(*command, code=2).err)
        for target in ("kattis", "themis"):
            run = self.setjudge("export", "bridge.yaml", "--to", target, "--out", "out", code=2)
            self.assertIn("an output-only task", run.err)


class Grading(OutputCase):
    def grade(self, *tasks):
        self.write("contest.yaml", f"problems: [{', '.join(f'{{path: {task}.yaml}}' for task in tasks)}]\n")
        run = self.setjudge("grade", "contest.yaml", "class", "--json", code=0)
        self.run_text = run.text
        return {one["name"]: one["total"] for one in run.json["contestants"]}

    def test_the_only_such_task_takes_any_outputs(self):
        self.write("sum.yaml", "tests: [{file: in/01.in, answer: best/01.out}]\n")
        self.hand_in("class/loose", "0{n}.out")
        self.write("class/loose/sum.c", sum_c())
        self.write("class/loose/sum/01.out", "0\n")
        self.hand_in("class/folder/Bridge", "out{n}.txt", [1, 2, 3])
        self.zip("class/packed/outputs.zip", {"01.out": answer(1), "02.out": answer(2)})
        self.zip("class/whole.zip", {"output_000.txt": answer(1)})
        self.write("class/coder/bridge.c", sum_c())
        self.write("class/damaged/bridge.zip", b"PK\x03\x04 no more")
        (self.dir / "class/linker").mkdir()
        (self.dir / "class/linker/01.out").symlink_to("../../best/01.out")
        totals = {"loose": 200, "folder": 75, "packed": 50, "whole": 25, "coder": 0, "damaged": 0, "linker": 0}
        self.assertEqual(self.grade("bridge", "sum"), totals)
        self.assertIn("no outputs for bridge", self.run_text)
        self.assertIn("lacks 04.out", self.run_text)

    def test_two_such_tasks_go_by_name(self):
        shutil.copy(self.dir / "bridge.yaml", self.dir / "bridge2.yaml")
        self.hand_in("class/a", "bridge0{n}.out")
        self.hand_in("class/a", "bridge2_0{n}.out", [1])
        self.zip("class/b/bridge2.zip", {"01.out": answer(1), "02.out": answer(2)})
        self.hand_in("class/c", "0{n}.out")
        self.assertEqual(self.grade("bridge", "bridge2"), {"a": 125, "b": 50, "c": 0})
        self.assertIn("01.out is named after no task", self.run_text)


if __name__ == "__main__":
    main()
