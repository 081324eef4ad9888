"""Where a page gets its style sheet from. What pages show is tested with each command."""

import shutil
import subprocess

from harness import ROOT, SETJUDGE, Run, main
from sums import SumCase, cases


class StyleSheet(SumCase):
    def setUp(self):
        """Installs the program in a prefix of its own, where its data can be changed."""
        super().setUp()
        self.problem(cases(1))
        self.data = self.dir / "prefix/share/setjudge"
        for folder in ("configs", "data"):
            shutil.copytree(ROOT / folder, self.data / folder)
        (self.dir / "prefix/bin").mkdir()
        for program in (SETJUDGE, SETJUDGE.with_name("setjudge-supervisor")):
            shutil.copy(program, self.dir / "prefix/bin")

    def judge_with_page(self):
        command = [self.dir / "prefix/bin" / SETJUDGE.name, "judge", ".", "main.c", "--html", "page.html"]
        return Run(subprocess.run(command, cwd=self.dir, env=self.environment(), capture_output=True, timeout=900))

    def test_the_installed_sheet_is_copied_into_the_page(self):
        (self.data / "data/pages/report.css").write_text("td > b { width: 100%; }\n")
        run = self.judge_with_page()
        self.assertEqual(run.code, 0, run.text)
        self.assertIn("<style>\ntd > b { width: 100%; }\n</style>", (self.dir / "page.html").read_text())

    def test_a_missing_sheet_is_the_judges_fault_and_loses_nothing(self):
        self.assertEqual(self.judge_with_page().code, 0)
        page = self.dir / "page.html"
        earlier = page.read_text()
        (self.data / "data/pages/report.css").unlink()
        run = self.judge_with_page()
        self.assertEqual(run.code, 3, run.text)
        self.assertIn("report.css", run.err)
        self.assertIn("install setjudge again", run.err)
        self.assertIn("AC 100", run.text)
        self.assertEqual(page.read_text(), earlier)


if __name__ == "__main__":
    main()
