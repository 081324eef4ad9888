"""A task in CMS's Italian format is read and scored by the rules of CMS's loader."""

import random
import re

from cms_tasks import ADDS, ADDS_BUT_2, CHECKER, GRADER, HEADER, LIMITS, MANAGER, STREAMS, STUB, CmsCase
from harness import main, sum_c
from packages import ECHO, FAILS_1, FAILS_2, RIGHT

GEN = "# two subtasks\n#ST: 30\n1 # the first\n\n# ST: 70\n2\n3\n#COPY: testo/big.txt\n"
WITH_FILES = sum_c().replace(
    "long long a", 'freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout); long long a'
)
VALIDATOR = """
    import sys
    from limits import MOST
    assert int(open(sys.argv[1]).read().split()[0]) <= MOST[int(sys.argv[2])]
"""


class Description(CmsCase):
    def test_the_files_are_input_txt_and_output_txt_unless_they_are_blank(self):
        self.task("n_input: 4", head=LIMITS)
        self.assertEqual(self.scores("sum", WITH_FILES, RIGHT), [100, 0])
        self.task("n_input: 4\ninfile:\noutfile: ''", head=LIMITS)
        self.assertEqual(self.scores("sum", WITH_FILES, RIGHT), [0, 100])

    def test_italian_keys_and_files_from_windows(self):
        self.task(files={"gen/GEN": b"\xef\xbb\xbf" + GEN.replace("\n", "\r\n").encode()})
        keys = STREAMS + "nome_breve: somma\nnome: La somma\ntimeout: 2.5\nmemlimit: 32\nrisultati: 0, 1\n"
        self.write("sum/task.yaml", keys.replace("\n", "\r\n").encode("utf-16"))
        run = self.judge(self.zip("task.zip", "sum", "deep/"), FAILS_2)
        self.assertEqual((run.problem["name"], run.problem["time_limit_ms"]), ("somma", 2500))
        self.assertEqual((run.solution["score"], run.problem["warnings"]), (30, []))

    def test_white_diff_keeps_the_lines(self):
        cases = {"1  2\t\n3\n\n": "AC", "1 2 3\n": "WA", "\n1 2\n3\n": "WA", "1 2\r\n3": "AC"}
        self.task(f"n_input: {len(cases)}")
        for test, output in enumerate(cases):
            self.write(f"sum/input/input{test}.txt", f"\n{output}".encode())
            self.write(f"sum/output/output{test}.txt", "1 2\n3\n")
        self.assertEqual(self.judge("sum", ECHO).verdicts, list(cases.values()))

    def test_solutions_are_built_with_eval(self):
        self.assertEqual(self.scores(self.task("n_input: 4"), f"#ifdef EVAL\n{RIGHT}\n#endif\n"), [100])

    def test_what_is_not_used_is_named(self):
        files = {"gen/GEN": "#ST: 100\n#STDEP: a\n1\n2\n", "check/check.c": CHECKER, "sol/a.xyz": "?",
                 "input/big.txt": "1 1\n", "gen/valida.sh": "exit 1\n", "sol/template.c": "", "sol/a": b"\x7fELF"}
        keys = "time_limt: 1\ntimeout: 1\ntotal_value: 5\nscore_type: Sum\ntoken_mode: finite\nname: sum\n"
        messages = [note["message"] for note in self.judge(self.task(keys, 3, files)).problem["warnings"]]
        names = ("`time_limt`", "`timeout`", "`total_value`", "`score_type` in", "`name` is repeated", "STDEP",
                 "check/check.c", "sol/a.xyz", "big.txt", "valida.sh is a shell script", "input2.txt")
        for name in names:
            self.assertIn(name, "\n".join(messages))
        self.assertEqual(len(messages), len(names), messages)

    def test_faults_are_refused_with_their_place(self):
        for number, (keys, files, *parts) in enumerate((
            ("n_input: 5", {}, "input/input4.txt is missing"),
            ("n_input: 3", {"gen/GEN": GEN}, "task.yaml:6", "gen/GEN has 4 tests"),
            ("", {"gen/GEN": "1\n#ST: 100\n2\n"}, "GEN:1", "before the first subtask"),
            ("", {"gen/GEN": "#ST: many\n"}, "GEN:1", "whole number"),
            ("", {"gen/GEN": "#\n1 #ST: 100\n"}, "GEN:2", "both a test"),
            ("", {"gen/GEN": "1\n" * 4 + "#COPY: gone.txt\n"}, "GEN:5", "gone.txt"),
            ("", {"gen/GEN": "1\n" * 4 + "#COPY: ../0/task.yaml\n"}, "leads outside"),
            ("", {"gen/GEN": "1\n" * 5, "gen/generator.sh": "echo 1 1\n"}, "is a shell script"),
            ("", {"gen/GEN": "1\n" * 5, "gen/generator.py": "#!/usr/bin/env pypy\n"}, "Python 2"),
            ("", {"gen/GEN": "1\n" * 5, "gen/cases.gen": "1\n"}, "cases.gen"),
            ("n_input: 5", {"input/input4.txt": "1 1\n"}, "test 4 has no answer"),
            ("", {"check/checker": b"\x7fELF\0"}, "check/checker", "has no source"),
            ("", {"check/controller.c": CHECKER}, "controller"),
            ("output_only_testcases: 1, 2", {}, "`output_only_testcases` is not supported"),
            ("public_testcases: 0, 4", {}, "`4` is not the number of a test"),
            ("infile: ../x", {}, "cannot be a file's name"),
            ("time_limit: soon", {}, "`soon`"),
        )):
            with self.subTest(parts):
                self.refused(self.task(keys, files=files, folder=str(number)), *parts)
        (self.dir / "0/task.yaml").rename(self.dir / "0/task.yaml.orig")
        self.refused("0", "no task.yaml yet")


class Scoring(CmsCase):
    def test_a_sum_shares_total_value(self):
        self.assertEqual(self.scores(self.task("n_input: 4\ntotal_value: 200"), FAILS_2), [150])
        self.assertEqual(self.scores(self.groups(2.5, "Sum"), FAILS_2), [7.5])

    def test_groups_by_count_pattern_or_list(self):
        for parameters, members in (
            ("[[30, 1], [70, 3]]", [[1], [2], [2], [2]]),
            ("[[30, '001'], [70, \"002\"], [0, '0']]", [[3], [1, 3], [2, 3], [3]]),
            ("[[30, '000|003'], [70, '^0\\d(?:1|2)$']]", [[1], [2], [2], [1]]),
            ("[{max_score: 30, testcases: ['000', '001']}, [70, ['001', '002', '003']]]", [[1], [1, 2], [2], [2]]),
        ):
            self.assertEqual(self.members(self.groups(parameters)), members, parameters)

    def test_patterns_match_as_in_python(self):
        chance = random.Random(1)
        parts = ("0", "0", "1", "2", ".", ".*", "\\d", "[0-1]", "[^0]", "[\\d]", "0?", "0+", "(0|1)", "0{2}", "|")
        names = [f"{test:03}" for test in range(23)]
        drawn = ("".join(chance.choices(parts, k=chance.randint(1, 5))) + chance.choice(("", "$")) for _ in range(200))
        patterns = [".*"] + [p for p in drawn if any(re.match(p, name) for name in names)]
        self.groups("[" + ", ".join(f"[1, '{pattern}']" for pattern in patterns) + "]", count=len(names))
        expected = [[s for s, p in enumerate(patterns, 1) if re.match(p, name)] for name in names]
        self.assertEqual(self.members("sum"), expected)

    def test_a_public_test_in_no_group_is_a_sample(self):
        self.groups("[[100, '00[1-3]']]", head=STREAMS + LIMITS + "public_testcases: 0, 1\n")
        run = self.judge("sum", FAILS_1)
        self.assertEqual([test["subtasks"] for test in run.problem["tests"]], [[], [1], [1], [1]])
        self.assertEqual((run.solution["score"], run.problem["warnings"]), (100, []))

    def test_other_score_types_are_read_where_they_are_the_minimum(self):
        self.assertEqual(self.scores(self.groups("[[30, 1], [70, 3]]", "GroupMul"), FAILS_2), [30])
        self.assertEqual(self.scores(self.groups("[[30, 1, 1], [70, 3, 1]]", "GroupThreshold"), FAILS_2), [30])
        self.refused(self.groups("[[30, 1, 0.5]]", "GroupThreshold"), "threshold")
        self.refused(self.groups("[[100, 4]]", "GroupMul", files={"cor/correttore.c": CHECKER}), "GroupMul")

    def test_bad_groups_are_refused(self):
        for parameters, part in (("[]", "no groups"), ("[[30]]", "its points and its tests"),
                                 ("[[30, 4], [70, 1]]", "none of the task's 4 tests"), ("[[30, ['9']]]", "`9`"),
                                 ("[[30, '(?!000)']]", "regular expression"), ("[[30, '((0{9}){9}){9}']]", "regular")):
            self.refused(self.groups(parameters), "task.yaml:8", part)

    def test_the_tests_keep_their_groups_under_another_problem(self):
        self.task(files={"gen/GEN": GEN, "check/checker": b"\x7fELF"})
        self.write("p.yaml", "subtasks: [{points: 10}, {points: 90}]\ntests: [{file: sum/input/input0.txt}]")
        self.assertEqual(self.scores("p.yaml", FAILS_2, options=("--tests", "sum")), [10])


class Programs(CmsCase):
    def test_missing_tests_are_made_and_validated_for_their_subtask(self):
        files = {"gen/GEN": GEN, "testo/big.txt": "50 10\n", "sol/soluzione.c": RIGHT, "sol/wrong.c": FAILS_2,
                 "gen/generatore.py": "import sys\nimport limits\nprint(sys.argv[1], limits.SECOND)\n",
                 "gen/limits.py": "SECOND = 10\nMOST = {1: 1, 2: 50}\n", "gen/valida.py": VALIDATOR,
                 "gen/unrelated.py": "print 'no'\n", "gen/Makefile": "all:\n\tfalse\n"}
        self.task(count=0, files=files)
        self.assertEqual(self.listed_scores(self.zip("sum.zip", "sum")), [100, 30])
        self.assertFalse(self.judge("sum").warnings("no_answer"))
        self.write("sum/gen/GEN", GEN.replace("1 # the first", "2"))
        self.assertIn("test 000 is invalid", self.setjudge("check", "sum", code=1).out)

    def test_the_checker_is_built_from_its_source(self):
        self.task(files={"gen/GEN": GEN, "cor/correttore.c": CHECKER, "cor/correttore": b"\x7fELF"})
        self.assertEqual(self.scores("sum", FAILS_2), [65])

    def test_a_grader_with_its_header(self):
        self.task(files={"gen/GEN": GEN, "sol/grader.c": GRADER, "sol/sum.h": HEADER, "sol/solution.c": ADDS})
        self.assertEqual(self.scores("sum", ADDS_BUT_2), [30])
        self.write("sum/sol/soluzione.c", ADDS_BUT_2)
        self.assertIn("soluzione.c scores 30, not 100", self.setjudge("check", "sum", code=1).out)

    def test_a_manager_makes_it_a_communication_task(self):
        files = {"gen/GEN": GEN, "check/manager.c": MANAGER, "sol/stub.c": STUB, "sol/sum.h": HEADER}
        self.assertEqual(self.scores(self.task("num_processes: 2", files=files), ADDS, ADDS_BUT_2), [100, 30])

    def test_outputs_are_handed_in_under_the_names_that_cms_asks_for(self):
        self.task("output_only: True", files={"gen/GEN": GEN}, head="")
        for test in (1, 2, 3):
            self.write(f"mine/output_{test:03}.txt", f"{test + 11}\n")
        self.assertEqual(self.setjudge("judge", "sum", "mine", "--json").solution["score"], 70)


class Contests(CmsCase):
    def test_a_contest_has_the_tasks_that_it_lists_in_their_order(self):
        for folder in ("a", "b", "spare"):
            self.task("n_input: 4", folder=f"day/{folder}", files={"sol/solution.c": RIGHT})
        self.write("pupils/an/a.c", FAILS_2)
        for key in ("tasks", "problemi"):
            self.write("day/contest.yaml", f"name: day\n{key}: [b, a]\nusers: []\nlanguages: [C]\n")
            run = self.setjudge("grade", "day", "pupils", "--json", code=0)
            self.assertEqual(list(run.json["contestants"][0]["scores"].items()), [("b", 0), ("a", 75)])
        self.assertIn("`languages` in contest.yaml", self.setjudge("check", "day", code=0).text)
        (self.dir / "day/b/task.yaml").rename(self.dir / "day/b.yaml")
        self.assertIn("no b/task.yaml", self.setjudge("check", "day", code=2).err)


if __name__ == "__main__":
    main()
