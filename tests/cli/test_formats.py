"""Plain folders, archives and --tests."""

import io
import struct
import tarfile
import unicodedata
import zipfile

from harness import main
from packages import FAILS_2, RIGHT, PackageCase

GRAMMAR = """
    input: [a b]
    where: 1 <= a, b <= 100
    subtasks: [{points: 30, where: a <= 1}, {points: 70}]
"""


class Plain(PackageCase):
    def test_every_naming(self):
        namings = [
            ("{n}.in", "{n}.ans"),
            ("{n}.INP", "{n}.Out"),
            ("{n}.in", "{n}.ok"),
            ("{n}", "{n}.a"),
            ("input{n}.txt", "output{n}.txt"),
            ("input/{n}.txt", "output/{n}.txt"),
            ("input/input{n}.txt", "output/output{n}.txt"),
            ("deep/er/in/{n}.in", "deep/er/out/{n}.out"),
            ("{n}/input.txt", "{n}/output.txt"),
            ("{n}_in.txt", "{n}_out.txt"),
        ]
        for index, (given, answer) in enumerate(namings):
            with self.subTest(given):
                for n in (1, 2, 10):
                    self.write(f"p{index}/{given.format(n=n)}", f"{n} 1\n")
                    self.write(f"p{index}/{answer.format(n=n)}", f"{n + 1}\n")
                self.assertEqual(self.names(f"p{index}"), ["1", "2", "10"])

    def test_scored_per_test_and_says_so(self):
        for a in range(1, 5):
            self.sum_test(f"t/{a}.{{}}", a)
        run = self.judge("t", FAILS_2)
        self.assertEqual(run.solution["score"], 75)
        self.assertIn("100 points", run.warnings("plain_defaults")[0])

    def test_litter_and_spellings(self):
        self.write(unicodedata.normalize("NFD", "t/Bài số 1.IN"), b"\xef\xbb\xbf1 2\r\n")
        self.write("t/bài số 1.ans", "3\r\n".encode("utf-16"))
        for litter in ("desktop.ini", "__MACOSX/x.in", "._y.in", "input.cpp", "README"):
            self.write(f"t/{litter}", "litter")
        self.assertEqual(self.names("t"), ["Bài số 1"])
        self.assertEqual(self.names(self.zip("t.ZIP", "t", "thư mục/")), ["Bài số 1"])

    def test_equal_stems_get_their_folders(self):
        self.sum_test("t/a/1.{}", 1)
        self.sum_test("t/b/1.{}", 2)
        self.sum_test("t/b/x.{}", 3)
        self.sum_test("t/b/X.{}", 4)
        self.assertEqual(self.names("t"), ["a-1", "b-1", "b-X", "b-x"])

    def test_what_is_not_used_is_named(self):
        self.sum_test("t/1.{}", 1)
        for name in ("2.in", "3.ans", "1.out", "checker.cpp"):
            self.write(f"t/{name}", "5 5\n")
        run = self.judge("t")
        self.assertEqual(run.verdicts, ["AC"])
        for code, name in [
            ("no_answer", "2.in"),
            ("no_input", "3.ans"),
            ("two_answers", "1.out"),
            ("checker_not_used", "checker.cpp"),
        ]:
            self.assertIn(name, run.warnings(code)[0])

    def test_nothing_to_judge(self):
        self.write("empty/readme.txt", "")
        self.refused("empty", "no tests")
        self.write("bare/7.in", "1 2\n")
        self.refused("bare", "7.in")

    def test_links_stay_inside(self):
        self.sum_test("t/1.{}", 1)
        (self.dir / "t/2.in").symlink_to("1.in")
        (self.dir / "t/2.ans").symlink_to("1.ans")
        (self.dir / "t/loop").symlink_to(".")
        self.assertEqual(self.names("t"), ["1", "2"])
        (self.dir / "t/2.ans").unlink()
        (self.dir / "t/2.ans").symlink_to(self.write("t-secret", "11\n"))
        self.refused("t", "2.ans", "outside")


class Archives(PackageCase):
    def tar(self, *entries):
        with tarfile.open(self.dir / "t.tar.gz", "w:gz") as archive:
            for name, kind, content in entries:
                info = tarfile.TarInfo(name)
                info.type = kind
                if kind == tarfile.REGTYPE:
                    info.size = len(content)
                    archive.addfile(info, io.BytesIO(content.encode()))
                else:
                    info.linkname = content
                    archive.addfile(info)
        return "t.tar.gz"

    def test_links_within(self):
        archive = self.tar(
            ("./t/1.in", tarfile.REGTYPE, "1 2\n"),
            ("./t/1.ans", tarfile.REGTYPE, "3\n"),
            ("./t/2.in", tarfile.SYMTYPE, "1.in"),
            ("./t/2.ans", tarfile.LNKTYPE, "./t/1.ans"),
        )
        self.assertEqual(self.names(archive), ["1", "2"])

    def test_nothing_gets_out(self):
        self.use_own_cache()
        secret = self.write("outside/secret", "3\n")
        given = ("1.in", tarfile.REGTYPE, "1 2\n")
        for entries in (
            [(f"{secret.parent}/new", tarfile.REGTYPE, "x")],
            [("../../../../outside/new", tarfile.REGTYPE, "x")],
            [("door", tarfile.SYMTYPE, str(secret.parent)), ("door/new", tarfile.REGTYPE, "x")],
            [("door", tarfile.SYMTYPE, str(secret.parent)), ("door/new", tarfile.SYMTYPE, "x")],
            [("door", tarfile.SYMTYPE, str(secret.parent)), ("1.ans", tarfile.LNKTYPE, "door/secret")],
            [("1.ans", tarfile.SYMTYPE, str(secret))],
            [("1.ans", tarfile.LNKTYPE, str(secret))],
            [("1.ans", tarfile.FIFOTYPE, "")],
            [("problem.yaml", tarfile.REGTYPE, f"tests: [{{file: {secret}}}]")],
        ):
            with self.subTest(entries):
                self.refused(self.tar(given, *entries))
                self.assertEqual(list(secret.parent.iterdir()), [secret])
                self.assertEqual(list(self.cache.rglob("1.in")), [])

    def test_backslashes(self):
        with zipfile.ZipFile(self.dir / "t.zip", "w") as archive:
            archive.writestr("SUM\\Test01\\SUM.INP", "1 2\n")
            archive.writestr("SUM\\Test01\\SUM.OUT", "3\n")
        self.assertEqual(self.names("t.zip"), ["Test01"])

    def test_too_large_is_refused_before_unpacking(self):
        with zipfile.ZipFile(self.dir / "t.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name in ("1.in", "1.ans"):
                archive.writestr(name, "x" * 12345)
        data = (self.dir / "t.zip").read_bytes()
        self.write("t.zip", data.replace(struct.pack("<I", 12345), struct.pack("<I", 3 << 30)))
        self.refused("t.zip", "4 GiB")

    def test_damaged(self):
        self.sum_test("t/1.{}", 1)
        data = (self.dir / self.zip("t.zip", "t")).read_bytes()
        for broken in (data[:-30], b"", b"not a zip", data[:36] + b"\xff\xff" + data[38:]):
            self.write("t.zip", broken)
            self.refused("t.zip", "t.zip")

    def test_a_problem_file_in_a_zip(self):
        self.write("p/problem.yaml", GRAMMAR + "    solutions: [{file: main.c, role: main}]")
        self.write("p/main.c", RIGHT)
        run = self.judge(self.zip("adding.zip", "p"))
        self.assertEqual((run.problem["name"], run.solution["score"]), ("adding", 100))


class OtherTests(PackageCase):
    def setUp(self):
        super().setUp()
        for name, a in (("sample-a", 2), ("small", 1), ("big", 2)):
            self.sum_test(f"t/{name}.{{}}", a)

    def test_membership_comes_from_the_facts(self):
        self.write("p.yaml", GRAMMAR)
        run = self.judge("p.yaml", FAILS_2, options=("--tests", "t"))
        self.assertEqual(
            [(test["name"], test["subtasks"]) for test in run.problem["tests"]],
            [("sample-a", []), ("big", [2]), ("small", [1, 2])],
        )
        self.assertEqual(run.solution["score"], 30)

    def test_the_main_solution_writes_a_missing_answer(self):
        self.write("p.yaml", GRAMMAR + "    solutions: [{file: main.c, role: main}]")
        self.write("main.c", RIGHT)
        self.write("t/new.in", "7 7\n")
        run = self.judge("p.yaml", options=("--tests", "t"))
        self.assertEqual(run.verdicts, ["AC"] * 4)
        self.assertIn("new.in", run.warnings("no_answer")[0])

    def test_without_a_grammar(self):
        self.write("p.yaml", "tests: [{file: t/big.in}]")
        self.assertEqual(self.scores("p.yaml", RIGHT, FAILS_2, options=("--tests", "t")), [100, 0])
        self.write("d/init.yml", "test_cases: [{points: 4, batched: [{in: a}]}, {points: 6, in: a}]")
        self.write("d/a", "")
        run = self.judge("d", FAILS_2, options=("--tests", "t"))
        self.assertEqual(run.solution["score"], 5)
        self.assertTrue(run.warnings("tests_share_points"))

    def test_only_the_tests_of_a_package_are_taken(self):
        self.write("p.yaml", GRAMMAR)
        self.write("d/init.yml", "checker: x.py\ntest_cases: [{in: a, out: b}]")
        self.sum_test("d/{}", 1, ("a", "b"))
        self.assertEqual(self.scores("p.yaml", options=("--tests", "d")), [100])

    def test_validate_takes_an_archive(self):
        self.write("p.yaml", GRAMMAR)
        self.write("t/bad.in", "0 1\n")
        run = self.setjudge("validate", "p.yaml", self.zip("t.zip", "t"), "--json", code=1)
        self.assertEqual([f["file"] for f in run.json["files"] if not f["valid"]], ["t.zip/bad"])


if __name__ == "__main__":
    main()
