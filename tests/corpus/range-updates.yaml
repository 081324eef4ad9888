# Range Update Queries (CSES): two kinds of query, told apart by a number.
name: range-updates
input:
  - n q
  - x[n]
  - repeat q: op=1 a b u | op=2 k
where:
  - 1 <= n, q <= 2e5
  - 1 <= x, u <= 1e9
  - 1 <= a <= b <= n
  - 1 <= k <= n
subtasks:
  - points: 33
    where: op = 2
  - points: 33
    where: a = b
  - points: 34
