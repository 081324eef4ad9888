"""Polygon packages: their tests, scoring, programs and tags."""

import random

from harness import main, sum_c
from packages import FAILS_1, FAILS_2, RIGHT, TESTLIB_INTERACTOR, PackageCase

CRASHES_3 = sum_c("if (a == 3) abort(); if (a == 2) b++;")

# A right answer gets the points that follow the two numbers of the input, if any do.
CHECKER = r"""
    #include <stdio.h>
    int main(int argc, char **argv) {
        long long a, b, found = 0;
        double points;
        int count = fscanf(fopen(argv[1], "r"), "%lld %lld %lf", &a, &b, &points);
        if (argc < 4 || fscanf(fopen(argv[2], "r"), "%lld", &found) != 1 || found != a + b) return 1;
        if (count < 3) return 0;
        fprintf(stderr, "points %g\n", points);
        return 7;
    }
"""


def source(path, kind="c.gcc"):
    return f'<source path="{path}" type="{kind}"/>'


def group(name, policy="complete-group", *dependencies):
    listed = "".join(f'<dependency group="{other}"/>' for other in dependencies)
    return (
        f'<group name="{name}" points-policy="{policy}" feedback-policy="icpc">'
        f"<dependencies>{listed}</dependencies></group>"
    )


def solution(name, tag, extra="", kind="c.gcc"):
    return (
        f'<solution tag="{tag}">{source(f"solutions/{name}", kind)}'
        f"<extra-tags>{extra}</extra-tags></solution>"
    )


OWN_CHECKER = f'<checker type="testlib">{source("files/check.c")}</checker>'
PERCENT = 'treat-points-from-checker-as-percent="true"'


class PolygonCase(PackageCase):
    def package(self, tests, groups="", assets="", judging="", files="", more_sets="", folder="p"):
        """`tests` has each test's attributes. Test N is `N 10`, unless it has a command."""
        for number, attributes in enumerate(tests, 1):
            if "cmd=" not in attributes:
                self.sum_test(f"{folder}/tests/{number:02}{{}}", number, ("", ".a"))
        self.write(f"{folder}/files/check.c", CHECKER)
        listed = "\n".join(f"<test {attributes}/>" for attributes in tests)
        text = f"""<?xml version="1.0" encoding="utf-8" standalone="no"?>
            <problem revision="3" short-name="sum">
            <judging {judging}>{more_sets}<testset name="tests">
            <time-limit>1500</time-limit><memory-limit>67108864</memory-limit>
            <test-count>{len(tests)}</test-count>
            <input-path-pattern>tests/%02d</input-path-pattern>
            <answer-path-pattern>tests/%02d.a</answer-path-pattern>
            <tests>{listed}</tests><groups>{groups}</groups></testset></judging>
            <files>{files}</files><assets>{assets}</assets></problem>"""
        return self.write(f"{folder}/problem.xml", text.encode())

    def give_points(self, points):
        for number, value in points.items():
            self.write(f"p/tests/{number:02}", f"{number} 10 {value}\n")

    def findings(self):
        run = self.setjudge("check", "p", "--json")
        found = [note["message"] for note in run.problem["findings"]]
        self.assertEqual(run.code, 1 if found else 0, run.text)
        return found


class Scoring(PolygonCase):
    def test_without_points_every_test_must_pass(self):
        self.package(['sample="true"', "", ""])
        for name in ("statements", "statement-sections"):
            self.sum_test(f"p/{name}/english/example.01{{}}", 9, ("", ".a"))
        for path in ("p", self.zip("sum-3$linux.zip", "p")):
            run = self.judge(path, RIGHT, FAILS_1, FAILS_2)
            self.assertEqual([each["score"] for each in run.problem["solutions"]], [100, 0, 0])
            self.assertEqual([test["name"] for test in run.problem["tests"]], ["01", "02", "03"])
            self.assertEqual(run.warnings("unread_tests"), [])
        self.assertIn("1.5 s, 64 MiB, 2 tests and 1 sample", self.setjudge("check", "p").out)

    def test_a_problem_of_samples_alone_can_be_solved(self):
        self.package(['sample="true"'])
        self.assertEqual(self.scores("p", RIGHT, FAILS_1), [100, 0])

    def test_points_without_groups(self):
        self.package(['sample="true" points="0.0"', 'points="2.5"', 'points="7.5"'])
        self.assertEqual(self.scores("p", RIGHT, FAILS_1, FAILS_2), [10, 10, 7.5])

    def test_policies_and_dependencies(self):
        # `late` is described before what it depends on.
        groups = group("late", "each-test", "whole") + group("0") + group("whole", "complete-group", "0")
        tests = ['group="0" sample="true"', 'group="whole"', 'group="whole" points="30"']
        tests += ['group="late" points="20"', 'group="free" points="50"']
        self.package(tests, groups)
        self.assertEqual(self.scores("p", RIGHT, FAILS_1, FAILS_2), [100, 50, 50])

    def test_a_checkers_points_are_those_of_the_test_or_of_the_complete_group(self):
        tests = ['group="e" points="10"', 'group="e" points="20"', 'group="c"', 'group="c" points="40"']
        self.package([*tests, 'sample="true"'], group("e", "each-test") + group("c"), OWN_CHECKER)
        self.give_points({1: 4, 3: 25, 4: 30, 5: 99})
        self.assertEqual(self.scores("p"), [4 + 20 + 25])

    def test_where_every_test_has_0_points_the_checkers_are_added_up(self):
        self.package(['points="0.0"'] * 4, assets=OWN_CHECKER)
        self.give_points({1: 4, 2: 30, 3: 0.5})
        self.assertEqual(self.scores("p", RIGHT, FAILS_2), [4 + 30 + 0.5 + 25, 4 + 0.5 + 25])

    def test_percentages_by_a_model_of_polygons_rules(self):
        draw = random.Random(15)
        for _ in range(8):
            percent, tests, groups, lowest, expected = {}, [], "", [], 0
            for index in range(4):
                needed = [other for other in range(index) if draw.random() < 0.5]
                policy = draw.choice(("each-test", "complete-group"))
                points = [draw.choice((0, 5, 10)) * (index > 0), 20 * (index > 0)]
                given = [draw.choice((100, 100, 100, 80, 50, 0)) for _ in points]
                cap = min([100, *(lowest[other] for other in needed)])
                lowest.append(min(cap, *given))
                if policy == "each-test":
                    expected += sum(each * min(cap, got) for each, got in zip(points, given)) / 100
                else:
                    expected += sum(points) * lowest[-1] / 100
                groups += group(index, policy, *needed)
                for each, got in zip(points, given):
                    tests.append(f'group="{index}" points="{each}" sample="{index == 0}"')
                    percent[len(tests)] = got
            self.package(tests, groups, OWN_CHECKER, PERCENT)
            self.give_points(percent)
            self.assertAlmostEqual(self.scores("p")[0], expected, msg=(groups, tests, percent))

    def test_scores_survive_an_export(self):
        tests = ['group="e" points="10"', 'group="e" points="20"', 'group="c"', 'group="c" points="40"']
        self.write("p/solutions/a.c", RIGHT)
        assets = f"{OWN_CHECKER}<solutions>{solution('a.c', 'rejected')}</solutions>"
        for judging, expected in (("", 4 + 20 + 25), (PERCENT, 0.4 + 20 + 10)):
            self.package(tests, group("e", "each-test") + group("c"), assets, judging)
            self.give_points({1: 4, 3: 25})
            self.setjudge("export", "p", "--to", "dmoj", "--out", "out", "--force", code=0)
            self.assertEqual(self.scores("p") + self.scores("out"), [expected] * 2)

    def test_a_standard_checker_without_its_source(self):
        self.package([""], assets='<checker name="std::rcmp4.cpp" type="testlib"/>')
        for answer, score in (("11.0001", 100), ("11.01", 0)):
            self.write("p/tests/01.a", answer)
            self.assertEqual(self.scores("p"), [score])

    def test_named_files(self):
        self.package([""], judging='input-file="sum.in" output-file="sum.out"')
        with_file = RIGHT.replace("long long a", 'freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout); long long a')
        self.assertEqual(self.scores("p", with_file, RIGHT), [100, 0])

    def test_an_interactor(self):
        self.write("p/files/talk.c", TESTLIB_INTERACTOR)
        self.package(["", ""], assets=f'<interactor>{source("files/talk.c")}</interactor>')
        self.assertEqual(self.scores("p", RIGHT, FAILS_2), [100, 0])

    def test_a_grader_is_only_for_its_languages(self):
        self.write("p/files/main.py", "import solution\nprint(solution.add(*map(int, input().split())))")
        resource = (
            '<resources><file path="files/main.py" for-types="python.*"><stages><stage name="compile"/>'
            '</stages><assets><asset name="solution"/></assets></file></resources>'
        )
        self.package([""], files=resource)
        self.write("mine.py", "def add(a, b): return a + b")
        self.setjudge("judge", "p", "mine.py", code=0)
        self.assertEqual(self.scores("p"), [100])


class Tests(PolygonCase):
    MAIN = f"<solutions>{solution('main.c', 'main')}</solutions>"

    def generated(self, tests, generator):
        self.write("p/files/gen.py", generator)
        self.write("p/solutions/main.c", RIGHT)
        files = f'<executables><executable>{source("files/gen.py", "python.3")}</executable></executables>'
        self.package(tests, assets=self.MAIN, files=files)

    def made(self, name):
        return (self.dir / "out" / name).read_text()

    def test_absent_tests_are_made_by_their_commands(self):
        self.generated(["", "cmd=\"gen 5 '$i $seed'\""], "import sys; print(sys.argv[1], len(sys.argv[2]))")
        (self.dir / "p/tests/01.a").unlink()
        self.write("p/tests/02.a", "the answer to another input")
        for path in ("p", self.zip("p.zip", "p")):
            self.assertNotIn("no answer", self.setjudge("gen", path, "--out", "out", code=0).text)
            self.assertEqual([self.made(name) for name in ("01.ans", "02.in", "02.ans")], ["11\n", "5 8\n", "13\n"])
        self.write("sum.yaml", "input: a b\nwhere: 1 <= a, b <= 99\n")
        self.assertIn("setjudge gen", self.setjudge("validate", "sum.yaml", "p", code=2).err)

    def test_a_generator_of_several_tests_runs_once(self):
        generator = """
            import random
            mark = random.getrandbits(60)
            for name in ("1", "02", "3"):
                open(name, "w").write(f"{int(name)} {mark}\\n")
        """
        self.generated([f'cmd="gen" from-file="{number}"' for number in (1, 2, 3)], generator)
        self.setjudge("gen", "p", "--out", "out", "-j1", code=0)
        mark = self.made("01.in").split()[1]
        self.assertEqual([self.made("02.in"), self.made("03.in")], [f"2 {mark}\n", f"3 {mark}\n"])
        self.generated([f'cmd="gen" from-file="{number}"' for number in (1, 4)], generator)
        self.assertIn("wrote no file named 4", self.findings()[0])

    def test_the_validator_is_told_the_set_and_the_group(self):
        self.write(
            "p/files/val.py",
            """
            import sys
            assert sys.argv[1:4] == ["--testset", "tests", "--group"] and len(sys.argv) == 5
            sys.exit(sys.argv[4] == "small" and int(input().split()[0]) > 1)
            """,
        )
        validator = f'<validators><validator>{source("files/val.py", "python.3")}</validator></validators>'
        self.package([f'group="{name}" points="5"' for name in ("small", "small", "big")], assets=validator)
        (finding,) = self.findings()
        self.assertIn("test 02 is invalid", finding)

    def test_what_is_left_out_is_named(self):
        pretests = '<testset name="pretests"><test-count>1</test-count></testset>'
        listed = solution("a.kt", "accepted", kind="kotlin19") + solution("main.c", "do-not-run")
        path = self.package([""], assets=f"<solutions>{listed}</solutions>", more_sets=pretests)
        path.write_text(path.read_text().replace("<files>", "<novelty/><files>"))
        self.write("p/solutions/a.kt", "")
        self.write("p/solutions/main.c", RIGHT)
        self.sum_test("p/tests/02{}", 2, ("", ".a"))
        run = self.judge("p")
        self.assertIn("pretests", run.warnings("unread_tests")[0])
        self.assertIn("novelty", run.warnings("key_not_used")[0])
        self.assertIn("tests/02", run.warnings("unread_tests")[1])
        self.assertEqual(len(run.warnings("submission_not_run")), 2)

    def test_a_contest_package_is_read_in_its_order(self):
        for name in ("alpha", "beta", "spare"):
            self.package([""], folder=f"c/problems/{name}")
            self.write(f"pupils/an/{name}.c", RIGHT)
        self.write("c/statements/english/statements.tex", "")
        listed = '<problem index="a" url="x/beta"/><problem index="b" url="x/alpha"/>'
        self.write("c/contest.xml", f"<contest><problems>{listed}</problems></contest>")
        for path in ("c", self.zip("c.zip", "c", "wrapped/")):
            run = self.setjudge("grade", path, "pupils", "--csv", "marks.csv", code=0)
            self.assertIn("problems/spare", run.text)
            header, row = (self.dir / "marks.csv").read_text().splitlines()[:2]
            self.assertIn('"beta","alpha"', header)
            self.assertIn("200", row)
        self.setjudge("gen", "c", "--out", "out", code=0)
        self.assertEqual(sorted(path.name for path in (self.dir / "out").iterdir()), ["alpha", "beta"])
        self.write("c/contest.xml", '<contest><problems><problem url="x/gamma"/></problems></contest>')
        self.assertIn("problems/gamma", self.setjudge("check", "c", code=2).err)

    def test_files_as_windows_saves_them(self):
        path = self.package([""])
        self.write("p/tests/01", b"1 10\r\n")
        text = path.read_text().replace("\n", "\r\n").replace("tests/", "Tests\\")
        for encoding in ("utf-8-sig", "utf-16"):
            path.write_bytes(text.encode(encoding))
            self.assertEqual(self.scores("p"), [100])

    def test_bad_packages_are_refused_at_their_line(self):
        path = self.package(['group="a" points="1"'], group("a", "each-test", "b") + group("b"), OWN_CHECKER)
        good = path.read_text()
        self.write("secret", "1 2\n")
        for old, new, *parts in (
            ("</tests>", "", "problem.xml:8", "mismatched tag"),
            ("<problem ", '<!DOCTYPE a [<!ENTITY x SYSTEM "../secret">]><problem ', "DOCTYPE"),
            ("<files>", "<a>" * 40, "nested too deeply"),
            ("1500", "soon", "problem.xml:4", "soon"),
            ("<test-count>1", "<test-count>2", "lists 1"),
            ("%02d<", "%s<", "no pattern"),
            ("tests/%02d<", "tests/%03d<", "tests/001"),
            ('points="1"', 'points="-1"', "problem.xml:8"),
            ('points="1"', 'bonus="1"', "`bonus` of <test> is not supported"),
            ("<judging ", '<judging run-count="2"', "run-count"),
            ("<assets>", "<assets><scorer/>", "scorer"),
            ('<dependency group="b"', '<dependency group="a"', "depends on itself"),
            ('<dependency group="b"', '<dependency group="c"', "no group `c`"),
            ("files/check.c", "files/none.c", "not in the package"),
            ("files/check.c", "../secret", "leads outside"),
            ("c.gcc", "python.2", "Python 2"),
        ):
            with self.subTest(new):
                path.write_text(good.replace(old, new, 1))
                self.refused("p", *parts)


class Tags(PolygonCase):
    def listed(self, *solutions):
        for name, text in (("right.c", RIGHT), ("wrong.c", FAILS_2), ("crash.c", CRASHES_3)):
            self.write(f"p/solutions/{name}", text)
        tests = ['group="a" sample="true"', 'group="b"', 'group="c"']
        self.package(tests, assets=f"<solutions>{''.join(solutions)}</solutions>")
        return self.findings()

    def test_each_tag(self):
        for name, tag, is_met in (
            ("right.c", "main", True),
            ("right.c", "time-limit-exceeded-or-accepted", True),
            ("right.c", "rejected", False),
            ("wrong.c", "accepted", False),
            ("wrong.c", "wrong-answer", True),
            ("wrong.c", "presentation-error", True),
            ("wrong.c", "rejected", True),
            ("wrong.c", "time-limit-exceeded", False),
            ("wrong.c", "time-limit-exceeded-or-memory-limit-exceeded", False),
        ):
            with self.subTest(name=name, tag=tag):
                self.assertEqual(len(self.listed(solution(name, tag))), 0 if is_met else 1)

    def test_a_groups_tag_is_held_on_tests_that_would_be_skipped(self):
        extra = '<extra-tag group="a" tag="accepted"/><extra-tag group="c" tag="failed"/>'
        self.assertEqual(self.listed(solution("crash.c", "rejected", extra)), [])
        (finding,) = self.listed(solution("wrong.c", "rejected", extra))
        self.assertIn("is listed as failed in group c", finding)
        (finding,) = self.listed(solution("wrong.c", "rejected", '<extra-tag group="b" tag="accepted"/>'))
        self.assertIn("accepted in group b, but gets WA on test 02", finding)

    def test_programs_use_the_packages_resources(self):
        self.write("p/files/adding.py", "def add(a, b): return a + b")
        self.write("p/files/all.h", RIGHT)
        self.write("p/solutions/a.py", "from adding import add\nprint(add(*map(int, input().split())))")
        self.write("p/solutions/a.c", '#include "all.h"\n')
        listed = solution("a.py", "main", kind="python.3") + solution("a.c", "accepted")
        resources = '<resources><file path="files/adding.py"/><file path="files/all.h"/></resources>'
        self.package([""], assets=f"<solutions>{listed}</solutions>", files=resources)
        self.assertEqual(self.findings(), [])

    def test_a_solution_is_built_by_its_type(self):
        self.write("p/solutions/new.cpp", "#if __cplusplus < 202002 || !ONLINE_JUDGE\n#error\n#endif\n" + RIGHT)
        self.assertEqual(self.listed(solution("new.cpp", "main", kind="cpp.gcc13-64-winlibs-g++20")), [])


if __name__ == "__main__":
    main()
