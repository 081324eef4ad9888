"""A contest.yaml, or a folder of problems, under each command that takes one."""

import json
import zlib

from harness import ROOT, main
from packages import CODES, FAILS_2, RIGHT, TESTLIB_CHECKER, WITH_FILES, PackageCase, settings

PROBLEM = """
    limits: {time: 3s, memory: 100MiB}
    input: a b
    where: 1 <= a, b <= 9
    scoring: test
    tests:
      - {name: one, where: a = 1}
      - {name: two, where: a = 2}
      - {name: three, where: a = 3}
    solutions:
      - {file: main.c, role: main}
      - {file: wrong.c, score: 66.67}
"""


class ContestCase(PackageCase):
    def setUp(self):
        super().setUp()
        self.problem("day/bonus")
        self.themis_task("day/Tasks/SUM", "SUM", 4)

    def problem(self, folder):
        self.write(f"{folder}/problem.yaml", PROBLEM)
        self.write(f"{folder}/main.c", RIGHT)
        self.write(f"{folder}/wrong.c", FAILS_2)

    def contest(self, *entries):
        self.write("day/contest.yaml", "name: Day 1\nproblems:\n" + "".join(f"  - {e}\n" for e in entries))

    def run_json(self, *arguments, code=0):
        return self.setjudge(*arguments, "--json", code=code).json

    def checked(self, *arguments, code=0):
        return {p["name"]: p for p in self.run_json("check", *arguments, code=code)["problems"]}

    def marks(self, tasks, code=0):
        rows = self.run_json("grade", tasks, "class", code=code)["contestants"]
        return {row["name"]: row["scores"] for row in rows}


class ContestFile(ContestCase):
    def test_points_scale_and_other_keys_override(self):
        self.contest("{path: bonus, points: 6000, limits: {time: 2s}}", "{path: Tasks/SUM, points: 7, limits: {memory: 64MiB}}")
        self.write("day.yaml", "problems: [day/bonus]")
        for operand in ("day", "day/contest.yaml", self.zip("day.zip", "day", "Day 1/")):
            report = self.run_json("check", operand)
            self.assertEqual((report["contest"]["name"], report["contest"]["points"]), ("Day 1", 6007))
            bonus, total = report["problems"]
            self.assertEqual([s["score"] for s in bonus["solutions"]], [6000, 4000])
            self.assertEqual((bonus["time_limit_ms"], bonus["memory_limit_kib"]), (2000, 102400))
            self.assertEqual((total["points"], total["memory_limit_kib"]), (7, 65536))
        self.assertEqual(self.checked("day.yaml")["bonus"]["points"], 100)
        self.assertEqual(self.checked("day", "--time-limit", "5s")["bonus"]["time_limit_ms"], 5000)
        self.assertEqual(self.setjudge("check", "--json", cwd=self.dir / "day", code=0).json["contest"]["name"], "Day 1")

    def test_scaling_down_does_not_hide_a_missed_score(self):
        self.write("day/bonus/problem.yaml", PROBLEM.replace("66.67", "66.5"))
        self.contest("{path: bonus, points: 1}")
        self.assertFalse(self.checked("day", code=1)["bonus"]["solutions"][1]["met"])

    def test_a_problem_file_takes_any_key_with_paths_from_the_contest(self):
        self.write("day/own/1.in", "4 5\n")
        self.contest("{path: bonus, name: easy, tests: [{file: own/1.in}], solutions: [{file: bonus/main.c, role: main}]}", "bonus")
        problems = self.checked("day")
        self.assertEqual([len(problems[name]["tests"]) for name in ("easy", "bonus")], [1, 3])
        self.assertIn("`tests`", self.setjudge("harden", "day", "--rounds", 1, "--dry-run", code=2).err)

    def test_a_teacher_sets_marks_files_and_comparison(self):
        cases = '<TestCase Name="Test02" Mark="5" TimeLimit="9" MemoryLimit="-1"/>'
        self.write("day/Tasks/SUM/Settings.cfg", settings(cases))
        self.write("day/check.c", TESTLIB_CHECKER)
        self.write("day/codes.h", CODES)
        self.write("class/wrong/SUM.c", FAILS_2)
        self.write("class/files/SUM.c", WITH_FILES.replace("SUM.", "T."))
        for keys, wrong, files in [
            ("points: 4", 1.5, 0),
            ("points: 4, scoring: subtask", 0, 0),
            ("points: 4, files: {input: T.INP, output: T.OUT}", 0, 4),
            ("points: 4, checker: {float: 1}", 4, 0),
            ("points: 4, checker: {program: check.c}", 2.75, 0),
        ]:
            self.contest(f"{{path: Tasks/SUM, {keys}}}")
            self.assertEqual(self.marks("day"), {"wrong": {"SUM": wrong}, "files": {"SUM": files}}, keys)
        self.contest("{path: Tasks/SUM, limits: {time: 2s}}")
        self.run_json("export", "day", "--to", "themis", "--out", "out")
        saved = zlib.decompress((self.dir / "out/SUM/Settings.cfg").read_bytes()).decode()
        self.assertIn('TimeLimit="2"', saved)
        self.assertNotIn('TimeLimit="9"', saved)

    def test_a_checker_that_the_contest_names_is_not_called_unused(self):
        self.write("day/Tasks/TONG/01.in", "1 2\n")
        self.write("day/Tasks/TONG/01.out", "3\n")
        self.write("day/Tasks/TONG/check.c", "int main(void) { return 0; }")
        for keys, is_unused in (("points: 4", True), ("checker: {program: Tasks/TONG/check.c}", False)):
            self.contest(f"{{path: Tasks/TONG, {keys}}}")
            codes = [note["code"] for note in self.checked("day")["TONG"]["warnings"]]
            self.assertEqual("checker_not_used" in codes, is_unused, keys)

    def test_a_bundled_name_yields_to_a_problem_of_that_name(self):
        self.problem("day/maze")
        self.write("day/pick/mine.c", RIGHT)
        self.contest("{path: pick, points: 5, tests: [{where: N = 1, subtask: 1}], solutions: [{file: pick/mine.c, role: main}]}", "maze")
        report = self.run_json("gen", "day")
        self.assertEqual([(p["name"], len(p["tests"])) for p in report["problems"]], [("pick", 2), ("maze", 3)])

    def test_mistakes_have_a_place_and_a_remedy(self):
        for text, line, cause in [
            ("", 1, "lists no problems"),
            ("problem: [bonus]", 1, "did you mean `problems`"),
            ("format: 2\nproblems: [bonus]", 1, "format 1"),
            ("problems:\n- {points: 6}", 2, "`path` is missing"),
            ("problems:\n- bonus\n- ./bonus", 3, "named bonus"),
            ("problems:\n- nowhere", 2, "nowhere"),
            ("problems:\n- path: D:\\Thi\\SUM", 2, "/mnt/d/Thi/SUM"),
            ("problems:\n- path: bonus\n  points: 6,5", 3, "a point before the decimals"),
            ("problems:\n- {path: bonus, points: 0}", 2, "cannot be 0"),
            ("problems:\n- {path: bonus, points: nan}", 2, "not allowed"),
            ("problems:\n- {path: bonus, point: 6}", 2, "did you mean `points`"),
            ("problems:\n- {path: bonus, limit: {time: 1s}}", 2, "did you mean `limits`"),
            ("problems:\n- {path: bonus, name: ../x}", 2, "file's name"),
            ("problems:\n- {path: Tasks/SUM, where: a < 3}", 2, "is a package"),
            ("problems: [" + "x," * 1001 + "]", 1, "at most 1000"),
        ]:
            self.write("day/contest.yaml", text)
            error = self.run_json("check", "day", code=2)["error"]
            self.assertEqual((error["file"], error["line"]), ("day/contest.yaml", line), text)
            self.assertIn(cause, error["message"] + error["remedy"], text)
        self.contest("bonus")
        self.assertIn("one problem", self.setjudge("validate", "day/contest.yaml", "x", code=2).err)

    def test_a_contest_in_an_archive_stays_in_it(self):
        self.problem("outside")
        for entry in (f"{self.dir}/outside", f"{{path: Tasks/SUM, checker: {{program: {self.dir}/outside/main.c}}}}"):
            self.contest(entry)
            self.assertIn("outside its", self.setjudge("check", self.zip("day.zip", "day"), code=2).err)

    def test_the_schema(self):
        try:
            import jsonschema
            import yaml
        except ImportError:
            self.skipTest("needs python3-jsonschema and python3-yaml")
        path = ROOT / "data/contest.schema.json"
        schema = json.loads(path.read_text())
        problem = json.loads((ROOT / "data/problem.schema.json").read_text())
        entry = schema["definitions"]["entry"]["properties"]
        self.assertEqual(set(entry), {"path", "points", *problem["properties"]})
        resolver = jsonschema.RefResolver(path.as_uri(), schema)
        validator = jsonschema.Draft7Validator(schema, resolver=resolver)
        for page in ("contests.md", "teachers.md", "teachers.vi.md"):
            validator.validate(yaml.safe_load((ROOT / "docs" / page).read_text().split("```yaml\n")[1].split("```")[0]))
        for wrong in ({"points": 6}, {"path": "a", "points": 0}, {"path": "a", "limits": {"tim": 1}}, {"path": "a", "x": 1}):
            self.assertFalse(validator.is_valid({"problems": [wrong]}), wrong)


class Commands(ContestCase):
    def test_export_writes_tasks_that_grade_alike(self):
        self.contest("{path: bonus, points: 6}", "{path: Tasks/SUM, points: 7}")
        for name in ("bonus", "SUM"):
            self.write(f"class/An/{name}.c", FAILS_2)
        text = self.setjudge("export", "day", "--to", "themis", "--out", "Out", code=0).out
        self.assertRegex(text, r"Day 1: 2 problems, 13 points\n.*\n +bonus +6 +3 +0 +Out/bonus\n +SUM +7 +4 +0 +Out/SUM\n")
        self.assertEqual(self.marks("day"), {"An": {"bonus": 4, "SUM": 5.25}})
        self.assertEqual(self.marks("Out"), self.marks("day"))

        self.write("Out/OLD/notes.txt", "mine")
        again = ("export", "day", "--to", "themis", "--out", "Out")
        self.assertEqual(self.setjudge(*again, code=2).err.count("exists already"), 2)
        report = self.run_json(*again, "--force")
        self.assertIn("OLD", report["warnings"][0]["message"])
        self.assertEqual([p["out"] for p in report["problems"]], ["Out/bonus", "Out/SUM"])
        self.assertEqual((self.dir / "Out/OLD/notes.txt").read_text(), "mine")
        self.assertIn("will not overwrite", self.setjudge(*again[:-1], "day/Tasks", "--force", code=2).err)
        self.assertIn("folder of packages", self.setjudge(*again[:-1], "all.zip", code=2).err)
        self.run_json("export", "day", "--to", "dmoj", "--out", "site")
        self.assertEqual(sorted(p.parent.name for p in self.dir.glob("site/*/init.yml")), ["SUM", "bonus"])

    def test_a_folder_of_problems(self):
        self.problem("set/a")
        self.write("set/b.yaml", "tests: [{file: ../day/Tasks/SUM/Test01/SUM.INP}]\nsolutions: [{file: a/main.c, role: main}]")
        self.assertEqual(list(self.checked("set")), ["a", "b"])
        self.themis_task("set/C", "C")
        self.write("set/tool.yaml", "indent: 4")
        self.setjudge("gen", ".", cwd=self.dir / "set", code=0)
        self.assertEqual([path.read_text() for path in self.dir.glob("set/set-tests/b/*.ans")], ["11\n"])
        report = self.run_json("check", "set")
        self.assertEqual([p["name"] for p in report["problems"]], ["a", "b", "C"])
        self.assertEqual([note["code"] for note in report["warnings"]].count("not_a_task"), 2)

    def test_what_is_left_out_is_named(self):
        self.themis_task("day/Tasks/MAX", "MAX")
        for name, message in (("contest.yaml.txt", "must be named"), ("contest.yaml", "MAX is not listed")):
            self.write(f"day/Tasks/{name}", "problems: [{path: ./SUM, name: TONG}]")
            notes = [note for note in self.run_json("check", "day/Tasks")["warnings"] if note["code"] == "not_a_task"]
            self.assertEqual([message in note["message"] for note in notes], [True])

    def test_the_tests_of_a_problem_file_are_no_problem_of_their_own(self):
        self.write("class/An/a.c", RIGHT)
        for name, folder in (("a", "a"), ("b", "data")):
            self.write(f"set/{folder}/1.in", "1 2\n")
            self.write(f"set/{name}.yaml", f"tests: [{{file: {folder}/1.in}}]\nsolutions: [{{file: ../class/An/a.c, role: main}}]")
        self.assertEqual(list(self.checked("set")), ["a", "b"])
        self.assertEqual(self.marks("set"), {"An": {"a": 100, "b": 0}})

    def test_groups_of_bare_tests_are_still_one_problem(self):
        self.sum_test("groups/a/1.{}", 1)
        self.sum_test("groups/b/2.{}", 2)
        report = self.run_json("check", "groups")
        self.assertEqual([len(p["tests"]) for p in report["problems"]], [2])
        self.assertNotIn("contest", report)

    def test_harden_keeps_the_overrides_out_of_the_problem_file(self):
        self.write("day/bonus/main.py", "print(input())")
        self.write("day/bonus/wrong.py", "print(input().replace('2', '3'))")
        self.write(
            "day/bonus/problem.yaml",
            "input: a\nwhere: 1 <= a <= 2\ntests: [{where: a = 1}]\n"
            "solutions: [{file: main.py, role: main}, {file: wrong.py, score: 0}]\n",
        )
        self.contest("{path: bonus, points: 6}", "Tasks/SUM")
        bonus, total = self.run_json("harden", "day", "--rounds", 20, "--html", "h.html", code=2)["problems"]
        self.assertTrue(bonus["saved"])
        self.assertEqual([s["score_before"] for s in bonus["solutions"]], [6, 6])
        self.assertEqual([s["score_after"] for s in bonus["solutions"]], [6, 0])
        self.assertIn("no problem file", total["error"]["message"])
        self.assertNotIn("points", (self.dir / "day/bonus/problem.yaml").read_text())
        self.assertIn("mutants killed", (self.dir / "h.html").read_text())

    def test_one_failure_hides_no_other_result(self):
        self.write("day/torn/problem.yaml", "input: [a\n")
        self.problem("day/broken")
        self.write("day/broken/problem.yaml", PROBLEM.replace("{name: one, where: a = 1}", "{run: gen.c}"))
        self.write("day/broken/gen.c", "not C")
        self.contest("torn", "broken", "bonus")
        run = self.setjudge("check", "day", "--json", code=2)
        self.assertEqual([p["name"] for p in run.json["problems"]], ["bonus"])
        self.assertEqual([bool(p["error"]) for p in run.json["contest"]["problems"]], [True, True, False])
        for part in ("torn/problem.yaml", "gen.c"):
            self.assertIn(part, run.err)
        text = self.setjudge("check", "day", code=2).out
        self.assertIn("torn could not be read", text)
        self.assertNotIn("The check passed", text)
        self.setjudge("gen", "day", code=2)
        self.setjudge("export", "day", "--to", "themis", "--out", "Out", code=2)
        for folder in ("day-tests", "Out"):
            self.assertEqual([path.name for path in (self.dir / folder).iterdir()], ["bonus"])
        for pupil, name in (("An", "torn"), ("An", "broken"), ("An", "bonus"), ("Binh", "bonus")):
            self.write(f"class/{pupil}/{name}.c", RIGHT)
        self.assertEqual(
            self.marks("day", code=2),
            {"An": {"torn": None, "broken": None, "bonus": 100}, "Binh": {"torn": 0, "broken": 0, "bonus": 100}},
        )
        text = self.setjudge("grade", "day", "class", "--xlsx", "m.xlsx", "--html", "m.html", "--csv", "m.csv", code=2).out
        self.assertRegex(text, r"An +\? +\? +100 +\?\n")


class WindowsPaths(PackageCase):
    def test_any_path_gets_its_name_under_wsl(self):
        self.themis_task()
        for arguments, remedy in [
            (("grade", "D:\\Thi\\Tasks", "x"), "/mnt/d/Thi/Tasks"),
            (("grade", "SUM", "e:/Bài làm"), "'/mnt/e/Bài làm'"),
            (("judge", "SUM", "C:\\a.cpp"), "/mnt/c/a.cpp"),
            (("check", "D:ThiTasks"), "/mnt/d"),
            (("check", "SUM", "--html", "D:\\Thi\\a.html"), "/mnt/d/Thi/a.html"),
        ]:
            self.assertIn(remedy, self.setjudge(*arguments, "--json", code=2).json["error"]["remedy"])
        self.themis_task("D:\\real")
        self.setjudge("check", "D:\\real", code=0)


if __name__ == "__main__":
    main()
