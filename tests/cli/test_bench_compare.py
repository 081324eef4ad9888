"""`bench --save` and `--compare`, and `--speed`. The programs burn a set CPU time."""

import json
import zipfile

from harness import burn, main, sum_c
from sums import SumCase, cases

SUBTASKS = "subtasks: [{points: 40, where: a <= 3}, {points: 60}]\n"


class Compare(SumCase):
    def bench(self, *arguments, code=0):
        return self.setjudge("bench", ".", "--runs", "6", *arguments, code=code)

    def saved(self, name="old.json"):
        self.bench("--save", name)
        return json.loads((self.dir / name).read_text())

    def test_a_slower_machine_is_called_and_its_speed_estimated(self):
        self.problem(SUBTASKS + cases(1, 9), main=f"if (a == 9) {burn(0.02)}")
        record = self.saved("new.json")
        for key in ("median_ms", "low_ms", "high_ms"):
            record["solutions"][0]["subtasks"][1][key] *= 8
        self.write("old.json", b"\xef\xbb\xbf" + json.dumps(record, indent=1).replace("\n", "\r\n").encode())
        files = ("bench", "new.json", "--compare", "old.json")
        comparison = self.setjudge(*files, "--json", code=0).json["comparison"]
        self.assertEqual([s["difference"] for s in comparison["solutions"][0]["subtasks"]], ["unclear", "faster"])
        speed = comparison["speed"]
        self.assertAlmostEqual(speed["factor"], 0.125)
        self.assertTrue(speed["low"] <= speed["factor"] <= speed["high"])
        self.assertIn("1 faster, 0 slower, 1 with no clear", self.setjudge(*files, "--html", "c.html", code=0).out)
        self.assertIn("times as fast", (self.dir / "c.html").read_text())
        self.assertIn("--runs", self.setjudge(*files, "--runs", "9", code=2).err)
        self.assertIn("--compare", self.setjudge("bench", "new.json", code=2).err)

    def test_other_code_or_tests_say_nothing_of_the_machine(self):
        self.problem(SUBTASKS + cases(1, 9), main=burn(0.006))
        self.saved()
        self.problem(SUBTASKS + cases(1, 8), "- {file: more.c}", main=burn(0.007), more="")
        comparison = self.bench("--compare", "old.json", "--json").json["comparison"]
        [solution] = comparison["solutions"]
        self.assertEqual((solution["same_source"], solution["subtasks"][1]["difference"]), (False, "other_tests"))
        self.assertIsNone(comparison["speed"])
        self.assertEqual([note["code"] for note in comparison["warnings"]], ["other_tests", "not_compared"])

    def test_save_replaces_only_earlier_timings(self):
        self.problem(cases(1))
        self.saved()
        self.saved()
        for name in ("main.c", "problem.yaml", self.write("notes.json", "{}")):
            before = (self.dir / name).read_bytes()
            self.assertIn("will not overwrite", self.bench("--save", name, code=2).err)
            self.assertEqual((self.dir / name).read_bytes(), before)
        for options in ("--save old.json --compare old.json", "--html old.json", "--save a --html a", "--save a --speed 2",
                        "--save .", r"--save C:\new.json"):
            self.bench(*options.split(), code=2)

    def test_a_bad_file_is_refused(self):
        self.problem(cases(1))
        text = json.dumps(self.saved())
        for content, named in [
            ("", "not a file of saved timings"),
            (self.bench("--json").out, "not a file of saved timings"),
            (text[:-9], "bad.json:1:"),
            (text.replace('_timings": 1', '_timings": 2'), "format 2"),
            (text.replace("median_ms", "middle"), "median_ms"),
            (text.replace('"low_ms": ', '"low_ms": -'), "interval"),
            (text.replace('"AC"', '"OK"'), "verdict"),
            (text.replace('"tests": [', '"tests": ["0", '), "each subtask"),
        ]:
            self.write("bad.json", content)
            self.assertIn(named, self.bench("--compare", "bad.json", code=2).err)
        self.problem(SUBTASKS + cases(1))
        self.assertIn("other subtasks", self.bench("--compare", "old.json", code=2).err)

    def test_solutions_listed_only_as_wrong_are_folded_away(self):
        listed = "- {file: off.c, score: 0}\n- {file: lazy.c, verdicts: {2: [WA, TLE]}}\n- {file: good.c}"
        self.problem(SUBTASKS + cases(1, 9), listed, off="b++;", lazy="b += a == 9;", good="b += 0;")
        report = self.bench("--json", "--html", "t.html").json
        self.assertEqual([s["only_wrong"] for s in report["solutions"]], [False, True, False, False])
        self.assertIsNotNone(report["solutions"][1]["subtasks"][0]["median_ms"])
        before, _, rest = (self.dir / "t.html").read_text().partition("<details>")
        folded, _, after = rest.partition("</details>")
        self.assertEqual(["off.c" in part for part in (before, folded, after)], [False, True, False])
        self.assertEqual([line[:9] for line in self.bench().out.splitlines() if "off.c" in line], ["Not shown"])
        self.assertNotIn("Not shown", self.bench("main.c", "off.c").out)


class Speed(SumCase):
    def setUp(self):
        super().setUp()
        self.problem(SUBTASKS + cases(1, 9))
        self.write("slow.c", sum_c(f"if (a == 9) {burn(0.1)}"))

    def test_times_are_scaled_and_stored_outcomes_stay_apart(self):
        self.assertEqual(self.judge("slow.c").solution["score"], 100)
        run = self.judge("slow.c", "--speed", "0.5")
        self.assertEqual((run.solution["score"], run.problem["speed"]), (100, 0.5))
        self.assertGreaterEqual(run.solution["runs"][1]["cpu_ms"], 200)
        self.assertTrue(run.warnings("estimated"))
        run = self.judge("slow.c", "--speed", "0.05")
        self.assertEqual(run.verdicts, ["AC", "TLE"])
        self.assertIn("stopped after 1.5 s", run.out)
        self.assertEqual(self.judge("slow.c", "--time-limit", "50ms", "--speed", "20").solution["score"], 100)
        self.assertEqual(self.judge("slow.c", "--time-limit", "50ms").verdicts[1], "TLE")
        run = self.judge("slow.c")
        self.assertEqual((run.solution["score"], run.problem["speed"], run.warnings("estimated")), (100, 1, []))

    def test_bench_says_where_a_score_drops(self):
        [solution] = self.setjudge("bench", ".", "slow.c", "--runs", "1", "--json", code=0).json["solutions"]
        self.assertEqual([drop["score"] for drop in solution["score_drops"]], [40, 0])
        speeds = [drop["below_speed"] for drop in solution["score_drops"]]
        for speed, subtask in zip(speeds, reversed(solution["subtasks"])):
            self.assertAlmostEqual(speed, subtask["median_ms"] / 1000)

    def test_every_report_is_labelled(self):
        for command in (("check",), ("judge", ".", "main.c"), ("bench", ".", "--runs", "1")):
            self.assertIn("estimated at speed 0.5", self.setjudge(*command, "--speed", "0.5", "--html", "r.html").out)
            self.assertIn("estimated at speed 0.5", (self.dir / "r.html").read_text())

    def test_a_scoreboard_is_labelled(self):
        self.write_tests(("1 2", "3"), folder="Tasks/SUM")
        self.write("Class/An/SUM.c", sum_c())
        grade = ("grade", "Tasks", "Class", "--speed", "0.5")
        texts = [self.setjudge(*grade, "--csv", "m.csv", "--xlsx", "m.xlsx", "--html", "m.html", code=0).out]
        texts += [(self.dir / name).read_text() for name in ("m.csv", "m.html")]
        with zipfile.ZipFile(self.dir / "m.xlsx") as book:
            texts.append(book.read("xl/sharedStrings.xml").decode())
        for text in texts:
            self.assertIn("estimated at speed 0.5", text)
        self.assertEqual(self.setjudge(*grade, "--json", "--csv", "m.csv", code=0).json["tasks"][0]["speed"], 0.5)

    def test_a_bad_speed_is_refused(self):
        for speed in ("0", "-1", "0,5", "nan", "1e9", ""):
            self.assertIn("0.5 for half", self.setjudge("judge", ".", "main.c", "--speed", speed, code=2).err)


if __name__ == "__main__":
    main()
