"""Reports say what set a score, in the terminal, on pages and in JSON."""

import html
import resource

from harness import SETJUDGE, main, sum_c
from sums import SumCase, cases


class Reports(SumCase):
    def shown(self, *arguments):
        """What a command prints, the text of its page, and its JSON."""
        text = self.setjudge(*arguments, "--html", "page.html").out
        page = html.unescape((self.dir / "page.html").read_text())
        return text, page, self.setjudge(*arguments, "--json").json

    def assert_explained(self, name, source, *phrases):
        """Judges and grades a source of the task in ./SUM, and looks for the phrases in every report."""
        self.write(f"Pupils/An/{name}", source)
        for command in (("judge", "SUM", f"Pupils/An/{name}"), ("grade", "SUM", "Pupils")):
            for form, report in zip(("terminal", "page", "JSON"), self.shown(*command)):
                for phrase in phrases:
                    with self.subTest(command=command[0], form=form):
                        self.assertIn(phrase, str(report))

    def write_task(self):
        self.write("SUM/Test01/SUM.INP", "1 2\n")
        self.write("SUM/Test01/SUM.OUT", "3\n")

    def test_a_cell_names_the_test_that_set_the_score(self):
        self.write("check.c", """
            #include <stdio.h>
            int main(int count, char **words) {
                int a, found;
                fscanf(fopen(words[1], "r"), "%d", &a);
                fscanf(fopen(words[2], "r"), "%d", &found);
                return found == a + 1 ? 0 : a == 1 ? (fputs("points 0.5", stderr), 7) : 1;
            }
        """)
        self.problem("checker: {program: check.c}\n" + cases(1, 2), off="b++;")
        text, page, report = self.shown("judge", ".", "off.c")
        for shown in (text, page):
            self.assertIn("WA 0 on a2-01", shown)
            self.assertNotIn("PC 0", shown)
        solution = report["problems"][0]["solutions"][0]
        self.assertEqual((solution["verdict"], solution["subtasks"][0]["verdict"]), ("PC", "PC"))

        self.write("Pupils/An/sum.c", sum_c("b++;"))
        text, _, report = self.shown("grade", "problem.yaml", "Pupils")
        self.assertIn("0 WA", text)
        submission = report["contestants"][0]["submissions"][0]
        self.assertEqual(submission["verdict"], "PC")
        self.assertIn("WA on test a2-01", submission["explanation"])

    def test_a_windows_habit_is_shown(self):
        self.write_task()
        self.assert_explained("SUM.c", "#include <windows.h>\nint main(void) { return 0; }\n", "only on Windows")

    def test_a_wrong_output_name_is_shown(self):
        self.write_task()
        source = sum_c('freopen("ANSWER.TXT", "w", stdout);')
        self.assert_explained("SUM.c", source, "SUM.OUT was not written; the program made ANSWER.TXT")

    def test_an_exception_in_a_thread_is_shown(self):
        self.write_task()
        source = "import threading\nthreading.Thread(target=lambda: 1 // 0).start()\n"
        self.assert_explained("SUM.py", source, "Exception in thread", "ZeroDivisionError")

    def test_a_full_score_needs_no_explanation(self):
        self.write_task()
        self.write("Pupils/An/SUM.c", sum_c())
        row = self.setjudge("grade", "SUM", "Pupils", "--json", code=0).json["contestants"][0]
        self.assertEqual((row["total"], row["submissions"][0]["explanation"]), (100, None))

    def test_out_of_memory_is_one_json_object(self):
        if b"libasan" in SETJUDGE.read_bytes():
            self.skipTest("a sanitised judge cannot start under this limit")
        size = 200 << 20
        self.problem()
        with self.write("big.in", b"").open("wb") as sparse:
            sparse.truncate(size)
        run = self.setjudge("validate", ".", "big.in", "-j1", "--json", code=3,
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size)))
        self.assertEqual((run.json["error"]["message"], run.json["ok"], run.json["exit"]), ("out of memory", False, 3))


if __name__ == "__main__":
    main()
