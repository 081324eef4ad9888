"""A generated test that is smaller than was asked is named, also when it comes from the cache."""

from harness import Case, main, sum_c

# No three numbers from 1 to 2 differ, but the solver does not know that.
PROBLEM = """\
input: [n, "a[n]"]
where: 1 <= n <= 3; 1 <= a <= 2; a[i] != a[i-1]; a[i] != a[i-2]
solutions: [{file: main.c, role: main}]
tests:
  - {name: big, size: largest}
  - {name: tiny, size: smallest}
"""


class Undersized(Case):
    def test_each_command_names_the_test(self):
        self.write("main.c", sum_c())
        path = self.write("problem.yaml", PROBLEM)
        export = ["export", "--to", "kattis", "--out", "package"]
        for command in (["gen"], ["gen"], ["check"], export):
            with self.subTest(command[0]):
                result = self.setjudge(command[0], path, *command[1:], "--json", code=0)
                report = result.problem if command == ["check"] else result.json
                messages = [
                    note["message"]
                    for note in report["warnings"]
                    if note["code"] == "test_undersized"
                ]
                self.assertEqual(len(messages), 1)
                self.assertRegex(messages[0], r"test big\S* .* `n` is 2, not 3\.")

    def test_a_bound_of_indices_is_a_size(self):
        path = self.write(
            "problem.yaml",
            'input: [n q, "repeat q: u v"]\nwhere: 1 <= n <= 2e5; 1 <= q <= 9; 0 <= u, v < n\n',
        )
        report = self.setjudge("gen", path, "--out", "out", "--json", code=0).json
        self.assertNotIn("test_undersized", [note["code"] for note in report["warnings"]])
        firsts = {test.read_text().split("\n")[0] for test in self.dir.glob("out/auto-max*.in")}
        self.assertEqual(firsts, {"200000 9"})


if __name__ == "__main__":
    main()
