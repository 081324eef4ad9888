"""Making and validating tests: `gen`, `validate`, generators, validators and digests."""

from harness import main
from sums import SumCase, cases

ARRAY = """
input: [n, "a[n]"]
where: 1 <= n <= 50; 0 <= a <= 1e18
"""
GENERATOR = """
    #include <stdio.h>
    #include <stdlib.h>
    int main(int count, char **words) { printf("%s %d\\n", words[1], atoi(words[count - 1]) % 1000 + 1); }
"""


class Generation(SumCase):
    def gen(self, *arguments):
        self.serial = getattr(self, "serial", 0) + 1
        out = self.dir / f"deep/er/{self.serial}"
        self.setjudge("gen", ".", "--out", out, *arguments, code=0)
        return {path.name: path.read_bytes() for path in out.iterdir()}

    def test_bytes_depend_only_on_the_entry_and_the_seed(self):
        entries = ["- {name: x, count: 3}", "- {name: y, shape: {a: log}}"]
        self.problem("\n".join(["tests:", *entries]), description=ARRAY)
        first = self.gen("-j1")
        self.assertEqual(len(set(first[f"x-0{i}.in"] for i in (1, 2, 3))), 3)
        self.assertEqual(len(first), 8)
        self.use_own_cache()
        self.problem("\n".join(["tests:", "- {name: z}", *entries[::-1]]), description=ARRAY)
        self.assertLessEqual(first.items(), self.gen("-j7").items())
        self.assertNotEqual(first["x-01.in"], self.gen("--seed", "2")["x-01.in"])

    def test_an_entry_with_a_seed_ignores_its_name_and_the_jobs_seed(self):
        keys = "shape: {a: uniform reverse high step 7}, size: 9"
        self.problem(f"tests: [{{name: x, {keys}, seed: {2**64 - 2}, count: 2}}]", description=ARRAY)
        first = self.gen()
        self.assertEqual(first["x-01.in"].split()[0], b"9")
        self.assertNotEqual(first["x-01.in"], first["x-02.in"])
        self.use_own_cache()
        self.problem(f"tests: [{{name: y, {keys}, seed: {2**64 - 1}}}]", description=ARRAY)
        self.assertEqual(self.gen("--seed", "5")["y-01.in"], first["x-02.in"])
        self.problem(f"tests: [{{seed: {2**64}}}]", description=ARRAY)
        self.assertIn("is not a seed", self.setjudge("check", code=2).err)

    def test_programs_files_and_samples(self):
        self.write("gen.c", GENERATOR)
        self.write("Tricky.IN", b"\xef\xbb\xbf7 8\r\n")
        self.write_tests(("1 1 \r\n", "2"), folder="samples")
        self.problem("samples: samples\ntests: [{run: gen.c 5 $seed, count: 2}, {file: .\\tricky.in}]")
        files = self.gen()
        self.assertEqual(sorted(n for n in files if n.endswith(".in")), ["Tricky-01.in", "gen-01.in", "gen-02.in", "sample-1.in"])
        self.assertEqual((files["Tricky-01.in"], files["Tricky-01.ans"]), (b"7 8\n", b"15\n"))
        self.assertNotEqual(files["gen-01.in"], files["gen-02.in"])

    def test_a_faulty_generator_is_a_finding_that_names_the_test(self):
        self.write("gen.c", GENERATOR)
        self.write("crash.c", "int main(void) { return 4; }")
        for entry, words in [
            ("run: gen.c 1001 0", "bad-01.in:1:1: "),
            ("run: crash.c", "crash.c failed: exit code 4"),
            ("run: gen.c 9 0, subtask: 1", "does not belong there"),
            ("run: gen.c 9 0, where: a = 8", "does not meet the `where`"),
        ]:
            subtasks = "subtasks: [{points: 1, where: a = 1}, {points: 1}]\n"
            self.problem(subtasks + cases(1) + f"- {{name: bad, {entry}}}")
            out = self.setjudge("check", code=1).out
            self.assertIn("test bad-01 is invalid", out)
            self.assertIn(words, out)

    def test_a_problem_may_have_only_programs(self):
        self.write("gen.c", GENERATOR)
        self.write("valid.c", '#include <stdio.h>\nint main(void) { int a; scanf("%d", &a); return a > 5; }')
        rest = "validator: valid.c\ntests: [{run: gen.c 5 $seed}]"
        self.problem(rest, description="")
        self.check(code=0)
        self.problem(rest.replace("c 5", "c 6"), description="")
        self.assertIn("valid.c refuses it", self.setjudge("check", code=1).out)

    def test_digests_notice_a_changed_test_or_answer(self):
        self.problem("digests: d.txt\n" + cases(1, 2))
        self.check(code=1)
        self.check("--update-digests", code=0)
        self.check(code=0)
        self.problem("digests: d.txt\n" + cases(1, 2), main="b += a == 2;")
        self.assertIn("d.txt: a2-01.ans\n", self.setjudge("check", code=1).out)
        self.check("--seed", "2", code=0)

    def test_other_tests_are_held_against_the_problem(self):
        self.problem("subtasks: [{points: 1, where: a = 1}, {points: 2}]")
        self.write_tests(("1 1\n", "2\n"), ("5 1\n", "6\n"))
        run = self.judge("main.c", "--tests", "tests", code=0)
        self.assertEqual(run.problem["tests"], [{"name": "1", "subtasks": [1, 2]}, {"name": "2", "subtasks": [2]}])
        self.write("tests/2.in", "0 1\n")
        self.assertIn("2.in:1:1", self.judge("main.c", "--tests", "tests", code=1).out)


class Validation(SumCase):
    def validate(self, content, *arguments, code):
        self.write("t.in", content)
        return self.setjudge("validate", ".", "t.in", "--json", *arguments, code=code).json["files"][0]

    def test_subtasks_or_the_place_and_the_fact(self):
        self.problem("subtasks: [{points: 1, where: a = 1}, {points: 2}]")
        self.assertEqual(self.validate(b"1 2\n", "--strict", code=0), {"file": "t.in", "valid": True, "subtasks": [1, 2], "message": ""})
        invalid = self.validate(b"1 1001\n", code=1)
        self.assertRegex(invalid["message"], r"(?s)^t.in:1:3: .*1 <= a, b <= 1000")
        self.assertEqual((invalid["valid"], invalid["subtasks"]), (False, []))

    def test_blemishes_warn_and_are_refused_when_strict(self):
        self.write("yes.c", "int main(void) {}")
        for description in ("input: a b\nwhere: 1 <= a, b <= 9", "validator: yes.c"):
            self.problem(description=description)
            for content in (b"1 2\r\n", b"\xef\xbb\xbf1 2\n", b"1 2 \n", b"1 2", "1 2\n".encode("utf-16")):
                with self.subTest(description=description, content=content):
                    self.assertIn("t.in:1:", self.validate(content, code=0)["message"])
                    self.assertFalse(self.validate(content, "--strict", code=1)["valid"])

    def test_a_validator_adds_to_the_grammar_and_its_crash_is_not_a_verdict(self):
        self.write("odd.c", """
            #include <assert.h>
            #include <signal.h>
            #include <stdio.h>
            int main(void) { int a; scanf("%d", &a); if (a == 9) raise(SIGSEGV); assert(a % 2); }
        """)
        self.problem("validator: odd.c")
        self.validate(b"1 1\n", code=0)
        self.assertIn("a % 2", self.validate(b"2 1\n", code=1)["message"])
        self.write("t.in", "9 1\n")
        self.assertIn("SIGSEGV", self.setjudge("validate", ".", "t.in", code=3).err)

    def test_large_files_get_the_same_answers(self):
        self.problem(description='input: [n, "a[n]"]\nwhere: 1 <= n <= 2e5; 0 <= a <= 9')
        text = "200000\n" + " ".join("7" * 200000) + "\n"
        self.validate(text.encode(), "--strict", code=0)
        self.assertIn("UTF-16", self.validate(text.encode("utf-16"), code=0)["message"])
        self.assertIn("t.in:1:", self.validate(text.encode("utf-16-le"), code=1)["message"])  # no BOM
        self.assertIn("t.in:2:399999", self.validate(text[:-2].encode() + b"10", code=1)["message"])

    def test_a_missing_file_is_bad_usage(self):
        self.problem()
        self.assertIn("nothing.in", self.setjudge("validate", ".", "nothing.in", code=2).err)


if __name__ == "__main__":
    main()
