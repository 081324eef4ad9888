# Salary Queries (CSES): two kinds of query, told apart by a sign.
name: salary-queries
input:
  - n q
  - p[n]
  - repeat q: op="!" k x | op="?" a b
where:
  - 1 <= n, q <= 2e5
  - 1 <= p, x <= 1e9
  - 1 <= k <= n
  - 1 <= a <= b <= 1e9
subtasks:
  - points: 50
    where: op = "?"
  - points: 50
