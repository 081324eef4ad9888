"""Precompiled headers, the faster linker and early runs change nothing but the time that a job takes."""

import json
import shutil
import struct
from concurrent.futures import ThreadPoolExecutor

from harness import Case, main, sum_c

# Here the precompiled header also defines `makedev`, so a program can tell whether it was used.
TELLTALE = """
    cpp:
      precompiled_headers: [stdio.h, testlib.h]
      precompile: -c -include sys/sysmacros.h -x c++-header
"""
TELL = """
int main() {
#ifdef makedev
    puts("precompiled");
#else
    puts("plain");
#endif
}
"""
STDIO = "#include <stdio.h>\n"
BITS = "#include <bits/stdc++.h>\n"
SORT = """
int main() {
    std::map<std::string, int> seen{{"precompiled", __LINE__}};
    std::vector<int> order{3, 1, 2};
    std::sort(order.begin(), order.end());
    assert(order[0] == 1);
    std::cout << seen.begin()->first;
}
"""


def executable(cached):
    """The ELF file at the start of a cached program. Its section table comes last."""
    (table,) = struct.unpack_from("<Q", cached, 0x28)
    size, count = struct.unpack_from("<HH", cached, 0x3A)
    return cached[: table + size * count]


class Precompiled(Case):
    def setUp(self):
        super().setUp()
        self.use_own_cache()
        self.write_tests(("", "precompiled\n"))
        self.written = 0

    def configure(self, text):
        self.write("config/setjudge/languages.yaml", text)

    def sources(self, *texts):
        """Writes sources that no earlier call has had compiled."""
        names = []
        for text in texts:
            self.written += 1
            names.append(f"s{self.written:02}.cpp")
            self.write(names[-1], f"{text}// {self.written}\n".encode())
        return names

    def judge(self, names, *flags):
        return self.setjudge("judge", "tests", *names, "-j1", "--json", *flags).problem["solutions"]

    def used(self, *starts, flags=()):
        """Whether each source, given by its start, was built with a precompiled header."""
        solutions = self.judge(self.sources(*(start + TELL for start in starts)), *flags)
        return [{"AC": True, "WA": False}[solution["verdict"]] for solution in solutions]

    def headers(self):
        return list(self.cache.glob("setjudge/programs/header-*/**/*.gch"))

    def test_made_for_enough_uncached_sources_then_always_used(self):
        self.configure(TELLTALE)
        self.assertEqual(self.used(*[STDIO] * 3), [False] * 3)
        self.judge(["s01.cpp", "s02.cpp", "s03.cpp", *self.sources(STDIO + TELL)])
        self.assertEqual(self.headers(), [])
        self.assertEqual(self.used(*[STDIO] * 4), [True] * 4)
        self.assertEqual(self.used(STDIO), [True])
        self.assertEqual(len(self.headers()), 1)

    def test_used_only_when_nothing_comes_first(self):
        self.configure(TELLTALE)
        first = ["\ufeff// a\r\n\r\n", "/* a \\\n b */ ", "\t", "// #define A\n"]
        self.assertEqual(self.used(*(text + STDIO for text in first)), [True] * 4)
        first = [
            "#define A 1\n",
            '#pragma GCC optimize("O3")\n',
            "/* a */ #pragma pack(1)\n",
            "// a \\\n" + STDIO + "#pragma pack(1)\n",
            "/* a *\\\n/\n#pragma pack(1)\n/* b */\n",
        ]
        self.assertEqual(self.used(*(text + STDIO for text in first)), [False] * 5)
        self.assertEqual(self.used(STDIO, flags=["--sanitize"]), [False])

    def test_local_header_counts_by_its_contents_in_every_mode(self):
        self.configure(TELLTALE)
        start = '#include "testlib.h"\n'
        for mode in ("namespaces", "landlock"):
            if self.setjudge("doctor", "--isolation", mode).code != 0:
                continue
            flags = ["--isolation", mode]
            self.write("testlib.h", f"{STDIO}// {mode}\n")
            self.assertEqual(self.used(start, flags=flags), [False])
            self.assertEqual(self.used(*[start] * 4, flags=flags), [True] * 4)

    def test_damaged_header_is_dropped_and_made_again(self):
        self.configure(TELLTALE)
        self.used(*[STDIO] * 4)
        (header,) = self.headers()
        damaged = bytearray(header.read_bytes())
        damaged[len(damaged) // 2] ^= 1
        header.unlink()
        header.write_bytes(damaged)
        self.assertEqual(self.used(STDIO), [False])
        self.assertEqual(self.used(*[STDIO] * 4), [True] * 4)

    def test_header_that_cannot_be_made_means_a_plain_compile(self):
        for arguments in ("--no-such-flag", "-c"):
            self.configure(f"cpp: {{precompiled_headers: [stdio.h], precompile: {arguments}}}")
            self.assertEqual(self.used(*[STDIO] * 4), [False] * 4)

    def test_header_is_under_the_cap(self):
        self.configure(TELLTALE)
        self.assertEqual(self.used(*[STDIO] * 4), [True] * 4)
        self.setjudge("doctor", env={"SETJUDGE_CACHE_SIZE": "1M"})
        self.assertEqual(self.headers(), [])

    def test_two_jobs_at_once(self):
        self.configure(TELLTALE)
        jobs = [self.sources(*[STDIO + TELL] * 4) for _ in range(2)]
        with ThreadPoolExecutor() as pool:
            verdicts = [s["verdict"] for job in pool.map(self.judge, jobs) for s in job]
        self.assertEqual(verdicts, ["AC"] * 8)
        self.assertEqual(len(self.headers()), 1)

    def test_programs_and_messages_are_the_same_as_without(self):
        names = self.sources(
            BITS + SORT,
            BITS + '#pragma GCC optimize("O3")\n#define long int\n' + SORT,
            BITS + "int warned() {}\n" + SORT,
            BITS + "std::auto_ptr<int> warned_in_header;\nint main() {}\n",
            BITS + "int main() { std::sort(1); }\n",
            "#define NDEBUG\n#pragma pack(2)\n" + BITS + SORT,
        )

        def build():
            shutil.rmtree(self.cache, ignore_errors=True)
            messages = [solution["message"] for solution in self.judge(names)]
            files = [path.read_bytes() for path in self.cache.glob("setjudge/programs/*") if path.is_file()]
            programs = sorted(executable(data) for data in files if data.startswith(b"\x7fELF"))
            return len(self.headers()), messages, programs

        headers, messages, programs = build()
        self.assertEqual((headers, len(programs)), (1, 5))
        self.assertTrue(all(messages[2:5]), messages)
        self.configure("cpp: {precompiled_headers: []}")
        plain_headers, plain_messages, plain_programs = build()
        self.assertEqual((plain_headers, plain_messages), (0, messages))
        self.assertTrue(plain_programs == programs)

    def test_each_linker_is_named_and_changes_no_result(self):
        names = self.sources(
            STDIO + 'int main() { try { throw 1; } catch (int) { puts("precompiled"); } }\n',
            "int missing();\nint main() { return missing(); }\n",
        )
        marks = {"gold": b".note.gnu.gold-version", "lld": b"Linker: "}
        for linker in ("gold", "lld", "absent"):
            shutil.rmtree(self.cache, ignore_errors=True)
            self.configure(f"cpp: {{linkers: [{linker}]}}")
            installed = bool(shutil.which(f"ld.{linker}", path="/usr/local/bin:/usr/bin"))
            languages = {entry["name"]: entry for entry in self.setjudge("doctor", "--json").json["languages"]}
            self.assertEqual(languages["cpp"]["linker"], linker if installed else None)
            good, bad = self.judge(names)
            self.assertEqual((good["verdict"], bad["verdict"]), ("AC", "CE"))
            self.assertIn("undefined reference to `missing()'", bad["message"])
            if installed:
                cached = b"".join(path.read_bytes() for path in self.cache.glob("setjudge/programs/*"))
                self.assertTrue(marks[linker] in cached, linker)


class RunsWhileCompiling(Case):
    def test_results_are_those_of_programs_compiled_beforehand(self):
        self.write_tests(("1 2", "3"), ("2 2", "4"), ("3 2", "5"))
        bodies = ["", "if (a == 2) a++;", "not C", "abort();", "b += 0;"]
        names = [self.write(f"s{i}.c", sum_c(body)).name for i, body in enumerate(bodies)]

        def judge(*flags):
            report = self.setjudge("judge", "tests", *names, "-j3", "--json", *flags).problem
            return [(s["verdict"], s["score"], [r["verdict"] for r in s["runs"]]) for s in report["solutions"]]

        cold = judge()
        self.assertEqual([verdict for verdict, _, _ in cold], ["AC", "WA", "CE", "RE", "AC"])
        self.assertEqual(judge("--rerun"), cold)

    def test_a_run_is_done_before_another_source_has_compiled(self):
        """The compiler of `slow` waits, for a minute at most, for a file that `quick` writes."""
        mark = self.dir / "mark"
        self.write_tests(("", "1"))
        wait = f"for i in $(seq 600); do test -e {mark} && exit 0; sleep 0.1; done; exit 1"
        language = {"extensions": [".slow"], "compile": ["sh", "-c", wait], "run": "echo 1"}
        self.write("config/setjudge/languages.yaml", json.dumps({"slow": language}))
        self.write("a.slow", "")
        self.write("quick.c", f'#include <stdio.h>\nint main() {{ fopen("{mark}", "w"); puts("1"); }}')
        report = self.setjudge("judge", "tests", "a.slow", "quick.c", "-j2", "--no-sandbox", "--json").problem
        self.assertEqual([s["verdict"] for s in report["solutions"]], ["AC", "AC"])


if __name__ == "__main__":
    main()
