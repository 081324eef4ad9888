# Worms (Codeforces 474B): questions that are bounded by the sum of an array.
name: worms
input:
  - n
  - a[n]
  - m
  - q[m]
where:
  - 1 <= n, m <= 1e5
  - 1 <= a <= 1e3
  - sum(a) <= 1e6
  - 1 <= q <= sum(a)
