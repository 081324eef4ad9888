"""What `check` and `judge` show in a terminal: the summary, colours, widths and failed runs."""

import contextlib
import fcntl
import os
import pty
import re
import struct
import subprocess
import termios
import unicodedata

from harness import SETJUDGE, main
from sums import SumCase, cases

TWO = "subtasks: [{points: 40, where: a <= 3}, {points: 60}]\n" + cases(1, 9)
RED, GREEN = "\033[1;31m", "\033[32m"


def plain(screen):
    return re.sub(r"\033\[[0-9;]*m", "", screen)


def width(line):
    return sum(not unicodedata.combining(letter) for letter in line)


class Terminal(SumCase):
    def screen(self, *arguments, columns=100):
        leader, follower = pty.openpty()
        fcntl.ioctl(follower, termios.TIOCSWINSZ, struct.pack("4H", 50, columns, 0, 0))
        environment = self.environment({"TERM": "xterm", "NO_COLOR": ""})
        screen = b""
        with subprocess.Popen([SETJUDGE, *arguments], cwd=self.dir, env=environment, stdout=follower,
                              stderr=subprocess.DEVNULL):
            os.close(follower)
            with contextlib.suppress(OSError):
                while chunk := os.read(leader, 4096):
                    screen += chunk
        os.close(leader)
        return screen.decode().replace("\r", "")

    def test_colour_follows_the_expectation_and_words_say_the_same(self):
        listed = """
            - {file: wrong.c, score: 0}
            - {file: lucky.c, score: 40}
            - {file: half.c, score: 100}
        """
        self.problem(TWO, listed, wrong="b++;", lucky="", half="b += a > 3;")
        screen = self.screen("check")
        wrong, lucky, half = (re.search(rf"{name}\.c.*\n.*", screen)[0] for name in ("wrong", "lucky", "half"))
        self.assertNotIn(RED, wrong)
        self.assertIn(f"{GREEN}met", wrong)
        for missed in (lucky, half):
            self.assertNotIn(GREEN, missed)
            self.assertIn(f"{RED}MISSED", missed)
        self.assertEqual(re.findall(re.escape(RED) + "(.*?)\033", half), ["WA 0 !", "MISSED"])
        self.assertNotIn(f"{RED}100", lucky)
        self.assertNotIn(f"{GREEN}0", wrong)

    def test_eight_subtasks_fit_a_hundred_columns_with_their_labels(self):
        name = unicodedata.normalize("NFD", "lời_giải_sai_vì_tràn_số_khi_cộng")
        subtasks = [f"{{points: 12.5, where: a <= {3 * s}}}" for s in range(1, 7)]
        subtasks += ["{points: 12.5, where: a <= 21, name: đường thẳng}", "{points: 12.5}"]
        tests = [f"{{subtask: {(a + 2) // 3}, where: a = {a}}}" for a in range(1, 25)]
        rest = f"scoring: test\nsubtasks: [{', '.join(subtasks)}]\ntests: [{', '.join(tests)}]"
        self.problem(rest, f"- {{file: {name}.c, score: 100}}", **{name: "b += a % 3 == 0;"})
        for report in (self.setjudge("check", code=1).out, plain(self.screen("check"))):
            table = report.split("\n\n")[0].splitlines()[1:]
            self.assertRegex(table[0], "solution +score" + "".join(f" +#{s}: 12.5" for s in range(1, 9)) + "$")
            self.assertRegex(table[1], r"a <= 3 .* a <= 18 +đường +the rest")
            self.assertIn(f"{name}.c", "".join(table))
            self.assertEqual(table[-2].count("WA 8.33!"), 8)
            self.assertEqual(table[-2].rindex("WA"), table[0].index("#8"))
            self.assertEqual(width(table[1].split("the rest")[0]), table[0].index("#8"))
            self.assertLessEqual(max(map(width, table)), 100)
        for language in ("en", "vi"):
            screen = plain(self.screen("check", ".", ".", "--lang", language))
            self.assertLessEqual(max(map(width, screen.splitlines())), 100, screen)
        self.assertIn("#8: 12.5 pts", self.setjudge("check", env={"COLUMNS": "200"}).out)

    def test_a_remedy_is_wrapped_like_its_finding(self):
        self.problem("subtasks: [{points: 100}]\ntests: default", "- {file: main.c, score: 40}")
        screen = plain(self.screen("check"))
        self.assertRegex(screen, r"\n    remedy: .*\n      \w")
        self.assertLessEqual(max(map(width, screen.splitlines())), 100, screen)

    def test_the_conclusion_at_another_speed_is_called_an_estimate(self):
        self.problem(TWO)
        out = self.setjudge("check", "--speed", 2, "--html", "r.html", code=0).out
        for report in (out.splitlines()[-1], (self.dir / "r.html").read_text()):
            self.assertIn("The check passed. This is an estimate, at speed 2.", report)

    def test_several_problems_end_with_one_table_and_the_findings(self):
        good = self.problem(TWO).read_text()
        self.write("good.yaml", good.replace("name: sum", "name: good") + "silence: bound_not_reached\n")
        self.write("bad.yaml", good.replace("name: sum", "name: bad") + "- {file: main.c, score: 40}\n")
        summary = self.setjudge("check", "good.yaml", "bad.yaml", code=1).out.split("Summary\n")[1]
        self.assertRegex(summary, r"\n  good +passed +1 of 1 +0 +0 \(\+4 silenced\) +100 +2 +[\d.]+ m?s / 1 s\n")
        self.assertRegex(summary, r"\n  bad +FAILED +1 of 2 +1 .*\nbad: main.c scores 100, not 40\n")


class FailedRuns(SumCase):
    COUNT = 'for (int i = 1; i <= 100; i++) printf("%d%s", i == {} ? 0 : i, "{}");'

    def test_a_late_difference_is_shown_in_place_also_from_the_cache(self):
        self.problem(cases(7), "- {file: late.c, score: 100}",
                     main=self.COUNT.format(0, "\\n"), late=self.COUNT.format(58, "\\n"))
        shown = (r"\n  input +1 \| 7 1\n  expected +56 \| 56\n +57 \| 57\n +58 > 58\n(.*\n){3} +\.\.\. 294 B in all\n"
                 r"  found +56 \| 56\n +57 \| 57\n +58 > 0\n")
        self.assertRegex(self.setjudge("check", code=1).out, shown)
        again = self.setjudge("judge", ".", "late.c", code=1).out
        self.assertIn("1 stored result used", again)
        self.assertRegex(again, shown)

    def test_a_long_line_is_cut_around_the_difference(self):
        self.problem(cases(7), main=self.COUNT.format(0, " "), late=self.COUNT.format(58, " "))
        text = self.setjudge("judge", ".", "late.c", code=1).out
        self.assertRegex(text, r"expected +1 > \.\.\.[\d ]* 57 58 59 [\d ]*\.\.\.\n  found +1 > \.\.\..* 57 0 59 ")

    def test_an_output_that_is_missing_or_unprintable(self):
        self.problem(cases(7), mute="return 0;", crash=r'printf("\033[2J\377"); return 3;')
        text = self.setjudge("judge", ".", "mute.c", "crash.c", code=1).out
        self.assertRegex(text, r"expected +1 > 8\n  found +> \(nothing\)\n")
        self.assertRegex(text, r"expected +1 \| 8\n  found +1 \| \ufffd\[2J\ufffd\n")

    def test_a_main_solution_that_gives_no_answer_shows_its_input(self):
        self.problem(cases(7), main="return 3;")
        text = self.setjudge("check", code=1).out
        self.assertRegex(text, r"main solution, but gets RE.*\n  input +1 \| 7 1\n  found +\(nothing\)\n")


if __name__ == "__main__":
    main()
