# A student has levels a in N topics, and an hour of study raises one level by 1. For each of Q
# budgets of k hours, print the highest value that the lowest level can reach.
name: skills
limits: {time: 1s, memory: 256MiB}

input:
  - N Q
  - a[N]
  - repeat Q: k
where:
  - 1 <= N, Q <= 4e5
  - 0 <= a <= 1e9
  - 1 <= k <= 1e18

subtasks:
  - points: 15
    where: N, Q <= 100; k <= 100
  - points: 15
    where: N, Q <= 300
  - points: 25
    where: N, Q <= 1500
  - points: 25
    where: a <= 100
  - points: 20

samples: ../testsets/skills/samples
digests: ../testsets/skills/digests.txt

# Small tests come first, and each size starts with the test that stops the solutions too slow for
# it. A uniform k nearly always lifts every topic, so most budgets are on a log scale or at the
# break points (arguments: N, Q, the range of a, the largest k).
tests:
  - {file: ../testsets/skills/cases/smallest.in}
  - {file: ../testsets/skills/cases/zero.in}
  - {file: ../testsets/skills/cases/level.in}
  - {name: hundred-close, subtask: 1, run: ../generators/skills/break_points.c 100 100 0 30 100 $seed}
  - {name: hundred-top, subtask: 1, run: ../generators/skills/break_points.c 100 100 999999980 1000000000 100 $seed}
  - {name: hundred-random, subtask: 1, shape: {a: uniform, k: uniform}}
  - {name: hundred-hours, subtask: 1, where: k = 100, shape: {a: log}}

  - {file: ../testsets/skills/cases/highest-low.in}
  - {file: ../testsets/skills/cases/highest.in}
  - {file: ../testsets/skills/cases/powers.in}
  - {name: small-breaks, subtask: 2, run: ../generators/skills/break_points.c 300 300 0 1000000000 1000000000000000000 $seed}
  - {name: small-log, subtask: 2, shape: {a: log, k: log}}

  - {name: medium-lift-all, subtask: 3, shape: {a: uniform, k: uniform}}
  - {name: medium-breaks, subtask: 3, run: ../generators/skills/break_points.c 1500 1500 0 1000000000 1000000000000000000 $seed}
  - {name: medium-few, subtask: 3, shape: {a: few, k: log}}

  - {name: low-log, subtask: 4, shape: {a: uniform, k: log}}
  - {name: low-breaks, subtask: 4, run: ../generators/skills/break_points.c 400000 400000 0 100 1000000000000000000 $seed}
  - {name: low-one-query, subtask: 4, where: Q = 1; k = 1e18, shape: {a: extremes}}

  - {name: large-breaks, run: ../generators/skills/break_points.c 400000 400000 0 1000000000 1000000000000000000 $seed}
  - {name: large-log, shape: {a: log, k: log}}
  - {name: large-lift-all, shape: {a: reversed, k: uniform}}
  - {name: large-one-topic, where: N = 1, shape: {a: max, k: uniform}}

solutions:
  - file: ../src/solvers/skills/main.c
    role: main
    score: 100
    verdicts: {1: AC, 2: AC, 3: AC, 4: AC, 5: AC}
  - file: ../src/solvers/skills/naive.c
    role: naive
    score: 15
    verdicts: {1: AC, 2: TLE, 3: TLE, 4: TLE, 5: TLE}
  - file: ../src/solvers/skills/subtask1.c
    score: 15
    verdicts: {1: AC, 2: RE, 3: RE, 4: RE, 5: RE}
  - file: ../src/solvers/skills/subtask2.c
    score: 30..55
    verdicts: {1: AC, 2: AC, 3: [TLE, AC], 4: TLE, 5: TLE}
  - file: ../src/solvers/skills/subtask3.c
    score: 55
    verdicts: {1: AC, 2: AC, 3: AC, 4: TLE, 5: TLE}
  - file: ../src/solvers/skills/subtask4.c
    score: 25
    verdicts: {1: RE, 2: RE, 3: RE, 4: AC, 5: RE}
  - file: ../src/solvers/skills/subtask5.c
    score: 100
    verdicts: {1: AC, 2: AC, 3: AC, 4: AC, 5: AC}
  - file: ../src/solvers/skills/wrong_ceiling.c
    score: 15
    verdicts: {1: AC, 2: WA, 3: WA, 4: WA, 5: WA}
  - file: ../src/solvers/skills/wrong_double.c
    score: 15
    verdicts: {1: AC, 2: WA, 3: WA, 4: WA, 5: WA}
  - file: ../src/solvers/skills/wrong_off_by_one.c
    score: 0
    verdicts: {1: WA, 2: WA, 3: WA, 4: WA, 5: WA}
  - file: ../src/solvers/skills/wrong_overflow.c
    score: 0
    verdicts: {1: WA, 2: WA, 3: WA, 4: WA, 5: WA}
