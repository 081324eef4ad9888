# Static Range Sum Queries (CSES): an array and ranges in it.
name: static-range-sum
input:
  - n q
  - x[n]
  - repeat q: a b
where:
  - 1 <= n, q <= 2e5
  - 1 <= x <= 1e9
  - 1 <= a <= b <= n
subtasks:
  - points: 33
    where: sorted(x)
  - points: 33
    where: b - a <= 10
  - points: 34
