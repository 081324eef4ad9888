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
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, attribute):
        return [value for name, value in self.attributes if name == attribute]


# Measures the page, and then follows the link to the first finding and one to a solution's runs.
PROBE = """<script>
const all = selector => [...document.querySelectorAll(selector)];
const backdrop = e => getComputedStyle(e).backgroundColor.startsWith("rgba")
    ? backdrop(e.parentElement) : getComputedStyle(e).backgroundColor;
const seen = {
    background: backdrop(document.body),
    colours: all("td, small, text, a, samp, i, .note *").map(e => [getComputedStyle(e).color, backdrop(e)]),
    overflow: document.documentElement.scrollWidth > innerWidth,
    marks: all("svg circle, svg path").filter(e => e.getBBox().width).length,
    text: document.body.innerText,
    summary: all("table")[0].innerText,
    findings: all(".findings a").map(e => e.getBoundingClientRect().bottom),
    warnings: all(".note.warn").map(e => e.innerText)};
all(".findings a")[0].click();
seen.finding = document.querySelector(":target").innerText;
all(".matrix a").at(-1).click();
seen.unfolded = all("details[open] > summary").map(e => e.innerText);
document.title = JSON.stringify(seen);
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
            self.assertFalse({"script", "img", "link"} & set(page.tags) or page.values("src"))
            anchors = [f"#{name}" for name in page.values("id")]
            self.assertEqual(len(anchors), len(set(anchors)))
            self.assertLessEqual(set(page.values("href")), set(anchors))
            self.assertIn(self.NAME, page.text)
            if arguments[0] != "bench":  # which folds away a solution that is only wrong
                self.assertIn("found `<script>`", page.text)

    def test_judge_opens_with_its_failures(self):
        opening = Tags(self.page("judge", "main.c", self.NAME).split("<body>")[1].split("<h2")[0]).text
        self.assertIn("Full marks for 1 of the 2 solutions.", opening)
        self.assertIn(f"{self.NAME} gets WA on test a9-01", opening)

    def test_harden_opens_with_what_came_of_it(self):
        listed = "- {file: rare.c, score: 0}\n- {file: twin.c, score: 0}"
        self.problem(cases(2), listed, rare="b += a % 2;", twin="")
        self.setjudge("harden", ".", "--rounds", "50", "--dry-run", "--html", "page.html", code=1)
        text = Tags((self.dir / "page.html").read_text().split("</h1>")[1]).text
        self.assertRegex(text, r"(?s)\A\s*1 solution still scores more .*1 → 2 of 3solutions as expected.*finding: twin.c")
        self.assertRegex(text, r"rare.c10000now met\ntwin.c1001000MISSED")

    def test_a_problem_that_cannot_be_read_has_its_row(self):
        self.problem(cases(1))
        self.write("broken.yaml", "limts: {}")
        self.write("contest.yaml", "name: Day 1\nproblems: [{path: broken.yaml}, {path: problem.yaml}]")
        run = self.setjudge("check", "contest.yaml", "--html", "page.html", code=2)
        self.assertRegex(run.out, r"Day 1\n  problem .*\n  sum +passed .*\n  broken.yaml +ERROR\n")
        opening = Tags((self.dir / "page.html").read_text().split("</h1>")[1].split("<h2")[0])
        self.assertRegex(opening.text, r"(?s)broken.yamlERROR.*broken.yaml could not be read")
        self.assertEqual(opening.values("href"), ["#p1"])

    def probe(self, page, width, dark):
        probed = self.write("probed.html", (page + PROBE).encode())
        flags = (
            "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom "
            f"--disable-background-networking --disable-component-update --window-size={width},900"
        ).split() + ["--no-sandbox"] * (os.geteuid() == 0)
        flags += [f"--user-data-dir={self.dir}/profile", f"--blink-settings=preferredColorScheme={int(not dark)}"]
        dom = subprocess.run(["chromium", *flags, probed.as_uri()], capture_output=True, text=True, timeout=300)
        return json.loads(html.unescape(re.search("<title>(.*?)</title>", dom.stdout)[1]))

    def test_chromium_shows_a_contest_at_a_glance_wide_and_narrow_light_and_dark(self):
        if not shutil.which("chromium"):
            self.skipTest("needs chromium")
        self.page("check")
        good = (self.dir / "problem.yaml").read_text()
        self.write("last.yaml", good.replace("name: sum", "name: last").replace("score: 40", "score: 100"))
        page = self.page("check", ".", "last.yaml")
        for width, dark in ((1200, False), (500, True)):
            seen = self.probe(page, width, dark)
            self.assertEqual(luminance(seen["background"]) < 0.5, dark)
            for colours in seen["colours"]:
                darker, lighter = sorted(map(luminance, colours))
                self.assertGreaterEqual(lighter / darker, 4.5, colours)
            self.assertFalse(seen["overflow"])
            self.assertGreaterEqual(seen["marks"], 5)
            self.assertIn(self.NAME, seen["text"])
            self.assertRegex(seen["summary"], r"(\nsum\tpassed\t.*){2}\nlast\tFAILED\t1 of 2\t1\t")
            self.assertLess(seen["findings"][0], 500)
            self.assertRegex(seen["finding"], r"(?s)scores 40, not 100.*input.*9 1.*expected.*10.*found.*<script>")
            folded = [text for text in seen["warnings"] if "never reaches" in text]
            self.assertEqual([text.count("never reaches") for text in folded], [1, 1, 1])
            self.assertEqual([text.startswith(self.NAME) for text in seen["unfolded"]], [True])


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
