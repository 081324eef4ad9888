# Dijkstra? (Codeforces 20C): a weighted graph that may have loops and repeated edges.
name: dijkstra
input:
  - n m
  - repeat m: a b w
where:
  - 2 <= n <= 1e5
  - 0 <= m <= 1e5
  - 1 <= w <= 1e6
  - graph(n, a, b)
