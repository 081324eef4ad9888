# Maximum Subarray Sum (CSES): values of either sign.
name: maximum-subarray
input:
  - n
  - x[n]
where:
  - 1 <= n <= 2e5
  - -1e9 <= x <= 1e9
scoring: test
subtasks:
  - points: 33
    where: n <= 100
  - points: 33
    where: x >= 0
  - points: 34
