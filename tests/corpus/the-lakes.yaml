# The Lakes (Codeforces 1829E): a matrix in each case, with a bound on all the cells.
name: the-lakes
input:
  - t
  - repeat t:
      - n m
      - repeat n: a[m]
where:
  - 1 <= t <= 1e4
  - 1 <= n, m <= 1000
  - sum(n*m) <= 1e6
  - 0 <= a <= 1000
