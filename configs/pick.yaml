# N players post distinct scores s, one after another. For each of M players p, print the rank held
# on finishing: 1 plus the number of earlier players with a higher score.
name: pick
limits: {time: 1s, memory: 256MiB}

input:
  - N M
  - s[N]
  - repeat M: p
where:
  - 1 <= M <= N <= 32676
  - 1 <= s <= 1e6
  - distinct(s)
  - 1 <= p <= N

scoring: test
subtasks:
  - points: 60
    where: N < 2000
  - points: 40

samples: ../testsets/pick/samples
digests: ../testsets/pick/digests.txt

# The statement gives 60% of the tests to N < 2000: here 12 of 20, at 5 points each. A test counts
# in one subtask only, so each group reaches the bounds by itself.
tests:
  - {file: ../testsets/pick/cases/smallest.in}
  - {file: ../testsets/pick/cases/ends.in}
  - {file: ../testsets/pick/cases/twice.in}
  - {name: small-random, subtask: 1, count: 2, shape: {s: uniform, p: uniform}}
  - {name: small-dense, subtask: 1, where: s <= 1999, shape: {s: uniform, p: uniform}}
  - {name: small-one-query, subtask: 1, where: M = 1, shape: {s: uniform, p: max}}
  - {name: small-last, subtask: 1, shape: {s: reversed, p: max}}
  - {name: small-log, subtask: 1, shape: {s: log, p: log}}
  - {name: small-rising, subtask: 1, run: ../generators/pick/neighbours.c 1999 rising $seed}
  - {name: small-falling, subtask: 1, run: ../generators/pick/neighbours.c 1999 falling $seed}
  - {name: small-neighbours, subtask: 1, run: ../generators/pick/neighbours.c 1999 shuffled $seed}

  - {name: border, subtask: 2, run: ../generators/pick/neighbours.c 2000 shuffled $seed}
  - {name: large-one-query, subtask: 2, where: M = 1, shape: {s: uniform, p: max}}
  - {name: large-last, subtask: 2, shape: {s: uniform, p: max}}
  - {name: large-random, subtask: 2, shape: {s: uniform, p: uniform}}
  - {name: large-log, subtask: 2, shape: {s: log, p: log}}
  - {name: large-rising, subtask: 2, run: ../generators/pick/neighbours.c 32676 rising $seed}
  - {name: large-falling, subtask: 2, run: ../generators/pick/neighbours.c 32676 falling $seed}
  - {name: large-neighbours, subtask: 2, run: ../generators/pick/neighbours.c 32676 shuffled $seed}

solutions:
  - file: ../src/solvers/pick/main.c
    role: main
    score: 100
    verdicts: {1: AC, 2: AC}
  # Meant to be too slow for subtask 2, but a fast CPU does its 10^9 comparisons within the limit.
  - file: ../src/solvers/pick/naive.c
    role: naive
    score: 60..100
    verdicts: {1: AC, 2: [TLE, AC]}
  - file: ../src/solvers/pick/subtask1.c
    score: 60
    verdicts: {1: AC, 2: RE}
  - file: ../src/solvers/pick/subtask2.c
    score: 100
    verdicts: {1: AC, 2: AC}
  - file: ../src/solvers/pick/wrong_bottom_score.c
    score: 65
    verdicts: {1: WA, 2: WA}
  - file: ../src/solvers/pick/wrong_float.c
    score: 50
    verdicts: {1: WA, 2: WA}
  - file: ../src/solvers/pick/wrong_overflow.c
    score: 55
    verdicts: {1: WA, 2: WA}
  - file: ../src/solvers/pick/wrong_repeats.c
    score: 55
    verdicts: {1: WA, 2: WA}
  - file: ../src/solvers/pick/wrong_top_score.c
    score: 70
    verdicts: {1: WA, 2: WA}
