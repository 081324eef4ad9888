# Theatre Square (Codeforces 1A): three numbers on a line.
name: theatre-square
input:
  - n m a
where:
  - 1 <= n, m, a <= 10^9
