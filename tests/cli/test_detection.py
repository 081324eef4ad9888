"""Which format a folder is taken for, and which of its files are tests."""

from harness import main
from packages import RIGHT, WITH_FILES, PackageCase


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

    def test_formats_that_cannot_be_read_are_refused_by_name(self):
        self.write("pupils/an/p.c", RIGHT)
        self.write("TPS/p/subtasks.json", "{}")
        for name, marker, text, test in (
            ("Polygon", "problem.xml", "<problem/>", "tests/1.{}"),
            ("CMS", "task.yaml", "name: p\nn_input: 1\n", "input/1.{}"),
            ("TPS", "problem.json", "{}", "tests/1-01.{}"),
        ):
            self.write(f"{name}/p/{marker}", text)
            self.sum_test(f"{name}/p/{test}", 1)
            for path in (f"{name}/p", name, self.zip(f"{name}.zip", name)):
                self.refused(path, f"a {name} package")
            self.assertIn(f"a {name} package", self.setjudge("grade", name, "pupils", code=2).err)

    def test_tests_that_a_reader_leaves_out_are_named(self):
        self.write("d/init.yml", "test_cases: [{in: 1.in, out: 1.ans, points: 5}]")
        for folder, used in (("d", "d/1.{}"), ("k", "k/data/secret/1.{}")):
            self.sum_test(used, 1)
            self.assertFalse(self.judge(folder).warnings("unread_tests"))
            self.sum_test(folder + "/more/2.{}", 2)
            self.assertIn("more/2.in", str(self.judge(folder).warnings("unread_tests")))

    def test_a_markers_name_alone_is_no_marker(self):
        self.sum_test("p/1.{}", 1)
        for name in ("problem.json", "problem.xml", "task.yaml"):
            self.write(f"p/{name}", "{}")
        self.assertEqual(self.names("p"), ["1"])


if __name__ == "__main__":
    main()
