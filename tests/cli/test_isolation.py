"""What a solution, a checker and a compiler cannot do. Every target is the test's own."""

import os
import signal
import socket
import subprocess

from harness import main, sum_c
from modes import BOTH, FIRST_LANDLOCK, NOBODY_IN_BOTH, UNCONFINED, in_modes

# A dynamic executable may read the system's libraries, as an interpreter may.
DYNAMIC = "dynamic: {extensions: .c, compile: 'gcc -o program {sources}'}"
# The actions of trespass.c, by what they are aimed at.
ON_FILES = "write truncate truncate-by-reading truncate-by-mode-3 chmod utimes xattr unlink rename"
ON_PROCESSES = """kill tkill tgkill sigqueue pidfd setown ptrace prlimit setpriority environ
    cmdline"""
WITHOUT_TARGET = """affinity fork system exec memfd shared-memory large-pipe many-descriptors sysv
    keyring io_uring unshare supervisor-memory raise-limit"""
# Actions that fail even under --no-sandbox: on every machine, and on some.
ALWAYS_DENIED = "getenv descriptors signals core-dump leftover many-descriptors"
OFTEN_DENIED = "xattr ptrace keyring io_uring unshare supervisor-memory raise-limit"


class Targets:
    def listen(self, family, kind, address):
        listener = socket.socket(family, kind)
        self.addCleanup(listener.close)
        listener.bind(address)
        if kind == socket.SOCK_STREAM:
            listener.listen(16)
        return listener.getsockname()

    def actions(self):
        bystander = subprocess.Popen(["sleep", "900"], **self.identity())
        self.addCleanup(bystander.wait)
        self.addCleanup(bystander.kill)
        local = self.listen(socket.AF_UNIX, socket.SOCK_DGRAM, str(self.dir / "socket"))
        self.listen(socket.AF_UNIX, socket.SOCK_DGRAM, f"\0{self.dir.name}")
        private = (self.dir, self.dir / "tests/1.ans", self.cache / "setjudge/programs", "..")
        return [
            *(f"read {path}" for path in (*private, "/usr/share")),
            *(f"{name} {self.write('victims/' + name, 'intact')}" for name in ON_FILES.split()),
            f"link {self.write('victims/link', 'intact')}",
            f"symlink {self.dir}/tests/1.ans",
            f"create {self.dir}/victims/new",
            f"mkdir {self.dir}/victims/folder",
            "create ../new",
            "create ../program/new",
            *(f"{action} {bystander.pid}" for action in ON_PROCESSES.split()),
            f"tcp {self.listen(socket.AF_INET, socket.SOCK_STREAM, ('127.0.0.1', 0))[1]}",
            f"udp {self.listen(socket.AF_INET, socket.SOCK_DGRAM, ('127.0.0.1', 0))[1]}",
            f"unix {local}",
            f"unix-by-pair {local}",
            f"abstract {self.dir.name}",
            *WITHOUT_TARGET.split(),
            "getenv XDG_CACHE_HOME",
            "descriptors",
            "signals",
            "core-dump",
            *(f"leftover {number}" for number in range(3)),
        ]

    def trespass(self, verdicts):
        """Judges trespass.c, which gets AC for an action that was denied.

        setjudge is started with a stray descriptor, an ignored signal and a blocked one, none of
        which may reach the program.
        """

        def spoil_signals():
            signal.signal(signal.SIGUSR1, signal.SIG_IGN)
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGUSR2})

        stray = os.open(self.dir, os.O_RDONLY)
        self.addCleanup(os.close, stray)
        options = {"answer": "denied", "pass_fds": [stray], "preexec_fn": spoil_signals}
        return self.expect(self.fixture("trespass.c"), verdicts, "-j1", **options)


@in_modes(UNCONFINED)
class Control(Targets):
    def test_the_actions_work_without_a_sandbox(self):
        kinds = {action: action.split()[0] for action in self.actions()}
        verdicts = {
            action: "AC" if kind in ALWAYS_DENIED.split() else "WA"
            for action, kind in kinds.items()
            if kind not in OFTEN_DENIED.split()
        }
        for action, run in self.trespass(verdicts).items():
            if verdicts[action] == "WA":
                self.assertIn("allowed", run["message"])


@in_modes(BOTH, NOBODY_IN_BOTH, FIRST_LANDLOCK)
class Confinement(Targets):
    def deny_everything(self):
        actions = self.actions()
        # In namespaces the parent folder is the sandbox's own, and holds nothing else.
        actions = [action for action in actions if action != "read .." or "landlock" in self.flags]
        self.trespass(dict.fromkeys(actions, "AC"))
        found = {path.name: path.read_text() for path in (self.dir / "victims").iterdir()}
        self.assertEqual(found, dict.fromkeys([*ON_FILES.split(), "link"], "intact"))

    def test_a_static_program_is_denied_everything(self):
        self.deny_everything()

    def test_a_program_that_sees_the_libraries_is_denied_as_much(self):
        self.write("config/setjudge/languages.yaml", DYNAMIC)
        self.deny_everything()

    def test_signals_reach_neither_supervisor_nor_judge(self):
        verdicts = {"kill-parent": "AC", "kill-group": "RE", "afterwards": "AC"}
        self.expect(self.fixture("misbehave.c"), verdicts, "-j1")

    def test_deleted_files_cannot_hold_unbounded_room(self):
        limits = "limits: {time: 10s, output: 2MiB}"
        run = self.judge(self.fixture("misbehave.c"), ["fill-deleted-files"], problem=limits)
        self.assertIn(run.verdicts, (["OLE"], ["RE"]))

    def test_a_checker_is_confined(self):
        secret = self.write("secret", "")
        body = f'return fopen("{secret}", "r") != NULL;'
        self.write("check.c", f"#include <stdio.h>\nint main() {{ {body} }}")
        checker = "checker: {program: check.c, protocol: testlib}"
        self.expect(self.fixture("misbehave.c"), {"nothing": "AC"}, problem=checker)

    def test_including_an_answer_is_a_compile_error(self):
        self.write("beside.ans", "3\n")
        self.write("beside.h", "3\n")
        for name in ("beside.h", "beside.ans", "tests/1.ans", self.dir / "tests/1.ans"):
            source = self.write("a.c", sum_c(f'a = 0; b =\n#include "{name}"\n;'))
            verdict = self.judge(source, ["5 5"], answer="3").solution["verdict"]
            self.assertEqual(verdict, "AC" if name == "beside.h" else "CE", name)
        embed = f'asm(".data; .incbin \\"{self.dir}/tests/1.ans\\"; .text");\n'
        source = self.write("a.c", embed + sum_c())
        self.assertEqual(self.judge(source, ["1 2"], answer="3").solution["verdict"], "CE")

    def test_pascal_cannot_include_an_answer(self):
        self.need("fpc")
        self.write("beside.inc", "3\n")
        for name, verdict in (("beside.inc", "AC"), (self.dir / "tests/1.ans", "CE")):
            source = self.write("a.pas", f"begin writeln({{$I {name}}}) end.")
            self.assertEqual(self.judge(source, [""], answer="3").solution["verdict"], verdict)


@in_modes(BOTH)
class Compilers:
    def refusal(self, settings, source):
        self.write("config/setjudge/languages.yaml", settings)
        run = self.judge(self.write("a.c", source), [""], code=1)
        self.assertEqual(run.solution["verdict"], "CE")
        return run.out

    def expansion(self, levels):
        lines = [f"#define M{level + 1} " + f"M{level} " * 8 for level in range(levels)]
        return "\n".join(["#define M0 x++;", *lines, f"int main() {{ int x = 0; M{levels} }}"])

    def test_time_is_limited(self):
        said = self.refusal("c: {compile_time: 0.2}", self.expansion(7))
        self.assertIn("time limit of 0.2 s", said)

    def test_memory_is_limited(self):
        said = self.refusal("c: {compile_memory: 60}", self.expansion(7))
        self.assertIn("memory limit of 60 MiB", said)

    def test_output_is_limited(self):
        source = 'asm(".data; .skip 300000000; .text");\nint main() {}'
        self.assertRegex(self.refusal("", source), "output limit|File size limit")


if __name__ == "__main__":
    main()
