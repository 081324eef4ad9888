"""setjudge-mpi on loopback, and what rank 0 can take in."""

import shutil
from collections.abc import Iterator

from judging import write_class
from rig import ADD_PROBLEM, BUILD, SETJUDGE, Command, Rig, Row, race

OWN_CACHE = 'XDG_CACHE_HOME="$XDG_CACHE_HOME/$OMPI_COMM_WORLD_RANK" exec "$@"'
TWO_RANKS: Command = [
    *"mpirun --allow-run-as-root --oversubscribe --mca pml ob1 --mca btl self,tcp".split(),
    *"--mca btl_tcp_if_include lo --bind-to core -n 2".split(),
    *["sh", "-c", OWN_CACHE, "rank", str(BUILD / "setjudge-mpi")],
]


def ranks(rig: Rig) -> Iterator[Row]:
    def cold(command: Command) -> float:
        shutil.rmtree(rig.folder / "cache", ignore_errors=True)
        return rig.time(command)

    jobs: list[tuple[str, Command]] = [
        ("`judge` of 80,000 tiny runs", ["judge", rig.tiny_tests(4000), *["add.c"] * 20]),
        ("cold `grade` of 15 contestants", write_class(rig, 15)),
    ]
    for work, job in jobs:
        pair = race(lambda: cold([*TWO_RANKS, *job]), lambda: cold([SETJUDGE, *job, "-j2"]), 5)
        yield pair.faster(f"Two one-core ranks, {work}, with `mpirun`'s start", "`-j2`", 0.9)


def absorb(rig: Rig) -> Iterator[Row]:
    rig.write("many.yaml", ADD_PROBLEM + "tests: [{count: 2000}]\n")
    for label, run_us in (("tiny runs, in batches", 350), ("long runs, one to a message", 100_000)):
        rate = float(rig.output([BUILD / "bench/absorb", "many.yaml", "add.c", 300, run_us]))
        yield Row(f"Rank 0 taking in results of {label} (simulated ranks)", f"{rate:,.0f} a second", "", "")
