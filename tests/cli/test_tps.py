"""TPS tasks: their tests, subtasks, programs and verdicts."""

import json
import random

from harness import main, sum_c
from packages import FAILS_1, FAILS_2, RIGHT, PackageCase

SUBTASKS = {
    "big": {"index": 2, "score": 90},
    "samples": {"index": 0, "score": 0},
    "small": {"index": 1, "score": 10},
}
ONE_TOO_MANY = sum_c("if (a == 3) b++;")

# In CMS's protocol. One too many earns half.
CHECKER = r"""
    #include <stdio.h>
    int main(int, char **argv) {
        long long right = 0, found = 0;
        int count = fscanf(fopen(argv[2], "r"), "%lld", &right);
        count += fscanf(fopen(argv[3], "r"), "%lld", &found);
        puts(count < 2 ? "0" : found == right ? "1" : found == right + 1 ? "0.5" : "0");
    }
"""

# It passes on the input, and prints what comes back.
MANAGER = r"""
    #include <stdio.h>
    int main(int, char **argv) {
        FILE *to = fopen(argv[2], "a"), *from = fopen(argv[1], "r");
        long long a, b, sum = 0;
        if (scanf("%lld %lld", &a, &b) != 2) return 1;
        fprintf(to, "%lld %lld\n", a, b);
        fflush(to);
        printf("%lld\n", fscanf(from, "%lld", &sum) == 1 ? sum : -1);
    }
"""

STUB = r"""
    #include <stdio.h>
    #include "sum.h"
    int main(int, char **argv) {
        FILE *in = INPUT, *out = OUTPUT;
        int a, b;
        if (fscanf(in, "%d %d", &a, &b) == 2) fprintf(out, "%d\n", add(a, b));
    }
"""
STREAM_STUB = STUB.replace("INPUT", "stdin").replace("OUTPUT", "stdout")
FIFO_STUB = STUB.replace("INPUT", 'fopen(argv[1], "r")').replace("OUTPUT", 'fopen(argv[2], "a")')
ADD = '#include "sum.h"\n#ifdef EVAL\nint add(int a, int b) { return a + b; }\n#endif\n'


class TpsCase(PackageCase):
    def write_json(self, name, value):
        return self.write(f"t/{name}", json.dumps(value, indent="\t").encode())

    def task(self, subtasks=None, validators=None, **keys):
        settings = {"name": "sum", "type": "Batch", "time_limit": 1.5, "memory_limit": 64, **keys}
        self.write_json("problem.json", settings)
        self.write_json("subtasks.json", {"subtasks": subtasks or SUBTASKS, **(validators or {})})

    def stored(self, **keys):
        """Test N is `N 10`. The sample is 1, `small` has 2, and `big` has 2 and 3."""
        self.task(**keys)
        self.write("t/tests/mapping", "samples 0-01\nsmall 1-01\nbig 1-01\nbig 2-01\n")
        for number, name in enumerate(("0-01", "1-01", "2-01"), 1):
            self.sum_test(f"t/tests/{name}.{{}}", number, ("in", "out"))

    def generated(self, data, **keys):
        self.task(**keys)
        self.write("t/gen/data", data)
        self.write("t/gen/gen.py", "import sys; print(*sys.argv[1:])")
        self.write("t/solution/right.c", RIGHT)
        self.write_json("solutions.json", {"right.c": {"verdict": "model_solution"}})

    def findings(self):
        run = self.setjudge("check", "t", "--json")
        found = [note["message"] for note in run.problem["findings"]]
        self.assertEqual(run.code, 1 if found else 0, run.text)
        return found

    def score_of(self, name, text):
        return self.setjudge("judge", "t", self.write(name, text), "--json").solution["score"]


class Tests(TpsCase):
    def test_stored_tests_follow_the_mapping(self):
        self.stored()
        self.sum_test("t/public/examples/01.{}", 1, ("in", "out"))
        for path in ("t", self.zip("t.zip", "t")):
            self.assertEqual(self.scores(path, RIGHT, FAILS_1, FAILS_2, ONE_TOO_MANY), [100, 100, 0, 10])
        self.assertEqual(self.judge("t").warnings("unread_tests"), [])

    def test_the_name_is_read_as_it_is_escaped_or_refused(self):
        self.stored(name="T\u1ed5ng\U0001f41f", title="\\ud83d")
        self.assertEqual(self.judge("t").problem["name"], "T\u1ed5ng\U0001f41f")
        self.task(name="a/b")
        self.refused("t", "problem.json:2:", "cannot be a file's name")

    def test_too_many_tests_are_refused_at_their_line(self):
        self.generated("@subtask small\n" + "gen\n" * 1_000_001)
        self.refused("t", "gen/data:1000002:1", "more than 1000000 tests")

    def test_json_as_editors_save_it(self):
        self.stored(title="T\u1ed5ng \U0001f41f")
        path = self.dir / "t/problem.json"
        text = "\t" + path.read_text().replace("\n", "\r\n").replace(": ", ":") + "\r\n\t\r\n"
        for encoding in ("utf-8-sig", "utf-16"):
            path.write_bytes(text.encode(encoding))
            self.assertEqual(self.scores("t"), [100])

    def test_every_kind_of_line_in_gen_data(self):
        self.generated(
            """
            # A comment
            @subtask samples
            copy ../public/01.in
            @testset shared
            gen 2 '$i  a' b\\ c
            @testset unused
            gen 9
            @subtask small
            @include shared
            manual a.in
            @subtask big
            @include small samples
            cat manual/a.in
            """
        )
        self.write("t/public/01.in", b"1\r\n")
        self.write("t/gen/manual/a.in", "3\n")
        self.write("t/gen/cat.py", "import sys; print(open(sys.argv[1]).read(), end='')")
        self.write("t/gen/input.header", "7\n")
        self.write("t/gen/input.footer", "end\n")
        run = self.setjudge("gen", "t", "--out", "out", code=0)
        made = {path.stem: path.read_text() for path in (self.dir / "out").glob("*.in")}
        bodies = {"0-01": "1", "1-01": "3", "2-01": "3", "shared-01": "2 $i  a b c"}
        self.assertEqual(made, {name: f"7\n{body}\nend\n" for name, body in bodies.items()})
        self.assertEqual((self.dir / "out/0-01.ans").read_text(), "8\n")
        self.assertIn("`unused`", run.text)
        self.assertNotIn("no answer", run.text)

    def test_inclusion_is_transitive(self):
        draw = random.Random(15)
        self.write("t/gen/manual/a.in", "1 10\n")
        for _ in range(5):
            lines, held, subtasks = [], {}, {}
            for index in range(8):
                name = f"s{index}"
                is_subtask = index == 7 or draw.random() < 0.5
                included = [other for other in held if draw.random() < 0.3]
                held[name] = {f"{len(subtasks) if is_subtask else name}-01"}.union(*map(held.get, included))
                lines += [f"@{'subtask' if is_subtask else 'testset'} {name}", "manual a.in"]
                lines.append(" ".join(["@include", *included]))
                if is_subtask:
                    subtasks[name] = {"index": index, "score": 1}
            self.generated("\n".join(lines), subtasks=subtasks)
            tests = self.judge("t").problem["tests"]
            for number, name in enumerate(subtasks, 1):
                self.assertEqual({test["name"] for test in tests if number in test["subtasks"]}, held[name])

    def test_a_program_may_print_gen_data(self):
        self.generated("", subtasks={"all": {"index": 1, "score": 100}})
        (self.dir / "t/gen/data").unlink()
        self.write("t/gen/data.py", "print('@subtask all')\nfor a in (1, 2): print('gen', a, 10)")
        self.assertEqual(self.names("t"), ["0-01", "0-02"])
        self.write("t/gen/data.py", "raise SystemExit('no luck')")
        self.refused("t", "data.py", "no luck")

    def test_validators_get_their_arguments_and_no_script_is_run(self):
        self.write("t/validator/not.py", "import sys; sys.exit(sys.argv[1:] == input().split()[:1] * 2)")
        self.write("t/validator/in.py", "import sys; sys.exit(sys.argv[1:] == ['-big', input()[0]])")
        self.write("t/validator/never.sh", "exit 1")
        for validators, own, invalid in (
            ({"global_validators": ["not.py 1 1", "never.sh"]}, [], ["0-01"]),
            ({"subtask_sensitive_validators": ["in.py -{subtask} 2", "in.py -{subtask} 1"]}, [], ["1-01"]),
            ({}, ["not.py 3 3", "not.py 1 1", "grep x"], ["2-01"]),
        ):
            subtasks = {**SUBTASKS, "big": {**SUBTASKS["big"], "validators": own}}
            self.stored(subtasks=subtasks, validators=validators)
            found = [text.split()[1] for text in self.findings() if "is invalid" in text]
            self.assertEqual(found, invalid)
        self.assertIn("grep x", self.judge("t").warnings("validator_not_run")[0])

    def test_bad_tasks_are_refused_at_their_line(self):
        self.write("t/gen/shell.sh", "echo 1 2")
        self.write("secret", "1 2\n")
        for line, *parts in (
            ("@subtask tiny", "data:2", "no subtask `tiny`"),
            ("@subtask small", "data:2", "already"),
            ("@include big", "data:2", "`big`"),
            ("@exclude big", "data:2", "@exclude"),
            ("gen 'open", "data:2", "never closed"),
            ("absent 1", "data:2", "`absent`"),
            ("shell 1", "data:2", "shell script"),
            ("manual a b", "data:2", "one file"),
            ("manual absent.in", "data:2", "gen/manual/absent.in"),
            ("copy ../../secret", "leads outside"),
            ("", "0 tests"),
        ):
            with self.subTest(line):
                self.generated(f"@subtask small\n{line}\n")
                self.refused("t", *parts)
        for keys, *parts in (
            ({"type": "TwoSteps"}, "problem.json:3", "`TwoSteps` is not supported"),
            ({"time_limit": "long"}, "problem.json:4"),
            ({"has_checker": True}, "checker/checker.cpp"),
            ({"has_grader": True}, "grader/cpp/grader.cpp"),
            ({"type": "Communication"}, "grader/manager.cpp"),
            ({"type_params": {"task_type_parameters_Batch_magic": 1}}, "magic"),
            ({"subtasks": {"all": {"index": 1}}}, "subtasks.json:3", "`score`"),
        ):
            with self.subTest(keys):
                self.stored(**keys)
                self.refused("t", *parts)


class Programs(TpsCase):
    def test_each_verdict_is_held_in_each_subtask(self):
        self.stored(colour="blue")
        self.write("t/checker/checker.cpp", CHECKER)
        self.write("t/solution/a.c", sum_c("if (a == 2) b++; if (a == 3) abort();"))
        self.write("t/solution/unlisted.c", RIGHT)
        for usual, small, missed in (
            ("runtime_error", "partially_correct", []),
            ("time_limit_and_runtime_error", "failed", []),
            ("incorrect", "correct", ["correct in subtask small", "incorrect in subtask big"]),
            ("partially_correct", "time_limit", ["time_limit in subtask small", "correct in subtask big"]),
        ):
            rule = {"verdict": usual, "except": {"samples": "correct", "small": small}}
            self.write_json("solutions.json", {"a.c": rule})
            found = self.findings()
            self.assertEqual(len(found), len(missed), found)
            for part, finding in zip(missed, found):
                self.assertIn(part, finding)
        run = self.judge("t", ONE_TOO_MANY)
        self.assertEqual(run.solution["score"], 55)
        self.assertIn("unlisted.c", run.warnings("submission_not_run")[0])
        self.assertIn("colour", run.warnings("key_not_used")[0])

    def test_graders(self):
        self.stored()
        self.write("t/grader/cpp/grader.cpp", STREAM_STUB)
        self.write("t/grader/cpp/sum.h", "int add(int, int);")
        self.write("t/grader/py/grader.py", "from sum import add\nprint(add(*map(int, input().split())))")
        self.assertEqual(self.score_of("a.cpp", ADD), 100)
        self.assertEqual(self.score_of("a.py", "def add(a, b): return a + b + (a == 3)"), 10)
        self.stored(has_grader=False)
        self.assertEqual(self.scores("t"), [100])

    def test_a_manager_talks_over_fifos_or_streams(self):
        self.stored(type="Communication", grader_name="stub", has_checker=True)
        self.write("t/checker/checker.cpp", CHECKER)
        self.write("t/grader/manager.cpp", MANAGER)
        self.write("t/grader/cpp/sum.h", "int add(int, int);")
        self.write("t/tests/2-01.out", "12\n")
        for stub in (FIFO_STUB, STREAM_STUB):
            self.write("t/grader/cpp/stub.cpp", stub)
            self.assertEqual(self.score_of("a.cpp", ADD), 55)

    def test_output_only(self):
        data = "@subtask a\ngen 1 10\n@subtask b\ngen 2 10\n"
        subtasks = {"a": {"index": 1, "score": 40}, "b": {"index": 2, "score": 60}}
        self.generated(data, type="OutputOnly", subtasks=subtasks)
        self.assertEqual(self.findings(), [])
        self.write("mine/01.out", "0\n")
        self.write("mine/02.out", "12\n")
        self.assertEqual(self.setjudge("judge", "t", "mine", "--json").solution["score"], 60)

    def test_an_export_for_cms(self):
        self.stored()
        (self.dir / "t/subtasks.json").unlink()
        (self.dir / "t/tests/mapping").unlink()
        for name, tests in (("00-samples", ["0-01"]), ("01-small", ["1-01"]), ("02-big", ["1-01", "2-01"])):
            self.write_json(f"subtasks/{name}.json", {"score": SUBTASKS[name[3:]]["score"], "testcases": tests})
        self.write("t/checker/checker.cpp", CHECKER)
        self.write("t/graders/grader.cpp", STREAM_STUB)
        self.write("t/graders/sum.h", "int add(int, int);")
        self.write("t/solutions/model_solution/a.cpp", ADD)
        settings = {"code": "sum", "name": "Sum", "task_type": "Batch", "time_limit": 1, "memory_limit": 2**26}
        self.write_json("problem.json", {**settings, "task_type_params": ["grader", ["", ""], "comparator"]})
        self.assertEqual(self.findings(), [])
        alone = json.dumps({"task_type_parameters_Batch_compilation": "alone"})
        self.write_json("problem.json", {**settings, "task_type_params": alone})
        self.assertEqual(self.scores("t", ONE_TOO_MANY), [55])


if __name__ == "__main__":
    main()
