"""The formats in tests/corpus/contests that come with programs give valid tests through them."""

import shutil

from harness import ROOT, Case, main

CONTESTS = ROOT / "tests/corpus/contests"


class CorpusPrograms(Case):
    def test_the_smallest_tests_are_repaired_and_valid(self):
        folders = sorted(path for path in CONTESTS.iterdir() if path.is_dir())
        self.assertTrue(folders)
        for folder in folders:
            with self.subTest(folder.name):
                shutil.copytree(folder, self.dir / folder.name)
                text = folder.with_suffix(".yaml").read_text()
                self.write("problem.yaml", text + "tests: [{size: smallest}]\n")
                out = self.dir / f"{folder.name}.out"
                self.setjudge("gen", ".", "--out", out, code=0)
                (test,) = out.glob("*.in")
                self.setjudge("validate", "--strict", ".", test, code=0)


if __name__ == "__main__":
    main()
