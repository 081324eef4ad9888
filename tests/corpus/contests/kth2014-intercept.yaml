# Intercept (KTH Challenge 2014): a weighted directed graph in which one vertex reaches another.
name: kth2014-intercept
input:
  - N M
  - repeat M: u v w
  - s t
where:
  - 1 <= N, M <= 1e5
  - 1 <= w <= 1e9
  - 0 <= s, t < N
  - graph(N, u, v, directed, from=0, reaches(s, t))
  - if s = t then min(abs(v - t)) = 0
