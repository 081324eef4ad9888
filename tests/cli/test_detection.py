"""Which format a folder is taken for, and which of its files are tests."""

import zipfile

from harness import main
from packages import RIGHT, WITH_FILES, PackageCase, settings


class Detection(PackageCase):
    def test_lettered_tests_are_read_and_dummies_are_samples(self):
        for a, pattern in enumerate(("sum.dummy.{}.1", "sum.{}.1a", "sum.{}.1b"), 1):
            self.sum_test(f"p/{pattern}", a, ("in", "out"))
        self.assertCountEqual(self.names("p"), ["sum.dummy.1", "sum.1a", "sum.1b"])
        self.assertEqual(self.scores("p", RIGHT, 'int puts(const char *); int main(void) { puts("11"); }'), [100, 0])

    def test_themis_folders_with_in_files(self):
        for a in (1, 2):
            self.sum_test(f"SUM/TEST0{a}/SUM.{{}}", a, ("IN", "OUT"))
        self.assertEqual(self.scores("SUM", WITH_FILES.replace("SUM.INP", "SUM.IN")), [100])

    def test_a_package_with_a_faulty_marker_is_not_read_as_a_plain_folder(self):
        self.write("pupils/an/p.c", RIGHT)
        self.write("TPS/p/subtasks.json", "{}")
        for name, marker, text, test in (
            ("Polygon", "problem.xml", "<problem/>", "tests/1.{}"),
            ("TPS", "problem.json", "{}", "tests/1-01.{}"),
        ):
            self.write(f"{name}/p/{marker}", text)
            self.sum_test(f"{name}/p/{test}", 1)
            for path in (f"{name}/p", name, self.zip(f"{name}.zip", name)):
                self.refused(path, f"{marker}:1")
            self.assertIn(f"{marker}:1", self.setjudge("grade", name, "pupils", code=2).text)

    def test_tests_that_a_reader_leaves_out_are_named(self):
        self.write("d/init.yml", "test_cases: [{in: 1.in, out: 1.ans, points: 5}]")
        for folder, used in (("d", "d/1.{}"), ("k", "k/data/secret/1.{}")):
            self.sum_test(used, 1)
            self.assertFalse(self.judge(folder).warnings("unread_tests"))
            self.sum_test(folder + "/more/2.{}", 2)
            self.assertIn("more/2.in", str(self.judge(folder).warnings("unread_tests")))

    def test_numbered_files_under_an_unknown_naming_are_named(self):
        self.sum_test("p/1.{}", 1)
        for harmless in ("de1.pdf", "sol2.cpp", "notes.txt"):
            self.write(f"p/{harmless}", "x")
        self.assertFalse(self.judge("p").warnings("unread_files"))
        self.sum_test("p/SUM.{}02", 2, ("I", "O"))
        self.sum_test("p/t3.{}", 3, ("txt", "res"))
        self.assertRegex(self.judge("p").warnings("unread_files")[0], "4 numbered files, such as SUM.I02")

    def test_a_themis_test_beside_the_test_folders_is_named(self):
        self.themis_task()
        self.assertFalse(self.judge("SUM").problem["warnings"][1:])
        self.sum_test("SUM/SUM.{}", 7, ("INP", "OUT"))
        self.assertIn("SUM/SUM.INP", self.judge("SUM").warnings("unread_tests")[0])

    def test_an_unknown_themis_setting_is_refused_by_name(self):
        self.themis_task()
        for name, saved in (
            ("Penalty", settings(Penalty="2")),
            ("Group", settings('<TestCase Name="Test01" Group="1"/>')),
            ("Subtask", settings("<Subtask/>")),
        ):
            self.write("SUM/Settings.cfg", saved)
            self.refused("SUM", f"`{name}`")

    def test_names_in_a_code_page_stay_distinct_until_it_is_named(self):
        # In CP1258, a tone that has no letter of its own follows its vowel as a byte of its own.
        saved = {b"V\xe2n": "Vân", b"V\xe3n": "Văn", b"V\xe2\xecn": "Vấn"}
        self.sum_test("Tasks/TÔ/1.{}", 1)
        with zipfile.ZipFile(self.dir / "class.zip", "w") as archive:
            for number, name in enumerate(saved):
                archive.writestr(f"{str(number) * len(name)}/T#.c", RIGHT.strip())
        packed = (self.dir / "class.zip").read_bytes()
        for number, name in enumerate(saved):
            packed = packed.replace(str(number).encode() * len(name) + b"/T#", name + b"/T\xd4")
        self.write("class.zip", packed)

        report = self.setjudge("grade", "Tasks", "class.zip", "--json", code=0).json
        self.assertCountEqual([row["name"] for row in report["contestants"]], ["V%E2n", "V%E3n", "V%E2%ECn"])
        self.assertIn("--code-page", str([note for note in report["notes"] if note["code"] == "code_page"]))

        report = self.setjudge("grade", "Tasks", "class.zip", "--json", "--code-page", "CP1258", code=0).json
        self.assertEqual({row["name"]: row["total"] for row in report["contestants"]}, dict.fromkeys(saved.values(), 100))
        self.assertNotIn("code_page", [note["code"] for note in report["notes"]])
        self.assertIn("iconv -l", self.setjudge("grade", "Tasks", "class.zip", "--code-page", "viet", code=2).err)

    def test_a_markers_name_alone_is_no_marker(self):
        self.sum_test("p/1.{}", 1)
        for name in ("problem.json", "problem.xml", "task.yaml"):
            self.write(f"p/{name}", "{}")
        self.assertEqual(self.names("p"), ["1"])


if __name__ == "__main__":
    main()
