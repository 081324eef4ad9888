# yaml-language-server: $schema=problem.schema.json
#
# An example to edit: given n numbers, answer q queries for the sum of those from l to r.
# `setjudge check` makes the tests, judges the solutions below and reports what it finds.

# The problem takes its folder's name, unless you add `name: NAME`.
limits: {time: 1s, memory: 256MiB}
# Standard input and output are used, unless you name files:
# files: {input: SUM.INP, output: SUM.OUT}

# The input, one item per line of it.
input:
  - n q
  - a[n]
  - repeat q: l r

# What the statement promises. Trees, graphs, strings, grids and many cases can be described too.
where:
  - 1 <= n, q <= 2e5
  - -1e9 <= a <= 1e9
  - 1 <= l <= r <= n
  # A promise about the first word that the main solution prints:
  # - answer != "-1"

# For a promise that facts cannot state: a program that makes a generated input valid, and one that
# exits with 0 for a valid input. A subtask may have its own of either.
# repair: repair.py
# validator: valid.py

# `subtask` is all or nothing; `test` shares a subtask's points among its tests.
scoring: subtask
subtasks:
  - points: 40
    name: small
    where: n, q <= 1000
  - points: 60

# NAME.in and NAME.ans from the statement. They earn no points.
samples: samples

# Without `tests`, each subtask gets its smallest input, maximal ones of many shapes, and many
# smaller ones. To add your own:
# tests:
#   - default
#   - {name: whole, count: 2, where: l = 1; r = n, shape: {a: max}}
#   - {file: tricky.in, answer: tricky.ans}
#   - {name: own, count: 3, run: gen.py $i $seed}
# To have `default` fill up to a set number of tests, shared out by points:
# test_count: 20

# Or: lines, exact, {float: 1e-6}, {program: check.cpp, protocol: testlib}.
checker: tokens

solutions:
  # Writes the answers, and must score in full.
  - {file: main.c, role: main}
  # Slow but plainly right: it may run out of time, and may never disagree.
  - {file: naive.c, role: naive, score: 40..100}
  # List wrong solutions too, with what they should get:
  # - {file: overflow.cpp, score: 0, verdicts: {1: WA, 2: WA}}
