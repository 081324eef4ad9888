"""Files that users stored with release c10b82d still open whole. See tests/release/README.md."""

import shutil

from harness import ROOT, Case, main, sum_c

STORED = ROOT / "tests/release/stored"


def names_in(digests):
    return {line.split()[1].rsplit(".", 1)[0] for line in digests.decode().splitlines()}


class Problems(Case):
    def restore(self, name):
        """Copies a stored problem into the test's folder."""
        shutil.copytree(STORED / name, self.dir, dirs_exist_ok=True)
        for source in self.dir.glob("*.c.txt"):
            source.rename(source.with_suffix(""))

    def test_the_template_passes_as_it_is(self):
        self.restore("template")
        problem = self.setjudge("check", "--json", code=0).problem
        self.assertEqual([solution["met"] for solution in problem["solutions"]], [True, True])

    def test_a_digests_file_keeps_a_problem_with_every_key_on_the_same_tests(self):
        self.restore("every-key")
        digests = (self.dir / "digests.txt").read_bytes()
        problem = self.setjudge("check", "--json", code=0).problem
        names = {test["name"] for test in problem["tests"]}
        self.assertLessEqual(names_in(digests), names)
        self.assertEqual(names - names_in(digests), {"sample-1"})
        self.assertEqual((self.dir / "digests.txt").read_bytes(), digests)
        self.assertEqual([solution["score"] for solution in problem["solutions"]], [100, 100, 40])

    def test_a_digests_file_is_still_enforced(self):
        self.restore("every-key")
        first, rest = (self.dir / "digests.txt").read_text().split(" ", 1)
        self.write("digests.txt", f"{'0' * len(first)} {rest}")
        self.assertEqual(len(self.setjudge("check", "--json", code=1).problem["findings"]), 1)


class Languages(Case):
    def use(self, name):
        self.write("config/setjudge/languages.yaml", (STORED / name).read_bytes())
        self.write_tests(("3 4\n", "7\n"))

    def verdicts(self, name, source, *options):
        self.write(name, source)
        limits = ("--time-limit", "10s", "--memory-limit", "256MiB")
        return self.setjudge("judge", "tests", name, "--json", *limits, *options).verdicts

    def languages(self):
        found = self.setjudge("doctor", "--json").json["languages"]
        return {language["name"]: language for language in found}

    def test_a_copy_of_the_bundled_file_works_as_the_users_own(self):
        self.use("bundled-languages.yaml")
        self.assertLessEqual({"c", "cpp", "pascal", "python", "pypy", "java"}, set(self.languages()))
        self.assertEqual(self.verdicts("sum.c", sum_c()), ["AC"])
        source = "print(sum(map(int, input().split())))"
        self.assertEqual(self.verdicts("sum.py", source, "--language", "python"), ["AC"])

    def test_a_language_with_every_key(self):
        self.use("own-language.yaml")
        snake = self.languages()["snake"]
        self.assertEqual((snake["version"], snake["package"]), ("Snake 1.0", "snake-charmer"))
        source = """
            import os, sys
            assert sys.argv[1:] == ["216", "256"] and os.environ["SNAKE_KIND"] == "adder"
            print(sum(map(int, input().split())))
        """
        self.assertEqual(self.verdicts("sum.snake", source), ["AC"])
        self.assertEqual(self.verdicts("full.snake", "raise SystemExit('the snake is full')"), ["MLE"])

    def test_a_changed_key_of_a_bundled_language(self):
        self.use("own-language.yaml")
        self.assertEqual(self.verdicts("sum.c", sum_c("a *= FROM_THE_USER;")), ["AC"])


if __name__ == "__main__":
    main()
