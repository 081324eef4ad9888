"""The man page, the shells' completions, and the Debian packaging."""

import os
import pty
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import ROOT, SETJUDGE, Case, main

MADE = SETJUDGE.parent / "src/cli/manual"
BASH_COMPLETION = Path("/usr/share/bash-completion/bash_completion")

# What is typed before a tab, and the arguments that it must become.
COMPLETIONS = {
    "gra": "grade",
    "help exp": "help export",
    "check pi": "check pick",
    "check --upd": "check --update-digests",
    "grade Cont": "grade Contest of 10A.zip",
    "grade --upd": "grade --upd",
    "grade --lang v": "grade --lang vi",
    "grade --lang=v": "grade --lang=vi",
    "grade --seed Cont": "grade --seed Cont",
    "export --to them": "export --to themis",
    "gen -o Cont": "gen -o Contest of 10A.zip",
    "judge --language pas": "judge --language pascal",
    "doctor --isolation l": "doctor --isolation landlock",
    "cache c": "cache clear",
}


class Completion(Case):
    def assert_completes(self, shell):
        """Types each line into a real shell, in which `setjudge` only records its arguments."""
        self.write("Contest of 10A.zip", "")
        keys = 'setjudge() { echo "$*" >>typed; }\n'
        keys += "".join(f"setjudge {line}\t\n" for line in COMPLETIONS) + "exit\n"
        leader, follower = pty.openpty()
        self.addCleanup(os.close, leader)
        environment = self.environment({"HOME": str(self.dir), "ZDOTDIR": str(self.dir), "TERM": "dumb"})
        streams = {"stdin": follower, "stdout": follower, "stderr": follower}
        with subprocess.Popen(["setsid", "--ctty", "--wait", *shell], cwd=self.dir, env=environment, **streams):
            os.close(follower)
            os.write(leader, keys.encode())
            try:
                while os.read(leader, 4096):
                    pass
            except OSError:  # the shell has closed the terminal
                pass
        typed = (self.dir / "typed").read_text().splitlines()
        self.assertEqual([line.strip() for line in typed], list(COMPLETIONS.values()))

    @unittest.skipUnless(BASH_COMPLETION.exists(), "needs bash-completion")
    def test_bash(self):
        self.write("rc", f"source {BASH_COMPLETION}\nsource '{MADE}/setjudge'\n")
        self.assert_completes(["bash", "--rcfile", "rc", "-i"])

    @unittest.skipUnless(shutil.which("zsh"), "needs zsh")
    def test_zsh(self):
        self.write(".zshrc", f"fpath=('{MADE}' $fpath)\nautoload compinit\ncompinit -u -D\n")
        self.assert_completes(["zsh", "-d", "-i"])


class ManPage(Case):
    @unittest.skipUnless(shutil.which("groff"), "needs groff")
    def test_it_has_every_command_and_option_as_the_help_does(self):
        command = ["groff", "-man", "-Tascii", "-P-cbou", "-ww", MADE / "setjudge.1"]
        shown = subprocess.run(command, capture_output=True, text=True, check=True)
        self.assertEqual(shown.stderr, "")
        page = " ".join(shown.stdout.split())
        names = re.findall(r"^  (\w+)  ", self.setjudge("--help").out, re.M)
        self.assertIn("grade", names)
        for name in names:
            prose, options = self.setjudge(name, "--help").out.split("\nOptions:\n")
            for line in prose.splitlines()[1:] + options.splitlines():
                self.assertIn(" ".join(line.replace("`", "").split()), page)


class Debian(Case):
    def test_the_package_has_the_programs_version(self):
        version = re.match(r"setjudge \((.*?)\)", (ROOT / "debian/changelog").read_text())[1]
        self.assertEqual(self.setjudge("--version").out, f"setjudge {version}\n")

    def test_it_declares_what_the_build_needs(self):
        listed = subprocess.check_output(["bash", "-c", 'source scripts/common.sh; echo $build_packages'], cwd=ROOT, text=True)
        control = (ROOT / "debian/control").read_text()
        declared = re.findall(r"^ ([\w.+-]+)", re.search(r"Build-Depends:\n((?: .*\n)+)", control)[1], re.M)
        implied = {"gcc", "g++", "libc6-dev", "ninja-build", "pkg-config"}
        self.assertEqual(set(listed.split()) - implied - set(declared), set())


if __name__ == "__main__":
    main()
