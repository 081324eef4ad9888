# Odd Queries (Codeforces 1807D): an array and ranges in each case, with two budgets.
name: odd-queries
input:
  - t
  - repeat t:
      - n q
      - a[n]
      - repeat q: l r k
where:
  - 1 <= t <= 1e4
  - 1 <= n, q <= 2e5
  - sum(n), sum(q) <= 2e5
  - 1 <= a, k <= 1e9
  - 1 <= l <= r <= n
