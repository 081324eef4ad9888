"""The tutorial works as written, and the docs' links lead somewhere."""

import re
import shlex

from harness import ROOT, Case, main


def blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", path.read_text(), re.S)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Docs(Case):
    def test_the_tutorial(self):
        page = ROOT / "docs/tutorial.md"
        self.write("problem.yaml", blocks(page, "yaml")[0])
        for name, source in zip(("main.c", "naive.c", "wrong.c"), blocks(page, "c"), strict=True):
            self.write(name, source)
        for line in "".join(blocks(page, "sh")).splitlines():
            self.setjudge(*shlex.split(line, comments=True)[1:], code=int("exits with 1" in line))
        self.assertEqual([path.read_text() for path in self.dir.glob("cases/*")], ["1\n-1\n"])

    def test_the_readme_problem(self):
        self.write("problem.yaml", blocks(ROOT / "README.md", "yaml")[0])
        for name in ("main.c", "naive.c"):
            self.write(name, (ROOT / "src/solvers/pick" / name).read_bytes())
        self.assertEqual(self.setjudge("check", "--json", code=0).warnings("bound_not_reached"), [])

    def test_links(self):
        for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")):
            for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
                with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))


if __name__ == "__main__":
    main()
