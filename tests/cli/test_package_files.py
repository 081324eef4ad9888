"""What holds for Polygon, CMS and TPS alike: names in any case, and no file passed over in silence."""

import json
import resource

from harness import main
from packages import FAILS_2, RIGHT, PackageCase

GENERATOR = '#include <stdio.h>\nint main(int argc, char **argv) { printf("%s 10\\n", argv[argc - 1]); }\n'
POLYGON = """
    <problem short-name="sum"><judging><testset name="tests">
    <time-limit>5000</time-limit><memory-limit>67108864</memory-limit>TESTS</testset></judging>
    <files><executables><executable><source path="files/gen.c" type="c.gcc"/></executable></executables></files>
    <assets><solutions><solution tag="main"><source path="right.c" type="c.gcc"/></solution></solutions></assets>
    </problem>
"""
# In each, the stored test `1 10` earns 30 points, and the generated test `2 10` earns 70.
PACKAGES = {
    "polygon": {
        "problem.xml": POLYGON.replace("TESTS", '<tests><test points="30"/><test points="70" cmd="gen 2"/></tests>'),
        "tests/01": "1 10\n",
        "statements/example.01": "1 10\n",
        "statements/example.01.a": "11\n",
        "files/gen.c": GENERATOR,
        "right.c": RIGHT,
    },
    "cms": {
        "task.yaml": "name: sum\ntime_limit: 5\nmemory_limit: 64\ninfile:\noutfile:\n",
        "gen/GEN": "#ST: 30\n1\n#ST: 70\n2\n",
        "input/input0.txt": "1 10\n",
        "gen/generator.c": GENERATOR,
        "sol/solution.c": RIGHT,
    },
    "tps": {
        "problem.json": json.dumps({"name": "sum", "type": "Batch", "time_limit": 5, "memory_limit": 64}),
        "subtasks.json": json.dumps({"subtasks": {"one": {"score": 30}, "two": {"score": 70}}}),
        "solutions.json": json.dumps({"right.c": {"verdict": "model_solution"}}),
        "gen/data": "@subtask one\nmanual a.in\n@subtask two\ngen 2\n",
        "gen/manual/a.in": "1 10\n",
        "gen/gen.c": GENERATOR,
        "solution/right.c": RIGHT,
    },
}


class Files(PackageCase):
    def package(self, kind, folder=None, spell=str):
        for name, text in PACKAGES[kind].items():
            self.write(spell(f"{folder or kind}/{name}"), text)
        return spell(folder or kind)

    def test_names_in_upper_case(self):
        for kind in PACKAGES:
            folder = self.package(kind, spell=str.upper)
            self.write(f"{folder}/__MACOSX/._TESTS", b"\0")
            for path in (folder, self.zip(f"{kind}.zip", folder, "top/")):
                run = self.judge(path, FAILS_2)
                warnings = [note["code"] for note in run.problem["warnings"] if note["code"].startswith(("un", "sub"))]
                self.assertEqual((run.solution["score"], warnings), (30, []), path)

    def test_contests_with_names_in_upper_case(self):
        self.package("polygon", "a/problems/sum", str.upper)
        self.write("A/CONTEST.XML", '<contest><problems><problem url="p/sum"/></problems></contest>')
        self.package("cms", "b/sum", str.upper)
        self.write("B/CONTEST.YAML", "tasks: [sum]")
        for folder in "AB":
            self.assertEqual(self.setjudge("check", folder, "--json", code=0).json["contest"]["points"], 100)

    def test_an_input_that_no_test_uses_is_named(self):
        for kind, extra in (("polygon", "tests/03"), ("cms", "input/input2.txt"), ("tps", "gen/manual/b.in")):
            self.write(f"{self.package(kind)}/{extra}", "3 10\n")
            (message,) = self.judge(kind).warnings("unread_files")
            self.assertIn("1 file of {}/, such as {}".format(*extra.rsplit("/", 1)), message)
        self.write("tps/tests/mapping", "one 1\ntwo 1\n")
        self.sum_test("tps/tests/1.{}", 1, ("in", "out"))
        self.write("tps/tests/2.in", "2 10\n")
        (message,) = self.judge("tps").warnings("unread_files")
        self.assertIn("1 file of tests/, such as 2.in", message)

    def test_a_description_without_the_rest_of_its_package_is_named(self):
        self.write("p/problem.json", PACKAGES["tps"]["problem.json"])
        self.sum_test("p/tests/1.{}", 1)
        self.assertIn("p/problem.json is not read", self.judge("p").warnings("unread_files")[0])

    def test_a_broken_package_is_not_taken_for_the_bundled_problem_of_its_name(self):
        self.package("cms", "maze")
        (self.dir / "maze/gen/generator.c").unlink()
        self.write("contest.yaml", "tasks: [maze]")
        for command in (("validate", "maze", "maze/input/input0.txt"), ("gen", "maze"), ("gen", "contest.yaml")):
            self.assertIn("input1.txt is missing", self.setjudge(*command, code=2).err)

    def test_many_missing_answers_take_little_memory(self):
        count = 6000
        self.write("p/problem.xml", POLYGON.replace("TESTS", f"<test-count>{count}</test-count>"))
        for number in range(1, count + 1):
            self.write(f"p/tests/{number:02}", b"")
        self.refused("p", f"{count - 20} more")
        # Listing the folder again for each answer would take over 2 GiB. The figure is in KiB.
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 1 << 20)

    def test_unknown_keys_are_named_once_and_only_so_many(self):
        keys = {f"key{number}": 1 for number in range(99)}
        self.package("tps")
        self.write("tps/subtasks.json", json.dumps({"subtasks": {name: {"score": 1, **keys} for name in ("one", "two")}}))
        named = self.judge("tps").warnings("key_not_used")
        self.assertEqual((len(named), len(set(named))), (21, 21))
        self.assertIn("more keys", named[-1])

    def test_a_generators_words_are_its_own(self):
        self.package("cms")
        self.write("cms/gen/GEN", "#ST: 100\n1\n$seed\n")
        self.write("cms/sol/solution.c", "int main(void) {}")
        self.setjudge("gen", "cms", "--out", "out", code=0)
        self.assertEqual((self.dir / "out/001.in").read_text(), "$seed 10\n")


if __name__ == "__main__":
    main()
