# Shortest Routes I (CSES): one-way flights. Not fully said: that every city can be reached from the
# first. Generated graphs have it, but validation checks only that they are connected.
name: shortest-routes
input:
  - n m
  - repeat m: a b c
where:
  - 1 <= n <= 1e5
  - 1 <= m <= 2e5
  - 1 <= c <= 1e9
  - graph(n, a, b, directed, connected)
