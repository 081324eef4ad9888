"""Reports in Vietnamese, and everything that must not change with the language."""

import json
import re
import subprocess

import openpyxl
from harness import ROOT, Case, main, sum_c

WRONG_VI = "dòng 1: đáp án là `3`, nhưng bài làm cho `4`"
WRONG_EN = "line 1: expected `3`, found `4`"
HINT_VI = "`conio.h` chỉ có trên Windows"
TIMES = re.compile(r'"(\w*_ms|\w*_kib|\w*_per_second|core_use|cached|runs|workers)": ([\d.e+-]+|true|false|null)')


class Catalogue(Case):
    def test_every_marked_text_has_a_sound_translation(self):
        """If this fails, run scripts/update-po, and mend the entries of po/vi.po that it names."""
        self.write("texts.pot", subprocess.check_output([ROOT / "scripts/update-po", "--template"]))
        for command in (
            ["msgcmp", "--no-fuzzy-matching", ROOT / "po/vi.po", "texts.pot"],
            ["msgmerge", "--quiet", "--no-fuzzy-matching", "-o", "merged.po", ROOT / "po/vi.po", "texts.pot"],
            ["msgfmt", "--check", "-o", "merged.mo", "merged.po"],
        ):
            done = subprocess.run(command, cwd=self.dir, env=self.environment(), capture_output=True, text=True)
            self.assertEqual(done.returncode, 0, done.stderr)

    def test_no_translation_adds_a_percent_sign(self):
        """A text without conversions may still be given to printf, and msgfmt does not check those."""
        for entry in (ROOT / "po/vi.po").read_text().split("\n\n"):
            english, translation = entry.split("\nmsgstr", 1)
            self.assertTrue("%" in english or "%" not in translation, entry)

    def test_a_stored_format_is_one_line(self):
        template = subprocess.check_output([ROOT / "scripts/update-po", "--template"], text=True)
        stored = [entry for entry in template.split("\n\n") if 'msgctxt "stored"' in entry]
        self.assertTrue(stored)
        self.assertEqual([entry for entry in stored if "\\n" in entry], [])


class Choice(Case):
    def is_vietnamese(self, *arguments, **variables):
        return "cách xử lý" in self.setjudge("grade", *arguments, env=variables, code=2).err

    def test_the_locale_need_not_exist(self):
        for variables, expected in [
            ({}, False),
            ({"LANG": "vi_VN.UTF-8"}, True),
            ({"LANG": "vi"}, True),
            ({"LANG": "vie"}, False),
            ({"LANG": "fr_FR.UTF-8"}, False),
            ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "vi_VN"}, True),
            ({"LC_MESSAGES": "vi_VN", "LC_ALL": "en_US.UTF-8"}, False),
            ({"LANG": "vi_VN", "LC_ALL": ""}, True),
            ({"LANG": "C.UTF-8", "LANGUAGE": "fr:vi:en"}, True),
            ({"LANG": "vi_VN", "LANGUAGE": "en_GB:vi"}, False),
            ({"LC_ALL": "C", "LANGUAGE": "vi"}, False),
        ]:
            with self.subTest(variables):
                self.assertEqual(self.is_vietnamese(**variables), expected)

    def test_the_option_comes_before_the_locale(self):
        self.assertTrue(self.is_vietnamese("--lang", "vi", LC_ALL="C"))
        self.assertTrue(self.is_vietnamese("--nonsense", "--lang=vi"))
        self.assertFalse(self.is_vietnamese("--lang", "en", LANG="vi_VN"))
        self.assertIn("--lang cannot be `fr`", self.setjudge("grade", "--lang", "fr", code=2).err)

    def test_help(self):
        self.assertIn("Chấm bài cho cả lớp", self.setjudge("--help", "--lang", "vi", code=0).out)
        self.assertIn("bảng điểm cho Excel", self.setjudge("grade", "-h", "--lang", "vi", code=0).out)

    def test_errors_in_json_stay_english(self):
        for arguments in (["--json"], ["a", "b", "--json"], ["a", "b", "--js"]):
            english = self.setjudge("grade", *arguments, code=2).out
            self.assertEqual(self.setjudge("grade", *arguments, env={"LANG": "vi_VN"}, code=2).out, english)


class Mistakes(Case):
    def cause(self, *arguments):
        return self.setjudge(*arguments, "--lang", "vi", code=2).err.splitlines()[0]

    def test_broken_yaml(self):
        for text in (
            b"problems:\n\t- a\n",
            b"problems:\n- path: a\n   points: 6\n",
            b"problems:\n- path: a\n points: 6\n",
            b"problems:\n  - a\n  name: b\n",
            b"problems:\n- {path: a\n",
            b"problems: [a\n",
            b"name: a\nproblems\nformat: 1\n",
            b'name: "a\n',
            b'name: "D:\\Thi"\n',
            b'name: "C:\\Users"\n',
            b"name: L\xf4p 10\n",
        ):
            with self.subTest(text):
                self.write("contest.yaml", text)
                self.assertNotRegex(self.cause("check", "contest.yaml"), "found|expected|while|allowed|octet")

    def test_broken_settings_and_archives(self):
        self.write("SUM/Settings.cfg", b"")
        self.assertIn("tệp rỗng hoặc bị cụt", self.cause("check", "SUM"))
        self.write("SUM.zip", b"not a zip")
        self.assertIn("không nhận ra định dạng nén", self.cause("check", "SUM.zip"))

    def test_a_path_with_spaces_and_no_quotes(self):
        self.assertIn("thừa tham số, kể từ `lam`", self.cause("grade", "Tasks", "Bai", "lam"))

    def test_no_space_after_path(self):
        self.write("contest.yaml", "problems:\n- path:SUM\n")
        self.assertIn("thêm dấu cách sau `path:`", self.setjudge("check", "--lang", "vi", code=2).err)


class Grading(Case):
    def setUp(self):
        super().setUp()
        self.write("Tasks/SUM/Test01/SUM.INP", "1 2\n")
        self.write("Tasks/SUM/Test01/SUM.OUT", "3\n")
        self.write("Class/An/SUM.c", "#include <conio.h>\n" + sum_c("a++;"))
        self.write("Class/Bình/SUM.c", sum_c("raise(SIGSEGV);"))
        self.write("Class/Chi/notes.c", "")

    def grade(self, *arguments):
        return self.setjudge("grade", "Tasks", "Class", "--time-limit", "9.5s", *arguments, code=0)

    def test_a_stored_result_is_shown_in_the_language_asked_for_now(self):
        self.use_own_cache()
        vietnamese = self.grade("--lang", "vi").out
        for text in (WRONG_VI, "SIGSEGV (truy cập bộ nhớ không hợp lệ)", "không trùng tên bài nào"):
            self.assertIn(text, vietnamese)
        stored = b"".join(path.read_bytes() for path in self.cache.rglob("*") if path.is_file())
        self.assertIn(WRONG_EN.encode(), stored)
        for text in (WRONG_VI, HINT_VI, "bộ nhớ"):
            self.assertNotIn(text.encode(), stored)
        english = self.grade().out
        self.assertIn(WRONG_EN, english)
        self.assertIn("2 stored results", english)
        self.assertTrue(english.replace("Bình", "").isascii(), english)
        self.assertIn(WRONG_VI, self.grade("--lang", "vi").out)

    def test_json_stays_english_beside_vietnamese_files(self):
        files = ("--html", "m.html", "--csv", "m.csv", "--xlsx", "m.xlsx")
        english = self.grade("--json", *files).out
        for mode in (["--json"], []):
            with self.subTest(mode):
                out = self.grade(*mode, *files, "--lang", "vi").out
                if mode:
                    self.assertEqual(TIMES.sub("", out), TIMES.sub("", english))
                page = (self.dir / "m.html").read_text()
                for text in ("<html lang=vi>", "Bảng điểm", WRONG_VI, HINT_VI, "không trùng tên bài nào", "(C1), giới hạn"):
                    self.assertIn(text, page)
                self.assertIn(WRONG_VI, (self.dir / "m.csv").read_text())
                self.assertEqual(openpyxl.load_workbook(self.dir / "m.xlsx").sheetnames[0], "Bảng điểm")
        self.grade(*files)  # a report in one language may replace one in the other


class Setting(Case):
    def setUp(self):
        super().setUp()
        self.write("main.c", sum_c())
        self.write("wrong.c", sum_c("a++;"))
        self.write(
            "problem.yaml",
            """
            name: sum
            limits: {time: 9.5s}
            input: [a b]
            where: 1 <= a, b <= 9
            subtasks: [{points: 2.5}]
            tests: [{name: few, count: 2}]
            solutions: [{file: main.c, role: main}, {file: wrong.c, score: 2.5}]
            """,
        )

    def test_numbers_keep_their_point(self):
        out = self.setjudge("check", env={"LC_ALL": "vi_VN.UTF-8"}, code=1).out
        self.assertIn("wrong.c được 0 điểm, trong khi dự kiến là 2.5", out)
        self.assertIn("9.5 s", out)

    def test_lang_is_still_short_for_language(self):
        self.write("main.txt", sum_c())
        out = self.setjudge("judge", ".", "main.txt", "--lang", "c", "--lang", "vi", code=0).out
        self.assertIn("#1: 2.5 đ", out)

    def test_exported_packages_and_saved_timings_have_no_language(self):
        def files(folder):
            return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

        for judge in ("themis", "dmoj", "kattis", "cms"):
            for language in ("en", "vi"):
                done = self.setjudge("export", ".", "--to", judge, "--out", f"{language}/{judge}/sum", "--lang", language, code=0)
            self.assertNotRegex(done.out, r"\b(the|is|and)\b")
        self.assertEqual(files(self.dir / "vi"), files(self.dir / "en"))
        self.setjudge("bench", ".", "main.c", "--runs", "1", "--save", "t.json", "--lang", "vi", code=0)
        self.assertTrue(json.dumps(json.loads((self.dir / "t.json").read_text()), ensure_ascii=False).isascii())


if __name__ == "__main__":
    main()
