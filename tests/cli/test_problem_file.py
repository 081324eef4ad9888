"""Problem files as people type them, and the errors for broken ones."""

import json
import re
import subprocess

from harness import ROOT, Case, main

GOOD = """name: t
input:
  - n
  - a[n]
where:
  - 1 <= n <= 5
  - 0 <= a <= 1e9
subtasks:
  - points: 40
    where: n <= 2
  - points: 60
"""

# What is added to GOOD or replaced in it, the line and column of the error, and words in it.
BROKEN = [
    ("limts: {time: 1}", "12:1", "did you mean `limits`"),
    ("name: u", "12:1", "duplicate key `name`"),
    ("limits: {time:1s}", "12:10", "space after the colon"),
    ("limits: {time: fast}", "12:16", "500ms"),
    ("limits: {memory: 0}", "12:18", "256MiB"),
    ("format: 2", "12:9", "upgrade"),
    ("plan: 9", "12:7", "upgrade"),
    ("scoring: tests", "12:10", "did you mean `test`"),
    ("checker: check.cpp", "12:10", "protocol"),
    ("checker: {program: none.cpp}", "12:20", "no file"),
    ("files: {input: ../x, output: y}", "12:16", "without slashes"),
    ("tests: [{name: ../x}]", "12:16", "cannot name a test"),
    ("tests: [{name: x}, {name: x}]", "12:27", "its own name"),
    ("tests: [{subtask: 3}]", "12:19", "from 1 to 2"),
    ("tests: [{count: 99999999999}]", "12:17", "to 1000000"),
    ("tests: [{where: n, a <= 2}]", "12:20", "put quotes"),
    ("tests: [{shape: {a: sortd}}]", "12:21", "sorted"),
    ("tests: &x [*x]", "12:12", "aliases"),
    ("tests: " + "[" * 80000, "12:39", "nested more than"),
    ("solutions: [{file: problem.yaml, score: 101}]", "12:41", "from 0 to 100"),
    ("solutions: [{file: problem.yaml, verdicts: {1: TL}}]", "12:48", "TLE"),
    ("    needs: [2]", "12:13", "no earlier subtask"),
    ("---\nname: u", "12:1", "second YAML document"),
    ("\tscoring: test", "12:1", "spaces"),
    (("n <= 2", "m <= 2"), "10:12", "`m`"),
    (("1 <= n <= 5", "5 <= n <= 1"), "6:", "remedy"),
    (("1e9", "1e9999999"), "7:", "remedy"),
    (("  - 0 <= a <= 1e9\n", ""), "4:", "bound"),
    (("where: n <= 2", "where: [1 <= n, a <= 2]"), "10:21", "one fact or two"),
    (("  - points: 60", "  - where: n = 1"), "11:5", "`points` is missing"),
]


class ProblemFile(Case):
    def generate(self, content):
        self.write("problem.yaml", content)
        self.setjudge("gen", ".", "--out", "out", code=0)
        files = {path.name: path.read_bytes() for path in (self.dir / "out").iterdir()}
        for name in files:
            (self.dir / "out" / name).unlink()
        return files

    def test_saved_and_pasted_forms_give_the_same_tests(self):
        clean = self.generate(GOOD.encode())
        self.assertGreater(len(clean), 8)
        for form in (
            GOOD.replace("\n", "\r\n").encode(),
            GOOD.encode("utf-8-sig"),
            GOOD.replace("\n", "\r\n").encode("utf-16"),
            ("\ufeff" + GOOD).encode("utf-16-be"),
            GOOD.replace("<=", "≤").encode(),
            GOOD.replace(" ", "\u00a0").encode(),
            ("---\n# đề bài\n" + GOOD.rstrip() + "\n---\n").encode(),
            GOOD.replace("input:\n  - n\n  - a[n]", "input: |\n  n\n  a[n]").encode(),
        ):
            with self.subTest(form=form[:40]):
                self.assertEqual(self.generate(form), clean)

    def test_utf16_without_a_mark_is_refused_with_a_conversion_that_works(self):
        self.write("unmarked.yaml", GOOD.encode("utf-16-le"))
        remedy = self.setjudge("check", "unmarked.yaml", code=2).err
        command = re.search("`(iconv .*)`", remedy)[1].split()
        converted = subprocess.check_output([*command, self.dir / "unmarked.yaml"])
        self.assertEqual(self.generate(converted), self.generate(GOOD.encode()))

    def test_each_error_has_a_place_a_caret_and_a_remedy(self):
        for change, place, words in BROKEN:
            with self.subTest(change=change[:60]):
                text = GOOD.replace(*change) if isinstance(change, tuple) else GOOD + change + "\n"
                self.write("problem.yaml", text.encode())
                run = self.setjudge("check", "problem.yaml", "--json", code=2)
                self.assertRegex(run.err, rf"(?s)^problem.yaml:{place}.*\n +\^\n  remedy: ")
                self.assertIn(words, run.err)
                self.assertEqual((run.json["ok"], run.json["version"]), (False, 1))

    def test_files_that_are_no_problem_file(self):
        for content, words in [
            (b"", "empty"),
            (b"name: \xe9t\n", "UTF-8"),
            (b"- a\n", "keys with values"),
            (b"#" * (5 << 20), "limit of 4 MiB"),
        ]:
            self.write("p.yaml", content)
            self.assertIn(words, self.setjudge("check", "p.yaml", code=2).err)

    def test_the_schema_accepts_the_shipped_files_and_refuses_mistakes(self):
        try:
            import jsonschema
            import yaml
        except ImportError:
            self.skipTest("needs python3-jsonschema and python3-yaml")
        schema = jsonschema.Draft7Validator(json.loads((ROOT / "data/problem.schema.json").read_text()))
        paths = [*ROOT.glob("configs/*.yaml"), *ROOT.glob("data/**/*.yaml"), *ROOT.glob("tests/corpus/**/*.yaml")]
        for path in (path for path in paths if path.name != "languages.yaml"):
            with self.subTest(path=path.name):
                schema.validate(json.loads(json.dumps(yaml.safe_load(path.read_text()))))
        for mistake in ("limts: {}", "scoring: tests", "tests: [{cont: 1}]", "solutions: [{role: main}]"):
            self.assertFalse(schema.is_valid(yaml.safe_load(GOOD + mistake)), mistake)


if __name__ == "__main__":
    main()
