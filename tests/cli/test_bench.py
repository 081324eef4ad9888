"""`bench` and the pages. The programs burn a set CPU time, so no figure depends on the machine."""

import html.parser
import json
import os
import re
import shutil
import subprocess

from harness import burn, main, sum_c
from sums import SumCase, cases

SUBTASKS = "subtasks: [{points: 40, where: a <= 3}, {points: 60}]\n"


class Bench(SumCase):
    def bench(self, *arguments):
        return self.setjudge("bench", ".", "--runs", "3", "--json", *arguments, code=0).json

    def test_medians_and_the_advised_window(self):
        listed = "- {file: slow.c, verdicts: {1: AC, 2: [TLE, AC]}}"
        self.problem(SUBTASKS + cases(1, 9), listed, main=burn(0.02), slow=f"if (a == 9) {burn(0.3)}")
        report = self.bench()
        slow = report["solutions"][1]["subtasks"][1]
        self.assertEqual((report["time_limit_ms"], slow["id"], slow["test"]), (1000, 2, "a9-01"))
        self.assertTrue(300 <= slow["low_ms"] <= slow["median_ms"] <= slow["high_ms"])
        fastest = max(subtask["median_ms"] for subtask in report["solutions"][0]["subtasks"])
        self.assertAlmostEqual(report["advice"]["low_ms"], 2 * fastest, delta=0.01)
        self.assertAlmostEqual(report["advice"]["high_ms"], slow["median_ms"] / 1.5, delta=0.01)
        self.write("main.c", sum_c(burn(0.2)))
        advice = self.bench()["advice"]
        self.assertFalse(advice["exists"])
        self.assertIn("none keeps the usual margins", advice["message"])

    def test_growth_finds_the_exponent_and_the_size_that_fits(self):
        description = 'input: [n, "a[n]"]\nwhere: 1 <= n <= 4096; 1 <= a <= 1e9'
        self.problem("tests: [{where: n = 1}]", description=description, square=burn("a * a / 5e7"))
        growth = self.bench("square.c", "--growth")["solutions"][0]["growth"]
        self.assertEqual(growth["variable"], "n")
        self.assertAlmostEqual(growth["exponent"], 2, delta=0.4)
        self.assertAlmostEqual(growth["largest_size"], 7071, delta=1500)

    def test_a_solution_that_does_not_compile_is_a_finding(self):
        self.problem(cases(1), broken="nonsense")
        self.assertIn("broken.c does not compile", self.setjudge("bench", ".", "broken.c", code=1).out)

    def test_scaling_goes_from_one_worker_to_all(self):
        self.problem(cases(1, 2))
        steps = self.bench("--scaling", "-j3")["scaling"]
        self.assertEqual([step["workers"] for step in steps], [1, 2, 3])
        self.assertEqual((steps[0]["efficiency"], steps[0]["inflation"]), (1, 1))
        self.assertTrue(all(step["runs_per_second"] > 0 for step in steps))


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
            self.assertFalse({"script", "img", "link"} & set(page.tags) or {"src", "href"} & page.attributes)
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


if __name__ == "__main__":
    main()
