# Each of the n rooms of a tree lists its d neighbours c and points at the first. A walker starts in
# room 1, and each move advances the room's pointer and follows it. For each of q values k, print
# the room after k moves.
name: maze
limits: {time: 1s, memory: 256MiB}
files: {input: MAZE.INP, output: MAZE.OUT}

input:
  - n q
  - repeat n: d c[d]
  - repeat q: k
where:
  - 2 <= n <= 1e5
  - 1 <= q <= 1e5
  - 1 <= k <= 1e12
  - tree(n, adj=c)

# The statement has no subtasks; these are the project's own.
subtasks:
  - points: 15
    where: k <= 1e6
  - points: 25
    where: n, q <= 2000
  - points: 25
    where: q = 1
  - points: 35

samples: ../testsets/maze/samples
digests: ../testsets/maze/digests.txt

# Small tests come first, and each size starts with the test that stops the solutions too slow for
# it. A uniform k nearly always falls after the walk has settled, so laps.c places k by the laps
# (arguments: n, q, the tree, where a room lists its parent, the kind of k, the largest k).
tests:
  - {file: ../testsets/maze/cases/smallest.in}
  - {file: ../testsets/maze/cases/lap-end.in}
  - {name: every-move, subtask: 1, run: ../generators/maze/laps.c 60 2000 deep any every 1000000 $seed}
  - {file: ../testsets/maze/cases/far-path.in}
  - {file: ../testsets/maze/cases/farthest.in}

  - {name: small-slowest, subtask: 2, run: ../generators/maze/laps.c 2000 2000 path second ends 1000000000000 $seed}
  - {name: small-deep, subtask: 2, run: ../generators/maze/laps.c 2000 2000 deep any early 1000000000000 $seed}
  - {name: small-random, subtask: 2, shape: {c: random, k: log}}
  - {name: small-star, subtask: 2, shape: {c: star, k: log}}

  - {name: short-random, subtask: 1, shape: {c: random, k: uniform}}
  - {name: short-ends, subtask: 1, run: ../generators/maze/laps.c 100000 100000 caterpillar second ends 1000000 $seed}
  - {name: short-star, subtask: 1, where: q = 1; k = 1e6, shape: {c: star}}

  - {name: single-slowest, subtask: 3, run: ../generators/maze/laps.c 100000 1 path second late 1000000000000 $seed}
  - {name: single-end, subtask: 3, run: ../generators/maze/laps.c 100000 1 deep any ends 1000000000000 $seed}
  - {name: single-far, subtask: 3, where: k = 1e12, shape: {c: deep}}

  - {name: large-slowest, run: ../generators/maze/laps.c 100000 100000 path second early 1000000000000 $seed}
  - {name: large-ends, run: ../generators/maze/laps.c 100000 100000 path second ends 1000000000000 $seed}
  - {name: large-deep, run: ../generators/maze/laps.c 100000 100000 deep any early 1000000000000 $seed}
  - {name: large-bushy, run: ../generators/maze/laps.c 100000 100000 random second ends 1000000000000 $seed}
  - {name: large-broom, shape: {c: broom, k: log}}
  - {name: large-binary, shape: {c: binary, k: uniform}}

solutions:
  - file: ../src/solvers/maze/main.c
    role: main
    score: 100
    verdicts: {1: AC, 2: AC, 3: AC, 4: AC}
  - file: ../src/solvers/maze/naive.c
    role: naive
    score: 15
    verdicts: {1: AC, 2: TLE, 3: TLE, 4: TLE}
  - file: ../src/solvers/maze/subtask1.c
    score: 15
    verdicts: {1: AC, 2: RE, 3: RE, 4: RE}
  - file: ../src/solvers/maze/subtask2.c
    score: 40
    verdicts: {1: AC, 2: AC, 3: TLE, 4: TLE}
  - file: ../src/solvers/maze/subtask3.c
    score: 50
    verdicts: {1: TLE, 2: AC, 3: AC, 4: TLE}
  - file: ../src/solvers/maze/subtask4.c
    score: 100
    verdicts: {1: AC, 2: AC, 3: AC, 4: AC}
  - file: ../src/solvers/maze/wrong_float.c
    score: 15
    verdicts: {1: AC, 2: WA, 3: WA, 4: WA}
  - file: ../src/solvers/maze/wrong_lap_end.c
    score: 0
    verdicts: {1: WA, 2: WA, 3: WA, 4: WA}
  - file: ../src/solvers/maze/wrong_overflow.c
    score: 40
    verdicts: {1: AC, 2: AC, 3: WA, 4: WA}
  - file: ../src/solvers/maze/wrong_settled.c
    score: 40
    verdicts: {1: AC, 2: AC, 3: WA, 4: WA}
