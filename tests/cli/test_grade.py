"""Scoring a class."""

import csv
import os
import re
import unicodedata
import zipfile

from harness import main
from packages import FAILS_2, RIGHT, PackageCase, settings

LAN = "Nguyễn Thị Lan"


class Grade(PackageCase):
    def setUp(self):
        super().setUp()
        self.themis_task("Tasks/SUM", "SUM", 4)
        self.themis_task("Tasks/Tổng", "sum", 2)
        self.write("Tasks/Tổng/Settings.cfg", settings(Mark="5"))

    def submit(self, pupil, name, source=RIGHT):
        return self.write(f"Class/{pupil}/{name}", source)

    def grade(self, *options, tasks="Tasks", pupils="Class", code=0):
        self.last = self.setjudge("grade", tasks, pupils, "--json", *options, code=code).json
        return {row["name"]: row for row in self.last["contestants"]}

    def said(self, row, code):
        return " ".join(note["message"] for note in row["warnings"] if note["code"] == code)

    def test_ranking(self):
        self.submit("An", "sum.C", FAILS_2)
        self.submit("Binh", "old/SUM.c", FAILS_2)
        self.submit(unicodedata.normalize("NFD", LAN), "SUM.c", ("\r\n" + RIGHT).encode("utf-16"))
        self.submit(unicodedata.normalize("NFD", LAN), unicodedata.normalize("NFD", "TỔNG.c"))
        self.submit("Chi", "desktop.ini", "")
        (self.dir / "Class/Dung").mkdir()
        expected = [(LAN, 1, 110), ("An", 2, 75), ("Binh", 2, 75), ("Chi", 4, 0), ("Dung", 4, 0)]
        zips = {"tasks": self.zip("t.zip", "Tasks", "Tasks/"), "pupils": self.zip("c.zip", "Class", "10A/")}
        for where in ({}, zips):
            rows = self.grade(**where)
            self.assertEqual([(r["name"], r["rank"], r["total"]) for r in rows.values()], expected)
            self.assertEqual(rows["An"]["scores"], {"SUM": 75, "Tổng": 0})
            self.assertEqual([name for name, r in rows.items() if r["absent"]], ["Chi", "Dung"])
        text = self.setjudge("grade", "Tasks", "Class", code=0).out
        self.assertRegex(text, rf"1 +{LAN} +100 +10 +110\n +2 +An +75 WA +- +75\n")
        self.assertRegex(text, r"\n +Chi +- +- +-\n +Dung +- +- +-\n")
        self.assertIn("\nChi, Dung: absent\n", text)
        self.assertEqual(text.count("no source"), 1)

    def test_each_trouble_is_reported_and_stops_nothing(self):
        os.utime(self.submit("Two", "SUM.c", FAILS_2), (1e9, 1e9))
        self.submit("Two", "sum.c")
        self.submit("Misnamed", "bai1.c")
        self.submit("Misnamed", "SUM.cpp.txt")
        self.submit("Broken", "SUM.c", "int main( {")
        self.submit("Huge", "SUM.c", b" " * (17 << 20))
        self.write("Class/Torn.zip", "PK")
        self.write("Class/SUM.c", RIGHT)
        self.write("Tasks/Statements/de.pdf", "")
        self.write("packed/SUM.c", RIGHT)
        self.zip("Class/Packed.zip", "packed")
        rows = self.grade()
        self.assertEqual(
            {name: row["total"] for name, row in rows.items()},
            {"Two": 100, "Packed": 100, "Misnamed": 0, "Broken": 0, "Huge": 0, "Torn": 0},
        )
        self.assertIn("sum.c is judged", self.said(rows["Two"], "two_sources"))
        self.assertIn("bai1.c", self.said(rows["Misnamed"], "misnamed_source"))
        self.assertIn("SUM.cpp.txt", self.said(rows["Misnamed"], "missing_source"))
        self.assertIn("error", rows["Broken"]["submissions"][0]["message"])
        self.assertEqual(rows["Huge"]["submissions"][0]["verdict"], "CE")
        self.assertTrue(self.said(rows["Torn"], "unreadable"))
        self.assertLessEqual({"loose_source", "not_a_task"}, {n["code"] for n in self.last["notes"]})

    def test_links_cannot_borrow_from_a_neighbour(self):
        self.submit("Honest", "SUM.c", '#include "all.h"\n')
        self.submit("Honest", "all.h")
        for pupil, name, target in [
            ("Source", "SUM.c", "../Honest/SUM.c"),
            ("Header", "x.h", "../Honest/all.h"),
            ("Hidden", ".x", "../Honest"),
            ("Inside", "SUM.c", "real.txt"),
        ]:
            self.submit(pupil, "real.txt")
            (self.dir / "Class" / pupil / name).symlink_to(target)
        self.submit("Header", "SUM.c", '#include "x.h"\n')
        self.submit("Hidden", "SUM.c", '#include ".x/all.h"\n')
        self.submit("Pipe", "note.txt")
        os.mkfifo(self.dir / "Class/Pipe/SUM.c")
        rows = self.grade()
        self.assertEqual([name for name, row in rows.items() if row["total"]], ["Honest", "Inside"])
        self.assertIn("SUM.c", self.said(rows["Source"], "link_refused"))

    def test_a_late_submission_reruns_only_itself(self):
        self.submit("An", "SUM.c", RIGHT + "// An")
        self.grade()
        self.submit("Late", "SUM.c", RIGHT.replace("return 9", "return 8"))
        self.assertEqual(self.grade()["Late"]["total"], 100)
        self.assertEqual(self.last["throughput"]["runs"], 4)

    def test_a_fault_of_the_judge_is_not_a_zero(self):
        self.write("Tasks/Tổng/Settings.cfg", settings(EvaluatorName="check.exe"))
        self.write("Tasks/Tổng/check.c", "int main(void) { return 1; }")
        self.submit("An", "SUM.c")
        self.submit("An", "Tổng.c")
        row = self.grade(code=3)["An"]
        self.assertEqual((row["total"], row["scores"]), (None, {"SUM": 100, "Tổng": None}))

    def test_tasks_in_any_layout(self):
        self.write("Mixed/a.yaml", "tests: [{file: b/1.in}]\nsolutions: [{file: a.c, role: main}]")
        self.write("Mixed/a.c", RIGHT)
        self.sum_test("Mixed/b/1.{}", 1)
        self.zip("Mixed/c.zip", "Tasks/SUM")
        for name in ("a", "b", "c", "SUM"):
            self.submit("An", f"{name}.c")
        self.assertEqual(self.grade(tasks="Mixed")["An"]["scores"], dict.fromkeys("abc", 100))
        self.assertEqual(self.grade(tasks="Tasks/SUM")["An"]["scores"], {"SUM": 100})
        self.themis_task("One/a/Tests")
        self.assertEqual(self.grade(tasks="One")["An"]["scores"], {"a": 100})

    def test_names_stay_text(self):
        names = ["=1+1", "<b>x", 'a,"b"', "@x", LAN]
        for name in names:
            self.submit(name, "SUM.c", FAILS_2)
        self.submit("Broken", "SUM.c", "#error <script>oops\n")
        self.grade("--csv", "out/m.csv", "--xlsx", "out/m.xlsx", "--html", "out/m.html")

        data = (self.dir / "out/m.csv").read_bytes()
        self.assertTrue(data.startswith(b"\xef\xbb\xbf"))
        rows = list(csv.reader(data.decode("utf-8-sig").splitlines()))
        self.assertEqual(rows[0], ["Rank", "Name", "SUM", "Tổng", "Total", "Notes"])
        self.assertEqual(
            {row[1] for row in rows[1:] if row[4] == "75"}, {"'=1+1", "<b>x", 'a,"b"', "'@x", LAN}
        )

        with zipfile.ZipFile(self.dir / "out/m.xlsx") as book:
            sheet = book.read("xl/worksheets/sheet1.xml").decode()
            strings = re.findall("<t>(.*?)</t>", book.read("xl/sharedStrings.xml").decode())
        self.assertNotIn("<f>", sheet)
        self.assertEqual(sheet.count("<v>75</v>"), 2 * len(names))
        self.assertLessEqual({"=1+1", "&lt;b&gt;x", LAN}, set(strings))

        page = (self.dir / "out/m.html").read_text()
        self.assertNotIn("<b>x", page)
        self.assertNotIn("<script", page)
        for part in (LAN, "&#60;script&#62;oops", "Test02", "expected `12`"):
            self.assertIn(part, page)

    def test_nothing_to_grade(self):
        (self.dir / "Empty").mkdir()
        self.assertIn("no contestants", self.setjudge("grade", "Tasks", "Empty", code=2).err)
        self.assertIn("no tasks", self.setjudge("grade", "Empty", "Tasks", code=2).err)
        self.assertIn("Missing", self.setjudge("grade", "Tasks", "Missing", code=2).err)


if __name__ == "__main__":
    main()
