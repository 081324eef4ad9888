# Add up n numbers. The file uses every key but `interactor`.
format: 1
name: TOTAL
limits: {time: 5s, memory: 256MiB, output: 1MiB}
files: {input: TOTAL.INP, output: TOTAL.OUT}
input: [n, "a[n]"]
where: 1 <= n <= 50; 0 <= a <= 1e9
scoring: subtask
subtasks:
  - {points: 40, where: a <= 100}
  - {points: 60, needs: [1]}
samples: samples
tests:
  - {name: rising, subtask: 1, count: 3, where: n <= 20, shape: {a: sorted}, size: random}
  - {name: own, run: gen.py 7 $seed, count: 2}
  - {run: gen.py "9" $seed}
  - {file: tricky.in}
  - {size: smallest}
  - default
validator: validator.c
checker: {program: checker.c, protocol: kattis}
solutions:
  - {file: main.c, role: main, language: c}
  - {file: naive.c, role: naive, score: 40..100}
  - {file: overflow.c, score: 40, verdicts: {1: AC, 2: [WA, RE]}}
digests: digests.txt
