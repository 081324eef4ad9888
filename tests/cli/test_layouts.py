"""Markers, empty lines and hidden counts, as a problem file spells them."""

from harness import Case, main

CASES = """input:
  - repeat T:
      - h ~ ":" ~ m
      - a[k] "->" b
      - ""
  - '"END"'
  - repeat 2: ""
hidden: [T, k]
where: 1 <= T <= 5; 0 <= k, a, b <= 9; h < 24; m < 60; width(h, m) = 2
"""


class Layouts(Case):
    def test_generated_tests_have_the_layout_and_validate(self):
        self.write("problem.yaml", CASES)
        self.setjudge("gen", ".", "--out", "out", code=0)
        tests = list((self.dir / "out").glob("*.in"))
        self.assertGreater(len(tests), 5)
        for test in tests:
            self.assertRegex(test.read_text(), r"\A(\d\d:\d\d\n(\d )*-> \d\n\n){1,5}END\n\n\n\Z")
        self.setjudge("validate", "--strict", ".", *map(str, tests), code=0)

    def test_a_block_without_a_marker_is_refused_at_its_line(self):
        self.write("problem.yaml", CASES.replace("""'"END"'""", "repeat 3: 0"))
        run = self.setjudge("check", "problem.yaml", code=2)
        self.assertRegex(run.err, r"(?s)^problem.yaml:2:5.*ambiguous.*remedy: ")

    def test_hidden_takes_one_name_without_brackets(self):
        self.write("problem.yaml", "input: [repeat T: a]\nhidden: T\nwhere: 1 <= T, a <= 2\n")
        self.write("two.in", "1\n2\n")
        self.write("three.in", "1\n2\n1\n")
        self.setjudge("validate", "--strict", ".", "two.in", code=0)
        run = self.setjudge("validate", ".", "three.in", code=1)
        self.assertIn("`T` is 3", run.out + run.err)


if __name__ == "__main__":
    main()
