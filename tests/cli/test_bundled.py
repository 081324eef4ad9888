"""The bundled problems, from an installed copy and with faults put into them."""

import os
import shutil
import subprocess

import harness
from harness import ROOT, SETJUDGE, Case, main

PROBLEMS = ("maze", "pick", "skills")
NEED_LARGE_INPUTS = {("maze", "wrong_settled"), ("maze", "wrong_overflow")}


class Bundled(Case):
    def test_check_passes_from_a_prefix_and_writes_nothing_there(self):
        stage = self.dir / "stage"
        install = ["meson", "install", "-C", SETJUDGE.parent, "--no-rebuild", "--destdir", stage]
        subprocess.run(install, check=True, capture_output=True)
        before = {path: path.stat().st_mtime_ns for path in stage.rglob("*")}
        self.addCleanup(setattr, harness, "SETJUDGE", SETJUDGE)
        harness.SETJUDGE = next(stage.rglob("bin/setjudge"))
        report = self.setjudge("check", "--json", code=0).json
        self.assertEqual({path: path.stat().st_mtime_ns for path in stage.rglob("*")}, before)
        self.assertEqual(tuple(problem["name"] for problem in report["problems"]), PROBLEMS)
        for problem in report["problems"]:
            codes = {warning["code"] for warning in problem["warnings"]}
            self.assertLessEqual(codes, {"slow_solution_passes", "borderline"})
        counted = [test["subtasks"] for test in report["problems"][1]["tests"] if test["subtasks"]]
        self.assertEqual(counted.count([1]) * 10, len(counted) * 6)

        next(stage.rglob("configs/pick.yaml")).write_text("nonsense: 1\n")
        self.assertIn(str(stage), self.setjudge("check", "pick", code=2).err)

    def test_a_fault_in_a_main_solver_or_a_generator_names_the_test(self):
        for folder in ("configs", "generators/pick", "src/solvers/pick", "testsets/pick"):
            shutil.copytree(ROOT / folder, self.dir / folder)
        for path, fault, name in [
            ("src/solvers/pick/main.c", 'puts("1");', "sample-"),
            ("generators/pick/neighbours.c", 'puts("1");', "small-rising-01"),
        ]:
            source = (ROOT / path).read_text()
            self.write(path, f"{source}\n__attribute__((destructor)) void fault(void) {{ {fault} }}\n".encode())
            self.assertRegex(self.setjudge("check", "configs/pick.yaml", code=1).out, f"finding: .*test {name}")
            self.write(path, source.encode())

    def test_stress_finds_and_shrinks_every_wrong_solution(self):
        for problem in PROBLEMS:
            for source in sorted((ROOT / "src/solvers" / problem).glob("wrong_*.c")):
                if (problem, source.stem) in NEED_LARGE_INPUTS:
                    continue
                with self.subTest(source=os.path.relpath(source, ROOT)):
                    run = self.setjudge("stress", problem, source, "--runs", "20000", "--json", code=1)
                    self.assertLessEqual(len(run.json["failure"]["input"].split()), 20)


if __name__ == "__main__":
    main()
