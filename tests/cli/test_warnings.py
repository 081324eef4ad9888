"""Repeated warnings are folded, and a problem file may silence them by their codes."""

import json
import re

from harness import ROOT, main
from sums import SumCase, cases

# Each subtask misses bounds of `a` and of `b`, and one test is there twice.
WEAK = "subtasks: [{points: 20, where: a <= 3}, {points: 30, where: a <= 9}, {points: 50}]\n" + cases(2, 5, 50)
WEAK += "- {name: again, where: a = 50; b = 1}\n"


def codes_in_source(array):
    source = (ROOT / "src/problem/silence.c").read_text()
    return sorted(re.findall(r'"(\w+)"', re.search(array + r"\[\] = \{(.*?)\}", source, re.S)[1]))


def codes_in_docs(heading):
    section = (ROOT / "docs/reports.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return sorted(re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (`.*?) \|", section, re.M))))


class Warnings(SumCase):
    def test_repeats_are_folded_but_json_has_each(self):
        self.problem(WEAK)
        messages = self.check(code=0).warnings("bound_not_reached")
        self.assertEqual(len(messages), 6)
        text = self.setjudge("check", "--html", "page.html").out
        self.assertIn(f"warning: {messages[0]} [bound_not_reached, 6 times]\n", text)
        self.assertIn("and 4 more like it", text)
        self.assertNotIn(messages[-1], text)
        verbose, page = self.setjudge("check", "--verbose").out, (self.dir / "page.html").read_text()
        for report in (verbose, page):
            self.assertEqual(report.count("bound_not_reached"), 1)
            for message in messages:
                self.assertIn(message, report)

    def test_a_silenced_warning_is_only_counted(self):
        self.problem(WEAK + "silence: [bound_not_reached, borderline]")
        run = self.check(code=0)
        self.assertEqual([note["code"] for note in run.problem["warnings"]], ["duplicate_test"])
        self.assertEqual([note["code"] for note in run.problem["silenced"]], ["bound_not_reached"] * 6)
        text = self.setjudge("check", "--html", "page.html").out
        for report in (text, (self.dir / "page.html").read_text()):
            self.assertIn("6 warnings are silenced: bound_not_reached", report)
            self.assertIn("[duplicate_test]", report)
            self.assertNotIn("never reaches", report)

    def test_other_commands_heed_it(self):
        self.problem(WEAK + "silence: empty_answer", main="return 0;")
        self.write("Pupils/An/sum.c", (self.dir / "main.c").read_text())
        for command in (("gen", ".", "--out", "made"), ("judge", ".", "main.c"), ("grade", "problem.yaml", "Pupils")):
            text = self.setjudge(*command, code=0).out
            self.assertIn("1 warning is silenced: empty_answer", text)
            self.assertNotIn("warning:", text)

    def test_a_wrong_code_is_an_error(self):
        for value, words in (
            ("[bound_not_reachd]", "did you mean `bound_not_reached`?"),
            ("everything", "copy the code in brackets"),
            ("[borderline, main_fails]", "`main_fails` fails a check, so it cannot be silenced"),
            ("[[borderline]]", "a single value"),
        ):
            self.problem(f"silence: {value}")
            self.assertRegex(self.setjudge("check", code=2).err, rf"(?s)problem.yaml:4:\d+.*{re.escape(words)}")

    def test_the_docs_and_the_schema_list_the_codes_that_are_in_use(self):
        warnings, findings = codes_in_source("silenceable_codes"), codes_in_source("failing_codes")
        self.assertEqual(codes_in_docs("Warnings"), warnings)
        self.assertEqual(codes_in_docs("Findings"), findings)
        schema = json.loads((ROOT / "data/problem.schema.json").read_text())
        self.assertEqual(schema["properties"]["silence"]["items"]["enum"], warnings)
        sources = {path: path.read_text() for path in ROOT.glob("src/**/*.c") if path.name != "silence.c"}
        for code in warnings + findings:
            self.assertTrue(any(f'"{code}"' in text for text in sources.values()), code)
        for path, text in sources.items():
            for code in re.findall(r'(?:judged|problem)->notes,\s*NOTE_WARNING,\s*"(\w+)"', text):
                self.assertIn(code, warnings, f"{path}: add it to src/problem/silence.c")


if __name__ == "__main__":
    main()
