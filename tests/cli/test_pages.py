"""The pages, in Chromium too, and where they get their style sheet from."""

import html.parser
import json
import os
import re
import shutil
import subprocess

from harness import ROOT, SETJUDGE, Run, main, sum_c
from sums import SumCase, cases

SUBTASKS = "subtasks: [{points: 40, where: a <= 3}, {points: 60}]\n"


class Tags(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


PROBE = """<script>
const style = getComputedStyle(document.body);
document.title = JSON.stringify({
    background: style.backgroundColor,
    colours: [...new Set([...document.querySelectorAll("td, text")].map(e => getComputedStyle(e).color))],
    overflow: document.documentElement.scrollWidth > innerWidth,
    marks: [...document.querySelectorAll("svg circle, svg path")].filter(e => e.getBBox().width).length,
    text: document.body.innerText});
</script>"""


def luminance(colour):
    channels = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


class Pages(SumCase):
    NAME = "Nguyễn <img src=x>&lt;.c"

    def page(self, command, *arguments):
        self.write(self.NAME, sum_c('if (a > 3) return !puts("<script>");'))
        self.problem(SUBTASKS + cases(1, 9), f"- {{file: '{self.NAME}', score: 40}}")
        self.setjudge(command, ".", *arguments, "--html", "out/page.html")
        return (self.dir / "out/page.html").read_text()

    def test_pages_stand_alone_and_keep_text_as_text(self):
        for arguments, charts in [
            (["check"], 2),
            (["judge", self.NAME], 2),
            (["bench", "--runs", "1", "--growth", "--scaling"], 4),
        ]:
            page = Tags(self.page(*arguments))
            self.assertEqual(page.tags.count("svg"), charts)
            self.assertFalse({"script", "img", "link"} & set(page.tags) or "src" in page.attributes)
            self.assertIn(self.NAME, page.text)
            self.assertIn("found `<script>`", page.text)

    def test_chromium_draws_it_readably_in_light_and_dark(self):
        if not shutil.which("chromium"):
            self.skipTest("needs chromium")
        probed = self.write("probed.html", (self.page("check") + PROBE).encode())
        for scheme, dark in ((1, False), (0, True)):
            flags = (
                "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom "
                "--disable-background-networking --disable-component-update --window-size=600,900"
            ).split() + ["--no-sandbox"] * (os.geteuid() == 0)
            flags += [f"--user-data-dir={self.dir}/profile", f"--blink-settings=preferredColorScheme={scheme}"]
            dom = subprocess.run(["chromium", *flags, probed.as_uri()], capture_output=True, text=True, timeout=300)
            seen = json.loads(html.unescape(re.search("<title>(.*?)</title>", dom.stdout)[1]))
            self.assertEqual(luminance(seen["background"]) < 0.5, dark)
            for colour in seen["colours"]:
                pair = sorted([luminance(colour), luminance(seen["background"])])
                self.assertGreaterEqual(pair[1] / pair[0], 4.5, colour)
            self.assertFalse(seen["overflow"])
            self.assertGreaterEqual(seen["marks"], 5)
            self.assertIn(self.NAME, seen["text"])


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
