# Cover it! (Codeforces 1176E): a connected simple graph in each case.
name: cover-it
input:
  - t
  - repeat t:
      - n m
      - repeat m: v u
where:
  - 1 <= t <= 2e5
  - 2 <= n <= 2e5
  - n-1 <= m <= min(2e5, n*(n-1)/2)
  - sum(m) <= 2e5
  - graph(n, v, u, connected, simple)
