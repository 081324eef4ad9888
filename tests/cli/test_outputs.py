"""No output replaces a user's work, and `gen` keeps its folder tidy."""

import os
import subprocess
import zipfile

from harness import SETJUDGE, main, sum_c
from sums import SumCase, cases


class OutputCase(SumCase):
    def snapshot(self):
        return {path: path.read_bytes() for path in self.dir.rglob("*") if path.is_file()}

    def assert_refused(self, *arguments, reason="will not overwrite"):
        with self.subTest(arguments):
            before = self.snapshot()
            error = self.setjudge(*arguments, "--json", code=2).json["error"]
            self.assertIn(reason, error["message"])
            self.assertTrue(error["remedy"])
            self.assertEqual(self.snapshot(), before)


class Guard(OutputCase):
    def setUp(self):
        super().setUp()
        self.write("own/1.in", "1 2\n")
        self.problem("tests: [{file: own/1.in}]", bad="a++;", unlisted="")

    def write_class(self):
        self.write_tests(("1 2\n", "3\n"), folder="Tasks/SUM")
        self.write("Pupils/An/SUM.c", sum_c())

    def test_a_page_replaces_no_source_problem_file_or_input(self):
        self.write("notes.html", "<p>My own page</p>")
        (self.dir / "link.html").symlink_to("main.c")
        os.link(self.dir / "bad.c", self.dir / "hard.html")
        for path in ("main.c", "bad.c", "unlisted.c", "problem.yaml", "own/1.in", "own/../own/1.in",
                     "missing/../bad.c", "link.html", "hard.html", "notes.html"):
            self.assert_refused("judge", ".", "bad.c", "--html", path)
        self.assert_refused("check", "--html", "main.c")
        self.assert_refused("bench", ".", "--html", "main.c")

    def test_a_counterexample_replaces_no_source_problem_file_or_input(self):
        self.write("big.txt", "5 5\n")
        self.write("other/problem.yaml", "input: n\n")
        self.write("statement.md", "# Sum\n")
        for path in ("bad.c", "unlisted.c", "problem.yaml", "other/problem.yaml", "own/1.in", "big.txt",
                     "statement.md", "missing/../bad.c"):
            self.assert_refused("stress", ".", "bad.c", "--from", "big.txt", "--out", path)

    def test_a_sheet_replaces_no_work_of_teacher_or_pupil(self):
        self.write_class()
        self.write("marks.csv", "Name,Mark\nAn,9\n")
        with zipfile.ZipFile(self.dir / "class.zip", "w") as archive:
            archive.writestr("An/SUM.c", sum_c())
        for option in ("--csv", "--xlsx", "--html"):
            for path in ("Pupils/An/SUM.c", "Tasks/SUM/1.ans", "marks.csv"):
                self.assert_refused("grade", "Tasks", "Pupils", option, path)
            self.assert_refused("grade", "Tasks", "class.zip", option, "class.zip")
        self.assert_refused("grade", "Tasks", "Pupils", "--csv", "new", "--xlsx", "./new", reason="both write")

    def test_a_package_replaces_neither_a_source_nor_what_it_is_made_from(self):
        self.setjudge("export", ".", "--to", "dmoj", "--out", "pack", code=0)
        for problem, path in ((".", "main.c"), (".", "own"), (".", "."), ("pack", "pack")):
            self.assert_refused("export", problem, "--to", "dmoj", "--out", path, "--force")

    def test_an_earlier_output_or_an_empty_file_is_replaced(self):
        self.write_class()
        outputs = ("--csv", "s.csv", "--xlsx", "s.xlsx", "--html", "s.html")
        for name in outputs[1::2]:
            self.write(name, b"")
        self.setjudge("grade", "Tasks", "Pupils", *outputs, code=0)
        self.write("Pupils/Binh/SUM.c", sum_c())
        self.setjudge("grade", "Tasks", "Pupils", *outputs, code=0)
        self.assertIn(b"Binh", (self.dir / "s.csv").read_bytes())
        self.assertIn(b"Binh", (self.dir / "s.html").read_bytes())
        with zipfile.ZipFile(self.dir / "s.xlsx") as book:
            self.assertTrue(any(b"Binh" in book.read(name) for name in book.namelist()))
        self.write("found.in", "9 9\n")
        self.setjudge("stress", ".", "bad.c", "--out", "found.in", code=1)
        self.assertEqual((self.dir / "found.in").read_text(), "1 1\n")

    def test_a_page_on_standard_output_is_added_to_a_log(self):
        log = self.write("log", "earlier\n")
        with log.open("ab") as stream:
            command = [SETJUDGE, "judge", ".", "main.c", "--html", "/dev/stdout"]
            subprocess.run(command, cwd=self.dir, env=self.environment(), stdout=stream, check=True, timeout=900)
        self.assertRegex(log.read_text(), r"(?s)^earlier\n.*<!DOCTYPE html>")

    def test_a_kept_case_that_was_edited_stays(self):
        first = self.setjudge("stress", ".", "bad.c", "--keep", "--json", code=1).json["failure"]["file"]
        self.write(first, "7 7\n")
        self.setjudge("stress", ".", "bad.c", "--keep", code=1)
        self.assertCountEqual([path.read_text() for path in self.dir.glob("cases/*")], ["7 7\n", "1 1\n"])


class Gen(OutputCase):
    def gen(self, *values):
        self.problem(cases(*values))
        report = self.setjudge("gen", ".", "--out", "out", "--json", code=0).json
        self.notes = {note["code"]: note["message"] for note in report["warnings"]}
        return report

    def names(self):
        return sorted(path.name for path in self.dir.glob("out/[!.]*"))

    def test_its_own_old_tests_go(self):
        self.gen(1, 2, 3)
        self.assertEqual(self.gen(2)["removed"], 4)
        self.assertEqual(self.names(), ["a2-01.ans", "a2-01.in"])
        self.assertFalse({"other_files", "files_moved_aside"} & set(self.notes))

    def test_other_files_and_edited_tests_stay_and_are_named(self):
        self.gen(1, 2)
        self.write("out/mine.in", "4 4\n")
        self.write("out/a1-01.in", "5 5\n")
        self.assertEqual(self.gen(2)["removed"], 1)
        self.assertEqual(self.names(), ["a1-01.in", "a2-01.ans", "a2-01.in", "mine.in"])
        self.assertIn("a1-01.in, mine.in", self.notes["other_files"])

    def test_a_file_with_the_name_of_a_test_is_moved_aside(self):
        self.write("out/a1-01.in", "5 5\n")
        self.gen(1)
        self.assertEqual((self.dir / "out/a1-01.in").read_text(), "1 1\n")
        self.assertEqual((self.dir / "out/.replaced-1/a1-01.in").read_text(), "5 5\n")
        self.assertIn("a1-01.in", self.notes["files_moved_aside"])

    def test_a_test_that_has_not_changed_is_not_written_again(self):
        self.gen(1)
        before = (self.dir / "out/a1-01.in").stat()
        self.gen(1)
        self.assertEqual((self.dir / "out/a1-01.in").stat().st_mtime_ns, before.st_mtime_ns)

    def test_the_problems_own_files_are_not_written_over(self):
        self.write("own/1.in", b"1 2\r\n")
        self.problem("tests: [{file: own/1.in}]")
        self.assert_refused("gen", ".", "--out", "own")
        self.assert_refused("gen", ".", "--out", "main.c")


if __name__ == "__main__":
    main()
