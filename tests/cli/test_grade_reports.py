"""What a teacher reads: the reason for each zero, marks per test, sources, and who was absent."""

import csv
import html
import random
import re
import zipfile
from xml.etree import ElementTree

from harness import main
from packages import ECHO, FAILS_2, RIGHT, PackageCase

CELL = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


def read_sheet(path, number):
    """A sheet's rows, with None for an empty cell."""
    with zipfile.ZipFile(path) as book:
        strings = ["".join(item.itertext()) for item in ElementTree.fromstring(book.read("xl/sharedStrings.xml"))]
        sheet = ElementTree.fromstring(book.read(f"xl/worksheets/sheet{number}.xml"))
    rows = []
    for row in sheet.iter(CELL + "row"):
        rows.append([None] * 26)
        for cell in row:
            value = cell.findtext(CELL + "v")
            if value is not None:
                rows[-1][ord(cell.get("r")[0]) - ord("A")] = strings[int(value)] if cell.get("t") else float(value)
    return rows


class Reports(PackageCase):
    OUTPUTS = ("--csv", "m.csv", "--xlsx", "m.xlsx", "--html", "m.html")

    def setUp(self):
        super().setUp()
        self.themis_task("Tasks/SUM", "SUM", 2)

    def test_each_zero_has_its_reason_everywhere(self):
        self.write("Class/Absent/desktop.ini", "")
        self.write("Class/Broken/SUM.c", "#include <conio.h>\n")
        self.write("Class/Silent/SUM.c", ECHO)
        self.write("Class/Text/SUM.c.txt", RIGHT)
        terminal = self.setjudge("grade", "Tasks", "Class", *self.OUTPUTS, code=0).out
        table = list(csv.reader((self.dir / "m.csv").read_text("utf-8-sig").splitlines()))[1:]
        sheet = read_sheet(self.dir / "m.xlsx", 1)[1:]
        page = html.unescape((self.dir / "m.html").read_text())
        page_rows = re.findall(r"<tr>.*?</tr>", page, re.S)[1:5]
        reasons = ["conio.h: No such file", "WA on test Test01", "SUM.c.txt is in no known language", "absent"]
        for reason, csv_row, sheet_row, page_row in zip(reasons, table, sheet, page_rows, strict=True):
            for place in (terminal, csv_row[4], sheet_row[4], page_row):
                self.assertIn(reason, place)
        self.assertEqual([row[:4] for row in table[2:]], [["1", "Text", "0", "0"], ["", "Absent", "0", "0"]])
        self.assertEqual([row[0] for row in sheet], [1, 1, 1, None])
        self.assertIn("<tr><td></td>", page_rows[3])
        self.assertIn("<dt>TLE</dt><dd>too slow</dd>", page)

    def test_an_empty_or_packed_source_is_named_as_such(self):
        self.write("Class/Blank/SUM.c", b"\xef\xbb\xbf\r\n")
        self.write("Class/Backup/SUM.c", RIGHT)
        for name in ("Packed/work.rar", "Named/SUM.zip", "Backup/old.zip"):
            self.write(f"Class/{name}", b"never opened")
        out = self.setjudge("grade", "Tasks", "Class", code=0).out
        for line in ("Blank: SUM.c is empty", "Packed: work.rar is an archive", "Named: SUM.zip is an archive"):
            self.assertIn(line, out)
        for text in ("old.zip", "no known language", "nobody in"):
            self.assertNotIn(text, out)

    def test_a_folder_without_any_source_is_doubted(self):
        self.themis_task("Tasks/MAX", "MAX", 1)
        self.assertIn("nobody in Tasks has a source", self.setjudge("grade", "Tasks", "Tasks", code=0).out)

    def test_an_assumption_about_several_tasks_is_said_once(self):
        self.themis_task("Tasks/MAX", "MAX", 1)
        self.write("Class/An/desktop.ini", "")
        out = self.setjudge("grade", "Tasks", "Class", "--html", "m.html", code=0).out
        for text in (out, (self.dir / "m.html").read_text()):
            self.assertEqual(re.findall(r"((?:\w+, )?\w+): a Themis task without", text), ["MAX, SUM"])
        notes = self.setjudge("grade", "Tasks", "Class", "--json", code=0).json["notes"]
        self.assertEqual([note["message"][:4] for note in notes if note["code"] == "themis_defaults"], ["MAX:", "SUM:"])

    def test_a_source_is_shown_as_text(self):
        source = "\n// </pre><script>alert('é')</script> &lt;\n#error \x1b[2J\x00\n"
        self.write("Class/An/SUM.c", source.replace("\n", "\r\n").encode("utf-16"))
        self.write("Class/Long/SUM.c", b"#error \xff\n" + b"// line\n" * 40000)
        self.setjudge("grade", "Tasks", "Class", "--html", "m.html", code=0)
        page = (self.dir / "m.html").read_text()
        (numbers, text), _ = re.findall(r"<pre aria-hidden=true>([\d\n]*)</pre><pre>\n([^<]*)</pre>", page)
        self.assertEqual(numbers.split(), ["1", "2", "3"])
        self.assertEqual(html.unescape(text).splitlines()[:2], source.splitlines()[:2])
        self.assertNotRegex(page, "<script|[\x00\x1b]")
        self.assertIn("Only its first 256 KiB", page)

    def test_marks_per_test_add_up_to_the_score(self):
        rng = random.Random(1)
        self.write("Class/An/p.c", FAILS_2)
        self.write("Class/Binh/p.c", RIGHT)
        for _ in range(6):
            scoring = rng.choice(["test", "subtask"])
            subtasks = [f"{{points: {rng.randint(1, 50)}, where: a <= {bound}}}" for bound in (rng.randint(1, 3), 4, 9)]
            tests = [f"{{name: t{i}, where: a = {a}, subtask: {1 if a == 1 else 2 if a == 4 else 3}}}" for i, a in enumerate([1, 4, 9])]
            self.write("2.in", "2 1\n")
            self.write(
                "p.yaml",
                f"input: a b\nwhere: 1 <= a, b <= 9\nscoring: {scoring}\nsubtasks: [{', '.join(subtasks)}]\n"
                f"tests: [{', '.join(tests)}, {{file: 2.in}}]\nsolutions: [{{file: Class/Binh/p.c, role: main}}]",
            )
            self.write("contest.yaml", f"problems: [{{path: p.yaml, points: {rng.randint(1, 10)}}}]")
            self.setjudge("grade", "contest.yaml", "Class", "--xlsx", "m.xlsx", code=0)
            _, titles, *rows = read_sheet(self.dir / "m.xlsx", 2)
            self.assertEqual(len([title for title in titles[3:] if title]), 4 if scoring == "test" else 7)
            for row in rows:
                self.assertAlmostEqual(sum(cell for cell in row[3:] if isinstance(cell, float)), row[2])
            self.assertEqual([row[1] for row in rows], ["Out of", "Binh", "An"])
            self.assertLess(rows[2][2], rows[1][2])
            self.assertEqual(rows[2][6], 0 if scoring == "test" else "WA")

    def test_a_project_folder_is_judged_by_its_lone_source(self):
        for name in ("SUM.cbp", "SUM.depend", "SUM.layout", "bin/Debug/SUM.exe", "obj/Debug/main.o"):
            self.write(f"Class/Project/work/Sum/{name}", "x")
        for name, source in {
            "Project/work/Sum/main.c": RIGHT,
            "Both/SUM/main.c": RIGHT,
            "Both/old/SUM.c": FAILS_2,
            "Two/SUM/a.c": RIGHT,
            "Two/SUM/b.c": RIGHT,
            "Other/SUM.old/main.c": RIGHT,
        }.items():
            self.write(f"Class/{name}", source)
        rows = self.setjudge("grade", "Tasks", "Class", "--json", code=0).json["contestants"]
        self.assertEqual(
            {row["name"]: (row["total"], [note["code"] for note in row["warnings"]]) for row in rows},
            {
                "Project": (100, []),
                "Both": (50, ["two_sources"]),
                "Two": (0, ["two_sources", "missing_source"]),
                "Other": (0, ["missing_source", "misnamed_source"]),
            },
        )

    def test_a_sheet_of_estimates_says_so(self):
        self.write("Class/An/SUM.c", RIGHT)
        report = self.setjudge("grade", "Tasks", "Class", *self.OUTPUTS, "--speed", 2, "--json", code=0).json
        self.assertEqual(report["tasks"][0]["speed"], 2)
        self.assertIn("estimated at speed 2", (self.dir / "m.csv").read_text())
        self.assertEqual(read_sheet(self.dir / "m.xlsx", 1)[1][4], "estimated at speed 2")

    def test_reports_in_either_language_replace_each_other(self):
        self.write("Class/An/SUM.c", RIGHT)
        for language in ("vi", "en", "vi"):
            self.setjudge("grade", "Tasks", "Class", *self.OUTPUTS, "--lang", language, code=0)
        # As a spreadsheet program saves them.
        self.write("m.csv", (self.dir / "m.csv").read_bytes().replace(b'"', b""))
        with zipfile.ZipFile(self.dir / "m.xlsx") as book, zipfile.ZipFile(self.dir / "saved.xlsx", "w") as saved:
            for name in book.namelist():
                saved.writestr(name, book.read(name).replace(b'lastEdited="4"', b'lastEdited="7"'))
        for option, path in (("--csv", "m.csv"), ("--xlsx", "saved.xlsx")):
            self.setjudge("grade", "Tasks", "Class", option, path, code=2)


if __name__ == "__main__":
    main()
