# Collecting Numbers II (CSES): a permutation, and pairs of positions to swap.
name: collecting-numbers
input:
  - n m
  - x[n]
  - repeat m: a b
where:
  - 1 <= n, m <= 2e5
  - permutation(x)
  - 1 <= a, b <= n
subtasks:
  - points: 50
    where: n, m <= 1000
  - points: 50
